package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A zoom leaves out some rows and columns of an input, and merges others.
type zoom struct {
	input         grid.Grid
	columns, rows []int // where each goes, or -1
}

// A numbering says where each of a grid's rows goes.
type numbering func(g grid.Grid) []int

// zooms are the numberings, by name.
var zooms = map[string]numbering{
	"panels":  func(g grid.Grid) []int { return number(g, isRule(g), true) },
	"unruled": func(g grid.Grid) []int { return number(g, isRule(g), false) },
	"blocks":  func(g grid.Grid) []int { return number(g, func(int) bool { return false }, true) },
	"ink":     func(g grid.Grid) []int { return number(g, isMargin(g), false) },
}

func row(g grid.Grid, y int) []uint8 { return g.Cells[y*g.W : (y+1)*g.W] }

func isAll(cells []uint8, colour int) bool {
	return !slices.ContainsFunc(cells, func(c uint8) bool { return int(c) != colour })
}

// number skips some rows and, if merge is set, gives equal neighbours one number. It never skips them all.
func number(g grid.Grid, skip func(y int) bool, merge bool) []int {
	to, next := make([]int, g.H), 0
	for y := range to {
		switch {
		case skip(y):
			to[y] = -1
		case merge && y > 0 && to[y-1] >= 0 && slices.Equal(row(g, y), row(g, y-1)):
			to[y] = to[y-1]
		default:
			to[y], next = next, next+1
		}
	}
	if next == 0 {
		to[0] = 0
	}
	return to
}

var transposition = change{transposed: true, colours: noChange.colours}

// isRule tests for rows of the colour that fills most whole rows and columns.
func isRule(g grid.Grid) func(y int) bool {
	var lines [grid.Colours]int
	for _, side := range []grid.Grid{g, transposition.do(g)} {
		for y := range side.H {
			if c := side.At(0, y); isAll(row(side, y), int(c)) {
				lines[c]++
			}
		}
	}
	colour := slices.Index(lines[:], slices.Max(lines[:]))
	return func(y int) bool { return isAll(row(g, y), colour) }
}

// isMargin tests for rows above or below everything that is not of the commonest colour.
func isMargin(g grid.Grid) func(y int) bool {
	background := summarise(g).commonest()
	return func(y int) bool {
		return isAll(g.Cells[:(y+1)*g.W], background) || isAll(g.Cells[y*g.W:], background)
	}
}

func zoomBy(n numbering) func(grid.Grid) change {
	return func(g grid.Grid) change {
		c := noChange
		c.zoom = &zoom{g, n(transposition.do(g)), n(g)}
		return c
	}
}

func (z *zoom) size() grid.Grid {
	return grid.Grid{W: slices.Max(z.columns) + 1, H: slices.Max(z.rows) + 1}
}

// each visits the input's cells that are kept, with their places in the zoomed grid.
func (z *zoom) each(visit func(outer, inner int)) {
	w := z.size().W
	for y, toY := range z.rows {
		for x, toX := range z.columns {
			if toX >= 0 && toY >= 0 {
				visit(y*z.input.W+x, toY*w+toX)
			}
		}
	}
}

// in zooms a grid of the input's size, and leaves any other as it is.
func (z *zoom) in(g grid.Grid) grid.Grid {
	if !sameSize(g, z.input) {
		return g
	}
	inner := grid.New(z.size().W, z.size().H)
	z.each(func(from, to int) { inner.Cells[to] = g.Cells[from] })
	return inner
}

// out draws a grid of the zoomed size back on the input, and leaves any other as it is.
func (z *zoom) out(g grid.Grid) grid.Grid {
	if !sameSize(g, z.size()) {
		return g
	}
	outer := z.input.Clone()
	z.each(func(to, from int) { outer.Cells[to] = g.Cells[from] })
	return outer
}
