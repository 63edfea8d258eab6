// Package edit explains how one figure becomes another, by a program of edits such as "the inner shape turns black".
//
// The search works backwards from the examples. It tries a few rearrangements of the whole figure
// (rearrange.go), pairs each part with what it became (match.go), proposes for each trait the edits
// that would make the changes, and finds the cheapest sets of them (induce.go). All the cheap programs
// are kept, so that a choice can decide between those that the examples allow (choose.go).
//
// The edits are declared in the files verb_*.go. They are exact geometry: no network takes part.
package edit

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A Puzzle is the examples of an analogy under one reading. Programs may refer to the parts of the first.
// It is not safe for concurrent use.
type Puzzle struct {
	Kinds           *figure.Catalogue
	Inputs, Outputs []role.Board

	actions map[string]*action
	first   *board
	// references are those by role that a search may propose, the cheapest first.
	references []*reference
	// hasTurnedFigures reports that some board shows the first example's figure turned or mirrored.
	hasTurnedFigures bool
}

// shown returns the first example's output, whose parts a program may add.
func (p *Puzzle) shown() role.Board {
	if len(p.Outputs) == 0 {
		return nil
	}
	return p.Outputs[0]
}

// A board is an input on its way through a program's rearrangements.
type board struct {
	*Puzzle
	role.Board
	// aligned reports that it shows much the same figure as the first example's input. Frame takes that
	// figure to this one, and firstFrame did so before any rearrangement. Mapped is what has been done to that figure.
	aligned                   bool
	frame, firstFrame, mapped geom.Matrix
	// moved holds the items that the last turn, reflection or scaling picked, unless it picked the rest.
	moved role.Set
	// counterparts has, for each item, the index of the one that plays its part in the first example, or -1.
	counterparts []int
	tracks       func() []track // before any rearrangement

	picks    map[string]role.Set
	rankings map[[2]int][]int
}

func (p *Puzzle) newBoard(items role.Board) *board {
	b := (&board{Puzzle: p, frame: geom.Identity, mapped: geom.Identity}).with(items)
	b.tracks = sync.OnceValue(func() []track { return findTracks(items) })
	b.counterparts = slices.Repeat([]int{-1}, len(items))
	if len(p.Inputs) > 0 {
		b.align(p.Inputs[0])
	}
	b.firstFrame = b.frame
	return b
}

// with returns a board like b that has other items.
func (b *board) with(items role.Board) *board {
	next := *b
	next.Board, next.picks, next.rankings = items, map[string]role.Set{}, map[[2]int][]int{}
	return &next
}

func (p *Puzzle) example() *board {
	if p.first == nil {
		p.first = p.newBoard(p.Inputs[0])
	}
	return p.first
}

// pick caches what a selector picks.
func (b *board) pick(s role.Selector) role.Set {
	picked, ok := b.picks[s.Name]
	if !ok {
		picked = s.Pick(b.Board)
		b.picks[s.Name] = picked
	}
	return picked
}

// align finds the turn or reflection, if any, under which most of the first example's figure lies on this one.
func (b *board) align(first role.Board) {
	const enough, better = 0.55, 0.08 // shares of the figure's size
	most, total := 0.0, 0.0
	for i := range first {
		total += first[i].Size
	}
	for _, m := range append([]geom.Matrix{geom.Identity}, likelyIsometries(first, b.Board)...) {
		share := 0.0
		for i := range first {
			if it := first[i].Mapped(m); slices.ContainsFunc(b.Board, func(other role.Item) bool { return coincide(&it, &other, b.Kinds.Pixel) }) {
				share += it.Size / total
			}
		}
		if share > enough && share > most+better {
			most, b.frame, b.aligned = share, m, true
		}
	}
	turned := slices.Clone(first)
	for i := range turned {
		turned[i] = turned[i].Mapped(b.frame)
	}
	style := balanced
	if b.aligned {
		style.alone = strict.alone
	}
	b.counterparts = style.pair(b.Board, turned, b.Kinds.Pixel)
}

// coincide reports whether two items cover each other.
func coincide(a, b *role.Item, pixel float64) bool {
	return a.Kind == b.Kind && role.Place.Distance(a, b, pixel, false) <= role.Visible &&
		role.Size.Distance(a, b, pixel, false) <= role.Visible && role.Facing.Distance(a, b, pixel, false) <= role.Visible
}

// A target says which items an edit changes.
type target struct {
	role.Selector
	// like, copies and added are numbers from 1, and at most one is set. They pick the counterpart
	// of that part of the first example, that set of copies, or that added part.
	like, copies, added int
}

var everything = target{Selector: role.Everything}

// rest picks the items that the last rearranging edit left alone.
var rest = target{Selector: role.Selector{Name: "rest", Phrase: "other %s", Cost: madeCost}}

func likeTarget(n, parts int, aligned bool) target {
	cost := 3 + math.Log(float64(parts))/2
	if aligned {
		cost--
	}
	return target{Selector: role.Selector{Name: fmt.Sprint("like-", n), Phrase: "matching %s", Cost: cost}, like: n}
}

// madeCost is that of naming parts that the program has just made.
const madeCost = 0.3

func copyTarget(n int) target {
	return target{Selector: role.Selector{Name: fmt.Sprint("copy-", n), Cost: madeCost}, copies: n}
}

func addedTarget(n int) target {
	return target{Selector: role.Selector{Name: fmt.Sprint("new-", n), Cost: madeCost}, added: n}
}

// originals returns the items of a board that t picks.
func (t target) originals(b *board) (picked role.Set) {
	switch {
	case t.like > 0:
		for i, counterpart := range b.counterparts {
			if counterpart == t.like-1 {
				picked |= 1 << i
			}
		}
	case t.Name == rest.Name:
		picked = b.All() &^ b.moved
	case t.Pick != nil:
		picked = b.pick(t.Selector)
	}
	return picked
}

// picks reports whether t picks a slot, given the originals that it picks on the slot's board.
func (t target) picks(s *slot, originals role.Set) bool {
	switch {
	case s.added > 0:
		return t.added == s.added
	case s.copy > 0:
		return t.copies == s.copy || t.Name == everything.Name
	}
	return originals.Has(s.index)
}

// A slot is an item that a program may output: one of the input's, a copy of one, or an added one.
type slot struct {
	site
	copy, added int // numbers from 1, or 0
	start       *role.Item
}
