package synth

import (
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// An extender finds the best clauses to add beneath a stack.
type extender struct {
	*goal
	from          *stack
	limit         cost // on the whole program
	width         int
	meter         grid.Meter
	partial, fits []*stack // the best so far

	*workspace                   // of the table being tried
	effects    []rowEffect       // of the drawing being tried
	nets       [][ownInk + 2]int // likewise, by row; see netGains
}

// A workspace holds what an extender knows of one table. Its slices are made on first use.
type workspace struct {
	table          *table
	tried          int         // how many of its drawings
	known          [][2]effect // by stroke; zero until it is computed
	conditionCosts []cost      // given the stack's usage, and with their penalties
	inkCosts       []cost
	gains          []int     // by row
	good, bad      grid.Bits // the rows for which a clause is right and of use, and those for which it is wrong
}

type rowEffect struct {
	row int
	effect
}

const (
	// slack is how much a clause may worsen a stack's score. One that fixes little may still be needed to cover the
	// mistakes of the next.
	slack = 10 * nat
	// leastCondition is about the least that a condition costs, and pairCost is added for a second.
	leastCondition, pairCost = nat, 2 * nat
	// A clause may cost this much more than the costliest shapes of its table. That spends the work of finding
	// conditions and colours on the cheap shapes.
	headroom = 15 * nat
)

// extend tries the drawings of all tables, most promising first, until its work is spent.
func (x *extender) extend(tables []*table) {
	const step = 2 * nat // each table in turn has its drawings tried, up to this much past the best rank that is left
	spaces := make([]workspace, len(tables))
	for i, t := range tables {
		spaces[i].table = t
		for _, c := range x.from.clauses {
			if c.table == t && c.drawing.op.Family == term.Motions {
				x.use(&spaces[i])
				x.eraseMoved(c)
			}
		}
	}
	for rank := 0; !x.meter.Done(); rank += step {
		next := math.MaxInt
		for i, t := range tables {
			w := &spaces[i]
			for ; w.tried < len(t.drawings) && t.drawings[w.tried].rank <= rank && !x.meter.Done(); w.tried++ {
				x.use(w)
				x.consider(t.drawings[w.tried])
			}
			if w.tried < len(t.drawings) {
				next = min(next, t.drawings[w.tried].rank)
			}
		}
		if rank = next; next == math.MaxInt {
			return
		}
	}
}

// use turns to a table.
func (x *extender) use(w *workspace) {
	if x.workspace = w; w.gains == nil {
		rows := w.table.rows()
		w.known, w.gains, w.good, w.bad = make([][2]effect, len(w.table.strokes)), make([]int, rows), grid.NewBits(rows), grid.NewBits(rows)
		x.meter.Charge(500 + 3*len(w.known))
	}
}

// eraseMoved offers the clause that erases the subjects that another has drawn elsewhere. That makes a move of a copy,
// which is so common that it costs little.
func (x *extender) eraseMoved(moved clause) {
	const eraseCost = 2 * nat
	t := x.table
	subject := slices.IndexFunc(t.drawings, func(d *drawing) bool { return d.level == 0 })
	background := slices.IndexFunc(t.inks, func(k ink) bool { return k.node != nil && k.op.Name == "background" })
	if subject < 0 || background < 0 {
		return
	}
	c := clause{table: t, drawing: t.drawings[subject], ink: &t.inks[background], conditions: moved.conditions}
	drawn := &condition{node: new(newNode(newOp(term.Standard.Named("exists")), [3]*node{&moved.drawing.node})), passed: grid.NewBits(t.rows())}
	for row, id := range c.drawing.strokes {
		switch {
		case slices.ContainsFunc(moved.conditions, func(cond *condition) bool { return !cond.passed.Has(row) }):
		case moved.drawing.strokes[row] == emptyStroke:
			c.conditions = append(slices.Clip(moved.conditions), drawn)
		case x.effectsOf(id)[term.Anywhere].inks&c.ink.bits[row] == 0:
			return
		default:
			drawn.passed.Add(row)
		}
	}
	x.offer(c, eraseCost, false)
}

// allowance returns the most that a clause may cost, if it fixes so many cells, and still be among the best.
func (x *extender) allowance(gain int) cost {
	most := x.table.level*levelCost + headroom
	if gain >= x.from.left {
		if len(x.fits) == maxFits {
			most = min(most, x.fits[maxFits-1].cost-1-x.from.cost)
		}
		return min(most, x.limit-x.from.cost)
	}
	score := x.from.score + slack
	if len(x.partial) == x.width {
		score = x.partial[x.width-1].score - 1
	}
	return min(most, x.limit-leastClause-x.from.cost, score-x.from.cost-remainder(x.from.left-gain, x.total))
}

// bestAllowance is the most that allowance gives for a gain up to a bound.
func (x *extender) bestAllowance(bound int) cost {
	if bound == 0 {
		return -1
	}
	return max(x.allowance(bound), x.allowance(min(bound, x.from.left-1)))
}

// effectsOf returns a stroke's effects on the open cells, by clip.
func (x *extender) effectsOf(id strokeID) [term.Clips]effect {
	const known = 1 << 15 // marks an effect that has been computed
	var e [2]effect
	if id < 0 {
		e[0].inks, e[1].inks = inkSet(^id>>16), inkSet(^id)
	} else {
		if x.known[id][0].inks == 0 {
			x.known[id] = x.effectOn(x.table.strokes[id], x.from.open, x.from.needed)
			x.known[id][0].inks |= known
			x.meter.Charge(35 + 10*len(x.table.strokes[id]))
		}
		e = x.known[id]
		e[0].inks &^= known
	}
	return [...]effect{term.Anywhere: {e[0].gain + e[1].gain, e[0].inks & e[1].inks}, term.OnBackground: e[0], term.OnForeground: e[1]}
}

// consider tries one drawing with each clip and ink.
func (x *extender) consider(d *drawing) {
	t, used, most := x.table, x.from.used, x.bestAllowance(d.reach.CountCommon(x.from.needed))
	if x.meter.Charge(40 + len(d.reach)); most < min(d.cost/2, clauseCost+d.cost-len(used)*nat) {
		return
	}
	base := clauseCost + costOf(t.segmentation.Cost)
	if slices.ContainsFunc(x.from.clauses, func(c clause) bool { return c.table == t }) {
		base = clauseCost
	}
	x.meter.Charge(40 + 5*len(used))
	if base += used.cost(&d.node); base > most {
		return
	}
	if len(x.from.clauses) < maxBaseDepth && (d.rank <= t.drawings[0].rank+baseSlack || d.level <= cheapLevel) {
		x.considerBase(d, base)
	}
	var bounds [term.Clips]int
	var touches [term.Clips]bool
	for _, id := range d.strokes {
		for clip, e := range x.effectsOf(id) {
			bounds[clip] += int(e.gain) * grid.OneIf(e.inks != 0)
			touches[clip] = touches[clip] || e.inks != anyInk
		}
	}
	x.meter.Charge(12 * len(d.strokes))
	for clip, bound := range bounds {
		base := base + clipCosts[clip]
		if clip != int(term.Anywhere) && (!touches[term.OnBackground] || !touches[term.OnForeground]) || base > x.bestAllowance(bound) {
			continue
		}
		// The effects that could fix cells go first, so that the loop over inks reads only those.
		gaining := 0
		x.effects = x.effects[:0]
		for row, id := range d.strokes {
			if e := x.effectsOf(id)[clip]; e.inks != anyInk {
				x.effects = append(x.effects, rowEffect{row, e})
				if last := len(x.effects) - 1; e.gain > 0 && e.inks != 0 {
					x.effects[last], x.effects[gaining] = x.effects[gaining], x.effects[last]
					gaining++
				}
			}
		}
		x.meter.Charge(12 * len(d.strokes))
		x.tryInks(clause{table: t, drawing: d, clip: term.Clip(clip)}, base, gaining, bound)
	}
}

func (x *extender) tryInks(c clause, base cost, gaining, bound int) {
	if x.inkCosts == nil {
		for _, k := range x.table.inks {
			x.inkCosts = append(x.inkCosts, x.from.used.cost(k.node))
		}
		x.meter.Charge(len(x.inkCosts) * (10 + 3*len(x.from.used)))
	}
	most := x.bestAllowance(bound)
	x.meter.Charge(len(x.inkCosts))
	for i, extra := range x.inkCosts {
		if base+extra > most {
			continue
		}
		c.ink = &x.table.inks[i]
		gain := 0
		for _, e := range x.effects[:gaining] {
			gain += int(e.gain) * grid.OneIf(e.inks&c.ink.bits[e.row] != 0)
		}
		if x.meter.Charge(15 + gaining); base+extra <= x.bestAllowance(gain) {
			x.tryConditions(c, base+extra, gain)
			most = x.bestAllowance(bound)
		}
	}
}

// tryConditions offers a clause. If it paints a wrong cell for some subjects, that is with the best one or two
// conditions that none of those meets. Bound is the most cells that it could fix.
func (x *extender) tryConditions(c clause, base cost, bound int) {
	clear(x.good)
	clear(x.bad)
	x.meter.Charge(20 + 3*len(x.effects))
	for _, e := range x.effects {
		switch bit := c.ink.bits[e.row]; {
		case bit != 0 && e.inks&bit == 0:
			x.bad.Add(e.row)
		case bit != 0 && e.gain > 0:
			x.good.Add(e.row)
			x.gains[e.row] = int(e.gain)
		}
	}
	if x.bad.Count() == 0 {
		x.offer(c, base, false)
		return
	}
	if base+leastCondition > x.bestAllowance(bound) {
		return
	}
	if x.conditionCosts == nil {
		x.conditionCosts = []cost{}
		for _, cond := range x.table.conditions {
			x.conditionCosts = append(x.conditionCosts, x.from.used.cost(cond.node)+cond.penalty)
		}
		x.meter.Charge(len(x.conditionCosts) * (10 + 3*len(x.from.used)))
	}
	x.separate(c, base, bound)
	if first := x.purest(x.bestAllowance(bound) - base - pairCost - 2*leastCondition); first >= 0 {
		c.conditions = []*condition{&x.table.conditions[first]}
		x.good.And(x.good, c.conditions[0].passed)
		x.bad.And(x.bad, c.conditions[0].passed)
		x.separate(c, base+pairCost+x.conditionCosts[first], x.good.SumCommon(x.good, x.gains))
	}
}

// separate offers a clause with one more condition, which no bad subject meets: the best, and the one that fixes most.
func (x *extender) separate(c clause, base cost, bound int) {
	best, bestRoom, fullest, fullGain, most := -1, -1, -1, 0, x.bestAllowance(bound)-base
	for i, extra := range x.conditionCosts {
		if extra > most {
			if len(x.from.used) == 0 { // the conditions are in order of cost
				break
			}
			continue
		}
		x.meter.Spent += 2
		if passed := x.table.conditions[i].passed; !passed.Intersects(x.bad) && passed.Intersects(x.good) {
			x.meter.Charge(30)
			gain := passed.SumCommon(x.good, x.gains)
			room := x.allowance(gain) - base - extra
			if room > bestRoom {
				best, bestRoom = i, room
			}
			if room >= 0 && (gain > fullGain || gain == fullGain && extra < x.conditionCosts[fullest]) {
				fullest, fullGain, most = i, gain, grid.If(gain >= bound, extra, most)
			}
		}
	}
	x.meter.Charge(grid.OneIf(len(x.from.used) > 0) * len(x.conditionCosts) / 2)
	for _, i := range slices.Compact([]int{best, fullest}) {
		if with := c; i >= 0 {
			with.conditions = append(slices.Clip(c.conditions), &x.table.conditions[i])
			x.offer(with, base+x.conditionCosts[i], false)
		}
	}
}

// purest returns the best condition, up to a cost, for the first of two. Most good subjects meet it, and few bad ones.
// It is -1 if there is none.
func (x *extender) purest(most cost) int {
	const maxTried = 200 // of the cheapest conditions
	best, top, good := -1, 0.0, x.good.Count()
	for i, extra := range x.conditionCosts[:min(len(x.conditionCosts), maxTried*grid.OneIf(most > 0 && good > 1))] {
		if extra > most {
			continue
		}
		x.meter.Charge(3 + len(x.good))
		passed := x.table.conditions[i].passed
		if kept := passed.CountCommon(x.good); 2*kept >= good {
			wrong := passed.CountCommon(x.bad)
			if purity := float64(kept) / math.Sqrt(math.Sqrt(float64(wrong))) / float64(5*nat+extra); wrong > 0 && purity > top {
				best, top = i, purity
			}
		}
	}
	return best
}

// offer keeps the stack with one more clause, exact or a base, if it is among the best. It counts the fixed cells afresh,
// since the strokes of different subjects may overlap.
func (x *extender) offer(c clause, added cost, isBase bool) {
	// A clause is less likely for each example in which it does nothing, and more so if it serves only one.
	const inactiveCost, loneCost = nat, 3 * nat
	t, from := x.table, x.from
	open, needed := slices.Clone(from.open), slices.Clone(from.needed)
	for row, id := range c.drawing.strokes {
		ink := bits.TrailingZeros16(c.ink.bits[row])
		if id < 0 || ink > ownInk || slices.ContainsFunc(c.conditions, func(cond *condition) bool { return !cond.passed.Has(row) }) {
			continue
		}
		for _, w := range t.strokes[id] {
			cells, wrong := w.cells&from.open[w.at]&x.within(c.clip, w.at), w.wrong
			if ink != ownInk {
				wrong = ^x.byColour[ink][w.at]
			}
			open[w.at], needed[w.at] = open[w.at]&^cells, needed[w.at]&^cells|cells&wrong
		}
	}
	x.meter.Charge(200 + 10*len(c.drawing.strokes) + 8*len(open))
	left, active := needed.Count(), 0
	for _, i := range x.changing {
		active += grid.OneIf(needed[x.starts[i]:x.starts[i+1]].Count() < from.needed[x.starts[i]:x.starts[i+1]].Count())
	}
	added += inactiveCost*(len(x.changing)-active) + loneCost*grid.OneIf(active == 1 && len(x.changing) > 1)
	mistakes := left - needed.CountCommon(open)
	if left >= from.left || added > x.allowance(from.left-left) || isBase && (mistakes == 0 || mistakes > from.left-left) {
		return
	}
	next := &stack{
		clauses: slices.Insert(slices.Clone(from.clauses), from.bases, c), bases: from.bases + grid.OneIf(isBase), cost: from.cost + added,
		open: grid.If(isBase, from.open, open), needed: needed, left: left,
	}
	next.score, next.used = next.cost+remainder(left, x.total), append(make(usage, 0, len(from.used)+32), from.used...).with(&c.drawing.node).with(c.ink.node)
	for _, cond := range c.conditions {
		next.used = next.used.with(cond.node)
	}
	// Stacks that leave the same cells are as good a start, unless only one paints right cells too, and so can hide mistakes.
	next.key = needed.Hash(grid.Mix(uint64(grid.OneIf(!x.newSet().AndNot(x.everywhere, next.open).SubsetOf(x.needed)))))
	x.meter.Charge(1000)
	score := func(st *stack) float64 { return float64(st.score) }
	if left == 0 {
		x.fits, x.limit = grid.KeepBest(x.fits, next, maxFits, score, func(*stack) bool { return false }), min(x.limit, next.cost+margin)
	} else {
		x.partial = grid.KeepBest(x.partial, next, x.width, score, func(other *stack) bool { return other.key == next.key })
	}
}
