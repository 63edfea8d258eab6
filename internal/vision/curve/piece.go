// Package curve fits clean geometry to noisy points along a line: straight segments and arcs, the corners
// where they meet, and exact shapes such as circles and regular polygons. Lengths are in pixels, and the
// points of a path should be about one apart.
package curve

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// A Piece is a straight line or a circle, and the points that it was fitted to, in order.
type Piece struct {
	Points []geom.Vec
	// Centre is the circle's centre, or a point of the line.
	Centre geom.Vec
	// Radius is zero for a line, and negative if the points run anticlockwise.
	Radius float64
	// Direction is the unit vector along a line.
	Direction geom.Vec
}

// Line returns the line that is nearest to the points, by least squares.
func Line(points []geom.Vec) Piece { return sum(points).line(points) }

// Arc returns the circle that is nearest to the points, by Kåsa's method, or a line if there is none.
func Arc(points []geom.Vec) Piece { return sum(points).arc(points) }

// Straight reports whether the piece is a line.
func (p Piece) Straight() bool { return p.Radius == 0 }

// Nearest returns the nearest point of the whole line or circle.
func (p Piece) Nearest(at geom.Vec) geom.Vec {
	from := at.Sub(p.Centre)
	if p.Straight() {
		return p.Centre.Add(p.Direction.Times(from.Dot(p.Direction)))
	}
	return p.Centre.Add(from.Unit().Times(math.Abs(p.Radius)))
}

// Distance returns how far a point is from the whole line or circle.
func (p Piece) Distance(at geom.Vec) float64 {
	if p.Straight() {
		return math.Abs(at.Sub(p.Centre).Cross(p.Direction))
	}
	return math.Abs(at.Distance(p.Centre) - math.Abs(p.Radius))
}

// Tangent returns the direction of travel beside a point.
func (p Piece) Tangent(at geom.Vec) geom.Vec {
	if p.Straight() {
		return p.Direction
	}
	return at.Sub(p.Centre).Times(p.Radius).Unit().Perpendicular()
}

// Start returns where the piece begins.
func (p Piece) Start() geom.Vec { return p.Nearest(p.Points[0]) }

// End returns where the piece ends.
func (p Piece) End() geom.Vec { return p.Nearest(p.Points[len(p.Points)-1]) }

// Sweep returns the angle through which the piece turns, in degrees clockwise.
func (p Piece) Sweep() (degrees float64) {
	if p.Straight() {
		return 0
	}
	step := max(1, len(p.Points)/8)
	for i := 0; i < len(p.Points)-1; i += step {
		degrees += p.Points[i].Sub(p.Centre).AngleTo(p.Points[min(i+step, len(p.Points)-1)].Sub(p.Centre))
	}
	return degrees
}

// Meet returns the crossing of two whole lines or circles that is nearest to a point, by Newton's method.
func Meet(p, q Piece, near geom.Vec) (_ geom.Vec, ok bool) {
	const parallel = 0.05 // the sine of an angle at which a crossing is too uncertain to use
	for range 4 {
		a, u, b, v := p.Nearest(near), p.Tangent(near), q.Nearest(near), q.Tangent(near)
		if math.Abs(u.Cross(v)) < parallel {
			return near, false
		}
		near = a.Add(u.Times(b.Sub(a).Cross(v) / u.Cross(v)))
	}
	return near, p.Distance(near)+q.Distance(near) < 0.5
}

// moments are sums over points, from which a line or a circle is fitted in constant time. z is x²+y².
type moments struct{ n, x, y, xx, xy, yy, xz, yz, zz float64 }

func sum(points []geom.Vec) (m moments) {
	for _, at := range points {
		m = m.with(at)
	}
	return m
}

func (m moments) with(at geom.Vec) moments {
	x, y, z := at.X, at.Y, at.Dot(at)
	return moments{m.n + 1, m.x + x, m.y + y, m.xx + x*x, m.xy + x*y, m.yy + y*y, m.xz + x*z, m.yz + y*z, m.zz + z*z}
}

func (m moments) minus(o moments) moments {
	return moments{m.n - o.n, m.x - o.x, m.y - o.y, m.xx - o.xx, m.xy - o.xy, m.yy - o.yy, m.xz - o.xz, m.yz - o.yz, m.zz - o.zz}
}

func (m moments) mean() geom.Vec { return geom.V(m.x/m.n, m.y/m.n) }

func (m moments) scatter() (xx, xy, yy float64) {
	return m.xx - m.x*m.x/m.n, m.xy - m.x*m.y/m.n, m.yy - m.y*m.y/m.n
}

// lineError is the sum of squared distances from the best line.
func (m moments) lineError() float64 {
	xx, xy, yy := m.scatter()
	return (xx+yy)/2 - math.Sqrt((xx-yy)*(xx-yy)/4+xy*xy)
}

func (m moments) line(points []geom.Vec) Piece {
	xx, xy, yy := m.scatter()
	direction := geom.Polar(1, geom.V(xx-yy, 2*xy).Angle()/2)
	if direction.Dot(points[len(points)-1].Sub(points[0])) < 0 {
		direction = direction.Times(-1)
	}
	return Piece{Points: points, Centre: m.mean(), Direction: direction}
}

// circle returns the best circle, and about the sum of squared distances from it, which is infinite if there is none.
func (m moments) circle() (centre geom.Vec, radius, squares float64) {
	xx, xy, yy := m.scatter()
	z := m.xx + m.yy
	xz, yz, zz := m.xz-m.x*z/m.n, m.yz-m.y*z/m.n, m.zz-z*z/m.n
	determinant := xx*yy - xy*xy
	if m.n < 4 || determinant < 1e-6 {
		return centre, 0, math.Inf(1)
	}
	centre = geom.V(xz*yy-yz*xy, yz*xx-xz*xy).Times(0.5 / determinant)
	off := centre.Sub(m.mean())
	square := off.Dot(off) + (xx+yy)/m.n
	return centre, math.Sqrt(square), max(0, zz-2*centre.Dot(geom.V(xz, yz))) / (4 * square)
}

func (m moments) arc(points []geom.Vec) Piece {
	centre, radius, _ := m.circle()
	if radius == 0 {
		return m.line(points)
	}
	p := Piece{Points: points, Centre: centre, Radius: radius}
	p.Radius = math.Copysign(radius, p.Sweep())
	return p
}
