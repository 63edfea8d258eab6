// Package theory runs the measurements of package lab as sweeps, so that they can
// be resumed and sent to a cluster, and sums up their results for reports. The
// definitions and theorems are those of Xu et al., "What Can Neural Networks Reason About?"
package theory

import (
	"context"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
)

var (
	// Trials trains a network on a task, and scores it.
	Trials = sweep.Kind[lab.Trial, lab.Outcome]{Name: "lab", Revision: 1, Cost: lab.Trial.Cost, Measure: lab.Run}

	// Searches finds a sample complexity.
	Searches = sweep.Kind[lab.Search, lab.Complexity]{Name: "complexity", Revision: 1, Cost: lab.Search.Cost, Measure: lab.SampleComplexity}

	// Extrapolations finds the accuracy on sets of other sizes than those of training.
	Extrapolations = sweep.Kind[Extrapolation, []float64]{
		Name:     "extrapolation",
		Revision: 1,
		Cost:     func(e Extrapolation) float64 { return e.Trial.Cost() },
		Measure: func(ctx context.Context, e Extrapolation, seed uint64) ([]float64, error) {
			return lab.Extrapolate(ctx, e.Trial, e.Objects, seed)
		},
	}
)

// Kinds lists every kind of run of this package.
var Kinds = []sweep.Measurer{&Trials, &Searches, &Extrapolations}
