package raster

import (
	"image"
	"slices"
)

// A Run is the pixels of row Y from X0 up to X1.
type Run struct{ Y, X0, X1 int }

// Bounds returns the run as a rectangle.
func (r Run) Bounds() image.Rectangle {
	return image.Rectangle{image.Pt(r.X0, r.Y), image.Pt(r.X1, r.Y+1)}
}

// A Piece is a connected patch of ink, or several that belong together.
type Piece struct {
	Runs []Run
	Box  image.Rectangle
	Area int
	Peak uint8 // its strongest ink
}

// Add adds a run of ink.
func (c *Piece) Add(r Run, ink Plane[uint8]) {
	c.Runs = append(c.Runs, r)
	c.Box, c.Area, c.Peak = c.Box.Union(r.Bounds()), c.Area+r.X1-r.X0, max(c.Peak, slices.Max(ink.Row(r.Y)[r.X0:r.X1]))
}

// Join adds all of another piece.
func (c *Piece) Join(d Piece) {
	c.Runs = append(c.Runs, d.Runs...)
	c.Box, c.Area, c.Peak = c.Box.Union(d.Box), c.Area+d.Area, max(c.Peak, d.Peak)
}

// LargestFirst orders pieces by their area.
func LargestFirst(a, b Piece) int { return b.Area - a.Area }

// Connect returns the pieces that runs of ink make, largest first. The runs must
// be in reading order. Two that touch only at a corner are connected.
func Connect(runs []Run, ink Plane[uint8]) (pieces []Piece) {
	sets := NewSets(len(runs))
	above := 0 // the first run that may touch this one from the row above
	for i, r := range runs {
		for runs[above].Y < r.Y-1 || runs[above].Y < r.Y && runs[above].X1 < r.X0 {
			above++
		}
		for j := above; runs[j].Y < r.Y && runs[j].X0 <= r.X1; j++ {
			sets.Join(i, j)
		}
	}
	numbers := make([]int, len(runs))
	for i, r := range runs {
		root := sets.Find(i)
		if root == i {
			numbers[i], pieces = len(pieces), append(pieces, Piece{})
		}
		pieces[numbers[root]].Add(r, ink)
	}
	slices.SortStableFunc(pieces, LargestFirst)
	return pieces
}

// Sets is a union-find forest: each element holds its parent.
type Sets []int32

// NewSets returns n sets of one element each.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Find returns the lowest element of i's set.
func (s Sets) Find(i int) int {
	for int(s[i]) != i {
		s[i] = s[s[i]]
		i = int(s[i])
	}
	return i
}

// Join makes one set of those that hold i and j.
func (s Sets) Join(i, j int) {
	i, j = s.Find(i), s.Find(j)
	s[max(i, j)] = int32(min(i, j))
}
