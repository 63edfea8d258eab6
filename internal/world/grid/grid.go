// Package grid holds ARC's grids of colours, and the code that the grid world's packages share: counting colours,
// turning and mirroring, finding regions and lines, and the [Meter] that bounds a search. Packages synth and whole search
// for programs, machine runs them, and arc combines the searches into one solver.
//
// The background of a grid is a colour that is treated as empty space, usually the commonest. The other cells are its
// foreground.
package grid

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task"
)

// MaxSide is the most columns or rows of any grid, whether it is an input or a program made it.
const MaxSide = task.MaxGridSide

// A Grid is W×H colours, one row after another. Copies share their cells, so a grid must not be changed once the code
// that made it has handed it on.
type Grid struct {
	W, H  int
	Cells []uint8
}

// New returns a black grid.
func New(w, h int) Grid { return Grid{w, h, make([]uint8, w*h)} }

// Filled returns a grid of one colour.
func Filled(w, h int, colour uint8) Grid { return Grid{w, h, slices.Repeat([]uint8{colour}, w*h)} }

// Draw makes a grid from a function that gives each cell's colour. It reports false if a side is not from 1 to
// [MaxSide].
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

// Set changes a cell of a grid that is still being made.
func (g Grid) Set(x, y int, colour uint8) { g.Cells[y*g.W+x] = colour }

// Has reports whether a cell is on the grid.
func (g Grid) Has(x, y int) bool { return uint(x) < uint(g.W) && uint(y) < uint(g.H) }

// Row returns the cells of a row, without copying them.
func (g Grid) Row(y int) []uint8 { return g.Cells[y*g.W : (y+1)*g.W] }

// Rows returns all the rows, without copying their cells.
func (g Grid) Rows() [][]uint8 { return slices.Collect(slices.Chunk(g.Cells, max(g.W, 1))) }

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

// Hash is the same for equal grids, in every process.
func (g Grid) Hash() uint64 {
	h, cells := Mix(uint64(g.W)<<32|uint64(g.H)), g.Cells
	for ; len(cells) >= 8; cells = cells[8:] {
		h = Combine(h, binary.LittleEndian.Uint64(cells))
	}
	var rest [8]uint8
	copy(rest[:], cells)
	return Combine(h, binary.LittleEndian.Uint64(rest[:]))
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

// Crop copies a box. It reports false if the box is empty or not wholly on the grid.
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

// Paste copies another grid onto g, which must have room for it, with its top left corner at a point.
func (g Grid) Paste(part Grid, at image.Point) {
	for y := range part.H {
		copy(g.Row(at.Y + y)[at.X:], part.Row(y))
	}
}

// Fill paints a box, which must lie on the grid, in one colour.
func (g Grid) Fill(box image.Rectangle, colour uint8) {
	for at := range Points(box) {
		g.Set(at.X, at.Y, colour)
	}
}
