package puzzle

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// drawChange answers a query that has no choices, with the cheapest program of edits.
func (p *puzzle) drawChange(q int, comparisons []*comparison) verdict {
	const rivals, rivalMargin = 8, 1.5 // programs that are compared; nats
	changes := cheapestChanges(comparisons, rivals)
	best := cheapestOf(changes)
	if !best.fits() {
		v := verdict{cost: world.Cost{Exceptions: world.BoardCost * float64(len(p.Outputs))}}
		v.Explanation = p.caveat(account{}, 0, false)
		return v
	}
	input, margin := best.analogy.queries[q], math.Inf(1)
	v := verdict{fits: true, cost: best.price(), view: best.view}
	v.Output, v.Explanation = p.changed(best, input), best.explain(q)
	answer := best.edits.Run(best.Program, best.queries[q])
	for _, c := range changes {
		if c.comparison != best.comparison || c.Total()-best.Total() >= margin {
			continue
		}
		if role.Compare(answer.Board, c.edits.Run(c.Program, c.queries[q]).Board, 0, c.kinds.Pixel) != nil {
			if margin = c.Total() - best.Total(); margin < rivalMargin {
				v.Rival = p.changed(c, input)
			}
		}
	}
	v.Confidence = min(changeConfidence(margin, best.Total()), p.mostConfidence())
	v.Determined = v.Rival == nil && v.Confidence >= sureConfidence
	return v
}

// drawCell answers a matrix or series that has no choices. It draws the figures that the rules and the
// edits suggest, and weighs those pictures as choices. If words is not nil, a picture must obey those rules.
func (p *puzzle) drawCell(ctx context.Context, words []string) (verdict, error) {
	drawn := p.pictures
	drawn.Choices = [][]task.Board{nil}
	for _, f := range p.suggest(ctx) {
		drawn.Choices[0] = append(drawn.Choices[0], task.Board{Place: "a drawn answer", Picture: p.Cells[0].Draw(f)})
	}
	if drawn.Choices[0] == nil {
		return verdict{Answer: task.Answer{Explanation: p.caveat(account{}, 0, false)}}, nil
	}
	// The given cells are wrong answers, or most are, and show which rules are worth telling.
	suggested := len(drawn.Choices[0])
	drawn.Choices[0] = append(drawn.Choices[0], drawn.Cells[max(0, len(drawn.Cells)-mostContrasts):]...)
	with, err := read(ctx, drawn)
	if err != nil {
		return verdict{}, err
	}
	with.drawn = true
	e := with.weigh(ctx, 0)
	if words != nil {
		if err := e.require(words); err != nil {
			return verdict{}, err
		}
	}
	with.dropRepeats(e, suggested)
	v := with.choose(0, e)
	if v.Guessed && v.Output != nil {
		v.fits = true // a drawing is given even if it is a guess, and its explanation says that it is in doubt
	}
	v.Confidence = min(world.Logistic(drawnWeights[:], v.Evidence), p.mostConfidence())
	v.Determined = v.Determined && v.Confidence >= sureConfidence
	v.Choices, v.Choice, v.Guessed, v.NoneOdds, v.view = nil, 0, false, 0, nil
	return v, nil
}

// mostContrasts is the number of given cells that drawn answers are compared with.
const mostContrasts = 4

// suggest returns figures for the missing cell.
func (p *puzzle) suggest(ctx context.Context) (all []figure.Figure) {
	patterns := p.patterns(p.distinctViews(), 0)
	for _, proposal := range patterns.Propose(patterns.Rules(ctx)) {
		all = append(all, proposal.Board.Figure())
	}
	for _, a := range analogies(p.Parts) {
		if c := cheapestOf(cheapestChanges(p.comparisons(ctx, a), 1)); c.fits() {
			all = append(all, c.edits.Run(c.Program, c.queries[0]).Figure())
		}
	}
	return all
}

// dropRepeats takes the support from each choice that looks like a better one, so that it is no rival.
// Of two that are alike, one of the first suggested is kept.
func (p *puzzle) dropRepeats(e *evidence, suggested int) {
	v := p.cheapestView()
	if v == nil {
		return
	}
	for i := suggested; i < len(e.support); i++ {
		e.support[i] -= tieMargin
	}
	best, _ := e.best()
	for i, b := range v.Choices[0] {
		if i != best && role.Compare(v.Choices[0][best], b, 0, v.kinds.Pixel) == nil {
			e.support[i] = slices.Min(e.support) - world.PictureCost
		}
	}
}
