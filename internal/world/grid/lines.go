package grid

import (
	"image"
	"slices"
)

// UniformLines returns the colour of each column and row that is all of one colour, and [None] for the others.
func (g Grid) UniformLines() (columns, rows []uint8) {
	columns, rows = slices.Clone(g.Row(0)), make([]uint8, g.H)
	for y := range rows {
		rows[y] = g.At(0, y)
		for x, colour := range g.Row(y) {
			if colour != rows[y] {
				rows[y] = None
			}
			if colour != columns[x] {
				columns[x] = None
			}
		}
	}
	return columns, rows
}

// CountLines counts the uniform lines of each colour, given results of [Grid.UniformLines].
func CountLines(lines ...[]uint8) (h Histogram) {
	for _, colour := range slices.Concat(lines...) {
		if colour != None {
			h[colour]++
		}
	}
	return h
}

// A Span is the columns or rows from Lo up to, but not including, Hi.
type Span struct{ Lo, Hi int }

// Between returns the spans that lie between the uniform lines of a colour, given a result of [Grid.UniformLines].
func Between(lines []uint8, colour uint8) (spans []Span) {
	for i, c := range lines {
		switch {
		case c == colour:
		case i > 0 && lines[i-1] != colour:
			spans[len(spans)-1].Hi++
		default:
			spans = append(spans, Span{i, i + 1})
		}
	}
	return spans
}

// A Lattice divides a grid into columns and rows of rectangular panels. Cells between the spans, such as those of
// dividing lines, belong to no panel.
type Lattice struct{ Columns, Rows []Span }

// Size returns the number of panels across and down.
func (l Lattice) Size() image.Point { return image.Pt(len(l.Columns), len(l.Rows)) }

// Box returns the panel in column x and row y.
func (l Lattice) Box(x, y int) image.Rectangle {
	return image.Rect(l.Columns[x].Lo, l.Rows[y].Lo, l.Columns[x].Hi, l.Rows[y].Hi)
}

// Regions returns the panels in reading order.
func (l Lattice) Regions() (regions []Region) {
	for y := range l.Rows {
		for x := range l.Columns {
			regions = append(regions, Region{Box: l.Box(x, y)})
		}
	}
	return regions
}

// Shrink returns a grid with one cell for each panel of g, in the colour of the panel's bottom right cell.
func (l Lattice) Shrink(g Grid) Grid {
	out, _ := Draw(len(l.Columns), len(l.Rows), func(x, y int) uint8 { return g.At(l.Columns[x].Hi-1, l.Rows[y].Hi-1) })
	return out
}

// Expand undoes Shrink: it returns a copy of g in which each panel is filled with the colour of its cell in cells.
func (l Lattice) Expand(cells, g Grid) Grid {
	out := g.Clone()
	for at := range Points(cells.Bounds()) {
		out.Fill(l.Box(at.X, at.Y), cells.At(at.X, at.Y))
	}
	return out
}

// EqualSpans returns n spans of a length, from 0 on, with a gap between each and the next.
func EqualSpans(n, length, gap int) (spans []Span) {
	for i := range n {
		spans = append(spans, Span{i * (length + gap), i*(length+gap) + length})
	}
	return spans
}
