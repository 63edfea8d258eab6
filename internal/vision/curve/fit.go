package curve

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// A Shape is a clean path, and what it was made from.
type Shape struct {
	geom.Path
	// Template is the exact shape that the path is. Its kind is [Free] if there is none.
	Template Template
	// Pieces are the lines and arcs of the points that were fitted.
	Pieces []Piece
}

// mostSides is the most sides or points that a regular polygon or star is given.
const mostSides = 12

// Fit returns the clean path through noisy points. A closed path that is within noise of an exact shape becomes that shape.
func Fit(path geom.Path, noise float64) Shape {
	pieces, free := split(path, noise)
	pieces = Sharpen(pieces, path.Closed)
	shape := Shape{Path: Join(pieces, path.Closed), Pieces: pieces}
	if strays(shape.Path, path) {
		shape.Path = path.Simplify(3 * noise)
	}
	if !path.Closed || len(path.Points) < 5 {
		return shape
	}
	const mostPoints = 90
	return shape.snap(path, Thin(path.Points, mostPoints), free, noise)
}

// strays reports whether a fitted path reaches far beyond its points, as when a misfitted piece meets the next at a slant.
func strays(fitted, path geom.Path) bool {
	own, both := geom.Bounds(path), geom.Bounds(path, fitted)
	return both.Size().Sub(own.Size()).Length() > blunt+own.Size().Length()/5
}

// Close returns the closed path along the pieces, or the exact shape that it is within noise of.
func Close(pieces []Piece, noise float64) Shape {
	const samples = 48
	shape := Shape{Path: Join(pieces, true), Pieces: pieces}
	return shape.snap(shape.Path, shape.Sample(samples), 0, noise)
}

// snap replaces the shape by an exact one that fits the points of a path nearly as well. Free is its own mean squared error.
func (s Shape) snap(path geom.Path, points []geom.Vec, free, noise float64) Shape {
	var best Template
	least, meanSquare := math.Inf(1), 0.0
	for _, start := range starts(path, s) {
		t, squares := start.Refine(points)
		if cost := (squares + noise*noise/8) * t.handicap(); cost < least {
			best, meanSquare, least = t, squares, cost
		}
	}
	slack := Slack(max(best.A, best.B), noise)
	if best.Kind == Regular && best.Sides > 4 && best.Sides == len(s.Points) {
		slack *= 2 // a polygon of so many sides that is nearly regular is meant to be
	}
	if best.Kind != Free && meanSquare < min(free, slack*slack)+slack*slack && !strays(best.Path(), path) {
		s.Path, s.Template = best.Path(), best
	}
	return s
}

// Slack returns the root mean square distance by which a drawing of a given radius may stray from an exact shape.
// It allows for corners that were rounded to whole pixels.
func Slack(radius, noise float64) float64 { return 0.22 + noise/3 + 0.006*radius }

// handicap is the factor by which a shape must fit better than a circle to be preferred.
func (t Template) handicap() float64 {
	const (
		stretched = 0.045 // the least difference of width and height, as a share of their sum, that is meant
		pixels    = 0.55  // the same in pixels, halved
	)
	switch t.Kind {
	case Circle:
		return 1
	case Regular:
		if t.Sides > 6 { // these differ so little from a circle that the grid of pixels can imitate them
			return 1.5 + 3*float64(t.Sides)/t.A
		}
		return 1.25
	case Star:
		if t.B > 0.85*t.A*math.Cos(math.Pi/float64(t.Sides)) || t.A < float64(t.Sides) {
			return math.Inf(1)
		}
		return 2
	default:
		if math.Abs(t.A-t.B) < max(pixels, stretched*(t.A+t.B)/2) {
			return math.Inf(1)
		}
		if math.Abs(t.A-t.B) < 2*pixels { // a small polygon whose corners were rounded to pixels is as uneven
			return 4
		}
		return 2
	}
}

// Thin returns at most n of the points, evenly spread.
func Thin(points []geom.Vec, n int) []geom.Vec {
	if len(points) <= n {
		return points
	}
	kept := make([]geom.Vec, n)
	for i := range kept {
		kept[i] = points[i*len(points)/n]
	}
	return kept
}

// starts returns first guesses at the exact shapes that a closed path may be. Those with corners come from the
// strongest harmonics of its distance from its centre.
func starts(path geom.Path, free Shape) []Template {
	const samples = 96
	points := path.Sample(samples)
	_, centre := path.Area()
	if len(points) < samples || centre == (geom.Vec{}) {
		return nil
	}
	radius, nearest, farthest := 0.0, math.Inf(1), 0.0
	for _, at := range points {
		r := at.Distance(centre)
		radius, nearest, farthest = radius+r/samples, min(nearest, r), max(farthest, r)
	}
	var harmonics [mostSides + 1]complex128
	for _, at := range points {
		r := max(at.Distance(centre), 1e-9)
		turn, term := complex((at.X-centre.X)/r, (at.Y-centre.Y)/r), complex(r-radius, 0)
		for n := 1; n <= mostSides; n++ {
			term *= turn
			harmonics[n] += term
		}
	}
	harmonic := func(n int) geom.Vec { return geom.V(real(harmonics[n]), imag(harmonics[n])) }
	strongest := 0.0
	for n := 3; n <= mostSides; n++ {
		strongest = max(strongest, harmonic(n).Length())
	}
	all := []Template{{Kind: Circle, Centre: centre, A: radius}}
	for n := 3; n <= mostSides; n++ {
		if harmonic(n).Length() < 0.7*strongest {
			continue
		}
		t := Template{Kind: Regular, Sides: n, Centre: centre, Angle: harmonic(n).Angle() / float64(n), A: farthest, B: nearest}
		all = append(all, t)
		if t.Kind = Star; nearest < 0.85*farthest*math.Cos(math.Pi/float64(n)) {
			all = append(all, t)
		}
	}
	axis := Line(points).Direction.Angle()
	all = append(all, Enclosing(Ellipse, points, axis))
	if len(free.Points) == 4 {
		axis = free.Points[1].Sub(free.Points[0]).Angle()
	}
	return append(all, Enclosing(Rectangle, points, axis))
}

// Enclosing returns the ellipse or rectangle at a given angle that has the points' width and height.
func Enclosing(kind Kind, points []geom.Vec, angle float64) Template {
	box := geom.Bounds(geom.Polyline(points...).Place(geom.Rotation(-angle), geom.Vec{}))
	half := box.Size().Times(0.5)
	return Template{Kind: kind, Centre: geom.Rotation(angle).Apply(box.Centre()), Angle: angle, A: max(half.X, 0.25), B: max(half.Y, 0.25)}
}
