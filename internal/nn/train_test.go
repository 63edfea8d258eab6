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

func numbers(p *Params) (all []float32) {
	for _, w := range p.weights {
		all = append(all, w.Data...)
	}
	return all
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
		return numbers(&n.Params)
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
		return slices.Concat(losses, numbers(&p), tr.update.m)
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

func TestLearnsXORThroughFrozenLayers(t *testing.T) {
	var trained, frozen Params
	body := trained.MLP("body", 2, 16, 8)
	conv, head := frozen.Conv("conv", Shape{2, 2, 2}, 4, 3, 1), frozen.Dense("head", 16, 2)
	trained.Init(seeded(8))
	frozen.Init(seeded(9))
	before := numbers(&frozen)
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
	requireClose(t, numbers(&frozen), before, 0)
}

func TestNothingIsAllocatedOnceWarm(t *testing.T) {
	n := newCNN(2, 5)
	tr, loss := NewTrainer(&n.Params), n.loss
	var tape Tape
	for name, run := range map[string]func(){
		"a step":    func() { tr.Step(1e-3, 2, loss) },
		"inference": func() { tape.Reset(); n.loss(&tape, 0) },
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
