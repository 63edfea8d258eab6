package setnet

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// flat is an MLP on a set's objects laid end to end, and padded with zeros.
type flat struct {
	layers nn.MLP
	sorted bool // the objects are first sorted by the feature key
	key    int
}

func newFlat(p *nn.Params, d Design) layers {
	return &flat{layers: d.mlp(p, "mlp", d.Objects*d.Features, d.outputs())}
}

func newSorted(p *nn.Params, d Design) layers {
	return &flat{d.mlp(p, "mlp", d.Objects*d.Features, d.outputs()), true, d.Key}
}

func (n *flat) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	joined := t.Input(len(b.Ends), n.layers[0].In)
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
		}
	}
	return t.MLP(joined, n.layers)
}

func (n *flat) inputLayers() []nn.Dense { return n.layers[:1] }
