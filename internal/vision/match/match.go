// Package match measures how far one glyph is from another, in the three ways
// of section 2.5 of the analogy paper that need no training.
//
// Distances share a scale: copies of one drawing lie below 1, and different
// drawings above. They are symmetric, read only the glyphs' patches, and are
// safe for concurrent use.
package match

import (
	"math"

	"github.com/likewise/likewise/internal/vision/glyph"
)

const size = glyph.PatchSize

type patch = [size * size]float32

// squaredUnit is the mean squared difference of pixels that best separates copies from different
// drawings.
const squaredUnit = 0.044

// Pixels returns 0 if a and b are equal to 8 bits, and +Inf otherwise.
func Pixels(a, b *glyph.Glyph) float64 {
	level := func(ink float32) int { return int(float64(ink)*0xff + 0.5) }
	for i := range a.Patch {
		if level(a.Patch[i]) != level(b.Patch[i]) {
			return math.Inf(1)
		}
	}
	return 0
}

// Squared returns the mean squared distance between the pixels of a and b, as a
// multiple of the threshold for copies, squared. The last squaring changes no
// ranking: it makes a tolerance about as strict here as for [Homography].
func Squared(a, b *glyph.Glyph) float64 {
	var sum float64
	for i := range a.Patch {
		d := float64(a.Patch[i] - b.Patch[i])
		sum += d * d
	}
	mean := sum / (size * size * squaredUnit)
	return mean * mean
}
