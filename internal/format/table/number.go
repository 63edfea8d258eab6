package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Numeral is a number as a cell writes it. Its value may depend on the decimal mark.
type Numeral struct {
	// Unit is a currency or a unit of measure, as it is written, or empty.
	Unit     string
	Currency bool

	digits       string // with their sign, and any marks and spaces between them
	percent      bool
	point, comma bool // whether digits is a number if the decimal mark is that one
	plain        bool // digits has at most one mark, and nothing else but a sign
}

// patterns are compiled when a cell first needs them, so that other commands start without.
var patterns = sync.OnceValue(func() (p struct{ parts, point, comma, unit *regexp.Regexp }) {
	p.parts = regexp.MustCompile(`^(\D*?(?:\pL\.)?)([.,]?\d(?:[\d., ]*\d)?[.,]?(?:[eE][+-]?\d+)?)(\D.*)?$`)
	// Thousands may be grouped by the other mark or by spaces, and with a point also as in India.
	p.point = regexp.MustCompile(`^(\d+\.?\d*|\.\d+|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|( \d{3})+)(\.\d*)?)([eE][+-]?\d+)?$`)
	p.comma = regexp.MustCompile(`^(\d+,?\d*|,\d+|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+)(,\d*)?)([eE][+-]?\d+)?$`)
	p.unit = regexp.MustCompile(`^[\pL\p{Sc}°‰℃℉][\pL\p{Sc}°/·^²³]{0,11}[23]?\.?$`)
	return p
})

// currencyNames are the common currencies that are written in letters. Any other is known by its sign.
var currencyNames = strings.Fields(`USD EUR GBP JPY CNY RMB INR CHF CAD AUD NZD SEK NOK DKK ISK PLN CZK HUF RON BGN RUB UAH TRY BRL MXN ARS
	CLP COP ZAR NGN KES EGP AED SAR ILS KRW SGD HKD TWD THB IDR MYR VND PKR BDT
	Rs Rp RM kr Kr Fr SFr zł Kč Ft lei лв руб грн TL KSh 円 元 원`)

// shortUnits are the units that may follow a number without a space. Other letters there more often make a name, such as 2B.
var shortUnits = strings.Fields(`mg g kg t lb lbs oz mm cm m km in ft yd mi ml mL cl dl l ns µs μs ms s sec min h hr hrs
	m2 m3 m² m³ cm² cm³ km² m/s km/h mph kB KB MB GB TB Hz kHz MHz GHz kW kWh MW mV mA kPa hPa bar kcal kJ px pt pcs ppm dB
	° °C °F ℃ ℉ ‰`)

// plainForm replaces the typographer's minus signs and spaces, and the digits of other scripts.
func plainForm(r rune) rune {
	switch r {
	case '\u2212', '\u2013', '－':
		return '-'
	case '\u00a0', '\u202f', '\u2009', '\'', '\u2019': // separators of thousands
		return ' '
	case '\u200e', '\u200f':
		return -1
	case '．', '٫':
		return '.'
	case '％':
		return '%'
	}
	for _, zero := range "０٠۰०" {
		if zero <= r && r <= zero+9 {
			return '0' + r - zero
		}
	}
	return r
}

// ParseNumeral takes a cell apart. Around its digits it may have a sign or brackets
// for a minus, and one of a currency, a per cent sign and a unit.
func ParseNumeral(cell string) (n Numeral, ok bool) {
	if n, ok := plainNumeral(cell); ok {
		return n, true
	}
	return matchNumeral(cell)
}

// matchNumeral is [ParseNumeral] by patterns, which take some fifty times as long as [plainNumeral].
func matchNumeral(cell string) (n Numeral, ok bool) {
	if digit := strings.IndexFunc(cell, unicode.IsDigit); digit < 0 {
		return accountingZero(cell)
	} else if isWord(cell[:digit]) {
		return n, false
	}
	p := patterns()
	m := p.parts.FindStringSubmatch(strings.Map(plainForm, cell))
	if m == nil {
		return n, false
	}
	sign, before, after := cutSign(m[1], m[3])
	spaced := strings.HasPrefix(after, " ")
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	n = Numeral{digits: sign + m[2], point: p.point.MatchString(m[2]), comma: p.comma.MatchString(m[2])}
	switch {
	case before == "" && after == "":
	case before+after == "%":
		n.percent = true
	case before == "" || after == "":
		n.Unit = before + after
		n.Currency = isCurrency(n.Unit) || m[1] == "R " // the rand, since R1 is more often a name
		ok = n.Currency || before == "" && (slices.Contains(shortUnits, after) || spaced && p.unit.MatchString(after))
		return n, ok && (n.point || n.comma)
	case isCurrency(before) && isCurrency(after): // $5 USD
		n.Unit, n.Currency = after, true
	default:
		return n, false
	}
	return n, n.point || n.comma
}

// accountingZero parses a dash beside a currency, such as "$ -", which is how spreadsheets' accounting format writes 0.
func accountingZero(cell string) (n Numeral, ok bool) {
	before, after, found := strings.Cut(cell, "-")
	unit := strings.TrimSpace(before + after)
	if !found || before != "" && after != "" || !isCurrency(unit) {
		return n, false
	}
	return Numeral{Unit: unit, Currency: true, digits: "0", point: true, comma: true}, true
}

// isWord reports whether text is letters that name no currency. It spares ids such as s12 the patterns.
func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) && !isCurrency(text)
}

// cutSign takes the sign out of the text before and after some digits.
func cutSign(before, after string) (sign, restBefore, restAfter string) {
	without := func(text, mark string) string { return strings.Replace(text, mark, "", 1) }
	switch {
	case strings.Contains(before, "(") && strings.Contains(after, ")"):
		return "-", without(before, "("), without(after, ")")
	case strings.Contains(before, "-"):
		return "-", without(before, "-"), after
	case after == "-": // as ledgers write it
		return "-", before, ""
	}
	return "", without(before, "+"), after
}

// isCurrency accepts a name in letters, or a sign with up to three capitals before it, as in US$.
func isCurrency(text string) bool {
	sign, size := utf8.DecodeLastRuneInString(text)
	if country := text[:len(text)-size]; unicode.Is(unicode.Sc, sign) {
		return len(country) <= 3 && !strings.ContainsFunc(country, func(r rune) bool { return !unicode.IsUpper(r) })
	}
	return slices.Contains(currencyNames, strings.TrimSuffix(text, "."))
}

// plainNumeral is the fast path for nearly all cells: digits with at most one mark among them, as in -12, 1.5 and 1,234.
func plainNumeral(cell string) (n Numeral, ok bool) {
	digits, at := strings.TrimPrefix(cell, "-"), -1
	for i := range len(digits) {
		switch c := digits[i]; {
		case '0' <= c && c <= '9':
		case (c == '.' || c == ',') && at < 0 && i > 0:
			at = i
		default:
			return n, false
		}
	}
	// Either mark reads a whole number, and one whose mark may group thousands.
	either := at < 0 || at <= 3 && len(digits)-at == len(",000") && digits[0] != '0'
	return Numeral{digits: cell, point: either || digits[at] == '.', comma: either || digits[at] == ',', plain: true}, digits != ""
}

// IsNumber reports whether cell is a number whatever the rest of its column holds.
// One before an unknown word, as in "3 Oaks", may not be.
func IsNumber(cell string) bool {
	n, ok := ParseNumeral(cell)
	return ok && (n.Unit == "" || n.Currency || slices.Contains(shortUnits, n.Unit))
}

// MarkOf returns the decimal mark that most cells require, or 0 if none requires either.
func MarkOf(cells []string) byte {
	points, commas := 0, 0
	for _, cell := range cells {
		switch n, ok := ParseNumeral(cell); {
		case ok && !n.comma:
			points++
		case ok && !n.point:
			commas++
		}
	}
	switch {
	case commas > points:
		return ','
	case points > 0:
		return '.'
	}
	return 0
}

// Value returns the number, which is infinite if it is too large. With a mark of 0, it
// refuses one that depends on the mark. An error completes a sentence about the cell.
func (n Numeral) Value(mark byte) (float64, error) {
	digits := n.digits
	switch {
	case n.plain && !strings.Contains(digits, ",") && (mark == '.' || !strings.Contains(digits, ".")): // as strconv reads it
	case mark == 0 && strings.ContainsAny(digits, ".,"):
		return 0, errors.New("may hold thousands or decimals (say which with --decimal point or --decimal comma)")
	case mark == '.' && !n.point, mark == ',' && !n.comma:
		return 0, fmt.Errorf("is not a number where the decimal mark is %q (write the column one way)", mark)
	default:
		digits = strings.Map(func(r rune) rune {
			switch r {
			case rune(mark):
				return '.'
			case '.', ',', ' ':
				return -1
			}
			return r
		}, digits)
	}
	v, _ := strconv.ParseFloat(digits, 64) // the form has been checked, so an error is one of range
	if n.percent {
		v /= 100
	}
	return v, nil
}
