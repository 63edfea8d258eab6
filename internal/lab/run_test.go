package lab

import (
	"reflect"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/nn/setnet"
)

func mustRun(t *testing.T, trial Trial) Outcome {
	t.Helper()
	out, err := Run(t.Context(), trial, 1)
	if err != nil {
		t.Fatalf("%+v: %v", trial, err)
	}
	return out
}

// These are the recipes cut short, with bars to match. BenchmarkRecipes runs them in full.
func TestAlignedNetworksLearnFromFewSamples(t *testing.T) {
	for _, trial := range []Trial{
		{Task: MaxDifference, Network: MaxSets, Steps: 4000, Objects: 10},
		{Task: FurthestPair, Network: setnet.Attention, Steps: 700, Objects: 10, TestObjects: 20},
		{Task: MonsterTrainer, Network: setnet.MinPlus, Steps: 2000, Objects: 4, Samples: 1000},
		{Task: SubsetSum, Network: setnet.Subsets, Steps: 1500, Objects: 4},
		{Task: Physics, Network: setnet.Interaction, Steps: 2000, Objects: 4},
		{Task: Knapsack, Network: setnet.Table, Steps: 1500, Objects: 6, TestObjects: 10},
	} {
		trial.TestSamples = 300
		t.Run(trial.Task, func(t *testing.T) {
			out := mustRun(t, trial)
			if out.Test.Accuracy < 0.9 {
				t.Errorf("got %+v", out)
			}
			if trial.Task == MaxDifference && !reflect.DeepEqual(out.Features, []string{"value"}) {
				t.Errorf("got features %v, want the value alone", out.Features)
			}
		})
	}
}

// From a random first score, these seeds settle on near pairs.
func TestAttentionFindsTheFarPairFromAnySeed(t *testing.T) {
	need.Time(t)
	for _, seed := range []uint64{5, 8, 16} {
		out, err := Run(t.Context(), Trial{Task: FurthestPair, Network: setnet.Attention, Objects: 8, TestSamples: 300}, seed)
		if err != nil || out.Validation.Accuracy < 0.95 {
			t.Errorf("seed %d: got %+v, %v", seed, out, err)
		}
	}
}

// The bar is what the GNN of the default recipe reaches, from over seven times the steps.
func TestTheRecurrentGNNLearnsShortRoutes(t *testing.T) {
	need.Time(t)
	out := mustRun(t, Trial{Task: MonsterTrainer, Network: setnet.GNN, FullSize: true, Objects: 6, Rounds: 3, Samples: 20000, TestSamples: 300, Steps: 4000})
	if out.Validation.Accuracy < 0.6 {
		t.Errorf("got %+v", out)
	}
}

func TestMaxSetsIsDeepSetsWithBothChoices(t *testing.T) {
	trial := Trial{Task: PairSquares, Network: MaxSets, Samples: 50, TestSamples: 50, Steps: 50}
	want := mustRun(t, trial).Test
	trial.Network = setnet.DeepSets
	for _, trial.Pooling = range []setnet.Pooling{"", setnet.Min, setnet.Max} {
		for _, trial.Select = range []bool{false, true} {
			if got := mustRun(t, trial).Test; reflect.DeepEqual(got, want) != (trial.Pooling == setnet.Max && trial.Select) {
				t.Errorf("%+v scores %v, and max-sets %v", trial, got, want)
			}
		}
	}
	trial.Network = setnet.MLP
	if _, err := trial.Resolve(); err == nil {
		t.Error("an MLP took a pooling")
	}
}

func TestEveryPairRunsAndRepeats(t *testing.T) {
	for _, task := range Tasks() {
		for _, network := range Networks() {
			if n, _ := FindNetwork(network); !n.AppliesTo(task) && (n.needs != allSubsets || task.Quantities != nil) {
				continue
			}
			fullSize := task.Name == SubsetSum
			first := mustRun(t, Trial{Task: task.Name, Network: network, FullSize: fullSize, Objects: 4, Samples: 20, TestSamples: 20, Steps: 2})
			if again := mustRun(t, first.Trial); !reflect.DeepEqual(first, again) {
				t.Errorf("got %+v, and from the trial that it states, %+v", first, again)
			}
		}
	}
}

func TestMemorisingScoresOnTrainingAlone(t *testing.T) {
	trial := Trial{Task: MaxDifference, Network: setnet.MLP, Samples: 20, TestSamples: 100, Steps: 500}
	out := mustRun(t, trial)
	if out.Train.Accuracy < 0.9 || max(out.Validation.Accuracy, out.Test.Accuracy) > 0.2 || out.Validation.Error == out.Test.Error {
		t.Errorf("got %+v", out)
	}
	trial.Epsilon = 2 * maxValue
	if out := mustRun(t, trial); out.Test.Accuracy != 1 {
		t.Errorf("got %+v, though no error can pass epsilon", out)
	}
}

func TestAccuracyByHopsAveragesToTheWhole(t *testing.T) {
	const samples = 300
	got := mustRun(t, Trial{Task: MonsterTrainer, Network: setnet.MinPlus, Objects: 6, Samples: 200, TestSamples: samples, Steps: 100}).Test
	sum := 0.0
	for _, s := range draw(t, MonsterTrainer, Size{Objects: 6}, samples, Test) {
		_, hops := everyRoute(s.Objects)
		sum += got.ByHops[hops]
	}
	if len(got.ByHops) != 3 || got.ByHops[1] == got.ByHops[3] || !near(sum/samples, got.Accuracy) {
		t.Errorf("got %+v, whose parts average to %v", got, sum/samples)
	}
}

func TestResolveRefuses(t *testing.T) {
	for want, trial := range map[string]Trial{
		"unknown task":        {Network: setnet.GNN},
		"unknown network":     {Task: Jumps},
		"needs a route":       {Task: Jumps, Network: setnet.MinPlus},
		"needs a capacity":    {Task: Jumps, Network: setnet.Table},
		"not for each object": {Task: Physics, Network: setnet.Attention},
		"paper's four tasks":  {Task: Jumps, Network: setnet.GNN, FullSize: true},
		"cannot select":       {Task: MonsterTrainer, Network: setnet.GNN, FullSize: true, Select: true},
		"at most 16 objects":  {Task: Jumps, Network: setnet.Subsets, Objects: 17},
		"at most 6 objects":   {Task: Jumps, Network: setnet.MLP, TestObjects: 7},
		"2 to 12 objects":     {Task: SubsetSum, Network: setnet.GNN, TestObjects: 13},
		"units in a layer":    {Task: Jumps, Network: setnet.GNN, Width: 1 << 20},
		"a batch holds":       {Task: Jumps, Network: setnet.GNN, Batch: -1},
		"unknown pooling":     {Task: Jumps, Network: setnet.GNN, Pooling: "median"},
		"not be negative":     {Task: Jumps, Network: setnet.GNN, Steps: -1},
	} {
		if _, err := trial.Resolve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got error %v, want %q", trial, err, want)
		}
	}
}

// BenchmarkRecipes trains each aligned network in full, on a new seed each time, and reports the worst test accuracy.
func BenchmarkRecipes(b *testing.B) {
	for _, task := range Tasks() {
		if task.Aligned == "" {
			continue
		}
		b.Run(task.Name, func(b *testing.B) {
			worst := 1.0
			for seed := uint64(1); b.Loop(); seed++ {
				out, err := Run(b.Context(), Trial{Task: task.Name, Network: task.Aligned, TestSamples: 5000}, seed)
				if err != nil {
					b.Fatal(err)
				}
				worst = min(worst, out.Test.Accuracy)
			}
			b.ReportMetric(100*worst, "%right")
		})
	}
}
