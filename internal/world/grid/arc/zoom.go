package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A zoom shrinks one input by leaving out some rows and columns, and merging others.
type zoom struct {
	input  grid.Grid
	panels grid.Lattice // each becomes a cell
}

// A zoomKind is an argument of zoom. It says which rows are left out, and whether equal neighbours merge. Columns are
// treated as the rows of the transposed grid.
type zoomKind struct {
	skip  func(g grid.Grid) func(y int) bool
	merge bool
}

var zooms = map[string]zoomKind{
	"panels":  {isDivider, true},
	"unruled": {isDivider, false},
	"blocks":  {func(grid.Grid) func(int) bool { return func(int) bool { return false } }, true},
	"ink":     {isMargin, false},
}

// isDivider returns a test for the rows that are filled with the colour that fills most rows and columns.
func isDivider(g grid.Grid) func(y int) bool {
	columns, rows := g.UniformLines()
	colour := grid.CountLines(columns, rows).Commonest()
	return func(y int) bool { return rows[y] == colour }
}

// isMargin returns a test for the rows above or below all of the foreground.
func isMargin(g grid.Grid) func(y int) bool {
	box := g.ForegroundBox(grid.Commonest.In(g))
	return func(y int) bool { return y < box.Min.Y || y >= box.Max.Y }
}

// rows returns the spans of rows that each become one row. There is always at least one.
func (z zoomKind) rows(g grid.Grid) (spans []grid.Span) {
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

func (z zoomKind) mappingFor(g grid.Grid) mapping {
	m := identity
	m.zoom = &zoom{g, grid.Lattice{Columns: z.rows(grid.Transpose.Of(g)), Rows: z.rows(g)}}
	return m
}

// in shrinks a grid of the input's size, and leaves any other as it is.
func (z *zoom) in(g grid.Grid) grid.Grid {
	if !grid.SameSize(g, z.input) {
		return g
	}
	return z.panels.Shrink(g)
}

// out expands a grid of the shrunken size back onto the input, and leaves any other as it is.
func (z *zoom) out(g grid.Grid) grid.Grid {
	if g.Size() != z.panels.Size() {
		return g
	}
	return z.panels.Expand(g, z.input)
}
