package puzzle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/edit"
	"github.com/likewise/likewise/internal/world/scene/role"
	"github.com/likewise/likewise/program"
)

// An analogy is a way to see a puzzle as examples and a query. Its numbers are indices of the question's boards.
type analogy struct {
	// name is its word in a program, and phrase starts its explanation. Both are empty for a task that is an analogy.
	name, phrase    string
	inputs, outputs []int
	queries         []int
	cost            float64
}

// analogies lists the ways to see a task as an analogy. In a matrix or a series, each cell may become the next.
func analogies[B any](t task.Parts[B]) (all []analogy) {
	switch t.Form {
	case task.Odd:
		return nil
	case task.Analogy:
		n, a := len(t.Inputs), analogy{}
		for i := range n {
			a.inputs, a.outputs = append(a.inputs, i), append(a.outputs, n+i)
		}
		for q := range t.Queries {
			a.queries = append(a.queries, 2*n+q)
		}
		return []analogy{a}
	}
	row, column := t.Missing/t.Columns, t.Missing%t.Columns
	all = stepping(t.Layout, "across", [2]string{"From left to right", "From right to left"}, t.Rows, t.Columns, row, column, func(line, at int) int { return line*t.Columns + at })
	if t.Rows == 1 && t.Missing >= 4 {
		second := analogy{name: "second", phrase: "From each figure to the next but one", queries: []int{t.Missing - 2}, cost: 3}
		for to := t.Missing - 2; to >= 2; to -= 2 {
			second.inputs, second.outputs = append(second.inputs, to-2), append(second.outputs, to)
		}
		all = append(all, second)
	}
	if t.Rows > 1 {
		down := stepping(t.Layout, "down", [2]string{"From top to bottom", "From bottom to top"}, t.Columns, t.Rows, column, row, func(line, at int) int { return at*t.Columns + line })
		for _, a := range down {
			a.cost += 0.5
			all = append(all, a)
		}
	}
	return all
}

// stepping returns the analogies that step along some lines, towards the missing cell: the one in which
// every step is the same, and the one in which only the steps in the same position are.
func stepping(l task.Layout, name string, phrases [2]string, lines, length, missingLine, missingAt int, cell func(line, at int) int) (all []analogy) {
	step, phrase := 1, phrases[0]
	if missingAt == 0 {
		step, phrase = -1, phrases[1]
	}
	board := func(line, at int) int { // -1 for the missing cell, or one off the grid
		switch c := cell(line, at); {
		case at < 0 || at >= length || c == l.Missing:
			return -1
		case c > l.Missing:
			return c - 1
		default:
			return c
		}
	}
	every := analogy{name: name, phrase: phrase, queries: []int{board(missingLine, missingAt-step)}}
	last := analogy{name: name + "-last", phrase: phrase + ", at the step to the missing figure", queries: every.queries, cost: 2}
	for line := range lines {
		for at := range length {
			if from, to := board(line, at-step), board(line, at); from >= 0 && to >= 0 {
				every.inputs, every.outputs = append(every.inputs, from), append(every.outputs, to)
				if at == missingAt {
					last.inputs, last.outputs = append(last.inputs, from), append(last.outputs, to)
				}
			}
		}
	}
	if len(every.inputs) > 0 && every.queries[0] >= 0 {
		all = append(all, every)
	}
	if len(last.inputs) > 0 && len(last.inputs) < len(every.inputs) {
		all = append(all, last)
	}
	return all
}

// A comparison is an analogy under one view.
type comparison struct {
	analogy
	*view
	edits   *edit.Puzzle
	queries []role.Board
	search  *edit.Search
}

func newComparison(a analogy, v *view) *comparison {
	boards := v.All()
	pick := func(indices []int) (picked []role.Board) {
		for _, i := range indices {
			picked = append(picked, boards[i])
		}
		return picked
	}
	return &comparison{analogy: a, view: v, queries: pick(a.queries), edits: &edit.Puzzle{Kinds: v.kinds, Inputs: pick(a.inputs), Outputs: pick(a.outputs)}}
}

// comparisons searches an analogy under each view, with like parts apart and together, unless that is done.
func (p *puzzle) comparisons(ctx context.Context, a analogy) []*comparison {
	const (
		margin = 14 // nats: a view whose best program costs this much more than another's is not searched
		// Between the cells of a larger puzzle, a short program is seldom found for more items than this, and takes long to look for.
		mostStepItems = 8
	)
	all, done := p.compared[a.name]
	if done {
		return all
	}
	limit, mostItems := float64(mostCost), role.MaxItems
	if !isSquare(p.Layout) {
		limit, mostItems = mostStepCost, mostStepItems
	}
	for _, plain := range p.distinctViews() {
		both := []*view{plain}
		if plain.hasGroups() {
			both = append(both, plain.withGroups())
		}
		for _, v := range both {
			if v.cost >= limit || v.WithoutChoices().Any(func(b role.Board) bool { return len(b) > mostItems }) {
				continue
			}
			c := newComparison(a, v)
			c.search = c.edits.Search(ctx, c.queries, limit-v.cost)
			if best := c.cheapest(1); best != nil {
				all, limit = append(all, c), min(limit, best[0].Total()+margin)
			}
		}
	}
	p.compared[a.name] = all
	return all
}

// isSquare reports whether a layout is that of an analogy, or of a matrix of four cells. Edits say most about those.
func isSquare(l task.Layout) bool { return l.Form == task.Analogy || l.Rows == 2 && l.Columns == 2 }

// A change is a program of edits under one comparison. Its cost includes those of the view and the analogy.
type change struct {
	edit.Explanation
	*comparison
}

var noChange = change{Explanation: edit.None}

func (c *comparison) change(e edit.Explanation) change {
	const perNat = 0.25 // a difference in a part that stands for many finer ones costs this much more, for each nat of detailCost
	e.Cost.Rule += c.view.cost + c.analogy.cost
	e.Cost.Exceptions *= 1 + perNat*c.detailCost
	return change{e, c}
}

func (c *comparison) cheapest(n int) (changes []change) {
	for _, e := range c.search.Cheapest(n) {
		changes = append(changes, c.change(e))
	}
	return changes
}

// cheapestChanges returns up to n of each comparison's.
func cheapestChanges(comparisons []*comparison, n int) (changes []change) {
	for _, c := range comparisons {
		changes = append(changes, c.cheapest(n)...)
	}
	return changes
}

// changesFor returns the cheapest change that gives each choice of a query.
func changesFor(comparisons []*comparison, query int, choices []figure.Panel) []change {
	changes := slices.Repeat([]change{noChange}, len(choices))
	for _, c := range comparisons {
		for i, choice := range c.Choices[query] {
			limit := changes[i].Total() - c.view.cost - c.analogy.cost
			if next := c.change(c.search.For(query, choice, limit)); next.Total() < changes[i].Total() {
				changes[i] = next
			}
		}
	}
	compareInk(changes, comparisons, query, choices)
	return changes
}

// compareInk lowers the mismatch of a choice that looks like what a cheap program draws, though it was read as other parts.
func compareInk(changes []change, comparisons []*comparison, query int, choices []figure.Panel) {
	const (
		programs            = 3
		leastCost, wholeInk = 1.5, 120 // nats for not matching by parts, and for missing all the ink
	)
	cheapest := slices.DeleteFunc(cheapestChanges(comparisons, programs), func(c change) bool { return c.isObjects() })
	slices.SortStableFunc(cheapest, func(a, b change) int { return cmp.Compare(a.Total(), b.Total()) })
	for _, c := range cheapest[:min(len(cheapest), programs)] {
		if !c.fits() || c.Total()+leastCost >= cheapestOf(changes).Total() {
			continue
		}
		drawn := c.edits.Run(c.Program, c.queries[query]).Figure()
		for i, choice := range choices {
			if c.Mismatch = leastCost + wholeInk*choice.Missed(drawn); c.Total() < changes[i].Total() {
				changes[i] = c
			}
		}
	}
}

func cheapestOf(changes []change) change {
	best := noChange
	for _, c := range changes {
		if c.Total() < best.Total() {
			best = c
		}
	}
	return best
}

// The words that start a program of edits.
const readWord, alongWord = "read:", "along:"

func (c change) words() program.Program {
	words := program.Program{readWord + c.view.name()}
	if c.analogy.name != "" {
		words = append(words, alongWord+c.analogy.name)
	}
	return append(append(words, c.Program.Words()...), program.Out)
}

func (c change) explain(query int) string {
	text := c.edits.Explain(c.Program, c.queries[query])
	if c.phrase != "" {
		return c.phrase + ", " + strings.ToLower(text[:1]) + text[1:]
	}
	return text
}

// fits reports whether the change leaves nothing visible unexplained in the examples.
func (c change) fits() bool {
	return c.comparison != nil && c.Cost.Exceptions < role.Cost(role.Visible)
}

// price is the cost by which the change is compared with the programs of other worlds.
func (c change) price() world.Cost {
	price := world.Cost{
		Rule:       min(max(c.Cost.Rule-oneEdit, 0), unexplainedCost),
		Exceptions: min(c.Cost.Exceptions+c.Mismatch, unexplainedCost),
	}
	price.Exceptions += min(max(c.Cost.Rule-mostPlainCost, 0)/2, unexplainedCost)
	if c.comparison != nil && c.isObjects() && c.Cost.Rule-c.detailCost > mostPlainCost { // it may copy a picture, as the scene's own become does
		price.Rule = c.Cost.Rule
	}
	if len(c.Program) == 0 {
		price.Exceptions += world.NoChangeCost
	}
	return price
}
