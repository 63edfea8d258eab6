package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/solve"
)

func TestFitRecoversWeights(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var samples []sample
	for range 5000 {
		x := rng.NormFloat64()
		samples = append(samples, sample{evidence: []float64{1, x}, right: rng.Float64() < 1/(1+math.Exp(-(1-2*x)))})
	}
	weights, err := fit(samples)
	if err != nil || math.Abs(weights[0]-1) > 0.15 || math.Abs(weights[1]+2) > 0.15 {
		t.Errorf("got %v, %v; want about [1 -2]", weights, err)
	}
}

// The shipped weights go stale if the measures or the solver change. Then run go generate ./internal/solve.
func TestConfidenceHoldsOnNewLists(t *testing.T) {
	const unusedSeed = 1000
	for _, s := range sources[:2] {
		s.count = 400
		samples, err := s.samples(t.Context(), unusedSeed)
		if err != nil {
			t.Fatal(err)
		}
		var expected float64
		var confident []sample
		for _, answer := range samples {
			if len(answer.evidence) != len(solve.Measures) {
				t.Fatalf("%d measures, and %d names", len(answer.evidence), len(solve.Measures))
			}
			if expected += answer.confidence; answer.confidence >= 0.9 {
				confident = append(confident, answer)
			}
		}
		if right := countRight(samples); math.Abs(expected-float64(right)) > 0.05*float64(len(samples)) {
			t.Errorf("%s: %d of %d are right, but the confidences add up to %.0f", s.name, right, len(samples), expected)
		}
		if right := countRight(confident); 3*len(confident) < len(samples) || float64(right) < 0.95*float64(len(confident)) {
			t.Errorf("%s: of %d answers, %d are confident, and %d of those right", s.name, len(samples), len(confident), right)
		}
	}
}
