// Package synth searches for programs made of the clauses of package term.
//
// The search has three parts:
//
//  1. For each segmentation it enumerates terms, cheapest first, on all subjects at once. Of terms with the same values
//     only the cheapest is kept and built upon (table.go).
//  2. It compares each term that gives a shape with the outputs, and keeps those that draw some of what is needed
//     (drawing.go).
//  3. It stacks clauses by beam search, last clause first. For each drawing it finds the colour and the condition that
//     make it right wherever later clauses do not paint over it (stack.go, extend.go).
//
// If the outputs are not of the inputs' sizes, it first looks among the same terms for their frames (frame.go).
// A clause may also make mistakes for later ones to cover (base.go). More work reaches costlier terms, and widens the beam.
package synth

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/guide"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// A cost is a description length in tenths of a nat. Whole numbers add up alike on every machine.
type cost = int

const nat = 10

func costOf(nats float64) cost { return cost(math.Round(nats * nat)) }

// A Language says what a search may use.
type Language struct {
	Vocabulary    term.Vocabulary
	Segmentations []*term.Segmentation
	Stamps        bool           // fixed patterns may be read off the examples
	Guide         *guide.Network // or nil, to enumerate by the declared costs alone
}

// Induce is a [grid.Inducer].
func (l Language) Induce(m *grid.Meter, t grid.Task) (proposals []grid.Proposal) {
	const likeliestShare = 3 // the first background gets this many times the work of each other
	candidates := backgrounds(t)
	work := m.Limit / int64(likeliestShare+len(candidates)-1)
	for i, background := range candidates {
		s := &search{Language: l, Task: t, meter: m, background: background}
		if work := work * int64(grid.If(i == 0, likeliestShare, 1)); grid.All(t.Examples, grid.SameSize) {
			proposals = append(proposals, s.paint(layout{frames: s.bounds(), words: program.Program{program.Out}, shown: true}, work)...)
		} else {
			proposals = append(proposals, s.reframe(work)...)
		}
	}
	m.Unfinished = true
	slices.SortStableFunc(proposals, func(a, b grid.Proposal) int { return cmp.Compare(a.Cost, b.Cost) })
	return proposals
}

// A search looks for programs that take one colour, or each grid's commonest, as the background.
type search struct {
	Language
	grid.Task
	meter      *grid.Meter
	background grid.Role
}

func (s *search) bounds() (boxes []image.Rectangle) {
	for _, g := range s.Inputs() {
		boxes = append(boxes, g.Bounds())
	}
	return boxes
}

func (s *search) propose(c cost, words ...program.Program) grid.Proposal {
	return grid.Proposal{Program: slices.Concat(machine.BackgroundWords(s.background), slices.Concat(words...)), Cost: float64(c) / nat}
}

// paint returns programs that draw clauses over a layout.
func (s *search) paint(l layout, work int64) []grid.Proposal {
	const enumerationPercent = 65
	g := s.newGoal(l)
	if g.total == 0 {
		return nil
	}
	tables := s.tables(l.frames, work*enumerationPercent/100)
	grid.Parallel(tables, len(tables), func(t *table) { t.findDrawings(g, s.Stamps) })
	work -= s.charge(tables)
	return s.stack(g, slices.DeleteFunc(tables, func(t *table) bool { return len(t.drawings) == 0 }), work)
}

// charge adds the work of some tables to the meter, and returns it.
func (s *search) charge(tables []*table) (work int64) {
	for _, t := range tables {
		work += t.spent()
	}
	s.meter.Spent += work
	return work
}

// backgrounds returns the likely backgrounds, likeliest first: the commonest colour of those that every input has, the
// one that the outputs most often paint over, and each grid's own commonest colour. That comes first if the others are
// rare in some input. Last is a colour that only the outputs have, if they are larger.
func backgrounds(t grid.Task) (all []grid.Role) {
	const oneIn = 6 // a fixed background must have one in this many of the inputs' cells
	inputs, shared, plentiful, padding := t.Inputs(), grid.AllColours, grid.AllColours, grid.AllColours
	var area, painted grid.Histogram
	for _, e := range t.Examples {
		for i, c := range e.Input.Cells {
			area[c]++
			painted[c] += grid.OneIf(grid.SameSize(e.Input, e.Output) && c != e.Output.Cells[i])
		}
		padding &= grid.If(len(e.Output.Cells) > len(e.Input.Cells), e.Output.Histogram().Palette()&^e.Input.Histogram().Palette(), 0)
	}
	for _, g := range inputs {
		for c, n := range g.Histogram() {
			shared &^= grid.Palette(grid.OneIf(n == 0 || oneIn*area[c] < area.Total())) << c
			plentiful &^= grid.Palette(grid.OneIf(2*oneIn*n < len(g.Cells))) << c
		}
	}
	add := func(b grid.Role) {
		same := func(other grid.Role) bool {
			return !slices.ContainsFunc(inputs, func(g grid.Grid) bool { return b.In(g) != other.In(g) })
		}
		if !slices.ContainsFunc(all, same) {
			all = append(all, b)
		}
	}
	if shared&plentiful == 0 {
		add(grid.Commonest)
	}
	for _, counts := range []grid.Histogram{area.Within(shared), painted.Within(shared)} {
		if counts.Total() > 0 {
			add(grid.Role(counts.Commonest()))
		}
	}
	if len(all) < 2 {
		add(grid.Commonest)
	}
	if padding != 0 {
		add(grid.Role(bits.TrailingZeros16(padding)))
	}
	return all
}
