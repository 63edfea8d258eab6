package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// A stroke is the longest stretch of one line or circle that the ink allows. A place on it is a
// distance from origin, clockwise on a circle.
type stroke struct {
	piece
	origin geom.Vec
	// ends are the first and last places. They move from where marks were found to where the stroke meets others.
	ends [2]float64
	// thin and far are the places up to which ink goes on beyond each end: lines alone, or solids too.
	thin, far [2]float64
	// price is what it costs to describe the stroke, if no shape covers it.
	price float64
}

func newStroke(p piece) *stroke {
	s := &stroke{piece: p}
	s.refit(p.Points, p.Start(), p.Points[len(p.Points)/2], p.End())
	return s
}

// refit fits the stroke to points, and has it run between two ends by way of a third point.
func (s *stroke) refit(points []geom.Vec, from, by, to geom.Vec) {
	if s.Straight() {
		s.Piece = curve.Line(points)
	} else {
		s.Piece = curve.Arc(points)
		s.Radius = math.Abs(s.Radius)
	}
	s.origin = s.Nearest(by)
	a, b := s.place(from), s.place(to)
	s.ends = [2]float64{min(a, b), max(a, b)}
}

func (s *stroke) place(at geom.Vec) float64 {
	if s.Straight() {
		return at.Sub(s.origin).Dot(s.Direction)
	}
	return s.origin.Sub(s.Centre).AngleTo(at.Sub(s.Centre)) * math.Pi / 180 * s.Radius
}

func (s *stroke) at(place float64) geom.Vec {
	if s.Straight() {
		return s.origin.Add(s.Direction.Times(place))
	}
	return s.Centre.Add(geom.Rotation(place / s.Radius * 180 / math.Pi).Apply(s.origin.Sub(s.Centre)))
}

func (s *stroke) length() float64 { return s.ends[1] - s.ends[0] }

// between returns the stroke from one place to another, which may be backwards.
func (s *stroke) between(from, to float64) curve.Piece {
	p, n := s.Piece, 2+int(math.Abs(to-from)/2)
	p.Points = make([]geom.Vec, n+1)
	for i := range p.Points {
		p.Points[i] = s.at(from + (to-from)*float64(i)/float64(n))
	}
	if to < from {
		p.Radius, p.Direction = -p.Radius, p.Direction.Times(-1)
	}
	return p
}

// outwards is the sign of a step beyond each end.
var outwards = [2]float64{-1, 1}

// mostStrokes bounds the work on a cluster, which is quadratic in them.
const mostStrokes = 100

// findStrokes joins the pieces that lie along one line or circle with ink between them.
func (c *cluster) findStrokes() {
	c.strokes = nil
	rest := slices.Clone(c.pieces)
	for len(rest) > 0 && len(c.strokes) < mostStrokes {
		first := slices.IndexFunc(rest, func(p piece) bool { return !p.minor })
		if first < 0 {
			break
		}
		s := newStroke(rest[first])
		rest = slices.Delete(rest, first, first+1)
		for before := -1; before != len(rest); {
			before = len(rest)
			rest = slices.DeleteFunc(rest, func(p piece) bool { return c.absorb(s, p) })
		}
		if !c.redundant(s) {
			c.reach(s)
			c.strokes = append(c.strokes, s)
		}
	}
}

// absorb adds a piece to a stroke if it is part of it.
func (c *cluster) absorb(s *stroke, p piece) bool {
	middle := p.Points[len(p.Points)/2]
	place, half := s.place(middle), geom.Polyline(p.Start(), middle, p.End()).Length()/2
	beyond := max(0, s.ends[0]-place, place-s.ends[1])
	if s.Distance(middle) > c.tolerance()*(1+3*beyond/s.length()) || math.Abs(s.Tangent(middle).Dot(p.Tangent(middle))) < 0.9 ||
		s.seen && p.seen && max(s.width, p.width) > 1.6*min(s.width, p.width) && half > 3*p.width {
		return false
	}
	if !p.Straight() {
		half = math.Abs(p.Sweep()*p.Radius) * math.Pi / 360
	}
	from, to := min(s.ends[0], place-half), max(s.ends[1], place+half)
	if limit := 2 * math.Pi * s.Radius; !s.Straight() && to-from > limit-1 {
		return false
	}
	joined := *s
	joined.seen = s.seen || p.seen
	joined.refit(slices.Concat(s.Points, p.Points), s.at(from), s.at((from+to)/2), s.at(to))
	if !joined.passes(p.Points, c.tolerance()) || !joined.passes(s.Points, 1.3*c.tolerance()) {
		return false
	}
	for end, near := range [2]float64{place + half, place - half} {
		for t := s.ends[end]; (near-t)*outwards[end] > 0; t += outwards[end] {
			if at := joined.Nearest(s.at(t)); !c.carries(&joined, c.under(at, joined.Tangent(at))) {
				return false
			}
		}
	}
	*s = joined
	return true
}

// passes reports whether nearly all the points are within a distance of the stroke's line or circle.
func (s *stroke) passes(points []geom.Vec, within float64) bool {
	off := 0
	for _, at := range points {
		if s.Distance(at) > within {
			off++
		}
	}
	return off <= len(points)/12
}

// carries reports whether a stroke may run on over a face, or over a line if that is nil.
func (d *Drawing) carries(s *stroke, f *face) bool {
	if f == nil || f.solid && (s.seen || d.small(f, smallSolid)) {
		return true
	}
	t, ok := d.bead(f)
	return ok && s.seen && s.Distance(t.Centre) < 0.3*t.A+0.5
}

// redundant reports whether a stroke is within the ink of longer ones, as at a junction or a rounded corner.
// A stroke that it continues is made to run over it.
func (c *cluster) redundant(s *stroke) bool {
	const samples = 5
	short := s.length() <= 4*s.width+8
	var points []geom.Vec
	for i := range samples {
		points = append(points, s.at(s.ends[0]+s.length()*(float64(i)+0.5)/samples))
	}
	for _, o := range c.strokes {
		off := func(at geom.Vec) bool { return !o.inks(at, o.thin) }
		if (short || s.Straight() && o.Straight()) && s.seen && o.seen && !slices.ContainsFunc(points, off) &&
			math.Abs(o.Tangent(points[samples/2]).Dot(s.Tangent(points[samples/2]))) > 0.9 {
			from, to := o.place(s.at(s.ends[0])), o.place(s.at(s.ends[1]))
			o.ends = [2]float64{max(o.thin[0], min(o.ends[0], from, to)), min(o.thin[1], max(o.ends[1], from, to))}
			return true
		}
	}
	return short && !slices.ContainsFunc(points, func(at geom.Vec) bool {
		inked := func(o *stroke) bool { return o.inks(at, o.ends) }
		onRing := func(t curve.Template) bool { return math.Abs(t.Distances()(at)) < 0.7+s.width/3 }
		return !slices.ContainsFunc(c.strokes, inked) && !slices.ContainsFunc(c.rings, onRing)
	})
}

// inks reports whether a point is well within the stroke's ink, if that runs between two places.
func (s *stroke) inks(at geom.Vec, between [2]float64) bool {
	place, margin := s.place(at), s.width+1.5
	return s.Distance(at) < 0.7+s.width/3 && place > between[0]-margin && place < between[1]+margin
}

// reach finds how far ink goes on beyond each end of a stroke.
func (c *cluster) reach(s *stroke) {
	const step = 0.5
	limit := c.side
	if !s.Straight() {
		limit = (2*math.Pi*s.Radius - s.length()) / 2
	}
	for end, sign := range outwards {
		s.thin[end], s.far[end] = s.ends[end], s.ends[end]
		thin := true
		for t := step; t < limit; t += step {
			place := s.ends[end] + sign*t
			at := s.at(place)
			f := c.under(at, s.Tangent(at))
			if !c.carries(s, f) {
				break
			}
			if thin = thin && (f == nil || f.solid && len(c.shapeOf(f).Points) == 0); thin {
				s.thin[end] = place
			}
			s.far[end] = place
		}
	}
}
