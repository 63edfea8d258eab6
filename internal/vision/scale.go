package vision

// A large picture is read at a working size: averaged over square blocks.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// fullSide is the side of the largest picture that is read as it is.
	fullSide = 512

	// The block grows as this power of the side. Were it 1, every working
	// picture would be as small, but a one-pixel stroke in 50 megapixels would
	// keep a fourteenth of its contrast. This way it keeps a sixth.
	blockPower = 2.0 / 3

	// heavyGrain is the grain above which smoothing gains a thin stroke more
	// than it costs.
	heavyGrain = 7
)

// workingScale returns the side of a block, in source pixels.
func workingScale(size image.Point) int {
	side := math.Sqrt(float64(size.X) * float64(size.Y))
	block := int(math.Ceil(math.Pow(side/fullSide, blockPower)))
	return clamp(min(block, size.X/minSide, size.Y/minSide), 1, raster.MaxBlock)
}
