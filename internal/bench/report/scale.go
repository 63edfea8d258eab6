package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// mostSteps is the most intervals between an axis's ticks whose labels fit side by side.
const mostSteps = 6

// A scale maps the values of an axis, from least to most, to the coordinates from and to.
type scale struct {
	log         bool
	least, most float64 // exponents of ten, if log is set
	from, to    float64
	Ticks       []tick
}

type tick struct {
	At    float64
	Label string
}

func newScale(a Axis, values []float64, from, to float64) scale {
	s := scale{log: a.Log, from: from, to: to}
	if len(a.Names) > 0 {
		s.log, s.least, s.most = false, -0.5, float64(len(a.Names))-0.5
		for i, name := range a.Names {
			s.Ticks = append(s.Ticks, tick{s.at(float64(i)), name})
		}
		return s
	}
	var linear []float64
	if a.Share && !a.Log {
		linear = []float64{0, 1}
	}
	for _, v := range values {
		if !a.Log || v > 0 {
			linear = append(linear, s.linear(v))
		}
	}
	if len(linear) == 0 {
		linear = []float64{0}
	}
	least, most := slices.Min(linear), slices.Max(linear)
	if most-least <= 1e-9*math.Abs(most) {
		most = least + max(1, math.Abs(least))
	}
	step := roundStep((most - least) / mostSteps)
	if a.Log || !a.Share && !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		step = max(step, 1)
	}
	const slack = 1e-9 // so that rounding error does not add a tick
	first, last := math.Floor(least/step+slack), math.Ceil(most/step-slack)
	s.least, s.most = first*step, last*step
	for i := range int(last-first) + 1 {
		v := (first + float64(i)) * step
		label := strconv.FormatFloat(v, 'g', 6, 64)
		if a.Log {
			v, label = math.Pow(10, v), powerOfTen(int(v))
		}
		s.Ticks = append(s.Ticks, tick{s.at(v), label})
	}
	return s
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is not below rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= rough {
			return m * power
		}
	}
	return 10 * power
}

func powerOfTen(n int) string {
	if n >= -2 && n <= 3 {
		return strconv.FormatFloat(math.Pow10(n), 'f', -1, 64)
	}
	return "10" + strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}, strconv.Itoa(n))
}

// linear returns the quantity that is spaced evenly along the axis: v, or its logarithm.
func (s *scale) linear(v float64) float64 {
	if s.log {
		return math.Log10(max(v, 0))
	}
	return v
}

// at returns the coordinate of v, to a tenth of a unit.
func (s *scale) at(v float64) float64 {
	share := max(0, (s.linear(v)-s.least)/(s.most-s.least))
	return tenths(s.from + share*(s.to-s.from))
}

func tenths(v float64) float64 { return math.Round(10*v) / 10 }
