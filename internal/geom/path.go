package geom

import (
	"iter"
	"math"
	"slices"
)

// A Path is a polygon if it is closed, and otherwise a polyline. A curve is a path of many short segments.
type Path struct {
	Points []Vec
	Closed bool
}

// Polygon returns the closed path through the points.
func Polygon(points ...Vec) Path { return Path{points, true} }

// Polyline returns the open path through the points.
func Polyline(points ...Vec) Path { return Path{points, false} }

// Segments yields the ends of each segment.
func (p Path) Segments() iter.Seq2[Vec, Vec] {
	return func(yield func(a, b Vec) bool) {
		for i := 1; i < len(p.Points); i++ {
			if !yield(p.Points[i-1], p.Points[i]) {
				return
			}
		}
		if p.Closed && len(p.Points) > 2 {
			yield(p.Points[len(p.Points)-1], p.Points[0])
		}
	}
}

// Map returns the path with each point replaced by f of it.
func (p Path) Map(f func(Vec) Vec) Path {
	points := make([]Vec, len(p.Points))
	for i, at := range p.Points {
		points[i] = f(at)
	}
	return Path{points, p.Closed}
}

// Length returns the sum of the segments' lengths.
func (p Path) Length() (length float64) {
	for a, b := range p.Segments() {
		length += a.Distance(b)
	}
	return length
}

// Area returns the area that a closed path encloses, which is negative if it runs anticlockwise, and its centroid.
func (p Path) Area() (area float64, centroid Vec) {
	if !p.Closed {
		return 0, Vec{}
	}
	for a, b := range p.Segments() {
		area += a.Cross(b) / 2
		centroid = centroid.Add(a.Add(b).Times(a.Cross(b) / 6))
	}
	if area == 0 {
		return 0, Vec{}
	}
	return area, centroid.Times(1 / area)
}

// Contains reports whether a closed path encloses a point, by the even-odd rule.
func (p Path) Contains(at Vec) (inside bool) {
	for a, b := range p.Segments() {
		if (a.Y > at.Y) != (b.Y > at.Y) && at.X < a.X+(at.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside && p.Closed
}

// Distance returns the distance from a point to the nearest segment.
func (p Path) Distance(at Vec) float64 {
	least := math.Inf(1) // squared
	for a, b := range p.Segments() {
		along, from := b.Sub(a), at.Sub(a)
		square := from.Dot(from)
		switch ahead, length := from.Dot(along), along.Dot(along); {
		case ahead <= 0:
		case ahead >= length:
			square = at.Sub(b).Dot(at.Sub(b))
		default:
			square = from.Cross(along) * from.Cross(along) / length
		}
		if square < least {
			least = square
		}
	}
	return math.Sqrt(least)
}

// Sample returns n points that are evenly spaced along the path, each in the middle of its share.
func (p Path) Sample(n int) []Vec {
	points, step := make([]Vec, 0, n), p.Length()/float64(n)
	next := step / 2
	for a, b := range p.Segments() {
		length := a.Distance(b)
		for ; next < length && len(points) < n; next += step {
			points = append(points, a.Lerp(b, next/length))
		}
		next -= length
	}
	return points
}

// Simplify drops the points that lie within tolerance of the path through the rest, by Douglas and Peucker's method.
func (p Path) Simplify(tolerance float64) Path {
	if len(p.Points) < 3 {
		return p
	}
	points := p.Points
	if p.Closed { // start at a point that is sure to be a corner
		first, _ := farthest(points, points[0], points[0])
		points = slices.Concat(points[first:], points[:first+1])
	}
	kept := simplify(nil, points, tolerance)
	if !p.Closed {
		kept = append(kept, points[len(points)-1])
	}
	return Path{kept, p.Closed}
}

// simplify appends the points to keep, but for the last.
func simplify(kept, points []Vec, tolerance float64) []Vec {
	i, distance := farthest(points, points[0], points[len(points)-1])
	if distance <= tolerance {
		return append(kept, points[0])
	}
	return simplify(simplify(kept, points[:i+1], tolerance), points[i:], tolerance)
}

// farthest finds the point that is farthest from the segment from a to b.
func farthest(points []Vec, a, b Vec) (index int, distance float64) {
	for i, at := range points {
		if d := Nearest(at, a, b).Distance(at); d > distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// Turn returns the angle by which the path bends at point i, in degrees clockwise. It is 0 at an end.
func (p Path) Turn(i int) float64 {
	n := len(p.Points)
	if !p.Closed && (i == 0 || i == n-1) {
		return 0
	}
	in, out := p.Points[i].Sub(p.Points[(i+n-1)%n]), p.Points[(i+1)%n].Sub(p.Points[i])
	return Vec{in.Dot(out), in.Cross(out)}.Angle()
}

// A Box is a rectangle whose sides are horizontal and vertical.
type Box struct{ Min, Max Vec }

// Bounds returns the least box that holds the paths.
func Bounds(paths ...Path) Box {
	inf := math.Inf(1)
	b := Box{Vec{inf, inf}, Vec{-inf, -inf}}
	for _, p := range paths {
		for _, at := range p.Points {
			b = Box{Vec{min(b.Min.X, at.X), min(b.Min.Y, at.Y)}, Vec{max(b.Max.X, at.X), max(b.Max.Y, at.Y)}}
		}
	}
	return b
}

// Centre returns the box's centre.
func (b Box) Centre() Vec { return b.Min.Lerp(b.Max, 0.5) }

// Size returns the box's width and height.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }
