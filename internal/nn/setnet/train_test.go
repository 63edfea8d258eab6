package setnet

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
)

func mustTraining(tb testing.TB, d Design, o Options) *Training {
	tb.Helper()
	samples := randomSets(300, 1)
	tr, err := NewTraining(mustModel(tb, d, samples), samples, o, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return tr
}

// advance trains, and returns the mean error on fresh sets, in units of the answers' spread.
func advance(t *testing.T, tr *Training, steps int) float64 {
	t.Helper()
	if err := tr.Train(t.Context(), steps); err != nil {
		t.Fatal(err)
	}
	fresh, loss := randomSets(100, 2), 0.0
	for i, answer := range mustPredict(t, tr.model, fresh) {
		loss += math.Abs(answer-fresh[i].Answer) / tr.model.Scaling.AnswerUnit
	}
	return loss / float64(len(fresh))
}

func TestEveryNetworkLearns(t *testing.T) {
	for _, network := range networks() {
		tr := mustTraining(t, smallDesign(network), Options{Steps: 200, Batch: 16, Rate: 0.01})
		if before, after := advance(t, tr, 0), advance(t, tr, math.MaxInt); after > 0.8*before || tr.Steps() != 200 {
			t.Errorf("%s: the loss went from %v to %v in %d steps", network, before, after, tr.Steps())
		}
	}
}

func TestWeightsIgnoreCoresAndPauses(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, network := range networks() {
		d, o := Design{Network: network, Width: 48, Goal: 1}, Options{Steps: 6, Batch: 251, Lasso: 0.01, Drop: 0.1, Clip: 1}
		whole, paused := mustTraining(t, d, o), mustTraining(t, d, o)
		if network == GNN && len(whole.shards) < 3 {
			t.Fatalf("got %d shards, too few to show anything", len(whole.shards))
		}
		runtime.GOMAXPROCS(1)
		want := advance(t, whole, 6)
		runtime.GOMAXPROCS(3)
		advance(t, paused, 2)
		if got := advance(t, paused, 4); got != want || !slices.Equal(whole.model.Params.Snapshot(nil), paused.model.Params.Snapshot(nil)) {
			t.Errorf("%s: the weights differ, with losses %v and %v", network, got, want)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, network := range networks() {
		tr, ctx := steadyTraining(t, Design{Network: network, Width: 4, Goal: 1}), t.Context()
		if err := tr.Train(ctx, 5); err != nil {
			t.Fatal(err)
		}
		if allocs := testing.AllocsPerRun(10, func() { _ = tr.Train(ctx, 1) }); allocs > 0 {
			t.Errorf("%s: got %v allocations a step", network, allocs)
		}
	}
}

func TestIdleFeaturesAreDropped(t *testing.T) {
	tr := mustTraining(t, Design{Network: DeepSets, Width: 32, Depth: 1, Pooling: Max}, Options{Steps: 2000, Rate: 0.02, Lasso: 0.05, Drop: 0.2})
	loss := advance(t, tr, 2000)
	if got := tr.model.strengths(); loss > 0.02 || !slices.Equal(got, []float64{1, 0, 0}) {
		t.Errorf("got strengths %v and loss %v", got, loss)
	}
}

func TestTrainingStopsAndSaysWhy(t *testing.T) {
	tr := mustTraining(t, smallDesign(GNN), Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := tr.Train(ctx, 10); !errors.Is(err, context.Canceled) || tr.Steps() != 0 {
		t.Errorf("got error %v after %d steps", err, tr.Steps())
	}
	for _, o := range []Options{{Loss: "hinge"}, {Batch: -1}, {Rate: -1}, {Lasso: math.NaN()}, {Steps: -1}, {Drop: 0.1}} {
		if tr.Reschedule(o) == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	for _, network := range networks() {
		tr = mustTraining(t, smallDesign(network), Options{Rate: 1e30, Loss: Squared})
		if err := tr.Train(t.Context(), 50); !errors.Is(err, errDiverged) {
			t.Errorf("%s: got error %v, want %v", network, err, errDiverged)
		}
	}
}

// steadyTraining has one batch of sets of one size, so no step needs more room than the first.
func steadyTraining(tb testing.TB, d Design) *Training {
	tb.Helper()
	samples := slices.DeleteFunc(randomSets(160, 1), func(s Sample) bool { return s.Objects.Rows != 5 })
	tr, err := NewTraining(mustModel(tb, d, samples), samples, Options{Batch: len(samples), Lasso: 0.01}, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return tr
}

// BenchmarkStep times a training step of each network on the same sets.
func BenchmarkStep(b *testing.B) {
	for _, network := range networks() {
		b.Run(network, func(b *testing.B) {
			tr := steadyTraining(b, Design{Network: network, Goal: 1})
			b.ReportAllocs()
			for b.Loop() {
				if err := tr.Train(b.Context(), 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
