package setnet

import (
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/nn"
)

// gnn is a graph neural network on the complete graph of a set: rounds of
// message passing, each with its own weights, then an MLP on the pooled objects.
// Deep Sets is the same with an MLP on each object in place of the rounds.
type gnn struct {
	each    nn.MLP  // of Deep Sets only
	rounds  []round // of a GNN only
	head    nn.MLP
	pooling nn.Pooling
	objects int // in the largest training set
}

// A round is one step of message passing: each object pools the messages that an
// MLP makes from it and each object of its set, itself included.
//
// Pairs far outnumber objects, so the MLP's first layer is split into one for
// each end of the pair, and its last, linear layer comes after the pooling.
type round struct {
	self, other nn.Dense
	message     nn.MLP
	out         nn.Dense
}

func newDeepSets(p *nn.Params, d Design) layers {
	return &gnn{
		each:    d.hidden(p, "object", d.Features),
		head:    d.mlp(p, "head", d.Width, d.outputs()),
		pooling: poolings[d.Pooling],
		objects: d.Objects,
	}
}

func newGNN(p *nn.Params, d Design) layers {
	n, in := &gnn{pooling: poolings[d.Pooling], objects: d.Objects}, d.Features
	for k := range d.Rounds {
		name := "round" + strconv.Itoa(k)
		n.rounds = append(n.rounds, round{
			self:    p.Dense(name+".self", in, d.Width),
			other:   p.Dense(name+".other", in, d.Width),
			message: p.MLP(name+".message", slices.Repeat([]int{d.Width}, d.Depth)...),
			out:     p.Dense(name+".out", d.Width, d.Width),
		})
		in = d.Width
	}
	n.head = d.mlp(p, "head", d.Width, d.outputs())
	return n
}

func (n *gnn) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	x = rectified(t, x, n.each)
	if n.rounds != nil {
		b.PairUp(AllPairs)
	}
	for _, r := range n.rounds {
		pairs := t.PairSum(t.Dense(x, r.self, nn.Linear), t.Dense(x, r.other, nn.Linear), b.Ends, nn.ReLU)
		x = t.Dense(n.pool(t, rectified(t, pairs, r.message), b.Pairs.Ends), r.out, nn.Linear)
	}
	return t.MLP(n.pool(t, x, b.Ends), n.head)
}

// pool makes one row of each group. It divides a sum by a fixed size of set, so
// that the next layer's inputs have the scale that its initial weights assume.
func (n *gnn) pool(t *nn.Tape, x *nn.Value, ends []int) *nn.Value {
	y := t.Pool(x, ends, n.pooling)
	if n.pooling == nn.Sum {
		return t.Scale(y, 1/float32(n.objects))
	}
	return y
}

func (n *gnn) inputLayers() []nn.Dense {
	if n.rounds == nil {
		return n.each[:1]
	}
	return []nn.Dense{n.rounds[0].self, n.rounds[0].other}
}

// rectified applies layers with a ReLU after each, the last included.
func rectified(t *nn.Tape, x *nn.Value, layers nn.MLP) *nn.Value {
	for _, l := range layers {
		x = t.Dense(x, l, nn.ReLU)
	}
	return x
}
