package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A likeness says how a copy may differ from its template.
type likeness struct {
	turns      []grid.Pose
	scales     int
	recoloured bool // the template's main colour may become another
}

// templateActions match one pattern against the grid: complete takes the object
// as a fragment of another, find as a template, and symmetrise as both.
var templateActions = []*action{
	local("complete", 0.6, likeness{turns[:1], 1, false}.complete),
	local("complete.turned", 0.8, likeness{turns, 1, false}.complete),
	local("complete.mirrored", 0.9, likeness{turns[1:2], 1, false}.complete),
	local("complete.flipped", 0.9, likeness{turns[2:3], 1, false}.complete),
	local("complete.scaled", 0.9, likeness{turns[:1], maxScale, false}.complete),
	local("complete.recoloured", 0.9, likeness{turns[:1], 1, true}.complete),
	local("complete.turned.scaled", 1.1, likeness{turns, maxScale, false}.complete),
	local("complete.scaled.recoloured", 1.2, likeness{turns[:1], maxScale, true}.complete),
	local("find-marks", 1, find(turns[:1], true)),
	local("find-marks.turned", 1.1, find(turns, true)),
	local("find-room", 1, find(turns[:1], false)),
	local("symmetrise.mirror", 0.8, symmetrise(grid.FlipX)),
	local("symmetrise.flip", 0.8, symmetrise(grid.FlipY)),
	local("symmetrise.half-turn", 0.9, symmetrise(grid.HalfTurn)),
	local("symmetrise.turn", 0.9, symmetrise(grid.TurnRight, grid.HalfTurn, grid.TurnLeft)),
	local("symmetrise.both", 0.9, symmetrise(turns[1:4]...)),
}

// These bound the placements that are tried for one fragment.
const (
	maxScale     = 4
	maxTemplate  = 64 // cells
	maxFragments = 48
	maxMatches   = 8
	// maxCompared bounds the cells of copies that complete compares with one grid. Its fragments share them equally.
	maxCompared = 4 << 20
	// maxPlaces bounds the objects times the cells of a grid that find searches.
	// On ARC's largest, every object that is large enough to be sought is within it.
	maxPlaces = maxObjects * 30 * 30 / 4
)

// A placement lays a template on the grid.
type placement struct {
	template *object
	turn     grid.Pose
	scale    int
	origin   image.Point
	major    uint8 // what the template's main colour becomes
}

// visit calls f for each cell of the copy, until it returns false.
func (pl placement) visit(f func(at image.Point, colour uint8) bool) bool {
	for _, cell := range pl.template.cells {
		colour := pl.template.colour(cell)
		if colour == pl.template.major {
			colour = pl.major
		}
		corner := pl.turn.Move(cell).Mul(pl.scale).Add(pl.origin)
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

// box returns the least box round the copy.
func (pl placement) box() image.Rectangle {
	first, last := pl.turn.Move(pl.template.box.Min), pl.turn.Move(pl.template.box.Max.Sub(image.Pt(1, 1)))
	box := grid.Cell(first).Union(grid.Cell(last))
	return image.Rectangle{Min: box.Min.Mul(pl.scale), Max: box.Max.Mul(pl.scale)}.Add(pl.origin)
}

// agreement counts the figures' cells that a copy explains. It is 0 unless the
// copy covers the fragment, adds to it, and contradicts no figure. It also counts the cells that it compared.
func (pl placement) agreement(fragment *object) (explained, compared int) {
	if !fragment.box.In(pl.box()) {
		return 0, 1
	}
	var agreed, covered, added int
	ok := pl.visit(func(at image.Point, colour uint8) bool {
		if !fragment.figure(at) {
			added++
			return true
		}
		agreed++
		covered += count(fragment.holds(at))
		return fragment.colour(at) == colour && !pl.template.holds(at)
	})
	return agreed * count(ok && added > 0 && covered == len(fragment.cells)), agreed + added
}

// complete draws the copy that explains most.
func (l likeness) complete(p *pen) {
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
		// A fragment's first cell is the top left corner of some cell of the copy.
		anchor := p.cells[0]
		for scale := 1; scale <= l.scales && scale*scale <= len(p.cells); scale++ {
			for _, t := range l.turns {
				for _, cell := range template.cells {
					if c := template.colour(cell); c != p.colour(anchor) && (c != template.major || major != p.colour(anchor)) {
						continue
					}
					pl := placement{template, t, scale, anchor.Sub(t.Move(cell).Mul(scale)), major}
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

func (pl placement) draw(p *pen) {
	pl.visit(func(at image.Point, colour uint8) bool {
		p.dot(at, colour)
		return true
	})
}

// suits reports whether a template could hold the fragment, and what its main colour would become.
func (l likeness) suits(template, fragment *object) (major uint8, ok bool) {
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

// find copies the object to each place where there is room for it. If marked,
// its cells of other than the main colour must be there already.
func find(turns []grid.Pose, marked bool) func(*pen) {
	return func(p *pen) {
		crowded := len(p.objects)*len(p.Cells) > maxPlaces || !marked && len(p.objects) > maxFragments
		if crowded || len(p.cells) < 4 || len(p.cells) > maxTemplate || marked != (p.colours() > 1) {
			return
		}
		from := len(p.strokes)
		anchor := p.cells[slices.IndexFunc(p.cells, func(at image.Point) bool { return p.colour(at) == p.minor })]
		for _, t := range turns {
			for i, c := range p.Cells {
				if marked && c != p.minor {
					continue
				}
				pl := placement{p.object, t, 1, p.Point(i).Sub(t.Move(anchor)), p.major}
				if pl.visit(func(at image.Point, colour uint8) bool {
					if colour == p.major {
						return p.vacant(at) || marked && !p.has(at)
					}
					return p.has(at) && p.colour(at) == colour
				}) {
					pl.draw(p)
				}
				// With so much room, a place is not a match.
				if !marked && len(p.strokes)-from > maxMatches*len(p.cells) {
					p.strokes = p.strokes[:from]
					return
				}
			}
		}
	}
}

// symmetrise turns the object about the centre at which it agrees with itself most.
func symmetrise(turns ...grid.Pose) func(*pen) {
	return func(p *pen) {
		if len(p.cells) < 4 || len(p.cells) > 2*maxTemplate || len(p.objects) > maxFragments {
			return
		}
		// Damage to less than half of a shape moves the centre of its box by less than a quarter.
		reach := image.Pt(min(p.box.Dx()/2, 6), min(p.box.Dy()/2, 6))
		if len(turns) == 1 { // a mirror's centre moves only across it
			reach = image.Pt(reach.X*count(turns[0]&grid.FlipX != 0), reach.Y*count(turns[0]&grid.FlipY != 0))
		}
		var best image.Point
		most := len(turns) * len(p.cells) / 3
		found := false
		for y := -reach.Y; y <= reach.Y; y++ {
			for x := -reach.X; x <= reach.X; x++ {
				centre := p.centre().Add(image.Pt(x, y))
				if n := p.selfAgreement(turns, centre, most); n > most {
					best, most, found = centre, n, true
				}
			}
		}
		if !found {
			return
		}
		for _, t := range turns {
			p.turn(t, best)
		}
	}
}

// selfAgreement counts the cells that turns about a doubled centre take to others of their colour.
// It gives up when it cannot beat a rival count.
func (o *object) selfAgreement(turns []grid.Pose, centre image.Point, rival int) (n int) {
	misses := len(turns)*len(o.cells) - rival
	for _, t := range turns {
		m, exact := t.About(centre)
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
