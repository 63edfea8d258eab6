package theory

import (
	"slices"
	"testing"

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

func TestAlignmentIsNTimesTheHardest(t *testing.T) {
	at, beyond := func(n int) lab.Complexity { return lab.Complexity{Samples: n, Reached: true} }, lab.Complexity{Samples: 100}
	a := Alignment{}.with([][]lab.Complexity{{at(10), at(40), at(100)}, {at(20), at(30), beyond}})
	if got, want := a.M.String(), "80 (40 to more than 200)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRatioOfUnreachedComplexities(t *testing.T) {
	at, beyond := lab.NewSpread([]lab.Complexity{{Samples: 25, Reached: true}}), lab.NewSpread([]lab.Complexity{{Samples: 100}})
	for want, c := range map[string]Comparison{
		"1": {MLP: at, GNN: at}, "more than 4": {MLP: beyond, GNN: at}, "less than 0.25": {MLP: at, GNN: beyond}, "unknown": {MLP: beyond, GNN: beyond},
	} {
		if got := c.Cells()[slices.Index(ComparisonColumns, "ratio")]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestModulesAreEasierThanTheWhole(t *testing.T) {
	task, err := lab.Find(lab.MaxDifference)
	must(t, err)
	chosen := slices.DeleteFunc(lab.Decompositions(task), func(d lab.Decomposition) bool { return d.Network == setnet.DeepSets })
	p := &sweep.Plan{Dir: t.TempDir()}
	search := lab.Search{Trial: lab.Trial{Samples: 4000, TestSamples: 200, Width: 64, Steps: 2000, Epsilon: 5}, Delta: 0.1}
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
	got, err := Extrapolations.Measure(t.Context(), e, 1)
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
