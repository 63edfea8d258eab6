package local

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// The sets of cells that the learner counts must be those that pass the same tests when a rule is applied.
func TestTrainingSetAgreesWithTests(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 3 {
		g := randomGrid(rng, 1+rng.IntN(12), 1+rng.IntN(12))
		ts, fc := newTrainingSet(newCollector(t.Context(), []grid.Pair{{Input: g, Output: g}}, nil), grid.Commonest), newFeatureCache(g, grid.Commonest)
		for _, lit := range ts.literals[1] {
			for turn, test := 0, lit.test; turn < 4; turn, test = turn+1, test.turned() {
				passing := slices.Repeat([]bool{true}, len(g.Cells))
				test.narrow(passing, fc)
				for i, want := range passing {
					if got := lit.cells[turn][i/64]>>(i%64)&1 == 1; got != want {
						t.Fatalf("%s %v at cell %d of %v: got %v", featureNames[test.feature], test, i, g, got)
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
		before, after := newFeatureCache(g, 0), newFeatureCache((grid.TurnRight).Of(g), 0)
		for f, feature := range features {
			if feature.name == "widest" { // ties go by reading order
				continue
			}
			for i, want := range before.plane(featureID(f)) {
				if got := after.plane(feature.turned)[i%g.W*g.H+g.H-1-i/g.W]; got != want {
					t.Fatalf("%s at cell %d of %v: %b, but %b when turned", feature.name, i, g, want, got)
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
		"local:any-way:sees-up-right.if.self=ground+sees-up-right=2",
		"local:5.if.up=1+self=ground/6.if.row=2+self=3",
		"local:ground.if.row=3+self=1",
	} {
		rng := rand.New(rand.NewPCG(11, 12))
		hidden, _ := parseAny(word)
		var pairs []grid.Pair
		for range 6 {
			in := gridtest.Sparse(rng, 14, 14, 4, 6)
			out, _ := hidden.Apply(in)
			pairs = append(pairs, grid.Pair{Input: in, Output: out})
		}
		rules := Families[len(Families)-1].Induce(t.Context(), pairs[:4], nil)
		if len(rules) == 0 || !gridtest.Solves(rules[0], pairs...) {
			t.Errorf("%s was learned as %v", word, rules)
		}
	}
}

func TestRepeatedRuleRunsUntilNothingChanges(t *testing.T) {
	r, _ := parseAny("local:repeated:on=0:left.if.self=ground")
	if got, ok := r.Apply(gridtest.Grid(".1..2..")); !ok || !got.Equal(gridtest.Grid(".111222")) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestLocalRuleBoundsItsWork(t *testing.T) {
	r, _ := parseAny("local:any-way:1" + strings.Repeat("/1.if.up=2", 100))
	if _, ok := r.Apply(gridtest.Grid("12")); !ok {
		t.Error("a long rule does not apply to a small grid")
	}
	if _, ok := r.Apply(grid.New(grid.MaxSide, grid.MaxSide)); ok {
		t.Error("a long rule applies to the largest grid")
	}
}
