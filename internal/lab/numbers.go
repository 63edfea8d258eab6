package lab

import (
	"math/bits"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

const (
	maxSummand = 200

	// maxSummands bounds a set of subset-sum. Half the samples must have no zero sum, and larger such sets are too rare to draw.
	maxSummands = 12
)

// drawSummands draws a set for subset-sum, with either answer equally likely. Most sets
// whose zero sum is easy to spot are thrown away, so that a network gains little by spotting them.
func drawSummands(rng *rand.Rand, objects int) nn.Matrix {
	set := nn.NewMatrix(objects, 1)
	yes := rng.IntN(2) == 1
	for {
		for i := range set.Data {
			set.Data[i] = float32(rng.IntN(2*maxSummand+1) - maxSummand)
		}
		terms, keep := smallestZeroSum(set.Data), 1.0
		switch terms {
		case 1:
			keep = 0.1
		case 2, objects:
			keep = 0.05
		}
		if yes == (terms > 0) && rng.Float64() < keep {
			return set
		}
	}
}

// smallestZeroSum returns the size of the smallest non-empty subset that sums
// to zero, or 0 if there is none. A Gray code visits the subsets, so that each
// differs from the last by one number.
func smallestZeroSum(numbers []float32) int {
	var subset uint
	var sum float32
	smallest := 0
	for step := uint(1); step < 1<<len(numbers); step++ {
		i := bits.TrailingZeros(step)
		if subset ^= 1 << i; subset&(1<<i) != 0 {
			sum += numbers[i]
		} else {
			sum -= numbers[i]
		}
		if sum == 0 && (smallest == 0 || bits.OnesCount(subset) < smallest) {
			smallest = bits.OnesCount(subset)
		}
	}
	return smallest
}

func subsetSum(set nn.Matrix, _ Size) (answer float64, tied bool) {
	return float64(min(smallestZeroSum(set.Data), 1)), false
}

// drawReals draws numbers from -1 to 1.
func drawReals(rng *rand.Rand, objects int) nn.Matrix {
	set := nn.NewMatrix(objects, 1)
	for i := range set.Data {
		set.Data[i] = 2*rng.Float32() - 1
	}
	return set
}

// pairSquares expands the square: Σᵢⱼ(xᵢ−xⱼ)² = 2nΣx² − 2(Σx)².
func pairSquares(set nn.Matrix, _ Size) (answer float64, tied bool) {
	var sum, squares float64
	for _, x := range set.Data {
		sum += float64(x)
		squares += float64(x) * float64(x)
	}
	return 2 * (float64(set.Rows)*squares - sum*sum), false
}
