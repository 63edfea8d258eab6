package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/nn/kernel"
)

func TestEigenbasisFindsTheEigenvectors(t *testing.T) {
	const n, rank = 12, 5 // the covariance is singular
	rng, x, b := rand.New(rand.NewPCG(1, 2)), NewMatrix(rank, n), newEigenbasis(n)
	for i := range x.Data {
		x.Data[i] = float32(rng.NormFloat64()) * float32(1+i/n)
	}
	b.observe(x)
	for range 100 {
		b.refresh()
	}
	for i := range n {
		for j := range i + 1 {
			u, v, covariance := b.vectors.Row(i), b.vectors.Row(j), 0.0
			for k := range rank {
				covariance += float64(kernel.Dot(u, x.Row(k)) * kernel.Dot(v, x.Row(k)))
			}
			dot := float64(kernel.Dot(u, v))
			if !(i == j && math.Abs(dot-1) < 1e-5 || math.Abs(dot) < 1e-5 && math.Abs(covariance) < 0.01) {
				t.Errorf("vectors %d and %d have the product %v and the covariance %v", i, j, dot, covariance)
			}
		}
	}
}

// The inputs are nearly equal, and the answer depends on their differences: Adam's scaling of each weight cannot help.
func TestSOAPFitsAnIllConditionedProblemSooner(t *testing.T) {
	const samples, inputs, steps = 64, 8, 400
	rng, x, y := rand.New(rand.NewPCG(1, 2)), NewMatrix(samples, inputs), NewMatrix(samples, 1)
	for i := range samples {
		shared := 10 * rng.NormFloat64()
		for j := range inputs {
			x.Row(i)[j] = float32(shared + rng.NormFloat64()/10)
		}
		y.Data[i] = 1 + 3*(x.Row(i)[0]-x.Row(i)[1])
	}
	fit := func(soap bool) (loss float32) {
		var p Params
		layer := p.Dense("layer", inputs, 1)
		trainer := NewTrainer(&p)
		update := trainer.Step
		if soap {
			update = NewSOAP(trainer, &p).Step
		}
		for step := range steps {
			loss = update(Cosine(0.1, step, steps), 2, func(t *Tape, shard int) *Value {
				half := func(m Matrix) Matrix { return group{shard * samples / 2, (shard + 1) * samples / 2}.of(m) }
				return t.SquaredError(t.Dense(t.Const(half(x)), layer, Linear), half(y))
			})
		}
		return loss
	}
	if soap, adam := fit(true), fit(false); !(soap < adam/10) {
		t.Errorf("SOAP ends at a loss of %v, and Adam at %v", soap, adam)
	}
}
