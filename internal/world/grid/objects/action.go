package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An action says which cells to paint for an object, and in which colours unless the clause's ink overrides them.
type action struct {
	term
	draw func(*painter)
	// recolours is set if the action is worth trying with on-figures, which paints only over the foreground.
	recolours bool
	// An action with a heading draws headingSchemas[schema] in each of the heading's directions.
	heading *heading
	schema  int
}

func newAction(name string, cost float64, draw func(*painter)) *action {
	return &action{term: term{name, cost}, draw: draw}
}

// recolouring is like newAction, for an action that is also tried with on-figures.
func recolouring(name string, cost float64, draw func(*painter)) *action {
	return &action{term: term{name, cost}, draw: draw, recolours: true}
}

// localActions need neither a heading nor a relation.
var localActions = append([]*action{
	newAction("body", 0, func(p *painter) { p.turn(grid.Same, image.Point{}) }),
	recolouring("box", 0.3, func(p *painter) { p.fill(p.box, nil) }),
	recolouring("rest-of-box", 0.35, func(p *painter) { p.fill(p.box, func(at image.Point) bool { return !p.holds(at) }) }),
	recolouring("holes", 0.3, func(p *painter) {
		for _, at := range slices.Concat(p.holes()...) {
			p.dot(at, p.major)
		}
	}),
	recolouring("halo", 0.3, halo(grid.Around)),
	recolouring("halo4", 0.4, halo(grid.Sides)),
	newAction("interior", 0.35, interior(true)),
	newAction("outline", 0.4, interior(false)),
	recolouring("inner-box", 0.45, func(p *painter) { p.fill(p.box.Inset(1), nil) }),
	newAction("frame", 0.5, func(p *painter) { p.frame(p.box) }),
	recolouring("outer-frame", 0.45, func(p *painter) { p.frame(p.box.Inset(-1)) }),
	recolouring("outer-box", 0.55, func(p *painter) { p.fill(p.box.Inset(-1), nil) }),
	newAction("centre", 0.5, func(p *painter) { p.fill(middle(p.box), nil) }),
	newAction("corners", 0.6, func(p *painter) {
		for _, d := range grid.Diagonals {
			p.fill(tip(p.box, d), nil)
		}
	}),
	newAction("centre-lines", 0.7, func(p *painter) {
		m := middle(p.box)
		p.fill(p.box, func(at image.Point) bool {
			return at.X >= m.Min.X && at.X < m.Max.X || at.Y >= m.Min.Y && at.Y < m.Max.Y
		})
	}),
	newAction("swap-colours", 0.5, func(p *painter) {
		for _, at := range p.cells {
			if p.colour(at) == p.major {
				p.dot(at, p.minor)
			} else {
				p.dot(at, p.major)
			}
		}
	}),
	newAction("rings", 0.9, func(p *painter) {
		// Every other ring of cells around the box, out to the grid's edge.
		if len(p.objects) <= maxSources {
			p.fill(p.Bounds(), func(at image.Point) bool {
				g := grid.Gap(p.box, grid.Cell(at))
				return g != image.Point{} && max(grid.Abs(g.X), grid.Abs(g.Y))%2 == 0
			})
		}
	}),
	newAction("flood", 0.6, flood),
	newAction("outer-box2", 0.8, func(p *painter) { p.fill(p.box.Inset(-2), nil) }),
	newAction("outer-box-by-size", 0.9, func(p *painter) { p.fill(p.box.Inset(-min(p.box.Dx(), p.box.Dy())), nil) }),
	newAction("outer-corners", 0.6, func(p *painter) {
		for _, d := range grid.Diagonals {
			p.fill(tip(p.box, d).Add(d), nil)
		}
	}),
	newAction("crossings", 0.8, crossings),
}, poseActions()...)

func poseActions() (all []*action) {
	names := []string{"mirror", "flip", "half-turn", "transpose", "antitranspose", "turn-right", "turn-left"}
	for i, pose := range poses[1:] {
		all = append(all, newAction(names[i], 0.5+0.03*float64(i), func(p *painter) { p.turn(pose, p.centre()) }))
	}
	return append(all, newAction("all-turns", 0.6, func(p *painter) {
		for _, pose := range poses[1:] {
			p.turn(pose, p.centre())
		}
	}))
}

// middle returns the one, two or four cells at the centre of a box.
func middle(box image.Rectangle) image.Rectangle {
	c := grid.DoubledCentre(box)
	return image.Rectangle{Min: halve(c), Max: halve(c.Add(image.Pt(3, 3)))}
}

// tip returns the corner of a box, or the middle of its side, in a direction.
func tip(box image.Rectangle, d image.Point) image.Rectangle {
	m := middle(box)
	if d.X != 0 {
		m.Min.X = box.Min.X + (box.Dx()-1)*grid.OneIf(d.X > 0)
		m.Max.X = m.Min.X + 1
	}
	if d.Y != 0 {
		m.Min.Y = box.Min.Y + (box.Dy()-1)*grid.OneIf(d.Y > 0)
		m.Max.Y = m.Min.Y + 1
	}
	return m
}

func halo(steps []image.Point) func(*painter) {
	return func(p *painter) {
		p.fill(p.box.Inset(-1), func(at image.Point) bool {
			return !p.holds(at) && slices.ContainsFunc(steps, func(d image.Point) bool { return p.holds(at.Add(d)) })
		})
	}
}

// interior draws the object's cells whose eight neighbours are all its own or, if inner is false, its other cells. In a
// grid of one row or column, only the neighbours along it count.
func interior(inner bool) func(*painter) {
	return func(p *painter) {
		for _, at := range p.cells {
			exposed := slices.ContainsFunc(grid.Around, func(d image.Point) bool {
				return !p.holds(at.Add(d)) && (d.X == 0 || p.W > 1) && (d.Y == 0 || p.H > 1)
			})
			if exposed != inner {
				p.dot(at, p.colour(at))
			}
		}
	}
}

// flood draws the regions of background that the object touches.
func flood(p *painter) {
	var done []*object
	spaces := p.segment(openSpaces)
	for _, at := range p.cells {
		for _, d := range grid.Sides {
			// Skip a large region among many objects: it is the space around them all, and slow to draw for each.
			if s := spaces.owner(at.Add(d)); s != nil && len(s.cells)*len(p.objects) <= maxPairs && !slices.Contains(done, s) {
				done = append(done, s)
				p.fill(s.box, s.holds)
			}
		}
	}
}

// crossings draws where the object's rows meet the columns of the others.
func crossings(p *painter) {
	if len(p.objects)*len(p.objects) > maxPairs {
		return
	}
	for _, other := range p.objects {
		if g := grid.Gap(p.box, other.box); g.X != 0 && g.Y != 0 {
			p.fill(image.Rect(other.box.Min.X, p.box.Min.Y, other.box.Max.X, p.box.Max.Y), nil)
		}
	}
}
