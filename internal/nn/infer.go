package nn

import (
	"math/rand/v2"
	"slices"
	"sync"
)

var spareTapes = sync.Pool{New: func() any { return new(Tape) }}

// Infer runs f on a spare tape, and returns a copy of its result.
func Infer(f func(t *Tape) *Value) Matrix {
	t := spareTapes.Get().(*Tape)
	defer spareTapes.Put(t)
	t.Reset()
	v := f(t)
	return Matrix{v.Rows, v.Cols, slices.Clone(v.Data)}
}

// Noisy returns x plus Gaussian noise, whose deviation is drawn anew for each row, from 0 to most.
func (t *Tape) Noisy(x *Value, rng *rand.Rand, most float64) *Value {
	noise := t.Input(x.Rows, x.Cols)
	for i := range noise.Rows {
		row, deviation := noise.Row(i), most*rng.Float64()
		for j := range row {
			row[j] = float32(deviation * rng.NormFloat64())
		}
	}
	return t.Add(x, noise)
}
