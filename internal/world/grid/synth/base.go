package synth

import (
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// A base is a clause that makes mistakes. It is drawn beneath the exact clauses of a stack, and its mistakes become
// needed cells: for more exact clauses to cover, or for a later stage to correct.

const (
	// baseSlack is how much worse than the best of its table a drawing's rank may be, for it to be tried as a base.
	baseSlack = 5 * nat
	// baseCost is added for a base. Its mistakes make it less likely to be part of the rule than its gain suggests.
	baseCost = 3 * nat
	// A base has one of this many of the cheapest inks, and of the cheapest conditions.
	baseInks, baseConditions = 24, 120
	// hopeless is the net gain of a stroke that must not be drawn.
	hopeless = -grid.MaxSide * grid.MaxSide
)

// considerBase tries a drawing as a base, with the ink and the condition that leave fewest cells wrong.
func (x *extender) considerBase(d *drawing, base cost) {
	t := x.table
	for _, clip := range []term.Clip{term.Anywhere, term.OnBackground} {
		x.nets = slices.Grow(x.nets[:0], len(d.strokes))[:len(d.strokes)]
		for row, id := range d.strokes {
			x.nets[row] = x.netGains(id, clip)
		}
		c, base, room := clause{table: t, drawing: d, clip: clip}, base+clipCosts[clip]+baseCost, 0
		for i := range t.inks[:min(len(t.inks), baseInks)] {
			gain := 0
			for row, bit := range t.inks[i].bits {
				gain += max(x.nets[row][bits.TrailingZeros16(bit|1<<(ownInk+1))], 0)
			}
			if r := x.allowance(min(gain, x.from.left-1)) - base - x.from.used.cost(t.inks[i].node); gain > 0 && r > room {
				c.ink, room = &t.inks[i], r
			}
		}
		if x.meter.Charge(min(len(t.inks), baseInks) * (30 + 2*len(d.strokes))); c.ink == nil {
			continue
		}
		all := 0
		for row, bit := range c.ink.bits {
			x.gains[row] = x.nets[row][bits.TrailingZeros16(bit|1<<(ownInk+1))]
			all += x.gains[row]
		}
		base += x.from.used.cost(c.ink.node)
		added := base
		room = grid.If(all > 0, x.allowance(min(all, x.from.left-1))-base, -1)
		for i := range t.conditions[:min(len(t.conditions), baseConditions*grid.OneIf(slices.Min(x.gains) < 0))] {
			cond := &t.conditions[i]
			x.meter.Charge(10 + len(d.strokes))
			if gain := cond.passed.SumCommon(cond.passed, x.gains); gain > max(all, 0) {
				extra := x.from.used.cost(cond.node) + cond.penalty
				if r := x.allowance(min(gain, x.from.left-1)) - base - extra; r > room {
					c.conditions, room, added = []*condition{cond}, r, base+extra
				}
			}
		}
		if room >= 0 {
			x.offer(c, added, true)
		}
	}
}

// netGains returns how many more cells a stroke would fix than spoil, in each ink. The last is for no ink, and is 0.
func (x *extender) netGains(id strokeID, clip term.Clip) (nets [ownInk + 2]int) {
	if id < 0 {
		for ink, right := 0, x.effectsOf(id)[clip].inks; ink <= ownInk; ink++ {
			nets[ink] = hopeless * int(^right>>ink&1)
		}
		return nets
	}
	for _, w := range x.table.strokes[id] {
		cells := w.cells & x.from.open[w.at] & x.within(clip, w.at)
		right := bits.OnesCount64(cells &^ x.from.needed[w.at])
		for c := range x.byColour {
			nets[c] += bits.OnesCount64(cells&x.byColour[c][w.at]) - right
		}
		nets[ownInk] += bits.OnesCount64(cells&^w.wrong) - right
	}
	x.meter.Charge(20 + 20*len(x.table.strokes[id]))
	return nets
}
