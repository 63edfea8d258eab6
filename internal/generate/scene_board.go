package generate

// Boards are drawn at random, and kept only if a reader could make out every
// object, before the program runs and after.

import (
	"math"
	"math/rand/v2"
	"slices"
)

// fill draws a size for the objects, and boards that suit the program.
func (t *Scene) fill(rng *rand.Rand, s *SceneSettings) bool {
	t.size, t.pitch = 0.3+0.5*rng.Float64(), 1
	switch {
	case t.layout == "single" && !t.counts():
		t.size *= 6
	case !t.onGrid():
		t.size, t.pitch = 2*t.size, 2
	}
	t.inputs, t.outputs = nil, nil
	for misses := 0; len(t.inputs) <= s.Examples; misses++ {
		input := t.board(rng, s.Objects)
		output, sure := t.run(t.Program, input)
		if sure && len(output) > 0 && t.drawable(output) && t.drawable(input) && !hidesOne(input) && !t.same(input, output) &&
			!slices.ContainsFunc(t.inputs, func(other []item) bool { return t.same(input, other) }) {
			t.inputs, t.outputs, misses = append(t.inputs, input), append(t.outputs, output), 0
		} else if misses > boardTries {
			return false
		}
	}
	return true
}

// hidesOne reports whether two objects lie exactly on each other. In an output they would be one.
func hidesOne(board []item) bool {
	for i, o := range board {
		if slices.ContainsFunc(board[:i], o.is) {
			return true
		}
	}
	return false
}

func (t *Scene) board(rng *rand.Rand, most int) []item {
	const mostCopies = 6
	if t.counts() {
		most = min(most, 2)
	}
	if t.layout == "single" {
		most = 1
	}
	board := make([]item, 1+rng.IntN(most))
	for i := range board {
		o := t.item(rng, pick(rng, t.cast), t.size*pick(rng, []float64{0.75, 1, 1, 1.3}))
		switch {
		case t.onGrid():
			o.x, o.y = float64(rng.IntN(t.columns))+0.5, float64(rng.IntN(t.rows))+0.5
		case t.layout == "free":
			o.x, o.y = 1+rng.Float64()*float64(t.columns-2), 1+rng.Float64()*float64(t.rows-2)
		case t.counts():
			o.x, o.y = t.pitch/2, t.pitch/2
		default:
			o.x, o.y = float64(t.columns)/2, float64(t.rows)/2
		}
		if t.counts() {
			o.count += rng.IntN(mostCopies)
		}
		board[i] = o
	}
	return board
}

// drawable reports whether each object can be made out, within its cell or the
// picture and clear of the others, and whether each row of copies can be told from the rest.
func (t *Scene) drawable(board []item) bool {
	const leastLength, leastWidth, mostOfCell, gap = 20, 12, 0.9, 0.35
	copies := t.spread(board)
	reach := make([]float64, len(copies))
	for i, o := range copies {
		_, half := o.box()
		reach[i] = max(half.x, half.y)
		margin := reach[i] + (1-mostOfCell)/2
		switch {
		case 2*reach[i]*float64(t.cell) < leastLength, 2*min(half.x, half.y)*float64(t.cell) < leastWidth, !o.plainlyPosed(),
			t.onGrid() && 2*reach[i] > mostOfCell, min(o.x, o.y, float64(t.columns)-o.x, float64(t.rows)-o.y) < margin,
			o.colour != ownColours && slices.Contains(t.ground.hides, palette[o.colour].Name):
			return false
		}
		for j, p := range copies[:i] {
			apart := max(math.Abs(o.x-p.x), math.Abs(o.y-p.y))
			if t.onGrid() && apart < 1 || !t.onGrid() && apart < reach[i]+reach[j]+gap*max(reach[i], reach[j], 1) {
				return false
			}
		}
	}
	for i, o := range board {
		if t.counts() && slices.ContainsFunc(board[:i], func(p item) bool { return p.art == o.art && p.colour == o.colour }) {
			return false
		}
	}
	return true
}

// plainlyPosed reports whether o is stretched along just one axis or diagonal,
// and within the limits of the world.
func (o item) plainlyPosed() bool {
	const most = 4.01 // times the length, or the proportions
	m, area := o.pose, math.Abs(determinant(o.pose))
	xx, xy, yy := m[0]*m[0]+m[1]*m[1], m[0]*m[2]+m[1]*m[3], m[2]*m[2]+m[3]*m[3]
	return (near(xy, 0) || near(xx, yy)) && (xx+yy)/area < most+1/most && max(area, 1/area) < most*most
}
