package vision

import (
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// Backdrop returns pixels as they would be with nothing drawn on them, however
// their colour or light changes from place to place. Unlike [Read], it never
// takes a large plain shape for a sheet on a table.
func Backdrop(pixels raster.Plane[raster.Colour]) raster.Plane[raster.Colour] {
	paper, dst := findPaper(pixels, widestRegion), raster.NewPlane[raster.Colour](pixels.W, pixels.H)
	for y := range dst.H {
		paper.interpolate(dst.Row(y), 0, y, 1)
	}
	return dst
}

func widestRegion(_ *paper, regions []region) (best region, split bool) {
	if len(regions) == 0 {
		return best, false
	}
	return slices.MaxFunc(regions, func(a, b region) int { return a.box.Dx()*a.box.Dy() - b.box.Dx()*b.box.Dy() }), false
}
