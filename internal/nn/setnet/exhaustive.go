package setnet

import "github.com/likewise/likewise/internal/nn"

// exhaustive is neural exhaustive search: an LSTM reads each non-empty subset in
// the order of the set, an MLP reads its last state, and another MLP reads the
// maximum over the subsets.
//
// A subset without its last object is another subset, whose state is already
// known, so each subset costs a single step of the LSTM.
type exhaustive struct {
	input, recurrent nn.Dense // to the input, forget and output gates, then the candidate
	each, head       nn.MLP
	conditioned      bool
}

func newExhaustive(p *nn.Params, d Design) layers {
	return &exhaustive{
		p.Dense("lstm.input", d.Features, 4*d.Width), p.Dense("lstm.recurrent", d.Width, 4*d.Width),
		d.mlp(p, "subset", d.Width, d.Width), d.mlp(p, "head", d.Width, d.outputs()),
		d.Conditioned,
	}
}

// initialise shrinks the weights, which were drawn for ReLUs and would saturate
// the gates, and biases the forget gate toward remembering.
//
// A conditioned LSTM starts with constant gates and forgets almost nothing, so its state is a sum
// over the subset. Without that, it stayed near chance on sets of 6 numbers in every trial run.
func (n *exhaustive) initialise() {
	scale(n.input, 0.25)
	scale(n.recurrent, 0.25)
	width, forgetBias := n.recurrent.In, float32(1)
	if n.conditioned {
		forgetBias = 5 // keeps 99.3% at each step
		clear(n.recurrent.Weights().Data)
		for f := range n.input.In {
			clear(n.input.Weights().Row(f)[:3*width])
		}
	}
	for i := range width {
		n.input.Bias()[width+i] = forgetBias
	}
}

func (n *exhaustive) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	inputs := t.Dense(x, n.input, nn.Linear)
	states := n.search(t, b, inputs, 0)
	for set := 1; set < len(b.Ends); set++ {
		states = t.Stack(states, n.search(t, b, inputs, set))
	}
	ends, _ := b.subsetEnds()
	return t.MLP(t.Pool(t.MLP(states, n.each), ends, nn.Max), n.head)
}

// search returns the LSTM's last state for each non-empty subset of a set.
func (n *exhaustive) search(t *nn.Tape, b *Batch, inputs *nn.Value, set int) *nn.Value {
	width := n.recurrent.In
	h, c := t.Input(1, width), t.Input(1, width)
	from, to := b.Span(set)
	for object := from; object < to; object++ {
		b.rows = b.rows[:0]
		for range h.Rows {
			b.rows = append(b.rows, object)
		}
		z := t.Add(t.Dense(h, n.recurrent, nn.Linear), t.Gather(inputs, b.rows))
		gate := func(i int) *nn.Value { return t.Columns(z, i*width, (i+1)*width) }
		cell := t.Add(t.Mul(t.Sigmoid(gate(0)), t.Tanh(gate(3))), t.Mul(t.Sigmoid(gate(1)), c))
		h, c = t.Stack(h, t.Mul(t.Sigmoid(gate(2)), t.Tanh(cell))), t.Stack(c, cell)
	}
	b.rows = b.rows[:0]
	for row := 1; row < h.Rows; row++ {
		b.rows = append(b.rows, row)
	}
	return t.Gather(h, b.rows)
}

func (n *exhaustive) inputLayers() []nn.Dense { return []nn.Dense{n.input} }
