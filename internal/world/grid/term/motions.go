package term

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// motionTable holds the primitives that move, turn, scale and repeat a shape.
var motionTable = []entry{
	{"move", 1.6, "{1} moved {2}", drawing2(func(p *painter, s shape, by image.Point) { p.place(s.Object, by) })},
	{"shift", 0.7, "{1} moved {2} by {3}", alongBy(func(p *painter, o *Object, d image.Point, n int) { p.place(o, d.Mul(n)) })},
	{"leap", 2.6, "{1} moved {2} by its own size", along(func(p *painter, o *Object, d image.Point) { p.place(o, grid.Stride(o.box, d, 0)) })},
	{"slide", 1.6, "{1} slid {2} until it meets something", along(slide)},
	{"pile", 2.4, "{1} piled up {2}", along(pile)},
	{"to-edge", 2, "{1} moved {2} to the edge", along(func(p *painter, o *Object, d image.Point) {
		by := d
		for o.box.Add(by).In(p.Frame) {
			by = by.Add(d)
		}
		p.place(o, by.Sub(d))
	})},
	{"put", 1.9, "{1} centred on {2}", drawing2(func(p *painter, s shape, o *Object) { p.place(s.Object, grid.Centring(s.box, o.box)) })},
	{"put-corner", 2.6, "{1} put at the corner of {2}", drawing2(func(p *painter, s shape, o *Object) { p.place(s.Object, o.box.Min.Sub(s.box.Min)) })},
	{"put-all", 2.8, "{1} centred on every object like {2}", drawing2(func(p *painter, s shape, o *Object) { p.putAll(s, o, p.peers()) })},
	{"roll", 3, "{1} rolled {2} by {3}", drawing3(func(p *painter, s shape, ways directions, n int) {
		if d, single := ways.single(); single {
			p.put(s.Rolled(d.Mul(n)))
		}
	})},
	{"gravity", 2.2, "the cells of {1} pushed {2} within its box", drawing2(func(p *painter, s shape, ways directions) {
		if d, single := ways.single(); single {
			p.put(s.Replacing(p.Background, piece.Clear).Fallen(d).Replacing(piece.Clear, grid.If(s.solid(), p.Background, piece.Clear)))
		}
	})},

	{"turn", 1.3, "{1} {2}", drawing2(func(p *painter, s shape, list poses) { p.turn(s.Object, s.centre(), poseLists[list]...) })},
	{"turn-about", 1, "{1} {2} about the centre of {3}", drawing3(func(p *painter, s shape, list poses, o *Object) { p.turn(s.Object, o.centre(), poseLists[list]...) })},
	{"unfold", 2.3, "{1} mirrored in its own side {2}", along(func(p *painter, o *Object, d image.Point) {
		p.turn(o, o.centre().Add(grid.Stride(o.box, d, 0)), grid.Reversing(d))
	})},
	{"mirror-in", 2.3, "{1} mirrored in {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.turn(s.Object, o.centre(), grid.Reversing(grid.Gap(s.box, o.box)))
	})},
	{"mirror-at", 3, "{1} mirrored in the near side of {2}", drawing2(func(p *painter, s shape, o *Object) {
		g := grid.Gap(s.box, o.box)
		p.turn(s.Object, o.centre().Sub(grid.Stride(o.box, grid.Signs(g), 0)), grid.Reversing(g))
	})},

	{"scale", 2.6, "{1} enlarged {2} times", drawing2(func(p *painter, s shape, n int) {
		if n*s.W <= p.canvas.W && n*s.H <= p.canvas.H {
			p.put(s.Scaled(n))
		}
	})},
	{"stretch", 2.5, "{1} stretched to the box of {2}", drawing2(func(p *painter, s shape, o *Object) { p.put(s.Stretched(o.box)) })},
	{"tile", 2.6, "{1} repeated over the box of {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.put(piece.Piece{Grid: s.Grid, Corner: o.box.Min}.Tiled(o.box, grid.Wrap))
	})},
	{"pave", 3.4, "{1} repeated everywhere", drawing(func(p *painter, s shape) { p.put(s.Tiled(p.Frame, grid.Wrap)) })},
	{"nest", 3.2, "{1} with a copy of {2} for each cell", drawing2(func(p *painter, s, inner shape) { p.put(s.Nested(inner.Piece, p.Frame)) })},
	{"repeat", 1.6, "{1} repeated {2} with gaps of {3}", alongBy(func(p *painter, o *Object, d image.Point, n int) { p.repeat(o, grid.Stride(o.box, d, n)) })},
	{"repeat-by", 2.6, "{1} repeated {2}", drawing2(func(p *painter, s shape, by image.Point) { p.repeat(s.Object, by) })},
	{"repeat-past", 3.4, "{1} repeated through {2}", drawing2(func(p *painter, o, other *Object) {
		g := grid.Gap(o.box, other.box)
		p.repeat(o, grid.Stride(o.box, grid.Signs(g), max(grid.Abs(g.X), grid.Abs(g.Y))-1))
	})},
	{"continue", 2.8, "the pattern of {1} continued {2}", along(continuation)},
}

// place draws a copy of an object at an offset. Its background cells are left out, unless it has no others.
func (p *painter) place(o *Object, by image.Point) {
	p.Work += len(o.cells)
	for _, c := range o.cells {
		if c.Colour != p.Background || o.filled == 0 {
			p.dot(c.At().Add(by), c.Colour)
		}
	}
}

// putAll centres a copy of a shape on each object of a partition that has the outline and colours of o.
func (p *painter) putAll(s shape, o *Object, among *partition) {
	for _, like := range among.objects {
		if p.Work += 5; like.palette == o.palette && like.Outline() == o.Outline() {
			p.place(s.Object, grid.Centring(s.box, like.box))
		}
	}
}

// turn draws an object in each of some poses about a centre, whose coordinates are doubled.
func (p *painter) turn(o *Object, centre image.Point, poses ...grid.Pose) {
	for _, pose := range poses {
		m, _ := pose.About(centre)
		for _, c := range o.cells {
			p.dot(m.Move(c.At()), c.Colour)
		}
	}
}

// repeat draws copies of an object a stride apart, until they leave the grid.
func (p *painter) repeat(o *Object, stride image.Point) {
	for by := stride; stride != (image.Point{}) && o.box.Add(by).Overlaps(p.canvas.Box()); by = by.Add(stride) {
		p.place(o, by)
	}
}

func slide(p *painter, o *Object, d image.Point) {
	room := p.canvas.W + p.canvas.H
	for _, c := range o.cells {
		if end := p.firstHit(c.At(), d); !o.Holds(end) {
			room = min(room, max(grid.Abs(end.X-int(c.X)), grid.Abs(end.Y-int(c.Y)))-1)
		}
	}
	p.place(o, d.Mul(room))
}

// pile moves an object as if everything ahead of it had fallen the same way, as far as the edge or a wall. A wall is a
// region of one colour that spans the grid.
func pile(p *painter, o *Object, d image.Point) {
	g, room, walls := p.Input, p.canvas.W+p.canvas.H, p.segment(parts)
	for _, c := range o.cells {
		if o.Holds(c.At().Add(d)) {
			continue
		}
		free := 0
		for at := c.At().Add(d); p.has(at); at = at.Add(d) {
			if w := p.owner(walls, at); w != nil && (d.X == 0 && w.W == g.W && g.W > 1 || d.Y == 0 && w.H == g.H && g.H > 1) {
				break
			}
			free, p.Work = free+grid.OneIf(p.vacant(at)), p.Work+6
		}
		room = min(room, free)
	}
	p.place(o, d.Mul(room))
}

// continuation finds the least shift in a direction under which an object matches itself, and repeats it at that period.
func continuation(p *painter, o *Object, d image.Point) {
	for by := d; o.box.Add(by).Overlaps(o.box); by = by.Add(d) {
		differs := func(c Cell, to image.Point) bool {
			p.Work++
			return to.In(o.box) && o.Colour(to) != c.Colour
		}
		if p.Work += 30; slices.ContainsFunc(o.cells, func(c Cell) bool { return differs(c, c.At().Add(by)) || differs(c, c.At().Sub(by)) }) {
			continue
		}
		for _, c := range o.cells {
			p.line(o, c.At(), by, c.Colour, p.has)
		}
		return
	}
}
