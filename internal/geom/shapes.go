package geom

import "math"

// curveStep is the angle in degrees that one segment of a circle spans. The segments then stray
// from the circle by a thousandth of its radius.
const curveStep = 5

// Regular returns the regular polygon about the origin whose first corner is at the top, at distance 1.
func Regular(sides int) Path {
	points := make([]Vec, sides)
	for i := range points {
		points[i] = Polar(1, 360*float64(i)/float64(sides)-90)
	}
	return Polygon(points...)
}

// Star returns the star about the origin whose points are at distance 1, the first at the top, and
// whose inner corners are at distance inner.
func Star(points int, inner float64) Path {
	star := Regular(2 * points)
	for i := 1; i < len(star.Points); i += 2 {
		star.Points[i] = star.Points[i].Times(inner)
	}
	return star
}

// Circle returns the circle of radius 1 about the origin.
func Circle() Path { return Regular(360 / curveStep) }

// Arc returns part of [Circle], from one angle in degrees to another.
func Arc(from, to float64) Path {
	points := make([]Vec, 2+int(math.Abs(to-from)/curveStep))
	for i := range points {
		points[i] = Polar(1, from+(to-from)*float64(i)/float64(len(points)-1))
	}
	return Polyline(points...)
}

// Place returns the path under a linear map, and then moved by a displacement.
func (p Path) Place(m Matrix, by Vec) Path {
	return p.Map(func(at Vec) Vec { return m.Apply(at).Add(by) })
}
