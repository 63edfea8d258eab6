package gridworld

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// offeredOdds multiply the odds of an attempt that is among the choices, as a wrong grid seldom is. They were set by hand.
const offeredOdds = 7.4

// explain gives the rule that was found. It blames an example only if at least two others agree.
func explain(found arc.Result) string {
	isWrong := func(cells []image.Point) bool { return len(cells) > 0 }
	switch i := slices.IndexFunc(found.Wrong, isWrong); {
	case found.Found:
		return arc.Explain(term.Standard, found.Program)
	case i >= 0 && len(found.Wrong) > 2 && !slices.ContainsFunc(found.Wrong[i+1:], isWrong):
		return fmt.Sprintf("Example %d disagrees with a rule that fits all the others. %s", i+1, arc.Explain(term.Standard, found.Program))
	}
	return "No program that was tried fits every example, so the rule may be one that the grid world lacks."
}

// assessChoices turns the first attempt's confidence and explanation into those of the cheapest choice, and decides
// whether that is only a guess. The solver picks among equally cheap ones.
func assessChoices(a *task.Answer) {
	best := slices.MinFunc(a.Choices, func(a, b task.Choice) int { return cmp.Compare(a.Cost, b.Cost) })
	equals := slices.DeleteFunc(slices.Clone(a.Choices), func(c task.Choice) bool { return c.Cost > best.Cost })
	right, wrong := a.Confidence*offeredOdds, 1-a.Confidence
	a.Guessed, a.Confidence = best.Program == nil || len(equals) > 1, 1/float64(len(a.Choices))
	if best.Program != nil || best.Cost == 0 { // only the first attempt costs nothing
		a.Confidence = max(a.Confidence, right/(right+wrong)/float64(len(equals)))
	}
	if best.Program != nil {
		a.Explanation = arc.Explain(term.Standard, best.Program)
		return
	}
	a.NoneOdds = 1
	if a.Attempts[0].Fits {
		a.Explanation += " No choice shows its answer."
	}
}
