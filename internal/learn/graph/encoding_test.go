package graph

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/fit"
)

// chains returns paths whose first node has the flag 1, and the others the given one. An edge has a length, which is
// blank at the given rate and then counts as 20. The answers are distances, with some relative noise.
func chains(count, nodes int, flag, blanks, noise float64) *graphfile.Data {
	rng := rand.New(rand.NewPCG(uint64(nodes), 1))
	named := func(name string) []graphfile.Column { return []graphfile.Column{{Column: setfile.Column{Name: name}}} }
	d := &graphfile.Data{Schema: graphfile.Schema{Kind: graphfile.OfNodes, Nodes: named("start"), Edges: named("km")}}
	for range count {
		g := graphfile.Graph{Objects: make([][]float64, nodes), Answers: make([]float64, nodes)}
		order, distance := rng.Perm(nodes), 0.0
		g.Objects[order[0]] = []float64{1}
		for i, node := range order[1:] {
			km := 1 + 9*rng.Float64()
			cost := km
			if rng.Float64() < blanks {
				km, cost = math.NaN(), 20
			}
			distance += cost
			g.Edges = append(g.Edges, []float64{float64(order[i]), float64(node), km})
			g.Objects[node], g.Answers[node] = []float64{flag}, distance*(1+noise*rng.NormFloat64())
		}
		d.Graphs = append(d.Graphs, g)
	}
	return d
}

func TestABlankIsLearnedFrom(t *testing.T) {
	m, r := selected(t, chains(60, 8, math.NaN(), 0.2, 0), fit.Settings{Steps: 3000, Seed: 1})
	large := chains(2, 100, math.NaN(), 0.2, 0)
	if shareWithin(Tolerance, large, predicted(t, m, large)) < 1 || !strings.Contains(r.Suggests, "where start is not blank") || !strings.Contains(r.Suggests, "[km is blank]") {
		t.Errorf("got %q", r.Suggests)
	}
}

func TestANewBlankIsTheMedian(t *testing.T) {
	m, _ := selected(t, chains(60, 8, 0, 0, 0), fit.Settings{Steps: 3000, Seed: 1})
	if got := slices.Max(predicted(t, m, chains(1, 2, 0, 1, 0))[0]); !(math.Abs(got-5.5) < 0.5) {
		t.Errorf("an edge of unknown length, from 1 to 10, costs %v", got)
	}
}

func TestASourceIsNamedByItsCategory(t *testing.T) {
	column := graphfile.Column{Column: setfile.Column{Name: "depot", Categories: []string{"no", "yes"}}}
	e := newEncoding(graphfile.Schema{Nodes: []graphfile.Column{column}}, imputations{})
	for _, m := range []marker{{byValue, 0, 0}, {byValue, 1, 1}} {
		if got := m.phrase(e); got != "the node where depot is yes" {
			t.Errorf("%v: got %q", m, got)
		}
	}
}

func TestNoisyAnswersAreExplainedWithACaveat(t *testing.T) {
	for noise, explained := range map[float64]bool{0.03: true, 0.3: false} {
		_, r := selected(t, chains(150, 8, 0, 0, noise), fit.Settings{Network: Relaxation, Steps: 400, Seed: 1})
		if strings.Contains(r.Suggests, "only roughly") != explained || !explained && r.Suggests != "" {
			t.Errorf("with noise of %v, got %q and %+v", noise, r.Suggests, r.Score)
		}
	}
}
