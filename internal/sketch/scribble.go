package sketch

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/likewise/likewise/internal/board"
)

// Scribble invents a character that is seldom like any known shape.
func Scribble(rng *rand.Rand) Drawing {
	var d Drawing
	switch p := rng.Float32(); {
	case p < 0.32:
		d.knots = assemble(2+rng.IntN(3), rng)
	case p < 0.52:
		d.knots = cursive(3+rng.IntN(6), rng)
		if chance(rng, 0.35) {
			d.knots = attach(d.knots, pick(rng, motifs()), between(rng, 0.3, 0.8), rng)
		}
	case p < 0.66:
		d.knots = compound(rng)
	case p < 0.80:
		d.knots = editable(pick(rng, characters()))
	case p < 0.89:
		d.knots = editable(pick(rng, decoys()))
		orientation(rng).apply(d.knots)
	case p < 0.97:
		d.knots = marked(rng)
	default:
		d = Drawing{editable(pick(rng, blobs())), chance(rng, 0.6)}
		stretch(sign(rng), sign(rng)).apply(d.knots)
	}
	fit(d.knots)
	return d
}

// motifs are the strokes from which characters are assembled. The first
// angular of them are straight-sided, and the commonest are repeated.
var motifs = sync.OnceValue(func() [][]knot {
	return parseAll(
		"00-09", "00-09", "00-09", "00-09", "00-09", "00-09", "00-09", "00-69", "00-49",
		"00-09-69", "00-09-99", "00-70-29", "00-49-80", "00-07-77-70", "00-60-64-04-08-68", "00-09-37", box, "40-87-07-40",
		"00 24 09", "00 44 08", "00 44 08", "00-40 73 46-06", "00-07 29 47", "00-05 49-69", "00 35 99", "00-06 38 66-63",
		ring, ring, "00 42 14,56 08", "50 12 35 47 09", "01 20 42 60 81", "09 44 40 22 48 78", "00-06 39 66 34 06",
		"44 55 37 14 41 85 59", "09-02 20 42-47 69")
})

const angular = 18

// characters are common signs, upright, that are not among the known shapes.
var characters = sync.OnceValue(func() [][]knot {
	return parseAll(
		// Latin
		"61 30 04 38 65/60-67 88", "11 30 62-68/64 24 06 28 66", "71 40 04 48 77", "61 40 04 39 68", "70-30 04 38-78",
		"61 40 22-29/04-54", "00-09/06 34 56-59", "13-19/10", "43-47 29 07/40", "00-09", "00-07 29 38",
		"00-08/03 30 63-68", "08-03 30 63-68", "00-09/01 30 52 35 04", "50-59/51 20 02 25 54", "40-49-67/41 20 02 24 43",
		"20-27 49 68/03-53", "30-39/03-63", "00-38-60", "00-47-80", "00-35/60-19", "00-03 25 53/50-57 29 08",
		"09-40-89/26-66", "00-09/00 42 04,57 09", "00-09/00-20 64 29-09", "60-00-09-69/04-54", "60-00-09/04-44",
		"00-09/60-69/04-64", "00-09-69", "09-00-69-60", "00-44-80/44-49", "00-40/20-29/09-49",
		// Greek
		"80 57 28 04 21 53 88", "09-02 20 42 24,56 38 07", "01 20 45 39 25 70", "00 21 34-39/34-70", "50 20 12 45 57 39 07 34",
		"61 30 02 34,06 38 67", "10-60,14 17 47 58 39", "01 10 21-26/22 40 62-69", "10 21 69/34-09", "10-09/15 37 55-50;56 77",
		"00 14 28,54 60", "50 11 33,05 27 58 39", "09-03 30 53 35 04", "90-30 04 38 64 30", "60 13 26 57 39",
		"40-49/42 84 47 04 42", "20 03 25 63 50 32-39", "09-00-60", "09-40-89", "70-00-44-08-78", "00-80/24-64/08-88",
		"08-38,13 40 73 58;88",
		// Digits and signs
		"20 42-47 29 07-02 20", "02-20-29", "02 30 62 35 09;69", "01 30 52 24,67 39 08", "49-40-06-66", "10-05-65/52-59",
		"60-10-04,33 66 39 08", "50 13 07 39 57 35 07", "00-60-29", "30 52 34 07 39 67 34 12 30", "02 30 52 35-37/39",
		"00-90", "00-90", "02-92/06-96", "40-48/04-84", "20-29/60-69/03-83/06-86", "04-38-90")
})

// decoys are near misses of the polygons that stay misses however they are
// turned or mirrored.
var decoys = sync.OnceValue(func() [][]knot {
	return parseAll(
		"40-84-48-04-40", "30-64-38-04-30", "00-90-93-03-00", "00-80-88-08-05", "00-80-88-08-04-44", "00-08-88-80-50",
		"00-09/60-69/03-63/09-69", "00-09/70-79/02-72/07-77", "00-90/20-26-76-70", "00-90/20-27/70-77/07-97",
		"00-09/00-60-65-05", "00-09/00-52-05", "00-80-08-88-00", "00-09/00-20 64 29-09", "08-04 40 84-88-08",
		"40,76 49 16 40", "42,60 82 48,02 20 42", "09-50-99/06-96", "00-68-08-60", "80 40 04 48 88", "73 40 04 48 84;54",
		"00-08-88", "00-44-08", "00-90/40-47", "00-80-88-08-00/22-62-66-26-22", "40 84 48 04 40/42 64 46 24 42",
		"30-60-63-93-96-66-69-39-36-06-03-33-30", "04-94/61-94-67", "00-70-76-06/09-89", "40-19-83-03-79-40")
})

// blobs are closed outlines that are no polygon of ours, filled or not.
var blobs = sync.OnceValue(func() [][]knot {
	return parseAll(
		"00-74-08-00", "00-74-08-00", "00-94-08-00", "40-84-48-04-40", "30-64-38-04-30",
		"40-53-83-65-78-46-18-25-03-33-40", "40-53-84-55-48-35-04-33-40", "42,60 82 48,02 20 42",
		"30-60-63-93-96-66-69-39-36-06-03-33-30", "03-53-50-94-58-55-05-03", "40-84-64-69-29-24-04-40",
		"00-90-93-03-00", "00-30-39-09-00", "04,40 84;04", "60,04 68,34 60", "00-40-44-84-88-08-00",
		"40-83-68-28-03-40", "30-90-65-05-30", "40 92 44 02 40", "40,76 49 16 40")
})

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
		from = from[:angular]
	}
	knots := append(make([]knot, 0, 5*n), pick(rng, from)...)
	a := orientation(rng)
	a.apply(knots)
	for range n - 1 {
		knots = attach(knots, pick(rng, from), between(rng, 0.4, 0.95), rng)
	}
	return fit(knots)
}

// attach adds a motif of the given size that touches or crosses the strokes
// so far. Of a few placings it takes one that keeps the character compact and
// does not run along the stroke that it meets.
func attach(knots, motif []knot, size float32, rng *rand.Rand) []knot {
	whole := extentOf(knots)
	var best affine
	least := float32(math.MaxFloat32)
	for range 3 {
		at, way := somewhere(knots, rng)
		from, own := somewhere(motif, rng)
		a := orientation(rng)
		a.x, a.y = a.x.times(size), a.y.times(size)
		a = a.moving(from, at)
		e := whole
		for _, k := range motif {
			e = e.with(a.linear(k.at).add(a.shift))
		}
		if cost := e.span() + abs(way.dot(a.linear(own).unit())); cost < least {
			best, least = a, cost
		}
	}
	n := len(knots)
	knots = append(knots, motif...)
	best.apply(knots[n:])
	return knots
}

// somewhere picks a knot or a point between two, and gives the pen's rough
// direction there.
func somewhere(knots []knot, rng *rand.Rand) (at, way point) {
	i := 1 + rng.IntN(len(knots)-1)
	if knots[i].first {
		i--
	}
	a, b := &knots[i-1], &knots[i]
	return along(a, b, pick(rng, []float32{0, 0, 0.3, 0.5, 0.5, 0.7, 1, 1})), b.at.sub(a.at).unit()
}

// cursive writes n gestures without lifting the pen: arches, cups, loops,
// cusps and runs, which tend to swing up and down as they move along a line.
func cursive(n int, rng *rand.Rand) []knot {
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
	swinging := chance(rng, 0.5)
	if swinging {
		way = point{0, -side}
	}
	for range n {
		turn, chord := between(rng, 1.4, 4.2), between(rng, 0.15, 0.55)
		if swinging {
			turn, chord = math.Pi+wobble(rng, 0.4).x, between(rng, 0.15, 0.35)
		}
		if swinging && chance(rng, 0.7) || chance(rng, 0.35) {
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
	if swinging && chance(rng, 0.25) {
		orientation(rng).apply(knots)
	}
	// Writers squeeze a long character to keep it in line with the others.
	size := extentOf(knots).size()
	stretch(1/sqrt(size.x+0.1), 1/sqrt(size.y+0.1)).apply(knots)
	return fit(knots)
}

// compound sets two parts side by side or one above the other, as syllable
// blocks, doubled letters and accents are.
func compound(rng *rand.Rand) []knot {
	part := func() []knot {
		if chance(rng, 0.2) {
			return cursive(2+rng.IntN(2), rng)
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

// beside joins two characters into one, and spoils both.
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

// marked is a polygon that a bar, a tail or a second polygon makes into
// something else.
func marked(rng *rand.Rand) []knot {
	first := rng.IntN(len(board.Polygons))
	knots := editable(allographs()[board.Polygons[first]][0])
	centre := point{0.5, 0.5}
	switch p := rng.Float32(); {
	case p < 0.2:
		other := board.Polygons[(first+1+rng.IntN(len(board.Polygons)-1))%len(board.Polygons)]
		return append(knots, allographs()[other][0]...)
	case p < 0.55:
		// No bar is level on its own: across a circle, that is theta.
		way := pick(rng, []point{{0, 1}, {0, 1}, {0.7, 0.7}, {0.7, -0.7}}).times(between(rng, 0.45, 0.75))
		knots = line(knots, centre.sub(way), centre.add(way))
		if way = way.turn(point{0, 1}); chance(rng, 0.55) {
			knots = line(knots, centre.sub(way), centre.add(way))
		}
		return knots
	case p < 0.62:
		return line(knots, centre, centre.add(wobble(rng, 0.05)))
	}
	for range 1 + rng.IntN(2) {
		at, _ := somewhere(knots[:4], rng)
		way := at.sub(centre).unit().turn(heading(wobble(rng, 0.4).x))
		knots = line(knots, at, at.add(way.times(between(rng, 0.3, 0.7))))
	}
	return knots
}
