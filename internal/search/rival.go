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
	// fewOutsBudget is the number of routes that rivalWithFewOuts tries, which takes a
	// few milliseconds. Past it, any rival is accepted.
	fewOutsBudget = 1 << 16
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
	if g.FewOutsInRivals {
		if other, ok := g.rivalWithFewOuts(grace, w, query, answer, admissible, len(route)); ok {
			return other
		}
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

// rivalWithFewOuts tries the routes of at most outs states in which each draws the
// first target that is left. It reports false if there are too many to tell.
func (g *graph) rivalWithFewOuts(grace *Grace, w Domain, query int, answer []ObjectID, admissible []state, outs int) (rival program.Program, ok bool) {
	var drawn []ObjectID
	tried, lefts := 0, make([]Set, outs+1)
	lefts[0] = fullSet(g.Targets)
	var extend func(route []state)
	extend = func(route []state) {
		depth := len(route)
		target := lefts[depth].first()
		tried++
		if target < 0 {
			drawn = g.answer(drawn, w, query, route)
			if !slices.Equal(drawn, answer) {
				rival = g.program(route)
			}
			return
		}
		for i := 0; i < len(admissible) && depth < outs && rival == nil && tried < fewOutsBudget && grace.Spend(1+len(answer)); i++ {
			if s := admissible[i]; g.cover(s).Has(target) {
				lefts[depth+1] = append(lefts[depth+1][:0], lefts[depth]...)
				lefts[depth+1].removeAll(g.cover(s))
				extend(append(route, s))
			}
		}
	}
	extend(make([]state, 0, outs))
	// With no targets the search above tries only the empty route, so it proves nothing.
	return rival, rival != nil || tried < fewOutsBudget && g.Targets > 0
}
