// Package piece is the geometry of pieces: grids that have a position, and whose cells may be clear (transparent).
// The machine's memory is a list of pieces, and so are the objects and shapes of package term.
package piece

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Clear is the value of a cell that has no colour.
const Clear = grid.None

// A Piece is a grid whose top left cell lies at Corner. Pieces share cells, so only the code that makes one may change
// it. A piece without cells stands for no piece.
type Piece struct {
	grid.Grid
	Corner image.Point
}

// Of returns a grid as a piece at the origin, in which the background is clear.
func Of(g grid.Grid, background uint8) Piece { return Piece{Grid: g.Replaced(background, Clear)} }

// Solid returns a box filled with one colour, which may be Clear.
func Solid(box image.Rectangle, colour uint8) Piece {
	return Piece{grid.Filled(box.Dx(), box.Dy(), colour), box.Min}
}

// Draw makes a piece from a function that gives the colour at each place in a box.
func Draw(box image.Rectangle, colour func(at image.Point) uint8) Piece {
	p := Piece{grid.New(box.Dx(), box.Dy()), box.Min}
	for y := range p.H {
		for x := range p.W {
			p.Cells[y*p.W+x] = colour(image.Pt(box.Min.X+x, box.Min.Y+y))
		}
	}
	return p
}

// Render draws some pieces within a box, later ones over earlier ones.
func Render(box image.Rectangle, pieces ...Piece) Piece {
	all := Solid(box, Clear)
	for _, p := range pieces {
		all.Put(p)
	}
	return all
}

// Bounds returns the least box that holds the boxes of some pieces.
func Bounds(pieces ...Piece) (box image.Rectangle) {
	for _, p := range pieces {
		box = box.Union(p.Box())
	}
	return box
}

// Join makes one piece of several, later ones over earlier ones.
func Join(pieces ...Piece) Piece { return Render(Bounds(pieces...), pieces...) }

// Box returns where the piece lies.
func (p Piece) Box() image.Rectangle { return p.Bounds().Add(p.Corner) }

// Colour returns the cell at a place. It is Clear outside the piece's box.
func (p *Piece) Colour(at image.Point) uint8 {
	if x, y := at.X-p.Corner.X, at.Y-p.Corner.Y; uint(x) < uint(p.W) && uint(y) < uint(p.H) {
		return p.Cells[y*p.W+x]
	}
	return Clear
}

// Holds reports whether the piece has a colour at a place.
func (p *Piece) Holds(at image.Point) bool { return p.Colour(at) != Clear }

// Dot sets the cell at a place, which must be in the piece's box.
func (p *Piece) Dot(at image.Point, colour uint8) { p.Set(at.X-p.Corner.X, at.Y-p.Corner.Y, colour) }

// Put paints the coloured cells of another piece on this one.
func (p *Piece) Put(top Piece) {
	box := p.Box().Intersect(top.Box())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		to := p.Row(y - p.Corner.Y)[box.Min.X-p.Corner.X:]
		for x, colour := range top.Row(y - top.Corner.Y)[box.Min.X-top.Corner.X : box.Max.X-top.Corner.X] {
			if colour != Clear {
				to[x] = colour
			}
		}
	}
}

// Counts counts the cells of each colour in some pieces.
func Counts(pieces ...Piece) (h grid.Histogram) {
	for _, p := range pieces {
		for _, colour := range p.Cells {
			if colour != Clear {
				h[colour]++
			}
		}
	}
	return h
}

// Recoloured returns the piece with a function applied to each cell, even to the clear ones.
func (p Piece) Recoloured(to func(colour uint8) uint8) Piece {
	var table grid.ColourMap
	for colour := range table {
		table[colour] = to(uint8(colour))
	}
	return Piece{p.Mapped(table), p.Corner}
}

// Painted returns the piece with one colour in place of all of its own.
func (p Piece) Painted(with uint8) Piece {
	return p.Recoloured(func(colour uint8) uint8 { return grid.If(colour == Clear, Clear, with) })
}

// Only clears the cells that are not of a colour.
func (p Piece) Only(kept uint8) Piece {
	return p.Recoloured(func(colour uint8) uint8 { return grid.If(colour == kept, kept, Clear) })
}

// Replacing returns the piece with a colour in place of another. Either may be Clear.
func (p Piece) Replacing(old, with uint8) Piece { return Piece{p.Replaced(old, with), p.Corner} }

// Where clears the cells at which keep is false.
func (p Piece) Where(keep func(at image.Point) bool) Piece {
	return Draw(p.Box(), func(at image.Point) uint8 {
		if colour := p.Colour(at); colour != Clear && keep(at) {
			return colour
		}
		return Clear
	})
}

// Without clears the cells that another piece holds.
func (p Piece) Without(other Piece) Piece {
	return p.Where(func(at image.Point) bool { return !other.Holds(at) })
}

// Tight cuts the piece down to the bounding box of its coloured cells.
func (p Piece) Tight() Piece { return Render(p.BoxOf(grid.AllColours).Add(p.Corner), p) }

// Split returns the connected regions of one colour or, if mixed is set, of any colours.
func (p Piece) Split(steps []image.Point, mixed bool) (parts []Piece) {
	for _, r := range p.Components(Clear, steps, mixed) {
		parts = append(parts, Piece{r.CutOut(p.Grid, Clear), r.Box.Min.Add(p.Corner)})
	}
	return parts
}

// Holes returns, in a colour, the clear cells from which no path of clear cells leads out of the piece's box.
func (p Piece) Holes(colour uint8) Piece {
	gaps := p.Recoloured(func(c uint8) uint8 { return grid.If(c == Clear, colour, Clear) })
	for _, r := range gaps.Components(Clear, grid.Sides, false) {
		if !r.Box.In(p.Bounds().Inset(1)) {
			for _, i := range r.Cells {
				gaps.Cells[i] = Clear
			}
		}
	}
	return gaps
}

// Interior keeps the cells that have no clear neighbour at any of the steps.
func (p Piece) Interior(steps []image.Point) Piece {
	return p.Where(func(at image.Point) bool {
		return !slices.ContainsFunc(steps, func(d image.Point) bool { return !p.Holds(at.Add(d)) })
	})
}

// Halo returns the clear cells that are one of the steps from a coloured cell, each in the colour of that cell.
func (p Piece) Halo(steps []image.Point) Piece {
	halo := Solid(p.Box().Inset(-1), Clear)
	for _, d := range slices.Backward(steps) {
		halo.Put(p.Moved(d))
	}
	return halo.Without(p)
}

// Blocks keeps the cells that lie in an n×n square of one colour.
func (p Piece) Blocks(n int) Piece {
	kept := Solid(p.Box(), Clear)
	for at := range grid.Points(image.Rect(0, 0, max(p.W-n+1, 0), max(p.H-n+1, 0))) {
		colour, same := p.At(at.X, at.Y), 0
		for colour != Clear && same < n*n && p.At(at.X+same%n, at.Y+same/n) == colour {
			same++
		}
		if same == n*n {
			kept.Fill(image.Rect(0, 0, n, n).Add(at), colour)
		}
	}
	return kept
}
