package glyph

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Glyph is the drawing in column X and row Y of a page.
type Glyph struct {
	X, Y  int
	Patch [PatchSize * PatchSize]float32 // see [Patch]; upright if the skew is known

	page   *Page
	ink    raster.Component
	pen    float64        // the width of its strokes, in working pixels
	cutout func() *cutout // computed when first drawn
}

// Side returns g's longer side, in the pixels that it was read at.
func (g *Glyph) Side() float64 { return geom.LongSide(g.ink.Box) }

// surroundings returns g's pixels, and the background within reach of them.
func (g *Glyph) surroundings(reach int) []raster.Run {
	others := slices.Clone(g.page.strays)
	for _, other := range g.page.Glyphs {
		if other != g {
			others = append(others, other.ink)
		}
	}
	return g.page.picture.Surroundings(g.ink, others, reach)
}

// Bounds returns the box around g, in its picture's own pixels.
func (g *Glyph) Bounds() image.Rectangle { return g.page.picture.SourceBounds(g.ink.Box) }

// Size returns the glyph's longer side, in cells.
func (g *Glyph) Size() float64 { return g.Side() / g.page.grid.CellSide() }

// Offset returns how far the glyph's middle is from its cell's, in cells.
func (g *Glyph) Offset() (x, y float64) {
	at := g.page.grid.ToCells(geom.Centre(g.ink.Box))
	return at.X - float64(g.X) - 0.5, at.Y - float64(g.Y) - 0.5
}

// Solid reports whether the glyph is filled in, rather than drawn with a pen.
func (g *Glyph) Solid() bool {
	// It is solid if its strokes are very wide, or if it fills minFill of its box. In a box of under
	// minPixels, blur fills any drawing.
	const minFill, minPixels = 0.55, 16
	size := g.ink.Box.Size()
	return g.pen > max(maxPen*g.page.grid.CellSide(), g.Side()/4) ||
		min(size.X, size.Y) >= minPixels && float64(g.ink.Area) > minFill*float64(size.X*size.Y)
}
