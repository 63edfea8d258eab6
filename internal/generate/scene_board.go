package generate

// Boards are sampled at random, and kept only if every object can be seen clearly, both in the input and in the
// output.

import (
	"math"
	"math/rand/v2"
	"slices"
)

// sampleBoards samples a size for the objects, and then the boards of the examples and the query. The program must change
// each board unambiguously. It reports false if too many boards in a row are unacceptable.
func (t *Scene) sampleBoards(rng *rand.Rand, s *SceneSettings) bool {
	t.size, t.spacing = 0.3+0.5*rng.Float64(), 1
	switch {
	case t.layout == "single" && !t.changesCopies():
		t.size *= 6
	case !t.onGrid():
		t.size, t.spacing = 2*t.size, 2
	}
	t.inputs, t.outputs = nil, nil
	for misses := 0; len(t.inputs) <= s.Examples; misses++ {
		input := t.sampleBoard(rng, s.Objects)
		output, sure := t.run(t.Program, input)
		visible := sure && len(output) > 0 && t.drawable(output) && t.drawable(input) && !hasDuplicate(input)
		sameAsInput := func(other []item) bool { return t.same(input, other) }
		if visible && !sameAsInput(output) && !slices.ContainsFunc(t.inputs, sameAsInput) {
			t.inputs, t.outputs, misses = append(t.inputs, input), append(t.outputs, output), 0
		} else if misses > boardTries {
			return false
		}
	}
	return true
}

// hasDuplicate reports whether two identical objects lie in the same place, where they would look like one.
func hasDuplicate(board []item) bool {
	for i, o := range board {
		if slices.ContainsFunc(board[:i], o.is) {
			return true
		}
	}
	return false
}

// sampleBoard samples an input board of 1 to most objects.
func (t *Scene) sampleBoard(rng *rand.Rand, most int) []item {
	const mostCopies = 6
	if t.changesCopies() {
		most = min(most, 2)
	}
	if t.layout == "single" {
		most = 1
	}
	board := make([]item, 1+rng.IntN(most))
	for i := range board {
		o := t.newItem(rng, pick(rng, t.cast), t.size*pick(rng, []float64{0.75, 1, 1, 1.3}))
		switch {
		case t.onGrid():
			o.x, o.y = float64(rng.IntN(t.columns))+0.5, float64(rng.IntN(t.rows))+0.5
		case t.layout == "free":
			o.x, o.y = 1+rng.Float64()*float64(t.columns-2), 1+rng.Float64()*float64(t.rows-2)
		case t.changesCopies():
			o.x, o.y = t.spacing/2, t.spacing/2
		default:
			o.x, o.y = float64(t.columns)/2, float64(t.rows)/2
		}
		if t.changesCopies() {
			o.count += rng.IntN(mostCopies)
		}
		board[i] = o
	}
	return board
}

// drawable reports whether every object is large enough to recognise, lies within its cell or the picture, and is
// clear of the others. If the program counts copies, no two rows of copies may have the same shape and colour.
func (t *Scene) drawable(board []item) bool {
	const (
		leastLength, leastWidth = 20, 12 // of an object's box, in pixels
		mostOfCell              = 0.9    // the share of a cell's side that an object may span
		gap                     = 0.35   // off a grid, the least space between objects, in half-sizes of the larger
	)
	copies := t.expandCopies(board)
	reach := make([]float64, len(copies))
	for i, o := range copies {
		_, half := o.box()
		reach[i] = max(half.x, half.y)
		margin := reach[i] + (1-mostOfCell)/2
		tooSmall := 2*reach[i]*float64(t.cell) < leastLength || 2*min(half.x, half.y)*float64(t.cell) < leastWidth
		tooLarge := t.onGrid() && 2*reach[i] > mostOfCell
		offBoard := min(o.x, o.y, float64(t.columns)-o.x, float64(t.rows)-o.y) < margin
		invisible := o.colour != ownColours && slices.Contains(t.background.hides, palette[o.colour].Name)
		if tooSmall || tooLarge || offBoard || invisible || !o.hasValidPose() {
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
		if t.changesCopies() && slices.ContainsFunc(board[:i], func(p item) bool { return p.art == o.art && p.colour == o.colour }) {
			return false
		}
	}
	return true
}

// hasValidPose reports whether the scene world can describe o's pose: any stretch must be along an axis or a
// diagonal, and neither the stretch nor the change of size may be more than fourfold.
func (o item) hasValidPose() bool {
	const most = 4.01 // a factor of 4, with room for rounding error
	m, area := o.pose, math.Abs(o.pose.Determinant())
	xx, xy, yy := m[0]*m[0]+m[1]*m[1], m[0]*m[2]+m[1]*m[3], m[2]*m[2]+m[3]*m[3]
	return (near(xy, 0) || near(xx, yy)) && (xx+yy)/area < most+1/most && max(area, 1/area) < most*most
}
