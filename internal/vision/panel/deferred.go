package panel

import (
	"image"
	"image/color"
)

// deferredBlock is the least [panel.block] at which drawing is deferred. Such a picture has over 2,000 pixels a side,
// and takes some tens of megabytes.
const deferredBlock = 6

// A deferred is a large picture that is drawn when its pixels are first asked for. Most drawn answers are only
// read again, to be weighed, and for that the working size is enough.
type deferred struct {
	bounds image.Rectangle
	full   func() *image.RGBA
	// reduced is the picture at the working size, at which each pixel stands for block by block of the full one's.
	reduced *image.RGBA
	block   int
}

func (d *deferred) Bounds() image.Rectangle        { return d.bounds }
func (d *deferred) ColorModel() color.Model        { return color.RGBAModel }
func (d *deferred) At(x, y int) color.Color        { return d.full().At(x, y) }
func (d *deferred) RGBA64At(x, y int) color.RGBA64 { return d.full().RGBA64At(x, y) }
func (d *deferred) Opaque() bool                   { return d.full().Opaque() }
