package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Tools see only so much of a task, which bounds their memory and the time that
// they take to stop. What they propose is then run on all of it. Every task of
// ARC's is seen whole.
const (
	shownExamples, shownExampleCells = 32, 3 * grid.MaxSide * grid.MaxSide
	shownQueries, shownQueryCells    = 8, grid.MaxSide * grid.MaxSide
)

// An excerpt is the part of a task that a tool is shown.
type excerpt struct {
	Task
	places []int // of its examples and then its queries, among a draft's grids
}

// remainder returns the task that is left after d. If that is too large, the
// examples that d gets wrong come first, since they have most to teach.
func (d *draft) remainder() (x excerpt) {
	all := d.aspect.examples
	var wrong, right, queries []int
	for i, g := range d.grids {
		switch {
		case i >= len(all):
			queries = append(queries, i)
		case g.Equal(all[i].Output):
			right = append(right, i)
		default:
			wrong = append(wrong, i)
		}
	}
	examples := within(append(wrong, right...), shownExamples, shownExampleCells, func(i int) int {
		return max(len(d.grids[i].Cells), len(all[i].Output.Cells))
	})
	slices.Sort(examples)
	for _, i := range examples {
		x.Examples = append(x.Examples, grid.Pair{Input: d.grids[i], Output: all[i].Output})
	}
	queries = within(queries, shownQueries, shownQueryCells, func(i int) int { return len(d.grids[i].Cells) })
	x.Queries, x.places = pick(d.grids, queries), slices.Concat(examples, queries)
	return x
}

// within returns as many of the first places as keep to a number, and to a total of cells.
func within(places []int, number, total int, cells func(place int) int) []int {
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

// barren reports whether a long search could only waste time: the examples
// contradict each other, or their inputs are too tiny or blank to tell programs apart.
func (t Task) barren() bool {
	const tiny = 4
	telling := false
	for i, e := range t.Examples {
		if slices.ContainsFunc(t.Examples[:i], func(f grid.Pair) bool { return f.Input.Equal(e.Input) && !f.Output.Equal(e.Output) }) {
			return true
		}
		telling = telling || len(e.Input.Cells) > tiny && e.Input.Histogram().Colours() > 1
	}
	return !telling
}
