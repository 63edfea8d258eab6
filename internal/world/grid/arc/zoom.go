package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A zoom leaves out some rows and columns of an input, and merges others.
type zoom struct {
	input  grid.Grid
	panels grid.Lattice // each becomes a cell
}

// A zooming says which lines of a grid are left out, and whether equal neighbours merge.
type zooming struct {
	skip  func(g grid.Grid) func(y int) bool
	merge bool
}

var zooms = map[string]zooming{
	"panels":  {isRule, true},
	"unruled": {isRule, false},
	"blocks":  {func(grid.Grid) func(int) bool { return func(int) bool { return false } }, true},
	"ink":     {isMargin, false},
}

// isRule tests for rows of the colour that fills most whole rows and columns.
func isRule(g grid.Grid) func(y int) bool {
	columns, rows := g.PlainLines()
	colour := grid.CountLines(columns, rows).Commonest()
	return func(y int) bool { return rows[y] == colour }
}

// isMargin tests for rows above or below everything that is not of the commonest colour.
func isMargin(g grid.Grid) func(y int) bool {
	box := g.Content(grid.Commonest.In(g))
	return func(y int) bool { return y < box.Min.Y || y >= box.Max.Y }
}

// rows returns the spans of rows that each become one. It never leaves them all out.
func (z zooming) rows(g grid.Grid) (spans []grid.Span) {
	skip := z.skip(g)
	for y := range g.H {
		switch {
		case skip(y):
		case z.merge && y > 0 && slices.Equal(g.Row(y), g.Row(y-1)):
			spans[len(spans)-1].Hi++
		default:
			spans = append(spans, grid.Span{Lo: y, Hi: y + 1})
		}
	}
	if spans == nil {
		return []grid.Span{{Hi: 1}}
	}
	return spans
}

func (z zooming) focus(g grid.Grid) change {
	c := noChange
	c.zoom = &zoom{g, grid.Lattice{Columns: z.rows(grid.Transpose.Of(g)), Rows: z.rows(g)}}
	return c
}

// in zooms a grid of the input's size, and leaves any other as it is.
func (z *zoom) in(g grid.Grid) grid.Grid {
	if !grid.SameSize(g, z.input) {
		return g
	}
	return z.panels.Shrink(g)
}

// out draws a grid of the zoomed size back on the input, and leaves any other as it is.
func (z *zoom) out(g grid.Grid) grid.Grid {
	if g.Size() != z.panels.Size() {
		return g
	}
	return z.panels.Expand(g, z.input)
}
