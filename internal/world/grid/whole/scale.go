package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// enlarge turns each cell into a block.
type enlarge struct{ by size }

func (e *enlarge) describe(s *syntax) {
	s.text("enlarge:")
	e.by.describe(s)
}

func (e *enlarge) Cost() float64 { return 1 + e.by.cost() }

func (e *enlarge) Apply(g grid.Grid) (grid.Grid, bool) {
	w, h := e.by.w.in(g), e.by.h.in(g)
	return grid.Draw(g.W*w, g.H*h, func(x, y int) uint8 { return g.At(x/w, y/h) })
}

// A margin says what surround adds: a colour, as a grid.Role, or one of the constants below.
type margin uint8

var marginNames = slices.Concat(roleNames[:grid.Commonest+1], []string{"edge", "wrap", "reflect"})

const (
	edgeMargin = margin(grid.Commonest) + 1 + iota
	wrapMargin
	reflectMargin
)

// surround adds rows and columns on each side.
type surround struct {
	left, top, right, bottom int
	margin                   margin
}

func (p *surround) describe(s *syntax) {
	s.text("surround")
	separator := ":"
	for _, side := range []*int{&p.left, &p.top, &p.right, &p.bottom} {
		s.text(separator)
		separator = "."
		number(s, side, 0, grid.MaxSide)
	}
	s.text(":")
	enum(s, &p.margin, marginNames)
}

func (p *surround) Cost() float64 {
	return 2 + float64(grid.OneIf(p.left != p.right || p.top != p.bottom))
}

func (p *surround) Apply(g grid.Grid) (grid.Grid, bool) {
	source := func(i, n int) int {
		switch p.margin {
		case edgeMargin:
			return min(max(i, 0), n-1)
		case wrapMargin:
			return grid.Wrap(i, n)
		case reflectMargin:
			return grid.Reflect(i, n)
		}
		return i
	}
	colour := min(grid.Role(p.margin), grid.Commonest).In(g)
	return grid.Draw(p.left+g.W+p.right, p.top+g.H+p.bottom, func(x, y int) uint8 {
		x, y = source(x-p.left, g.W), source(y-p.top, g.H)
		if g.Has(x, y) {
			return g.At(x, y)
		}
		return colour
	})
}

func induceScale(c *collector) {
	if c.sameSize {
		return
	}
	for _, by := range c.sizes(ratio) {
		c.try(&enlarge{by})
	}
	if c.shrinks() {
		induceSummary(c)
		return
	}
	growth := func(in, out grid.Grid) image.Point { return image.Pt(out.W-in.W, out.H-in.H) }
	d := growth(c.examples[0].Input, c.examples[0].Output)
	if d.X < 0 || d.Y < 0 || !c.all(func(in, out grid.Grid) bool { return growth(in, out) == d }) {
		return
	}
	for _, left := range slices.Compact([]int{0, d.X / 2, d.X}) {
		for _, top := range slices.Compact([]int{0, d.Y / 2, d.Y}) {
			for _, m := range []margin{margin(c.examples[0].Output.Cells[0]), margin(grid.Commonest), edgeMargin, wrapMargin, reflectMargin} {
				c.try(&surround{left, top, d.X - left, d.Y - top, m})
			}
		}
	}
}
