package setnet

import (
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/nn"
)

// gnn is rounds of messages over the complete graph, each with its own weights,
// then an MLP on the pooled objects.
type gnn struct {
	rounds []round
	pool   pooler
	head   nn.MLP
}

func newGNN(p *nn.Params, d Design) network {
	n, in := &gnn{pool: d.pooler()}, d.Features
	for k := range d.Rounds {
		n.rounds, in = append(n.rounds, newRound(p, "round"+strconv.Itoa(k), in, d)), d.Width
	}
	n.head = d.mlp(p, "head", d.Width, d.outputs())
	return n
}

func (n *gnn) forward(t *nn.Tape, b *batch) *nn.Value {
	h := b.objects
	for _, r := range n.rounds {
		h = r.apply(t, h, &b.Layout)
	}
	return t.MLP(n.pool.apply(t, h, b.Ends), n.head)
}

func (n *gnn) readers() []nn.Dense { return []nn.Dense{n.rounds[0].self, n.rounds[0].other} }

// A round is one step of a GNN: each object pools an MLP's messages from every
// object of its set, itself included.
//
// Pairs far outnumber objects, so the MLP's first layer is factored into one on
// each end, and its last, linear layer comes after the pooling.
type round struct {
	self, other nn.Dense
	message     nn.MLP
	pool        pooler
	out         nn.Dense
}

// newRound declares a round on objects of length in.
func newRound(p *nn.Params, name string, in int, d Design) round {
	return round{
		self:    p.Dense(name+".self", in, d.Width),
		other:   p.Dense(name+".other", in, d.Width),
		message: p.MLP(name+".message", slices.Repeat([]int{d.Width}, d.Depth)...),
		pool:    d.pooler(),
		out:     p.Dense(name+".out", d.Width, d.Width),
	}
}

// apply returns a row of Width for each object.
func (r round) apply(t *nn.Tape, objects *nn.Value, l *Layout) *nn.Value {
	pairs := t.PairSum(t.Dense(objects, r.self, nn.Linear), t.Dense(objects, r.other, nn.Linear), l.Ends, nn.ReLU)
	return t.Dense(r.pool.apply(t, rectified(t, pairs, r.message), l.Fans), r.out, nn.Linear)
}
