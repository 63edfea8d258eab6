package grid

// OneIf returns 1 if b is true, and otherwise 0.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// CostIf returns a cost if b is true, and otherwise 0.
func CostIf(b bool, cost float64) float64 { return cost * float64(OneIf(b)) }

// Abs returns the absolute value of n.
func Abs(n int) int { return max(n, -n) }

// Sign returns -1, 0 or 1.
func Sign(n int) int { return min(max(n, -1), 1) }

// If returns yes if b is true, and otherwise no.
func If[T any](b bool, yes, no T) T {
	if b {
		return yes
	}
	return no
}

// Mix is SplitMix64's finaliser: a hash of a number that is the same in every process.
func Mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Frequencies returns, for each of some values, how many of them are equal to it.
func Frequencies[T ~int | ~int32](values []T) []T {
	counts, frequencies := make(map[T]T), make([]T, len(values))
	for _, v := range values {
		counts[v]++
	}
	for i, v := range values {
		frequencies[i] = counts[v]
	}
	return frequencies
}
