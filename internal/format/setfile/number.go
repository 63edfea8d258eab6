package setfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// spellings gives the form of a number under each decimal mark, once it is bare.
var spellings = map[byte]*regexp.Regexp{
	'.': regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|( \d{3})+)(\.\d*)?)([eE][+-]?\d+)?$`),
	',': regexp.MustCompile(`^[+-]?(\d+,?\d*|,\d+|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+)(,\d*)?)([eE][+-]?\d+)?$`),
}

var ornaments = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "\u2019", " ",
	"$", "", "€", "", "£", "", "¥", "")

// bare strips what a cell's format adds to a number. It returns what to divide the rest by.
func bare(cell string) (digits string, divisor float64) {
	digits, divisor = strings.TrimSpace(ornaments.Replace(cell)), 1
	if len(digits) > 2 && digits[0] == '(' && digits[len(digits)-1] == ')' {
		digits = "-" + strings.TrimSpace(digits[1:len(digits)-1])
	}
	if rest, ok := strings.CutSuffix(digits, "%"); ok {
		digits, divisor = strings.TrimSpace(rest), 100
	}
	return digits, divisor
}

// plain reports whether cell is digits with at most a sign and a point, and
// which of those it can only be. Nearly all cells are, and skip the patterns.
func plain(cell string) (whole, decimal bool) {
	before, after, point := strings.Cut(strings.TrimPrefix(cell, "-"), ".")
	if before == "" || strings.ContainsFunc(before, notDigit) || strings.ContainsFunc(after, notDigit) {
		return false, false
	}
	return !point, point && (len(after) != 3 || len(before) > 3 || before[0] == '0')
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

// spelled reports under which decimal marks cell is a number.
func spelled(cell string) (point, comma bool) {
	if whole, decimal := plain(cell); whole || decimal {
		return true, whole
	}
	if !strings.ContainsAny(cell, "0123456789") {
		return false, false
	}
	digits, _ := bare(cell)
	return spellings['.'].MatchString(digits), spellings[','].MatchString(digits)
}

func isNumber(cell string) bool {
	point, comma := spelled(cell)
	return point || comma
}

// isFailure reports whether cell is what programs write where a number should have been.
func isFailure(cell string) bool {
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
		switch point, comma := spelled(cell); {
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
	if whole, decimal := plain(cell); !whole && (!decimal || mark != '.') {
		digits, divisor = bare(cell)
		switch point, comma := spelled(cell); {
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
