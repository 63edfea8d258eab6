package gridworld

import (
	"fmt"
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
	verdict := task.Choice{Cost: world.Impossible, Reason: fault(choice, attempts[0].Grid)}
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

// fault says in a sentence how a choice differs from the first attempt.
func fault(choice, attempt grid.Grid) string {
	switch wrong := choice.W*choice.H - sameCells(choice, attempt); {
	case choice.W != attempt.W || choice.H != attempt.H:
		return fmt.Sprintf("It is %d×%d, and the first attempt is %d×%d.", choice.W, choice.H, attempt.W, attempt.H)
	case wrong > 0:
		return fmt.Sprintf("It differs from the first attempt in %d of its cells.", wrong)
	}
	return "It fits just as well."
}

// likeness is about the share of cells on which two grids agree, but never 0.
func likeness(a, b grid.Grid) float64 {
	return float64(1+sameCells(a, b)) / float64(1+max(a.W, b.W)*max(a.H, b.H))
}

func sameCells(a, b grid.Grid) (same int) {
	for y := range min(a.H, b.H) {
		for x := range min(a.W, b.W) {
			if a.At(x, y) == b.At(x, y) {
				same++
			}
		}
	}
	return same
}
