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
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// Mechanisms are the object rules, for tasks whose outputs have their inputs' sizes.
var Mechanisms = []grid.Mechanism{{Name: "objects", Induce: induce, Parse: parse}}

const (
	maxRules = 3 // that induce returns
	// A fit that costs no more than this is not worth trying another background for.
	convincing = 5
	// idleCost is added for a query that a rule leaves as it is, which is seldom the answer.
	idleCost = 4
)

func induce(ctx context.Context, examples []grid.Pair, queries []grid.Grid) []grid.Rule {
	if !repainted(examples) {
		return nil
	}
	var fits []rule
	var nearest cover
	for _, ground := range backgrounds(examples, queries) {
		found, near := newTask(ground, examples, queries).search(ctx)
		fits = append(fits, found...)
		if near.promise() > nearest.promise() {
			nearest = near
		}
		if ctx.Err() != nil || slices.ContainsFunc(found, func(r rule) bool { return r.Cost() <= convincing }) {
			break
		}
	}
	if len(fits) == 0 && nearest.share >= 0.5 {
		return []grid.Rule{nearest.rule}
	}
	return distinct(ctx, fits, queries)
}

// repainted reports whether the examples keep their sizes and change some cell.
func repainted(examples []grid.Pair) bool {
	changed := false
	for _, e := range examples {
		if e.Input.W != e.Output.W || e.Input.H != e.Output.H || len(e.Input.Cells) == 0 {
			return false
		}
		changed = changed || !e.Input.Equal(e.Output)
	}
	return changed
}

// distinct returns the likeliest rules that answer the queries differently.
func distinct(ctx context.Context, fits []rule, queries []grid.Grid) []grid.Rule {
	type attempt struct {
		rule    rule
		answers []grid.Grid
		cost    float64
	}
	slices.SortStableFunc(fits, func(a, b rule) int { return cmp.Compare(a.Cost(), b.Cost()) })
	var attempts []attempt
	for _, r := range fits[:min(len(fits), 4*maxRules)] {
		a := attempt{rule: r, cost: r.Cost()}
		for _, q := range queries {
			answer, ok := r.Apply(q)
			if !ok || answer.Equal(q) {
				a.cost += idleCost
			}
			a.answers = append(a.answers, answer)
		}
		if !slices.ContainsFunc(attempts, func(b attempt) bool { return slices.EqualFunc(a.answers, b.answers, grid.Grid.Equal) }) {
			attempts = append(attempts, a)
		}
		if ctx.Err() != nil {
			break
		}
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(a.cost, b.cost) })
	var rules []grid.Rule
	for _, a := range attempts[:min(len(attempts), maxRules)] {
		rules = append(rules, a.rule)
	}
	return rules
}

// backgrounds returns the likely backgrounds, likeliest first: of the colours
// that every input has, the commonest and the most painted over; and each
// grid's own commonest colour.
func backgrounds(examples []grid.Pair, queries []grid.Grid) []background {
	inputs := slices.Clone(queries)
	var area, painted [grid.Colours]int
	for _, e := range examples {
		inputs = append(inputs, e.Input)
		for i, c := range e.Input.Cells {
			area[c]++
			if c != e.Output.Cells[i] {
				painted[c]++
			}
		}
	}
	total := 0
	for _, n := range area {
		total += n
	}
	for _, g := range inputs {
		for c, n := range g.Histogram() {
			if n == 0 {
				area[c], painted[c] = 0, 0
			}
		}
	}
	var all []background
	add := func(b background) {
		same := func(other background) bool {
			return !slices.ContainsFunc(inputs, func(g grid.Grid) bool { return b.of(g) != other.of(g) })
		}
		if !slices.ContainsFunc(all, same) {
			all = append(all, b)
		}
	}
	for _, c := range []uint8{commonest(area), commonest(painted)} {
		if 6*area[c] >= total {
			add(background(c))
		}
	}
	add(varying)
	return all
}
