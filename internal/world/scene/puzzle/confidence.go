package puzzle

// A choice's confidence is a logistic function of a few measures of the evidence for it.
// Its weights are fitted on generated puzzles, some of which are given another puzzle's choices.

//go:generate go run ../../../dev/calibrate -figures confidence_weights.go

import (
	"math"

	"github.com/likewise/likewise/internal/task"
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
	byRules := indicator(!e.isSquare())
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
		indicator(p.Form == task.Odd),
		indicator(p.Form == task.Odd) * math.Log1p(min(margin, longMargin)),
	}
}

// softLog is about ln(1 + x) for a positive x, and falls smoothly to 0 for a negative one.
func softLog(x float64) float64 { return math.Log1p(math.Log1p(math.Exp(min(x, 30)))) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// confidence is how often a choice with these measures is right. It is no less than chance, and of choices that tie, only one can be.
func confidence(measures []float64, e *evidence) float64 {
	logOdds, ties := 0.0, 0.0
	for i, m := range measures {
		logOdds += choiceWeights[i] * m
	}
	choice, _ := e.best()
	for _, s := range e.support {
		ties += indicator(s > e.support[choice]-tieMargin)
	}
	return max(min(1/(1+math.Exp(-logOdds)), 1/ties), 1/float64(len(e.support)))
}

// drawnConfidence is how often a drawn answer is right, given that it leads every other drawing by margin nats,
// and what its program costs. A long program is more likely to fit by chance.
func drawnConfidence(margin, cost float64, fits bool) float64 {
	const base, perNat, unfit = 4, 0.17, 3
	logOdds := base - perNat*cost - unfit*indicator(!fits)
	return 1 / (1 + math.Exp(-logOdds)) / (1 + math.Exp(-margin))
}
