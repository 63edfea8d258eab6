package puzzle

import (
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// This file has the designs that show a few shapes, each with traits of its own.

// A slot is a place for a shape.
type slot struct {
	subject string
	at      geom.Vec
	size    float64
}

// fillSlots gives each slot a shape and a fill, from lists that they share.
func (d *design) fillSlots(slots []slot, shapes []outline, fills []namedFill) drawing {
	var parts []func(state) figure.Part
	for _, place := range slots {
		shape, fill := d.shape(place.subject, outlines, shapes), d.fill(place.subject, shading, fills)
		parts = append(parts, func(s state) figure.Part { return put(shape(s), place.at, place.size, fill(s)) })
	}
	return func(s state) (f figure.Figure) {
		for _, part := range parts {
			f = append(f, part(s))
		}
		return f
	}
}

const outer, inner = "the outer shape", "the inner shape"

// nested is two or three shapes, each inside the last.
func nested(d *design) drawing {
	if chance(d.rng, 0.25) {
		slots := []slot{{outer, centre, 0.45}, {"the middle shape", centre, 0.27}, {inner, centre, 0.145}}
		return d.fillSlots(slots, roomy, d.plainFills())
	}
	slots := []slot{{outer, centre, reach}, {inner, centre, between(d.rng, 0.15, 0.175)}}
	if chance(d.rng, 0.7) {
		return d.fillSlots(slots, hollow, d.anyFills())
	}
	slots[1].size = 0.22
	shapes := d.fillSlots(slots, roomy, d.lightFills())
	if chance(d.rng, 0.3) {
		factor := d.length("the whole figure", size, 2, 0.7)
		return func(s state) figure.Figure { return transformed(shapes(s), geom.Identity, factor(s)) }
	}
	outside, inside := d.line(outer), d.line(inner)
	return func(s state) figure.Figure {
		f := shapes(s)
		f[0].Line, f[1].Line = outside(s), inside(s)
		return f
	}
}

// dial is a shape that turns inside one that does not.
func dial(d *design) drawing {
	around, ground := d.shape(outer, "", roomy), d.fill(outer, "", d.lightFills())
	shape, fill := d.posed(inner, blocks), d.fill(inner, "", []namedFill{white, black})
	return func(s state) figure.Figure {
		return figure.Figure{put(around(s), centre, 0.45, ground(s)), put(shape(s), centre, 0.26, fill(s))}
	}
}

// inLine returns two or three slots, side by side or one above another.
func (d *design) inLine(n int) []slot {
	along, first, last := geom.V(1, 0), "the left shape", "the right shape"
	if chance(d.rng, 0.35) {
		along, first, last = geom.V(0, 1), "the top shape", "the bottom shape"
	}
	if n == 2 {
		return []slot{{first, along.Times(-0.23), 0.2}, {last, along.Times(0.23), 0.2}}
	}
	return []slot{{first, along.Times(-0.305), 0.132}, {"the middle shape", centre, 0.132}, {last, along.Times(0.305), 0.132}}
}

// row is two or three shapes in a line.
func row(d *design) drawing {
	if chance(d.rng, 0.45) {
		return d.fillSlots(d.inLine(3), bold, d.plainFills())
	}
	slots := d.inLine(2)
	if chance(d.rng, 0.5) {
		return d.fillSlots(slots, d.some(6, anyShapes), d.anyFills())
	}
	shapes, least := d.fillSlots(slots, bold, d.plainFills()), between(d.rng, 0.5, 0.6)
	first, last := d.length(slots[0].subject, size, 2, least), d.length(slots[1].subject, size, 2, least)
	return func(s state) figure.Figure {
		f := shapes(s)
		f[0].Size *= first(s)
		f[1].Size *= last(s)
		return f
	}
}

// pair is two shapes in a line, each of which turns by itself.
func pair(d *design) drawing {
	slots, fills := d.inLine(2), d.plainFills()
	a, b := slots[0], slots[1]
	first, last := d.posed(a.subject, blocks), d.posed(b.subject, blocks)
	firstFill, lastFill := d.fill(a.subject, shading, fills), d.fill(b.subject, shading, fills)
	return func(s state) figure.Figure {
		return figure.Figure{put(first(s), a.at, a.size, firstFill(s)), put(last(s), b.at, b.size, lastFill(s))}
	}
}

// overlapping is two shapes, one partly in front of the other.
func overlapping(d *design) drawing {
	const left, right = "the left shape", "the right shape"
	offset := geom.Polar(0.15, pick(d.rng, []float64{-40, -25, 25, 40}))
	slots := []slot{{left, offset.Times(-1), 0.28}, {right, offset, 0.28}}
	shapes := d.fillSlots(slots, append(d.some(4, roomy), triangle), d.anyFills())
	leftInFront := d.either("the choice of which shape is in front",
		side{Depth, right + " is in front", right + " comes to the front"},
		side{Depth, left + " is in front", left + " comes to the front"})
	return func(s state) figure.Figure {
		f := shapes(s)
		if leftInFront(s) {
			f[0], f[1] = f[1], f[0]
		}
		return f
	}
}

// satellite is a shape with a small one inside or outside it, and perhaps a line below.
func satellite(d *design) drawing {
	const large, small = "the large shape", "the small shape"
	shape, ground := d.shape(large, "", roomy), d.fill(large, "", d.lightFills())
	mark, fill := d.shape(small, "", d.some(4, bold)), d.fill(small, "", []namedFill{white, black})
	inside := d.either("the place of "+small,
		side{Inside, small + " is outside the large one", small + " moves outside"},
		side{Inside, small + " is inside the large one", small + " moves inside"})
	underlined := d.either("the presence of the line underneath",
		side{Remove, "there is no line underneath", "the line underneath is taken away"},
		side{Add, "there is a line underneath", "a line is added underneath"})
	outside := geom.V(pick(d.rng, []float64{-0.32, 0.32}), -0.32)
	return func(s state) figure.Figure {
		f := figure.Figure{put(shape(s), geom.V(0, 0.03), 0.28, ground(s)), put(mark(s), outside, 0.11, fill(s))}
		if inside(s) {
			f[1].Centre = f[0].Centre
		}
		if underlined(s) {
			f = append(f, segment(geom.V(-0.28, 0.39), geom.V(0.28, 0.39)))
		}
		return f
	}
}

// sorted is a row of four bars of different heights.
func sorted(d *design) drawing {
	const each = "each bar"
	ranks, fill := d.order("the bars"), d.fill(each, "", d.plainFills())
	shape := d.shape(each, "", []outline{{"a rectangle", square.path}, triangle, {"an oval", circle.path}, diamond})
	return func(s state) (f figure.Figure) {
		path := shape(s).Shape.Paths[0]
		box := geom.Bounds(path)
		path = path.Place(geom.Identity, geom.V(0, -box.Max.Y))
		for i, rank := range ranks(s) {
			bar := scaled(path, 0.15/box.Size().X, (0.22+0.17*float64(rank))/box.Size().Y)
			f = append(f, trace(bar.Place(geom.Identity, geom.V(0.21*(float64(i)-1.5), 0.37)), fill(s)))
		}
		return f
	}
}
