package setnet

import "github.com/likewise/likewise/internal/nn"

// recurrentGNN is the GNN of a [Design.Recurrent]. Its first round gives each object a state.
// Every later one has the same weights, reads the features beside the state, and adds to the
// state. So no message has to copy an object's features or state to the next round.
type recurrentGNN struct{ *gnn }

// The settings of a recurrent GNN. They were chosen on validation samples of shortest routes.
const (
	// messageScale multiplies the pooled messages, and updateScale the initial weights that make a state of them.
	messageScale = 0.5
	updateScale  = 0.5

	// differenceWeight is the initial weight with which a unit reads one feature's difference. At some
	// 20 times a random weight, it lets the next layer tell close values apart from the start.
	differenceWeight = 10
)

func newRecurrentGNN(p *nn.Params, d Design) layers {
	d.Conditioned = false
	n, state := newLayerless(d), (d.Width+1)/2
	declare := func(name string, in int) round {
		r := newRound(p, d, name, in)
		r.update = p.MLP(name+".update", d.Width, 2*d.Width, state)
		return r
	}
	n.rounds = []round{declare("first", d.Features)}
	if d.Rounds > 1 {
		later := declare("later", d.Features+state)
		for range d.Rounds - 1 {
			n.rounds = append(n.rounds, later)
		}
	}
	n.head = d.mlp(p, "head", state, d.outputs())
	return recurrentGNN{n}
}

// distinctRounds returns one round for each set of weights.
func (n recurrentGNN) distinctRounds() []round { return n.rounds[:min(len(n.rounds), 2)] }

// initialise is like that of a conditioned GNN. Besides, two units of each first layer start
// as the positive and the negative part of each feature's difference, as far as half the layer allows.
func (n recurrentGNN) initialise() {
	scale(n.head[len(n.head)-1], outputScale)
	features := n.rounds[0].self.In
	for _, r := range n.distinctRounds() {
		r.readDifferences()
		scale(r.update[len(r.update)-1], updateScale)
		for unit := range min(2*features, r.self.Out/2) {
			for i := range r.self.In {
				var w float32
				if i == unit/2 {
					w = differenceWeight * float32(1-2*(unit%2))
				}
				r.self.Weights().Row(i)[unit], r.other.Weights().Row(i)[unit] = w, -w
			}
		}
	}
}

func (n recurrentGNN) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	b.PairUp(AllPairs)
	update := func(r round, in *nn.Value) *nn.Value {
		return t.MLP(t.Scale(n.messages(t, b, r, in), messageScale), r.update)
	}
	state := update(n.rounds[0], x)
	for _, r := range n.rounds[1:] {
		state = t.Add(state, update(r, t.Concat(x, state)))
	}
	return n.answer(t, b, state)
}
