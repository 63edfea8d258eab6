package setnet

import (
	"math/bits"

	"github.com/likewise/likewise/internal/nn"
)

// subsets is an MLP on the maximum, over all non-empty subsets, of an MLP on the
// sum of the subset's features. Its first layer is thus a linear embedding,
// summed over the subset.
type subsets struct {
	each, head nn.MLP
}

func newSubsets(p *nn.Params, d Design) layers {
	return &subsets{d.mlp(p, "subset", d.Features, d.Width), d.mlp(p, "head", d.Width, d.outputs())}
}

func subsetRows(n int) int { return 1<<n - 1 }

// subsetEnds lays out a matrix with a row for each non-empty subset of each set.
// It returns where each set's rows end, and how many rows there are.
func (b *Batch) subsetEnds() (ends []int, rows int) {
	b.groups = b.groups[:0]
	for set := range b.Ends {
		rows += subsetRows(b.Set(set).Rows)
		b.groups = append(b.groups, rows)
	}
	return b.groups, rows
}

func (n *subsets) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	ends, rows := b.subsetEnds()
	sums := t.Input(rows, x.Cols)
	for set, end := range ends {
		from, to := b.Span(set)
		// A subset is a bit mask of its members, and lies at row empty + mask.
		empty := end - 1<<(to-from)
		for mask := 1; mask < 1<<(to-from); mask++ {
			sum := sums.Row(empty + mask)
			copy(sum, x.Row(from+bits.TrailingZeros(uint(mask))))
			if rest := mask & (mask - 1); rest != 0 {
				for f, v := range sums.Row(empty + rest) {
					sum[f] += v
				}
			}
		}
	}
	return t.MLP(t.Pool(t.MLP(sums, n.each), ends, nn.Max), n.head)
}

func (n *subsets) inputLayers() []nn.Dense { return n.each[:1] }
