package puzzle

// A choice's confidence is a logistic function of a few measures of the evidence for it.
// Its weights are fitted on generated puzzles, some of which are given another puzzle's choices.
// A matrix or series that is answered by drawing has weights of its own.

//go:generate go run ../../../dev/calibrate -figures confidence_weights.go

import (
	"math"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
)

// Measures names the entries of an answer's Evidence.
var Measures = [...]string{
	"constant",
	"ln(1 + margin over the next choice)",
	"margin, up to 25",
	"ln(1 + cost of the edits), if they are the main evidence",
	"ln(1 + what the edits leave unexplained), likewise",
	"rules are the main evidence",
	"ln(1 + odds on the likeliest rule that it obeys and some other choice breaks), if they are",
	"ln(1 + odds on the likeliest rule that it breaks), likewise",
	"ln(1 + cost of all the rules that it breaks), likewise",
	"ln(1 + support of the rules), likewise",
	"odd one out",
	"ln(1 + margin), in an odd one out",
}

// weights has one for each of [Measures].
type weights [len(Measures)]float64

// measures returns the values of [Measures].
func (p *puzzle) measures(e *evidence, choice int) []float64 {
	const longMargin, mostCost = 25, 60 // nats, past which more says no more
	_, margin := e.best()
	if len(e.support) == 1 {
		margin = 0
	}
	byRules := world.Indicator(!e.isSquare())
	cost, unexplained := float64(mostCost), float64(mostCost)
	if e.changes != nil && e.changes[choice].comparison != nil {
		c := e.changes[choice]
		cost, unexplained = min(c.Cost.Rule, mostCost), min(c.Cost.Exceptions+c.Mismatch, mostCost)
	}
	obeyed, broken := e.patterns.Likeliest(e.rules, choice)
	return []float64{
		1,
		math.Log1p(min(margin, longMargin)),
		min(margin, longMargin),
		(1 - byRules) * math.Log1p(cost),
		(1 - byRules) * math.Log1p(unexplained),
		byRules,
		byRules * softLog(obeyed),
		byRules * softLog(broken),
		byRules * math.Log1p(e.verdict.Broken[choice]),
		byRules * softLog(e.verdict.Support[choice]),
		world.Indicator(p.Form == task.Odd),
		world.Indicator(p.Form == task.Odd) * math.Log1p(min(margin, longMargin)),
	}
}

// softLog is about ln(1 + x) for a positive x, and falls smoothly to 0 for a negative one.
func softLog(x float64) float64 { return math.Log1p(math.Log1p(math.Exp(min(x, 30)))) }

// confidence is how often a choice with these measures is right. It is no less than chance, and of choices that tie, only one can be.
func confidence(measures []float64, e *evidence) float64 {
	choice, _ := e.best()
	fitted, ties := world.Logistic(choiceWeights[:], measures), 0.0
	if len(e.support) == 1 { // a lone choice may still be wrong
		return fitted
	}
	for _, s := range e.support {
		ties += world.Indicator(s > e.support[choice]-tieMargin)
	}
	return max(min(fitted, 1/ties), 1/float64(len(e.support)))
}

// changeConfidence is how often the drawn answer to an analogy is right, given by how many nats its program leads any
// that draws something else, and what it costs. A long program is more likely to fit by chance. It was set by hand.
func changeConfidence(margin, cost float64) float64 {
	const base, perNat = 3.6, 0.2
	return 1 / (1 + math.Exp(perNat*cost-base)) / (1 + math.Exp(-margin))
}
