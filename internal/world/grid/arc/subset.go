package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A strategy is shown at most this many examples and queries, with this many cells. That bounds its memory, and the
// time that it takes to stop. What it proposes is then run on the whole task. Every task of ARC's is within the limits.
const (
	shownExamples, shownExampleCells = 32, 3 * grid.MaxSide * grid.MaxSide
	shownQueries, shownQueryCells    = 8, grid.MaxSide * grid.MaxSide
)

// A subset is the examples and queries that a strategy is shown.
type subset struct {
	grid.Task
	places []int // the index of each example, and then of each query, in a candidate's grids
}

// remainder returns the task of getting from the candidate's grids to the outputs. If that is too large, it prefers the
// examples that are still wrong, since they show what is left to do.
func (c *candidate) remainder() (sub subset) {
	all := c.view.examples
	var wrong, right, queries []int
	for i, g := range c.grids {
		switch {
		case i >= len(all):
			queries = append(queries, i)
		case g.Equal(all[i].Output):
			right = append(right, i)
		default:
			wrong = append(wrong, i)
		}
	}
	examples := prefixWithin(append(wrong, right...), shownExamples, shownExampleCells, func(i int) int {
		return max(len(c.grids[i].Cells), len(all[i].Output.Cells))
	})
	slices.Sort(examples)
	for _, i := range examples {
		sub.Examples = append(sub.Examples, grid.Pair{Input: c.grids[i], Output: all[i].Output})
	}
	queries = prefixWithin(queries, shownQueries, shownQueryCells, func(i int) int { return len(c.grids[i].Cells) })
	sub.Queries, sub.places = pick(c.grids, queries), slices.Concat(examples, queries)
	return sub
}

// prefixWithin returns the longest prefix of places that has at most a number of items, and a total of cells.
func prefixWithin(places []int, number, total int, cells func(place int) int) []int {
	for n, i := range places {
		total -= cells(i)
		if n == number || total < 0 {
			return places[:n]
		}
	}
	return places
}

func pick(grids []grid.Grid, places []int) (picked []grid.Grid) {
	for _, i := range places {
		picked = append(picked, grids[i])
	}
	return picked
}

// degenerate reports whether a long search could only waste time: two examples contradict each other, or every input is
// too small or too uniform to tell programs apart.
func (sub subset) degenerate() bool {
	const tiny = 4 // cells
	informative := false
	for i, e := range sub.Examples {
		if slices.ContainsFunc(sub.Examples[:i], func(f grid.Pair) bool { return f.Input.Equal(e.Input) && !f.Output.Equal(e.Output) }) {
			return true
		}
		informative = informative || len(e.Input.Cells) > tiny && e.Input.Histogram().Colours() > 1
	}
	return !informative
}
