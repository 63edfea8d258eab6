// Package grid holds ARC's grids of colours, and what the mechanisms that
// explain them have in common: counting colours, turning, finding regions and
// lines, and the [Rule] that each of them makes.
package grid

import (
	"image"
	"slices"
)

// MaxSide is the most columns or rows of any grid, given or made.
const MaxSide = 128

// A Grid is W×H colours, one row after another. Once made, it is never changed.
type Grid struct {
	W, H  int
	Cells []uint8
}

// New returns a black grid.
func New(w, h int) Grid { return Grid{w, h, make([]uint8, w*h)} }

// Plain returns a grid of one colour.
func Plain(w, h int, colour uint8) Grid { return Grid{w, h, slices.Repeat([]uint8{colour}, w*h)} }

// Draw makes a grid from a function, unless a side is not from 1 to [MaxSide].
func Draw(w, h int, colour func(x, y int) uint8) (Grid, bool) {
	if min(w, h) < 1 || max(w, h) > MaxSide {
		return Grid{}, false
	}
	g := New(w, h)
	for y := range h {
		for x := range w {
			g.Cells[y*w+x] = colour(x, y)
		}
	}
	return g, true
}

// At returns the colour in column x and row y.
func (g Grid) At(x, y int) uint8 { return g.Cells[y*g.W+x] }

// Set is for a grid that is still being made.
func (g Grid) Set(x, y int, colour uint8) { g.Cells[y*g.W+x] = colour }

// Has reports whether a cell is on the grid.
func (g Grid) Has(x, y int) bool { return uint(x) < uint(g.W) && uint(y) < uint(g.H) }

// Row returns the cells of a row, without copying them.
func (g Grid) Row(y int) []uint8 { return g.Cells[y*g.W : (y+1)*g.W] }

// Point returns the place of Cells[i].
func (g Grid) Point(i int) image.Point { return image.Pt(i%g.W, i/g.W) }

// Size returns the width and height.
func (g Grid) Size() image.Point { return image.Pt(g.W, g.H) }

// Bounds returns the box that holds every cell.
func (g Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.Size()} }

// Clone returns a copy that may be changed.
func (g Grid) Clone() Grid { return Grid{g.W, g.H, slices.Clone(g.Cells)} }

// Equal reports whether two grids have the same size and colours.
func (g Grid) Equal(other Grid) bool {
	return g.W == other.W && string(g.Cells) == string(other.Cells)
}

// SameSize reports whether two grids have the same width and height.
func SameSize(a, b Grid) bool { return a.W == b.W && a.H == b.H }

// Differences counts the cells of a that differ from those of b, which has at least as many.
func Differences(a, b Grid) (n int) {
	for i, colour := range a.Cells {
		if colour != b.Cells[i] {
			n++
		}
	}
	return n
}

// Crop copies a box, unless it is empty or not wholly on the grid.
func (g Grid) Crop(box image.Rectangle) (Grid, bool) {
	if box.Empty() || !box.In(g.Bounds()) {
		return Grid{}, false
	}
	out := New(box.Dx(), box.Dy())
	for y := range out.H {
		copy(out.Row(y), g.Row(box.Min.Y + y)[box.Min.X:])
	}
	return out, true
}

// Paste copies a picture onto a grid that is still being made, and has room for it.
func (g Grid) Paste(picture Grid, at image.Point) {
	for y := range picture.H {
		copy(g.Row(at.Y + y)[at.X:], picture.Row(y))
	}
}
