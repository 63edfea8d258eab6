package objects

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An extender finds the best clauses to add beneath a partial rule.
type extender struct {
	*induction
	from   partialRule
	left   int     // the cells that must still change
	budget float64 // the most that the new clause may cost
	best   []option

	// The other fields are scratch space for the table and the drawing being considered.
	table   *table
	costs   []float64            // by match, given the clauses already chosen
	effects [len(clips)][]effect // by clip, for the objects that paint something
	gains   []int                // by object
	good    grid.Bits            // the objects for which the clause is right and makes a change
	bad     grid.Bits            // the objects for which it is wrong
}

// An option is a partial rule with one more clause.
type option struct {
	partialRule
	score float64 // see extender.score
	key   uint64  // a hash of the painted cells
}

// An effect is what the writes for one object would do to the cells that no clause has painted yet.
type effect struct {
	object int32
	gain   int32  // how many of them must change
	inks   uint16 // a bit for each ink with which they would all be right
}

// anyInk has a bit for each colour, and one for asDrawn.
const anyInk = 1<<noInk - 1

// extend returns the best few ways to add a clause to a partial rule, within a limit on the whole rule's cost.
func (in *induction) extend(ctx context.Context, from partialRule, tables []*table, limit float64) (rules []partialRule) {
	x := extender{induction: in, from: from, left: in.changed - from.fixed, budget: limit - from.rule.Cost()}
	for _, t := range tables {
		n := len(t.objects)
		x.table, x.costs, x.gains, x.good, x.bad = t, nil, make([]int, n), grid.NewBits(n), grid.NewBits(n)
		for i := range t.drawings {
			if ctx.Err() != nil || in.work > maxWork {
				break
			}
			x.consider(ctx, &t.drawings[i])
		}
	}
	for _, o := range x.best {
		rules = append(rules, o.partialRule)
	}
	return rules
}

// score is the cells that a clause fixes for each unit of cost; higher is better. A clause that finishes the rule saves
// the cost of another, so its cells count double.
func (x *extender) score(gain int, cost float64) float64 {
	const overhead = 0.5 // keeps a very cheap clause that fixes little from winning
	if gain >= x.left {
		gain = 2 * x.left
	}
	return float64(gain) / (cost + overhead)
}

// worthwhile reports whether a clause that fixes so many cells, at some cost, could be among the best.
func (x *extender) worthwhile(gain int, cost float64) bool {
	const slack = 3 // it must fix at least a third as many cells for its cost as would finish the rule within the budget
	return cost <= x.budget && slack*float64(gain)*x.budget >= float64(x.left)*cost &&
		(len(x.best) < branching || x.score(gain, cost) > x.best[branching-1].score)
}

// An unfiltered is a clause whose filter is still to be chosen.
type unfiltered struct {
	drawing    *drawing
	inkColours inkColours
	clip       clip
	cost       float64
}

// consider tries one action's drawing with each clip and ink.
func (x *extender) consider(ctx context.Context, d *drawing) {
	base := drawingCost(x.table.segmentation, d.action, x.from.rule.clauses)
	if !x.worthwhile(min(d.hits, x.left), base) {
		return
	}
	touchesForeground, recolours := x.computeEffects(d), d.action.recolours && x.repaints
	for c := range clip(len(clips)) {
		if c != anywhere && !touchesForeground || c == onForeground && !recolours {
			continue
		}
		// Move the effects that could fix cells to the front, so that the loop over inks reads only those.
		effects, gaining, bound := x.effects[c], 0, 0
		for i, e := range effects {
			if e.gain > 0 && e.inks != 0 {
				effects[i], effects[gaining] = effects[gaining], e
				gaining++
				bound += int(e.gain)
			}
		}
		for _, k := range x.table.inks {
			cost := base + clips[c].cost + k.ink.cost
			if !x.worthwhile(bound, cost) {
				continue
			}
			x.work += gaining
			gain := 0
			for _, e := range effects[:gaining] {
				gain += int(e.gain) * int(e.inks>>k.colours[e.object]&1)
			}
			if x.worthwhile(gain, cost) {
				x.filter(ctx, unfiltered{d, k, c, cost}, gain)
			}
		}
	}
}

// computeEffects sets the effects of a drawing, and reports whether it writes to any foreground cell that is not yet
// painted.
func (x *extender) computeEffects(d *drawing) (touchesForeground bool) {
	x.work += len(d.writes) + 2*len(d.ends)
	for c := range x.effects {
		x.effects[c] = x.effects[c][:0]
	}
	for i := range d.ends {
		background := effect{int32(i), 0, anyInk}
		foreground := background
		if d.unfixable.Has(i) {
			background.inks = 0
		}
		for _, w := range d.of(i) {
			if x.from.painted.Has(int(w.cell)) {
				continue
			}
			c, e := x.cells[w.cell], &background
			if !c.background {
				e, touchesForeground = &foreground, true
			}
			e.inks &= c.inks(w.colour)
			e.gain += int32(grid.OneIf(c.changed))
		}
		both := effect{int32(i), background.gain + foreground.gain, background.inks & foreground.inks}
		for c, e := range [...]effect{anywhere: both, onBackground: background, onForeground: foreground} {
			if e.inks != anyInk {
				x.effects[c] = append(x.effects[c], e)
			}
		}
	}
	return touchesForeground
}

// The costs of a filter, which is the conditions that an object must meet for a clause to apply to it.
const (
	// cheapestCondition is the least that any condition costs, even one that is cheaper
	// because an earlier clause uses it. A clause that cannot afford it gets no filter.
	cheapestCondition = 0.15
	// pairCost is added for a second condition, since two are likelier than one to fit by chance.
	pairCost = 0.4
)

// filter completes the clause u and passes it to offer. If u paints a wrong cell for some objects, filter looks for the
// best one or two conditions that none of those objects meets. Gain is the most cells that u could fix.
func (x *extender) filter(ctx context.Context, u unfiltered, gain int) {
	clear(x.good)
	clear(x.bad)
	x.work += len(x.effects[u.clip])
	for _, e := range x.effects[u.clip] {
		switch i, colour := int(e.object), u.inkColours.colours[e.object]; {
		case colour == noInk:
		case e.inks>>colour&1 == 0:
			x.bad.Add(i)
		case e.gain > 0:
			x.good.Add(i)
			x.gains[i] = int(e.gain)
		}
	}
	if x.bad.Count() == 0 {
		x.offer(u, nil)
		return
	}
	if !x.worthwhile(gain, u.cost+cheapestCondition) {
		return
	}
	if x.costs == nil {
		for _, m := range x.table.conditions(ctx) {
			x.costs = append(x.costs, conditionCost(m.condition, x.from.rule.clauses)+m.penalty)
		}
	}
	only, score := x.separate(gain, u.cost)
	if only >= 0 {
		x.offer(u, []int{only})
	}
	// Look for a pair of conditions only if a fairly cheap one could beat the best single condition.
	if cost := u.cost + pairCost + 4*cheapestCondition; !x.worthwhile(gain, cost) || x.score(gain, cost) <= score {
		return
	}
	if first := x.purest(); first >= 0 {
		passed := x.table.matches[first].passed
		x.good.And(x.good, passed)
		x.bad.And(x.bad, passed)
		if second, better := x.separate(gain, u.cost+pairCost+x.costs[first]); better > score {
			x.offer(u, []int{first, second})
		}
	}
}

// separate returns the index of the best match that has no bad object, and its score, or -1. Bound is the most cells
// that any could fix.
func (x *extender) separate(bound int, cost float64) (best int, score float64) {
	best = -1
	x.work += 2 * len(x.costs)
	for i, extra := range x.costs {
		passed := x.table.matches[i].passed
		if passed.Intersects(x.bad) || x.score(bound, cost+extra) <= score {
			continue
		}
		x.work += len(passed)
		if gain := passed.SumCommon(x.good, x.gains); x.worthwhile(gain, cost+extra) && x.score(gain, cost+extra) > score {
			best, score = i, x.score(gain, cost+extra)
		}
	}
	return best, score
}

// purest returns the index of the best match for the first of two conditions, or -1. It has at least half of the good
// objects, and few bad ones.
func (x *extender) purest() int {
	best, top, good := -1, 0.0, x.good.Count()
	x.work += len(x.costs) * (2 + len(x.good))
	for i, extra := range x.costs {
		passed := x.table.matches[i].passed
		kept := passed.CountCommon(x.good)
		if 2*kept < good {
			continue
		}
		if wrong := passed.CountCommon(x.bad); wrong > 0 {
			if purity := float64(kept) / math.Sqrt(math.Sqrt(float64(wrong))) / (1 + extra); purity > top {
				best, top = i, purity
			}
		}
	}
	return best
}

// offer keeps a clause with the conditions of some matches, if it is among the best. It counts the fixed cells afresh,
// since the writes for different objects may overlap.
func (x *extender) offer(u unfiltered, matches []int) {
	t, next := x.table, x.from
	next.painted = slices.Clone(next.painted)
	x.work += len(u.drawing.writes) + len(t.objects)
	var objects, examples int
	last := int32(-1)
	for i, colour := range u.inkColours.colours {
		if colour == noInk || slices.ContainsFunc(matches, func(j int) bool { return !t.matches[j].passed.Has(i) }) {
			continue
		}
		before := next.fixed
		for _, w := range u.drawing.of(i) {
			if c := x.cells[w.cell]; u.clip.allows(c.background) && !next.painted.Has(int(w.cell)) {
				next.painted.Add(int(w.cell))
				next.fixed += grid.OneIf(c.changed)
			}
		}
		if next.fixed > before {
			objects++
			examples += grid.OneIf(t.bases[i] != last)
			last = t.bases[i]
		}
	}
	c := clause{segmentation: t.segmentation, action: u.drawing.action, ink: u.inkColours.ink, clip: u.clip}
	const thinSupport = 0.5 // the penalty for working on only one object, and for working in only one example
	c.penalty = grid.CostIf(objects == 1, thinSupport)
	if examples == 1 && len(x.examples) > 1 {
		c.penalty += thinSupport + thinSupport*u.drawing.action.cost
	}
	for _, j := range matches {
		c.filter = append(c.filter, t.matches[j].condition)
	}
	gain, cost := next.fixed-x.from.fixed, c.cost(x.from.rule.clauses)
	for _, j := range matches {
		cost += t.matches[j].penalty
	}
	if x.worthwhile(gain, cost) {
		next.rule.clauses = append([]clause{c}, next.rule.clauses...)
		next.share = float64(next.fixed) / float64(x.changed)
		o := option{next, x.score(gain, cost), next.painted.Hash(0)}
		// Of unfinished rules that paint the same cells, only the best stays.
		same := func(other option) bool { return other.key == o.key && o.fixed < x.changed }
		x.best = grid.KeepBest(x.best, o, branching, func(o option) float64 { return -o.score }, same)
	}
}
