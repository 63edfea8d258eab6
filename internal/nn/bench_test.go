package nn

import (
	"fmt"
	"testing"
)

// BenchmarkMLPStep trains a network the size of a transform on every object at once.
func BenchmarkMLPStep(b *testing.B) {
	var p Params
	m, rng := p.MLP("mlp", 32, 128, 32), seeded(1)
	p.Init(rng)
	x, target, tr := random(rng, 189, 32), random(rng, 189, 32), NewTrainer(&p)
	loss := func(t *Tape, _ int) *Value { return t.SquaredError(t.Normalize(t.MLP(t.Const(x), m)), target) }
	b.ReportAllocs()
	for b.Loop() {
		tr.Step(1e-3, 1, loss)
	}
}

func BenchmarkMLPInference(b *testing.B) {
	var p Params
	m := p.MLP("mlp", 32, 128, 32)
	p.Init(seeded(1))
	for _, rows := range []int{1, 3, 9} {
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			var t Tape
			x := random(seeded(2), rows, 32)
			b.ReportAllocs()
			for b.Loop() {
				t.Reset()
				t.Normalize(t.MLP(t.Const(x), m))
			}
		})
	}
}

func BenchmarkCNNStep(b *testing.B) {
	const shards, rows = 2, 64
	n := newCNN(shards, rows)
	tr, loss := NewTrainer(&n.Params), n.loss
	for range 5 { // let the arenas grow
		tr.Step(1e-3, shards, loss)
	}
	b.ReportAllocs()
	for b.Loop() {
		tr.Step(1e-3, shards, loss)
	}
	b.ReportMetric(shards*rows*float64(b.N)/b.Elapsed().Seconds(), "samples/s")
}

// BenchmarkLoad does what start-up does with a model of 2 MB.
func BenchmarkLoad(b *testing.B) {
	declare := func() *Params {
		p := new(Params)
		for i := range 16 {
			p.MLP(fmt.Sprint("mlp", i), 128, 128, 128)
		}
		return p
	}
	data, err := Marshal(nil, declare())
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if err := load(data, declare()); err != nil {
			b.Fatal(err)
		}
	}
}
