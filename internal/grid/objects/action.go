package objects

import (
	"image"
	"slices"
	"strings"
	"sync"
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
	box = box.Intersect(p.area())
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
	local("body", 0, func(p *pen) { p.turn(turns[0], image.Point{}) }),
	tinting("box", 0.3, func(p *pen) { p.fill(p.box, nil) }),
	tinting("rest-of-box", 0.35, func(p *pen) { p.fill(p.box, func(at image.Point) bool { return !p.holds(at) }) }),
	tinting("holes", 0.3, func(p *pen) {
		for _, at := range slices.Concat(p.holes()...) {
			p.dot(at, p.major)
		}
	}),
	tinting("halo", 0.3, halo(compass[:])),
	tinting("halo4", 0.4, halo(compass[:4])),
	local("interior", 0.35, depth(true)),
	local("outline", 0.4, depth(false)),
	tinting("inner-box", 0.45, func(p *pen) { p.fill(p.box.Inset(1), nil) }),
	local("frame", 0.5, func(p *pen) { p.frame(p.box) }),
	tinting("outer-frame", 0.45, func(p *pen) { p.frame(p.box.Inset(-1)) }),
	tinting("outer-box", 0.55, func(p *pen) { p.fill(p.box.Inset(-1), nil) }),
	local("centre", 0.5, func(p *pen) { p.fill(middle(p.box), nil) }),
	local("corners", 0.6, func(p *pen) {
		for _, d := range compass[4:] {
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
			p.fill(p.area(), func(at image.Point) bool {
				g := gap(p.box, image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
				return g != image.Point{} && max(abs(g.X), abs(g.Y))%2 == 0
			})
		}
	}),
	local("flood", 0.6, flood),
	local("outer-box2", 0.8, func(p *pen) { p.fill(p.box.Inset(-2), nil) }),
	local("outer-box-by-size", 0.9, func(p *pen) { p.fill(p.box.Inset(-min(p.box.Dx(), p.box.Dy())), nil) }),
	local("outer-corners", 0.6, func(p *pen) {
		for _, d := range compass[4:] {
			p.fill(tip(p.box, d).Add(d), nil)
		}
	}),
	local("crossings", 0.8, crossings),
}, turnActions()...)

func turnActions() (all []*action) {
	for i, t := range turns[1:] {
		all = append(all, local(t.name, 0.5+0.03*float64(i), func(p *pen) { p.turn(t, p.centre()) }))
	}
	return append(all, local("all-turns", 0.6, func(p *pen) {
		for _, t := range turns[1:] {
			p.turn(t, p.centre())
		}
	}))
}

// turn draws the object turned about a doubled centre.
func (p *pen) turn(t turn, centre image.Point) {
	for _, at := range p.cells {
		p.dot(t.about(at, centre), p.colour(at))
	}
}

// middle returns the one, two or four cells at the centre of a box.
func middle(box image.Rectangle) image.Rectangle {
	c := centre(box)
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
			exposed := slices.ContainsFunc(compass[:], func(d image.Point) bool {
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
		for _, d := range compass[:4] {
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
		if g := gap(p.box, other.box); g.X != 0 && g.Y != 0 {
			p.fill(image.Rect(other.box.Min.X, p.box.Min.Y, other.box.Max.X, p.box.Max.Y), nil)
		}
	}
}

// A verb is an action that lacks its heading or its relation.
type verb[T any] struct {
	term
	draw  func(*pen, T)
	tints bool
}

func (t term) with(argument term) term {
	return term{t.name + "." + argument.name, t.cost + argument.cost}
}

// headingActions and relationActions hold every verb for each heading and for each relation.
var (
	headingActions = sync.OnceValue(func() [][]*action {
		all := make([][]*action, len(headings))
		for i, h := range headings {
			for verb, v := range headingVerbs {
				all[i] = append(all[i], &action{term: v.with(h.term), tints: v.tints, heading: h, verb: verb, draw: func(p *pen) {
					ways := h.of(p.object)
					for j, d := range compass {
						if ways>>j&1 != 0 {
							v.draw(p, d)
						}
					}
				}})
			}
		}
		return all
	})
	relationActions = sync.OnceValue(func() [][]*action {
		all := make([][]*action, len(relations))
		for i, r := range relations {
			for _, v := range relationVerbs {
				all[i] = append(all[i], &action{term: v.with(r.term), tints: v.tints, draw: func(p *pen) {
					if other := r.of(p.object); other != nil {
						v.draw(p, other)
					}
				}})
			}
		}
		return all
	})
)

func parseAction(word string) (*action, bool) {
	for _, kind := range stampKinds {
		if rows, ok := strings.CutPrefix(word, kind.name+"."); ok {
			return kind.parse(rows)
		}
	}
	for _, actions := range slices.Concat([][]*action{localActions, templateActions}, headingActions(), relationActions()) {
		if a, ok := named(actions, word); ok {
			return a, true
		}
	}
	return nil, false
}
