package vision

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// With no glyph to copy, a new shape is plainSize of a cell, in a pen of
	// plainPen. A glyph whose pen seems wider than maxPen is a solid shape.
	plainSize = 0.68
	plainPen  = 0.045
	maxPen    = 0.12

	// alikeInk is the distance within which two inks are the same colour.
	alikeInk = 60
)

// A hand is how a page's glyphs are drawn.
type hand struct {
	colour raster.Colour
	pen    float64 // in source pixels
	solid  bool    // polygons are filled
}

// replacing returns h in the colour of g, unless g is nil or only a shade off.
func (h hand) replacing(g *Glyph) hand {
	if g != nil && raster.Distance(g.cutout().colour, h.colour) > alikeInk {
		h.colour = g.cutout().colour
	}
	return h
}

// mask returns the tidy form of a shape.
func (h hand) mask(shape string, size image.Point) *image.Alpha {
	mask := image.NewAlpha(image.Rectangle{Max: size})
	sketch.Plain(shape).Ink(mask, mask.Rect, float32(h.pen))
	if !h.solid || !slices.Contains(board.Polygons, shape) {
		return mask
	}
	// A polygon is convex, so a pixel is as inked as the weaker of its two sides.
	for row := range slices.Chunk(mask.Pix, mask.Stride) {
		peak := slices.Index(row, slices.Max(row))
		for x := 1; x < peak; x++ {
			row[x] = max(row[x], row[x-1])
		}
		for x := len(row) - 2; x > peak; x-- {
			row[x] = max(row[x], row[x+1])
		}
	}
	return mask
}

// isSolid reports whether g is a filled shape and not strokes.
func (g *Glyph) isSolid() bool { return g.cutout().pen() > maxPen*g.page.sourceCell() }

// hand returns the commonest colour and the median pen of p's glyphs, and is
// solid if most of them are. An empty page takes its hand from one that looks
// like it, or else is drawn on in black or white.
func (p *Page) hand() hand {
	h := hand{colour: 0xff000000, pen: max(plainPen*p.sourceCell(), 1)}
	if raster.Distance(p.paper.usual, 0xffffffff) > raster.Distance(p.paper.usual, h.colour) && p.paper.usual.Channel(1) < 0x80 {
		h.colour = 0xffffffff
	}
	model := p
	for _, q := range p.task {
		if len(model.Glyphs) == 0 && p.looksLike(q) {
			model = q
		}
	}
	var pens []float64
	most := 0
	for _, g := range model.Glyphs {
		c, alike := g.cutout(), 0
		for _, other := range model.Glyphs {
			if g.SameColour(other) {
				alike++
			}
		}
		if alike > most {
			h.colour, most = c.colour, alike
		}
		if !g.isSolid() {
			pens = append(pens, c.pen()*p.sourceCell()/model.sourceCell())
		}
	}
	h.solid = 2*len(pens) < len(model.Glyphs)
	if len(pens) > 0 {
		h.pen = max(quantile(pens, 0.5), 1)
	}
	return h
}
