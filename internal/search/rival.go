package search

// A rival fits every example as a program does, but answers a query differently.

import (
	"context"
	"slices"

	"github.com/likewise/likewise/program"
)

const (
	// rivalBudget is the number of nodes spent on shortening a rival, which has to
	// be readable but need not be shortest.
	rivalBudget = 8
	// rivalGrace is the number of objects looked at after time is up, some 50 ms' worth.
	rivalGrace = 1 << 22
)

// rival returns a fitting program whose answer to the query differs from route's:
// it either omits an object that route draws, or draws one more. It returns nil if
// there is none, or if the grace period ends.
func (ws *workspace) rival(ctx context.Context, grace *Grace, w Domain, query int, route, admissible []state) program.Program {
	g := &ws.all
	answer := g.answer(nil, w, query, route)
	pass := len(admissible) * (1 + len(answer) + words(g.Targets)) // the work of looking at every state
	if !grace.Spend(pass) {
		return nil
	}
	var drawn []ObjectID
	var without []state
	for _, o := range answer {
		if !grace.Spend(pass) {
			return nil
		}
		without = without[:0]
		for _, s := range admissible {
			drawn = w.Answer(drawn[:0], query, g.states.key(s))
			if !slices.Contains(drawn, o) {
				without = append(without, s)
			}
		}
		if g.uncovered(without).first() < 0 {
			other, _ := ws.router.shortest(ctx, g, without, rivalBudget)
			return g.program(other)
		}
	}
	for _, s := range admissible {
		for _, o := range w.Answer(drawn[:0], query, g.states.key(s)) {
			if _, known := slices.BinarySearch(answer, o); !known {
				return g.program(append(slices.Clip(route), s))
			}
		}
	}
	return nil
}

// answer returns the set of objects that route draws for a query, reusing the array of dst.
func (g *graph) answer(dst []ObjectID, w Domain, query int, route []state) []ObjectID {
	dst = dst[:0]
	for _, s := range route {
		dst = w.Answer(dst, query, g.states.key(s))
	}
	slices.Sort(dst)
	return slices.Compact(dst)
}
