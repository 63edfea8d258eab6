package nn

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
)

// A cnn is the size of the picture encoder, with a batch to train it on.
type cnn struct {
	Params
	convs    []Conv
	head     MLP
	pictures []Matrix // by shard
	labels   []int
}

func newCNN(shards, rows int) *cnn {
	n, shape, rng := new(cnn), Shape{32, 32, 1}, seeded(4)
	for i, c := range [][3]int{{16, 5, 2}, {32, 3, 2}, {48, 3, 1}, {64, 3, 2}} {
		n.convs = append(n.convs, n.Conv("conv"+string(rune('0'+i)), shape, c[0], c[1], c[2]))
		shape = n.convs[i].Out
	}
	n.head = n.MLP("head", shape.Len(), 128, 32)
	n.Init(rng)
	for range shards {
		n.pictures = append(n.pictures, random(rng, rows, 32*32))
	}
	for i := range rows {
		n.labels = append(n.labels, i%4)
	}
	return n
}

func (n *cnn) loss(t *Tape, shard int) *Value {
	x := t.Const(n.pictures[shard])
	for _, c := range n.convs {
		x = t.Conv(x, c, ReLU)
	}
	x = t.Normalize(t.MLP(x, n.head))
	return t.Add(t.CrossEntropy(x, n.labels), t.Contrastive(x, n.labels, 0.2))
}

func TestSameWeightsOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	train := func(threads int) []float32 {
		runtime.GOMAXPROCS(threads)
		n := newCNN(5, 5)
		tr := NewTrainer(&n.Params)
		for step := range 4 {
			tr.Step(1e-3, 5-step%2, n.loss)
		}
		return n.Snapshot(nil)
	}
	if !slices.Equal(train(1), train(4)) {
		t.Error("one thread and four gave different weights")
	}
}

func TestShardsAverageToTheBatch(t *testing.T) {
	x, target := random(seeded(5), 6, 3), random(seeded(6), 6, 2)
	train := func(shards int) []float32 {
		var p Params
		m := p.MLP("mlp", 3, 8, 2)
		p.Init(seeded(7))
		tr, rows := NewTrainer(&p), x.Rows/shards
		part := func(m Matrix, shard int) Matrix {
			return Matrix{rows, m.Cols, m.Data[shard*rows*m.Cols:][:rows*m.Cols]}
		}
		var losses []float32
		for range 5 {
			losses = append(losses, tr.Step(0.01, shards, func(t *Tape, shard int) *Value {
				return t.SquaredError(t.MLP(t.Const(part(x, shard)), m), part(target, shard))
			}))
		}
		return slices.Concat(losses, p.Snapshot(nil), tr.update.m)
	}
	requireClose(t, train(3), train(1), 1e-5)
}

func TestStepFollowsAdam(t *testing.T) {
	var p Params
	table := p.Table("w", 1, 1)
	tr := NewTrainer(&p, &p) // listed twice, but to be moved once
	var w, m, v float64
	for step := 1.0; step <= 50; step++ {
		tr.Step(0.1, 1, func(t *Tape, _ int) *Value {
			return t.SquaredError(t.Lookup(table, []int{0}), Matrix{1, 1, []float32{2}})
		})
		g := w - 2
		m, v = 0.9*m+0.1*g, 0.999*v+0.001*g*g
		w -= 0.1 * m / (1 - math.Pow(0.9, step)) / (math.Sqrt(v/(1-math.Pow(0.999, step))) + 1e-8)
		requireClose(t, table.weight.Data, []float32{float32(w)}, 1e-4)
	}
}

func TestClipBoundsTheWholeGradient(t *testing.T) {
	// The shards' mean gradient is (-3, -4), and the first moment a tenth of that.
	for limit, want := range map[float32][]float32{0: {-0.3, -0.4}, 6: {-0.3, -0.4}, 1: {-0.06, -0.08}} {
		var p Params
		a, b := p.Table("a", 1, 1), p.Table("b", 1, 1)
		tr := NewTrainer(&p)
		tr.Clip = limit
		tr.Step(0.1, 2, func(t *Tape, shard int) *Value {
			target := [][]float32{{6, 0}, {0, 8}}[shard]
			return t.SquaredError(t.Concat(t.Lookup(a, []int{0}), t.Lookup(b, []int{0})), Matrix{1, 2, target})
		})
		requireClose(t, []float32{tr.update.m[tr.slots[a.weight]], tr.update.m[tr.slots[b.weight]]}, want, 1e-6)
	}
}

func TestDecaySparesBiases(t *testing.T) {
	var p Params
	p.Dense("dense", 1, 2)
	p.Restore([]float32{10, -20, 3, 4})
	tr := NewTrainer(&p)
	tr.Decay = 0.5
	tr.Step(0.2, 1, func(t *Tape, _ int) *Value { return t.Input(1, 1) })
	requireClose(t, p.Snapshot(nil), []float32{9, -18, 3, 4}, 1e-5)
}

func TestGroupLassoDropsIdleInputs(t *testing.T) {
	var p Params
	l := p.Dense("dense", 3, 4)
	p.Init(seeded(10))
	x, target := random(seeded(11), 32, 3), NewMatrix(32, 4)
	for i := range target.Data {
		target.Data[i] = x.Row(i / 4)[1]
	}
	clear(l.Weights().Row(0)) // where the norm has no slope
	tr := NewTrainer(&p)
	for step := range 400 {
		tr.Step(Cosine(0.03, step, 400), 1, func(t *Tape, _ int) *Value {
			return t.Add(t.AbsoluteError(t.Dense(t.Const(x), l, Linear), target), t.Scale(t.GroupLasso(l), 0.1))
		})
	}
	requireClose(t, l.InputNorms(), []float32{0, 2, 0}, 0.01)
}

func TestLearnsXORThroughFrozenLayers(t *testing.T) {
	var trained, frozen Params
	body := trained.MLP("body", 2, 16, 8)
	conv, head := frozen.Conv("conv", Shape{2, 2, 2}, 4, 3, 1), frozen.Dense("head", 16, 2)
	trained.Init(seeded(8))
	frozen.Init(seeded(9))
	before := frozen.Snapshot(nil)
	x, labels := Matrix{4, 2, []float32{0, 0, 0, 1, 1, 0, 1, 1}}, []int{0, 1, 1, 0}
	tr := NewTrainer(&trained)
	var loss float32
	for step := range 300 {
		loss = tr.Step(Cosine(0.02, step, 300), 1, func(t *Tape, _ int) *Value {
			return t.CrossEntropy(t.Dense(t.Conv(t.MLP(t.Const(x), body), conv, Linear), head, Linear), labels)
		})
	}
	if !(loss < 0.01) {
		t.Errorf("loss is still %v", loss)
	}
	requireClose(t, frozen.Snapshot(nil), before, 0)
}

func TestNothingIsAllocatedOnceWarm(t *testing.T) {
	n := newCNN(2, 5)
	tr, loss := NewTrainer(&n.Params), n.loss
	g := newGNN(1, 2, 8)
	careful := NewTrainer(&g.Params)
	careful.Clip, careful.Decay = 1, 0.1
	onSets := func(t *Tape, _ int) *Value {
		x := t.Dense(t.Const(g.objects[0]), g.embed, Linear)
		x = t.Add(t.Mul(t.Softmax(x, g.sets), t.Sigmoid(x)), t.Abs(t.Sub(t.Tanh(x), x)))
		x = t.Stack(t.Pool(x, g.sets, Max), t.Pool(x, g.sets, Min))
		return t.Add(t.Add(g.loss(t, 0), t.GroupLasso(g.embed)), t.AbsoluteError(x, t.Input(x.Rows, x.Cols).Matrix))
	}
	var tape Tape
	for name, run := range map[string]func(){
		"a step":         func() { tr.Step(1e-3, 2, loss) },
		"a step on sets": func() { careful.Step(1e-3, 1, onSets) },
		"inference":      func() { tape.Reset(); n.loss(&tape, 0) },
	} {
		run()
		if allocations := testing.AllocsPerRun(3, run); allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}

func TestTapesShareWeights(t *testing.T) {
	n := newCNN(1, 5)
	want := n.loss(new(Tape), 0).Data[0]
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := n.loss(new(Tape), 0).Data[0]; got != want {
				t.Errorf("loss is %v beside other tapes, and %v alone", got, want)
			}
		})
	}
	wg.Wait()
}

func TestCosine(t *testing.T) {
	got := []float32{Cosine(6, 0, 200), Cosine(6, 5, 200), Cosine(6, 103, 200), Cosine(6, 199, 200), Cosine(6, 0, 1), Cosine(6, 0, 0)}
	requireClose(t, got, []float32{1, 6, 3, 0, 6, 0}, 1e-3)
}
