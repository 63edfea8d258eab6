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

const anyInk = 1<<noInk - 1

// extend returns the best few ways to add a clause to a partial rule, within a limit on the whole rule's cost.
func (t *induction) extend(ctx context.Context, from partialRule, tables []*table, limit float64) (rules []partialRule) {
	st := extender{induction: t, from: from, left: t.changed - from.fixed, budget: limit - from.rule.Cost()}
	for _, s := range tables {
		n := len(s.objects)
		st.table, st.costs, st.gains, st.good, st.bad = s, nil, make([]int, n), grid.NewBits(n), grid.NewBits(n)
		for i := range s.drawings {
			if ctx.Err() != nil || t.work > maxWork {
				break
			}
			st.consider(ctx, &s.drawings[i])
		}
	}
	for _, o := range st.best {
		rules = append(rules, o.partialRule)
	}
	return rules
}

// score is the cells that a clause fixes for each unit of cost; higher is better. A clause that finishes the rule saves
// the cost of another, so its cells count double.
func (st *extender) score(gain int, cost float64) float64 {
	const overhead = 0.5 // keeps a very cheap clause that fixes little from winning
	if gain >= st.left {
		gain = 2 * st.left
	}
	return float64(gain) / (cost + overhead)
}

// worthwhile reports whether a clause that fixes so many cells, at some cost, could be among the best.
func (st *extender) worthwhile(gain int, cost float64) bool {
	const slack = 3 // it must fix at least a third as many cells for its cost as would finish the rule within the budget
	return cost <= st.budget && slack*float64(gain)*st.budget >= float64(st.left)*cost &&
		(len(st.best) < branching || st.score(gain, cost) > st.best[branching-1].score)
}

// An unfiltered is a clause whose filter is still to be chosen.
type unfiltered struct {
	drawing    *drawing
	inkColours inkColours
	clip       clip
	cost       float64
}

// consider tries one action's drawing with each clip and ink.
func (st *extender) consider(ctx context.Context, t *drawing) {
	base := drawingCost(st.table.segmentation, t.action, st.from.rule.clauses)
	if !st.worthwhile(min(t.hits, st.left), base) {
		return
	}
	touchesForeground, recolours := st.computeEffects(t), t.action.recolours && st.repaints
	for c := range clip(len(clips)) {
		if c != anywhere && !touchesForeground || c == onForeground && !recolours {
			continue
		}
		// Move the effects that could fix cells to the front, so that the loop over inks reads only those.
		effects, gaining, bound := st.effects[c], 0, 0
		for i, v := range effects {
			if v.gain > 0 && v.inks != 0 {
				effects[i], effects[gaining] = effects[gaining], v
				gaining++
				bound += int(v.gain)
			}
		}
		for _, k := range st.table.inks {
			cost := base + clips[c].cost + k.ink.cost
			if !st.worthwhile(bound, cost) {
				continue
			}
			st.work += gaining
			gain := 0
			for _, v := range effects[:gaining] {
				gain += int(v.gain) * int(v.inks>>k.colours[v.object]&1)
			}
			if st.worthwhile(gain, cost) {
				st.filter(ctx, unfiltered{t, k, c, cost}, gain)
			}
		}
	}
}

// computeEffects sets the effects of a drawing, and reports whether it writes to any foreground cell that is not yet
// painted.
func (st *extender) computeEffects(t *drawing) (touchesForeground bool) {
	st.work += len(t.writes) + 2*len(t.ends)
	for c := range st.effects {
		st.effects[c] = st.effects[c][:0]
	}
	for i := range t.ends {
		background := effect{int32(i), 0, anyInk}
		components := background
		if t.unfixable.Has(i) {
			background.inks = 0
		}
		for _, s := range t.of(i) {
			if st.from.painted.Has(int(s.cell)) {
				continue
			}
			c, v := st.cells[s.cell], &background
			if !c.background {
				v, touchesForeground = &components, true
			}
			v.inks &= c.inks(s.colour)
			v.gain += int32(grid.OneIf(c.changed))
		}
		both := effect{int32(i), background.gain + components.gain, background.inks & components.inks}
		for c, v := range [...]effect{anywhere: both, onBackground: background, onForeground: components} {
			if v.inks != anyInk {
				st.effects[c] = append(st.effects[c], v)
			}
		}
	}
	return touchesForeground
}

const (
	cheapestCondition = 0.15 // a lower bound, even with the discount for reuse
	pairCost          = 0.4  // for each condition after the first, since a pair is likelier to fit by chance
)

// filter offers a clause with the best filter, of up to two conditions, that excludes every object for which it is
// wrong. Gain is the most cells that it could fix.
func (st *extender) filter(ctx context.Context, d unfiltered, gain int) {
	clear(st.good)
	clear(st.bad)
	st.work += len(st.effects[d.clip])
	for _, v := range st.effects[d.clip] {
		switch i, colour := int(v.object), d.inkColours.colours[v.object]; {
		case colour == noInk:
		case v.inks>>colour&1 == 0:
			st.bad.Add(i)
		case v.gain > 0:
			st.good.Add(i)
			st.gains[i] = int(v.gain)
		}
	}
	if st.bad.Count() == 0 {
		st.offer(d, nil)
		return
	}
	if !st.worthwhile(gain, d.cost+cheapestCondition) {
		return
	}
	if st.costs == nil {
		for _, v := range st.table.conditions(ctx) {
			st.costs = append(st.costs, conditionCost(v.condition, st.from.rule.clauses)+v.penalty)
		}
	}
	only, score := st.separate(gain, d.cost)
	if only >= 0 {
		st.offer(d, []int{only})
	}
	if cost := d.cost + pairCost + 4*cheapestCondition; !st.worthwhile(gain, cost) || st.score(gain, cost) <= score {
		return
	}
	if first := st.purest(); first >= 0 {
		passed := st.table.matches[first].passed
		st.good.And(st.good, passed)
		st.bad.And(st.bad, passed)
		if second, better := st.separate(gain, d.cost+pairCost+st.costs[first]); better > score {
			st.offer(d, []int{first, second})
		}
	}
}

// separate returns the index of the best match that has no bad object, and its score, or -1. Bound is the most cells
// that any could fix.
func (st *extender) separate(bound int, cost float64) (best int, score float64) {
	best = -1
	st.work += 2 * len(st.costs)
	for i, extra := range st.costs {
		passed := st.table.matches[i].passed
		if passed.Intersects(st.bad) || st.score(bound, cost+extra) <= score {
			continue
		}
		st.work += len(passed)
		if gain := passed.SumCommon(st.good, st.gains); st.worthwhile(gain, cost+extra) && st.score(gain, cost+extra) > score {
			best, score = i, st.score(gain, cost+extra)
		}
	}
	return best, score
}

// purest returns the index of the best match for the first of two conditions, or -1. It has at least half of the good
// objects, and few bad ones.
func (st *extender) purest() int {
	best, top, good := -1, 0.0, st.good.Count()
	st.work += len(st.costs) * (2 + len(st.good))
	for i, extra := range st.costs {
		passed := st.table.matches[i].passed
		kept := passed.CountCommon(st.good)
		if 2*kept < good {
			continue
		}
		if wrong := passed.CountCommon(st.bad); wrong > 0 {
			if purity := float64(kept) / math.Sqrt(math.Sqrt(float64(wrong))) / (1 + extra); purity > top {
				best, top = i, purity
			}
		}
	}
	return best
}

// offer keeps a clause with the conditions of some matches, if it is among the best. It counts the fixed cells afresh,
// since the writes for different objects may overlap.
func (st *extender) offer(d unfiltered, matches []int) {
	s, next := st.table, st.from
	next.painted = slices.Clone(next.painted)
	st.work += len(d.drawing.writes) + len(s.objects)
	var objects, examples int
	last := int32(-1)
	for i, colour := range d.inkColours.colours {
		if colour == noInk || slices.ContainsFunc(matches, func(j int) bool { return !s.matches[j].passed.Has(i) }) {
			continue
		}
		before := next.fixed
		for _, write := range d.drawing.of(i) {
			if c := st.cells[write.cell]; d.clip.allows(c.background) && !next.painted.Has(int(write.cell)) {
				next.painted.Add(int(write.cell))
				next.fixed += grid.OneIf(c.changed)
			}
		}
		if next.fixed > before {
			objects++
			examples += grid.OneIf(s.bases[i] != last)
			last = s.bases[i]
		}
	}
	c := clause{segmentation: s.segmentation, action: d.drawing.action, ink: d.inkColours.ink, clip: d.clip}
	const thinSupport = 0.5 // the penalty for working on only one object, and for working in only one example
	c.penalty = thinSupport * float64(grid.OneIf(objects == 1))
	if examples == 1 && len(st.examples) > 1 {
		c.penalty += thinSupport + thinSupport*d.drawing.action.cost
	}
	for _, j := range matches {
		c.filter = append(c.filter, s.matches[j].condition)
	}
	gain, cost := next.fixed-st.from.fixed, c.cost(st.from.rule.clauses)
	for _, j := range matches {
		cost += s.matches[j].penalty
	}
	if st.worthwhile(gain, cost) {
		next.rule.clauses = append([]clause{c}, next.rule.clauses...)
		next.share = float64(next.fixed) / float64(st.changed)
		o := option{next, st.score(gain, cost), next.painted.Hash(0)}
		// Of unfinished rules that paint the same cells, only the best stays.
		same := func(other option) bool { return other.key == o.key && o.fixed < st.changed }
		st.best = grid.KeepBest(st.best, o, branching, func(o option) float64 { return -o.score }, same)
	}
}
