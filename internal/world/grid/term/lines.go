package term

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// lineTable holds the primitives that draw lines from a shape. A line stops where it meets that shape again.
var lineTable = []entry{
	{"trail", 1.2, "lines {2} from all the cells of {1}", fromCells(func(p *painter, o *Object, c Cell, d image.Point) { p.line(o, c.At(), d, c.Colour, p.has) })},
	{"trail-until-hit", 1.7, "lines {2} from all the cells of {1}, until they meet something", fromCells(func(p *painter, o *Object, c Cell, d image.Point) {
		p.line(o, c.At(), d, c.Colour, p.vacant)
	})},
	{"trail-within", retired, "lines {2} from {1} across what it touches", fromCells(func(p *painter, o *Object, c Cell, d image.Point) {
		if first := p.foreground.Colour(c.At().Add(d)); first != piece.Clear {
			p.line(o, c.At(), d, c.Colour, func(at image.Point) bool { return p.foreground.Colour(at) == first })
		}
	})},
	{"extend", 1.8, "{1} extended {2} by {3}", alongBy(func(p *painter, o *Object, d image.Point, n int) {
		for _, c := range o.cells {
			p.line(o, c.At(), d, c.Colour, func(at image.Point) bool { return p.has(at) && grid.Manhattan(at.Sub(c.At())) <= n*grid.Manhattan(d) })
		}
	})},
	{"ray", 1.6, "a line {2} from {1}", along(func(p *painter, o *Object, d image.Point) { p.ray(o, d, p.has) })},
	{"ray-until-hit", 2.1, "a line {2} from {1}, until it meets something", along(func(p *painter, o *Object, d image.Point) { p.ray(o, d, p.vacant) })},
	{"dotted-ray", 3.2, "a dotted line {2} from {1}", along(func(p *painter, o *Object, d image.Point) {
		p.line(o, tip(o.box, d).Min, d.Mul(2), o.Major, p.has)
	})},
	{"bouncing-ray", 3.4, "a line {2} from {1} that bounces", along(bouncingRay)},
	{"flow-right", retired, "a line {2} from {1} that steps right around obstacles", along(flow(grid.TurnRight))},
	{"flow-left", retired, "a line {2} from {1} that steps left around obstacles", along(flow(grid.TurnLeft))},
	{"ray-end", 3.2, "the cell at the edge {2} from {1}", along(func(p *painter, o *Object, d image.Point) { p.dot(p.last(tip(o.box, d).Min, d), o.Major) })},
	{"hit", 2.8, "the cells that lines {2} from {1} meet", fromCells(hit(0))},
	{"before-hit", 3, "the last free cells on lines {2} from {1}", fromCells(hit(1))},

	{"join", 2.1, "lines {2} from {1} to what they meet", fromCells(join(false, func(_, _ uint8) bool { return true }))},
	{"join-same", 1.6, "lines {2} from {1} to cells of the same colour", fromCells(join(false, func(from, to uint8) bool { return from == to }))},
	{"join-same-across", 2.3, "lines {2} from {1} across others to cells of the same colour", fromCells(join(true, func(from, to uint8) bool { return from == to }))},
	{"join-other", 2.6, "lines {2} from {1} to cells of another colour", fromCells(join(false, func(from, to uint8) bool { return from != to }))},
	{"join-halfway", 3.4, "lines {2} from {1} halfway to what they meet", fromCells(func(p *painter, o *Object, c Cell, d image.Point) {
		if end := p.firstHit(c.At(), d); p.has(end) && !o.Holds(end) {
			for at := c.At().Add(d); grid.Manhattan(at.Sub(c.At())) < grid.Manhattan(end.Sub(at)); at = at.Add(d) {
				p.dot(at, c.Colour)
			}
		}
	})},
	{"line-to", 2.9, "a line from {1} to {2}", path(grid.Signs)},
	{"elbow-to", 2.9, "a path from {1}, along its row and then a column, to {2}", path(func(left image.Point) image.Point {
		return grid.Signs(grid.If(left.X != 0, image.Pt(left.X, 0), left))
	})},
}

// line draws from the cell after start in direction d, until it meets an object or a cell that is not open.
func (p *painter) line(o *Object, start, d image.Point, colour uint8, open func(image.Point) bool) {
	for at := start.Add(d); open(at) && !o.Holds(at); at = at.Add(d) {
		p.dot(at, colour)
	}
}

// last returns the last cell of the grid on a line.
func (sc *Scene) last(at, d image.Point) image.Point {
	for sc.has(at.Add(d)) {
		at = at.Add(d)
	}
	return at
}

// fromCells makes a primitive that draws from each cell of a shape, in each of some directions.
func fromCells(draw func(p *painter, o *Object, c Cell, d image.Point)) function {
	return along(func(p *painter, o *Object, d image.Point) {
		p.Work += 8 * len(o.cells)
		for _, c := range o.cells {
			draw(p, o, c, d)
		}
	})
}

// ray draws a line outwards from an object's tip. Where the tip of its box is not the object's, the line starts from
// the object's nearest cell behind that.
func (p *painter) ray(o *Object, d image.Point, open func(image.Point) bool) {
	for start := range grid.Points(tip(o.box, d)) {
		at := start
		for !o.Holds(at) && at.In(o.box) {
			at = at.Sub(d)
		}
		p.line(o, grid.If(o.Holds(at), at, start), d, grid.If(o.Holds(at), o.Colour(at), o.Major), open)
	}
}

// bouncingRay draws a diagonal ray that bounces off the foreground, and off the grid's longer sides.
func bouncingRay(p *painter, o *Object, d image.Point) {
	at, w, h := tip(o.box, d).Min, p.canvas.W, p.canvas.H
	for range 2 * (w + h) * grid.Abs(d.X*d.Y) {
		if next := image.Pt(at.X+d.X, at.Y); p.Occupied(next) || !p.has(next) && w < h {
			d.X = -d.X
		}
		if next := image.Pt(at.X, at.Y+d.Y); p.Occupied(next) || !p.has(next) && h < w {
			d.Y = -d.Y
		}
		if at = at.Add(d); !p.vacant(at) {
			return
		}
		p.dot(at, o.Major)
	}
}

// flow draws a ray that, whenever the foreground blocks it, steps aside until it can go on.
func flow(aside grid.Pose) func(*painter, *Object, image.Point) {
	return func(p *painter, o *Object, d image.Point) {
		for at := tip(o.box, d).Min; p.has(at.Add(d)); p.dot(at, o.Major) {
			if at = at.Add(grid.If(p.vacant(at.Add(d)), d, aside.Move(d))); !p.vacant(at) {
				return
			}
		}
	}
}

// hit paints the first other foreground in a direction, or the cell that many steps short of it.
func hit(short int) func(*painter, *Object, Cell, image.Point) {
	return func(p *painter, o *Object, c Cell, d image.Point) {
		if end := p.firstHit(c.At(), d); p.has(end) && !o.Holds(end) {
			p.dot(end.Sub(d.Mul(short)), c.Colour)
		}
	}
}

// join draws a line to the first foreground in a direction, if suits accepts their colours. If across is set, the line
// passes over foreground that does not suit.
func join(across bool, suits func(from, to uint8) bool) func(*painter, *Object, Cell, image.Point) {
	return func(p *painter, _ *Object, c Cell, d image.Point) {
		end := p.firstHit(c.At(), d)
		for across && p.has(end) && !suits(c.Colour, p.canvas.Colour(end)) {
			end, p.Work = p.firstHit(end, d), p.Work+8
		}
		if p.has(end) && suits(c.Colour, p.canvas.Colour(end)) {
			for at := c.At().Add(d); at != end; at = at.Add(d) {
				p.dot(at, c.Colour)
			}
		}
	}
}

// path makes a primitive that draws from the centre of one object to that of another. Step is given the offset left.
func path(step func(left image.Point) image.Point) function {
	return drawing2(func(p *painter, o, other *Object) {
		for at, to := grid.Halve(o.centre()), grid.Halve(other.centre()); at != to; p.dot(at, o.Major) {
			at = at.Add(step(to.Sub(at)))
		}
	})
}
