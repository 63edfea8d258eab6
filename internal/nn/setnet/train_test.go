package setnet

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
)

var trainingSets = randomSets(300, 1)

// fitted trains a model, and also returns its mean error on fresh sets, in standard deviations of the answers.
func fitted(t *testing.T, d Design, o Options) (*Model, float64) {
	t.Helper()
	m, err := Fit(t.Context(), d, trainingSets, o, 1)
	if err != nil {
		t.Fatal(err)
	}
	fresh, loss := randomSets(100, 2), 0.0
	for i, answer := range mustPredict(t, m, fresh) {
		loss += math.Abs(answer-fresh[i].Answer) / m.Scaling.AnswerUnit
	}
	return m, loss / float64(len(fresh))
}

func TestEveryNetworkLearns(t *testing.T) {
	for _, network := range networks() {
		if network == Table { // it can only add up worths, and the answer here is a maximum; package lab trains it
			continue
		}
		_, before := fitted(t, smallDesign(network), Options{})
		if _, after := fitted(t, smallDesign(network), Options{Steps: 200, Batch: 16, Rate: 0.01}); after > 0.8*before {
			t.Errorf("%s: the loss went from %v to %v", network, before, after)
		}
	}
}

func TestWeightsIgnoreCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, network := range networks() {
		d, o := Design{Network: network, Width: 48, Goal: 1}, Options{Steps: 6, Batch: 251, Lasso: 0.01, Drop: 0.1, Clip: 1}
		runtime.GOMAXPROCS(1)
		one, want := fitted(t, d, o)
		if shards := one.training(trainingSets, o, 1).Shards; network == GNN && shards < 3 {
			t.Fatalf("got %d shards, too few to show anything", shards)
		}
		runtime.GOMAXPROCS(3)
		if three, got := fitted(t, d, o); got != want || !slices.Equal(one.Params.Snapshot(nil), three.Params.Snapshot(nil)) {
			t.Errorf("%s: the weights differ, with losses %v and %v", network, got, want)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, network := range networks() {
		step := steadyStep(t, Design{Network: network, Width: 4, Goal: 1})
		for range 5 {
			step()
		}
		if allocs := testing.AllocsPerRun(10, step); allocs > 0 {
			t.Errorf("%s: got %v allocations a step", network, allocs)
		}
	}
}

func TestIdleFeaturesAreDropped(t *testing.T) {
	m, loss := fitted(t, Design{Network: DeepSets, Width: 32, Depth: 1, Pooling: Max}, Options{Steps: 2000, Rate: 0.02, Lasso: 0.05, Drop: 0.2})
	if got := m.strengths(); loss > 0.02 || !slices.Equal(got, []float64{1, 0, 0}) {
		t.Errorf("got strengths %v and loss %v", got, loss)
	}
}

func TestMoreAttemptsNeverFitWorse(t *testing.T) {
	var losses []float32
	for attempts := 1; attempts <= 6; attempts++ {
		m, err := Fit(t.Context(), smallDesign(DeepSets), trainingSets, Options{Steps: 2, Attempts: attempts}, 1)
		if err != nil {
			t.Fatal(err)
		}
		losses = slices.Insert(losses, 0, m.totalLoss(trainingSets, Absolute))
	}
	if !slices.IsSorted(losses) || losses[0] == losses[len(losses)-1] {
		t.Errorf("from 6 attempts down to 1, the losses are %v", losses)
	}
}

func TestTrainingStopsAndSaysWhy(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, smallDesign(GNN), trainingSets, Options{Steps: 10}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got error %v", err)
	}
	for _, o := range []Options{{Loss: "hinge"}, {Batch: -1}, {Rate: -1}, {Lasso: math.NaN()}, {Steps: -1}, {Drop: 0.1}} {
		if _, err := Fit(t.Context(), smallDesign(GNN), trainingSets, o, 1); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	for _, network := range networks() {
		_, err := Fit(t.Context(), smallDesign(network), trainingSets, Options{Steps: 50, Rate: 1e30, Loss: Squared}, 1)
		if !errors.Is(err, sgd.ErrDiverged) {
			t.Errorf("%s: got error %v, want %v", network, err, sgd.ErrDiverged)
		}
	}
}

// steadyStep returns a step of training on sets of one size, so that no call needs more room than the first.
func steadyStep(tb testing.TB, d Design) func() {
	tb.Helper()
	samples := slices.DeleteFunc(randomSets(160, 1), func(s Sample) bool { return s.Objects.Rows != 5 })
	run := mustModel(tb, d, samples).training(samples, Options{Steps: 1, Batch: len(samples), Lasso: 0.01}.withDefaults(), 1)
	trainer := nn.NewTrainer(run.Params...)
	return func() {
		run.Prepare(0)
		trainer.Step(run.Rate, run.Shards, run.Loss)
	}
}

// BenchmarkStep times a training step of each network on the same sets.
func BenchmarkStep(b *testing.B) {
	for _, network := range networks() {
		b.Run(network, func(b *testing.B) {
			step := steadyStep(b, Design{Network: network, Goal: 1})
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
}
