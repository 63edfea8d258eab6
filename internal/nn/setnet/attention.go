package setnet

import "github.com/likewise/likewise/internal/nn"

// attention scores each unordered pair by the absolute difference of its
// features, takes a softmax over the set's pairs, and reads the answer from the
// sum of the chosen pair's features.
type attention struct {
	score, head nn.MLP
}

func newAttention(p *nn.Params, d Design) layers {
	return &attention{d.mlp(p, "score", d.Features, 1), d.mlp(p, "head", d.Features, d.outputs())}
}

// initialise gives every pair the same score. Random scores might favour near
// pairs, and the head would then learn to read those even if the answer is about far ones.
func (n *attention) initialise() { clear(n.score[len(n.score)-1].Weights().Data) }

// unorderedRows counts the pairs of a set. An object is also paired with itself, so that every set has one.
func unorderedRows(n int) int { return n * (n + 1) / 2 }

func (n *attention) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	pairs := b.PairUp(Pairing{Self: true})
	first, second := t.Gather(x, pairs.From), t.Gather(x, pairs.To)
	weights := t.Softmax(t.MLP(t.Abs(t.Sub(first, second)), n.score), pairs.Ends)
	return t.MLP(t.Pool(t.Mul(t.Add(first, second), weights), pairs.Ends, nn.Sum), n.head)
}

func (n *attention) inputLayers() []nn.Dense { return []nn.Dense{n.score[0], n.head[0]} }
