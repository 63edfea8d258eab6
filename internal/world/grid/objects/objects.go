// Package objects induces rules that act on the objects of a grid.
//
// A rule is a stack of clauses. A clause cuts the input into objects (a
// segmentation), picks some (a filter), draws something for each (an action)
// and colours the drawing (an ink). Each of the four is a small table, and any
// entries combine. All clauses read the input, and later ones paint over
// earlier ones, so a move is an erasure under a copy:
//
//	objects:on=0+parts/colour=2/body/erase+parts/colour=2/slide.down/own
//
// Induction draws each action once for each object, notes where it agrees with
// the outputs, finds filters that keep to those objects, and covers the changed
// cells from the top layer down.
package objects

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Mechanisms are the object rules, for tasks whose outputs have their inputs' sizes.
var Mechanisms = []grid.Mechanism{
	{Induce: induce, Parse: parser(prefix, func(r rule) grid.Rule { return r })},
	{Induce: induceTiled, Parse: parser(tiledPrefix, func(r rule) grid.Rule { return tiled{r} })},
}

const (
	maxRules   = 3 // that induce returns
	maxPartial = 2 // that it returns when none fits
	// A fit that costs no more than this is not worth trying another background for.
	convincing = 4
)

func induce(ctx context.Context, examples []grid.Pair, queries []grid.Grid) (rules []grid.Rule) {
	for _, r := range induceRules(ctx, examples, queries) {
		rules = append(rules, r)
	}
	return rules
}

func induceRules(ctx context.Context, examples []grid.Pair, queries []grid.Grid) []rule {
	if !repainted(examples) {
		return nil
	}
	var attempts []attempt
	var partial []cover
	work := 0
	for _, ground := range backgrounds(examples, queries) {
		t := newTask(ground, examples, queries)
		t.work = work / 2 // a less likely background gets less
		fits, near := t.search(ctx)
		attempts, partial, work = append(attempts, t.attempts(ctx, fits)...), append(partial, near...), t.work
		if ctx.Err() != nil || slices.ContainsFunc(attempts, func(a attempt) bool { return a.rule.Cost() <= convincing }) {
			break
		}
	}
	if len(attempts) > 0 {
		return distinct(attempts)
	}
	slices.SortStableFunc(partial, byPromise)
	var rules []rule
	for _, c := range partial[:min(len(partial), maxPartial)] {
		rules = append(rules, c.rule)
	}
	return rules
}

// repainted reports whether the examples keep their sizes and change some cell.
func repainted(examples []grid.Pair) bool {
	changed := false
	for _, e := range examples {
		if !grid.SameSize(e.Input, e.Output) {
			return false
		}
		changed = changed || !e.Input.Equal(e.Output)
	}
	return changed
}

// backgrounds returns the likely backgrounds, likeliest first: of the colours
// that every input has, the commonest and the most painted over; and each
// grid's own commonest colour.
func backgrounds(examples []grid.Pair, queries []grid.Grid) []grid.Role {
	inputs := slices.Clone(queries)
	var area, painted grid.Histogram
	for _, e := range examples {
		inputs = append(inputs, e.Input)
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
		if 6*area[c] >= total {
			add(grid.Role(c))
		}
	}
	add(grid.Commonest)
	return all
}
