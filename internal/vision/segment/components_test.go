package segment

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNextAboveMatchesSlowTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for range 2000 {
		level, row := uint8(rng.IntN(256)), make([]uint8, 1+rng.IntN(40))
		for i := range row {
			row[i] = uint8(rng.IntN(int(level) + 1))
		}
		row[rng.IntN(len(row))] = uint8(rng.IntN(256))
		want := slices.IndexFunc(row, func(v uint8) bool { return v > level })
		if got := nextAbove(row, 0, level); got != want && (want >= 0 || got != len(row)) {
			t.Fatalf("in %v above %d: got %d, want %d", row, level, got, want)
		}
	}
}
