package objects

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// A stroke paints one cell.
type stroke struct {
	cell   int32
	colour uint8
}

// A pen collects the strokes for an object. It drops those that miss the grid.
type pen struct {
	*object
	strokes []stroke
}

func (p *pen) dot(at image.Point, colour uint8) {
	if p.has(at) {
		p.strokes = append(p.strokes, stroke{int32(p.index(at)), colour})
	}
}

// place draws a copy of an object at an offset. The ground in a room is clear.
func (p *pen) place(o *object, by image.Point) {
	for _, at := range o.cells {
		if c := o.colour(at); c != o.ground || o.filled == 0 {
			p.dot(at.Add(by), c)
		}
	}
}

// fill draws the cells of a box for which keep holds.
func (p *pen) fill(box image.Rectangle, keep func(image.Point) bool) {
	box = box.Intersect(p.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if at := image.Pt(x, y); keep == nil || keep(at) {
				p.dot(at, p.major)
			}
		}
	}
}

// frame draws the outermost cells of a box.
func (p *pen) frame(box image.Rectangle) {
	inside := box.Inset(1)
	p.fill(box, func(at image.Point) bool { return !at.In(inside) })
}

// turn draws the object turned about a doubled centre.
func (p *pen) turn(t grid.Pose, centre image.Point) {
	m, _ := t.About(centre)
	for _, at := range p.cells {
		p.dot(m.Move(at), p.colour(at))
	}
}

func (p *pen) repeat(o *object, stride image.Point) {
	if stride == (image.Point{}) {
		return
	}
	for by := stride; o.box.Add(by).Overlaps(p.Bounds()); by = by.Add(stride) {
		p.place(o, by)
	}
}

// line draws from the cell after start for as long as the way is open.
func (p *pen) line(start, d image.Point, colour uint8, open func(*pen, image.Point) bool) {
	for at := start.Add(d); p.has(at) && !p.holds(at) && open(p, at); at = at.Add(d) {
		p.dot(at, colour)
	}
}

// elbow draws along the row of one cell, then along the column of another.
func (p *pen) elbow(from, to image.Point) {
	for from != to {
		if from.X != to.X {
			from.X += sign(to.X - from.X)
		} else {
			from.Y += sign(to.Y - from.Y)
		}
		p.dot(from, p.major)
	}
}
