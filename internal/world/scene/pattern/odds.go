package pattern

// The odds on a rule weigh the evidence of the given cells against its price. Thousands of rules are tried, and most
// that hold do so by chance, so the price is steep for a feature that a puzzle's author would not think of.
// All these amounts are in nats, and were set on the development sets that the manual's benchmarks list.

import (
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// The share of each declared cost that a rule pays.
const selectorShare, measureShare, lawShare, courseShare = 0.75, 0.65, 0.9, 0.2

// What a feature pays for being an unnatural one.
const (
	unknownCost  = 15  // times the share of the given cells in which it has no value
	absentCost   = 1.8 // if some given cell lacks its role
	negatedCost  = 1.7 // if its role is "all but"
	tiesCost     = 2.4 // if it counts the items that share a rank, such as the leftmost
	tiedSetCost  = 1.7 // if it collects them
	unlikeCost   = 0.6 // if it measures shapes of different kinds, whose sizes and centres differ anyway
	constantCost = 0.7 // if it is the same in all the given cells
	relationCost = 1
)

// untestedCost is paid by a rule that no given cell could have broken, where there are enough cells to test one.
const untestedCost = 2.5

// overlayGain is for a rule that lays whole figures over each other, as many matrices do.
const overlayGain = 1.8

// mostPrice is that of the dearest feature that is tested. No evidence could make up for more.
const mostPrice = 8.5

// In an odd one out, a relation is the likeliest kind of rule, and a set of parts an unlikely one.
const oddRelationGain, oddSetCost = 2.3, 1.2

// oddGains has the measures that odd ones out use more, or less, than the other forms do.
var oddGains = map[string]float64{"fill": 0.7, "line": 0.5, "hand": 0.5, "curved": 0.8, "curves": 0.5, "even": 1, "count": -0.7, "shape": -0.4}

// odds returns those of a rule, given the logarithm of how unlikely the cells were to obey it by chance.
func (p *Puzzle) odds(r *Rule, evidence float64) float64 {
	base, share := p.prior()
	if evidence == 0 && p.Rows*p.Columns > 4 || evidence == 0 && p.Form == task.Series {
		base -= untestedCost
	}
	if r.name == "parts" && r.on.Name == role.Everything.Name && r.law.scales == sets && r.law.shortest == 3 {
		base += overlayGain
	}
	return base + share*evidence - r.fullPrice - lawShare*r.law.cost - courseShare*r.course.cost
}

// prior returns the odds on a rule that costs nothing, which are higher where there are few cells to
// bear one out, and the share of the evidence that counts, as the cells are not independent draws.
func (p *Puzzle) prior() (base, share float64) {
	switch {
	case p.Form == task.Odd:
		return 1.4, 0.35
	case p.Form == task.Series:
		return 2.2, 0.4
	case p.Rows*p.Columns == 4:
		return 1.5, 0.4
	}
	return -0.4, 0.55
}

// oddness is what a feature pays for being an unnatural one in this puzzle.
func (p *Puzzle) oddness(f *feature) (cost float64) {
	pay := func(holds bool, amount float64) {
		if holds {
			cost += amount
		}
	}
	given, on, name := p.given(), f.on, f.name
	if p.Form == task.Odd {
		given = len(f.values)
		pay(f.other != nil, -oddRelationGain)
		pay(f.scale&sets != 0, oddSetCost)
		cost -= oddGains[f.name]
	} else {
		pay(!f.varies(f.values[:given]), constantCost)
	}
	if f.other != nil {
		on = f.on.And(f.other.on)
		if name = f.first.name; f.first.measure != f.other.measure {
			name = "count"
		}
	}
	var kind *figure.Kind
	var absent, unlike bool
	for i, picked := range f.picked[:given] {
		pay(!f.values[i].known, unknownCost/float64(given))
		if absent = absent || picked == 0; picked != 0 {
			next := f.Boards[i][picked.First()].Kind
			kind, unlike = next, unlike || kind != nil && kind != next
		}
	}
	ranks, negates := role.Inspect(on)
	pay(absent, absentCost)
	pay(negates, negatedCost)
	pay(ranks && (name == "count" || name == "even" || name == "variety"), tiesCost)
	pay(ranks && f.scale&sets != 0, tiedSetCost)
	pay(unlike && f.scale&(lengths|cyclic|places) != 0, unlikeCost)
	pay(unlike && f.scale&(lengths|cyclic|sets) != 0 && p.Form == task.Odd, unlikeCost)
	return cost
}
