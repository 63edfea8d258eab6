package vision

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/task/board"
)

// A vec is a place or a step. Pixel (0, 0) covers 0 to 1 along each axis.
type vec struct{ x, y float64 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y }
func (a vec) length() float64     { return math.Hypot(a.x, a.y) }
func (a vec) round() image.Point  { return image.Pt(int(math.Round(a.x)), int(math.Round(a.y))) }

func middle(r image.Rectangle) vec {
	return vec{float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2}
}

func longSide(r image.Rectangle) float64 { return float64(max(r.Dx(), r.Dy())) }

// A frame says where a board lies in working pixels: its top left corner, and
// the steps to the next column and the next row.
type frame struct{ origin, right, down vec }

// place returns the pixel position of a position in cells.
func (f frame) place(c vec) vec { return f.origin.add(f.right.times(c.x)).add(f.down.times(c.y)) }

// locate is the inverse of place.
func (f frame) locate(at vec) vec {
	d := at.sub(f.origin)
	return vec{d.x*f.down.y - d.y*f.down.x, d.y*f.right.x - d.x*f.right.y}.
		times(1 / (f.right.x*f.down.y - f.right.y*f.down.x))
}

// cover returns the opposite corners, in cells, of an upright box of r's size.
func (f frame) cover(r image.Rectangle) (from, to vec) {
	centre, half := f.locate(middle(r)), vec{float64(r.Dx()) / f.right.length(), float64(r.Dy()) / f.down.length()}.times(0.5)
	return centre.sub(half), centre.add(half)
}

// stray returns how far r's middle is from that of the nearest cell, in cells.
func (f frame) stray(r image.Rectangle) float64 {
	at := f.locate(middle(r))
	home := cellAt(at)
	return max(math.Abs(at.x-float64(home%board.Size)-0.5), math.Abs(at.y-float64(home/board.Size)-0.5))
}

// cell returns the shorter side of a cell.
func (f frame) cell() float64 { return min(f.right.length(), f.down.length()) }

// skew returns the board's clockwise rotation, in radians.
func (f frame) skew() float64 { return math.Atan2(f.right.y-f.down.x, f.right.x+f.down.y) }

// cellAt returns the number of the cell nearest to a position in cells.
func cellAt(c vec) int {
	return int(clamp(c.y, 0, board.Size-1))*board.Size + int(clamp(c.x, 0, board.Size-1))
}

// A pair is two lines along one axis that lie inset cells in from the board's
// two sides.
type pair struct {
	first, last *line
	inset       float64
}

// between returns the frame that a horizontal and a vertical pair mark out.
func between(h, v pair) frame {
	meet := func(h, v *line) vec {
		x := v.at(h.offset) / (1 - v.slope*h.slope)
		return vec{x, h.at(x)}
	}
	a, b, c, d := meet(h.first, v.first), meet(h.first, v.last), meet(h.last, v.first), meet(h.last, v.last)
	f := frame{
		origin: a.add(b).add(c).add(d).times(0.25),
		right:  b.sub(a).add(d.sub(c)).times(0.5 / (board.Size - 2*v.inset)),
		down:   c.sub(a).add(d.sub(b)).times(0.5 / (board.Size - 2*h.inset)),
	}
	f.origin = f.place(vec{-board.Size / 2.0, -board.Size / 2.0})
	return f
}
