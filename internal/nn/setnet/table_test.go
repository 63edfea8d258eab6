package setnet

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/nn"
)

func newKnapsack(items nn.Matrix, capacity int) knapsack {
	return knapsack{items, nn.NewMatrix(items.Rows, itemOutputs), nn.NewMatrix(items.Rows+1, capacity+1)}
}

func TestWholeSizesGiveTheBestSubset(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		items, capacity := nn.NewMatrix(1+rng.IntN(6), itemOutputs), rng.IntN(20)
		for i := range items.Rows {
			items.Row(i)[itemSize], items.Row(i)[itemWorth] = float32(rng.IntN(12))/columnsPerUnit, float32(rng.IntN(9))
		}
		var want float32
		for subset := range 1 << items.Rows {
			var size, worth float32
			for i := range items.Rows {
				if subset>>i&1 == 1 {
					size, worth = size+items.Row(i)[itemSize]*columnsPerUnit, worth+items.Row(i)[itemWorth]
				}
			}
			if size <= float32(capacity) {
				want = max(want, worth)
			}
		}
		if got := newKnapsack(items, capacity).fill(); got != want {
			t.Fatalf("%v within %d: got %v, want %v", items, capacity, got, want)
		}
	}
}

// The answer is linear in one input between kinks, so its slope on at least one side is the derivative.
func TestTheTablesSlopesAreItsDerivatives(t *testing.T) {
	const capacity, step = 14, 1e-3
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		items := nn.NewMatrix(5, itemOutputs)
		for i := range items.Data {
			items.Data[i] = 0.1 + rng.Float32()
		}
		k := newKnapsack(items, capacity)
		answer := k.fill()
		k.differentiate(nn.NewMatrix(k.best.Rows, k.best.Cols))
		for i, x := range items.Data {
			miss := func(step float32) float64 {
				items.Data[i] = x + step
				defer func() { items.Data[i] = x }()
				return math.Abs(float64((newKnapsack(items, capacity).fill()-answer)/step - k.slopes.Data[i]))
			}
			if least := min(miss(step), miss(-step)); least > 0.01 {
				t.Fatalf("input %d of %v: the slope %v is wrong by %v", i, items, k.slopes.Data[i], least)
			}
		}
	}
}
