package lab

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// The objects of the jumps task are stones. A stone's features are x, y, a flag
// that only the starting stone has, and its colour, one-hot. These are their columns.
const (
	stoneStart  = 2
	stoneColour = 3

	// pondSide is wide enough that equal distances are rare.
	pondSide = 100
)

var stoneFeatures = slices.Concat([]string{"x", "y", "start"}, colours)

func drawStones(rng *rand.Rand, objects int) nn.Matrix {
	set := nn.NewMatrix(objects, len(stoneFeatures))
	for i := range objects {
		stone := set.Row(i)
		for axis := range stoneStart {
			stone[axis] = float32(rng.IntN(pondSide))
		}
		stone[stoneColour+rng.IntN(len(colours))] = 1
	}
	set.Row(rng.IntN(objects))[stoneStart] = 1
	return set
}

// jump returns the colour reached by jumping to the closest other stone, size.Jumps
// times. It reports a tie if a stone on the way has two closest neighbours.
func jump(set nn.Matrix, size Size) (answer float64, tied bool) {
	at := 0
	for set.Row(at)[stoneStart] == 0 {
		at++
	}
	for range size.Jumps {
		least, closest, equals := float32(math.Inf(1)), 0, 0
		for i := range set.Rows {
			switch d := distance(set.Row(at)[:stoneStart], set.Row(i)[:stoneStart]); {
			case i == at:
			case d < least:
				least, closest, equals = d, i, 0
			case d == least:
				equals++
			}
		}
		at, tied = closest, tied || equals > 0
	}
	return float64(nn.Argmax(set.Row(at)[stoneColour:])), tied
}
