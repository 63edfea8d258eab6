package edit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

const (
	// margin is how much more than the cheapest program another may cost and still be kept, in nats.
	// A choice could not make up for more, unless it was wrong in two traits.
	margin = 12
	// pairLimit is the most that a selector of two roles may cost.
	pairLimit = 4.6
	// mostHypotheses bounds the pairings of items that are searched, of which the likeliest go first.
	mostHypotheses = 32
	// leastEditCost is about the cost of the cheapest edit.
	leastEditCost = 2.4
)

// A Search holds the cheap programs that fit a puzzle's examples, by what they make of its queries.
type Search struct {
	*Puzzle
	boards     []*board // the examples' inputs, and then the queries
	selections []role.Selection
	found      []*hypothesis // the cheapest first
}

// Search looks for programs that cost less than limit. It returns what it has if ctx ends.
func (p *Puzzle) Search(ctx context.Context, queries []role.Board, limit float64) *Search {
	inputs := slices.Concat(p.Inputs, queries)
	s := &Search{Puzzle: p, selections: role.Selections(inputs, pairLimit, 1)}
	for _, input := range inputs {
		b := p.newBoard(input)
		s.boards, p.hasTurnedFigures = append(s.boards, b), p.hasTurnedFigures || b.frame != geom.Identity
	}
	hypotheses := s.hypotheses()
	for _, h := range hypotheses[:min(len(hypotheses), mostHypotheses)] {
		if h.bound > limit || ctx.Err() != nil {
			break
		}
		if h.induce(limit) {
			s.found, limit = append(s.found, h), min(limit, h.least.Total()+margin)
		}
	}
	s.found = slices.DeleteFunc(s.found, func(h *hypothesis) bool { return h.least.Total() > limit })
	slices.SortStableFunc(s.found, func(a, b *hypothesis) int { return cmp.Compare(a.least.Total(), b.least.Total()) })
	return s
}

// A hypothesis is a rearrangement, and a pairing of the items that it leaves with those of the outputs.
type hypothesis struct {
	*Puzzle
	*arrangement
	// slots has those of the examples, and from firstQuery on those of the queries.
	slots      []slot
	firstQuery int
	// targets has the item that each slot of an example became, or nil.
	targets []*role.Item
	adds    Program
	// fixed is the cost of what all its programs share. Bound estimates, and least is, that of the cheapest.
	fixed, least world.Cost
	bound        float64

	presence menu
	traits   []menu
}

// An arrangement is the boards after some rearranging edits.
type arrangement struct {
	program Program
	boards  []*board
	// selections is worked out only if some hypothesis needs it.
	selections []role.Selection
}

// hypotheses lists the different pairings under each rearrangement, the likeliest first.
func (s *Search) hypotheses() (all []*hypothesis) {
	for _, program := range s.rearrangements() {
		a := &arrangement{program: program, boards: slices.Clone(s.boards)}
		for i := range a.boards {
			for _, e := range program {
				a.boards[i] = e.rearrange(a.boards[i], e.on.originals(a.boards[i]))
			}
		}
		if program == nil {
			a.selections = s.selections
		}
		var seen [][]origin
		for _, m := range matchers {
			for _, copies := range []bool{true, false} {
				var origins [][]origin
				for i, output := range s.Outputs {
					origins = append(origins, m.origins(a.boards[i].Board, output, copies, s.Kinds.Pixel))
				}
				flat := slices.Concat(origins...)
				if !slices.ContainsFunc(seen, func(other []origin) bool { return slices.Equal(other, flat) }) {
					seen = append(seen, flat)
					if h := s.newHypothesis(a, origins); h != nil {
						all = append(all, h)
					}
				}
				if !slices.ContainsFunc(flat, func(o origin) bool { return o.copy > 0 }) {
					break
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *hypothesis) int { return cmp.Compare(a.bound, b.bound) })
	return all
}

// newHypothesis lays out the slots. It returns nil if there are too many.
func (s *Search) newHypothesis(a *arrangement, origins [][]origin) *hypothesis {
	h, copies := &hypothesis{Puzzle: s.Puzzle, arrangement: a}, 0
	for _, o := range slices.Concat(origins...) {
		copies = max(copies, o.copy)
	}
	for n := 1; n <= mostMade; n++ {
		if j := slices.Index(origins[0], origin{index: -1, added: n}); j >= 0 {
			add, _ := s.action(fmt.Sprint("add:", j+1))
			h.adds = append(h.adds, Edit{add, everything})
		}
	}
	for i, b := range a.boards {
		if i == len(origins) {
			h.firstQuery = len(h.slots)
		}
		first := len(h.slots)
		for copy := range copies + 1 {
			for index := range b.Board {
				h.slots = append(h.slots, slot{site: site{b, index}, copy: copy, start: &b.Board[index]})
			}
		}
		for n, add := range h.adds {
			h.slots = append(h.slots, slot{site: site{b, -1}, added: n + 1, start: add.added})
		}
		if i < len(origins) {
			h.addTargets(h.slots[first:], origins[i], s.Outputs[i])
		}
	}
	if len(a.boards) == len(origins) {
		h.firstQuery = len(h.slots)
	}
	if len(h.slots) > mostSlots {
		return nil
	}
	for i, e := range slices.Concat(a.program, h.adds) {
		if h.fixed.Rule += e.cost; i == 0 || e.on.Name == rest.Name {
			h.fixed.Rule += e.on.Cost
			if last := s.boards[len(s.boards)-1]; i == 0 && e.trait == rearranging && e.on.originals(last) == 0 {
				h.fixed.Rule += idleCost
			}
		}
	}
	h.estimate()
	return h
}

// addTargets notes what each slot of an example became. An item that is in no slot is an exception.
func (h *hypothesis) addTargets(slots []slot, origins []origin, output role.Board) {
	placed := 0
	for _, s := range slots {
		var target *role.Item
		if j := slices.Index(origins, origin{s.index, s.copy, s.added}); j >= 0 {
			target, placed = &output[j], placed+1
		} else if s.added > 0 {
			h.fixed.Exceptions += role.AbsentCost
		}
		h.targets = append(h.targets, target)
	}
	h.fixed.Exceptions += role.AbsentCost * float64(len(output)-placed)
}

// estimate sets the bound: an edit for each trait that changes, and a little for each further item that it changes in.
func (h *hypothesis) estimate() {
	var changes [role.Traits + 2]float64
	for i, target := range h.targets {
		switch s := &h.slots[i]; {
		case s.added > 0:
			h.bound += 2 * leastEditCost / float64(len(h.Outputs))
		case target == nil && s.copy == 0:
			changes[role.Traits]++
		case target != nil:
			changes[role.Traits+1] += float64(s.copy)
			for t := range role.Traits {
				if h.distance(t, s.start, i) > role.Visible {
					changes[t]++
				}
			}
		}
	}
	for _, n := range changes {
		if n > 0 {
			h.bound += leastEditCost + math.Log(n)/4
		}
	}
	h.bound += h.fixed.Total()
}

// distance compares an item with what slot i of an example became.
func (h *hypothesis) distance(t role.Trait, it *role.Item, i int) float64 {
	return t.Distance(it, h.targets[i], h.Kinds.Pixel, h.slots[i].start.Kind != h.targets[i].Kind)
}
