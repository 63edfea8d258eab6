package setnet

import "github.com/likewise/likewise/internal/nn"

// interaction is one step of a simulation by pairwise forces. An object's answer is a
// linear function of its own features, plus an effect from each other object: an MLP
// on the difference of their features and on those of the other. If the set has a
// single answer, that is the sum of its objects'.
type interaction struct {
	own       nn.Dense
	effect    nn.MLP
	perObject bool
}

func newInteraction(p *nn.Params, d Design) layers {
	return &interaction{p.Dense("own", d.Features, d.outputs()), d.mlp(p, "effect", 2*d.Features, d.outputs()), d.PerObject > 0}
}

// initialise starts with no effects, since the sum of many random ones would dwarf the answer.
func (n *interaction) initialise() { clear(n.effect[len(n.effect)-1].Weights().Data) }

func (n *interaction) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	pairs := b.PairUp(Pairing{Ordered: true})
	y := t.Dense(x, n.own, nn.Linear)
	if len(pairs.To) > 0 {
		other := t.Gather(x, pairs.To)
		effects := t.MLP(t.Concat(t.Sub(other, t.Gather(x, pairs.From)), other), n.effect)
		y = t.Add(y, t.Pool(effects, pairs.Ends, nn.Sum))
	}
	if n.perObject {
		return y
	}
	return t.Pool(y, b.Ends, nn.Sum)
}

func (n *interaction) inputLayers() []nn.Dense { return []nn.Dense{n.own, n.effect[0]} }
