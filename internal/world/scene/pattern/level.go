package pattern

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// countLevels turns measured values into whole numbers, if they lie on evenly spaced levels. The lowest is 1.
// If they do not, no value is known. Whole numbers can be added without their errors adding up.
func countLevels(values []value) {
	const leastLevels, mostLevels, mostError = 3, 10, 0.27 // the error is a share of the step
	var numbers []float64
	for _, v := range values {
		if v.known {
			numbers = append(numbers, v.number)
		}
	}
	var base, step float64
	for n := leastLevels; n <= mostLevels && len(numbers) > 0 && step == 0; n++ {
		if b, s, worst := fitLevels(numbers, n); worst < mostError && s > values[slices.IndexFunc(values, func(v value) bool { return v.known })].tolerance {
			base, step = b, s
		}
	}
	for i, v := range values {
		values[i] = value{known: v.known && step > 0, item: v.item}
		if values[i].known {
			values[i].number = 1 + math.Round((v.number-base)/step)
		}
	}
}

// fitLevels fits n evenly spaced levels to some numbers by least squares, starting from their least and
// greatest. It returns the first level, the step, and the greatest error as a share of the step.
func fitLevels(numbers []float64, n int) (base, step, worst float64) {
	base = slices.Min(numbers)
	if step = (slices.Max(numbers) - base) / float64(n-1); step == 0 {
		return 0, 0, math.Inf(1)
	}
	levels := make([]float64, len(numbers))
	for range 2 {
		for i, x := range numbers {
			levels[i] = min(max(math.Round((x-base)/step), 0), float64(n-1))
		}
		base, step = stat.LinearRegression(levels, numbers, nil, false)
	}
	for i, x := range numbers {
		worst = max(worst, math.Abs((x-base)/step-levels[i]))
	}
	if slices.Sort(levels); len(slices.Compact(levels)) < 3 {
		return 0, 0, math.Inf(1)
	}
	return base, step, worst
}
