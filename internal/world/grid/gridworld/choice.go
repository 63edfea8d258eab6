package gridworld

import (
	"math"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
)

// weigh gives a choice its cost. One that is the first attempt is cheapest, then one
// that is the second, and then the others by how many cells they share with an attempt.
func weigh(choice grid.Grid, attempts []arc.Attempt) task.Choice {
	const inexactOdds = 0.25 // of a choice that differs from an attempt, against one that equals it
	verdict := task.Choice{Cost: world.Impossible}
	for rank, attempt := range attempts {
		odds := inexactOdds * likeness(choice, attempt.Grid)
		if choice.Equal(attempt.Grid) {
			odds = 1
			if attempt.Fits {
				verdict.Program = attempt.Program
			}
		}
		verdict.Cost = min(verdict.Cost, -math.Log(odds/float64(rank+1)))
	}
	return verdict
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
