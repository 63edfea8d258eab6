package curve

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// A Kind is a family of exact shapes.
type Kind int

// The kinds. Free is any other shape.
const (
	Free Kind = iota
	Circle
	Regular
	Ellipse
	Rectangle
	Star
)

// A Template is an exact shape in a place.
type Template struct {
	Kind Kind
	// Sides counts a regular polygon's sides, or a star's points.
	Sides  int
	Centre geom.Vec
	// Angle is the direction, in degrees, along which A is measured.
	Angle float64
	// A is the distance to a corner of a regular polygon or a point of a star, and B that to a star's inner
	// corners. For the other kinds, they are half the width and height.
	A, B float64
}

// Path returns the shape's outline.
func (t Template) Path() geom.Path {
	turn, stretch := geom.Rotation(t.Angle), geom.Matrix{t.A, 0, 0, t.B}
	upright := geom.Rotation(t.Angle + 90).Scaled(t.A)
	switch t.Kind {
	case Regular:
		return geom.Regular(t.Sides).Place(upright, t.Centre)
	case Star:
		return geom.Star(t.Sides, t.B/t.A).Place(upright, t.Centre)
	case Ellipse:
		return geom.Circle().Place(turn.Times(stretch), t.Centre)
	case Rectangle:
		return geom.Polygon(geom.V(-1, -1), geom.V(1, -1), geom.V(1, 1), geom.V(-1, 1)).Place(turn.Times(stretch), t.Centre)
	default:
		return geom.Circle().Place(geom.Identity.Scaled(t.A), t.Centre)
	}
}

// An offset is a point's signed distance outside a shape, the outward normal there, and how fast the
// outline moves outwards as A and B grow.
type offset struct {
	distance float64
	normal   geom.Vec
	byA, byB float64
}

// measure returns a function that gives the offset of a point, in the shape's own axes.
func (t Template) measure() func(geom.Vec) offset {
	switch t.Kind {
	case Regular, Star:
		return t.measurePolygon()
	case Ellipse:
		return func(at geom.Vec) offset {
			u := geom.V(at.X/t.A, at.Y/t.B)
			level := max(math.Sqrt(u.Dot(u)), 1e-9)
			slope := geom.V(u.X/t.A, u.Y/t.B).Times(1 / level)
			steepness := max(math.Sqrt(slope.Dot(slope)), 1e-9)
			normal := slope.Times(1 / steepness)
			return offset{(level - 1) / steepness, normal, normal.X * u.X / level, normal.Y * u.Y / level}
		}
	case Rectangle:
		return func(at geom.Vec) offset {
			x, y := math.Abs(at.X)-t.A, math.Abs(at.Y)-t.B
			if x > y {
				return offset{x, geom.V(math.Copysign(1, at.X), 0), 1, 0}
			}
			return offset{y, geom.V(0, math.Copysign(1, at.Y)), 0, 1}
		}
	default:
		return func(at geom.Vec) offset {
			r := max(math.Sqrt(at.Dot(at)), 1e-9)
			return offset{r - t.A, at.Times(1 / r), 1, 0}
		}
	}
}

// measurePolygon folds a point into the wedge between a corner and the middle of a side, or a star's inner corner.
func (t Template) measurePolygon() func(geom.Vec) offset {
	corners := make([]geom.Vec, t.Sides)
	for i := range corners {
		corners[i] = geom.Polar(1, 360*float64(i)/float64(t.Sides))
	}
	between := geom.Polar(1, 180/float64(t.Sides))
	tip, side, normal := geom.V(t.A, 0), geom.Vec{}, between
	if t.Kind == Star {
		side = between.Times(t.B).Sub(tip)
		normal = side.Unit().Perpendicular().Times(-1)
	}
	return func(at geom.Vec) offset {
		corner := corners[0]
		for _, c := range corners[1:] {
			if at.Dot(c) > at.Dot(corner) {
				corner = c
			}
		}
		across, along := corner.Cross(at), 0.0
		from := geom.V(at.Dot(corner), math.Abs(across)).Sub(tip)
		if t.Kind == Star {
			along = from.Dot(side) / side.Dot(side)
		}
		unfolded := corner.Times(normal.X).Add(corner.Perpendicular().Times(normal.Y * math.Copysign(1, across)))
		return offset{from.Dot(normal), unfolded, (1 - along) * normal.X, along * normal.Dot(between)}
	}
}

// Distances returns a function that gives how far a point is outside the shape, or less than zero inside it.
func (t Template) Distances() func(geom.Vec) float64 {
	measure, back := t.measure(), geom.Rotation(-t.Angle)
	return func(at geom.Vec) float64 { return measure(back.Apply(at.Sub(t.Centre))).distance }
}

// Refine moves the shape to fit the points, by the Gauss-Newton method, and returns their mean squared distance from it.
func (t Template) Refine(points []geom.Vec) (_ Template, meanSquare float64) {
	const (
		rounds  = 8
		settled = 0.02 // pixels moved in a round
		misfit  = 2    // square pixels: a shape that is further off and hardly nearing is not the right one
	)
	for round, moved, before := 0, math.Inf(1), math.Inf(1); ; round, before = round+1, meanSquare {
		var system equations
		measure, turn, back := t.measure(), geom.Rotation(t.Angle), geom.Rotation(-t.Angle)
		meanSquare = 0
		for _, at := range points {
			at = back.Apply(at.Sub(t.Centre))
			o := measure(at)
			meanSquare += o.distance * o.distance / float64(len(points))
			system.add([unknowns]float64{o.normal.X, o.normal.Y, at.Cross(o.normal) / t.A, o.byA, o.byB}, o.distance)
		}
		if round == rounds || moved < settled || meanSquare > max(misfit, 0.7*before) {
			return t, meanSquare
		}
		step := system.solve()
		t.Centre = t.Centre.Add(turn.Apply(geom.V(step[0], step[1])))
		t.Angle += step[2] / t.A * 180 / math.Pi
		t.A, t.B = max(t.A+step[3], 0.25), max(t.B+step[4], 0.25)
		moved = 0
		for _, s := range step {
			moved = max(moved, math.Abs(s))
		}
	}
}

// unknowns counts a template's parameters: two for the centre, the angle, A and B.
const unknowns = 5

// equations are the normal equations of a linear least-squares problem, each followed by its right-hand side.
type equations [unknowns][unknowns + 1]float64

func (e *equations) add(row [unknowns]float64, value float64) {
	for i, a := range row {
		for j := i; j < unknowns; j++ {
			e[i][j] += a * row[j]
		}
		e[i][unknowns] += a * value
	}
}

// solve uses Gaussian elimination on the upper triangle. An unknown that nothing determines comes out as zero.
func (e *equations) solve() (x [unknowns]float64) {
	const damping = 0.01
	for i := range unknowns {
		e[i][i] += damping
		for j := i + 1; j < unknowns; j++ {
			for k := j; k <= unknowns; k++ {
				e[j][k] -= e[i][j] / e[i][i] * e[i][k]
			}
		}
	}
	for i := unknowns - 1; i >= 0; i-- {
		x[i] = e[i][unknowns]
		for j := i + 1; j < unknowns; j++ {
			x[i] -= e[i][j] * x[j]
		}
		x[i] /= e[i][i]
	}
	return x
}
