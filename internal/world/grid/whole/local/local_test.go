package local

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

func randomGrid(rng *rand.Rand, w, h int) grid.Grid {
	return gridtest.Sparse(rng, w, h, 1+rng.IntN(grid.Colours), 1+rng.IntN(4))
}

func mustRead(t *testing.T, text string) *Rule {
	t.Helper()
	r, err := syntax.Read(text, Read)
	if err != nil || r.String() != text {
		t.Fatalf("%s reads as %v, %v", text, r, err)
	}
	return r
}

// The sets of cells that the learner counts must be those that pass the same tests when a rule is applied.
func TestTrainingSetAgreesWithTests(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 3 {
		g := randomGrid(rng, 1+rng.IntN(12), 1+rng.IntN(12))
		ts := newTrainingSet(&grid.Meter{Context: t.Context(), Limit: 1}, grid.Task{Examples: []grid.Pair{{Input: g, Output: g}}}, grid.Commonest)
		if len(ts.literals[true]) == 0 {
			t.Fatalf("%v has no literals", g)
		}
		sc := newScene(g, grid.Commonest)
		for _, lit := range ts.literals[true] {
			for turn, test := 0, lit.test; turn < 4; turn, test = turn+1, test.turned() {
				passing := slices.Repeat([]bool{true}, len(g.Cells))
				test.narrow(passing, sc)
				for i, want := range passing {
					if got := lit.passes(i/64, 0)[turn]>>(i%64)&1 == 1; got != want {
						t.Fatalf("%v at cell %d of %v: got %v", test, i, g, got)
					}
				}
			}
		}
	}
}

// An any-way rule relies on this: a rotated feature of a rotated grid equals the feature of the grid.
func TestFeaturesTurnWithTheGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 20 {
		g := randomGrid(rng, 1+2*rng.IntN(5), 1+2*rng.IntN(5))
		before, after := newScene(g, 0), newScene((grid.TurnRight).Of(g), 0)
		for f, feature := range features {
			if featureNames[f] == "widest" { // ties go by reading order
				continue
			}
			for i, want := range before.plane(featureID(f)) {
				if got := after.plane(feature.turned)[i%g.W*g.H+g.H-1-i/g.W]; got != want {
					t.Fatalf("%s at cell %d of %v: %b, but %b when turned", featureNames[f], i, g, want, got)
				}
			}
		}
	}
}

func TestFeatureNamesDiffer(t *testing.T) {
	if names := slices.Compact(slices.Sorted(slices.Values(featureNames))); len(names) != len(features) {
		t.Errorf("%d names for %d features", len(names), len(features))
	}
}

func TestLocalRulesAreRecovered(t *testing.T) {
	for _, word := range []string{
		"any-way:sees-up-right.if.self=ground+sees-up-right=2",
		"5.if.up=1+self=ground/6.if.row=2+self=3",
		"ground.if.row=3+self=1",
	} {
		rng := rand.New(rand.NewPCG(11, 12))
		hidden := mustRead(t, word)
		var pairs []grid.Pair
		for range 6 {
			in := gridtest.Sparse(rng, 14, 14, 4, 6)
			out, _ := hidden.Apply(in)
			pairs = append(pairs, grid.Pair{Input: in, Output: out})
		}
		var rules []*Rule
		meter := &grid.Meter{Context: t.Context(), Limit: math.MaxInt64}
		Learn(meter, grid.Task{Examples: pairs[:4]}, grid.Commonest, func(r *Rule) { rules = append(rules, r) })
		slices.SortStableFunc(rules, func(a, b *Rule) int { return cmp.Compare(a.Cost(), b.Cost()) })
		fits := slices.IndexFunc(rules, func(r *Rule) bool { return gridtest.Solves(r, pairs[:4]...) })
		if fits < 0 || !gridtest.Solves(rules[fits], pairs...) {
			t.Errorf("%s was learned as %v", word, rules)
		}
	}
}

func TestRepeatedRuleRunsUntilNothingChanges(t *testing.T) {
	r := mustRead(t, "repeated:on=0:left.if.self=ground")
	if got, ok := r.Apply(gridtest.Grid(".1..2..")); !ok || !got.Equal(gridtest.Grid(".111222")) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestLocalRuleBoundsItsWork(t *testing.T) {
	r := mustRead(t, "any-way:1"+strings.Repeat("/1.if.up=2", 100))
	if _, ok := r.Apply(gridtest.Grid("12")); !ok {
		t.Error("a long rule does not apply to a small grid")
	}
	if _, ok := r.Apply(grid.New(grid.MaxSide, grid.MaxSide)); ok {
		t.Error("a long rule applies to the largest grid")
	}
}
