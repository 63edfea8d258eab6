package grid

import (
	"math/bits"
	"slices"
)

const (
	// Colours is the number of colours. Colour 0 is black.
	Colours = 10
	// None is no colour: an unknown cell, or a background that hides nothing.
	None = Colours
)

// A Palette has a bit for each of some colours.
type Palette = uint16

// AllColours is the full palette.
const AllColours Palette = 1<<Colours - 1

// A Histogram counts by colour.
type Histogram [Colours]int

// Histogram counts the cells of each colour.
func (g Grid) Histogram() (h Histogram) {
	for _, colour := range g.Cells {
		h[colour]++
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

// Colours counts the colours that occur.
func (h Histogram) Colours() int { return bits.OnesCount16(h.Palette()) }

// Commonest returns the colour with the greatest count; of several, the lowest.
func (h Histogram) Commonest() (best uint8) {
	for colour, n := range h {
		if n > h[best] {
			best = uint8(colour)
		}
	}
	return best
}

// CommonestBut returns the commonest colour other than ground, or ground if no other occurs.
func (h Histogram) CommonestBut(ground uint8) uint8 {
	best, most := ground, 0
	for colour, n := range h {
		if n > most && uint8(colour) != ground {
			best, most = uint8(colour), n
		}
	}
	return best
}

// Rarest returns the rarest colour that occurs; of several, the highest. So it
// differs from the commonest whenever there are two colours.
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

// A Role names a colour: outright if below [Colours], or else by the part that it plays in a grid.
type Role uint8

// The parts that a colour may play, and the number of roles.
const (
	Commonest Role = Colours + iota
	Second         // the next commonest, if there is one
	Rarest
	Corner // at the top left
	Centre
	Absent // not in the grid, if any colour is not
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

// SameColours returns the map that changes nothing.
func SameColours() ColourMap { return ColourMap{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, None} }

// Mapped returns a copy with other colours.
func (g Grid) Mapped(to ColourMap) Grid {
	out := New(g.W, g.H)
	for i, colour := range g.Cells {
		out.Cells[i] = to[colour]
	}
	return out
}

// Replaced returns a copy with one colour changed.
func (g Grid) Replaced(old, with uint8) Grid {
	to := SameColours()
	to[old] = with
	return g.Mapped(to)
}

// A Confusion counts cells by the colour that they have, and then by the one that they should have.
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

// Unmapped counts the cells that would still differ after the best map of colours.
func (c *Confusion) Unmapped() (n int) {
	for _, row := range c {
		n += row.Total() - row[row.Commonest()]
	}
	return n
}
