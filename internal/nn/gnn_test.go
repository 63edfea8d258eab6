package nn

import (
	"fmt"
	"testing"
)

// A gnn is the network of BenchmarkGNNStep, with a batch to train it on.
// scripts/gnn_step.py has the same in PyTorch.
type gnn struct {
	Params
	embed  Dense
	rounds [4]round
	head   MLP

	objects, targets []Matrix // by shard
	sets, fans       []int    // in a shard, the ends of each set's objects and of each object's pairs
}

// A round is an MLP of three layers over pairs. The first is factored into own and other.
type round struct{ own, other, second, third Dense }

func newGNN(shards, sets, width int) *gnn {
	const objects, features, outputs = 11, 16, 16
	n, rng := new(gnn), seeded(1)
	n.embed = n.Dense("embed", features, width)
	for i := range n.rounds {
		layer := func(name string) Dense { return n.Dense(fmt.Sprint(name, i), width, width) }
		n.rounds[i] = round{layer("own"), layer("other"), layer("second"), layer("third")}
	}
	n.head = n.MLP("head", width, width, outputs)
	n.Init(rng)
	for range shards {
		n.objects = append(n.objects, random(rng, sets*objects, features))
		n.targets = append(n.targets, random(rng, sets, outputs))
	}
	for i := range sets * objects {
		n.fans = append(n.fans, (i+1)*objects)
	}
	n.sets = n.fans[:sets]
	return n
}

func (n *gnn) loss(t *Tape, shard int) *Value {
	h := t.Dense(t.Const(n.objects[shard]), n.embed, Linear)
	for _, r := range n.rounds {
		pairs := t.PairSum(t.Dense(h, r.own, Linear), t.Dense(h, r.other, Linear), n.sets, ReLU)
		h = t.Pool(t.Dense(t.Dense(pairs, r.second, ReLU), r.third, ReLU), n.fans, Mean)
	}
	y := t.MLP(t.Pool(h, n.sets, Mean), n.head)
	return t.Scale(t.SquaredError(y, n.targets[shard]), 2/float32(y.Cols)) // the mean over all outputs
}

// BenchmarkGNNStep times a whole training step on a batch of 64 sets, on all cores.
func BenchmarkGNNStep(b *testing.B) {
	const batch, shards, width = 64, 16, 128
	n := newGNN(shards, batch/shards, width)
	tr, loss := NewTrainer(&n.Params), n.loss
	for range 3 { // let the arenas grow
		tr.Step(1e-3, shards, loss)
	}
	b.ReportAllocs()
	for b.Loop() {
		tr.Step(1e-3, shards, loss)
	}
}
