package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// An Explanation is a program with its cost.
type Explanation struct {
	Program Program
	// Cost is that of the program, and of what it leaves unexplained in the examples.
	Cost world.Cost
	// Mismatch is the cost of the differences between its answer and a choice.
	Mismatch float64
}

// Total is the whole description length.
func (e Explanation) Total() float64 { return e.Cost.Total() + e.Mismatch }

// None loses to every explanation.
var None = Explanation{Cost: world.Cost{Exceptions: world.Impossible}}

// explanation makes the program of one option from each menu.
func (h *hypothesis) explanation(presence *option, traits []*option) Explanation {
	e := Explanation{Program: slices.Concat(h.program, presence.edits, h.adds), Cost: h.fixed.Plus(presence.cost)}
	for _, o := range traits {
		e.Program, e.Cost = append(e.Program, o.edits...), e.Cost.Plus(o.cost)
	}
	return e
}

// Cheapest returns up to n programs, the cheapest first: the best of each hypothesis, and those that differ from it in one menu.
func (s *Search) Cheapest(n int) (all []Explanation) {
	for _, h := range s.found {
		traits := make([]*option, len(h.traits))
		for t := range traits {
			traits[t] = &h.traits[t].options[0]
		}
		for i := range min(n, len(h.presence.options)) {
			all = append(all, h.explanation(&h.presence.options[i], traits))
		}
		for t, m := range h.traits {
			for i := 1; i < min(n, len(m.options)); i++ {
				traits[t] = &m.options[i]
				all = append(all, h.explanation(&h.presence.options[0], traits))
			}
			traits[t] = &m.options[0]
		}
	}
	slices.SortStableFunc(all, func(a, b Explanation) int { return cmp.Compare(a.Total(), b.Total()) })
	return all[:min(len(all), n)]
}

// For returns the cheapest explanation of the examples together with a choice as the answer to a query.
// It looks only for those that cost less than limit.
func (s *Search) For(query int, choice role.Board, limit float64) Explanation {
	const mostPresences = 6
	best := None
	for _, h := range s.found {
		w := weighing{hypothesis: h, board: h.boards[len(s.Inputs)+query], choice: choice}
		for i := range min(len(h.presence.options), mostPresences) {
			presence := &h.presence.options[i]
			slots := w.present(presence)
			surplus := math.Abs(float64(len(slots) - len(choice)))
			if h.least.Total()+presence.cost.Total()-h.presence.options[0].cost.Total()+role.AbsentCost*surplus >= min(best.Total(), limit) {
				continue
			}
			if e := w.weigh(presence, slots); e.Total() < best.Total() {
				best = e
			}
		}
	}
	return best
}

// A weighing compares what a hypothesis can make of a query with one choice.
type weighing struct {
	*hypothesis
	board  *board
	choice role.Board
}

// present lists the query's slots that an option keeps or makes, counted from the first slot of any query.
func (w *weighing) present(o *option) (slots []int) {
	for q, s := range w.slots[w.firstQuery:] {
		if s.board == w.board && (s.added > 0 || (o.outcome[q] == 1) == (s.copy > 0)) {
			slots = append(slots, q)
		}
	}
	return slots
}

// cost compares one of a slot's values with item j of the choice.
func (w *weighing) cost(m *menu, q int, value *role.Item, j int) float64 {
	found, pixel := &w.choice[j], w.Kinds.Pixel
	reshaped := w.slots[w.firstQuery+q].start.Kind != found.Kind
	if m.trait == role.Facing && value.Kind != found.Kind {
		return role.Cost(role.Shape.Distance(value, found, pixel, reshaped))
	}
	return role.Cost(m.trait.Distance(value, found, pixel, reshaped))
}

// weigh pairs the slots with the choice's items, as if each slot could have its own options, and then picks the best options.
func (w *weighing) weigh(presence *option, slots []int) Explanation {
	extras := make([][][]float64, len(w.traits))
	for t := range w.traits {
		extras[t] = w.traits[t].extraCosts()
	}
	partners := role.Assign(len(slots), len(w.choice), role.AbsentCost, func(i, j int) (total float64) {
		q := slots[i]
		for t := range w.traits {
			m, least := &w.traits[t], math.Inf(1)
			for v, extra := range extras[t][q] {
				if extra < least {
					least = min(least, extra+w.cost(m, q, &m.values[q][v], j))
				}
			}
			total += least
		}
		return total
	})
	var pairs [][2]int
	for i, j := range partners {
		if j >= 0 {
			pairs = append(pairs, [2]int{slots[i], j})
		}
	}
	mismatch := role.AbsentCost * float64(len(slots)+len(w.choice)-2*len(pairs))
	options := make([]*option, len(w.traits))
	for t := range w.traits {
		var cost float64
		options[t], cost = w.bestOption(&w.traits[t], pairs)
		mismatch += cost
	}
	e := w.explanation(presence, options)
	e.Mismatch = mismatch
	return e
}

// extraCosts returns, for each value of each slot, how much more than the cheapest the cheapest option with that value costs.
func (m *menu) extraCosts() [][]float64 {
	if m.extras == nil {
		m.extras = make([][]float64, len(m.values))
		for q := range m.extras {
			m.extras[q] = slices.Repeat([]float64{math.Inf(1)}, len(m.values[q]))
			for _, o := range slices.Backward(m.options) {
				m.extras[q][o.outcome[q]] = o.cost.Total() - m.options[0].cost.Total()
			}
		}
	}
	return m.extras
}

// bestOption returns the option whose cost and mismatch are least together, and that mismatch.
func (w *weighing) bestOption(m *menu, pairs [][2]int) (best *option, mismatch float64) {
	for i := range m.options {
		o := &m.options[i]
		if best != nil && o.cost.Total() >= best.cost.Total()+mismatch {
			break
		}
		cost := 0.0
		for _, pair := range pairs {
			cost += w.cost(m, pair[0], &m.values[pair[0]][o.outcome[pair[0]]], pair[1])
		}
		if m.trait == role.Place && cost > 1 {
			cost = min(cost, w.shiftedCost(m, o, pairs))
		}
		cost = recurring(cost, o.cost.Exceptions/float64(len(w.Outputs)))
		if best == nil || o.cost.Total()+cost < best.cost.Total()+mismatch {
			best, mismatch = o, cost
		}
	}
	return best, mismatch
}

// shiftedCost is the mismatch of places if the choice as a whole may stand a little off, as figures do that are centred by eye.
func (w *weighing) shiftedCost(m *menu, o *option, pairs [][2]int) float64 {
	var shift geom.Vec
	for _, pair := range pairs {
		by := w.choice[pair[1]].Box.Centre().Sub(m.values[pair[0]][o.outcome[pair[0]]].Box.Centre())
		shift = shift.Add(by.Times(1 / float64(len(pairs))))
	}
	cost := role.Cost(shift.Length() / (2 * role.PlaceTolerance))
	for _, pair := range pairs {
		cost += w.cost(m, pair[0], new(m.values[pair[0]][o.outcome[pair[0]]].Moved(shift)), pair[1])
	}
	return cost
}

// recurring adjusts a mismatch, given what each example leaves unexplained in the same trait. A change that
// no edit describes will happen to the query too, so a choice is the worse for lacking it.
func recurring(mismatch, unexplained float64) float64 {
	const expected, lacking = 0.85, 0.6 // shares of the cost
	return mismatch - expected*min(mismatch, unexplained) + lacking*max(0, unexplained-mismatch)
}
