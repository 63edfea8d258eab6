package nn

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// Add returns a + b, which must have the same shape.
func (t *Tape) Add(a, b *Value) *Value {
	b.mustBe("Add", a.Rows, a.Cols)
	y := t.record(t.matrix(a.Rows, a.Cols), addBackward, a, b)
	copy(y.Data, a.Data)
	kernel.Add(y.Data, b.Data)
	return y
}

func addBackward(t *Tape, y *Value) {
	if y.w.learns {
		kernel.Add(t.sink(y.w).Data, y.grad)
	}
	y.x.receive(y.grad)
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

// Scale returns k×x.
func (t *Tape) Scale(x *Value, k float32) *Value {
	y := t.record(t.matrix(x.Rows, x.Cols), scaleBackward, x, nil)
	y.factor = k
	kernel.Affine(y.Data, x.Data, k, 0)
	return y
}

func scaleBackward(_ *Tape, y *Value) {
	kernel.Affine(y.grad, y.grad, y.factor, 0)
	y.x.receive(y.grad)
}

// Sub returns a - b, which must have the same shape.
func (t *Tape) Sub(a, b *Value) *Value {
	b.mustBe("Sub", a.Rows, a.Cols)
	y := t.record(t.matrix(a.Rows, a.Cols), subBackward, a, b)
	copy(y.Data, a.Data)
	kernel.Axpy(y.Data, b.Data, -1)
	return y
}

func subBackward(t *Tape, y *Value) {
	if y.w.learns {
		kernel.Axpy(t.sink(y.w).Data, y.grad, -1)
	}
	y.x.receive(y.grad)
}

// Mul multiplies a by b, element by element. If b is one column or one row, it
// stands for as many copies of itself as fill a.
func (t *Tape) Mul(a, b *Value) *Value {
	switch {
	case b.Rows == 1 && b.Cols == a.Cols:
	case b.Cols == 1:
		b.mustBe("Mul", a.Rows, 1)
	default:
		b.mustBe("Mul", a.Rows, a.Cols)
	}
	y := t.record(t.matrix(a.Rows, a.Cols), mulBackward, a, b)
	broadcastMul(y.Matrix, a.Matrix, b.Matrix)
	return y
}

func broadcastMul(dst, a, b Matrix) {
	switch {
	case b.Rows != a.Rows:
		for i := range a.Rows {
			kernel.Mul(dst.Row(i), a.Row(i), b.Data)
		}
	case b.Cols != a.Cols:
		for i, k := range b.Data {
			kernel.Affine(dst.Row(i), a.Row(i), k, 0)
		}
	default:
		kernel.Mul(dst.Data, a.Data, b.Data)
	}
}

func mulBackward(t *Tape, y *Value) {
	a, b, dy := y.x, y.w, y.gradient()
	if b.learns {
		db := t.matrix(a.Rows, a.Cols)
		kernel.Mul(db.Data, dy.Data, a.Data)
		switch {
		case b.Rows != a.Rows:
			kernel.AddColumnSums(t.sink(b).Data, db.view())
		case b.Cols != a.Cols:
			for i := range t.sink(b).Data {
				b.grad[i] += kernel.Sum(db.Row(i))
			}
		default:
			b.receive(db.Data)
		}
	}
	if a.learns {
		broadcastMul(dy, dy, b.Matrix)
		a.receive(y.grad)
	}
}

// Abs returns the magnitude of each element. Its slope at zero is zero.
func (t *Tape) Abs(x *Value) *Value {
	y := t.record(t.matrix(x.Rows, x.Cols), absBackward, x, nil)
	kernel.MulSign(y.Data, x.Data, x.Data)
	return y
}

func absBackward(_ *Tape, y *Value) {
	kernel.MulSign(y.grad, y.grad, y.x.Data)
	y.x.receive(y.grad)
}

// Sigmoid applies the logistic function to each element.
func (t *Tape) Sigmoid(x *Value) *Value {
	y := t.record(t.matrix(x.Rows, x.Cols), sigmoidBackward, x, nil)
	kernel.Sigmoid(y.Data, x.Data)
	return y
}

func sigmoidBackward(t *Tape, y *Value) {
	slope := t.arena.take(len(y.Data))
	kernel.Affine(slope, y.Data, -1, 1)
	kernel.Mul(slope, slope, y.Data)
	kernel.Mul(y.grad, y.grad, slope)
	y.x.receive(y.grad)
}

// Tanh applies the hyperbolic tangent to each element.
func (t *Tape) Tanh(x *Value) *Value {
	y := t.record(t.matrix(x.Rows, x.Cols), tanhBackward, x, nil)
	kernel.Tanh(y.Data, x.Data)
	return y
}

func tanhBackward(t *Tape, y *Value) {
	slope := t.arena.take(len(y.Data))
	kernel.Mul(slope, y.Data, y.Data)
	kernel.Affine(slope, slope, -1, 1)
	kernel.Mul(y.grad, y.grad, slope)
	y.x.receive(y.grad)
}
