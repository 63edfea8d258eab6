package sketch

import "math/rand/v2"

// Redraw returns d as another person would draw it. A sloppiness of 0 changes nothing, and 1 is about
// the difference between two people who copy an unfamiliar character. Polygons stay recognisable at
// 0.5.
func (d Drawing) Redraw(rng *rand.Rand, sloppiness float32) Drawing {
	if sloppiness <= 0 || len(d.knots) == 0 {
		return d
	}
	var knots []knot
	if chance(rng, 0.2*sloppiness) {
		knots = rounded(d.knots, min(0.3, sloppiness*between(rng, 0.05, 0.25)))
	} else {
		knots = editable(d.knots)
	}
	for s := range strokes(knots) {
		restroke(s, rng, sloppiness)
	}
	warp(knots, rng, sloppiness)

	w := wobble(rng, sloppiness)
	turn := point{1, 0.07 * wobble(rng, sloppiness).x}
	affine{x: turn.times(factor(0.18 * w.x)), y: point{0.1 * w.y, 1}.turn(turn)}.apply(knots)
	if chance(rng, 0.6) {
		knots = tremble(fit(knots), rng, sloppiness*between(rng, 0.3, 1))
	}
	return Drawing{fit(knots), d.filled}
}

// tremble returns knots with each long curve cut in two, and slightly displaced and kinked at the cut,
// as an unsteady hand or a mouse leaves it.
func tremble(knots []knot, rng *rand.Rand, amount float32) []knot {
	out := make([]knot, 0, 2*len(knots))
	for i, b := range knots {
		if !b.first && b.at.sub(knots[i-1].at).length() > 0.3 {
			a, t := &knots[i-1], between(rng, 0.3, 0.7)
			u := 1 - t
			// A third of the curve's derivative at t.
			way := a.out.times(u * u).add(b.at.add(b.in).sub(a.at).sub(a.out).times(2 * u * t)).sub(b.in.times(t * t))
			kink := wobble(rng, 0.2*amount)
			out[len(out)-1].out = a.out.times(t)
			out = append(out, knot{
				at:  along(a, &b, t).add(wobble(rng, 0.016*amount)),
				in:  way.turn(point{-t, t * kink.x}),
				out: way.turn(point{u, u * kink.y}),
			})
			b.in = b.in.times(u)
		}
		out = append(out, b)
	}
	return out
}

// restroke moves, turns, scales and lengthens one stroke, and shakes its knots.
func restroke(s []knot, rng *rand.Rand, sloppiness float32) {
	ring, centre := closed(s), extentOf(s).centre()
	w := wobble(rng, sloppiness)
	rotation(point{factor(0.07 * w.x), 0.04 * w.y}).moving(centre, centre.add(wobble(rng, 0.02*sloppiness))).apply(s)

	// Short handles make the writing angular, and long ones make its curves square.
	fullness := 0.15 * wobble(rng, sloppiness).x
	for i := range s {
		k := &s[i]
		// A small loop is drawn with a smaller error than a long line.
		k.at = k.at.add(wobble(rng, sloppiness*min(0.025, 0.07*sqrt(k.in.dot(k.in)+k.out.dot(k.out))+0.005)))
		w, kink := wobble(rng, sloppiness), wobble(rng, sloppiness)
		k.in = k.in.turn(point{factor(fullness + 0.2*w.x), 0.08*w.y + 0.07*kink.x})
		k.out = k.out.turn(point{factor(fullness - 0.2*w.x), 0.08*w.y + 0.07*kink.y})
	}
	first, last := &s[0], &s[len(s)-1]
	if ring {
		last.at = first.at
		return
	}
	w = wobble(rng, 0.28*sloppiness)
	first.at = first.at.sub(first.out.times(w.x))
	last.at = last.at.sub(last.in.times(w.y))
}

// warp bends the plane by a random quadratic map, which changes a character's
// proportions and keeps its strokes attached.
func warp(knots []knot, rng *rand.Rand, sloppiness float32) {
	xx, yy, xy := wobble(rng, sloppiness), wobble(rng, sloppiness), wobble(rng, 0.17*sloppiness)
	xx, yy = point{0.28 * xx.x, 0.1 * xx.y}, point{0.1 * yy.x, 0.28 * yy.y}
	bend := func(p point) point {
		x, y := p.x-0.5, p.y-0.5
		return p.add(xx.times(x * x)).add(yy.times(y * y)).add(xy.times(x * y))
	}
	for i := range knots {
		k := &knots[i]
		at := bend(k.at)
		k.at, k.in, k.out = at, bend(k.at.add(k.in)).sub(at), bend(k.at.add(k.out)).sub(at)
	}
}
