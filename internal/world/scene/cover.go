package scene

// A program draws the union of what its passes draw, in whatever order they come.
// So the cheapest program is a weighted set cover, found here by branch and bound.

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A pass stands for all the passes that draw one set of targets.
type pass struct {
	drawn search.Set
	cost  float64  // of the cheapest
	ends  []*state // where they end
}

// A cover is some passes that draw every target between them.
type cover struct {
	passes []*pass
	cost   float64 // with the resets
}

// addPass records that a pass can end at a state.
func (s *searcher) addPass(end *state) {
	key := string(appendSet(nil, end.drawn))
	p := s.passByTargets[key]
	if p == nil {
		p = &pass{drawn: end.drawn, cost: end.cost}
		s.passByTargets[key], s.passes = p, append(s.passes, p)
	}
	if p.cost = min(p.cost, end.cost); end.cost < p.cost+rivalMargin && !slices.Contains(p.ends, end) {
		p.ends = append(p.ends, end)
	}
	if end.drawn.Len() == s.targets {
		s.limit = min(s.limit, end.cost+rivalMargin)
	}
}

// passesByTarget lists the passes that draw each target, those that cost least per target first.
func (s *searcher) passesByTarget() (passes [][]*pass, least []float64) {
	perTarget := func(p *pass) float64 { return p.cost / float64(p.drawn.Len()) }
	slices.SortStableFunc(s.passes, func(a, b *pass) int { return cmp.Compare(perTarget(a), perTarget(b)) })
	passes, least = make([][]*pass, s.targets), slices.Repeat([]float64{world.Impossible}, s.targets)
	for _, p := range s.passes {
		for target := range s.targets {
			if p.drawn.Has(target) {
				passes[target], least[target] = append(passes[target], p), min(least[target], p.cost)
			}
		}
	}
	return passes, least
}

// dearest returns the target that costs most to draw, of those that are not drawn, or -1 if all are.
func dearest(least []float64, drawn search.Set) int {
	found := -1
	for target, cost := range least {
		if !drawn.Has(target) && (found < 0 || cost > least[found]) {
			found = target
		}
	}
	return found
}

// findCovers lists the covers that are within the limit, and lowers it to rivalMargin above the cheapest.
func (s *searcher) findCovers() {
	var found []cover
	passes, least := s.passesByTarget()
	left := coverBudget
	var extend func(chosen []*pass, drawn search.Set, cost float64)
	extend = func(chosen []*pass, drawn search.Set, cost float64) {
		left -= s.targets
		target := dearest(least, drawn)
		if target < 0 {
			found, s.limit = append(found, cover{slices.Clone(chosen), cost}), min(s.limit, cost+rivalMargin)
			return
		}
		if len(chosen) > 0 {
			cost += world.StepCost // of a reset
		}
		more := search.NewSet(s.targets)
		for _, p := range passes[target] {
			if left--; left < 0 || cost+least[target] >= s.limit {
				return
			}
			if cost+p.cost < s.limit {
				for i := range more {
					more[i] = drawn[i] | p.drawn[i]
				}
				extend(append(chosen, p), more, cost+p.cost)
			}
		}
	}
	extend(nil, search.NewSet(s.targets), 0)
	slices.SortStableFunc(found, func(a, b cover) int { return cmp.Compare(a.cost, b.cost) })
	if len(found) > 0 && (len(s.covers) == 0 || found[0].cost <= s.covers[0].cost) { // or else the budget ran out before the last ones were found again
		s.covers = found
	}
}

// A candidate is a program that fits the examples, and its cost to the search.
type candidate struct {
	program.Program
	cost float64
}

// A speller writes out the programs that covers stand for, from their last step back.
type speller struct {
	limit float64
	all   []candidate
}

// spell returns the programs of some covers that cost less than limit, up to maxCandidates.
func spell(covers []cover, limit float64) []candidate {
	s := speller{limit: limit}
	for _, c := range covers {
		slices.SortStableFunc(c.passes, func(a, b *pass) int { return cmp.Compare(a.cost, b.cost) })
		s.passes(c.passes, candidate{program.Program{}, c.cost})
	}
	return s.all
}

// passes puts each spelling of some passes before the rest of a program. The cost of
// rest is that of the whole program, if the part still to be spelled is the cheapest.
func (s *speller) passes(passes []*pass, rest candidate) {
	if len(passes) == 0 {
		s.all = append(s.all, rest)
		return
	}
	if len(rest.Program) > 0 {
		rest.Program = slices.Concat(program.Program{program.Reset}, rest.Program)
	}
	last := passes[len(passes)-1]
	slices.SortStableFunc(last.ends, func(a, b *state) int { return cmp.Compare(a.cost, b.cost) })
	for _, end := range last.ends {
		s.paths(passes[:len(passes)-1], end, candidate{rest.Program, rest.cost + end.cost - last.cost})
	}
}

// paths does the same for each way to a state, and for the passes before it.
func (s *speller) paths(passes []*pass, to *state, rest candidate) {
	switch {
	case rest.cost >= s.limit || len(s.all) >= maxCandidates:
	case len(to.edges) == 0:
		s.passes(passes, rest)
	default:
		slices.SortStableFunc(to.edges, func(a, b edge) int { return cmp.Compare(a.from.cost+a.cost, b.from.cost+b.cost) })
		for _, e := range to.edges {
			s.paths(passes, e.from, candidate{slices.Concat(e.words, rest.Program), rest.cost + e.from.cost + e.cost - to.cost})
		}
	}
}
