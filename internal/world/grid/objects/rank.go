package objects

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Many rules fit a few examples. This file varies the rules that the search found, to find simpler ones, and ones that
// change the queries in the way that the examples were changed.

// fits reports whether a rule gets every example right, unless ctx ends first.
func (in *induction) fits(ctx context.Context, r rule) bool {
	for i, e := range in.examples {
		if ctx.Err() != nil {
			return false
		}
		if got, ok := r.paint(in.boards[i]); !ok || !got.Equal(e.Output) {
			return false
		}
	}
	return true
}

// simplify makes a rule cheaper for as long as it still fits. That is often possible because the search chooses each
// clause without knowing those that will come before it.
func (in *induction) simplify(ctx context.Context, r rule) rule {
	for again := len(r.clauses) > 1; again; {
		again = false
		for _, simpler := range r.simplifications() {
			if simpler.Cost() < r.Cost() && in.fits(ctx, simpler) {
				r, again = simpler, true
				break
			}
		}
	}
	return r
}

// with returns the rule with one clause changed.
func (r rule) with(i int, change func(*clause)) rule {
	r.clauses = slices.Clone(r.clauses)
	r.clauses[i].filter = slices.Clone(r.clauses[i].filter)
	change(&r.clauses[i])
	return r
}

// simplifications returns the rules that differ from r in one way: a clause is dropped; a condition is dropped, and its
// clause perhaps moved to the start; or a clause takes another's segmentation and filter.
func (r rule) simplifications() (all []rule) {
	for i, c := range r.clauses {
		rest := slices.Delete(slices.Clone(r.clauses), i, i+1)
		all = append(all, rule{background: r.background, clauses: rest})
		sunk := rule{background: r.background, clauses: append([]clause{c}, rest...)}
		for j := range c.filter {
			drop := func(c *clause) { c.filter = slices.Delete(c.filter, j, j+1) }
			all = append(all, r.with(i, drop), sunk.with(0, drop))
		}
		for _, other := range rest {
			all = append(all, r.with(i, func(c *clause) { c.segmentation, c.filter = other.segmentation, other.filter }))
		}
	}
	return all
}

// variations returns rules that may fit as well as r but answer differently. Each replaces one segmentation, action or
// condition of r wherever it occurs, or restricts one clause to the background.
func (in *induction) variations(r rule) (all []rule) {
	vary := func(change func(*clause)) {
		v := r
		for i := range r.clauses {
			v = v.with(i, change)
		}
		all = append(all, v)
	}
	for i, c := range r.clauses {
		if !slices.ContainsFunc(r.clauses[:i], func(d clause) bool { return d.segmentation == c.segmentation }) {
			for _, s := range segmentations {
				if !s.localOnly && s != c.segmentation {
					vary(func(d *clause) { replace(&d.segmentation, c.segmentation, s) })
				}
			}
		}
		for _, a := range in.sameActions[c.action] {
			vary(func(d *clause) { replace(&d.action, c.action, a) })
		}
		for _, old := range c.filter {
			for _, cond := range in.sameConditions[old] {
				vary(func(d *clause) {
					for j := range d.filter {
						replace(&d.filter[j], old, cond)
					}
				})
			}
		}
		if c.clip == anywhere {
			all = append(all, r.with(i, func(c *clause) { c.clip = onBackground }))
		}
	}
	return all
}

func replace[T comparable](field *T, old, with T) {
	if *field == old {
		*field = with
	}
}

// A fitted is a rule that fits, and its answers to the queries.
type fitted struct {
	rule    rule
	answers []grid.Grid
}

// answer applies the cheapest fits and their variations to the queries, and sets each rule's penalty.
func (in *induction) answer(ctx context.Context, fits []rule) (all []fitted) {
	if len(fits) == 0 {
		return nil
	}
	const kept, varied = 10, 2 // how many fits are answered, and how many of those are varied
	slices.SortStableFunc(fits, func(a, b rule) int { return cmp.Compare(a.Cost(), b.Cost()) })
	fits = fits[:min(len(fits), kept)]
	for _, r := range slices.Clone(fits[:min(len(fits), varied)]) {
		for _, v := range in.variations(r) {
			if in.fits(ctx, v) {
				fits = append(fits, v)
			}
		}
	}
	always, ever := ^facts(0), facts(0)
	for i, e := range in.examples {
		seen := factsOf(in.boards[i], e.Output)
		always, ever = always&seen, ever|seen
	}
	for _, r := range fits {
		f := fitted{rule: r}
		for _, q := range in.boards[len(in.examples):] {
			answer, _ := r.paint(q) // a query that the rule fails on stays as it is, which is penalised
			seen := factsOf(q, answer)
			f.rule.penalty = max(f.rule.penalty, (always&^seen | seen&^ever).cost(len(in.examples)))
			f.answers = append(f.answers, answer)
		}
		all = append(all, f)
		if ctx.Err() != nil {
			break
		}
	}
	return all
}

// facts is a set of facts about how an output differs from its input, with a bit for each. A fact that holds in every
// example is expected to hold for a query, and one that holds in none is expected not to.
type facts uint32

// changes is the first fact: that the output differs at all.
const changes facts = 1

// cost is the penalty for an answer that goes against these facts. It grows with the number of examples, since a few
// may share a fact by chance.
func (broken facts) cost(examples int) float64 {
	const (
		unchangedCost = 3    // if the answer is just the query
		factCost      = 0.15 // for each fact, and each example after the first
		most          = 4    // facts, and examples, that count
	)
	return unchangedCost*float64(broken&changes) + factCost*float64(min(examples-1, most)*min(bits.OnesCount32(uint32(broken)), most))
}

func factsOf(before *board, output grid.Grid) (t facts) {
	after := newBoard(output, grid.Role(before.background))
	var drawn, erased, repainted, kept bool
	for i, from := range before.Cells {
		to := after.Cells[i]
		drawn = drawn || from == before.background && to != from
		erased = erased || to == before.background && to != from
		repainted = repainted || from != before.background && to != before.background && to != from
		kept = kept || from != before.background && to == from
	}
	had, has := before.counts.Palette(), after.counts.Palette()
	groupsIn, groupsOut := len(before.segment(groups).objects), len(after.segment(groups).objects)
	whole := after.segment(allForeground).objects
	symmetric := func(pose grid.Pose) bool {
		return len(whole) == 1 && whole[0].hash(pose, true) == whole[0].hash(grid.Same, true)
	}
	for i, holds := range []bool{
		drawn || erased || repainted, drawn, erased, repainted, kept,
		before.counts.Total() == after.counts.Total(), before.counts == after.counts, had&^has != 0, has&^had != 0,
		groupsOut == groupsIn, groupsOut == 1, len(before.segment(parts8).objects) == len(after.segment(parts8).objects),
		symmetric(grid.FlipX) || symmetric(grid.FlipY),
	} {
		t |= facts(grid.OneIf(holds)) << i
	}
	return t
}

// distinct returns the cheapest few rules that answer the queries differently.
func distinct(found []fitted) (rules []grid.Rule) {
	slices.SortStableFunc(found, func(f, b fitted) int { return cmp.Compare(f.rule.Cost(), b.rule.Cost()) })
	for i, f := range found {
		repeats := func(b fitted) bool { return slices.EqualFunc(f.answers, b.answers, grid.Grid.Equal) }
		if len(rules) < maxRules && !slices.ContainsFunc(found[:i], repeats) {
			rules = append(rules, f.rule)
		}
	}
	return rules
}
