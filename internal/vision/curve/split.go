package curve

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

const (
	// arcPrice is the price of an arc, in lines. Under 2, a gentle bend is one arc and not two lines.
	arcPrice = 1.5
	// tightest is the radius below which an arc costs double, since blur makes such arcs of corners and notches.
	tightest = 5
	// rounded is how many points at each end of a piece are left out of its fit, since blur rounds a corner.
	rounded = 1
	// mostBreaks bounds the places at which a path may be split, and so the time, which is quadratic in them.
	mostBreaks = 160
)

// price returns the squared error that one more line must save on a path of n points. It rises with n, so
// that a large shape may wobble more than a small one.
func price(n int, noise float64) float64 { return (8 + 0.16*float64(min(n, 500))) * noise * noise }

// Split divides a path into the lines and arcs that best trade their number against their squared error, by
// dynamic programming. Noise is how far a point strays from the true line.
func Split(path geom.Path, noise float64) []Piece {
	pieces, _ := split(path, noise)
	return pieces
}

// split also returns the pieces' mean squared error.
func split(path geom.Path, noise float64) (pieces []Piece, meanSquare float64) {
	points := path.Points
	if len(points) < 2 {
		return nil, 0
	}
	if path.Closed {
		first := sharpest(points)
		points = slices.Concat(points[first:], points[:first+1])
	}
	totals := make([]moments, len(points)+1)
	for i, at := range points {
		totals[i+1] = totals[i].with(at)
	}
	between := func(from, to int) moments {
		trim := min(rounded, (to-from-1)/2)
		return totals[to+1-trim].minus(totals[from+trim])
	}
	type step struct {
		cost, squares float64
		from          int
		arc           bool
	}
	breaks, each := breaksOf(points, noise), price(len(points), noise)
	best := make([]step, len(breaks))
	for j := 1; j < len(breaks); j++ {
		best[j].cost = math.Inf(1)
		for i := j - 1; i >= 0; i-- {
			m := between(breaks[i], breaks[j])
			line := m.lineError()
			_, radius, arc := m.circle()
			if radius < tightest {
				arc += arcPrice * each
			}
			if cost := best[i].cost + line + each; cost < best[j].cost {
				best[j] = step{cost, line, i, false}
			}
			if cost := best[i].cost + arc + arcPrice*each; cost < best[j].cost {
				best[j] = step{cost, arc, i, true}
			}
			if min(line, arc) > best[j].cost {
				break
			}
		}
	}
	for j := len(breaks) - 1; j > 0; j = best[j].from {
		from, to := breaks[best[j].from], breaks[j]
		fit := moments.line
		if best[j].arc {
			fit = moments.arc
		}
		pieces = append(pieces, fit(between(from, to), points[from:to+1]))
		meanSquare += best[j].squares / float64(len(points))
	}
	slices.Reverse(pieces)
	return pieces, meanSquare
}

// sharpest returns the point at which a closed path bends most.
func sharpest(points []geom.Vec) (index int) {
	n, most := len(points), 0.0
	reach := min(5, n/4)
	for i, at := range points {
		in, out := at.Sub(points[(i+n-reach)%n]).Unit(), points[(i+reach)%n].Sub(at).Unit()
		if bend := 1 - in.Dot(out); bend > most {
			index, most = i, bend
		}
	}
	return index
}

// breaksOf returns the indexes at which a piece may end: those that Douglas and Peucker's method keeps.
func breaksOf(points []geom.Vec, noise float64) (breaks []int) {
	var divide func(from, to int, tolerance float64)
	divide = func(from, to int, tolerance float64) {
		farthest, most := from, tolerance
		for i := from + 1; i < to; i++ {
			if d := geom.Nearest(points[i], points[from], points[to]).Distance(points[i]); d > most {
				farthest, most = i, d
			}
		}
		if farthest == from {
			breaks = append(breaks, to)
			return
		}
		divide(from, farthest, tolerance)
		divide(farthest, to, tolerance)
	}
	for tolerance := 1.2 * noise; breaks == nil || len(breaks) > mostBreaks; tolerance *= 1.5 {
		breaks = []int{0}
		divide(0, len(points)-1, tolerance)
	}
	return breaks
}
