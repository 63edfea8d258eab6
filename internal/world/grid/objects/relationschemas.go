package objects

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// relationSchemas draw for an object with the help of a related one, o.
var relationSchemas = []schema[*object]{
	{term{"copy-of", 0.3}, func(p *painter, o *object) { p.place(o, halve(p.centre().Sub(o.centre()))) }, false},
	{term{"copy-from-corner", 0.6}, func(p *painter, o *object) { p.place(o, p.box.Min.Sub(o.box.Min)) }, false},
	{term{"stretch-of", 0.6}, func(p *painter, o *object) {
		for _, at := range p.cells {
			in := at.Sub(p.box.Min)
			p.dot(at, o.colour(o.box.Min.Add(image.Pt(in.X*o.box.Dx()/p.box.Dx(), in.Y*o.box.Dy()/p.box.Dy()))))
		}
	}, false},
	{term{"tiling-of", 0.7}, func(p *painter, o *object) {
		for _, at := range p.cells {
			p.dot(at, o.colour(at.Sub(p.box.Min).Add(o.box.Min).Mod(o.box)))
		}
	}, false},
	{term{"onto", 0.4}, func(p *painter, o *object) { p.place(p.object, halve(o.centre().Sub(p.centre()))) }, false},
	{term{"onto-each", 0.6}, func(p *painter, o *object) {
		for _, like := range o.objects {
			if like.shape == o.shape && like.palette == o.palette {
				p.place(p.object, halve(like.centre().Sub(p.centre())))
			}
		}
	}, false},
	{term{"up-to", 0.5}, func(p *painter, o *object) {
		g := grid.Gap(p.box, o.box)
		p.place(p.object, g.Sub(signs(g)))
	}, false},
	{term{"into", 0.6}, func(p *painter, o *object) {
		in, out := o.box.Min.Sub(p.box.Min), o.box.Max.Sub(p.box.Max)
		p.place(p.object, image.Pt(max(in.X, 0)+min(out.X, 0), max(in.Y, 0)+min(out.Y, 0)))
	}, false},
	{term{"level-with", 0.5}, func(p *painter, o *object) { p.place(p.object, image.Pt(0, o.box.Min.Y-p.box.Min.Y)) }, false},
	{term{"plumb-with", 0.5}, func(p *painter, o *object) { p.place(p.object, image.Pt(o.box.Min.X-p.box.Min.X, 0)) }, false},
	{term{"mirror-in", 0.4}, func(p *painter, o *object) { p.turn(grid.Reversing(grid.Gap(p.box, o.box)), o.centre()) }, false},
	{term{"mirror-at", 0.6}, func(p *painter, o *object) {
		g := grid.Gap(p.box, o.box)
		p.turn(grid.Reversing(g), o.centre().Sub(o.stride(signs(g), 0)))
	}, false},
	{term{"mirror-around", 0.6}, func(p *painter, o *object) {
		for _, pose := range poses[1:4] {
			p.turn(pose, o.centre())
		}
	}, false},
	{term{"turn-around", 0.7}, func(p *painter, o *object) {
		for _, pose := range []grid.Pose{grid.HalfTurn, grid.TurnRight, grid.TurnLeft} {
			p.turn(pose, o.centre())
		}
	}, false},
	{term{"repeat-of", 0.7}, func(p *painter, o *object) {
		if d := towards(o, p.object); d != 0 {
			g := grid.Gap(o.box, p.box)
			p.repeat(o, o.stride(signs(g), max(grid.Abs(g.X), grid.Abs(g.Y))-1))
		}
	}, false},
	{term{"echo-of", 0.7}, func(p *painter, o *object) { p.repeat(p.object, p.box.Min.Sub(o.box.Min)) }, false},
	{term{"box-with", 0.6}, func(p *painter, o *object) { p.fill(p.box.Union(o.box), nil) }, true},
	{term{"between", 0.6}, func(p *painter, o *object) { p.fill(between(p.box, o.box), nil) }, false},
	{term{"bridge-to", 0.8}, func(p *painter, o *object) {
		if faces(p.object, o) {
			g := grid.Gap(p.box, o.box)
			box, margin := between(p.box, o.box), image.Pt(grid.OneIf(g.X == 0), grid.OneIf(g.Y == 0))
			p.fill(image.Rectangle{Min: box.Min.Add(margin), Max: box.Max.Sub(margin)}, nil)
		}
	}, false},
	{term{"midway-to", 0.7}, func(p *painter, o *object) { p.fill(middle(p.box.Union(o.box)), nil) }, false},
	{term{"line-to", 0.7}, func(p *painter, o *object) {
		for at, to := halve(p.centre()), halve(o.centre()); at != to; {
			at = at.Add(image.Pt(sign(to.X-at.X), sign(to.Y-at.Y)))
			p.dot(at, p.major)
		}
	}, false},
	{term{"row-first-to", 0.7}, func(p *painter, o *object) { p.elbow(halve(p.centre()), halve(o.centre())) }, false},
	{term{"column-first-to", 0.7}, func(p *painter, o *object) { p.elbow(halve(o.centre()), halve(p.centre())) }, false},
}

// between returns, on each axis, the span in which two boxes overlap or else the gap between them.
func between(a, b image.Rectangle) image.Rectangle {
	return image.Rect(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y), min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))
}
