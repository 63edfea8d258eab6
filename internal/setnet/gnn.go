package setnet

import (
	"strconv"

	"github.com/likewise/likewise/internal/nn"
)

// gnn is rounds of messages over the complete graph, each with its own weights,
// then an MLP on the pooled objects.
type gnn struct {
	rounds []Round
	pool   pooler
	head   nn.MLP
}

func newGNN(p *nn.Params, d Design) network {
	n, in := &gnn{pool: d.pooler()}, d.Features
	for k := range d.Rounds {
		n.rounds, in = append(n.rounds, NewRound(p, "round"+strconv.Itoa(k), in, d)), d.Width
	}
	n.head = d.mlp(p, "head", d.Width, d.outputs())
	return n
}

func (n *gnn) forward(t *nn.Tape, b *batch) *nn.Value {
	h := b.objects
	for _, r := range n.rounds {
		h = r.Apply(t, h, &b.Layout)
	}
	return t.MLP(n.pool.apply(t, h, b.Ends), n.head)
}

func (n *gnn) readers() []nn.Dense { return []nn.Dense{n.rounds[0].self, n.rounds[0].other} }
