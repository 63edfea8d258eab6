package puzzle

// A choice's confidence is a logistic function of a few measures of the evidence for it.
// Its weights are fitted on generated puzzles, some of which are given another puzzle's choices.

import (
	"math"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// Measures names the entries of an answer's Evidence.
var Measures = [...]string{
	"constant",
	"ln(1 + margin over the next choice)",
	"ln(probability among the choices)",
	"edits fit the examples",
	"edits give the choice",
	"ln(1 + cost of the edits)",
	"ln(1 + support of the rules)",
	"ln(1 + cost of the rules that it breaks)",
	"ink that the best reading misses",
	"odd one out",
	"ln(choices)",
}

// weights has one for each of [Measures].
type weights [len(Measures)]float64

var choiceWeights = weights{-1, 1.6, 1, 0, 1, 0, 0.2, -1, -2, 0, 0}

// measures returns the values of [Measures].
func (p *puzzle) measures(e *evidence, choice int) []float64 {
	const most = 30 // nats, past which more says no more
	_, margin := e.best()
	total := 0.0
	for _, s := range e.support {
		total += math.Exp(s - e.support[choice])
	}
	var fits, gives, cost float64
	if e.changes != nil && e.changes[choice].comparison != nil {
		c := e.changes[choice]
		fits, cost = indicator(c.fits()), c.Total()
		gives = fits * indicator(c.Mismatch < role.Cost(role.Visible))
	}
	missed := mostMissed
	if v := p.cheapestView(); v != nil {
		missed = v.missed
	}
	return []float64{
		1,
		math.Log1p(min(margin, most)),
		-math.Log(total),
		fits,
		gives,
		math.Log1p(cost),
		math.Log1p(min(max(e.verdict.Support[choice], 0), most)),
		math.Log1p(e.verdict.Broken[choice]),
		missed,
		indicator(p.Form == task.Odd),
		math.Log(float64(len(e.support))),
	}
}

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
