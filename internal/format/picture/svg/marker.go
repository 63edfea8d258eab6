package svg

import (
	"cmp"
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// A vertex is a place for a marker, with the directions in which the path comes and goes. Either may be zero.
type vertex struct{ at, in, out geom.Vec }

func (p path) vertices() (all []vertex) {
	first := 0 // of the subpath
	for i, s := range p {
		start, end := s.to.Sub(s.from), s.to.Sub(s.from)
		if s.operator == 'c' {
			start = cmp.Or(s.control[0].Sub(s.from), s.control[1].Sub(s.from), start)
			end = cmp.Or(s.to.Sub(s.control[1]), s.to.Sub(s.control[0]), end)
		}
		if s.operator == 'm' {
			first = len(all)
		} else if !p[i-1].inArc {
			all[len(all)-1].out = start
		}
		if !s.inArc {
			all = append(all, vertex{at: s.to, in: end})
		}
		if s.operator == 'h' {
			all[first].in, all[len(all)-1].out = end, all[first].out
		}
	}
	return all
}

// direction returns the angle in radians that is halfway between coming and going.
func (v vertex) direction() float64 {
	in, out := cmp.Or(v.in, v.out), cmp.Or(v.out, v.in)
	return math.Atan2(in.Y, in.X) + math.Atan2(in.Cross(out), in.Dot(out))/2
}

// markers draws the arrowheads and other markers of a shape.
func (c *converter) markers(shape scope, p path) {
	if name := shape.name; name != "path" && name != "line" && name != "polyline" && name != "polygon" {
		return
	}
	for _, property := range []string{"marker-start", "marker-mid", "marker-end"} {
		e := shape.reference(shape.inherited(property), "marker")
		if e == nil {
			continue
		}
		s := shape.definition(e)
		s.context = &shape
		vertices := p.vertices()
		for i, v := range vertices {
			isStart, isEnd := i == 0, i == len(vertices)-1
			if property == "marker-start" && isStart || property == "marker-end" && isEnd || property == "marker-mid" && !isStart && !isEnd {
				c.marker(s, v, property == "marker-start")
			}
		}
	}
}

func (c *converter) marker(s scope, v vertex, isStart bool) {
	if !c.admit(s.element) {
		return
	}
	angle := v.direction()
	switch orient := s.attr("orient"); {
	case orient == "auto-start-reverse" && isStart:
		angle += math.Pi
	case orient != "auto" && orient != "auto-start-reverse":
		angle = s.angle(orient)
	}
	unit := 1.0
	if s.attr("markerUnits") != "userSpaceOnUse" {
		unit = s.context.strokeWidth()
	}
	box := geom.Box{Max: geom.V(
		s.length(cmp.Or(s.attr("markerWidth"), "3"), s.viewport.X),
		s.length(cmp.Or(s.attr("markerHeight"), "3"), s.viewport.Y),
	)}
	inside := s
	tip := inside.enter(box).apply(inside.point("refx", "refy"))
	t := translation(v.at).times(rotation(angle)).times(scaling(unit, unit)).times(translation(tip.Times(-1)))
	c.transformed(s, t, func(s scope) extent {
		return c.withEffects(s, func(s scope) extent { return c.viewport(s, box) })
	})
}
