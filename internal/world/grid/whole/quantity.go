package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A measure is something to count in a grid.
type measure uint8

const (
	constant measure = iota
	width
	height
	colourCount
	inkCount // colours, less one for the background
	panelColumns
	panelRows
	cellsOf // this and those below take a colour
	cellsBut
	blobsOf
	blobsBut
	objectsBut
	bigBlobsOf // of more than one cell
	largestBut // cells in the largest object
	measures
)

var measureNames = []string{
	"", "width", "height", "colours", "inks", "panel-columns", "panel-rows",
	"cells-of-", "cells-but-", "blobs-of-", "blobs-but-", "objects-but-", "big-blobs-of-", "largest-but-",
}

// A quantity is a number in a rule: a constant, or something that is counted in the input.
type quantity struct {
	measure measure
	colour  grid.Role
	n       int // the constant, or what is added to the count
}

func (q *quantity) describe(s *syntax) {
	if s.atNumber(q.measure == constant) {
		number(s, &q.n, 1, grid.MaxSide)
		return
	}
	enum(s, &q.measure, measureNames)
	if q.measure >= cellsOf {
		s.role(&q.colour)
	}
	if s.option(q.n > 0, "+") {
		number(s, &q.n, 1, grid.MaxSide)
	}
}

func (q quantity) cost() float64 {
	return 0.5*float64(grid.OneIf(q.measure > height)+grid.OneIf(q.measure >= cellsOf)) + float64(grid.OneIf(q.measure != constant && q.n > 0))
}

func (q quantity) in(g grid.Grid) int {
	n, colour := q.n, q.colour.In(g)
	switch q.measure {
	case width:
		n += g.W
	case height:
		n += g.H
	case colourCount, inkCount:
		n += g.Histogram().Colours() - grid.OneIf(q.measure == inkCount)
	case panelColumns:
		n += len(ruled(g).Columns)
	case panelRows:
		n += len(ruled(g).Rows)
	case cellsOf:
		n += g.Histogram()[colour]
	case cellsBut:
		n += len(g.Cells) - g.Histogram()[colour]
	case blobsOf, bigBlobsOf:
		for _, r := range areas.of(g, grid.None) {
			n += grid.OneIf(g.Cells[r.Cells[0]] == colour && (q.measure == blobsOf || len(r.Cells) > 1))
		}
	case blobsBut:
		n += len(blobs.of(g, colour))
	case objectsBut:
		n += len(objects.of(g, colour))
	case largestBut:
		for _, r := range objects.of(g, colour) {
			n = max(n, q.n+len(r.Cells))
		}
	}
	return n
}

// counts lists the measures that are worth trying, each with the colours that it may take.
func (c *collector) counts() (counts []quantity) {
	colours, backgrounds := append(c.sharedColours(), grid.Second, grid.Rarest), c.backgrounds()
	for m := width; m < measures; m++ {
		about := []grid.Role{0}
		switch m {
		case cellsOf, blobsOf, bigBlobsOf:
			about = colours
		case cellsBut, blobsBut, objectsBut, largestBut:
			about = backgrounds
		}
		for _, colour := range about {
			counts = append(counts, quantity{measure: m, colour: colour})
		}
	}
	return counts
}

// explain returns up to two quantities that equal want in every example, simplest first. Want must be positive.
func (c *collector) explain(want func(in, out grid.Grid) int) (found []quantity) {
	first := c.examples[0]
	n := want(first.Input, first.Output)
	if !c.all(func(in, out grid.Grid) bool { return want(in, out) > 0 }) {
		return nil
	}
	if c.all(func(in, out grid.Grid) bool { return want(in, out) == n }) {
		return []quantity{{n: n}}
	}
	for _, q := range c.counts() {
		if c.stopped() {
			break
		}
		q.n = n - q.in(first.Input)
		if (q.n == 0 || q.n == 1 || q.n > 0 && q.measure <= height) && c.all(func(in, out grid.Grid) bool { return q.in(in) == want(in, out) }) {
			found = append(found, q)
		}
	}
	slices.SortStableFunc(found, func(a, b quantity) int { return a.n - b.n })
	return found[:min(len(found), 2)]
}

// A size is two quantities, across and down.
type size struct{ w, h quantity }

func (z *size) describe(s *syntax) {
	z.w.describe(s)
	s.text("*")
	z.h.describe(s)
}

func (z size) cost() float64 { return (z.w.cost() + z.h.cost()) / float64(1+grid.OneIf(z.w == z.h)) }

// sizes returns the sizes whose width is want of the input's and output's widths in every example, and whose height is
// the same of their heights.
func (c *collector) sizes(want func(in, out int) int) (found []size) {
	across := c.explain(func(in, out grid.Grid) int { return want(in.W, out.W) })
	if across == nil {
		return nil
	}
	for _, h := range c.explain(func(in, out grid.Grid) int { return want(in.H, out.H) }) {
		for _, w := range across {
			found = append(found, size{w, h})
		}
	}
	return found
}

func outputLength(_, out int) int { return out }

// ratio is out/in, or 0 if that is not a whole number.
func ratio(in, out int) int { return out / in * grid.OneIf(out%in == 0) }
