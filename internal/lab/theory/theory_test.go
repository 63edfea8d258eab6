package theory

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBisectFindsTheThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, needed := rapid.IntRange(1, 100_000).Draw(t, "most"), rapid.IntRange(1, 120_000).Draw(t, "needed")
		c, _ := bisect(most, 0.95, func(samples int) (Probe, error) {
			if samples < needed {
				return Probe{samples, 0.94, 1}, nil
			}
			return Probe{samples, 0.95, 0}, nil
		})
		switch {
		case needed > most && (c.Reached || c.Samples != most || len(c.Probes) != 1):
			t.Fatalf("got %+v, want more than %d from one training", c, most)
		case needed <= most && (!c.Reached || c.Samples < needed || float64(c.Samples) > resolution*float64(needed) || len(c.Probes) > 9):
			t.Fatalf("got %+v, want %d", c, needed)
		case c.Decisive().Samples != c.Samples:
			t.Fatalf("got %+v from %+v", c.Decisive(), c)
		}
	})
}

func TestAlignmentIsNTimesTheHardest(t *testing.T) {
	at, beyond := func(n int) Complexity { return Complexity{Samples: n, Reached: true} }, Complexity{Samples: 100}
	a := Alignment{}.with([][]Complexity{{at(10), at(40), at(100)}, {at(20), at(30), beyond}})
	if got, want := a.M.String(), "80 (40 to more than 200)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRatioOfUnreachedComplexities(t *testing.T) {
	at, beyond := NewSpread([]Complexity{{Samples: 25, Reached: true}}), NewSpread([]Complexity{{Samples: 100}})
	for want, c := range map[string]Comparison{
		"1": {MLP: at, GNN: at}, "more than 4": {MLP: beyond, GNN: at}, "less than 0.25": {MLP: at, GNN: beyond}, "unknown": {MLP: beyond, GNN: beyond},
	} {
		if got := c.Cells()[slices.Index(ComparisonColumns, "ratio")]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// This is the first condition of Definition 3.4.
func TestStepsGenerateTheTask(t *testing.T) {
	for _, d := range structured {
		task, err := lab.Find(d.Task)
		must(t, err)
		for _, size := range []lab.Size{{}, {Objects: 4}} {
			samples, err := task.Generate(size, 200, 1, lab.Test)
			must(t, err)
			for _, s := range samples {
				used := map[int]bool{}
				got := d.run(s.Objects, func(m int, in ...float32) []float64 {
					used[m] = true
					return d.Modules[m].exact(in, s.Objects.Rows)
				})
				if math.Abs(got-s.Answer) > 1e-3 || len(used) != len(d.Modules) {
					t.Fatalf("%s on %s: got %v from modules %v, want %v", d.Network, d.Task, got, used, s.Answer)
				}
			}
		}
	}
}

func TestModulesAreEasierThanTheWhole(t *testing.T) {
	task, err := lab.Find(lab.MaxDifference)
	must(t, err)
	chosen := slices.DeleteFunc(Decompositions(task), func(d Decomposition) bool { return d.Network == setnet.DeepSets })
	p := &sweep.Plan{Dir: t.TempDir()}
	search := Search{Trial: lab.Trial{Samples: 4000, TestSamples: 200, Width: 64, Steps: 2000, Epsilon: 5}, Delta: 0.1}
	result, err := Align(p, chosen, search, []uint64{1})
	must(t, err)
	must(t, p.Do(t.Context(), nil))
	if whole, parts := result()[0].M, result()[1].M; whole.String() != "more than 4000" || !parts.Median.Reached || parts.Median.Samples < 10 {
		t.Errorf("the MLP needs %v samples, and max pooling %v", whole, parts)
	}
}

func TestExtrapolationAgreesWithTrials(t *testing.T) {
	e, err := Extrapolation{Trial: lab.Trial{Task: lab.PairSquares, Network: setnet.GNN, Objects: 4, Width: 16, Steps: 300, TestSamples: 200}}.Resolve()
	must(t, err)
	got, err := extrapolate(t.Context(), e, 1)
	must(t, err)
	for i, objects := range []int{4, 6, 8} {
		e.Trial.TestObjects = objects
		want, err := lab.Run(t.Context(), e.Trial, 1)
		must(t, err)
		if got[i] != want.Test.Accuracy || got[0] == 0 {
			t.Errorf("%d objects: got %v, want %v", objects, got[i], want.Test.Accuracy)
		}
	}
}
