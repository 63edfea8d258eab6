package arc

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// maxAttempts is what ARC's rules allow.
const maxAttempts = 2

// misfit orders drafts that do not fit. Less is better.
func (d *draft) misfit(examples int) float64 {
	return 12*d.astray + 6*(1-float64(d.right)/float64(examples)) + d.doubt
}

// solution ranks every draft that fits before any that does not.
func (s *solver) solution() Solution {
	n := len(s.task.Examples)
	ranked := slices.Clone(s.drafts)
	slices.SortStableFunc(ranked, func(a, b *draft) int {
		if a.fits() && b.fits() {
			return cmp.Compare(a.doubt, b.doubt)
		}
		return cmp.Or(cmp.Compare(min(a.wrong, 1), min(b.wrong, 1)), cmp.Compare(a.misfit(n), b.misfit(n)))
	})
	best := ranked[0]
	solution := Solution{Found: best.fits(), Program: best.program(), Nodes: s.nodes + len(s.drafts)}
	for i, e := range s.task.Examples {
		solution.Wrong = append(solution.Wrong, wrongCells(best.answer(i), e.Output))
	}
	for q := range s.task.Queries {
		var attempts []Attempt
		for _, d := range ranked {
			answer := d.answer(n + q)
			if len(attempts) < maxAttempts && !slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Grid.Equal(answer) }) {
				attempts = append(attempts, Attempt{answer, d.program(), d.fits()})
			}
		}
		solution.Attempts = append(solution.Attempts, attempts)
	}
	return solution
}

// judge measures a draft against the examples, and its answers against their habits.
func (s *solver) judge(d *draft) {
	var unmapped int
	d.wrong, unmapped, d.right = distance(d.grids, d.aspect.examples)
	d.astray = float64(d.wrong+unmapped) / float64(2*max(s.gap, 1))
	d.doubt = d.cost
	for q, query := range s.task.Queries {
		d.doubt += surprise(s.habits, query, d.answer(len(s.task.Examples)+q)) / float64(len(s.task.Queries))
	}
}

// gap counts the cells that are wrong before any work: those of the inputs or,
// if there are fewer, those of grids of one colour.
func gap(inputs []grid.Grid, examples []grid.Pair) int {
	wrong, _, _ := distance(inputs, examples)
	plain := 0
	for _, e := range examples {
		counts := e.Output.Histogram()
		plain += len(e.Output.Cells) - slices.Max(counts[:])
	}
	if plain == 0 {
		return wrong
	}
	return min(wrong, plain)
}
