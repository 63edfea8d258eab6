package gridworld

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
)

// choose ranks a choice that is the first attempt above one that is the
// second, and the others by how many cells they share with an attempt.
func choose(choices []grid.Grid, attempts []arc.Attempt) (int, []task.Choice) {
	verdicts, total := make([]task.Choice, len(choices)), 0.0
	for i, choice := range choices {
		v := &verdicts[i]
		for rank, attempt := range attempts {
			weight := likeness(choice, attempt.Grid) / 4
			if choice.Equal(attempt.Grid) {
				weight = 1
				if attempt.Fits {
					v.Program = attempt.Program
				}
			}
			v.Score = max(v.Score, weight/float64(rank+1))
		}
		total += v.Score
	}
	best := 0
	for i, choice := range choices {
		verdicts[i].Score /= total
		// A tie goes by content, so that the order of the choices plays no part.
		if cmp.Or(cmp.Compare(verdicts[best].Score, verdicts[i].Score), choice.W-choices[best].W, slices.Compare(choice.Cells, choices[best].Cells)) < 0 {
			best = i
		}
	}
	return best, verdicts
}

// likeness is about the share of cells on which two grids agree, but never 0.
func likeness(a, b grid.Grid) float64 {
	same := 0
	for y := range min(a.H, b.H) {
		for x := range min(a.W, b.W) {
			if a.At(x, y) == b.At(x, y) {
				same++
			}
		}
	}
	return float64(1+same) / float64(1+max(a.W, b.W)*max(a.H, b.H))
}
