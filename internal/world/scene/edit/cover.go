package edit

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world"
)

// beamWidth is the number of partial covers that are kept at each step.
const beamWidth = 24

// idleCost is paid by an edit that has nothing to change in any query, as a puzzle's author would not have shown it.
const idleCost = 4

// A cover is a weighted set cover problem: which edits together put right all the wrong slots?
type cover struct {
	firstQuery int
	wrong      slotSet
	// leave is the cost of leaving each slot of the examples as it is. Slight sums it over those that are not wrong.
	leave  []float64
	slight float64
	// start is the outcome of no edit.
	start  []byte
	offers []offer
	index  map[offerKey]int
}

// An offer is an edit that is right on all the slots of the examples that it picks.
type offer struct {
	Edit    // without an action, it stands for leaving an added part as it is
	picked  slotSet
	cost    float64
	outcome []byte
}

// An offerKey is the same for two offers that do the same.
type offerKey struct {
	mends   slotSet
	outcome string
}

func (c *cover) offer(e Edit, picked slotSet, cost float64, outcome []byte) {
	if e.action != nil && len(outcome) > 0 && picked == picked.below(c.firstQuery) {
		cost += idleCost
	}
	o := offer{e, picked, cost, outcome}
	key := offerKey{mends: picked.and(c.wrong)}
	if key.mends == (slotSet{}) {
		return
	}
	key.outcome = string(c.after(c.start, &o))
	i, seen := c.index[key]
	switch {
	case c.index == nil:
		c.index = map[offerKey]int{}
		fallthrough
	case !seen:
		c.index[key], c.offers = len(c.offers), append(c.offers, o)
	case cost < c.offers[i].cost:
		c.offers[i] = o
	}
}

// after returns an outcome with the slots that an offer picks replaced.
func (c *cover) after(outcome []byte, o *offer) []byte {
	outcome = slices.Clone(outcome)
	for q := range outcome {
		if o.picked.has(c.firstQuery + q) {
			outcome[q] = o.outcome[q]
		}
	}
	return outcome
}

// A partial is a cover in the making. Its last offer is not applied until it is known to stay in the beam.
type partial struct {
	option
	left slotSet
	last *offer
	rank float64
}

// solve returns the cheapest cover for each different outcome, by beam search. A slot may be left wrong, as an exception.
func (c *cover) solve() (done []option) {
	beam := []partial{{option: option{cost: world.Cost{Rule: c.slight}, outcome: c.start}, left: c.wrong}}
	if c.wrong == (slotSet{}) {
		return []option{beam[0].option}
	}
	for len(beam) > 0 {
		var next []partial
		for _, p := range beam {
			next = c.extend(next, p)
		}
		slices.SortStableFunc(next, func(a, b partial) int { return cmp.Compare(a.rank, b.rank) })
		beam = beam[:0]
		seen := map[offerKey]bool{}
		for _, p := range next {
			if len(seen) == beamWidth || p.rank > next[0].rank+margin {
				break
			}
			if p.last != nil {
				if p.outcome = c.after(p.outcome, p.last); p.last.action != nil {
					p.edits = append(slices.Clip(p.edits), p.last.Edit)
				}
			}
			if key := (offerKey{p.left, string(p.outcome)}); seen[key] {
				continue
			} else if seen[key] = true; p.left == (slotSet{}) {
				done = append(done, p.option)
			} else {
				beam = append(beam, p)
			}
		}
	}
	slices.SortStableFunc(done, cheapestFirst)
	seen := map[string]bool{}
	limit := done[0].cost.Total() + margin
	done = slices.DeleteFunc(done, func(o option) bool {
		repeat := seen[string(o.outcome)]
		seen[string(o.outcome)] = true
		return repeat || o.cost.Total() > limit
	})
	return done[:min(len(done), beamWidth)]
}

// extend appends each way to deal with the first slot that p leaves wrong.
func (c *cover) extend(next []partial, p partial) []partial {
	const perSlot = 1.5 // nats that each slot still wrong is expected to cost
	add := func(p partial) {
		if p.rank = p.cost.Total(); p.left != (slotSet{}) {
			p.rank += leastEditCost + perSlot*float64(p.left.len()-1)
		}
		next = append(next, p)
	}
	first := p.left.first()
	for i := range c.offers {
		if o, with := &c.offers[i], p; o.picked.has(first) {
			with.last, with.left, with.cost.Rule = o, p.left.without(o.picked), p.cost.Rule+o.cost
			add(with)
		}
	}
	p.last, p.cost.Exceptions = nil, p.cost.Exceptions+c.leave[first]
	p.left.set(first, false)
	add(p)
	return next
}

// mostSlots is as many as a slotSet holds.
const mostSlots = 192

// A slotSet holds indices of slots.
type slotSet [mostSlots / 64]uint64

func (s *slotSet) set(i int, in bool) {
	if s[i/64] &^= 1 << (i % 64); in {
		s[i/64] |= 1 << (i % 64)
	}
}

func (s slotSet) has(i int) bool            { return s[i/64]>>(i%64)&1 != 0 }
func (s slotSet) and(t slotSet) slotSet     { return slotSet{s[0] & t[0], s[1] & t[1], s[2] & t[2]} }
func (s slotSet) without(t slotSet) slotSet { return slotSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2]} }
func (s slotSet) holds(t slotSet) bool      { return t.without(s) == slotSet{} }
func (s slotSet) len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2])
}

// below returns the indices that are less than n.
func (s slotSet) below(n int) slotSet {
	for w := range s {
		s[w] &= 1<<min(max(n-64*w, 0), 64) - 1
	}
	return s
}

func (s slotSet) first() int {
	for i := range s.all() {
		return i
	}
	return -1
}

func (s slotSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
