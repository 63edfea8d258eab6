package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A link is a place where a stroke ends on another.
type link struct {
	at    geom.Vec
	sides [2]contact
	// smooth is set if one stroke continues the other without a corner.
	smooth bool
}

// A contact is the place of a link on one of its strokes.
type contact struct {
	stroke int
	place  float64
	// end is 0 or 1 if the place is at or beyond that end, and otherwise midway.
	end int
}

const midway = -1

// corner reports whether both strokes end at the link.
func (l link) corner() bool { return l.sides[0].end != midway && l.sides[1].end != midway }

// findLinks finds where strokes meet, and moves their ends there.
func (c *cluster) findLinks() {
	c.links = nil
	for i := range c.strokes {
		for j := range i {
			c.link(j, i)
		}
	}
	settled := make([][2]float64, len(c.strokes))
	for i := range c.strokes {
		settled[i] = [2]float64{c.endOf(i, 0), c.endOf(i, 1)}
	}
	for i, s := range c.strokes {
		if settled[i][1] > settled[i][0]+1 {
			s.ends = settled[i]
		}
	}
}

// overrun is how far a stroke's marks may go past the middle of a line that it ends on.
func (s *stroke) overrun() float64 { return min(1.5+s.width/2, s.length()/2.5) }

// contact returns how a stroke meets a point, if ink takes it there.
func (c *cluster) contact(i int, at geom.Vec) (_ contact, ok bool) {
	const slack = 1.5 // pixels, for a sharp corner that the pen has cut off
	s := c.strokes[i]
	k := contact{i, s.place(at), midway}
	for end, sign := range outwards {
		if (k.place-s.ends[end])*sign > -s.overrun() {
			k.end = end
		}
	}
	return k, k.place > s.far[0]-slack && k.place < s.far[1]+slack
}

// link adds the links between two strokes.
func (c *cluster) link(i, j int) {
	a, b := c.strokes[i], c.strokes[j]
	first := len(c.links)
	add := func(at geom.Vec, smooth bool) {
		ka, onA := c.contact(i, at)
		kb, onB := c.contact(j, at)
		known := slices.ContainsFunc(c.links[first:], func(l link) bool { return l.at.Distance(at) < 6 })
		if onA && onB && !known && (ka.end != midway || kb.end != midway) {
			c.links = append(c.links, link{at, [2]contact{ka, kb}, smooth})
		}
	}
	for endA, signA := range outwards {
		for endB, signB := range outwards {
			p, q := a.at(a.ends[endA]), b.at(b.ends[endB])
			middle := p.Lerp(q, 0.5)
			facing := -a.Tangent(a.Nearest(middle)).Dot(b.Tangent(b.Nearest(middle))) * signA * signB
			straight := a.Straight() && b.Straight()
			if (facing > 0.97 || facing > 0.88 && !straight) && a.Nearest(middle).Distance(b.Nearest(middle)) < 2*c.tolerance() && p.Distance(q) < 0.12*c.side {
				add(middle, true)
			}
		}
	}
	for _, near := range [...]geom.Vec{a.at(a.ends[0]), a.at(a.ends[1]), b.at(b.ends[0]), b.at(b.ends[1])} {
		if at, ok := curve.Meet(a.Piece, b.Piece, near); ok {
			add(at, false)
		}
	}
	// Two curves may end together without crossing, as at the tip of a crescent.
	for _, from := range a.ends {
		for _, to := range b.ends {
			if p, q := a.at(from), b.at(to); p.Distance(q) < 2+a.width {
				add(p.Lerp(q, 0.5), false)
			}
		}
	}
}

// endOf returns the place at which a stroke ends: at a corner with another, or at the centre of a bead, or on the
// last line that its ink reaches, or else where that ink stops.
func (c *cluster) endOf(i, end int) float64 {
	s, sign := c.strokes[i], outwards[end]
	beyond := func(place float64) float64 { return (place - s.ends[end]) * sign }
	thin := beyond(s.thin[end])
	best, most := s.ends[end]+sign*min(max(0, thin-s.width/2-0.5), s.width+1), 0.0
	offer := func(place, merit float64) {
		if merit > most {
			best, most = place, merit
		}
	}
	// Each kind of end has its own range of merit, within which the distance decides.
	const onLine, inBead, atCorner = 1000.0, 2000.0, 3000.0
	bead, hasBead := c.beadAt(s, end)
	if hasBead {
		offer(s.place(bead.Centre), inBead)
	}
	for _, l := range c.links {
		for _, k := range l.sides {
			switch inThin, inside := beyond(k.place) <= thin+1.5, hasBead && l.at.Distance(bead.Centre) < bead.A/2; {
			case k.stroke != i || k.end != end:
			case l.corner() && (inside || inThin && !hasBead && (l.smooth || beyond(k.place) > thin-3*s.width-3)):
				offer(k.place, atCorner-math.Abs(beyond(k.place)))
			case inThin:
				offer(k.place, onLine-math.Abs(thin-s.width/2-beyond(k.place)))
			case l.corner() && c.faces[c.labels.Pix[c.index(l.at)]].solid:
				offer(k.place, onLine/2-beyond(k.place))
			}
		}
	}
	for _, ring := range c.rings {
		distance := ring.Distances()
		for t := -s.overrun(); t < thin+1; t += 0.25 {
			if place := s.ends[end] + sign*t; math.Abs(distance(s.at(place))) < 0.2 {
				offer(place, onLine-math.Abs(thin-s.width/2-t))
			}
		}
	}
	return best
}

// beadAt returns the bead that a stroke runs into at one end, if its centre is on the stroke's way.
func (c *cluster) beadAt(s *stroke, end int) (_ curve.Template, ok bool) {
	at := s.at(s.thin[end] + outwards[end])
	t, ok := c.bead(&c.faces[c.labels.Pix[c.index(at)]])
	return t, ok && s.Distance(t.Centre) < 0.4*t.A+0.5 && (s.place(t.Centre)-s.ends[end])*outwards[end] > 0
}
