package lab

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// A treasure is its coordinates, its value, and its colour as one flag of six.
const (
	TreasureValue  = 8
	TreasureColour = 9
)

// MaxValue is the most that a treasure is worth. The least is 0.
const MaxValue = 100

const maxCoordinate = 20

var (
	colours          = []string{"red", "orange", "yellow", "green", "blue", "purple"}
	treasureFeatures = slices.Concat([]string{"x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "value"}, colours)
)

func drawTreasures(rng *rand.Rand, objects int) nn.Matrix {
	universe := nn.NewMatrix(objects, len(treasureFeatures))
	for i := range objects {
		treasure := universe.Row(i)
		for axis := range TreasureValue {
			treasure[axis] = float32(rng.IntN(maxCoordinate + 1))
		}
		treasure[TreasureValue] = float32(rng.IntN(MaxValue + 1))
		treasure[TreasureColour+rng.IntN(len(colours))] = 1
	}
	return universe
}

func maxDifference(universe nn.Matrix, _ Size) (answer float64, tied bool) {
	least, most := float32(MaxValue), float32(0)
	for i := range universe.Rows {
		value := universe.Row(i)[TreasureValue]
		least, most = min(least, value), max(most, value)
	}
	return float64(most - least), false
}

// furthestPair counts a tie only between pairs that differ in their colours.
func furthestPair(universe nn.Matrix, _ Size) (answer float64, tied bool) {
	furthest, class := float32(-1), 0
	for i := range universe.Rows {
		for j := range i {
			a, b := universe.Row(i), universe.Row(j)
			d := distance(a[:TreasureValue], b[:TreasureValue])
			if d < furthest {
				continue
			}
			pair := ColourPair(nn.Argmax(a[TreasureColour:]), nn.Argmax(b[TreasureColour:]))
			if d > furthest {
				furthest, class, tied = d, pair, false
			}
			tied = tied || pair != class
		}
	}
	return float64(class), tied
}

// ColourPair returns the index in [ColourPairs] of two colours, in either order.
func ColourPair(a, b int) int {
	a, b = min(a, b), max(a, b)
	return b*(b+1)/2 + a
}

// ColourPairs returns the names of the unordered pairs of colours.
func ColourPairs() []string {
	var names []string
	for b, second := range colours {
		for _, first := range colours[:b+1] {
			names = append(names, first+"-"+second)
		}
	}
	return names
}
