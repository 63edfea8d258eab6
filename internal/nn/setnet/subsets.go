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

func newSubsets(p *nn.Params, d Design) network {
	return &subsets{d.mlp(p, "subset", d.Features, d.Width), d.mlp(p, "head", d.Width, d.outputs())}
}

func subsetRows(n int) int { return 1<<n - 1 }

func (n *subsets) forward(t *nn.Tape, b *batch) *nn.Value {
	sums := t.Input(b.group(subsetRows), b.objects.Cols)
	for set, end := range b.groups {
		from, to := b.span(set)
		// A subset is a mask of its members, and lies at row empty + mask.
		empty := end - 1<<(to-from)
		for mask := 1; mask < 1<<(to-from); mask++ {
			sum := sums.Row(empty + mask)
			copy(sum, b.objects.Row(from+bits.TrailingZeros(uint(mask))))
			if rest := mask & (mask - 1); rest != 0 {
				for f, x := range sums.Row(empty + rest) {
					sum[f] += x
				}
			}
		}
	}
	return t.MLP(t.Pool(t.MLP(sums, n.each), b.groups, nn.Max), n.head)
}

func (n *subsets) readers() []nn.Dense { return n.each[:1] }
