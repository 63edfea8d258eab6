package whole

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/grid"
)

// The sets of cells that the learner counts are those that its tests pass when a rule runs.
func TestEvidenceAgreesWithTests(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 5 {
		g := randomGrid(rng, 1+rng.IntN(12), 1+rng.IntN(12))
		e, v := gather(newContest(t.Context(), []grid.Pair{{Input: g, Output: g}}, nil), commonest), newSurvey(g, commonest)
		for _, lit := range e.literals[1] {
			for turn, test := 0, lit.test; turn < 4; turn, test = turn+1, test.turned() {
				passing := slices.Repeat([]bool{true}, len(g.Cells))
				test.narrow(passing, v)
				for i, want := range passing {
					if got := lit.cells[turn][i/64]>>(i%64)&1 == 1; got != want {
						t.Fatalf("%s %v at cell %d of %v: got %v", featureNames[test.feature], test, i, g, got)
					}
				}
			}
		}
	}
}

// A rule that holds any way relies on each feature's turned copy seeing a turned grid as the feature saw the grid.
func TestFeaturesTurnWithTheGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 20 {
		g := randomGrid(rng, 1+2*rng.IntN(5), 1+2*rng.IntN(5))
		before, after := newSurvey(g, 0), newSurvey((transposed|flipX).of(g), 0)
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
			in, _ := draw(14, 14, func(_, _ int) uint8 { return uint8(rng.IntN(4) * one(rng.IntN(6) == 0)) })
			out, _ := hidden.Apply(in)
			pairs = append(pairs, grid.Pair{Input: in, Output: out})
		}
		rules := Mechanisms[len(Mechanisms)-1].Induce(t.Context(), pairs[:4], nil)
		if len(rules) == 0 || !solves(rules[0], pairs...) {
			t.Errorf("%s was learned as %v", word, rules)
		}
	}
}

func TestRepeatedRuleRunsUntilNothingChanges(t *testing.T) {
	r, _ := parseAny("local:repeated:on=0:left.if.self=ground")
	if got, ok := r.Apply(picture(".1..2..")); !ok || !got.Equal(picture(".111222")) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestLargestBoxAgainstEveryBox(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for range 200 {
		g, _ := draw(6, 6, func(_, _ int) uint8 { return uint8(one(rng.IntN(5) > 0)) })
		for _, solid := range []bool{false, true} {
			want := 0
			for i := range 36 * 36 {
				box := image.Rect(i%6, i/6%6, i/36%6, i/216)
				box.Max = box.Max.Add(image.Pt(1, 1))
				if gaps := histogram(g, box)[0]; min(box.Dx(), box.Dy()) > 1+one(!solid) && gaps == one(!solid)*histogram(g, box.Inset(1))[0] {
					want = max(want, area(box))
				}
			}
			if got := largestBox(g, 1, solid); area(got) != want {
				t.Fatalf("solid %v in %v: got %v, want an area of %d", solid, g, got, want)
			}
		}
	}
}
