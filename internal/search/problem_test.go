package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/program"
)

// An amended toy has another Problem.
type amended struct {
	*toy
	amend func(*Problem)
}

func (w amended) Problem() Problem {
	p := w.toy.Problem()
	w.amend(&p)
	return p
}

func TestDeclinedStepsCostNoProgram(t *testing.T) {
	const depth = 7
	for _, name := range []string{"naive", "wide"} {
		rng, find := rand.New(rand.NewPCG(4, 4)), searches(depth)[name]
		var all, offered int
		for range 60 {
			w := newToy(rng)
			want, got := find(t.Context(), w), find(t.Context(), amended{w, func(p *Problem) { p.SkipsIdleSteps = true }})
			if got.Found != want.Found || len(got.Program) != len(want.Program) || got.Found && !w.fits(got.Program) {
				t.Fatalf("%s: %+v: got %v; want as long as %v", name, w, got.Program, want.Program)
			}
			all, offered = all+want.Nodes, offered+got.Nodes
		}
		if offered > all || name == "naive" && offered > all/4 {
			t.Errorf("%s: %d nodes, and %d with no step declined", name, offered, all)
		}
	}
}

func TestBudgetLeavesAProgram(t *testing.T) {
	rng, cut := rand.New(rand.NewPCG(5, 5)), 0
	for range 300 {
		w := newToy(rng)
		want, got := Cover(t.Context(), w), Cover(t.Context(), amended{w, func(p *Problem) { p.Budget = 1 }})
		if got.Found != want.Found || got.Stop != Finished || got.Found && !w.fits(got.Program) || got.Shortest && len(got.Program) > len(want.Program) {
			t.Fatalf("%+v: got %+v; want %+v", w, got, want)
		}
		if got.Found && !got.Shortest {
			cut++
		}
	}
	if cut == 0 {
		t.Error("the budget never ran out")
	}
}

func TestFrugalRivals(t *testing.T) {
	outs := func(p program.Program) int {
		return len(slices.DeleteFunc(slices.Clone(p), func(name string) bool { return name != program.Out }))
	}
	rng := rand.New(rand.NewPCG(6, 6))
	var kept, spared int
	for range 500 {
		w := newToy(rng)
		res := Cover(t.Context(), amended{w, func(p *Problem) { p.FewOutsInRivals = true }})
		if !res.Found {
			continue
		}
		rival := res.Verdicts[0].Rival
		if rival == nil {
			if _, answers := w.oracle(); answers > 1 {
				spared++
			}
		} else if kept++; !w.fits(rival) || outs(rival) > outs(res.Program) || slices.Equal(w.run(w.query, rival), w.run(w.query, res.Program)) {
			t.Fatalf("%+v: %v is no frugal rival of %v", w, rival, res.Program)
		}
	}
	if kept == 0 || spared == 0 {
		t.Errorf("%d rivals were kept, and %d spared", kept, spared)
	}
}
