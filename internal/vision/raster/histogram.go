package raster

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
