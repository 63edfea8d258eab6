package objects

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Many rules fit a few examples. This file looks among the near relatives of
// those found for simpler ones, and for ones that treat the queries as the
// examples were treated.

// fits reports whether a rule gets every example right, unless ctx ends first.
func (t *task) fits(ctx context.Context, r rule) bool {
	for i, e := range t.examples {
		if ctx.Err() != nil {
			return false
		}
		if got, ok := r.paint(t.scenes[i]); !ok || !got.Equal(e.Output) {
			return false
		}
	}
	return true
}

// simplify makes a rule cheaper for as long as it fits. Going from the top
// down, the search needs filters to avoid cells that a later find would have hidden.
func (t *task) simplify(ctx context.Context, r rule) rule {
	for again := len(r.clauses) > 1; again; {
		again = false
		for _, simpler := range r.simplifications() {
			if simpler.Cost() < r.Cost() && t.fits(ctx, simpler) {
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

// simplifications drop a clause, drop a condition and sink its clause, or borrow another clause's objects.
func (r rule) simplifications() (all []rule) {
	for i, c := range r.clauses {
		rest := slices.Delete(slices.Clone(r.clauses), i, i+1)
		all = append(all, rule{ground: r.ground, clauses: rest})
		sunk := rule{ground: r.ground, clauses: append([]clause{c}, rest...)}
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

// variations change one choice of a rule, wherever it was made, for another that may fit as well.
func (t *task) variations(r rule) (all []rule) {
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
				if !s.plain && s != c.segmentation {
					vary(func(d *clause) { replace(&d.segmentation, c.segmentation, s) })
				}
			}
		}
		for _, a := range t.spareActions[c.action] {
			vary(func(d *clause) { replace(&d.action, c.action, a) })
		}
		for _, old := range c.filter {
			for _, cond := range t.spareConditions[old] {
				vary(func(d *clause) {
					for j := range d.filter {
						replace(&d.filter[j], old, cond)
					}
				})
			}
		}
		if c.clip == anywhere {
			all = append(all, r.with(i, func(c *clause) { c.clip = onGround }))
		}
	}
	return all
}

func replace[T comparable](choice *T, old, with T) {
	if *choice == old {
		*choice = with
	}
}

// An attempt is a rule that fits, and its answers to the queries.
type attempt struct {
	rule    rule
	answers []grid.Grid
}

// attempts answers the queries with the cheapest fits and their variations.
func (t *task) attempts(ctx context.Context, fits []rule) (all []attempt) {
	if len(fits) == 0 {
		return nil
	}
	const kept, varied = 10, 2
	slices.SortStableFunc(fits, func(a, b rule) int { return cmp.Compare(a.Cost(), b.Cost()) })
	fits = fits[:min(len(fits), kept)]
	for _, r := range slices.Clone(fits[:min(len(fits), varied)]) {
		for _, v := range t.variations(r) {
			if t.fits(ctx, v) {
				fits = append(fits, v)
			}
		}
	}
	always, ever := ^traits(0), traits(0)
	for i, e := range t.examples {
		seen := traitsOf(t.scenes[i], e.Output)
		always, ever = always&seen, ever|seen
	}
	for _, r := range fits {
		a := attempt{rule: r}
		for _, q := range t.scenes[len(t.examples):] {
			answer, _ := r.paint(q) // a query that the rule fails on stays as it is, which is a surprise
			seen := traitsOf(q, answer)
			a.rule.surprise = max(a.rule.surprise, (always&^seen | seen&^ever).cost(len(t.examples)))
			a.answers = append(a.answers, answer)
		}
		all = append(all, a)
		if ctx.Err() != nil {
			break
		}
	}
	return all
}

// traits has a bit for each of some facts about a change. What holds of every
// example's change is expected of a query's, and what holds of none is not.
type traits uint32

// changes is the first trait: that the output differs at all.
const changes traits = 1

// cost grows with the examples, since two may share a trait by chance.
func (odd traits) cost(examples int) float64 {
	return 3*float64(odd&changes) + 0.15*float64(min(examples-1, 4)*min(bits.OnesCount32(uint32(odd)), 4))
}

func traitsOf(in *scene, output grid.Grid) (t traits) {
	out := newScene(output, grid.Role(in.ground))
	var drawn, erased, repainted, kept bool
	for i, from := range in.Cells {
		to := out.Cells[i]
		drawn = drawn || from == in.ground && to != from
		erased = erased || to == in.ground && to != from
		repainted = repainted || from != in.ground && to != in.ground && to != from
		kept = kept || from != in.ground && to == from
	}
	had, has := in.counts.Palette(), out.counts.Palette()
	before, after := len(in.view(groups).objects), len(out.view(groups).objects)
	whole := out.view(everyFigure).objects
	symmetric := func(t grid.Pose) bool {
		return len(whole) == 1 && whole[0].hash(t, true) == whole[0].hash(grid.Same, true)
	}
	for i, holds := range []bool{
		drawn || erased || repainted, drawn, erased, repainted, kept, in.counts.Total() == out.counts.Total(), in.counts == out.counts,
		had&^has != 0, has&^had != 0, after == before, after == 1, symmetric(grid.FlipX) || symmetric(grid.FlipY),
		len(in.view(parts8).objects) == len(out.view(parts8).objects),
	} {
		t |= traits(count(holds)) << i
	}
	return t
}

// distinct returns the likeliest rules that answer the queries differently.
func distinct(attempts []attempt) (rules []rule) {
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(a.rule.Cost(), b.rule.Cost()) })
	for i, a := range attempts {
		repeats := func(b attempt) bool { return slices.EqualFunc(a.answers, b.answers, grid.Grid.Equal) }
		if len(rules) < maxRules && !slices.ContainsFunc(attempts[:i], repeats) {
			rules = append(rules, a.rule)
		}
	}
	return rules
}
