package setnet

import (
	"math"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

// gnn is a graph neural network on the complete graph of a set: rounds of
// message passing, each with its own weights, then an MLP on the pooled objects.
// Deep Sets is the same with an MLP on each object in place of the rounds.
//
// To answer for each object, the GNN's last MLP reads that object alone, and that of
// Deep Sets reads it beside the pooled objects.
type gnn struct {
	each    nn.MLP  // of Deep Sets only
	rounds  []round // of a GNN only
	head    nn.MLP
	pooling nn.Pooling
	objects int // in the largest training set

	perObject, conditioned bool
}

// A round is one step of message passing: each object pools the messages that an
// MLP makes from it and each object of its set, itself included.
//
// Pairs far outnumber objects, so the MLP's first layer is split into one for
// each end of the pair, and its last, linear layer comes after the pooling.
type round struct {
	self, other nn.Dense
	message     nn.MLP
	update      nn.MLP // of the pooled messages
}

func newDeepSets(p *nn.Params, d Design) layers {
	n, in := newLayerless(d), d.Width
	if n.perObject {
		in *= 2
	}
	n.each = d.hidden(p, "object", d.Features)
	n.head = d.mlp(p, "head", in, d.outputs())
	return n
}

func newLayerless(d Design) *gnn {
	return &gnn{pooling: poolings[d.Pooling], objects: d.Objects, perObject: d.PerObject > 0, conditioned: d.Conditioned}
}

func newGNN(p *nn.Params, d Design) layers {
	if d.Recurrent {
		return newRecurrentGNN(p, d)
	}
	n, in := newLayerless(d), d.Features
	for k := range d.Rounds {
		name := "round" + strconv.Itoa(k)
		r := newRound(p, d, name, in)
		r.update = nn.MLP{p.Dense(name+".out", d.Width, d.Width)}
		n.rounds, in = append(n.rounds, r), d.Width
	}
	n.head = d.mlp(p, "head", d.Width, d.outputs())
	return n
}

// newRound declares the layers of a round that come before the pooling.
func newRound(p *nn.Params, d Design, name string, in int) round {
	return round{
		self:    p.Dense(name+".self", in, d.Width),
		other:   p.Dense(name+".other", in, d.Width),
		message: p.MLP(name+".message", slices.Repeat([]int{d.Width}, d.Depth)...),
	}
}

// outputScale multiplies the initial weights of a last layer that is to start with small outputs.
const outputScale = 0.1

// initialise starts a conditioned network with small outputs, and with rounds
// that read differences. Both were chosen on validation samples.
func (n *gnn) initialise() {
	if !n.conditioned {
		return
	}
	scale(n.head[len(n.head)-1], outputScale)
	for _, r := range n.rounds {
		r.readDifferences()
		scale(r.update[0], 1/math.Sqrt2) // He's rule counts on a ReLU
	}
}

// readDifferences adjusts a freshly drawn first layer, so that half its units read only the difference of a pair.
func (r round) readDifferences() {
	scale(r.self, 1/math.Sqrt2) // He's rule counts on one layer, not on a sum of two
	scale(r.other, 1/math.Sqrt2)
	for i := range r.self.In {
		for j, w := range r.self.Weights().Row(i)[:r.self.Out/2] {
			r.other.Weights().Row(i)[j] = -w
		}
	}
}

// scale multiplies a layer's weights by k.
func scale(l nn.Dense, k float32) { kernel.Affine(l.Weights().Data, l.Weights().Data, k, 0) }

func (n *gnn) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	x = rectified(t, x, n.each)
	if n.rounds != nil {
		b.PairUp(AllPairs)
	}
	for _, r := range n.rounds {
		x = n.normalise(t, t.MLP(n.messages(t, b, r, x), r.update))
	}
	return n.answer(t, b, x)
}

// messages returns each object's pooled messages. The pairs of b must be [AllPairs].
func (n *gnn) messages(t *nn.Tape, b *Batch, r round, x *nn.Value) *nn.Value {
	pairs := t.PairSum(t.Dense(x, r.self, nn.Linear), t.Dense(x, r.other, nn.Linear), b.Ends, nn.ReLU)
	return n.pool(t, rectified(t, pairs, r.message), b.Pairs.Ends)
}

// answer applies the head to the objects' last states.
func (n *gnn) answer(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	if n.perObject && n.rounds != nil {
		return t.MLP(x, n.head)
	}
	pooled := n.normalise(t, n.pool(t, x, b.Ends))
	if n.perObject {
		return t.MLP(t.Concat(x, t.Gather(pooled, b.Owners)), n.head)
	}
	return t.MLP(pooled, n.head)
}

func (n *gnn) normalise(t *nn.Tape, x *nn.Value) *nn.Value {
	if n.conditioned {
		return t.Normalize(x)
	}
	return x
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
