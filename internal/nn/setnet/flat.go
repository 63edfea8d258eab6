package setnet

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// flat is an MLP on a set's objects laid end to end, and padded with zeros.
type flat struct {
	layers    nn.MLP
	sorted    bool // the objects are first sorted by the feature key
	key       int
	perObject int // its output has so many numbers for each place in its input
}

func newFlat(p *nn.Params, d Design) layers {
	outputs := max(d.outputs(), d.Objects*d.PerObject)
	return &flat{d.mlp(p, "mlp", d.Objects*d.Features, outputs), d.Network == SortedMLP, d.Key, d.PerObject}
}

func (n *flat) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	joined := t.Input(len(b.Ends), n.layers[0].In)
	places := joined.Cols / x.Cols
	b.groups = slices.Grow(b.groups[:0], x.Rows)[:x.Rows] // each object's place, counted through all sets
	for set := range b.Ends {
		from, to := b.Span(set)
		b.rows = b.rows[:0]
		for i := from; i < to; i++ {
			b.rows = append(b.rows, i)
		}
		if n.sorted {
			slices.SortFunc(b.rows, func(i, j int) int {
				first, second := b.Objects.Row(i), b.Objects.Row(j)
				return cmp.Or(cmp.Compare(first[n.key], second[n.key]), slices.Compare(first, second))
			})
		}
		for place, i := range b.rows {
			copy(joined.Row(set)[place*x.Cols:], x.Row(i))
			b.groups[i] = set*places + place
		}
	}
	y := t.MLP(joined, n.layers)
	if n.perObject > 0 {
		return t.Gather(t.Reshape(y, y.Rows*places, n.perObject), b.groups)
	}
	return y
}

func (n *flat) inputLayers() []nn.Dense { return n.layers[:1] }
