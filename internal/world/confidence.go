package world

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Logistic returns the confidence that some measures of an answer give, with a weight for each.
func Logistic(weights, measures []float64) float64 {
	return 1 / (1 + math.Exp(-floats.Dot(weights, measures)))
}

// Indicator is the measure of a condition: 1 if it holds, and otherwise 0.
func Indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
