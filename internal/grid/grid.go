// Package grid holds ARC's grids of colours, and what the mechanisms that
// explain them have in common.
package grid

import "slices"

// Colours is the number of colours. Colour 0 is black.
const Colours = 10

// A Grid is W×H colours, one row after another. Once made, it is never changed.
type Grid struct {
	W, H  int
	Cells []uint8
}

// New returns a black grid.
func New(w, h int) Grid { return Grid{w, h, make([]uint8, w*h)} }

// At returns the colour in column x and row y.
func (g Grid) At(x, y int) uint8 { return g.Cells[y*g.W+x] }

// Set is for a grid that is still being made.
func (g Grid) Set(x, y int, colour uint8) { g.Cells[y*g.W+x] = colour }

// Has reports whether a cell is on the grid.
func (g Grid) Has(x, y int) bool { return uint(x) < uint(g.W) && uint(y) < uint(g.H) }

// Clone returns a copy that may be changed.
func (g Grid) Clone() Grid { return Grid{g.W, g.H, slices.Clone(g.Cells)} }

// Equal reports whether two grids have the same size and colours.
func (g Grid) Equal(other Grid) bool { return g.W == other.W && slices.Equal(g.Cells, other.Cells) }

// Histogram counts the cells of each colour.
func (g Grid) Histogram() (counts [Colours]int) {
	for _, c := range g.Cells {
		counts[c]++
	}
	return counts
}
