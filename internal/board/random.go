package board

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/program"
)

// Random returns a board of 1 to most objects, each in a cell of its own.
func Random(rng *rand.Rand, shapes []string, most int) []Object {
	objects := make([]Object, 1+rng.IntN(most))
	cells := rng.Perm(Cells)
	for i := range objects {
		objects[i] = At(shapes[rng.IntN(len(shapes))], cells[i])
	}
	return Set(objects)
}

// A Pair is a board and what a program makes of it.
type Pair struct{ Input, Output []Object }

// RandomPair runs p on a random board.
func RandomPair(rng *rand.Rand, p program.Program, shapes []string, most int) Pair {
	input := Random(rng, shapes, most)
	return Pair{input, Run(p, input)}
}

// Crowded reports whether two objects of a set share a cell, so that a picture
// of it would show one on top of the other.
func Crowded(set []Object) bool {
	cells := slices.CompactFunc(slices.Clone(set), func(a, b Object) bool { return a.Cell() == b.Cell() })
	return len(cells) < len(set)
}
