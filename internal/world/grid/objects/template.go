package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A matcher says how a copy may differ from its template.
type matcher struct {
	poses      []grid.Pose
	scales     int  // the greatest factor by which it may be enlarged
	recoloured bool // the template's main colour may become another
}

// templateActions do template matching. Complete takes the object as a fragment of a copy of another object, find looks
// for places for copies of the object, and symmetrise matches the object against itself.
var templateActions = []*action{
	newAction("complete", 0.6, matcher{poses[:1], 1, false}.complete),
	newAction("complete.turned", 0.8, matcher{poses, 1, false}.complete),
	newAction("complete.mirrored", 0.9, matcher{poses[1:2], 1, false}.complete),
	newAction("complete.flipped", 0.9, matcher{poses[2:3], 1, false}.complete),
	newAction("complete.scaled", 0.9, matcher{poses[:1], maxScale, false}.complete),
	newAction("complete.recoloured", 0.9, matcher{poses[:1], 1, true}.complete),
	newAction("complete.turned.scaled", 1.1, matcher{poses, maxScale, false}.complete),
	newAction("complete.scaled.recoloured", 1.2, matcher{poses[:1], maxScale, true}.complete),
	newAction("find-marks", 1, find(poses[:1], true)),
	newAction("find-marks.turned", 1.1, find(poses, true)),
	newAction("find-room", 1, find(poses[:1], false)),
	newAction("symmetrise.mirror", 0.8, symmetrise(grid.FlipX)),
	newAction("symmetrise.flip", 0.8, symmetrise(grid.FlipY)),
	newAction("symmetrise.half-turn", 0.9, symmetrise(grid.HalfTurn)),
	newAction("symmetrise.turn", 0.9, symmetrise(grid.TurnRight, grid.HalfTurn, grid.TurnLeft)),
	newAction("symmetrise.both", 0.9, symmetrise(poses[1:4]...)),
}

// These bound the work of template matching. Past them, an action draws nothing.
const (
	maxScale     = 4
	maxTemplate  = 64 // cells
	maxFragments = 48 // objects in the grid
	maxMatches   = 8  // places that find-room may fill
	// maxCompared bounds the cells that complete compares in one grid. The grid's objects get equal shares.
	maxCompared = 4 << 20
	// maxPlaces bounds a grid's objects times its cells, for find. Only objects of four cells or more are sought, and a
	// 30×30 grid full of those is within it.
	maxPlaces = maxObjects * 30 * 30 / 4
)

// A placement is a copy of a template: turned, scaled and moved to a place on the grid.
type placement struct {
	template *object
	pose     grid.Pose
	scale    int
	origin   image.Point
	major    uint8 // what the template's main colour becomes
}

// visit calls f for each cell of the copy until f returns false, and reports whether it never did.
func (pl placement) visit(f func(at image.Point, colour uint8) bool) bool {
	for _, cell := range pl.template.cells {
		colour := pl.template.colour(cell)
		if colour == pl.template.major {
			colour = pl.major
		}
		corner := pl.pose.Move(cell).Mul(pl.scale).Add(pl.origin)
		for y := range pl.scale {
			for x := range pl.scale {
				if !f(corner.Add(image.Pt(x, y)), colour) {
					return false
				}
			}
		}
	}
	return true
}

// box returns the bounding box of the copy.
func (pl placement) box() image.Rectangle {
	first, last := pl.pose.Move(pl.template.box.Min), pl.pose.Move(pl.template.box.Max.Sub(image.Pt(1, 1)))
	box := grid.Cell(first).Union(grid.Cell(last))
	return image.Rectangle{Min: box.Min.Mul(pl.scale), Max: box.Max.Mul(pl.scale)}.Add(pl.origin)
}

// agreement counts the foreground cells that the copy matches, and the cells that it compared. The first is 0 unless
// the copy covers the fragment, adds some cell, and has the right colour wherever it meets the foreground.
func (pl placement) agreement(fragment *object) (explained, compared int) {
	if !fragment.box.In(pl.box()) {
		return 0, 1
	}
	var agreed, covered, added int
	ok := pl.visit(func(at image.Point, colour uint8) bool {
		if !fragment.foreground(at) {
			added++
			return true
		}
		agreed++
		covered += grid.OneIf(fragment.holds(at))
		return fragment.colour(at) == colour && !pl.template.holds(at)
	})
	return agreed * grid.OneIf(ok && added > 0 && covered == len(fragment.cells)), agreed + added
}

// complete draws the copy of another object that contains this one and matches the most foreground.
func (l matcher) complete(p *painter) {
	if len(p.objects) > maxFragments {
		return
	}
	var best placement
	most, budget := 0, maxCompared/len(p.objects)
	for _, template := range p.objects {
		major, ok := l.suits(template, p.object)
		if !ok {
			continue
		}
		// The fragment's first cell must be the top left corner of some cell of the template, once scaled.
		anchor := p.cells[0]
		for scale := 1; scale <= l.scales && scale*scale <= len(p.cells); scale++ {
			for _, pose := range l.poses {
				for _, cell := range template.cells {
					if c := template.colour(cell); c != p.colour(anchor) && (c != template.major || major != p.colour(anchor)) {
						continue
					}
					pl := placement{template, pose, scale, anchor.Sub(pose.Move(cell).Mul(scale)), major}
					n, compared := pl.agreement(p.object)
					budget -= compared
					if budget < 0 {
						return
					}
					if n > most {
						best, most = pl, n
					}
				}
			}
		}
	}
	if most > 0 {
		best.draw(p)
	}
}

func (pl placement) draw(p *painter) {
	pl.visit(func(at image.Point, colour uint8) bool {
		p.dot(at, colour)
		return true
	})
}

// suits reports whether a copy of a template could contain the fragment, and what its commonest colour would become.
func (l matcher) suits(template, fragment *object) (major uint8, ok bool) {
	major = template.major
	if l.recoloured {
		for _, at := range fragment.cells {
			if c := fragment.colour(at); template.palette>>c&1 == 0 {
				major = c
			}
		}
	}
	n := len(template.cells)
	return major, template != fragment && n > 2 && n <= maxTemplate && n*l.scales*l.scales > len(fragment.cells) &&
		fragment.palette&^(template.palette|1<<major) == 0 && (l.scales == 1 || template.colours() > 1)
}

// find copies the object to each place where it fits on the background. If marked, only the cells of its commonest
// colour need background: the others must already be there.
func find(poses []grid.Pose, marked bool) func(*painter) {
	return func(p *painter) {
		crowded := len(p.objects)*len(p.Cells) > maxPlaces || !marked && len(p.objects) > maxFragments
		if crowded || len(p.cells) < 4 || len(p.cells) > maxTemplate || marked != (p.colours() > 1) {
			return
		}
		from := len(p.writes)
		anchor := p.cells[slices.IndexFunc(p.cells, func(at image.Point) bool { return p.colour(at) == p.minor })]
		for _, pose := range poses {
			for i, c := range p.Cells {
				if marked && c != p.minor {
					continue
				}
				pl := placement{p.object, pose, 1, p.Point(i).Sub(pose.Move(anchor)), p.major}
				if pl.visit(func(at image.Point, colour uint8) bool {
					if colour == p.major {
						return p.vacant(at) || marked && !p.has(at)
					}
					return p.has(at) && p.colour(at) == colour
				}) {
					pl.draw(p)
				}
				// If the object fits in so many places, none of them is special, so draw nothing.
				if !marked && len(p.writes)-from > maxMatches*len(p.cells) {
					p.writes = p.writes[:from]
					return
				}
			}
		}
	}
}

// symmetrise draws the object in some poses, about the centre at which it best matches itself.
func symmetrise(poses ...grid.Pose) func(*painter) {
	return func(p *painter) {
		if len(p.cells) < 4 || len(p.cells) > 2*maxTemplate || len(p.objects) > maxFragments {
			return
		}
		const oneIn = 3 // over one cell in this many must match
		var best image.Point
		most, found := len(poses)*len(p.cells)/oneIn, false
		for centre := range grid.Points(grid.SymmetryCentres(p.box, poses)) {
			if n := p.selfAgreement(poses, centre, most); n > most {
				best, most, found = centre, n, true
			}
		}
		if !found {
			return
		}
		for _, pose := range poses {
			p.turn(pose, best)
		}
	}
}

// selfAgreement counts, over some poses about a doubled centre, the object's cells that land on its own cells of the
// same colour. It returns 0 as soon as the count cannot exceed toBeat.
func (o *object) selfAgreement(poses []grid.Pose, centre image.Point, toBeat int) (n int) {
	misses := len(poses)*len(o.cells) - toBeat
	for _, pose := range poses {
		m, exact := pose.About(centre)
		if !exact {
			return 0
		}
		for _, at := range o.cells {
			to := m.Move(at)
			if o.holds(to) && o.colour(to) == o.colour(at) {
				n++
				continue
			}
			misses--
			if misses <= 0 {
				return 0
			}
		}
	}
	return n
}
