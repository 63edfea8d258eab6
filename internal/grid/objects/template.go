package objects

import "image"

// A likeness says how a copy may differ from its template.
type likeness struct {
	turns      []turn
	scales     int
	recoloured bool // the template's main colour may become another
}

// templateActions take the object as a fragment of a larger one, and draw the rest.
var templateActions = []*action{
	{term: term{"complete", 0.6}, draw: likeness{turns[:1], 1, false}.complete},
	{term: term{"complete.turned", 0.8}, draw: likeness{turns[:], 1, false}.complete},
	{term: term{"complete.mirrored", 0.9}, draw: likeness{turns[1:2], 1, false}.complete},
	{term: term{"complete.flipped", 0.9}, draw: likeness{turns[2:3], 1, false}.complete},
	{term: term{"complete.scaled", 0.9}, draw: likeness{turns[:1], maxScale, false}.complete},
	{term: term{"complete.recoloured", 0.9}, draw: likeness{turns[:1], 1, true}.complete},
	{term: term{"complete.turned.scaled", 1.1}, draw: likeness{turns[:], maxScale, false}.complete},
	{term: term{"complete.scaled.recoloured", 1.2}, draw: likeness{turns[:1], maxScale, true}.complete},
}

// These bound the placements that are tried for one fragment.
const (
	maxScale     = 4
	maxTemplate  = 64 // cells
	maxFragments = 48
)

// A placement lays a template on the grid.
type placement struct {
	template *object
	turn     turn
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
		corner := pl.turn.of(cell).Mul(pl.scale).Add(pl.origin)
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

// agreement counts the figures' cells that a copy explains. It is 0 unless the
// copy covers the fragment, adds to it, and contradicts no figure.
func (pl placement) agreement(fragment *object) int {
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
	return agreed * count(ok && added > 0 && covered == len(fragment.cells))
}

// complete draws the copy that explains most.
func (l likeness) complete(p *pen) {
	if len(p.objects) > maxFragments {
		return
	}
	var best placement
	most := 0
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
					pl := placement{template, t, scale, anchor.Sub(t.of(cell).Mul(scale)), major}
					if n := pl.agreement(p.object); n > most {
						best, most = pl, n
					}
				}
			}
		}
	}
	if most > 0 {
		best.visit(func(at image.Point, colour uint8) bool {
			p.dot(at, colour)
			return true
		})
	}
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
