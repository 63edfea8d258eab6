package lab

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// The objects of max-difference and furthest-pair are treasures. A treasure's features
// are 8 coordinates, its value, and its colour, one-hot. These are their columns.
const (
	treasureValue  = 8
	treasureColour = 9
)

// maxValue is the most that a treasure is worth. The least is 0.
const maxValue = 100

const maxCoordinate = 20

var (
	colours          = []string{"red", "orange", "yellow", "green", "blue", "purple"}
	treasureFeatures = slices.Concat([]string{"x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "value"}, colours)
)

func drawTreasures(rng *rand.Rand, objects int) nn.Matrix {
	set := nn.NewMatrix(objects, len(treasureFeatures))
	for i := range objects {
		treasure := set.Row(i)
		for axis := range treasureValue {
			treasure[axis] = float32(rng.IntN(maxCoordinate + 1))
		}
		treasure[treasureValue] = float32(rng.IntN(maxValue + 1))
		treasure[treasureColour+rng.IntN(len(colours))] = 1
	}
	return set
}

func maxDifference(set nn.Matrix, _ Size) (answer float64, tied bool) {
	least, most := float32(maxValue), float32(0)
	for i := range set.Rows {
		value := set.Row(i)[treasureValue]
		least, most = min(least, value), max(most, value)
	}
	return float64(most - least), false
}

// furthestPair returns the colours of the two treasures furthest apart. Equally
// distant pairs are a tie only if their colours differ.
func furthestPair(set nn.Matrix, _ Size) (answer float64, tied bool) {
	furthest, class := float32(-1), 0
	for i := range set.Rows {
		for j := range i {
			a, b := set.Row(i), set.Row(j)
			d := distance(a[:treasureValue], b[:treasureValue])
			if d < furthest {
				continue
			}
			pair := colourPair(nn.Argmax(a[treasureColour:]), nn.Argmax(b[treasureColour:]))
			if d > furthest {
				furthest, class, tied = d, pair, false
			}
			tied = tied || pair != class
		}
	}
	return float64(class), tied
}

// colourPair returns the index in [colourPairs] of two colours, in either order.
func colourPair(a, b int) int {
	a, b = min(a, b), max(a, b)
	return b*(b+1)/2 + a
}

// colourPairs returns the names of the unordered pairs of colours.
func colourPairs() []string {
	var names []string
	for b, second := range colours {
		for _, first := range colours[:b+1] {
			names = append(names, first+"-"+second)
		}
	}
	return names
}
