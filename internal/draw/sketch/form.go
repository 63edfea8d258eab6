package sketch

import (
	"bytes"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/task/board"
)

const (
	ring = "40 84 48 04 40"
	box  = "00-80-88-08-00"
)

// allographs holds the ways to write each known shape, the tidy one first, in the notation of [parse].
var allographs = sync.OnceValue(func() map[string][][]knot {
	return map[string][][]knot{
		"circle":   parseAll(ring),
		"square":   parseAll(box),
		"triangle": parseAll("40-87-07-40"),
		"delta":    parseAll("47-00-80-47"),
		"b": parseAll("00-09/05 34 56 39 08", "00-09/06 35 57 39 09", "00-09/05-35 57 39-09", "10-07 29 57 35 06",
			"00-09/05 24 45 47 29 08", "00-09/05 44 66 49 08", "10-19/15 44 66 49 08", "07 22 10 02-07 29 47 45,65"),
		"d": parseAll("50-59/55 24 06 29 58", "50-59/56 25 07 29 59", "50-59/55-25 07 29-59", "50-58 69 78/55 24 06 29 57",
			"60-49/55 25 08 29 47", "60-69/65 24 06 29 68", "45 15 07 29 46-40;49", "55 24 06 29 56-50;57 79"),
		"e": parseAll("04-74,40 04 49 78", "04-64,30 04 39 68", "04 44 62 30 04 39 77", "06 44 51 30 15 39 77",
			"04-84,71 40 04 28 59 88", "13 44 62 40 05 39 68", "05-73,30 04 49 87", "03-53,30 03 06 39 58"),
		"g": parseAll("51 20 02 25 54/50-57 39 08", "41 20 02 24 43/40-47 29 07", "50 20 02 24 53/50-58 39 19 07",
			"51 30 12 34 52/50-47 29 08 26 64", "41 20 02 23 42/40-48 29 17 45 64", "50-20 02 24-54/50-57 39-19",
			"20 42 24 02 20/30-60/14 15 46 58 29 07 15", "61 30 02 35 63/60-67 39 07"),
		"k": parseAll("00-09/43-06/15-59", "00-09/43-06-49", "00-09/51-05-59", "00-09/60-05/24-69", "00-09/44-07/16-49",
			"00-09/06 33 54 36 06;59", "10-09/53 35 06,37 59", "10-19/62-06-69", "00-09/42 24 05,26 38 59"),
		"m": parseAll("00-07/02 20 42-47/42 60 82-87", "00-08/03 20 43-48/43 60 83-88", "07-02 20 42-47/42 60 82-87",
			"00-06/02 30 52-56/52 70 92-96", "01 10 21-17/23 40 52-47/53 80 92-87", "00-07/01-31 42-46/42 51-71 82-87",
			"00-07,13 30 42-47,53 70 82-86 97", "08 12 20 45,60 82 88"),
		"r": parseAll("00-08/03 20 51", "00-09/03 21 50", "00-09/02 20 40", "00-08/04 31 50 72", "00-19,13 30 61",
			"01 10 21-28/23 40 71", "09-02 20 51/00-02", "00-09/02 11-51", "00-18-23 41 70"),
		"s": parseAll("61 30 02 34 67 39 08", "50 20 02 34 57 29 08", "70 30 03 45 77 39 08", "61 40 22 45 57 29 07",
			"60-20 02 24-44 66 48-08", "52 30 11 34 67 39 07", "50 12 24 56 38 09", "71 40 12 44 76 48 07"),
		"u": parseAll("00-05 38 65/60-68", "00-05 38 65-60", "00-06 28 56-50;57 78", "00-06 28-48 66-60", "10 06 28 65 70/70-67 88",
			"00-06 28 66/60-69", "00-04 47 84-80", "00-07 29 57/50-59", "01 10-16 38 66-60/66-68-88"),
		"w": parseAll("00-27-41-67-80", "00-28-43-68-90", "00-26-40-66-80", "00-04 27 43,67 84-80", "00-18-44-78-80",
			"10 04 27 53,77 94 80", "00-27-53-77-90", "00-06 28 46-42;46 68 86-80"),
		"x": parseAll("00-78/70-08", "00-88/80-08", "00-69/60-09", "00-86/80-06", "01 10 44 68 87/70-08",
			"01 20 44 28 07/81 60 44 68 87", "10-68/80 44 09", "00 43 78/70 34 18"),
		"z": parseAll("00-70-08-78", "00-60-08-88", "10-80-07-97", "00-70-08-78/14-64", "00-60-09-69",
			"01 20 41 70;08,27 58 87", "02-00-70-08-78-76", "00 31 70;08,47 88"),
		"theta": parseAll("30 64 38 04 30/04-64", "20 42-46 28 06-02 20/04-44", "30 62 67 39 07 02 30/05-65",
			"40 74 48 14 40/04-84", "40 63 57 29 06 12 40/14-64", "40 84 48 04 40/04-84", "30 64 38 04 30/04 23 45 64",
			"20 53 56 39 06 03 20/04-54"),
		"pi": parseAll("00-80/20-27/60-66 77 87", "00-80/20-28/60-68", "01 20-90/30 24 07/60-65 77 96", "02 20 51 90/30-18/61-67 88",
			"00-90/30-26/60-76", "01 40 91/30 35 18/60 65 88", "00-80/30 24 18/50-56 78 87", "10-80/30-35 17 06/60-65 87 96"),
		"tau": parseAll("00-70/30-36 58 77", "01 20-80/40-46 58 77", "02 20-80/40 36 48 67", "00-80/40-47 59 78",
			"01 20 51 80/41-37 59", "00-60/30-37 48-68", "01 10-70/40-48 59 69", "01-80/40 35 57 76"),
		"psi": parseAll("01-03 46 83-81/40-49", "00-02 35 62-60/30-39", "01 12 24 45 64 72 81/40-49", "01-11-14 25-55 64-61-81/40-49",
			"01-05-65-61/30-39", "02 13 15 47 75 72/50-39", "00 13 44 73 80/40-49", "02-04 36 64-62/30-39", "00-03 25-45 63-60/31-39"),
	}
})

// Plain returns the tidy form of a known shape. Any other name gets an
// invented character of its own, always the same and never a simple one.
func Plain(shape string) Drawing {
	if forms, ok := allographs()[shape]; ok {
		return Drawing{knots: forms[0]}
	}
	h := fnv.New64a()
	h.Write([]byte(shape))
	rng := rand.New(rand.NewPCG(h.Sum64(), 0))
	return Drawing{knots: beside(assemble(2, rng), assemble(2, rng), rng)}
}

// Form returns one of the ways in which people write a known shape, or Plain
// for any other name.
func Form(shape string, rng *rand.Rand) Drawing {
	forms, ok := allographs()[shape]
	if !ok {
		return Plain(shape)
	}
	knots := editable(pick(rng, forms))
	if slices.Contains(board.Polygons, shape) {
		return polygon(shape, knots, rng)
	}
	stretch(factor(wobble(rng, 0.12).x), 1).apply(knots)
	if chance(rng, 0.08) {
		knots = serifed(knots)
	}
	return Drawing{knots: fit(knots)}
}

// polygon varies the tidy form of a polygon, in place.
func polygon(shape string, knots []knot, rng *rand.Rand) Drawing {
	w := wobble(rng, 1)
	a := stretch(factor(0.13*w.x), 1)
	switch shape {
	case "circle":
		if chance(rng, 0.15) {
			knots = faceted(10+rng.IntN(12), rng)
		}
		// Turning it first moves the place where the pen closes it.
		rotation(heading(between(rng, 0, 2*math.Pi))).apply(knots)
		a.x.x = factor(0.08 * w.x)
	case "triangle", "delta":
		a.y.x = 0.07 * w.y
	}
	a.apply(knots)
	if shape != "circle" && chance(rng, 0.15) {
		knots = rounded(knots, between(rng, 0.04, 0.18))
	}
	filled := chance(rng, 0.15)
	if !filled && chance(rng, 0.15) {
		first, last := &knots[0], &knots[len(knots)-1]
		first.at = first.at.add(wobble(rng, 0.015))
		last.at = last.at.add(last.in.unit().times(between(rng, -0.09, 0.1)))
	}
	return Drawing{fit(knots), filled}
}

// faceted is a circle of n straight pieces, as a mouse or a plotter draws it.
func faceted(n int, rng *rand.Rand) []knot {
	knots := make([]knot, n+1)
	for i := range n {
		knots[i].at = heading(2 * math.Pi * float32(i) / float32(n)).times(0.5).add(wobble(rng, 0.008))
	}
	knots[0].first, knots[n].at = true, knots[0].at
	setHandles(knots, bytes.Repeat([]byte{'-'}, n+1))
	return knots
}

// serifed adds a bar, as in print, to each upright end of a stroke at the top
// or the foot of the unit square.
func serifed(knots []knot) []knot {
	for s := range strokes(knots) {
		for _, k := range [...]knot{s[0], s[len(s)-1]} {
			if h := k.in.add(k.out); !closed(s) && abs(h.y) > abs(h.x) && abs(k.at.y-0.5) > 0.35 {
				knots = line(knots, k.at.sub(point{0.1, 0}), k.at.add(point{0.1, 0}))
			}
		}
	}
	return knots
}

// line appends a straight stroke.
func line(knots []knot, from, to point) []knot {
	h := to.sub(from).times(1.0 / 3)
	return append(knots, knot{at: from, out: h, first: true}, knot{at: to, in: h.times(-1)})
}
