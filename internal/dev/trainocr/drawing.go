package main

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// drawing returns plain geometry: one element, two together, or several in a row or a grid.
func drawing(r random) shape {
	pen := r.scale(0.04, 0.3)
	switch x := r.Float64(); {
	case x < 0.68:
		return element(r, pen)
	case x < 0.82:
		second := element(r, pen).place(geom.Identity.Scaled(r.between(0.25, 1)), geom.Polar(pick(r, 0, r.between(0, 2)), 45*float64(r.IntN(8))))
		return slices.Concat(element(r, pen/2), second)
	}
	columns, rows := r.count(2, 5), 1
	if r.chance(0.3) {
		columns, rows = r.count(1, 3), r.count(2, 3)
	}
	var all shape
	e, varied, gap := element(r, pen), r.chance(0.4), r.between(0.15, 1.2)
	for row := range rows {
		x := 0.0
		for range columns {
			if varied {
				e = element(r, pen)
			}
			half := e.size().X / 2
			all = append(all, e.place(geom.Identity, geom.V(x+half, float64(row)*(2+gap)))...)
			x += 2*half + gap
		}
	}
	return all
}

// element returns one shape about the origin, of about unit radius.
func element(r random, pen float64) shape {
	pose := geom.Rotation(pick(r, 0, 90*float64(r.IntN(4)), 45*float64(r.IntN(8)), r.within(180)))
	if r.chance(0.5) {
		pose = pose.Times(geom.Reflection(90))
	}
	if r.chance(0.25) {
		pose = pose.Times(geom.Matrix{r.between(0.4, 1), 0, 0, 1})
	}
	switch x := r.Float64(); {
	case x < 0.1:
		return arrow(r, pen).place(pick(r, geom.Identity, geom.Rotation(45*float64(r.IntN(8)))), geom.Vec{}).centred(1)
	case x < 0.45:
		return stroke(pen, shape(openPaths(r)).place(pose, geom.Vec{})...).centred(1)
	}
	outline := shape{closedPath(r)}.place(pose, geom.Vec{}).centred(1).clockwise()
	switch x := r.Float64(); {
	case x < 0.38:
		return outline
	case x < 0.5:
		return slices.Concat(stroke(pen/2, outline...), hatch(r, outline[0], pen/2))
	case x < 0.57:
		return append(stroke(pen/2, outline...), outline[0].Clip(geom.Vec{}, geom.Polar(1, 45*float64(r.IntN(8)))))
	case x < 0.62:
		return dashes(r, outline[0], pen/2)
	}
	return stroke(pen, outline...)
}

func closedPath(r random) geom.Path {
	v := geom.V
	switch t := r.between(0.2, 0.5); r.IntN(13) {
	case 0, 1:
		return geom.Regular(28)
	case 2:
		return geom.Polygon(v(-1, -1), v(1, -1), v(1, 1), v(-1, 1))
	case 3:
		return geom.Regular(3)
	case 4, 5:
		return geom.Regular(r.count(3, 8))
	case 6:
		return geom.Star(r.count(4, 8), t+0.1)
	case 7: // a cross
		return geom.Polygon(v(-t, -1), v(t, -1), v(t, -t), v(1, -t), v(1, t), v(t, t), v(t, 1), v(-t, 1), v(-t, t), v(-1, t), v(-1, -t), v(-t, -t))
	case 8: // a broad arrow
		return geom.Polygon(v(-1, -t), v(0.1, -t), v(0.1, -0.8), v(1, 0), v(0.1, 0.8), v(0.1, t), v(-1, t))
	case 9: // a broad L or T
		return pick(r,
			geom.Polygon(v(-1, -1), v(-t/2, -1), v(-t/2, t/2), v(1, t/2), v(1, 1), v(-1, 1)),
			geom.Polygon(v(-1, -1), v(1, -1), v(1, -t), v(t, -t), v(t, 1), v(-t, 1), v(-t, -t), v(-1, -t)))
	case 10: // a sector or a segment
		arc := geom.Arc(0, pick(r, 90, 180, 180, 270.0))
		return geom.Polygon(append(arc.Points, geom.Vec{})...).Simplify(0.01)
	case 11: // a crescent: an arc, and a flatter one between its tips
		tip := geom.Polar(1, r.between(40, 90))
		centre := v(r.between(0.35, 0.9), 0)
		inner := tip.Sub(centre)
		hollow := geom.Arc(inner.Angle(), 360-inner.Angle()).Place(geom.Matrix{1, 0, 0, -1}.Scaled(inner.Length()), centre)
		return geom.Polygon(slices.Concat(geom.Arc(tip.Angle(), 360-tip.Angle()).Points, hollow.Points[1:])...).Simplify(0.01)
	}
	corners := make([]geom.Vec, r.count(3, 7))
	for i := range corners {
		corners[i] = geom.Polar(r.between(0.4, 1.2), 360*(float64(i)+r.within(0.3))/float64(len(corners)))
	}
	return geom.Polygon(corners...)
}

func openPaths(r random) []geom.Path {
	v := geom.V
	var points []geom.Vec
	switch r.IntN(10) {
	case 0: // parallel lines
		var lines []geom.Path
		for i := range pick(r, 1, 1, 1, 3, 4) {
			lines = append(lines, geom.Polyline(v(-1, float64(i)/2), v(1, float64(i)/2)))
		}
		return lines
	case 1: // spokes, such as a cross
		spokes := make([]geom.Path, pick(r, 3, 4, 4, 4, 5, 6, 8))
		for i := range spokes {
			spokes[i] = geom.Polyline(geom.Vec{}, geom.Polar(1, 360*float64(i)/float64(len(spokes))))
		}
		return spokes
	case 2: // an L or a T
		x := pick(r, -1, 0.0)
		return []geom.Path{geom.Polyline(v(-1, 1), v(1, 1)), geom.Polyline(v(x, 1), v(x, -1))}
	case 3:
		return []geom.Path{geom.Arc(0, r.between(70, 300))}
	case 4: // a spiral
		turn := r.between(450, 1100)
		for a := 0.0; a < turn; a += 20 {
			points = append(points, geom.Polar(0.1+0.9*a/turn, a))
		}
	case 5: // a hook
		points = geom.Arc(180, r.between(340, 380)).Place(geom.Identity.Scaled(0.5), v(0, -0.5)).Points
		points = append(points, v(0.5, r.between(0.5, 1.2)))
	case 6: // a zigzag or a wave
		n, height := r.count(5, 10), r.between(0.2, 0.7)
		for i := range n {
			points = append(points, v(3*float64(i)/float64(n), height*math.Pow(-1, float64(i))))
		}
		return []geom.Path{pick(r, geom.Polyline(points...), smooth(geom.Polyline(points...)))}
	case 7: // a walk along the lines of a grid
		points = []geom.Vec{{}}
		for heading := 0.0; len(points) < r.count(3, 8); heading += pick(r, -90, 90.0) {
			points = append(points, points[len(points)-1].Add(geom.Polar(pick(r, 0.7, 1, 1.6), heading)))
		}
	case 8: // a chevron
		points = []geom.Vec{v(-1, -1), v(r.between(-0.2, 0.6), 0), v(-1, 1)}
	default: // a scribble
		for range r.count(3, 6) {
			points = append(points, v(r.within(1.2), r.within(1.2)))
		}
		return []geom.Path{pick(r, geom.Polyline(points...), smooth(geom.Polyline(points...)))}
	}
	return []geom.Path{geom.Polyline(points...)}
}

// arrow returns an arrow that points right.
func arrow(r random, pen float64) shape {
	v := geom.V
	length, half := r.between(0.4, 0.9), r.between(0.25, 0.6)
	head := geom.Polyline(v(1-length, -half), v(1, 0), v(1-length, half))
	tail := r.between(-2, -0.6)
	shaft := stroke(pen, geom.Polyline(v(tail, 0), v(1-length/2, 0)))
	switch r.IntN(5) {
	case 0, 1:
		return append(shaft, geom.Polygon(head.Points...))
	case 2: // a double shaft
		return stroke(pen/2, head, geom.Polyline(v(tail, -half/2), v(1-length/2, -half/2)), geom.Polyline(v(tail, half/2), v(1-length/2, half/2)))
	}
	return slices.Concat(shaft, stroke(pen, head))
}

// hatch fills an outline with parallel lines, in one direction or two.
func hatch(r random, outline geom.Path, pen float64) (lines shape) {
	gap, angle := pen+r.between(0.15, 0.6), 45*float64(r.IntN(4))
	for turn := range r.count(1, 2) {
		across := geom.Polar(1, angle+90*float64(turn))
		for d := -3 * gap; d < 1.4; d += gap {
			if band := outline.Clip(across.Times(d), across).Clip(across.Times(d+pen), across.Times(-1)); len(band.Points) > 2 {
				lines = append(lines, band)
			}
		}
	}
	return lines
}

func dashes(r random, outline geom.Path, pen float64) (ink shape) {
	for dash := range slices.Chunk(outline.Sample(3*r.count(8, 16)), 3) {
		ink = append(ink, stroke(pen, geom.Polyline(dash[0], dash[1].Lerp(dash[2], 0.6)))...)
	}
	return ink
}
