package gridworld

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
)

// The project has no generator of such tasks, so these were set by hand, from how often
// first attempts are right on the public training tasks of ARC-AGI-1 and Mini-ARC.
const (
	// unfitConfidence is that of an attempt whose program does not fit every example.
	unfitConfidence = 0.03
	// A program that fits has fitLogOdds of being right, less stepLogOdds for each step past shortProgram.
	fitLogOdds   = 1.8
	stepLogOdds  = 0.5
	shortProgram = 4
	// offeredLogOdds are added if its grid is among the choices, as a wrong grid seldom is.
	offeredLogOdds = 2
)

// assess gives an answer its explanation and its confidence.
func assess(a *task.Answer) {
	first := a.Attempts[0]
	a.Confidence = unfitConfidence
	a.Explanation = "No program that was tried fits every example, so the rule may be one that the grid world lacks."
	if first.Fits {
		a.Confidence = fitConfidence(len(first.Program), 0)
		a.Explanation = fmt.Sprintf("The program %q turns the input of every example into its output.", first.Program)
	}
	if len(a.Choices) > 0 {
		assessChoices(a)
	}
}

// assessChoices decides whether the cheapest choice is only a guess. The solver picks among equally cheap ones.
func assessChoices(a *task.Answer) {
	best := slices.MinFunc(a.Choices, func(a, b task.Choice) int { return cmp.Compare(a.Cost, b.Cost) })
	if best.Program != nil {
		equals := slices.DeleteFunc(slices.Clone(a.Choices), func(c task.Choice) bool { return c.Cost > best.Cost })
		a.Guessed, a.Confidence = len(equals) > 1, fitConfidence(len(best.Program), offeredLogOdds)/float64(len(equals))
		return
	}
	a.Guessed, a.NoneOdds, a.Confidence = true, 1, 1/float64(len(a.Choices))
	if a.Attempts[0].Fits {
		a.Explanation += " No choice shows its answer."
	}
}

func fitConfidence(steps int, moreLogOdds float64) float64 {
	logOdds := fitLogOdds - stepLogOdds*float64(max(0, steps-shortProgram)) + moreLogOdds
	return 1 / (1 + math.Exp(-logOdds))
}
