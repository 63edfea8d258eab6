package grid

import "slices"

// KeepBest inserts an item into the beam of a beam search: a list of at most width items, lowest score first.
// If the beam has an item that same matches, only the one with the lower score stays. Ties go to the earlier item.
func KeepBest[T any](beam []T, item T, width int, score func(T) float64, same func(T) bool) []T {
	at, own := 0, score(item)
	for at < len(beam) && score(beam[at]) <= own {
		at++
	}
	if i := slices.IndexFunc(beam, same); i >= at {
		beam = slices.Delete(beam, i, i+1)
	} else if i >= 0 {
		return beam
	}
	beam = slices.Insert(beam, at, item)
	return beam[:min(len(beam), width)]
}
