package theory

import (
	"errors"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
)

// An Extrapolation trains a network once, and tests it on sets of each size in
// Objects: by default 1, 1.5 and 2 times the size of training.
type Extrapolation struct {
	Trial   lab.Trial `json:"trial"`
	Objects []int     `json:"objects"`
}

// Resolve returns e with the recipe's values filled in, or the reason why it cannot run.
func (e Extrapolation) Resolve() (_ Extrapolation, err error) {
	if e.Trial, err = e.Trial.Resolve(); err != nil {
		return e, err
	}
	if n := e.Trial.Objects; len(e.Objects) == 0 {
		e.Objects = []int{n, n * 3 / 2, n * 2}
	}
	for _, objects := range e.Objects {
		if objects == 0 {
			return e, errors.New("a set needs more than 0 objects")
		}
		t := e.Trial
		t.TestObjects = objects
		if _, err := t.Resolve(); err != nil {
			return e, err
		}
	}
	return e, nil
}

// Points returns the mean accuracy for each number of objects, given the results of several seeds.
func (e Extrapolation) Points(results [][]float64) []report.Point {
	points := make([]report.Point, len(e.Objects))
	for i, objects := range e.Objects {
		var accuracies []float64
		for _, result := range results {
			accuracies = append(accuracies, result[i])
		}
		points[i] = report.Mean(float64(objects), accuracies...)
	}
	return points
}
