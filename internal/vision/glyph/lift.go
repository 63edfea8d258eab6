package glyph

// A glyph is moved at the source's full size. Each of its pixels is a blend of ink and background, and
// moving it swaps the old background in that blend for the new one. Where the two are the same, the
// pixels are copied exactly.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

// A cutout is a glyph's ink at the source's size.
type cutout struct {
	cover  *image.Alpha // the share of each pixel that is ink
	colour raster.Colour
}

// eachRun visits the source pixels of g and of the blur around it, with the background under them.
func (g *Glyph) eachRun(visit func(r raster.Run, pixels, background []raster.Colour)) {
	picture := g.page.picture
	read, row := raster.RowReader(picture.Source), make([]raster.Colour, picture.Source.Bounds().Dx())
	picture.EachSourceRun(g.surroundings(g.blurReach()), func(r raster.Run, background []raster.Colour) {
		read(row[:len(background)], r.X0, r.Y)
		visit(r, row[:len(background)], background)
	})
}

// blurReach returns how far g's blur may reach, in working pixels. Blur widens the pen as it spreads.
func (g *Glyph) blurReach() int { return min(2+int(g.pen), segment.Halo) }

// lift measures g's ink at the source's size.
func (g *Glyph) lift() *cutout {
	p := g.page
	box := g.ink.Box.Inset(-g.blurReach() - 1)
	cover := image.NewAlpha(image.Rectangle{Min: box.Min.Mul(p.picture.Block), Max: box.Max.Mul(p.picture.Block)})
	// Averaging over blocks hid some of the noise that the source has.
	strong := int(g.ink.Peak) / 2
	noise := min(p.picture.Noise*p.picture.Block, strong)
	var strengths raster.Histogram
	var colours [len(strengths)][]raster.Colour // a sample of the pixels of each strength
	sampleStep := 4 * p.picture.Block * p.picture.Block
	g.eachRun(func(r raster.Run, pixels, background []raster.Colour) {
		row := cover.Pix[cover.PixOffset(r.X0, r.Y):]
		for i, c := range pixels {
			if c == background[i] || raster.Contrast(c, background[i]) <= noise {
				continue
			}
			d := raster.Distance(c, background[i])
			row[i] = uint8(d)
			if d > strong {
				if int(strengths[d])%sampleStep == 0 {
					colours[d] = append(colours[d], c)
				}
				strengths[d]++
			}
		}
	})

	// The 80th percentile stands for a pixel that is all ink. The strongest may be noise.
	pure := max(strengths.Quantile(0.8), 1)
	for i, d := range cover.Pix {
		if d != 0 {
			cover.Pix[i] = uint8(min(int(d)*0xff/pure, 0xff))
		}
	}
	return &cutout{cover, raster.Commonest(colours[pure])}
}

// drawMoved draws g moved by step.
func (g *Glyph) drawMoved(dst *image.RGBA, step image.Point) {
	cover := g.cutout().cover
	g.eachRun(func(r raster.Run, pixels, background []raster.Colour) {
		for i, share := range cover.Pix[cover.PixOffset(r.X0, r.Y):][:len(pixels)] {
			if to := image.Pt(r.X0+i, r.Y).Add(step); share != 0 && to.In(dst.Rect) {
				raster.Set(dst, to.X, to.Y, pixels[i].Shift(background[i], raster.At(dst, to.X, to.Y), 0xff-int(share)))
			}
		}
	})
}

// sourceCell returns the shorter side of a cell, in source pixels.
func (p *Page) sourceCell() float64 { return p.grid.CellSide() * float64(p.picture.Block) }

// step returns the move, in source pixels, by whole columns and rows.
func (p *Page) step(columns, rows int) image.Point {
	return p.grid.ToPixels(geom.V(float64(columns), float64(rows))).Sub(p.grid.Origin).Times(float64(p.picture.Block)).Round()
}

// pen returns the width of c's strokes: twice its area over its outline.
func (c *cutout) pen() float64 {
	var area, outline float64
	m := c.cover
	for i, a := range m.Pix[:len(m.Pix)-m.Stride] {
		area += float64(a)
		if dx, dy := int(m.Pix[i+1])-int(a), int(m.Pix[i+m.Stride])-int(a); dx != 0 || dy != 0 {
			outline += math.Sqrt(float64(dx*dx + dy*dy))
		}
	}
	return 2 * area / max(outline, 1)
}
