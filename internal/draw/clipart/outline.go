package clipart

import (
	"image/color"
	"math"
)

// A point is on a square about 100 wide, where y points down.
type point struct{ x, y float64 }

// A part is a polygon of one colour. Later parts cover earlier ones.
type part struct {
	colour  color.NRGBA
	outline []point
}

// curveSteps is how many straight sides approximate a curve.
const curveSteps = 96

// polygon takes its corners as x, y, x, y and so on.
func polygon(xy ...float64) (outline []point) {
	for i := 0; i < len(xy); i += 2 {
		outline = append(outline, point{xy[i], xy[i+1]})
	}
	return outline
}

func box(left, top, right, bottom float64) []point {
	return polygon(left, top, right, top, right, bottom, left, bottom)
}

// curve follows f from one angle to another, given in degrees.
func curve(from, to float64, f func(radians float64) point) (outline []point) {
	for i := range curveSteps + 1 {
		outline = append(outline, f((from+(to-from)*float64(i)/curveSteps)*math.Pi/180))
	}
	return outline
}

// arc is part of an ellipse. Its angles run clockwise from the right.
func arc(x, y, rx, ry, from, to float64) []point {
	return curve(from, to, func(a float64) point { return point{x + rx*math.Cos(a), y + ry*math.Sin(a)} })
}

func disc(x, y, r float64) []point { return arc(x, y, r, r, 0, 360) }

// ring traces its outer circle and then its inner one backwards, which leaves the middle unfilled.
func ring(x, y, outer, inner float64) []point {
	return append(disc(x, y, outer), arc(x, y, inner, inner, 360, 0)...)
}

func wedge(from, to float64) []point { return append(arc(50, 50, 50, 50, from, to), point{50, 50}) }

// radial repeats corners, given as degrees from the top and radius, n times round.
func radial(n int, corners ...point) (outline []point) {
	for i := range n {
		for _, c := range corners {
			sin, cos := math.Sincos((c.x + 360*float64(i)/float64(n)) * math.Pi / 180)
			outline = append(outline, point{50 + c.y*sin, 50 - c.y*cos})
		}
	}
	return outline
}

func heart(a float64) point {
	return point{48 * math.Pow(math.Sin(a), 3), -3 * (13*math.Cos(a) - 5*math.Cos(2*a) - 2*math.Cos(3*a) - math.Cos(4*a))}
}
