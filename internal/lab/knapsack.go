package lab

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

// The objects of the knapsack task are items. An item's features are its weight, its
// value, and the knapsack's capacity, which is the same for all. These are their columns.
const (
	itemWeight = iota
	itemValue
	itemCapacity
)

// maxItem is the greatest weight of an item, and the greatest value. The least is 1.
const maxItem = 20

var itemFeatures = []string{"weight", "value", "capacity"}

// drawItems draws items, and a capacity from a quarter to three quarters of what so many
// items weigh on average. So some must nearly always be left out.
func drawItems(rng *rand.Rand, objects int) nn.Matrix {
	usual := objects * (1 + maxItem) / 2
	capacity := usual/4 + rng.IntN(usual/2+1)
	set := nn.NewMatrix(objects, len(itemFeatures))
	for i := range objects {
		copy(set.Row(i), []float32{float32(1 + rng.IntN(maxItem)), float32(1 + rng.IntN(maxItem)), float32(capacity)})
	}
	return set
}

func greatestValue(set nn.Matrix, _ Size) (answer float64, tied bool) {
	return pack(set, weightAndValue), false
}

func weightAndValue(item []float32) []float64 { return vector(item[itemWeight], item[itemValue]) }

// pack returns the greatest value of items that fit together, given each one's weight and value by read.
// It keeps one row of the usual table, and takes O(items × capacity) time.
func pack(set nn.Matrix, read func(item []float32) []float64) float64 {
	capacity := int(set.Row(0)[itemCapacity])
	best := make([]float64, capacity+1) // within each capacity, from the items so far
	for i := range set.Rows {
		item := read(set.Row(i))
		weight, value := int(item[0]), item[1]
		for c := capacity; c >= weight; c-- {
			best[c] = max(best[c], best[c-weight]+value)
		}
	}
	return best[capacity]
}
