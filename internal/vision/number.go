package vision

import (
	"cmp"
	"slices"
)

func abs(n int) int { return max(n, -n) }

func clamp[T cmp.Ordered](v, lo, hi T) T { return min(max(v, lo), hi) }

// zigzag counts outwards from zero: 0, -1, 1, -2, 2 and so on.
func zigzag(i int) int { return (i + 1) / 2 * (1 - i%2*2) }

// quantile sorts values and returns the one that the given share lies below,
// or zero if there are none.
func quantile[T cmp.Ordered](values []T, share float64) T {
	if len(values) == 0 {
		var zero T
		return zero
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
