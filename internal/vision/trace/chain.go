package trace

import (
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
)

// leftOver returns what is left of each stroke, from the first to the last place that no path covers.
func (c *cluster) leftOver(paths []geom.Path) (spans []span) {
	for i, s := range c.strokes {
		left := uint32(math.MaxUint32)
		for _, path := range paths {
			left &^= c.coverOf(s, path)
		}
		if s.share(left) <= s.negligible() || !s.seen && s.share(left) < 2*s.width+4 && len(c.inner) > 0 || c.inkedBy(paths, s, left) {
			continue
		}
		step := s.length() / samplesPerStroke
		ends := s.ends
		for end, covered := range [2]int{bits.TrailingZeros32(left), bits.LeadingZeros32(left)} {
			if trim := step * float64(covered); trim > 3*s.width+4 {
				ends[end] -= outwards[end] * (trim - c.tolerance() - 0.5)
			}
		}
		spans = append(spans, span{i, ends[0], ends[1]})
	}
	return spans
}

// inkedBy reports whether some samples of a stroke are within the ink of paths. Lines that touch look like one
// thicker line, which is a little off both. A stub that a shape leaves over may also be in any other ink.
func (c *cluster) inkedBy(paths []geom.Path, s *stroke, samples uint32) bool {
	within := 0.6*max(s.width, c.pen.width) + c.pen.noise
	short := s.share(samples) < 4*s.width+4
	if short {
		within *= 1.5
	}
	inked := func(at geom.Vec) bool {
		onPath := func(p geom.Path) bool { return p.Distance(at) < within }
		onStroke := func(o *stroke) bool {
			return o.length() > s.length() && o.Distance(at) < within && o.inks(o.Nearest(at), o.ends)
		}
		stub := short && samples != math.MaxUint32
		return slices.ContainsFunc(paths, onPath) || stub && (c.faces[c.labels.Pix[c.index(at)]].solid || slices.ContainsFunc(c.strokes, onStroke))
	}
	for i := range samplesPerStroke {
		if samples>>i&1 != 0 && !inked(s.at(s.sampled(i))) {
			return false
		}
	}
	return true
}

// A tip is one end of a span.
type tip struct{ span, end int }

// chains joins spans end to end into paths: where one continues another smoothly and, if corners is set, where two
// meet and no third does.
func (c *cluster) chains(spans []span, corners bool) (paths []geom.Path) {
	joined := c.pairTips(spans, corners)
	done := make([]bool, len(spans))
	follow := func(from tip) {
		var chain []span
		closed := true
		for at := from; !done[at.span]; {
			s := spans[at.span]
			if at.end == 1 {
				s.from, s.to = s.to, s.from
			}
			done[at.span], chain = true, append(chain, s)
			if at, closed = joined[tip{at.span, 1 - at.end}]; !closed {
				break
			}
		}
		if len(chain) > 0 {
			paths = append(paths, curve.Join(curve.Sharpen(c.piecesOf(chain), closed), closed))
		}
	}
	for i := range 2 * len(spans) {
		if _, ok := joined[tip{i / 2, i % 2}]; !ok {
			follow(tip{i / 2, i % 2})
		}
	}
	for i := range spans {
		follow(tip{i, 0})
	}
	return paths
}

// pairTips returns the tip that each is joined to.
func (c *cluster) pairTips(spans []span, corners bool) map[tip]tip {
	tipAt := func(k contact) (_ tip, ok bool) {
		i := slices.IndexFunc(spans, func(s span) bool { return s.stroke == k.stroke })
		if i < 0 || k.end == midway {
			return tip{}, false
		}
		return tip{i, k.end}, math.Abs([2]float64{spans[i].from, spans[i].to}[k.end]-k.place) < 3+c.strokes[k.stroke].width
	}
	joined, rivals := map[tip]tip{}, map[tip][]tip{}
	join := func(a, b tip) {
		_, takenA := joined[a]
		if _, takenB := joined[b]; !takenA && !takenB {
			joined[a], joined[b] = b, a
		}
	}
	var sharp [][2]tip
	for _, l := range c.links {
		a, okA := tipAt(l.sides[0])
		b, okB := tipAt(l.sides[1])
		switch {
		case !okA || !okB:
		case l.smooth:
			join(a, b)
		case corners:
			sharp, rivals[a], rivals[b] = append(sharp, [2]tip{a, b}), append(rivals[a], b), append(rivals[b], a)
		}
	}
	length := func(t tip) float64 { return spans[t.span].to - spans[t.span].from }
	for _, pair := range sharp {
		a, b := pair[0], pair[1]
		// Of three that meet, two short ones of one length are an arrowhead.
		barbs := len(rivals[a]) == 2 && math.Abs(length(a)-length(b)) < 0.2*length(a) &&
			length(rivals[a][0])+length(rivals[a][1]) > 2.8*length(a)
		if len(rivals[a]) == 1 && len(rivals[b]) == 1 || barbs {
			join(a, b)
		}
	}
	return joined
}

// smallCross is the longest that the lines of a cross may be for it to be one mark, as a share of the panel's side.
const smallCross = 0.3

// lines returns a part for each path, or for each small cross of them.
func (c *cluster) lines(paths []geom.Path) (parts []Part) {
	for _, path := range paths {
		i := slices.IndexFunc(parts, func(p Part) bool { return c.cross(p.Paths[0], path) })
		if i >= 0 {
			parts[i].Paths = append(parts[i].Paths, path)
		} else {
			parts = append(parts, Part{Paths: []geom.Path{path}, Line: c.lineOf(path)})
		}
	}
	return parts
}

// cross reports whether two paths are short straight lines of one length that cross at their middles.
func (d *Drawing) cross(a, b geom.Path) bool {
	length := a.Length()
	return len(a.Points) == 2 && len(b.Points) == 2 && length < smallCross*d.side && math.Abs(length-b.Length()) < 0.2*length+1 &&
		geom.Bounds(a).Centre().Distance(geom.Bounds(b).Centre()) < 0.12*length+0.5
}
