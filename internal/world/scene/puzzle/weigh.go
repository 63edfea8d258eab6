package puzzle

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/pattern"
	"github.com/likewise/likewise/internal/world/scene/role"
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
	mostStepCost = 45
)

// How much each kind of evidence counts, as a share of its nats.
const (
	editWeight = 1.0
	// A single example says little about a feature, and the edits have already counted most of that.
	analogyPatternWeight = 0.45
	// patternBlindness is the share of its blindness that a view is spared in rules, which claim less than edits do.
	patternBlindness = 0.85
	inkWeight        = 0.6
	// mostEditCost is the most that a program of edits holds against a choice.
	mostEditCost = 16
)

// The evidence is all that was found about the choices of one question.
type evidence struct {
	choices []figure.Panel
	// changes has the cheapest program of edits that gives each choice. It is nil if there is none that is believed.
	changes  []change
	patterns *pattern.Puzzle
	rules    []*pattern.Rule
	verdict  pattern.Verdict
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
		patterns.Readings = append(patterns.Readings, &pattern.Reading{Name: v.name(), Cost: v.cost - patternBlindness*v.blindness, Kinds: v.kinds, Boards: boards})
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

// weigh gathers the evidence on a question's choices. Comparisons are those of a task that is an analogy.
func (p *puzzle) weigh(ctx context.Context, query int, comparisons []*comparison) *evidence {
	views, n := p.distinctViews(), len(p.ChoicesOf(query))
	e := &evidence{choices: p.ChoicesOf(query), patterns: p.patterns(views, query), support: make([]float64, n)}
	e.rules = e.patterns.Rules(ctx)
	e.verdict = e.patterns.Weigh(e.rules)
	ink := e.patterns.WeighInk()
	e.rules = append(e.rules, ink.Rules...)
	weight := 1.0
	if e.patterns.Rows*e.patterns.Columns == 4 {
		weight = analogyPatternWeight
	}
	for i := range e.support {
		e.support[i] = weight * (e.verdict.Support[i] + inkWeight*ink.Support[i])
	}
	switch {
	case p.Form == task.Analogy:
		e.addChanges(changesFor(comparisons, query, e.choices), 1)
	case p.Rows*p.Columns == 4 && p.Rows == 2:
		e.weighSquare(ctx, analogies(p.Parts), views)
	default:
		e.weighSteps(ctx, analogies(p.Parts), views)
	}
	return e
}

// addChanges counts against each choice how much more its program costs than the cheapest.
func (e *evidence) addChanges(changes []change, weight float64) {
	best := cheapestOf(changes)
	if best.comparison == nil {
		return
	}
	for i, c := range changes {
		e.support[i] -= editWeight * weight * mostEditCost * math.Tanh((c.Total()-best.Total())/mostEditCost)
	}
	if e.changes == nil || best.Total() < cheapestOf(e.changes).Total() {
		e.changes = changes
	}
}

// weighSquare reads a matrix of four cells as an analogy across, and as one down. The cheaper counts for more.
func (e *evidence) weighSquare(ctx context.Context, ways []analogy, views []*view) {
	const evenness = 6 // the difference in nats at which the cheaper counts e times as much
	var all [][]change
	var weights []float64
	total := 0.0
	for _, a := range ways {
		changes := changesFor(compare(ctx, a, views, mostCost), 0, e.choices)
		all, weights = append(all, changes), append(weights, math.Exp(-cheapestOf(changes).Total()/evenness))
		total += weights[len(weights)-1]
	}
	for i, changes := range all {
		e.addChanges(changes, weights[i]/total)
	}
}

// weighSteps looks for edits that take each cell to the next, unless the patterns leave no doubt.
func (e *evidence) weighSteps(ctx context.Context, ways []analogy, views []*view) {
	const beyondDoubt, weight = 7, 0.5
	if _, margin := e.best(); margin > beyondDoubt {
		return
	}
	var best []change
	for _, a := range ways {
		changes := changesFor(compare(ctx, a, views, mostStepCost), 0, e.choices)
		c := cheapestOf(changes)
		if c.fits() && c.Mismatch < role.Cost(role.Visible) && (best == nil || c.Total() < cheapestOf(best).Total()) {
			best = changes
		}
	}
	if best != nil {
		e.addChanges(best, weight)
	}
}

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
