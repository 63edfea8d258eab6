package setnet

import "github.com/likewise/likewise/internal/nn"

// deepSets is an MLP on a pool of an MLP on each object.
type deepSets struct {
	summary SetLayer
	head    nn.MLP
}

func newDeepSets(p *nn.Params, d Design) network {
	return &deepSets{NewSetLayer(p, "object", d.Features, d), d.mlp(p, "head", d.Width, d.outputs())}
}

func (n *deepSets) forward(t *nn.Tape, b *batch) *nn.Value {
	return t.MLP(n.summary.Apply(t, b.objects, &b.Layout), n.head)
}

func (n *deepSets) readers() []nn.Dense { return n.summary.each[:1] }
