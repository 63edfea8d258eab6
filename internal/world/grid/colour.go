package grid

import (
	"image"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/task"
)

const (
	// Colours is the number of colours. Colour 0 is black.
	Colours = task.GridColours
	// None is a value that is no colour. It marks an unknown cell, or says that a grid has no background.
	None = Colours
)

// A Palette is a set of colours, with a bit for each.
type Palette = uint16

// AllColours is the full palette.
const AllColours Palette = 1<<Colours - 1

// A Histogram holds a count for each colour.
type Histogram [Colours]int

// Histogram counts the cells of each colour.
func (g Grid) Histogram() (h Histogram) {
	for _, colour := range g.Cells {
		h[colour]++
	}
	return h
}

// HistogramAt counts the colours at some points, which must be on the grid.
func (g Grid) HistogramAt(points []image.Point) (h Histogram) {
	for _, at := range points {
		h[g.At(at.X, at.Y)]++
	}
	return h
}

// Total sums the counts.
func (h Histogram) Total() (total int) {
	for _, n := range h {
		total += n
	}
	return total
}

// Palette returns the colours that occur.
func (h Histogram) Palette() (p Palette) {
	for colour, n := range h {
		p |= Palette(min(n, 1)) << colour
	}
	return p
}

// Within returns the counts of the colours in a palette, and 0 for the others.
func (h Histogram) Within(p Palette) Histogram {
	for colour := range h {
		h[colour] *= int(p >> colour & 1)
	}
	return h
}

// Colours counts the colours that occur.
func (h Histogram) Colours() int { return bits.OnesCount16(h.Palette()) }

// Commonest returns the colour with the greatest count. A tie goes to the lowest colour.
func (h Histogram) Commonest() (best uint8) {
	for colour, n := range h {
		if n > h[best] {
			best = uint8(colour)
		}
	}
	return best
}

// CommonestBut returns the commonest colour other than the background, or the background if no other occurs.
func (h Histogram) CommonestBut(background uint8) uint8 {
	best, most := background, 0
	for colour, n := range h {
		if n > most && uint8(colour) != background {
			best, most = uint8(colour), n
		}
	}
	return best
}

// Rarest returns the rarest colour that occurs. A tie goes to the highest colour, so that the result differs from
// Commonest whenever there are two colours.
func (h Histogram) Rarest() (best uint8) {
	for colour, n := range h {
		if n > 0 && (h[best] == 0 || n <= h[best]) {
			best = uint8(colour)
		}
	}
	return best
}

// Ranked lists the colours that occur, from the commonest to the rarest.
func (h Histogram) Ranked() []uint8 {
	ranked := make([]uint8, 0, Colours)
	for colour, n := range h {
		if n > 0 {
			ranked = append(ranked, uint8(colour))
		}
	}
	slices.SortStableFunc(ranked, func(a, b uint8) int { return h[b] - h[a] })
	return ranked
}

// A Role is how a rule refers to a colour. A value below [Colours] is that colour itself. The others, such as
// [Commonest], stand for a colour that depends on the grid.
type Role uint8

// The roles that depend on the grid. Roles is the number of all roles.
const (
	Commonest Role = Colours + iota
	Second         // the next commonest, if there is one
	Rarest
	Corner // of the top left cell
	Centre // of the middle cell
	Absent // a colour that the grid lacks or, if it has all, the rarest
	Roles
)

// In returns the colour that has the role in g.
func (r Role) In(g Grid) uint8 {
	switch r {
	case Commonest:
		return g.Histogram().Commonest()
	case Second:
		h := g.Histogram()
		return h.CommonestBut(h.Commonest())
	case Rarest:
		return g.Histogram().Rarest()
	case Corner:
		return g.Cells[0]
	case Centre:
		return g.At(g.W/2, g.H/2)
	case Absent:
		h := g.Histogram()
		return uint8(slices.Index(h[:], slices.Min(h[:])))
	}
	return uint8(r)
}

// A ColourMap gives a new value for each colour, and for [None].
type ColourMap [Colours + 1]uint8

// IdentityMap returns the map that changes no colour.
func IdentityMap() ColourMap { return ColourMap{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, None} }

// Mapped returns a copy in which each colour c is replaced by to[c].
func (g Grid) Mapped(to ColourMap) Grid {
	out := New(g.W, g.H)
	for i, colour := range g.Cells {
		out.Cells[i] = to[colour]
	}
	return out
}

// Replaced returns a copy with one colour changed.
func (g Grid) Replaced(old, with uint8) Grid {
	to := IdentityMap()
	to[old] = with
	return g.Mapped(to)
}

// A Confusion is a confusion matrix: c[got][want] counts the cells that have the colour got and should have want.
type Confusion [Colours]Histogram

// Add counts the cells of two grids of one size.
func (c *Confusion) Add(got, want Grid) {
	for i, colour := range got.Cells {
		c[colour][want.Cells[i]]++
	}
}

// Wrong counts the cells that differ.
func (c *Confusion) Wrong() (n int) {
	for colour, row := range c {
		n += row.Total() - row[colour]
	}
	return n
}

// WrongAfterRecolouring counts the cells that would still differ if each colour were replaced by the one that it most
// often should be.
func (c *Confusion) WrongAfterRecolouring() (n int) {
	for _, row := range c {
		n += row.Total() - row[row.Commonest()]
	}
	return n
}
