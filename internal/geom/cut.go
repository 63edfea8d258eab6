package geom

import (
	"cmp"
	"math"
	"slices"
)

// Clip returns what lies of a closed path on one side of the line through a point. The normal points to that side.
func (p Path) Clip(through, normal Vec) Path {
	var points []Vec
	for a, b := range p.Segments() {
		da, db := a.Sub(through).Dot(normal), b.Sub(through).Dot(normal)
		if da >= 0 {
			points = append(points, a)
		}
		if da*db < 0 {
			points = append(points, a.Lerp(b, da/(da-db)))
		}
	}
	return Polygon(points...)
}

// OnSquare returns the point that is a share of the way clockwise round the square from (-1, -1) to (1, 1).
func OnSquare(share float64) Vec {
	side, along := math.Modf(4 * (share - math.Floor(share)))
	return Rotation(90 * side).Apply(Vec{2*along - 1, -1})
}

// SquareShare undoes [OnSquare], for a point on any square about the origin.
func SquareShare(at Vec) float64 {
	side := math.Floor(math.Mod(at.Angle()+135+360, 360) / 90)
	top := Rotation(-90 * side).Apply(at)
	if top.Y == 0 {
		return 0
	}
	return (side + (1-top.X/top.Y)/2) / 4
}

// Hull returns the convex hull of some points, by Andrew's monotone chain.
func Hull(points []Vec) Path {
	points = slices.SortedFunc(slices.Values(points), func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	var hull []Vec
	for range 2 {
		start := len(hull)
		for _, at := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(at.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, at)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return Polygon(hull...)
}

// Crossing returns the point at which the segment from a to b crosses that from c to d, if it does.
func Crossing(a, b, c, d Vec) (_ Vec, ok bool) {
	area := b.Sub(a).Cross(d.Sub(c))
	s, t := c.Sub(a).Cross(d.Sub(c))/area, c.Sub(a).Cross(b.Sub(a))/area
	return a.Lerp(b, s), s > 0 && s < 1 && t > 0 && t < 1
}
