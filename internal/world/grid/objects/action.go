package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An action draws something for an object.
type action struct {
	term
	draw func(*pen)
	// tints is set if the action is worth trying on the figures alone.
	tints bool
	// An action with a heading draws headingVerbs[verb] in each of its directions.
	heading *heading
	verb    int
}

func local(name string, cost float64, draw func(*pen)) *action {
	return &action{term: term{name, cost}, draw: draw}
}

func tinting(name string, cost float64, draw func(*pen)) *action {
	return &action{term: term{name, cost}, draw: draw, tints: true}
}

// localActions need neither a heading nor a relation.
var localActions = append([]*action{
	local("body", 0, func(p *pen) { p.turn(grid.Same, image.Point{}) }),
	tinting("box", 0.3, func(p *pen) { p.fill(p.box, nil) }),
	tinting("rest-of-box", 0.35, func(p *pen) { p.fill(p.box, func(at image.Point) bool { return !p.holds(at) }) }),
	tinting("holes", 0.3, func(p *pen) {
		for _, at := range slices.Concat(p.holes()...) {
			p.dot(at, p.major)
		}
	}),
	tinting("halo", 0.3, halo(grid.Around)),
	tinting("halo4", 0.4, halo(grid.Sides)),
	local("interior", 0.35, depth(true)),
	local("outline", 0.4, depth(false)),
	tinting("inner-box", 0.45, func(p *pen) { p.fill(p.box.Inset(1), nil) }),
	local("frame", 0.5, func(p *pen) { p.frame(p.box) }),
	tinting("outer-frame", 0.45, func(p *pen) { p.frame(p.box.Inset(-1)) }),
	tinting("outer-box", 0.55, func(p *pen) { p.fill(p.box.Inset(-1), nil) }),
	local("centre", 0.5, func(p *pen) { p.fill(middle(p.box), nil) }),
	local("corners", 0.6, func(p *pen) {
		for _, d := range grid.Diagonals {
			p.fill(tip(p.box, d), nil)
		}
	}),
	local("centre-lines", 0.7, func(p *pen) {
		m := middle(p.box)
		p.fill(p.box, func(at image.Point) bool {
			return at.X >= m.Min.X && at.X < m.Max.X || at.Y >= m.Min.Y && at.Y < m.Max.Y
		})
	}),
	local("swap-colours", 0.5, func(p *pen) {
		for _, at := range p.cells {
			if p.colour(at) == p.major {
				p.dot(at, p.minor)
			} else {
				p.dot(at, p.major)
			}
		}
	}),
	local("rings", 0.9, func(p *pen) {
		if len(p.objects) <= maxSources {
			p.fill(p.Bounds(), func(at image.Point) bool {
				g := grid.Gap(p.box, grid.Cell(at))
				return g != image.Point{} && max(abs(g.X), abs(g.Y))%2 == 0
			})
		}
	}),
	local("flood", 0.6, flood),
	local("outer-box2", 0.8, func(p *pen) { p.fill(p.box.Inset(-2), nil) }),
	local("outer-box-by-size", 0.9, func(p *pen) { p.fill(p.box.Inset(-min(p.box.Dx(), p.box.Dy())), nil) }),
	local("outer-corners", 0.6, func(p *pen) {
		for _, d := range grid.Diagonals {
			p.fill(tip(p.box, d).Add(d), nil)
		}
	}),
	local("crossings", 0.8, crossings),
}, turnActions()...)

func turnActions() (all []*action) {
	names := []string{"mirror", "flip", "half-turn", "transpose", "antitranspose", "turn-right", "turn-left"}
	for i, t := range turns[1:] {
		all = append(all, local(names[i], 0.5+0.03*float64(i), func(p *pen) { p.turn(t, p.centre()) }))
	}
	return append(all, local("all-turns", 0.6, func(p *pen) {
		for _, t := range turns[1:] {
			p.turn(t, p.centre())
		}
	}))
}

// middle returns the one, two or four cells at the centre of a box.
func middle(box image.Rectangle) image.Rectangle {
	c := grid.Middle(box)
	return image.Rectangle{Min: halve(c), Max: halve(c.Add(image.Pt(3, 3)))}
}

// tip returns the corner of a box, or the middle of its side, in a direction.
func tip(box image.Rectangle, d image.Point) image.Rectangle {
	m := middle(box)
	if d.X != 0 {
		m.Min.X = box.Min.X + (box.Dx()-1)*count(d.X > 0)
		m.Max.X = m.Min.X + 1
	}
	if d.Y != 0 {
		m.Min.Y = box.Min.Y + (box.Dy()-1)*count(d.Y > 0)
		m.Max.Y = m.Min.Y + 1
	}
	return m
}

func halo(steps []image.Point) func(*pen) {
	return func(p *pen) {
		p.fill(p.box.Inset(-1), func(at image.Point) bool {
			return !p.holds(at) && slices.ContainsFunc(steps, func(d image.Point) bool { return p.holds(at.Add(d)) })
		})
	}
}

// depth draws the cells that the object surrounds, or its others. In a grid of one row, only the row counts.
func depth(deep bool) func(*pen) {
	return func(p *pen) {
		for _, at := range p.cells {
			exposed := slices.ContainsFunc(grid.Around, func(d image.Point) bool {
				return !p.holds(at.Add(d)) && (d.X == 0 || p.W > 1) && (d.Y == 0 || p.H > 1)
			})
			if exposed != deep {
				p.dot(at, p.colour(at))
			}
		}
	}
}

// flood draws the spaces that the object touches.
func flood(p *pen) {
	var done []*object
	spaces := p.view.view(openSpaces)
	for _, at := range p.cells {
		for _, d := range grid.Sides {
			// The space about everything is no object's own, and costly to draw for each.
			if s := spaces.owner(at.Add(d)); s != nil && len(s.cells)*len(p.objects) <= maxPairs && !slices.Contains(done, s) {
				done = append(done, s)
				p.fill(s.box, s.holds)
			}
		}
	}
}

// crossings draws where the object's rows meet the columns of the others.
func crossings(p *pen) {
	if len(p.objects)*len(p.objects) > maxPairs {
		return
	}
	for _, other := range p.objects {
		if g := grid.Gap(p.box, other.box); g.X != 0 && g.Y != 0 {
			p.fill(image.Rect(other.box.Min.X, p.box.Min.Y, other.box.Max.X, p.box.Max.Y), nil)
		}
	}
}
