package lab

import (
	"math/bits"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

const (
	maxTerm = 200

	// maxTerms is where sets with no zero sum, half the samples, grow too rare to draw.
	maxTerms = 12
)

// drawTerms draws either answer with equal chance. Most sets whose zero sum is
// easy to spot are thrown away, so that a network gains little by spotting them.
func drawTerms(rng *rand.Rand, objects int) nn.Matrix {
	universe := nn.NewMatrix(objects, 1)
	yes := rng.IntN(2) == 1
	for {
		for i := range universe.Data {
			universe.Data[i] = float32(rng.IntN(2*maxTerm+1) - maxTerm)
		}
		terms, keep := smallestZeroSum(universe.Data), 1.0
		switch terms {
		case 1:
			keep = 0.1
		case 2, objects:
			keep = 0.05
		}
		if yes == (terms > 0) && rng.Float64() < keep {
			return universe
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

func subsetSum(universe nn.Matrix, _ Size) (answer float64, tied bool) {
	return float64(min(smallestZeroSum(universe.Data), 1)), false
}

// drawReals draws numbers from -1 to 1.
func drawReals(rng *rand.Rand, objects int) nn.Matrix {
	universe := nn.NewMatrix(objects, 1)
	for i := range universe.Data {
		universe.Data[i] = 2*rng.Float32() - 1
	}
	return universe
}

// pairSquares expands the square: Σᵢⱼ(xᵢ−xⱼ)² = 2nΣx² − 2(Σx)².
func pairSquares(universe nn.Matrix, _ Size) (answer float64, tied bool) {
	var sum, squares float64
	for _, x := range universe.Data {
		sum += float64(x)
		squares += float64(x) * float64(x)
	}
	return 2 * (float64(universe.Rows)*squares - sum*sum), false
}
