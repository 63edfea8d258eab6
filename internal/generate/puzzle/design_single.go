package puzzle

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// This file has the designs that show one thing.

const theShape = "the shape"

// single is a shape, a regular polygon or a star.
func single(d *design) drawing {
	var shape func(state) figure.Part
	sizes, least := 3, 0.54 // large enough for corners to be counted
	switch d.rng.IntN(5) {
	case 0:
		shape = d.star()
	case 1, 2:
		shape = d.polygon(8)
	default:
		shape = d.shape(theShape, "", d.some(6, anyShapes))
		sizes, least = d.atMost(3, 3+d.rng.IntN(2)), between(d.rng, 0.36, 0.44)
	}
	fills, line := d.anyFills(), always(thin)
	if chance(d.rng, 0.4) { // a thick or dashed line would hide the corners of a small shape
		fills, line, sizes, least = d.lightFills(), d.line(theShape), 2, 0.65
	}
	fill, factor := d.fill(theShape, "", fills), d.length(theShape, size, sizes, least)
	return func(s state) figure.Figure {
		p := put(shape(s), centre, reach*factor(s), fill(s))
		p.Line = line(s)
		return figure.Figure{p}
	}
}

// stretched is a shape whose width and height vary apart.
func stretched(d *design) drawing {
	shape := d.shape(theShape, "", []outline{
		{"an oval", circle.path}, {"a rectangle", square.path}, {"a diamond", geom.Regular(4)}, triangle, hexagon, cross,
	})
	least := between(d.rng, 0.38, 0.46)
	x, y, fill := d.length(theShape, width, 3, least), d.length(theShape, height, 3, least), d.fill(theShape, "", d.plainFills())
	return func(s state) figure.Figure {
		const longest = 0.74
		path := shape(s).Shape.Paths[0]
		box := geom.Bounds(path)
		path = scaled(path.Place(geom.Identity, box.Centre().Times(-1)), longest*x(s)/box.Size().X, longest*y(s)/box.Size().Y)
		return figure.Figure{trace(path, fill(s))}
	}
}

// posed adds the traits of a closed shape that can be seen to turn. If it is chiral, it comes from one of the sources.
func (d *design) posed(subject string, sources ...func(*rand.Rand) geom.Path) func(state) figure.Part {
	chiral := chance(d.rng, 0.65)
	shapes := func(n int) (all []figure.Part) {
		if chiral {
			return invent(d.rng, n, pick(d.rng, sources))
		}
		for _, paths := range shuffled(d.rng, pointers)[:n] {
			all = append(all, figure.NewPart(paths...))
		}
		return all
	}
	shape, pose := d.reference(subject, shapes), d.pose(subject, chiral)
	return func(s state) figure.Part {
		p := shape(s)
		p.Pose = pose(s)
		return p
	}
}

// turning is a shape that turns and flips.
func turning(d *design) drawing {
	shape, fill := d.posed(theShape, blocks, blocks, jagged, blob), d.fill(theShape, "", d.plainFills())
	factor := d.length(theShape, size, 2, between(d.rng, 0.5, 0.65))
	return func(s state) figure.Figure { return figure.Figure{put(shape(s), centre, reach*factor(s), fill(s))} }
}

// lopsided is a shape that may or may not be symmetrical.
func lopsided(d *design) drawing {
	const each = 7
	shapes := invent(d.rng, 1, jagged)
	for range each {
		x := func() float64 { return pick(d.rng, []float64{0.6, 1.5, 2.5}) }
		half := []float64{pick(d.rng, []float64{0, x()}), -2.5, x(), between(d.rng, -1.2, -0.4), x(), between(d.rng, 0.4, 1.2), x(), 2.5}
		shapes = append(shapes, figure.NewPart(symmetrical(half...).Simplify(0.3)))
	}
	t := trait{rule: Shape, subject: theShape, name: "the outline of the shape", levels: span(0, each)}
	t.addTest(Symmetry, 2, func(level int) bool { return level > 0 }, "", "the shape has a line of symmetry")
	shape, fill := d.add(t), d.fill(theShape, "", d.anyFills())
	factor := d.length(theShape, size, 2, 0.65)
	return func(s state) figure.Figure {
		return figure.Figure{put(shapes[shape.in(s)], centre, reach*factor(s), fill(s))}
	}
}

// pieces is a shape that may be cut down the middle, across, or both.
func pieces(d *design) drawing {
	shape, fill := d.shape(theShape, "", hollow), d.fill(theShape, "", d.plainFills())
	cut := func(way string) func(state) bool {
		return d.either("the presence of the cut "+way,
			side{Join, "the shape is not cut " + way, "the cut " + way + " is closed up"},
			side{Cut, "the shape is cut " + way, "the shape is cut " + way})
	}
	down, across, gap := cut("down the middle"), cut("across the middle"), between(d.rng, 0.035, 0.06)
	halve := func(paths []geom.Path, towards geom.Vec) (halves []geom.Path) {
		for _, p := range paths {
			for _, way := range []geom.Vec{towards, towards.Times(-1)} {
				halves = append(halves, clip(p, way).Place(geom.Identity, way.Times(gap)))
			}
		}
		return halves
	}
	return func(s state) (f figure.Figure) {
		paths := put(shape(s), centre, 0.35, fill(s)).Paths()
		if down(s) {
			paths = halve(paths, geom.V(1, 0))
		}
		if across(s) {
			paths = halve(paths, geom.V(0, 1))
		}
		for _, p := range paths {
			f = append(f, trace(p, fill(s)))
		}
		return f
	}
}

// arrow is a shaft with a head, and bars across its tail.
func arrow(d *design) drawing {
	const tip, barb, spacing = 0.38, 0.11, 0.085
	head := geom.Polyline(geom.V(-barb, 0.18-tip), geom.V(0, -tip), geom.V(barb, 0.18-tip))
	_, heads := choose(d, trait{rule: Fill, subject: "the arrow's head", name: "the style of the arrow's head"}, []named[figure.Part]{
		{"open", trace(head, figure.Fill{})},
		{"white", trace(geom.Polygon(head.Points...), white.value)},
		{"black", trace(geom.Polygon(head.Points...), black.value)},
	})
	pose, bars := d.pose("the arrow", false), d.number(Count, "bars on the tail", 1, 5)
	return func(s state) figure.Figure {
		end := head.Points[1]
		if heads(s).Shape.Paths[0].Closed {
			end.Y = head.Points[0].Y
		}
		f := figure.Figure{segment(geom.V(0, tip), end), heads(s)}
		for i := range bars.in(s) {
			y := tip - spacing*float64(i)
			f = append(f, segment(geom.V(-0.08, y), geom.V(0.08, y)))
		}
		return transformed(f, pose(s), 1)
	}
}

// group is a bent line with a circle at one end and a square at the other, which all turn together.
func group(d *design) drawing {
	const whole = "the whole figure"
	shape := d.reference("the bent line", func(n int) []figure.Part { return invent(d.rng, n, zigzag) })
	pose, fills := d.pose(whole, true), d.plainFills()
	first, last := d.fill("the circle", shading, fills), d.fill("the square", shading, fills)
	box := figure.NewPart(square.path)
	return func(s state) figure.Figure {
		line := put(shape(s), centre, 0.34, figure.Fill{})
		points := line.Paths()[0].Points
		f := figure.Figure{line, put(disc, points[0], 0.085, first(s)), put(box, points[len(points)-1], 0.11, last(s))}
		return transformed(f, pose(s), 1)
	}
}
