package setnet

import "github.com/likewise/likewise/internal/nn"

// deepSets is an MLP on a pool of an MLP on each object.
type deepSets struct {
	each, head nn.MLP
	pool       pooler
}

func newDeepSets(p *nn.Params, d Design) network {
	return &deepSets{d.hidden(p, "object", d.Features), d.mlp(p, "head", d.Width, d.outputs()), d.pooler()}
}

func (n *deepSets) forward(t *nn.Tape, b *batch) *nn.Value {
	return t.MLP(n.pool.apply(t, rectified(t, b.objects, n.each), b.Ends), n.head)
}

func (n *deepSets) readers() []nn.Dense { return n.each[:1] }
