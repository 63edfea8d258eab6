package objects

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A step finds the best clauses to put under a cover.
type step struct {
	*task
	from   cover
	left   int     // changed cells still to mend
	budget float64 // for the new clause
	best   []option

	// The rest is about the sheet and the trial in hand.
	sheet    *sheet
	prices   []float64             // by sieve
	verdicts [len(clips)][]verdict // of the objects that paint something
	gains    []int                 // by object
	good     grid.Bits
	bad      grid.Bits
}

// An option is a longer cover, and the cells that it gains for each unit of cost.
type option struct {
	cover
	merit float64
	key   uint64
}

// A verdict is what an object's strokes would do to the cells that no clause has painted.
type verdict struct {
	object int32
	gain   int32
	inks   uint16 // a bit for each with which they are all right
}

const anyInk = 1<<noInk - 1

func (t *task) extend(ctx context.Context, from cover, sheets []*sheet, limit float64) (covers []cover) {
	st := step{task: t, from: from, left: t.changed - from.mended, budget: limit - from.rule.Cost()}
	for _, s := range sheets {
		n := len(s.objects)
		st.sheet, st.prices, st.gains, st.good, st.bad = s, nil, make([]int, n), grid.NewBits(n), grid.NewBits(n)
		for i := range s.trials {
			if ctx.Err() != nil || t.work > maxWork {
				break
			}
			st.consider(ctx, &s.trials[i])
		}
	}
	for _, o := range st.best {
		covers = append(covers, o.cover)
	}
	return covers
}

// merit ranks clauses. One that finishes the cover saves the cost of another, so it counts double.
func (st *step) merit(gain int, cost float64) float64 {
	if gain >= st.left {
		gain = 2 * st.left
	}
	return float64(gain) / (cost + 0.5)
}

// worthwhile reports whether a clause could be among the best. It must mend at
// least a third as fast as would finish within the budget.
func (st *step) worthwhile(gain int, cost float64) bool {
	return cost <= st.budget && 3*float64(gain)*st.budget >= float64(st.left)*cost &&
		(len(st.best) < branching || st.merit(gain, cost) > st.best[branching-1].merit)
}

// A draft is a clause that lacks its filter.
type draft struct {
	trial  *trial
	inking inking
	clip   clip
	cost   float64
}

// consider offers the clauses that one trial makes with each clip and ink.
func (st *step) consider(ctx context.Context, t *trial) {
	base := drawingCost(st.sheet.segmentation, t.action, st.from.rule.clauses)
	if !st.worthwhile(min(t.reach, st.left), base) {
		return
	}
	touchesFigures, tints := st.judge(t), t.action.tints && st.repaints
	for c := range clip(len(clips)) {
		if c != anywhere && !touchesFigures || c == onFigures && !tints {
			continue
		}
		// Those that gain go first, for the inks look at them alone.
		verdicts, gaining, bound := st.verdicts[c], 0, 0
		for i, v := range verdicts {
			if v.gain > 0 && v.inks != 0 {
				verdicts[i], verdicts[gaining] = verdicts[gaining], v
				gaining++
				bound += int(v.gain)
			}
		}
		for _, k := range st.sheet.inks {
			cost := base + clips[c].cost + k.ink.cost
			if !st.worthwhile(bound, cost) {
				continue
			}
			st.work += gaining
			gain := 0
			for _, v := range verdicts[:gaining] {
				gain += int(v.gain) * int(v.inks>>k.colours[v.object]&1)
			}
			if st.worthwhile(gain, cost) {
				st.filter(ctx, draft{t, k, c, cost}, gain)
			}
		}
	}
}

// judge sets the verdicts, and reports whether any stroke on a figure counts.
func (st *step) judge(t *trial) (touchesFigures bool) {
	st.work += len(t.strokes) + 2*len(t.ends)
	for c := range st.verdicts {
		st.verdicts[c] = st.verdicts[c][:0]
	}
	for i := range t.ends {
		ground := verdict{int32(i), 0, anyInk}
		figures := ground
		if t.stray.Has(i) {
			ground.inks = 0
		}
		for _, s := range t.of(i) {
			if st.from.painted.Has(int(s.cell)) {
				continue
			}
			c, v := st.cells[s.cell], &ground
			if !c.ground {
				v, touchesFigures = &figures, true
			}
			v.inks &= c.inks(s.colour)
			v.gain += int32(count(c.changed))
		}
		both := verdict{int32(i), ground.gain + figures.gain, ground.inks & figures.inks}
		for c, v := range [...]verdict{anywhere: both, onGround: ground, onFigures: figures} {
			if v.inks != anyInk {
				st.verdicts[c] = append(st.verdicts[c], v)
			}
		}
	}
	return touchesFigures
}

const (
	cheapestCondition = 0.15 // even when it is repeated
	pairCost          = 0.4  // for there being many more pairs than single conditions
)

// filter offers the draft with the best filter that keeps out the objects for which it is wrong.
func (st *step) filter(ctx context.Context, d draft, gain int) {
	clear(st.good)
	clear(st.bad)
	st.work += len(st.verdicts[d.clip])
	for _, v := range st.verdicts[d.clip] {
		switch i, colour := int(v.object), d.inking.colours[v.object]; {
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
	if st.prices == nil {
		for _, v := range st.sheet.conditions(ctx) {
			st.prices = append(st.prices, conditionCost(v.condition, st.from.rule.clauses)+v.doubt)
		}
	}
	only, merit := st.separate(gain, d.cost)
	if only >= 0 {
		st.offer(d, []int{only})
	}
	if cost := d.cost + pairCost + 4*cheapestCondition; !st.worthwhile(gain, cost) || st.merit(gain, cost) <= merit {
		return
	}
	if first := st.purest(); first >= 0 {
		passed := st.sheet.sieves[first].passed
		st.good.And(st.good, passed)
		st.bad.And(st.bad, passed)
		if second, better := st.separate(gain, d.cost+pairCost+st.prices[first]); better > merit {
			st.offer(d, []int{first, second})
		}
	}
}

// separate returns the best sieve that lets no bad object through, or -1.
func (st *step) separate(bound int, cost float64) (best int, merit float64) {
	best = -1
	st.work += 2 * len(st.prices)
	for i, price := range st.prices {
		passed := st.sheet.sieves[i].passed
		if passed.Meets(st.bad) || st.merit(bound, cost+price) <= merit {
			continue
		}
		st.work += len(passed)
		if gain := passed.Weigh(st.good, st.gains); st.worthwhile(gain, cost+price) && st.merit(gain, cost+price) > merit {
			best, merit = i, st.merit(gain, cost+price)
		}
	}
	return best, merit
}

// purest returns the sieve to start a pair with, or -1: it keeps most good objects, and few bad ones.
func (st *step) purest() int {
	best, top, good := -1, 0.0, st.good.Count()
	st.work += len(st.prices) * (2 + len(st.good))
	for i, price := range st.prices {
		passed := st.sheet.sieves[i].passed
		kept := passed.Common(st.good)
		if 2*kept < good {
			continue
		}
		if wrong := passed.Common(st.bad); wrong > 0 {
			if purity := float64(kept) / math.Sqrt(math.Sqrt(float64(wrong))) / (1 + price); purity > top {
				best, top = i, purity
			}
		}
	}
	return best
}

// offer counts a clause's gain exactly, since objects' strokes may overlap, and keeps it if it is among the best.
func (st *step) offer(d draft, sieves []int) {
	s, next := st.sheet, st.from
	next.painted = slices.Clone(next.painted)
	st.work += len(d.trial.strokes) + len(s.objects)
	var objects, examples int
	last := int32(-1)
	for i, colour := range d.inking.colours {
		if colour == noInk || slices.ContainsFunc(sieves, func(j int) bool { return !s.sieves[j].passed.Has(i) }) {
			continue
		}
		before := next.mended
		for _, stroke := range d.trial.of(i) {
			if c := st.cells[stroke.cell]; d.clip.allows(c.ground) && !next.painted.Has(int(stroke.cell)) {
				next.painted.Add(int(stroke.cell))
				next.mended += count(c.changed)
			}
		}
		if next.mended > before {
			objects++
			examples += count(s.bases[i] != last)
			last = s.bases[i]
		}
	}
	c := clause{segmentation: s.segmentation, action: d.trial.action, ink: d.inking.ink, clip: d.clip}
	c.doubt = 0.5 * float64(count(objects == 1))
	if examples == 1 && len(st.examples) > 1 {
		c.doubt += 0.5 + 0.5*d.trial.action.cost
	}
	for _, j := range sieves {
		c.filter = append(c.filter, s.sieves[j].condition)
	}
	gain, cost := next.mended-st.from.mended, c.cost(st.from.rule.clauses)
	for _, j := range sieves {
		cost += s.sieves[j].doubt
	}
	if st.worthwhile(gain, cost) {
		next.rule.clauses = append([]clause{c}, next.rule.clauses...)
		next.share = float64(next.mended) / float64(st.changed)
		st.keep(option{next, st.merit(gain, cost), next.painted.Hash(0)})
	}
}

// keep ranks an option. Of unfinished covers that paint the same cells, only the best stays.
func (st *step) keep(o option) {
	if i := slices.IndexFunc(st.best, func(b option) bool { return b.key == o.key }); i >= 0 && o.mended < st.changed {
		if st.best[i].merit >= o.merit {
			return
		}
		st.best = slices.Delete(st.best, i, i+1)
	}
	st.best = append(st.best, o)
	slices.SortStableFunc(st.best, func(a, b option) int { return cmp.Compare(b.merit, a.merit) })
	st.best = st.best[:min(len(st.best), branching)]
}
