package vision

import (
	"image"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Glyph is the drawing in column X and row Y of a page.
type Glyph struct {
	X, Y  int
	Patch [PatchSize * PatchSize]float32 // see [Patch]; upright if the skew is known

	page   *Page
	ink    raster.Piece
	pen    float64        // in working pixels
	cutout func() *cutout // lifted when first drawn
}

// Side returns g's longer side, in the pixels that it was read at.
func (g *Glyph) Side() float64 { return longSide(g.ink.Box) }

func (g *Glyph) owner() owner { return ownerGlyph + owner(g.Y*board.Size+g.X) }

// Bounds returns the box around g, in its picture's own pixels.
func (g *Glyph) Bounds() image.Rectangle { return raster.Enlarge(g.ink.Box, g.page.src, g.page.scale) }

// Size returns the glyph's longer side, in cells.
func (g *Glyph) Size() float64 { return g.Side() / g.page.frame.cell() }

// Offset returns how far the glyph's middle is from its cell's, in cells.
func (g *Glyph) Offset() (x, y float64) {
	at := g.page.frame.locate(middle(g.ink.Box))
	return at.x - float64(g.X) - 0.5, at.y - float64(g.Y) - 0.5
}

// Solid reports whether the glyph is filled in, rather than drawn with a pen.
func (g *Glyph) Solid() bool {
	const leastFill, leastSide = 0.55, 16 // in fewer pixels, blur fills any drawing
	return g.pen > maxPen*g.page.frame.cell() && g.pen > g.Side()/4 ||
		min(g.ink.Box.Dx(), g.ink.Box.Dy()) >= leastSide && float64(g.ink.Area) > leastFill*float64(g.ink.Box.Dx()*g.ink.Box.Dy())
}
