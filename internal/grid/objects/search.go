package objects

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// The search is a beam over stacks of clauses, built from the top down. A new
// clause goes under the others, so it must be right wherever they do not paint.

const (
	beamWidth = 4
	branching = 6
	// maxCost is the dearest rule worth finding: beyond it, a fit is memorised.
	maxCost = 12
	// slack is how much dearer than the best a rule may be, and still make a second attempt.
	slack = 1
)

// A cover is a rule that spoils nothing.
type cover struct {
	rule    rule
	painted set // of cells
	mended  int
	share   float64 // of the changed cells that are mended
}

// promise is the share mended for each unit of cost.
func (c cover) promise() float64 { return c.share / c.rule.Cost() }

// search returns the rules that fit, and the most promising that mends at least half.
func (t *task) search(ctx context.Context) (fits []rule, nearest cover) {
	sheets := t.sheets(ctx)
	beam := []cover{{rule: rule{ground: t.ground}, painted: newSet(len(t.cells))}}
	limit := float64(maxCost)
	for depth := 0; depth < maxClauses && len(beam) > 0; depth++ {
		var next []cover
		for _, c := range beam {
			for _, longer := range t.extend(ctx, c, sheets, limit) {
				if longer.mended < t.changed {
					next = append(next, longer)
					continue
				}
				r := t.simplify(ctx, longer.rule)
				fits = append(fits, r)
				limit = min(limit, r.Cost()+slack)
			}
		}
		slices.SortStableFunc(next, func(a, b cover) int { return cmp.Compare(b.promise(), a.promise()) })
		beam = nil
		seen := memo{}
		for _, c := range next {
			if c.share >= 0.5 && c.promise() > nearest.promise() {
				nearest = c
			}
			if len(beam) < beamWidth && c.rule.Cost()+reuse*clauseCost < limit && seen.fresh(c.painted.hash()) {
				beam = append(beam, c)
			}
		}
	}
	return fits, nearest
}

// simplify drops the clauses and conditions that a rule fits without, perhaps in another order.
// Going from the top down, the search needs filters to avoid cells that a later find would have hidden.
func (t *task) simplify(ctx context.Context, r rule) rule {
	for again := len(r.clauses) > 1; again && ctx.Err() == nil; {
		again = false
		for _, simpler := range r.simplifications() {
			if t.fits(simpler) {
				r, again = simpler, true
				break
			}
		}
	}
	return r
}

func (r rule) simplifications() (all []rule) {
	for i, c := range r.clauses {
		rest := slices.Delete(slices.Clone(r.clauses), i, i+1)
		all = append(all, rule{r.ground, rest, r.doubt})
		for j := range c.filter {
			looser := c
			looser.filter = slices.Delete(slices.Clone(c.filter), j, j+1)
			all = append(all, rule{r.ground, slices.Insert(slices.Clone(rest), 0, looser), r.doubt})
		}
	}
	return all
}

func (t *task) fits(r rule) bool {
	for i, e := range t.examples {
		if !r.paint(t.scenes[i]).Equal(e.Output) {
			return false
		}
	}
	return true
}

// A step finds the best clauses to put under a cover.
type step struct {
	*task
	from   cover
	budget float64 // for the new clause
	best   []option
	// The rest is scratch space, by object.
	onGround, onFigures, verdicts []verdict
	gains                         []int
}

// An option is a longer cover, and the cells that it gains for each unit of cost.
type option struct {
	cover
	merit float64
	key   uint64
}

// A verdict is what some strokes would do to the cells that no clause has painted.
type verdict struct {
	inks uint16 // a bit for each with which they are all right
	gain int
}

const anyInk = 1<<(noInk+1) - 1

func (t *task) extend(ctx context.Context, from cover, sheets []*sheet, limit float64) (covers []cover) {
	st := step{task: t, from: from, budget: limit - from.rule.Cost()}
	for _, s := range sheets {
		n := len(s.objects)
		st.onGround, st.onFigures, st.verdicts, st.gains = make([]verdict, n), make([]verdict, n), make([]verdict, n), make([]int, n)
		for i := range s.trials {
			if ctx.Err() != nil {
				return nil
			}
			st.consider(s, &s.trials[i])
		}
	}
	for _, o := range st.best {
		covers = append(covers, o.cover)
	}
	return covers
}

// merit ranks clauses. One that finishes the cover saves the cost of another, so it counts double.
func (st *step) merit(gain int, cost float64) float64 {
	left := st.changed - st.from.mended
	if gain >= left {
		gain = 2 * left
	}
	return float64(gain) / (cost + 0.5)
}

// worthwhile reports whether a clause could be among the best, and mends enough to finish within the budget.
func (st *step) worthwhile(gain int, cost float64) bool {
	return cost <= st.budget && gain > 0 && (len(st.best) < branching || st.merit(gain, cost) > st.best[branching-1].merit)
}

// consider offers the clauses that one trial makes with each clip and ink.
func (st *step) consider(s *sheet, t *trial) {
	base := drawingCost(s.segmentation, t.action, st.from.rule.clauses)
	if !st.worthwhile(len(t.strokes), base) {
		return
	}
	touchesFigures := st.judge(t)
	for c := range clip(len(clips)) {
		if c != anywhere && !touchesFigures || c == onFigures && !t.action.tints {
			continue
		}
		cost := base + clips[c].cost
		if !st.worthwhile(st.combine(c), cost) {
			continue
		}
		for _, k := range s.inks {
			gain := 0
			for i, v := range st.verdicts {
				st.gains[i] = v.gain * int(v.inks>>k.colours[i]&1) * count(k.colours[i] != noInk)
				gain += st.gains[i]
			}
			if st.worthwhile(gain, cost+k.ink.cost) {
				st.filter(draft{s, t, k, c, cost + k.ink.cost}, gain)
			}
		}
	}
}

// judge sets each object's verdicts, and reports whether any stroke on a figure counts.
func (st *step) judge(t *trial) (touchesFigures bool) {
	for i := range t.ends {
		ground, figures := verdict{inks: anyInk}, verdict{inks: anyInk}
		if t.stray.has(i) {
			ground.inks = 1 << noInk
		}
		for _, s := range t.of(i) {
			if st.from.painted.has(int(s.cell)) {
				continue
			}
			c, v := st.cells[s.cell], &ground
			if !c.ground {
				v, touchesFigures = &figures, true
			}
			v.inks &= c.inks(s.colour) | 1<<noInk
			v.gain += count(c.changed)
		}
		st.onGround[i], st.onFigures[i] = ground, figures
	}
	return touchesFigures
}

// combine sets the verdicts under a clip, and returns a bound on the gain.
func (st *step) combine(c clip) (gain int) {
	for i, v := range st.onGround {
		switch f := st.onFigures[i]; c {
		case anywhere:
			v = verdict{v.inks & f.inks, v.gain + f.gain}
		case onFigures:
			v = f
		}
		st.verdicts[i] = v
		gain += v.gain * count(v.inks != 1<<noInk)
	}
	return gain
}

// A draft is a clause that lacks its filter.
type draft struct {
	sheet  *sheet
	trial  *trial
	inking inking
	clip   clip
	cost   float64
}

// filter offers the draft with the best filter that keeps out the objects for which it is wrong.
func (st *step) filter(d draft, gain int) {
	const (
		cheapest = 0.15 // no condition costs less, even when repeated
		pairCost = 0.4  // for the many more pairs than single conditions
	)
	n := len(st.verdicts)
	good, bad, scratch := newSet(n), newSet(n), newSet(n)
	for i, v := range st.verdicts {
		if v.inks>>d.inking.colours[i]&1 == 0 {
			bad.add(i)
		} else if st.gains[i] > 0 {
			good.add(i)
		}
	}
	if !bad.meets(bad) {
		st.offer(d, nil, 0)
		return
	}
	if !st.worthwhile(gain, d.cost+cheapest) {
		return
	}
	var best []*sieve
	var bestMerit, bestCost, bestPurity float64
	try := func(gain int, cost float64, sieves ...*sieve) {
		if m := st.merit(gain, d.cost+cost); m > bestMerit {
			best, bestMerit, bestCost = slices.Clone(sieves), m, cost
		}
	}
	price := func(v *sieve) float64 { return conditionCost(v.condition, st.from.rule.clauses) + v.doubt }
	sieves := d.sheet.conditions()
	var first *sieve // of a pair: it keeps nearly all the gain, and few wrong objects
	for i := range sieves {
		v := &sieves[i]
		kept := v.passed.weigh(good, st.gains)
		if 2*kept < gain && !st.worthwhile(kept, d.cost) || kept == 0 {
			continue
		}
		if wrong := v.passed.shared(bad); wrong == 0 {
			try(kept, price(v), v)
		} else if purity := float64(kept) / math.Sqrt(math.Sqrt(float64(wrong))) / (1 + v.condition.cost()); purity > bestPurity {
			first, bestPurity = v, purity
		}
	}
	if first != nil && st.worthwhile(gain, d.cost+price(first)+pairCost+cheapest) {
		good, bad = scratch.intersect(good, first.passed), bad.intersect(bad, first.passed)
		for i := range sieves {
			if v := &sieves[i]; !v.passed.meets(bad) {
				try(v.passed.weigh(good, st.gains), price(first)+price(v)+pairCost, first, v)
			}
		}
	}
	if best != nil && (len(st.best) < branching || bestMerit > st.best[branching-1].merit) {
		st.offer(d, best, bestCost)
	}
}

// offer counts a clause's gain exactly, since objects' strokes may overlap, and keeps it if it is among the best.
func (st *step) offer(d draft, sieves []*sieve, filterCost float64) {
	next := st.from
	next.painted = slices.Clone(next.painted)
	var objects, examples int
	last := int32(-1)
	for i, colour := range d.inking.colours {
		if colour == noInk || slices.ContainsFunc(sieves, func(v *sieve) bool { return !v.passed.has(i) }) {
			continue
		}
		before := next.mended
		for _, s := range d.trial.of(i) {
			if c := st.cells[s.cell]; d.clip.allows(c.ground) && !next.painted.has(int(s.cell)) {
				next.painted.add(int(s.cell))
				next.mended += count(c.changed)
			}
		}
		if next.mended > before {
			objects++
			examples += count(d.sheet.bases[i] != last)
			last = d.sheet.bases[i]
		}
	}
	doubt := 0.5 * float64(count(objects == 1))
	if examples == 1 && len(st.examples) > 1 {
		doubt += 0.5 + 0.5*d.trial.action.cost
	}
	gain, cost := next.mended-st.from.mended, d.cost+filterCost+doubt
	if !st.worthwhile(gain, cost) {
		return
	}
	c := clause{d.sheet.segmentation, nil, d.trial.action, d.inking.ink, d.clip}
	for _, v := range sieves {
		c.filter = append(c.filter, v.condition)
		doubt += v.doubt
	}
	next.rule = rule{st.ground, append([]clause{c}, next.rule.clauses...), next.rule.doubt + doubt}
	next.share = float64(next.mended) / float64(st.changed)
	st.keep(option{next, st.merit(gain, cost), next.painted.hash()})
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
