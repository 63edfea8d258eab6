package setnet

import "github.com/likewise/likewise/internal/nn"

// attention scores each unordered pair by the absolute difference of its
// features, takes a softmax over the set's pairs, and reads the answer from the
// sum of the chosen pair's features.
type attention struct {
	score, head nn.MLP
}

func newAttention(p *nn.Params, d Design) network {
	return &attention{d.mlp(p, "score", d.Features, 1), d.mlp(p, "head", d.Features, d.outputs())}
}

// initialise starts every pair at the same score. A random score may favour near
// pairs, and the head then settles on reading those, whichever the answer is about.
func (n *attention) initialise() { clear(n.score[len(n.score)-1].Weights().Data) }

// unorderedRows counts an object paired with itself, so that every set has a pair.
func unorderedRows(n int) int { return n * (n + 1) / 2 }

func (n *attention) forward(t *nn.Tape, b *batch) *nn.Value {
	pairs := b.group(unorderedRows)
	gaps, sums := t.Input(pairs, b.objects.Cols), t.Input(pairs, b.objects.Cols)
	pair := 0
	for i, set := range b.Owners {
		from, _ := b.span(set)
		for j := from; j <= i; j++ {
			gap, sum, other := gaps.Row(pair), sums.Row(pair), b.objects.Row(j)
			for f, x := range b.objects.Row(i) {
				gap[f], sum[f] = x-other[f], x+other[f]
			}
			pair++
		}
	}
	weights := t.Softmax(t.MLP(t.Abs(gaps), n.score), b.groups)
	return t.MLP(t.Pool(t.Mul(sums, weights), b.groups, nn.Sum), n.head)
}

func (n *attention) readers() []nn.Dense { return []nn.Dense{n.score[0], n.head[0]} }
