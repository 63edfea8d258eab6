// Package objects induces rules that act on the objects of a grid, and keep its size.
//
// A rule is a list of clauses. A clause splits the input into objects (its segmentation), selects some (its filter),
// draws something for each (its action) and colours the drawing (its ink). Each of the four comes from a table, and any
// entries combine. All clauses read the input, and later ones paint over earlier ones. So this rule moves the objects
// of colour 2 down, by erasing them and then drawing a copy:
//
//	objects:on=0+parts/colour=2/body/erase+parts/colour=2/slide.down/own
//
// The search has three parts:
//
//  1. It draws each action once for each object of each segmentation (table.go, drawing.go).
//  2. It builds rules by beam search, last clause first. Each new clause has a filter that keeps only objects
//     for which the drawing agrees with the output (search.go, extend.go).
//  3. It simplifies the rules that fit, and ranks them by cost and by how plausible their answers are (rank.go).
//
// All costs here are in the unit of [grid.Rule]'s Cost, the fitted parameter. Their values are heuristic. In the words of rules,
// a "figure" is a cell that is not background.
package objects

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Families are the object rules: those on cells, and those on tiles.
var Families = []grid.Family{
	{Induce: induce, Parse: parser(false)},
	{Induce: induceTiled, Parse: parser(true)},
}

const (
	maxRules   = 3 // the most that induce returns when some fit
	maxPartial = 2 // the most that it returns when none fits
	// Once a rule fits at this cost or less, no other background is tried.
	goodCost = 4
)

func induce(ctx context.Context, examples []grid.Pair, queries []grid.Grid) []grid.Rule {
	if !repainted(examples) {
		return nil
	}
	var found []fitted
	var partial []partialRule
	work := 0
	for _, background := range backgrounds(examples, queries) {
		in := newInduction(background, examples, queries)
		in.work = work / 2 // so that a less likely background has less of maxWork left
		fits, near := in.search(ctx)
		found, partial, work = append(found, in.answer(ctx, fits)...), append(partial, near...), in.work
		if ctx.Err() != nil || slices.ContainsFunc(found, func(f fitted) bool { return f.rule.Cost() <= goodCost }) {
			break
		}
	}
	if len(found) > 0 {
		return distinct(found)
	}
	slices.SortStableFunc(partial, byYield)
	var rules []grid.Rule
	for _, pr := range partial[:min(len(partial), maxPartial)] {
		rules = append(rules, pr.rule)
	}
	return rules
}

// repainted reports whether the examples keep their sizes and change some cell.
func repainted(examples []grid.Pair) bool {
	return grid.All(examples, grid.SameSize) && !grid.All(examples, grid.Grid.Equal)
}

// backgrounds returns the likely backgrounds, likeliest first. Among the colours that every input has, they are the
// commonest and the one that the outputs most often paint over. Last comes each grid's own commonest colour.
func backgrounds(examples []grid.Pair, queries []grid.Grid) []grid.Role {
	const oneIn = 6 // a fixed background must have one in this many of the inputs' cells
	inputs := grid.Inputs(examples, queries)
	var area, painted grid.Histogram
	for _, e := range examples {
		for i, c := range e.Input.Cells {
			area[c]++
			if c != e.Output.Cells[i] {
				painted[c]++
			}
		}
	}
	total := area.Total()
	for _, g := range inputs {
		for c, n := range g.Histogram() {
			if n == 0 {
				area[c], painted[c] = 0, 0
			}
		}
	}
	var all []grid.Role
	add := func(b grid.Role) {
		same := func(other grid.Role) bool {
			return !slices.ContainsFunc(inputs, func(g grid.Grid) bool { return b.In(g) != other.In(g) })
		}
		if !slices.ContainsFunc(all, same) {
			all = append(all, b)
		}
	}
	for _, c := range []uint8{area.Commonest(), painted.Commonest()} {
		if oneIn*area[c] >= total {
			add(grid.Role(c))
		}
	}
	add(grid.Commonest)
	return all
}
