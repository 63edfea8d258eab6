package panel

import (
	"image"
	"image/color"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// sample returns the panel's ink.
func (p *panel) sample() *figure.Ink {
	const side = figure.InkSide
	ink := new(figure.Ink)
	step := geom.LongSide(p.inside) / side
	corner := p.centre.Sub(geom.V(step, step).Times(side / 2))
	for i := range ink.Colours {
		c := p.meanAround(corner.Add(geom.PixelCentre(i%side, i/side).Times(step)), step/4)
		ink.Colours[i] = color.NRGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 0xff}
	}
	for _, at := range p.puzzle.traced().Lines(p.index) {
		at = at.Times(1 / p.zoom()).Sub(corner).Times(1 / step)
		ink.Lines[raster.Clamp(int(at.Y), 0, side-1)*side+raster.Clamp(int(at.X), 0, side-1)] = true
	}
	return ink
}

// meanAround averages the pixels at the corners of a square, given its centre and half its side.
func (p *panel) meanAround(at geom.Vec, half float64) raster.Colour {
	pixel := func(x, y float64) raster.Colour {
		if q := image.Pt(int(at.X+x), int(at.Y+y)); q.In(p.pixels.Bounds()) {
			return p.pixels.At(q.X, q.Y)
		}
		return raster.White
	}
	const evenly = 128
	above, below := raster.Mix(pixel(-half, -half), pixel(half, -half), evenly), raster.Mix(pixel(-half, half), pixel(half, half), evenly)
	return raster.Mix(above, below, evenly)
}
