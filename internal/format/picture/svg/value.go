package svg

import (
	"math"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/strconv"
)

// maxNumberBytes bounds the text of a number. A float64 that is printed in full has 24.
const maxNumberBytes = 64

// A scanner reads the numbers of a path, a transform or a list.
type scanner struct {
	rest   string
	failed bool
}

func isSeparator(r rune) bool { return r == ',' || r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// more skips separators, and reports whether there is more to read.
func (s *scanner) more() bool {
	s.rest = strings.TrimLeftFunc(s.rest, isSeparator)
	return s.rest != "" && !s.failed
}

func (s *scanner) number() float64 {
	s.more()
	value, n := strconv.ParseFloat([]byte(s.rest[:min(len(s.rest), maxNumberBytes)]))
	s.rest = s.rest[n:]
	if n == 0 || math.IsInf(value, 0) {
		s.failed = true
		return 0
	}
	return value
}

// flag reads a 0 or a 1, which needs no separator after it.
func (s *scanner) flag() bool {
	if !s.more() || s.rest[0] != '0' && s.rest[0] != '1' {
		s.failed = true
		return false
	}
	isSet := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return isSet
}

func parseNumbers(list string) (all []float64, ok bool) {
	s := scanner{rest: list}
	for s.more() {
		all = append(all, s.number())
	}
	return all, !s.failed
}

func splitUnit(value string) (number, unit string) {
	value = strings.TrimSpace(value)
	n := parse.Number([]byte(value))
	return value[:n], strings.ToLower(strings.TrimPrefix(value[n:], "."))
}

// absoluteUnit returns the size of a unit in px, or 0 if it depends on anything.
func absoluteUnit(unit string) float64 {
	switch unit {
	case "", "px":
		return 1
	case "pt":
		return pixelsPerInch / 72.0
	case "pc":
		return pixelsPerInch / 6.0
	case "in":
		return pixelsPerInch
	case "cm":
		return pixelsPerInch / 2.54
	case "mm":
		return pixelsPerInch / 25.4
	}
	return 0
}

// keywordSize returns the size in px of a font size that is a word, or 0.
func keywordSize(word string) float64 {
	if word == "" {
		return 0
	}
	return map[string]float64{
		"xx-small": 9, "x-small": 10, "small": 13, "medium": defaultFontSize, "large": 18, "x-large": 24, "xx-large": 32,
	}[word]
}

// angle returns an angle in radians. Without a unit it is in degrees.
func (s scope) angle(value string) float64 {
	number, unit := splitUnit(value)
	turn, ok := map[string]float64{"": 360, "deg": 360, "grad": 400, "rad": 2 * math.Pi, "turn": 1}[unit]
	if !ok {
		s.refuse("the angle "+quote(value), exportIt)
		return 0
	}
	return s.length(number, 0) / turn * 2 * math.Pi
}
