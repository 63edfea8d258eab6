package glyph

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// A new shape is plainSize of a cell. With no glyph to copy, its strokes are plainPen of a cell
	// wide. A glyph whose strokes seem wider than maxPen of a cell is a solid shape.
	plainSize = 0.68
	plainPen  = 0.045
	maxPen    = 0.12

	// alikeInk is the distance within which two inks are the same colour.
	alikeInk = 60
)

// A pen is how a page's glyphs are drawn.
type pen struct {
	colour raster.Colour
	width  float64 // in source pixels
	solid  bool    // polygons are filled
}

// replacing returns pn in the colour of g, unless g is nil or only a shade off.
func (pn pen) replacing(g *Glyph) pen {
	if g != nil && raster.Distance(g.cutout().colour, pn.colour) > alikeInk {
		pn.colour = g.cutout().colour
	}
	return pn
}

// mask returns the tidy form of a shape.
func (pn pen) mask(shape string, size image.Point) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	sketch.Plain(shape).Ink(mask, mask.Rect, float32(pn.width))
	if !pn.solid || !slices.Contains(board.Polygons, shape) {
		return mask
	}
	// A polygon is convex, so filling each row inwards from both ends fills it.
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

// pen returns the commonest colour and the median stroke width of p's glyphs, and is solid if most of
// them are. An empty page takes its pen from one that looks like it, or else gets black or white.
func (p *Page) pen() pen {
	pn := pen{colour: raster.Black, width: max(plainPen*p.sourceCell(), 1)}
	if c := p.picture.Background.Colour; raster.Distance(c, raster.White) > raster.Distance(c, raster.Black) && c.Channel(1) < 0x80 {
		pn.colour = raster.White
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
			pn.colour, most = c.colour, alike
		}
		if !g.isSolid() {
			pens = append(pens, c.pen()*p.sourceCell()/model.sourceCell())
		}
	}
	pn.solid = 2*len(pens) < len(model.Glyphs)
	if len(pens) > 0 {
		pn.width = max(raster.Quantile(pens, 0.5), 1)
	}
	return pn
}
