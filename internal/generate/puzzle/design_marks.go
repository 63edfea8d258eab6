package puzzle

import (
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// This file has the designs that show many like parts, whose number or places matter.

// lattice returns the centres of the cells of a square grid about the panel's centre, in reading order.
func lattice(n int, spacing float64) (places []geom.Vec) {
	for i := range n * n {
		places = append(places, geom.V(float64(i%n)-float64(n-1)/2, float64(i/n)-float64(n-1)/2).Times(spacing))
	}
	return places
}

// dice returns the places of the n spots of a die or a domino, for n up to 9.
func dice(n int, spacing float64) (places []geom.Vec) {
	cells := lattice(3, spacing)
	for _, i := range []int{2, 0, 3, 1}[:n/2] {
		places = append(places, cells[i], cells[8-i])
	}
	if n%2 == 1 {
		places = append(places, centre)
	}
	return places
}

// marks is several copies of a shape: in a row, in rows of three, or as on a die.
func marks(d *design) drawing {
	const each = "each shape"
	most, radius, places := 9, 0.11, func(n int) []geom.Vec { return dice(n, 0.28) }
	switch d.rng.IntN(3) {
	case 0:
		places = func(n int) []geom.Vec { return lattice(3, 0.28)[:n] }
	case 1:
		along := pick(d.rng, []geom.Vec{geom.V(0.18, 0), geom.V(0, 0.18), geom.V(0.16, 0.16)})
		most, radius, places = 5, 0.075, func(n int) (all []geom.Vec) {
			for i := range n {
				all = append(all, along.Times(float64(i)-float64(n-1)/2))
			}
			return all
		}
	}
	count, shape, fill := d.number(Count, "shapes", 1, most), d.shape(each, "", bold), d.fill(each, "", d.plainFills())
	return func(s state) (f figure.Figure) {
		for _, at := range places(count.in(s)) {
			f = append(f, put(shape(s), at, radius, fill(s)))
		}
		return f
	}
}

// spotted is a regular polygon with dots inside.
func spotted(d *design) drawing {
	shape, count, fill := d.polygon(7), d.number(Count, "dots", 1, 7), d.fill(theShape, "", d.lightFills())
	return func(s state) figure.Figure {
		f := figure.Figure{put(shape(s), centre, 0.45, fill(s))}
		for _, at := range dice(count.in(s), 0.105) {
			f = append(f, dot(at, 0.03))
		}
		return f
	}
}

// rings is copies of an outline, each inside the last.
func rings(d *design) drawing {
	shape, count := d.shape("each ring", "", roomy), d.number(Count, "rings", 1, 5)
	dotted := d.either("the presence of the dot",
		side{Remove, "there is no dot", "the dot is taken away"},
		side{Add, "there is a dot", "a dot is added in the middle"})
	return func(s state) (f figure.Figure) {
		for i := range count.in(s) {
			f = append(f, put(shape(s), centre, 0.45-0.08*float64(i), white.value))
		}
		if dotted(s) {
			f = append(f, dot(centre, 0.045))
		}
		return f
	}
}

// around returns n places at a distance from the centre, clockwise from an angle in degrees.
func around(n int, distance, from float64) (places []geom.Vec) {
	for i := range n {
		places = append(places, geom.Polar(distance, from+360*float64(i)/float64(n)))
	}
	return places
}

// frame is one or two marks that move round the inside of a square or a hexagon.
func frame(d *design) drawing {
	border, places := scaled(square.path, 0.57, 0.57), geom.Polygon(around(4, 0.37, 45)...).Points
	switch d.rng.IntN(3) {
	case 0:
		border, places = scaled(hexagon.path, 0.46, 0.46), around(6, 0.3, 0)
	case 1:
		cells := lattice(3, 0.26)
		places = []geom.Vec{cells[0], cells[1], cells[2], cells[5], cells[8], cells[7], cells[6], cells[3]}
	}
	var parts []func(state) figure.Part
	fills := d.plainFills()
	for _, o := range d.some(1+d.rng.IntN(2), []outline{circle, triangle, star, cross}) {
		subject, shape := "the"+o.name[1:], figure.NewPart(o.path)
		place, fill := d.place(subject, len(places)), d.fill(subject, shading, fills)
		parts = append(parts, func(s state) figure.Part { return put(shape, places[place.in(s)], 0.095, fill(s)) })
	}
	line := d.line("the frame")
	return func(s state) figure.Figure {
		f := figure.Figure{trace(border, white.value)}
		f[0].Line = line(s)
		for _, part := range parts {
			f = append(f, part(s))
		}
		if len(f) == 3 && f[1].Centre == f[2].Centre {
			return nil
		}
		return f
	}
}

// shade adds the trait of the fill of the cells that are not white.
func (d *design) shade(subject string) func(state) figure.Fill {
	return d.fill(subject, "", where(d.plainFills(), func(f namedFill) bool { return f != white }))
}

// shaded draws cells, of which some have a fill.
func shaded(cells []geom.Path, which []int, fill figure.Fill) (f figure.Figure) {
	for i, cell := range cells {
		f = append(f, trace(cell, white.value))
		if slices.Contains(which, i) {
			f[i].Fill = fill
		}
	}
	return f
}

// grid is a square grid in which some cells are shaded, or hold a mark.
func grid(d *design) drawing {
	n := pick(d.rng, []int{2, 3, 3})
	spacing := 0.8 / float64(n)
	places := lattice(n, spacing)
	var cells []geom.Path
	for _, at := range places {
		cell := geom.Polygon(geom.V(-1, -1), geom.V(1, -1), geom.V(1, 1), geom.V(-1, 1))
		cells = append(cells, cell.Place(geom.Identity.Scaled(spacing/2), at))
	}
	if chance(d.rng, 0.4) {
		which, fill := d.pattern("shaded square", places, 90), d.shade("each shaded square")
		which.addMove(Fill, "the shaded squares become white and the white ones shaded", func(level int) int { return level ^ (1<<(n*n) - 1) })
		return func(s state) figure.Figure { return shaded(cells, members(which.in(s)), fill(s)) }
	}
	if chance(d.rng, 0.4) {
		cells = []geom.Path{scaled(square.path, 0.6, 0.6)}
	}
	const each = "each mark"
	which, fill := d.pattern("mark", places, 90), d.fill(each, "", d.plainFills())
	shape := d.shape(each, "", []outline{circle, square, cross, {"a star", geom.Star(4, 0.4)}}) // none shows a quarter turn
	return func(s state) figure.Figure {
		f := shaded(cells, nil, figure.Fill{})
		for _, i := range members(which.in(s)) {
			f = append(f, put(shape(s), places[i], 0.33*spacing, fill(s)))
		}
		return f
	}
}

// pie is a circle or polygon in slices. It has a pattern or a number of shaded slices, or one of them and a dot.
func pie(d *design) drawing {
	n, round := pick(d.rng, []int{4, 6, 6, 8, 8}), chance(d.rng, 0.6)
	angle := 360 / float64(n)
	var cells []geom.Path
	for i := range n {
		rim := geom.Arc(angle*float64(i)-90, angle*float64(i+1)-90).Points
		if !round {
			rim = []geom.Vec{rim[0], rim[len(rim)-1]}
		}
		cells = append(cells, scaled(geom.Polygon(append(rim, centre)...), reach, reach))
	}
	places := around(n, 0.26-0.06*float64(4/n), angle/2-90)
	switch d.rng.IntN(5) {
	case 0:
		count, fill := d.number(Count, "shaded slices", 1, n-1), d.shade("each shaded slice")
		return func(s state) figure.Figure { return shaded(cells, span(0, count.in(s)-1), fill(s)) }
	case 1, 2:
		which, fill := d.pattern("shaded slice", places, 360/n), d.shade("each shaded slice")
		return func(s state) figure.Figure { return shaded(cells, members(which.in(s)), fill(s)) }
	}
	slice, spot, fill := d.place("the shaded slice", n), d.place("the dot", n), d.shade("the shaded slice")
	return func(s state) figure.Figure {
		return append(shaded(cells, []int{slice.in(s)}, fill(s)), dot(places[spot.in(s)], 0.045))
	}
}

// strokes is some of eight straight lines, which come from two families of four.
func strokes(d *design) drawing {
	const r = 0.35
	families := [][2]geom.Vec{
		{geom.V(-r, -r), geom.V(r, -r)}, // the sides of a square
		{geom.V(0, -r), geom.V(r, 0)},   // those of a diamond
		{centre, geom.V(0, -r)},         // the arms of a plus
		{centre, geom.V(r, -r)},         // those of an X
	}
	var all figure.Figure
	var places []geom.Vec
	for _, i := range pick(d.rng, [][]int{{0, 2}, {0, 3}, {1, 2}, {2, 3}, {0, 1}}) {
		for quarter := range 4 {
			turn := geom.Rotation(90 * float64(quarter))
			line := segment(turn.Apply(families[i][0]), turn.Apply(families[i][1]))
			all, places = append(all, line), append(places, line.Centre)
		}
	}
	which := d.pattern("line", places, 90)
	// Two arms that meet could be counted as one line or as two, and arms of unlike lengths can look symmetrical.
	which.features = nil
	_, line := choose(d, trait{rule: Line, subject: "each line", name: "the thickness of the lines"}, lines[:2])
	return func(s state) (f figure.Figure) {
		for _, i := range members(which.in(s)) {
			f = append(f, all[i])
			f[len(f)-1].Line = line(s)
		}
		return append(f, dot(centre, 0.035)) // shows where the lines lie, on a panel without a frame
	}
}

// overlay is some of five unlike parts, each of which has its own place.
func overlay(d *design) drawing {
	dots := func(from float64) (f figure.Figure) {
		for _, at := range around(2, 0.52, from) {
			f = append(f, dot(at, 0.045))
		}
		return f
	}
	ring := func(o outline, size float64) figure.Figure {
		return figure.Figure{put(figure.NewPart(o.path), centre, size, figure.Fill{})}
	}
	shapes, bar := d.some(2, roomy), around(2, 0.14, pick(d.rng, []float64{0, 45, 90}))
	parts := []figure.Figure{ring(shapes[0], reach), ring(shapes[1], 0.25), {segment(bar[0], bar[1])}, dots(45), dots(135)}
	which := d.subset("part", len(parts))
	which.features = nil // a pair of dots could be counted as one part or as two
	return func(s state) (f figure.Figure) {
		for _, i := range members(which.in(s)) {
			f = append(f, parts[i]...)
		}
		return f
	}
}
