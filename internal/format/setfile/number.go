package setfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// numberPatterns gives, for each decimal mark, the form of a number after [stripFormat].
// Thousands may be grouped by the other mark or by spaces.
var numberPatterns = map[byte]*regexp.Regexp{
	'.': regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|( \d{3})+)(\.\d*)?)([eE][+-]?\d+)?$`),
	',': regexp.MustCompile(`^[+-]?(\d+,?\d*|,\d+|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+)(,\d*)?)([eE][+-]?\d+)?$`),
}

var formatMarks = strings.NewReplacer(
	"\u2212", "-", "\u2013", "-", // minus signs
	"\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "\u2019", " ", // separators of thousands
	"$", "", "€", "", "£", "", "¥", "",
)

// stripFormat removes what a spreadsheet adds to a number: currency signs, brackets
// for a minus, and a per cent sign, for which it returns a divisor of 100.
func stripFormat(cell string) (digits string, divisor float64) {
	digits, divisor = strings.TrimSpace(formatMarks.Replace(cell)), 1
	if len(digits) > 2 && digits[0] == '(' && digits[len(digits)-1] == ')' {
		digits = "-" + strings.TrimSpace(digits[1:len(digits)-1])
	}
	if rest, ok := strings.CutSuffix(digits, "%"); ok {
		digits, divisor = strings.TrimSpace(rest), 100
	}
	return digits, divisor
}

// plainDigits is the fast path for nearly all cells. It reports whether cell is a whole
// number such as -12, or has a point that must be decimal: 1.5, but not 1.234.
func plainDigits(cell string) (whole, decimal bool) {
	before, after, point := strings.Cut(strings.TrimPrefix(cell, "-"), ".")
	if before == "" || strings.ContainsFunc(before, notDigit) || strings.ContainsFunc(after, notDigit) {
		return false, false
	}
	return !point, point && (len(after) != 3 || len(before) > 3 || before[0] == '0')
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

// possibleMarks reports whether cell is a number if the decimal mark is a point, and if it is a comma.
func possibleMarks(cell string) (point, comma bool) {
	if whole, decimal := plainDigits(cell); whole || decimal {
		return true, whole
	}
	if !strings.ContainsAny(cell, "0123456789") {
		return false, false
	}
	digits, _ := stripFormat(cell)
	return numberPatterns['.'].MatchString(digits), numberPatterns[','].MatchString(digits)
}

func isNumber(cell string) bool {
	point, comma := possibleMarks(cell)
	return point || comma
}

// isErrorValue reports whether cell is what programs write where a number should have been.
func isErrorValue(cell string) bool {
	switch strings.ToLower(strings.TrimLeft(cell, "+-")) {
	case "nan", "inf", "infinity", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?":
		return true
	}
	return false
}

// markOf returns the decimal mark that most cells require, or 0 if none requires either.
func markOf(cells []string) byte {
	points, commas := 0, 0
	for _, cell := range cells {
		switch point, comma := possibleMarks(cell); {
		case point && !comma:
			points++
		case comma && !point:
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

// parseNumber reads a cell. With a mark of 0, it refuses one whose value depends on the mark.
func parseNumber(cell string, mark byte) (float64, error) {
	digits, divisor := cell, 1.0
	if whole, decimal := plainDigits(cell); !whole && (!decimal || mark != '.') {
		digits, divisor = stripFormat(cell)
		switch point, comma := possibleMarks(cell); {
		case !point && !comma:
			return 0, errors.New("is not a number (correct it, or name the column with --text if it holds names)")
		case mark == 0 && strings.ContainsAny(digits, ".,"):
			return 0, errors.New("may hold thousands or decimals (say which with --decimal point or --decimal comma)")
		case mark == '.' && !point, mark == ',' && !comma:
			return 0, fmt.Errorf("is not a number where the decimal mark is %q (write the column one way)", mark)
		}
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
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.Abs(v) > MaxValue {
		return 0, fmt.Errorf("is beyond the limit of ±%g", MaxValue)
	}
	return v / divisor, nil
}
