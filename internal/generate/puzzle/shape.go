package puzzle

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// An outline is a shape that has a name.
type outline struct {
	name string
	path geom.Path
}

func (o outline) curved() bool {
	const mostCorners = 16
	return len(o.path.Points) > mostCorners
}

var (
	circle    = outline{"a circle", geom.Circle()}
	triangle  = outline{"a triangle", upright(3)}
	square    = outline{"a square", upright(4)}
	pentagon  = outline{"a pentagon", upright(5)}
	hexagon   = outline{"a hexagon", upright(6)}
	diamond   = outline{"a diamond", scaled(geom.Regular(4), 0.65, 1)}
	oval      = outline{"an oval", scaled(geom.Circle(), 1, 0.6)}
	star      = outline{"a star", geom.Star(5, 0.45)}
	cross     = outline{"a cross", symmetrical(1, -3, 1, -1, 3, -1, 3, 1, 1, 1, 1, 3)}
	trapezium = outline{"a trapezium", symmetrical(1, -1.2, 2, 1.2)}
	dome      = outline{"a half circle", geom.Polygon(geom.Arc(180, 360).Points...)}

	// roomy outlines hold a circle of 0.7 times their size, and hollow ones a circle of half their size.
	roomy  = []outline{circle, square, pentagon, hexagon}
	hollow = []outline{circle, square, pentagon, hexagon, triangle, diamond}
	// bold outlines are easily told apart when they are small.
	bold      = []outline{circle, square, triangle, star, cross, diamond}
	anyShapes = []outline{circle, square, pentagon, hexagon, triangle, diamond, oval, star, cross, trapezium, dome}
)

// pointers are symmetrical from left to right, and clearly point up.
var pointers = [][]geom.Path{
	{symmetrical(0, -3, 1.8, -0.6, 0.7, -0.6, 0.7, 3)},
	{symmetrical(0, -3, 2, 2.5, 0, 1.2)},
	{symmetrical(2.4, -2.5, 2.4, -1, 0.7, -1, 0.7, 3)},
	{symmetrical(0, -3, 1.3, -0.8, 1.3, 3, 0, 1.8)},
	{geom.Polygon(append(geom.Arc(-25, 205).Points, geom.V(0, -2.4))...)},
}

// upright returns the regular polygon that stands on a side.
func upright(sides int) geom.Path {
	if sides%2 == 1 {
		return geom.Regular(sides)
	}
	return geom.Regular(sides).Place(geom.Rotation(180/float64(sides)), geom.Vec{})
}

func scaled(p geom.Path, x, y float64) geom.Path { return p.Place(geom.Matrix{x, 0, 0, y}, geom.Vec{}) }

// symmetrical returns the polygon whose right half has the given x and y coordinates, from the top.
func symmetrical(xy ...float64) geom.Path {
	var right, left []geom.Vec
	for at := range slices.Chunk(xy, 2) {
		right = append(right, geom.V(at[0], at[1]))
		if at[0] != 0 {
			left = slices.Insert(left, 0, geom.V(-at[0], at[1]))
		}
	}
	return geom.Polygon(append(right, left...)...)
}

// concave reports whether a clockwise polygon has a corner that points inwards.
func concave(p geom.Path) bool {
	for i := range p.Points {
		if p.Turn(i) < -figure.CornerAngle {
			return true
		}
	}
	return false
}

// clip returns the part of a convex polygon that lies on one side of a line through the origin.
func clip(p geom.Path, towards geom.Vec) geom.Path {
	const rounding = 1e-9
	var kept []geom.Vec
	for a, b := range p.Segments() {
		da, db := a.Dot(towards), b.Dot(towards)
		if da > -rounding {
			kept = append(kept, a)
		}
		if da*db < 0 && min(math.Abs(da), math.Abs(db)) > rounding {
			kept = append(kept, a.Lerp(b, da/(da-db)))
		}
	}
	return geom.Polygon(kept...)
}

// invent returns n random shapes, none of which is near any turn or mirror image of itself or of another.
func invent(rng *rand.Rand, n int, random func(*rand.Rand) geom.Path) (shapes []figure.Part) {
	const patience = 100 // tries, after which the shapes so far may be near all that there are
	for try := 1; len(shapes) < n; try++ {
		if try%patience == 0 {
			shapes = nil
		}
		next := figure.NewPart(random(rng))
		path := next.Shape.Paths[0]
		alike := func(p figure.Part) bool { return congruent(path, p.Shape.Paths[0], 0) }
		const leastTurn = 45 // degrees: any shape is near a slighter turn of itself
		if !congruent(path, path, leastTurn) && !slices.ContainsFunc(shapes, alike) {
			shapes = append(shapes, next)
		}
	}
	return shapes
}

// congruent reports whether a, when mirrored or turned by at least some degrees, lies along b. Both have size 1.
func congruent(a, b geom.Path, leastTurn float64) bool {
	const (
		// near is a share of the size. It is as large as leaves a fifth of the jagged shapes; at 0.27, none is left.
		near = 0.17
		step = 7.5 // degrees
	)
	strays := func(points []geom.Vec, m geom.Matrix, from geom.Path) bool {
		return slices.ContainsFunc(points, func(at geom.Vec) bool { return from.Distance(m.Apply(at)) > near })
	}
	onA, onB := a.Sample(32), b.Sample(32)
	fits := func(m geom.Matrix) bool { return !strays(onA, m, b) && !strays(onB, m.Inverse(), a) }
	for angle := 0.0; angle < 360; angle += step {
		if fits(geom.Reflection(angle/2)) || min(angle, 360-angle) >= leastTurn && fits(geom.Rotation(angle)) {
			return true
		}
	}
	return false
}

// blocks returns the outline of three columns of squares, one corner of which may be cut off.
func blocks(rng *rand.Rand) geom.Path {
	var top, bottom []geom.Vec
	for x := range 3 { // every column covers the row from 0 to 1
		up, down := -float64(rng.IntN(3)), float64(1+rng.IntN(2))
		top = append(top, geom.V(float64(x), up), geom.V(float64(x+1), up))
		bottom = append(bottom, geom.V(float64(x), down), geom.V(float64(x+1), down))
	}
	if corner := rng.IntN(2 * len(top)); corner < len(top) && top[corner].Y < 0 {
		top[corner].Y++
	}
	slices.Reverse(bottom)
	return geom.Polygon(slices.Compact(append(top, bottom...))...).Simplify(1e-6)
}

// jagged returns a polygon of five or six corners, none of them slight or very sharp.
func jagged(rng *rand.Rand) geom.Path {
	for {
		var points []geom.Vec
		for _, eighth := range slices.Sorted(slices.Values(rng.Perm(8)[:5+rng.IntN(2)])) {
			points = append(points, geom.Polar(pick(rng, []float64{0.35, 0.8, 1}), 45*float64(eighth)))
		}
		p := geom.Polygon(points...)
		area, _ := p.Area()
		if bendsWithin(p, 35, 140) && p.Contains(geom.Vec{}) && area > 0.9 {
			return p
		}
	}
}

// bendsWithin reports whether the path bends by between least and most degrees at every point but its ends.
func bendsWithin(p geom.Path, least, most float64) bool {
	for i := range p.Points {
		isEnd := !p.Closed && (i == 0 || i == len(p.Points)-1)
		if bend := math.Abs(p.Turn(i)); !isEnd && (bend < least || bend > most) {
			return false
		}
	}
	return true
}

// blob returns a smooth closed curve, by Chaikin's method of cutting corners.
func blob(rng *rand.Rand) geom.Path {
	p := blocks(rng)
	for range 4 {
		var points []geom.Vec
		for a, b := range p.Segments() {
			points = append(points, a.Lerp(b, 0.25), a.Lerp(b, 0.75))
		}
		p.Points = points
	}
	return p
}

// zigzag returns an open line of three or four segments on a square lattice, which keeps clear of itself.
func zigzag(rng *rand.Rand) geom.Path {
	for {
		points := []geom.Vec{{}}
		for range 3 + rng.IntN(2) {
			step := geom.VecOf(geom.Polar(1, 90*float64(rng.IntN(4))).Round()).Times(float64(2 + rng.IntN(3)))
			points = append(points, points[len(points)-1].Add(step))
		}
		const gap = 1.5
		n := len(points)
		apart := geom.Polyline(points[:n-2]...).Distance(points[n-1]) > gap && geom.Polyline(points[2:]...).Distance(points[0]) > gap
		if p := geom.Polyline(points...); apart && bendsWithin(p, 80, 100) && !crosses(points[0], points[1], points[n-2], points[n-1]) {
			return p
		}
	}
}

// crosses reports whether the segment from a to b meets that from c to d.
func crosses(a, b, c, d geom.Vec) bool {
	straddles := func(a, b, c, d geom.Vec) bool { return b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) <= 0 }
	return straddles(a, b, c, d) && straddles(c, d, a, b)
}
