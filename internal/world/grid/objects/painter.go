package objects

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// A write sets one cell, given by its index, to a colour.
type write struct {
	cell   int32
	colour uint8
}

// A painter collects the writes that an action makes for an object. It drops those that lie off the grid.
type painter struct {
	*object
	writes []write
}

func (p *painter) dot(at image.Point, colour uint8) {
	if p.has(at) {
		p.writes = append(p.writes, write{int32(p.index(at)), colour})
	}
}

// place draws a copy of an object at an offset. Its background cells are left out, unless it has no others.
func (p *painter) place(o *object, by image.Point) {
	for _, at := range o.cells {
		if c := o.colour(at); c != o.background || o.filled == 0 {
			p.dot(at.Add(by), c)
		}
	}
}

// fill draws, in the object's commonest colour, the cells of a box for which keep is true. A nil keep fills it all.
func (p *painter) fill(box image.Rectangle, keep func(image.Point) bool) {
	for at := range grid.Points(box.Intersect(p.Bounds())) {
		if keep == nil || keep(at) {
			p.dot(at, p.major)
		}
	}
}

// frame draws the outermost cells of a box.
func (p *painter) frame(box image.Rectangle) {
	inside := box.Inset(1)
	p.fill(box, func(at image.Point) bool { return !at.In(inside) })
}

// turn draws the object in a pose about a centre, whose coordinates are doubled.
func (p *painter) turn(pose grid.Pose, centre image.Point) {
	m, _ := pose.About(centre)
	for _, at := range p.cells {
		p.dot(m.Move(at), p.colour(at))
	}
}

// repeat draws copies of an object a stride apart, until they leave the grid.
func (p *painter) repeat(o *object, stride image.Point) {
	if stride == (image.Point{}) {
		return
	}
	for by := stride; o.box.Add(by).Overlaps(p.Bounds()); by = by.Add(stride) {
		p.place(o, by)
	}
}

// line draws from the cell after start in direction d, until it leaves the grid, meets the object, or open is false.
func (p *painter) line(start, d image.Point, colour uint8, open func(*painter, image.Point) bool) {
	for at := start.Add(d); p.has(at) && !p.holds(at) && open(p, at); at = at.Add(d) {
		p.dot(at, colour)
	}
}

// elbow draws an L-shaped path: along the row of from, then along the column of to.
func (p *painter) elbow(from, to image.Point) {
	for from != to {
		if from.X != to.X {
			from.X += sign(to.X - from.X)
		} else {
			from.Y += sign(to.Y - from.Y)
		}
		p.dot(from, p.major)
	}
}
