package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// headingSchemas draw for an object in one direction, d. A heading with several directions calls them for each.
var headingSchemas = append([]schema[image.Point]{
	{term{"trail", 0.3}, func(p *painter, d image.Point) { trail(p, d, alwaysOpen) }, true},
	{term{"trail-until-hit", 0.4}, func(p *painter, d image.Point) { trail(p, d, (*painter).vacant) }, false},
	{term{"ray", 0.4}, func(p *painter, d image.Point) { ray(p, d, alwaysOpen) }, true},
	{term{"ray-until-hit", 0.5}, func(p *painter, d image.Point) { ray(p, d, (*painter).vacant) }, false},
	{term{"trail-within", 0.6}, trailWithin, false},
	{term{"ray-end", 0.8}, func(p *painter, d image.Point) {
		at := tip(p.box, d).Min
		for p.has(at.Add(d)) {
			at = at.Add(d)
		}
		p.dot(at, p.major)
	}, false},
	{term{"join-halfway", 0.8}, joinHalfway, false},
	{term{"continue", 0.7}, continuation, false},
	{term{"dotted-ray", 0.8}, dottedRay, false},
	{term{"bouncing-ray", 0.8}, bouncingRay, false},
	{term{"flow-right", 0.9}, flow(grid.TurnRight), false},
	{term{"flow-left", 0.9}, flow(grid.TurnLeft), false},
	{term{"join-same", 0.3}, join(false, func(from, to uint8) bool { return from == to }), false},
	{term{"join-same-across", 0.45}, join(true, func(from, to uint8) bool { return from == to }), true},
	{term{"join-other", 0.5}, join(false, func(from, to uint8) bool { return from != to }), false},
	{term{"join", 0.45}, join(false, func(_, _ uint8) bool { return true }), false},
	{term{"hit", 0.7}, hit(0), false},
	{term{"before-hit", 0.7}, hit(1), false},
	{term{"step1", 0.3}, func(p *painter, d image.Point) { p.place(p.object, d) }, false},
	{term{"step2", 0.5}, func(p *painter, d image.Point) { p.place(p.object, d.Mul(2)) }, false},
	{term{"step3", 0.6}, func(p *painter, d image.Point) { p.place(p.object, d.Mul(3)) }, false},
	{term{"leap", 0.6}, func(p *painter, d image.Point) { p.place(p.object, p.stride(d, 0)) }, false},
	{term{"slide", 0.3}, slide, false},
	{term{"pile", 0.45}, pile, false},
	{term{"to-edge", 0.5}, func(p *painter, d image.Point) {
		by := d
		for p.box.Add(by).In(p.Bounds()) {
			by = by.Add(d)
		}
		p.place(p.object, by.Sub(d))
	}, false},
	{term{"repeat", 0.6}, func(p *painter, d image.Point) { p.repeat(p.object, p.stride(d, 0)) }, false},
	{term{"repeat-spaced", 0.7}, func(p *painter, d image.Point) { p.repeat(p.object, p.stride(d, 1)) }, false},
	{term{"unfold", 0.6}, func(p *painter, d image.Point) { p.turn(grid.Reversing(d), p.centre().Add(p.stride(d, 0))) }, false},
	{term{"side", 0.6}, func(p *painter, d image.Point) {
		for _, at := range p.cells {
			if !p.holds(at.Add(d)) {
				p.dot(at, p.colour(at))
			}
		}
	}, false},
	{term{"half", 0.9}, func(p *painter, d image.Point) {
		for _, at := range p.cells {
			if from := at.Mul(2).Sub(p.centre()); from.X*d.X+from.Y*d.Y > 0 {
				p.dot(at, p.colour(at))
			}
		}
	}, false},
}, measuredSchemas()...)

// measuredSchemas move or extend an object by a number of cells that is counted in the grid.
func measuredSchemas() (all []schema[image.Point]) {
	smallest, _ := named(relations, "smallest")
	for _, m := range []struct {
		name string
		of   func(*object) int
	}{
		{"size", func(o *object) int { return len(o.cells) }},
		{"colours", (*object).colours},
		{"marks", marks},
		{"smallest", func(o *object) int {
			if p := smallest.of(o); p != nil {
				return len(p.cells)
			}
			return 0
		}},
	} {
		step := func(p *painter, d image.Point) { p.place(p.object, d.Mul(m.of(p.object))) }
		grow := func(p *painter, d image.Point) {
			n := m.of(p.object)
			for _, start := range p.cells {
				near := func(_ *painter, at image.Point) bool { return grid.Manhattan(at.Sub(start)) <= n*grid.Manhattan(d) }
				p.line(start, d, p.colour(start), near)
			}
		}
		all = append(all, schema[image.Point]{term{"step-by-" + m.name, 0.9}, step, false},
			schema[image.Point]{term{"grow-by-" + m.name, 0.9}, grow, false})
	}
	return all
}

// flow draws a ray that, whenever the foreground blocks it, steps sideways until it can go on. Aside turns its
// direction into that of the sidestep.
func flow(aside grid.Pose) func(*painter, image.Point) {
	return func(p *painter, d image.Point) {
		for at := tip(p.box, d).Min; p.has(at.Add(d)); p.dot(at, p.major) {
			if p.vacant(at.Add(d)) {
				at = at.Add(d)
				continue
			}
			at = at.Add(aside.Move(d))
			if !p.vacant(at) {
				return
			}
		}
	}
}

// stride returns the offset that moves the object just clear of its own box in a direction, and space cells further.
func (o *object) stride(d image.Point, space int) image.Point {
	return image.Pt(d.X*(o.box.Dx()+space), d.Y*(o.box.Dy()+space))
}

// trail draws a line from every cell.
func trail(p *painter, d image.Point, open func(*painter, image.Point) bool) {
	for _, at := range p.cells {
		p.line(at, d, p.colour(at), open)
	}
}

// ray draws a line outwards from the object's tip. Where the tip of its box is not the object's, the line starts from
// the object's nearest cell behind that.
func ray(p *painter, d image.Point, open func(*painter, image.Point) bool) {
	for start := range grid.Points(tip(p.box, d)) {
		at := start
		for !p.holds(at) && at.In(p.box) {
			at = at.Sub(d)
		}
		if at.In(p.box) {
			p.line(at, d, p.colour(at), open)
		} else {
			p.line(start, d, p.major, open)
		}
	}
}

func alwaysOpen(*painter, image.Point) bool { return true }

// trailWithin draws a line from each cell across the foreground next to it, for as long as that has one colour.
func trailWithin(p *painter, d image.Point) {
	for _, at := range p.cells {
		if first := at.Add(d); p.foreground(first) {
			p.line(at, d, p.colour(at), func(p *painter, at image.Point) bool { return p.colour(at) == p.colour(first) })
		}
	}
}

// joinHalfway draws the nearer half of the line from each cell to the first other foreground in its direction.
func joinHalfway(p *painter, d image.Point) {
	for _, start := range p.cells {
		if end := p.firstHit(start, d); p.has(end) && !p.holds(end) {
			for at := start.Add(d); grid.Manhattan(at.Sub(start)) < grid.Manhattan(end.Sub(at)); at = at.Add(d) {
				p.dot(at, p.colour(start))
			}
		}
	}
}

// continuation finds the least shift in a direction under which the object matches itself, and repeats it at that
// period.
func continuation(p *painter, d image.Point) {
	for by := d; p.box.Add(by).Overlaps(p.box); by = by.Add(d) {
		agrees := func(at, to image.Point) bool { return !to.In(p.box) || p.holds(to) && p.colour(to) == p.colour(at) }
		if !slices.ContainsFunc(p.cells, func(at image.Point) bool { return !agrees(at, at.Add(by)) || !agrees(at, at.Sub(by)) }) {
			for _, start := range p.cells {
				for at := start.Add(by); p.has(at) && !p.holds(at); at = at.Add(by) {
					p.dot(at, p.colour(start))
				}
			}
			return
		}
	}
}

func dottedRay(p *painter, d image.Point) {
	for at := tip(p.box, d).Min.Add(d.Mul(2)); p.has(at); at = at.Add(d.Mul(2)) {
		p.dot(at, p.major)
	}
}

// bouncingRay draws a diagonal ray that bounces off the foreground, and off the grid's longer sides.
func bouncingRay(p *painter, d image.Point) {
	if d.X == 0 || d.Y == 0 {
		return
	}
	at := tip(p.box, d).Min
	for range 2 * (p.W + p.H) {
		if next := image.Pt(at.X+d.X, at.Y); p.foreground(next) || !p.has(next) && p.W < p.H {
			d.X = -d.X
		}
		if next := image.Pt(at.X, at.Y+d.Y); p.foreground(next) || !p.has(next) && p.H < p.W {
			d.Y = -d.Y
		}
		at = at.Add(d)
		if !p.vacant(at) {
			return
		}
		p.dot(at, p.major)
	}
}

// firstHit returns the first cell after start, in direction d, that is not background. It may be off the grid.
func (b *board) firstHit(start, d image.Point) image.Point {
	at := start.Add(d)
	for b.vacant(at) {
		at = at.Add(d)
	}
	return at
}

// join draws a line from each cell to the first foreground in its direction, if suits accepts their colours. If across
// is set, the line passes over foreground that does not suit.
func join(across bool, suits func(from, to uint8) bool) func(*painter, image.Point) {
	return func(p *painter, d image.Point) {
		for _, start := range p.cells {
			colour, end := p.colour(start), p.firstHit(start, d)
			for across && p.has(end) && !suits(colour, p.colour(end)) {
				end = p.firstHit(end, d)
			}
			if p.has(end) && suits(colour, p.colour(end)) {
				for at := start.Add(d); at != end; at = at.Add(d) {
					p.dot(at, colour)
				}
			}
		}
	}
}

// hit paints the first other foreground in a direction from each cell, or the cell that many steps short of it.
func hit(short int) func(*painter, image.Point) {
	return func(p *painter, d image.Point) {
		for _, start := range p.cells {
			if end := p.firstHit(start, d); p.has(end) && !p.holds(end) {
				p.dot(end.Sub(d.Mul(short)), p.colour(start))
			}
		}
	}
}

// slide moves the object until it meets other foreground or the edge.
func slide(p *painter, d image.Point) {
	room := p.W + p.H
	for _, start := range p.cells {
		if end := p.firstHit(start, d); !p.holds(end) {
			room = min(room, max(grid.Abs(end.X-start.X), grid.Abs(end.Y-start.Y))-1)
		}
	}
	p.place(p.object, d.Mul(room))
}

// pile moves the object as if everything ahead of it had fallen the same way, as far as the edge or a wall. A wall is a
// region of one colour that spans the grid.
func pile(p *painter, d image.Point) {
	room, walls := p.W+p.H, p.segment(parts)
	for _, start := range p.cells {
		if p.holds(start.Add(d)) {
			continue
		}
		free := 0
		for at := start.Add(d); p.has(at); at = at.Add(d) {
			if w := walls.owner(at); w != nil && (d.X == 0 && w.box.Dx() == p.W && p.W > 1 || d.Y == 0 && w.box.Dy() == p.H && p.H > 1) {
				break
			}
			free += grid.OneIf(p.vacant(at))
		}
		room = min(room, free)
	}
	p.place(p.object, d.Mul(room))
}
