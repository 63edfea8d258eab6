package panel

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// smallSide is the side, in pixels, below which a panel is traced at twice its size: the gaps between its lines are
// then too narrow for whole pixels to fit in.
const smallSide = 96

// zoom returns the factor by which the panel's pixels are enlarged to be traced.
func (p *panel) zoom() float64 {
	if geom.LongSide(p.inside) < smallSide {
		return 2
	}
	return 1
}

// doubled returns a picture at twice its size.
func doubled(pixels raster.Plane[raster.Colour]) raster.Plane[raster.Colour] {
	small, large := raster.Picture(pixels), image.NewRGBA(image.Rect(0, 0, 2*pixels.W, 2*pixels.H))
	draw.BiLinear.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
	return planeOf(large)
}

func planeOf(m *image.RGBA) raster.Plane[raster.Colour] {
	pixels := raster.NewPlane[raster.Colour](m.Rect.Dx(), m.Rect.Dy())
	for i := range pixels.Pix {
		pixels.Pix[i] = raster.Load(m.Pix[4*i:])
	}
	return pixels
}
