package vision

import (
	"image"
	"slices"
)

// Backdrop returns m as it would be with nothing drawn on it, however its colour
// or light changes from place to place. Unlike [Read], it never takes a large
// plain shape for a sheet on a table. The result's corner is (0, 0).
func Backdrop(m image.Image) *image.RGBA {
	size, read := m.Bounds().Size(), rowReader(m)
	pixels := newPlane[rgba](size.X, size.Y)
	for y := range size.Y {
		read(pixels.row(y), 0, y)
	}
	p := Page{scale: 1, isEven: func() bool { return false }, paper: findPaper(pixels, widestRegion)}
	dst := canvas{image.NewRGBA(pixels.bounds())}
	for y := range size.Y {
		p.paperRow(pixels.row(y), 0, y)
		for x, c := range pixels.row(y) {
			dst.set(x, y, c)
		}
	}
	return dst.RGBA
}

func widestRegion(_ *paper, regions []region) (best region, split bool) {
	if len(regions) == 0 {
		return best, false
	}
	return slices.MaxFunc(regions, func(a, b region) int { return a.box.Dx()*a.box.Dy() - b.box.Dx()*b.box.Dy() }), false
}
