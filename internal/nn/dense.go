package nn

import (
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// An Activation is the function that ends a layer.
type Activation uint8

// The activations that are fused into a layer's product.
const (
	Linear Activation = iota
	ReLU
)

// Dense is a fully connected layer.
type Dense struct {
	In, Out      int
	weight, bias *weight
}

// Dense declares name.weight, in×out, and name.bias.
func (p *Params) Dense(name string, in, out int) Dense {
	return Dense{in, out, p.declare(name+".weight", he(in), in, out), p.declare(name+".bias", 0, out)}
}

// Weights returns the layer's weights, not a copy of them, with a row for each input.
func (l Dense) Weights() Matrix { return l.weight.Matrix }

// Bias returns the layer's bias, not a copy of it.
func (l Dense) Bias() []float32 { return l.bias.Data }

// InputNorms returns the Euclidean norm of each input's weights.
func (l Dense) InputNorms() []float32 {
	norms := make([]float32, l.In)
	for i := range norms {
		norms[i] = norm(l.weight.Row(i))
	}
	return norms
}

func norm(x []float32) float32 { return float32(math.Sqrt(float64(kernel.Dot(x, x)))) }

// Dense returns act(x×weight + bias).
func (t *Tape) Dense(x *Value, l Dense, act Activation) *Value {
	x.mustBe(l.weight.name, x.Rows, l.In)
	w, b := t.weight(l.weight), t.weight(l.bias)
	y := t.record(t.matrix(x.Rows, l.Out), denseBackward, x, w)
	y.b, y.act = b, act
	t.gemm(y.view(), x.view(), w.view(), kernel.Options{Bias: b.Data, ReLU: act == ReLU})
	return y
}

func denseBackward(t *Tape, y *Value) {
	x, dy := y.x, y.gradient().view()
	if y.act == ReLU {
		kernel.ReLUGrad(y.grad, y.Data)
	}
	if y.w.learns {
		t.gemm(y.w.gradient().view(), x.view().T(), dy, kernel.Options{Accumulate: true})
		kernel.AddColumnSums(y.b.grad, dy)
	}
	if x.learns {
		dx := t.matrix(x.Rows, x.Cols)
		t.gemm(dx.view(), dy, t.transposed(y.w.source).view(), kernel.Options{})
		x.receive(dx.Data)
	}
	t.arena.release(y.grad)
}

// An MLP is dense layers with a ReLU between each and the next.
type MLP []Dense

// MLP declares the layers name.0, name.1 and so on. The first width is the
// input's and the last the output's.
func (p *Params) MLP(name string, widths ...int) MLP {
	m := make(MLP, len(widths)-1)
	for i := range m {
		m[i] = p.Dense(name+"."+strconv.Itoa(i), widths[i], widths[i+1])
	}
	return m
}

// MLP applies m to each row of x.
func (t *Tape) MLP(x *Value, m MLP) *Value {
	for i, l := range m {
		act := ReLU
		if i == len(m)-1 {
			act = Linear
		}
		x = t.Dense(x, l, act)
	}
	return x
}
