package setnet

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// flat is an MLP on a set's objects laid end to end, and padded with zeros.
type flat struct {
	layers nn.MLP
	sorted bool
	key    int
}

func newFlat(p *nn.Params, d Design) network {
	return &flat{layers: d.mlp(p, "mlp", d.Objects*d.Features, d.outputs())}
}

func newSorted(p *nn.Params, d Design) network {
	return &flat{d.mlp(p, "mlp", d.Objects*d.Features, d.outputs()), true, d.Key}
}

func (n *flat) forward(t *nn.Tape, b *batch) *nn.Value {
	x := t.Input(len(b.Ends), n.layers[0].In)
	for set, sample := range b.samples {
		from, to := b.span(set)
		b.rows = b.rows[:0]
		for i := range to - from {
			b.rows = append(b.rows, i)
		}
		if n.sorted {
			slices.SortFunc(b.rows, func(i, j int) int {
				first, second := sample.Objects.Row(i), sample.Objects.Row(j)
				return cmp.Or(cmp.Compare(first[n.key], second[n.key]), slices.Compare(first, second))
			})
		}
		for place, i := range b.rows {
			copy(x.Row(set)[place*b.objects.Cols:], b.objects.Row(from+i))
		}
	}
	return t.MLP(x, n.layers)
}

func (n *flat) readers() []nn.Dense { return n.layers[:1] }
