package raster

import (
	"cmp"
	"slices"
)

type number interface{ int | float32 | float64 }

// Abs returns the absolute value of v.
func Abs[T number](v T) T { return max(v, -v) }

// Clamp returns the value from low to high that is nearest to v.
func Clamp[T number](v, low, high T) T { return min(max(v, low), high) }

// Outwards returns the ith of 0, -1, 1, -2, 2 and so on, for trying the nearest offsets first.
func Outwards(i int) int { return (i + 1) / 2 * (1 - i%2*2) }

// Quantile sorts values and returns the one that the given share lies below, or zero if there are none.
func Quantile[T cmp.Ordered](values []T, share float64) T {
	if len(values) == 0 {
		var zero T
		return zero
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}

// A Histogram counts 8-bit values.
type Histogram [256]int32

// Quantile returns the value that the given share lies below, or 0 if there are none.
func (h *Histogram) Quantile(share float64) int {
	var total int32
	for _, n := range h {
		total += n
	}
	rest := int32(share * float64(total))
	for v, n := range h {
		rest -= n
		if rest < 0 {
			return v
		}
	}
	return 0
}
