package lab

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// A stone is its place, a flag that is set on the start alone, and its colour as one flag of six.
const (
	stoneStart  = 2
	stoneColour = 3

	// pondSide is wide enough that equal distances are rare.
	pondSide = 100
)

var stoneFeatures = slices.Concat([]string{"x", "y", "start"}, colours)

func drawStones(rng *rand.Rand, objects int) nn.Matrix {
	universe := nn.NewMatrix(objects, len(stoneFeatures))
	for i := range objects {
		stone := universe.Row(i)
		for axis := range stoneStart {
			stone[axis] = float32(rng.IntN(pondSide))
		}
		stone[stoneColour+rng.IntN(len(colours))] = 1
	}
	universe.Row(rng.IntN(objects))[stoneStart] = 1
	return universe
}

// jump counts a tie wherever a stone on the way has two closest neighbours.
func jump(universe nn.Matrix, size Size) (answer float64, tied bool) {
	at := 0
	for universe.Row(at)[stoneStart] == 0 {
		at++
	}
	for range size.Jumps {
		least, closest, equals := float32(math.Inf(1)), 0, 0
		for i := range universe.Rows {
			switch d := distance(universe.Row(at)[:stoneStart], universe.Row(i)[:stoneStart]); {
			case i == at:
			case d < least:
				least, closest, equals = d, i, 0
			case d == least:
				equals++
			}
		}
		at, tied = closest, tied || equals > 0
	}
	return float64(nn.Argmax(universe.Row(at)[stoneColour:])), tied
}
