package nn

import (
	"math"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// varianceFloor is added to a variance or a squared length before dividing by its root.
const varianceFloor = 1e-6

func inverseRoot(variance float32) float32 {
	return 1 / float32(math.Sqrt(float64(variance+varianceFloor)))
}

// Normalize brings each row to zero mean and unit variance. A constant row becomes zeros.
func (t *Tape) Normalize(x *Value) *Value {
	y := t.record(t.matrix(x.Rows, x.Cols), normalizeBackward, x, nil)
	y.saved = t.arena.take(x.Rows)
	n := float32(x.Cols)
	// A row's stages depend on each other, so each stage does all rows, which lets the processor overlap them.
	for i := range x.Rows {
		kernel.Affine(y.Row(i), x.Row(i), 1, -kernel.Sum(x.Row(i))/n)
	}
	for i := range x.Rows {
		y.saved[i] = inverseRoot(kernel.Dot(y.Row(i), y.Row(i)) / n)
	}
	for i, scale := range y.saved {
		kernel.Affine(y.Row(i), y.Row(i), scale, 0)
	}
	return y
}

func normalizeBackward(_ *Tape, y *Value) {
	n, grad := float32(y.Cols), y.gradient()
	for i, scale := range y.saved {
		row, d := y.Row(i), grad.Row(i)
		mean, along := kernel.Sum(d)/n, kernel.Dot(d, row)/n
		kernel.Affine(d, d, scale, -scale*mean)
		kernel.Axpy(d, row, -scale*along)
	}
	y.x.receive(y.grad)
}

// Concat returns the columns of a followed by those of b.
func (t *Tape) Concat(a, b *Value) *Value {
	b.mustBe("Concat", a.Rows, b.Cols)
	y := t.record(t.matrix(a.Rows, a.Cols+b.Cols), concatBackward, a, b)
	for i := range y.Rows {
		copy(y.Row(i), a.Row(i))
		copy(y.Row(i)[a.Cols:], b.Row(i))
	}
	return y
}

func concatBackward(t *Tape, y *Value) {
	from := 0
	for _, part := range [...]*Value{y.x, y.w} {
		if part.learns {
			dx := t.sink(part)
			for i := range y.Rows {
				kernel.Add(dx.Row(i), y.gradient().Row(i)[from:from+part.Cols])
			}
		}
		from += part.Cols
	}
}

// Stack returns the rows of a followed by those of b.
func (t *Tape) Stack(a, b *Value) *Value {
	b.mustBe("Stack", b.Rows, a.Cols)
	y := t.record(t.matrix(a.Rows+b.Rows, a.Cols), stackBackward, a, b)
	copy(y.Data, a.Data)
	copy(y.Data[len(a.Data):], b.Data)
	return y
}

func stackBackward(_ *Tape, y *Value) {
	y.x.receive(y.grad[:len(y.x.Data)])
	y.w.receive(y.grad[len(y.x.Data):])
}

// Columns returns the columns of x from from up to, but not including, to.
func (t *Tape) Columns(x *Value, from, to int) *Value {
	y := t.record(t.matrix(x.Rows, to-from), columnsBackward, x, nil)
	y.indices = append(y.indices, from, to)
	for i := range y.Rows {
		copy(y.Row(i), x.Row(i)[from:to])
	}
	return y
}

func columnsBackward(t *Tape, y *Value) {
	dx, from, to := t.sink(y.x), y.indices[0], y.indices[1]
	for i := range y.Rows {
		kernel.Add(dx.Row(i)[from:to], y.gradient().Row(i))
	}
}

// Reshape returns the numbers of x, in the same order and memory, as rows×cols.
func (t *Tape) Reshape(x *Value, rows, cols int) *Value {
	m := Matrix{rows, cols, x.Data}
	m.mustBe("Reshape", rows, cols)
	return t.record(m, reshapeBackward, x, nil)
}

func reshapeBackward(_ *Tape, y *Value) { y.x.receive(y.grad) }
