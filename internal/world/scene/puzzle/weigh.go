package puzzle

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/pattern"
)

// Limits on what is searched.
const (
	// mostCost is that of the dearest program of edits that is worth finding, in nats.
	mostCost = 90
	// mostCells bounds the cells in which patterns are looked for.
	mostCells = 64
	// mostChoices is as many as a rule can record.
	mostChoices = 63
	// mostStepCost is that of the dearest program that is believed to take each cell of a matrix or series to the next.
	mostStepCost = 25
)

// How much each kind of evidence counts, as a share of its nats. These were set on the development sets.
const (
	ruleWeight, inkWeight = 1.5, 0.3
	// Of four cells, the rules say little, and the edits have already counted most of that.
	squareRuleWeight = 0.65
	editWeight       = 1.55
	// stepWeight is that of edits between the cells of a series or a larger matrix.
	stepWeight = 0.57
	// mostEditCost is the most that a program of edits holds against a choice.
	mostEditCost = 18
)

// ruleReadingCosts is what a rule pays for each reading, in nats.
var ruleReadingCosts = [figure.Readings]float64{figure.Outlines: 0, figure.Faces: 0.8, figure.Strokes: 2, figure.Objects: 1.5}

// ruleCost is what a rule pays for a view. It claims less than edits do, so it pays for less of the view's detailCost.
func (v *view) ruleCost() float64 {
	const detailShare = 0.16
	return ruleReadingCosts[v.reading] + missedCost*v.missed + detailShare*v.detailCost
}

// The evidence is all that was found about the choices of one question.
type evidence struct {
	// drawn reports that the choices are the solver's own drawings.
	drawn   bool
	choices []figure.Panel
	// changes has the cheapest program of edits that gives each choice. It is nil if there is none that is believed.
	changes  []change
	patterns *pattern.Puzzle
	rules    []*pattern.Rule
	verdict  pattern.Verdict
	ink      pattern.InkVerdict
	// support is the sum of it all, in nats.
	support []float64
}

// patterns returns one question as a matrix. An analogy has a row for each example.
func (p *puzzle) patterns(views []*view, query int) *pattern.Puzzle {
	layout := p.Layout
	if p.Form == task.Analogy {
		layout.Rows, layout.Columns = min(len(p.Inputs), mostCells/2-1)+1, 2
		layout.Missing = 2*layout.Rows - 1
	}
	patterns := &pattern.Puzzle{Layout: layout}
	for _, panel := range cellsAndChoices(p.Parts, layout, query) {
		patterns.Inks = append(patterns.Inks, panel.Ink())
	}
	for _, v := range views {
		boards := cellsAndChoices(v.Parts, layout, query)
		patterns.Readings = append(patterns.Readings, &pattern.Reading{Name: v.name(), Cost: v.ruleCost(), Kinds: v.kinds, Boards: boards})
	}
	return patterns
}

func cellsAndChoices[B any](t task.Parts[B], layout task.Layout, query int) []B {
	cells := t.Cells
	if t.Form == task.Analogy {
		for i := range layout.Rows - 1 {
			cells = append(cells, t.Inputs[i], t.Outputs[i])
		}
		cells = append(cells, t.Queries[query])
	}
	return slices.Concat(cells, t.ChoicesOf(query))
}

// weigh gathers the evidence on a question's choices.
func (p *puzzle) weigh(ctx context.Context, query int) *evidence {
	e := &evidence{drawn: p.drawn, choices: p.ChoicesOf(query), patterns: p.patterns(p.distinctViews(), query)}
	e.rules = e.patterns.Rules(ctx)
	e.ink = e.patterns.WeighInk()
	e.sum(query, analogies(p.Parts), func(a analogy) []*comparison { return p.comparisons(ctx, a) })
	return e
}

// sum adds up the support of the rules, the ink, and the edits of some ways to see the question as an analogy.
func (e *evidence) sum(query int, ways []analogy, comparisons func(analogy) []*comparison) {
	e.verdict, e.support, e.changes = e.patterns.Weigh(e.rules), make([]float64, len(e.choices)), nil
	e.rules = slices.Concat(e.rules, e.ink.Rules)
	weight := ruleWeight
	if e.isSquare() {
		weight = squareRuleWeight
	}
	for i := range e.support {
		e.support[i] = weight*e.verdict.Support[i] + inkWeight*e.ink.Support[i] - ruleWeight*math.Log(e.copies(i))
	}
	changes := func(a analogy) []change { return changesFor(comparisons(a), query, e.choices) }
	if e.isSquare() {
		e.weighSquare(ways, changes)
	} else {
		e.weighSteps(ways, changes)
	}
}

// copies counts the choices that have the very same ink as one, which is among them. Only one of them is the key.
func (e *evidence) copies(choice int) (n float64) {
	if e.drawn || e.patterns.Form == task.Odd {
		return 1
	}
	for _, other := range e.choices {
		n += world.Indicator(*other.Ink() == *e.choices[choice].Ink())
	}
	return n
}

// addChanges counts against each choice how much more its program costs than the cheapest.
func (e *evidence) addChanges(changes []change, weight float64) {
	best := cheapestOf(changes)
	if best.comparison == nil {
		return
	}
	const perNat = 0.04 // how much less a program counts, for what it leaves unexplained
	weight /= 1 + perNat*(best.Cost.Exceptions+best.Mismatch)
	for i, c := range changes {
		e.support[i] -= weight * mostEditCost * math.Tanh((c.Total()-best.Total())/mostEditCost)
	}
	if e.changes == nil || best.Total() < cheapestOf(e.changes).Total() {
		e.changes = changes
	}
}

// weighSquare weighs an analogy, or a matrix of four cells as one across and one down. The cheaper counts for more.
func (e *evidence) weighSquare(ways []analogy, changesOf func(analogy) []change) {
	const evenness = 6 // the difference in nats at which the cheaper counts e times as much
	var all [][]change
	var weights []float64
	total := 0.0
	for _, a := range ways {
		changes := changesOf(a)
		all, weights = append(all, changes), append(weights, math.Exp(-min(cheapestOf(changes).Total(), 2*mostCost)/evenness))
		total += weights[len(weights)-1]
	}
	for i, changes := range all {
		e.addChanges(changes, editWeight*weights[i]/total)
	}
}

// weighSteps looks for edits that take each cell to the next, unless the patterns leave no doubt.
func (e *evidence) weighSteps(ways []analogy, changesOf func(analogy) []change) {
	const (
		beyondDoubt = 7 // nats
		// A program is as likely as not to fit by chance if it costs base, and perExample for each example.
		base, perExample, spread = 9.7, 6, 3
	)
	if _, margin := e.best(); margin > beyondDoubt {
		return
	}
	var best []change
	most := 0.0
	for _, a := range ways {
		changes := changesOf(a)
		belief := 1 / (1 + math.Exp((cheapestOf(changes).Total()-base-perExample*float64(len(a.inputs)))/spread))
		if belief > most {
			best, most = changes, belief
		}
	}
	e.addChanges(best, stepWeight*most)
	if most < 0.5 {
		e.changes = nil // they are no reason to give
	}
}

func (e *evidence) isSquare() bool { return isSquare(e.patterns.Layout) }

// best returns the choice with the most support, and by how much it leads.
func (e *evidence) best() (choice int, margin float64) {
	choice, margin = slices.Index(e.support, slices.Max(e.support)), math.Inf(1)
	for i, s := range e.support {
		if i != choice {
			margin = min(margin, e.support[choice]-s)
		}
	}
	return choice, margin
}
