package search

import (
	"math/rand/v2"
	"testing"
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
