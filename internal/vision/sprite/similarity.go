package sprite

// Unlike fit.go, this compares pieces whose outlines may be wrong in places, at any angle and scale.

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A similarity lays one piece on another: its centre on the other's, and at the same area, apart from these.
type similarity struct {
	mirrored bool
	values   [4]float64 // degrees of turn, the logarithm of a scale, and a shift in radii
}

// matrix returns the linear part of s, and where it puts a's centre.
func (s similarity) matrix(a, b *piece) (m geom.Matrix, centre geom.Vec) {
	m = geom.Rotation(s.values[0]).Scaled(math.Sqrt(b.mass/a.mass) * math.Exp(s.values[1]))
	if s.mirrored {
		m = m.Times(geom.Reflection(90))
	}
	return m, b.centre.Add(geom.V(s.values[2], s.values[3]).Times(math.Sqrt(b.mass / math.Pi)))
}

// mean averages a score of the difference in colour, between the first n dots of both pieces and the other piece.
func (s similarity) mean(a, b *piece, n int, score func(distance int) float64) float64 {
	var total, count float64
	add := func(from, to *piece, m geom.Matrix, origin, target geom.Vec) {
		for _, d := range from.dots()[:min(len(from.dots()), n)] {
			at := m.Apply(geom.PixelCentre(d.X, d.Y).Sub(origin)).Add(target)
			total, count = total+score(raster.Distance(d.colour, to.at(image.Pt(int(at.X), int(at.Y))))), count+1
		}
	}
	m, centre := s.matrix(a, b)
	add(a, b, m, a.centre, centre)
	add(b, a, m.Inverse(), centre, a.centre)
	return total / max(count, 1)
}

// agreement returns the share of the first n dots of both pieces that have their colour in the other.
func (s similarity) agreement(a, b *piece, n int) float64 {
	return s.mean(a, b, n, func(distance int) float64 { return float64(min(sameColour/max(distance, 1), 1)) })
}

// closeness is like agreement, but falls with every difference.
func (s similarity) closeness(a, b *piece) float64 {
	return s.mean(a, b, math.MaxInt, func(distance int) float64 { return max(1-float64(distance)/(2*sameColour), 0) })
}

// neighbours yields the similarities that differ from s in one value, by a share of the largest step.
// If s changes meanwhile, the later ones differ from that.
func (s *similarity) neighbours(step float64) iter.Seq[similarity] {
	return func(yield func(similarity) bool) {
		for i, largest := range [...]float64{8, 0.05, 0.07, 0.07} {
			for _, sign := range [...]float64{-1, 1} {
				next := *s
				if next.values[i] += sign * step * largest; !yield(next) {
					return
				}
			}
		}
	}
}

// refine returns the best agreement near s, by coordinate descent.
func (s similarity) refine(a, b *piece) float64 {
	const hopeless = 0.5 // after the largest steps
	best := s.agreement(a, b, dotsPerPiece)
	for _, step := range [...]float64{1, 0.5, 0.25} {
		for next := range s.neighbours(step) {
			if best >= exactAgreement || step < 1 && best < hopeless {
				return best
			}
			if agreement := next.agreement(a, b, dotsPerPiece); agreement > best {
				s, best = next, agreement
			}
		}
	}
	return best
}

// bestTurns returns s with each of the n turns that lay a best on b.
func (s similarity) bestTurns(a, b *piece, n int) []similarity {
	const step = 15 // degrees
	var all [360 / step]similarity
	var agreements [len(all)]float64
	for i := range all {
		s.values[0] = float64(i * step)
		all[i] = s
		agreements[i] = all[i].agreement(a, b, dotsPerPiece/6)
	}
	agreement := func(s similarity) float64 { return agreements[int(s.values[0])/step] }
	slices.SortStableFunc(all[:], func(s, t similarity) int { return cmp.Compare(agreement(t), agreement(s)) })
	return all[:n]
}

// minAgreement is what two copies of an object reach, though one is a little hidden. Different objects of
// one colour seldom do.
const minAgreement = 0.78

// exactAgreement is what they reach if both are whole and of one size.
const exactAgreement = 0.9

// agreesWith reports whether two pieces reach an agreement, at any size and in any pose.
func (p *piece) agreesWith(q *piece, agreement float64) bool {
	agrees := func(mirrored bool) bool {
		return similarity{mirrored: mirrored}.bestTurns(p, q, 1)[0].refine(p, q) >= agreement
	}
	return haveSameColours(p, q) && (agrees(false) || agrees(true))
}

// isCopyOf reports whether two pieces show the same object.
func (p *piece) isCopyOf(q *piece) bool { return p.agreesWith(q, minAgreement) }

// hasOutlineOf reports whether two pieces have one outline, as they are.
func (p *piece) hasOutlineOf(q *piece) bool {
	const same = 0.96 // of the area
	if min(p.mass, q.mass) < same*max(p.mass, q.mass) {
		return false
	}
	shift, covered := q.centre.Sub(p.centre).Round(), 0.0
	for _, d := range p.dots() {
		if q.at(d.Add(shift)) != raster.Transparent {
			covered++
		}
	}
	return covered >= same*float64(len(p.dots()))
}

// haveSameColours is a quick test that rules out most pairs of different objects.
func haveSameColours(a, b *piece) bool {
	mean := func(p *piece) (c raster.Colour) {
		var sums [3]int
		for _, d := range p.dots() {
			for i := range sums {
				sums[i] += d.colour.Channel(i)
			}
		}
		for i, sum := range sums {
			c |= raster.Colour(sum/max(len(p.dots()), 1)) << (8 * i)
		}
		return c
	}
	return raster.Within(mean(a), mean(b), sameColour)
}
