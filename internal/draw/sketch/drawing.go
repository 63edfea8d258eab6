// Package sketch draws handwriting for training and for generated tasks: the known shapes as different
// people would write them, invented characters, and pictures of boards in many styles.
//
// Every function is a pure function of its arguments and its random source.
package sketch

import (
	"iter"
	"math"
	"math/rand/v2"
)

// A Drawing is pen strokes in the unit square, perhaps filled. Drawings never
// change, so they may be shared. The zero Drawing is blank.
type Drawing struct {
	knots  []knot
	filled bool
}

// A knot joins two cubic Bézier curves of a stroke.
type knot struct {
	at      point
	in, out point // the curves' handles, relative to at
	first   bool  // the pen comes down here
}

// A point has x to the right and y downward.
type point struct{ x, y float32 }

func (p point) add(q point) point     { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float32) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float32   { return p.x*q.x + p.y*q.y }
func (p point) length() float32       { return sqrt(p.dot(p)) }
func (p point) unit() point           { return p.times(1 / (p.length() + 1e-9)) }

// turn multiplies p by q as complex numbers: it rotates and scales.
func (p point) turn(q point) point { return point{p.x*q.x - p.y*q.y, p.x*q.y + p.y*q.x} }

// heading is the unit vector at an angle, clockwise from the right.
func heading(angle float32) point {
	sin, cos := math.Sincos(float64(angle))
	return point{float32(cos), float32(sin)}
}

// An extent is the smallest upright box around some points.
type extent struct{ lo, hi point }

func (e extent) with(p point) extent {
	if p.x < e.lo.x {
		e.lo.x = p.x
	} else if p.x > e.hi.x {
		e.hi.x = p.x
	}
	if p.y < e.lo.y {
		e.lo.y = p.y
	} else if p.y > e.hi.y {
		e.hi.y = p.y
	}
	return e
}

func (e extent) size() point   { return e.hi.sub(e.lo) }
func (e extent) centre() point { return e.lo.add(e.hi).times(0.5) }

// span is the longer side, kept above zero so that a lone dot can be scaled.
func (e extent) span() float32 { return max(e.hi.x-e.lo.x, e.hi.y-e.lo.y, 1e-4) }

func extentOf(knots []knot) extent {
	e := extent{knots[0].at, knots[0].at}
	for i := range knots {
		e = e.with(knots[i].at)
	}
	return e
}

// An affine map sends p to p.x·x + p.y·y + shift.
type affine struct{ x, y, shift point }

func stretch(x, y float32) affine { return affine{x: point{x, 0}, y: point{0, y}} }

func rotation(by point) affine { return affine{x: by, y: point{-by.y, by.x}} }

func (a affine) linear(p point) point { return a.x.times(p.x).add(a.y.times(p.y)) }

// moving returns a with its shift chosen to send from to to.
func (a affine) moving(from, to point) affine {
	a.shift = to.sub(a.linear(from))
	return a
}

func (a affine) apply(knots []knot) {
	for i := range knots {
		k := &knots[i]
		k.at, k.in, k.out = a.linear(k.at).add(a.shift), a.linear(k.in), a.linear(k.out)
	}
}

// fit centres knots in the unit square, in place, keeping their proportions.
func fit(knots []knot) []knot {
	e := extentOf(knots)
	stretch(1/e.span(), 1/e.span()).moving(e.centre(), point{0.5, 0.5}).apply(knots)
	return knots
}

// strokes yields the knots of each stroke.
func strokes(knots []knot) iter.Seq[[]knot] {
	return func(yield func([]knot) bool) {
		start := 0
		for i := 1; i <= len(knots); i++ {
			if i == len(knots) || knots[i].first {
				if !yield(knots[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// closed reports whether a stroke ends where it began.
func closed(stroke []knot) bool {
	gap := stroke[0].at.sub(stroke[len(stroke)-1].at)
	return len(stroke) > 2 && gap.dot(gap) < 1e-8
}

// along is the point at t, from 0 to 1, on the curve from a to b.
func along(a, b *knot, t float32) point {
	u := 1 - t
	return a.at.add(b.at.sub(a.at).times(t * t * (3 - 2*t))).add(a.out.times(3 * u * u * t)).add(b.in.times(3 * u * t * t))
}

// editable returns a copy of knots that may be changed, with room for a few more.
func editable(knots []knot) []knot {
	return append(make([]knot, 0, len(knots)+6), knots...)
}

// rounded returns a copy of knots in which an arc replaces each corner. The arc takes the given share,
// below a half, of the sides that meet there.
func rounded(knots []knot, share float32) []knot {
	out := make([]knot, 0, 2*len(knots)+2)
	for s := range strokes(knots) {
		start, ring := len(out), closed(s)
		for i, k := range s {
			if ring && i == 0 {
				k.in = s[len(s)-1].in
			} else if ring && i == len(s)-1 {
				k = out[start]
				k.first = false
				out = append(out, k)
				break
			}
			if k.in == (point{}) || k.out == (point{}) || k.in.unit().dot(k.out.unit()) < -0.9 {
				out = append(out, k)
				continue
			}
			// A handle of a straight side is a third of its length.
			cut, rest := 3*share*min(k.in.length(), k.out.length()), 1-2*share
			in, on := k.in.unit().times(cut), k.out.unit().times(cut)
			out = append(out,
				knot{k.at.add(in), k.in.times(rest), in.times(-0.6), k.first},
				knot{k.at.add(on), on.times(-0.6), k.out.times(rest), false})
		}
	}
	return out
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func between(rng *rand.Rand, lo, hi float32) float32 { return lo + (hi-lo)*rng.Float32() }

func chance(rng *rand.Rand, p float32) bool { return rng.Float32() < p }

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func sign(rng *rand.Rand) float32 { return float32(2*rng.IntN(2) - 1) }

// wobble returns a random point whose coordinates have a triangular distribution with the given
// standard deviation. Unlike a normal variate they stay within 2.45 deviations, so no rare value ruins
// a shape.
func wobble(rng *rand.Rand, deviation float32) point {
	u := rng.Uint64()
	x, y := int32(u&0xffff)-int32(u>>16&0xffff), int32(u>>32&0xffff)-int32(u>>48)
	return point{float32(x), float32(y)}.times(deviation * 2.45 / 0x10000)
}

// factor turns a signed deviation into a positive ratio, such that x and -x give reciprocals. It is
// like exp(x), but grows only linearly.
func factor(x float32) float32 {
	if x < 0 {
		return 1 / (1 - x)
	}
	return 1 + x
}
