package sketch

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/task/board"
)

// Scribble invents a character that is seldom like any known shape.
func Scribble(rng *rand.Rand) Drawing {
	var d Drawing
	switch p := rng.Float32(); {
	case p < 0.30:
		d.knots = assemble(2+rng.IntN(3), rng)
	case p < 0.55:
		if chance(rng, 0.55) {
			d.knots = cursive(5+rng.IntN(5), rng)
		} else {
			d.knots = flourish(2+rng.IntN(3), rng)
		}
		if chance(rng, 0.3) {
			d.knots = attach(d.knots, pick(rng, motifs()), between(rng, 0.3, 0.8), rng)
		}
	case p < 0.69:
		d.knots = compound(rng)
	case p < 0.82:
		d.knots = editable(pick(rng, characters()))
	case p < 0.90:
		d.knots = editable(pick(rng, nearPolygons()))
		orientation(rng).apply(d.knots)
	case p < 0.97:
		d.knots = alteredPolygon(rng)
	default:
		d = Drawing{editable(pick(rng, blobs())), chance(rng, 0.6)}
		stretch(sign(rng), sign(rng)).apply(d.knots)
	}
	fit(d.knots)
	return d
}

// orientation is one of the eight ways to turn and mirror a square.
func orientation(rng *rand.Rand) affine {
	a := stretch(sign(rng), sign(rng))
	if chance(rng, 0.5) {
		a.x, a.y = a.y, a.x
	}
	return a
}

// assemble joins n motifs, each to what is already there.
func assemble(n int, rng *rand.Rand) []knot {
	from := motifs()
	if chance(rng, 0.45) {
		from = from[:straightMotifs]
	}
	knots := append(make([]knot, 0, 5*n), pick(rng, from)...)
	orientation(rng).apply(knots)
	for range n - 1 {
		motif := pick(rng, from)
		if len(knots)+len(motif) > 11 { // a complex character gets only a straight stroke more
			motif = from[0]
		}
		knots = attach(knots, motif, between(rng, 0.5, 1), rng)
	}
	return fit(knots)
}

// attach adds a motif of the given size that touches or crosses the strokes so far. It tries a few
// placements, and takes the one that keeps the character compact and overlaps it least.
func attach(knots, motif []knot, size float32, rng *rand.Rand) []knot {
	n, whole, taken := len(knots), extentOf(knots), footprint(knots)
	knots = append(knots, motif...)
	var best affine
	least := float32(math.MaxFloat32)
	for range 5 {
		a := orientation(rng)
		a.x, a.y = a.x.times(size), a.y.times(size)
		a = a.moving(randomPoint(motif, rng), randomPoint(knots[:n], rng))
		a.apply(knots[n:])
		e, own, shared := extentOf(knots[n:]), footprint(knots[n:]), 0
		for y, row := range own {
			near := taken[y] | taken[(y+1)%len(own)] | taken[(y+len(own)-1)%len(own)]
			shared += bits.OnesCount32(row & (near | near<<1 | near>>1))
		}
		if cost := float32(shared) + 7*whole.with(e.lo).with(e.hi).span(); cost < least {
			best, least = a, cost
		}
		copy(knots[n:], motif)
	}
	best.apply(knots[n:])
	return knots
}

// footprint returns a bitmap of the squares, a tenth of a unit wide, that the strokes pass through.
func footprint(knots []knot) (rows [32]uint32) {
	for i := 1; i < len(knots); i++ {
		a, b := &knots[i-1], &knots[i]
		if b.first {
			continue
		}
		n := 1 + int(10*b.at.sub(a.at).length())
		for j := range n + 1 {
			p := along(a, b, float32(j)/float32(n))
			rows[int(10*p.y+10.5)&31] |= 1 << (int(10*p.x+10.5) & 31)
		}
	}
	return rows
}

// randomPoint picks a knot or a point between two.
func randomPoint(knots []knot, rng *rand.Rand) point {
	i := 1 + rng.IntN(len(knots)-1)
	if knots[i].first {
		i--
	}
	return along(&knots[i-1], &knots[i], pick(rng, []float32{0, 0, 0.3, 0.5, 0.5, 0.7, 1, 1}))
}

// cursive writes n up and down strokes of joined-up handwriting: the pen swings between a top line and
// a base line, and turns at each in an arch, a cusp or a loop.
func cursive(n int, rng *rand.Rand) []knot {
	knots := make([]knot, 0, 2*n+8)
	x, side := float32(0), sign(rng)
	if chance(rng, 0.5) { // it starts with a curl
		knots = append(knots, knot{at: point{between(rng, -0.1, 0.3), side * between(rng, -0.2, 0.2)}, out: point{-0.25, 0.1 * side}})
	}
	for i := range n {
		height := between(rng, 0.35, 0.55)
		switch p := rng.Float32(); {
		case p < 0.2:
			height = between(rng, -0.1, 0.2)
		case p < 0.3:
			height = between(rng, 0.8, 1.2)
		}
		width := between(rng, 0.25, 0.5)
		k := knot{at: point{x, side * height}, in: point{-width * 0.75, 0}, out: point{width * 0.75, 0}}
		switch p := rng.Float32(); {
		case p < 0.25 || (i == 0 || i == n-1) && p < 0.6:
			k.in = point{wobble(rng, 0.05).x, -0.4 * side}
			k.out = k.in
		case p < 0.38:
			k.in, k.out = k.out, k.in
		}
		knots = append(knots, k)
		x, side = x+width, -side
	}
	knots[0].first, knots[0].in, knots[len(knots)-1].out = true, point{}, point{}
	if chance(rng, 0.2) {
		orientation(rng).apply(knots)
	}
	return squeezed(knots)
}

// squeezed makes a long character squarer, as writers do to keep it in line
// with the others.
func squeezed(knots []knot) []knot {
	size := extentOf(knots).size()
	stretch(1/sqrt(size.x+0.1), 1/sqrt(size.y+0.1)).apply(knots)
	return fit(knots)
}

// flourish writes n turns without lifting the pen, in any direction, with runs
// and cusps between them.
func flourish(n int, rng *rand.Rand) []knot {
	knots := append(make([]knot, 0, 3*n+6), knot{first: true})
	way := heading(math.Pi / 2 * (float32(rng.IntN(4)) + wobble(rng, 0.15).x))
	// step draws an arc of at most a third of a circle; no turn is a line.
	step := func(chord, turn float32) {
		half, k := heading(turn/2), &knots[len(knots)-1]
		reach := chord * 2 / 3 / (1 + half.x)
		k.out = way.times(reach)
		at := k.at.add(way.turn(half).times(chord))
		way = way.turn(half).turn(half)
		knots = append(knots, knot{at: at, in: way.times(-reach)})
	}
	side := sign(rng)
	for range n {
		turn, chord := between(rng, 1.4, 4.2), between(rng, 0.22, 0.55)
		if chance(rng, 0.5) {
			step(between(rng, 0.1, 0.7), wobble(rng, 0.2).x)
		}
		step(chord, side*turn/2)
		step(chord*between(rng, 0.7, 1.3), side*turn/2)
		switch p := rng.Float32(); {
		case p < 0.22: // a cusp
			step(between(rng, 0.05, 0.4), 0)
			way = way.turn(heading(-side * between(rng, 2.2, 3.1)))
		case p < 0.85:
			side = -side
		}
	}
	if chance(rng, 0.6) {
		step(between(rng, 0.3, 1), wobble(rng, 0.4).x)
	}
	return squeezed(knots)
}

// compound sets two parts side by side or one above the other, as syllable
// blocks, doubled letters and accents are.
func compound(rng *rand.Rand) []knot {
	part := func() []knot {
		if chance(rng, 0.2) {
			return flourish(1+rng.IntN(2), rng)
		}
		return assemble(1+rng.IntN(2), rng)
	}
	a := part()
	switch p := rng.Float32(); {
	case p < 0.2:
		return beside(a, editable(a), rng)
	case p < 0.35:
		at := point{between(rng, 0.1, 0.7), 0.5 + sign(rng)*between(rng, 0.6, 0.75)}
		for range 1 + rng.IntN(2) {
			a = line(a, at, at.add(wobble(rng, 0.04)))
			at.x += 0.3
		}
		return a
	}
	return beside(a, part(), rng)
}

// beside joins two characters into one, side by side or one above the other. It overwrites a and b.
func beside(a, b []knot, rng *rand.Rand) []knot {
	narrow, size, gap := between(rng, 0.55, 0.9), between(rng, 0.7, 1.2), between(rng, 0.02, 0.25)
	axis, squeeze := point{1, 0}, stretch(narrow, 1)
	if chance(rng, 0.35) {
		axis, squeeze = point{0, 1}, stretch(1, narrow)
	}
	squeeze.apply(a)
	squeeze.apply(b)
	ea, eb := extentOf(a), extentOf(b)
	apart := ea.size().add(eb.size().times(size)).dot(axis)/2 + gap
	stretch(size, size).moving(eb.centre(), ea.centre().add(axis.times(apart)).add(wobble(rng, 0.05))).apply(b)
	return fit(append(a, b...))
}

// alteredPolygon returns a polygon with an added bar, tail or second polygon, which makes it no known
// shape.
func alteredPolygon(rng *rand.Rand) []knot {
	first := rng.IntN(len(board.Polygons))
	knots := editable(allographs()[board.Polygons[first]][0])
	centre := point{0.5, 0.5}
	switch p := rng.Float32(); {
	case p < 0.2:
		other := board.Polygons[(first+1+rng.IntN(len(board.Polygons)-1))%len(board.Polygons)]
		return append(knots, allographs()[other][0]...)
	case p < 0.55:
		// A single bar is never horizontal, because across a circle that would be theta.
		way := pick(rng, []point{{0, 1}, {0, 1}, {0.7, 0.7}, {0.7, -0.7}}).times(between(rng, 0.45, 0.75))
		knots = line(knots, centre.sub(way), centre.add(way))
		way = way.turn(point{0, 1})
		if chance(rng, 0.55) {
			knots = line(knots, centre.sub(way), centre.add(way))
		}
		return knots
	case p < 0.62:
		return line(knots, point{0.42, 0.5}, point{0.58, 0.5}.add(wobble(rng, 0.03)))
	}
	for range 1 + rng.IntN(2) {
		at := randomPoint(knots[:4], rng)
		way := at.sub(centre).unit().turn(heading(wobble(rng, 0.4).x))
		length := between(rng, 0.3, 0.8)
		if board.Polygons[first] == "circle" && chance(rng, 0.5) {
			length /= 2 // a circle has no corner to overshoot, so even a short tail looks deliberate
		}
		knots = line(knots, at, at.add(way.times(length)))
	}
	return knots
}
