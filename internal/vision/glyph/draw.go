package glyph

// An answer is the query's own picture, changed as little as possible: a glyph that stays is not
// touched, and one that moves takes its pixels along. New shapes are drawn with a pen like that of the
// glyphs that are there.

import (
	"image"
	"image/draw"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// maxEnlargement is the most that a glyph of another page can be enlarged before it looks blurred.
const maxEnlargement = 1.5

// A Mark is something to draw in column X and row Y.
//
// A Glyph of the page that is drawn on keeps its pixels and its offset in the
// cell. A Glyph of another page is scaled to the cell and centred in it; if
// that would blur it, Shape is drawn instead, unless it is empty. With no
// Glyph, Shape is drawn in the page's ink. Either takes the colour of Was, the
// glyph that it replaces, if that is set.
type Mark struct {
	X, Y       int
	Glyph, Was *Glyph
	Shape      string
}

// Draw returns p's picture with its glyphs erased and the marks drawn, in
// order. Several marks may share a cell. The result has 8 bits a channel, and
// the bounds of the picture.
func (p *Page) Draw(marks []Mark) image.Image {
	stays := func(m Mark) bool {
		return m.Glyph != nil && m.Glyph.page == p && m.X == m.Glyph.X && m.Y == m.Glyph.Y
	}
	var gone []raster.Component
	kept := slices.Clone(p.strays)
	for _, g := range p.Glyphs {
		if slices.ContainsFunc(marks, func(m Mark) bool { return m.Glyph == g && stays(m) }) {
			kept = append(kept, g.ink)
		} else {
			gone = append(gone, g.ink)
		}
	}
	dst := p.picture.Erase(gone, kept)
	for _, m := range marks {
		switch g := m.Glyph; {
		case stays(m):
		case g == nil:
			pn := p.pen().replacing(m.Was)
			p.stamp(dst, m, pn.mask(m.Shape, image.Pt(1, 1).Mul(int(plainSize*p.sourceCell()))), p.grid.Skew(), 1, pn.colour)
		case g.page == p:
			g.drawMoved(dst, p.step(m.X-g.X, m.Y-g.Y))
		default:
			p.drawFromOtherPage(dst, m)
		}
	}
	dst.Rect = p.picture.Source.Bounds()
	return dst
}

// drawFromOtherPage draws a glyph of another page.
func (p *Page) drawFromOtherPage(dst *image.RGBA, m Mark) {
	from, c, pn := m.Glyph.page, m.Glyph.cutout(), p.pen().replacing(m.Was)
	if m.Was == nil && p.looksLike(from) && raster.Distance(c.colour, pn.colour) > alikeInk && m.Glyph.standsOut() {
		pn.colour = c.colour // its colour is what tells it from other glyphs
	}
	scale, box := p.sourceCell()/from.sourceCell(), inkBox(c.cover)
	if scale > maxEnlargement && m.Shape != "" {
		size := geom.VecOf(box.Size()).Times(scale).Round()
		pn.solid = m.Glyph.isSolid()
		p.stamp(dst, m, pn.mask(m.Shape, size), p.grid.Skew(), 1, pn.colour)
		return
	}
	p.stamp(dst, m, c.cover.SubImage(box.Inset(-1)).(*image.Alpha), p.grid.Skew()-from.grid.Skew(), scale, pn.colour)
}

// SameColour reports whether two glyphs, of any pages, are in the same ink.
func (g *Glyph) SameColour(other *Glyph) bool {
	return raster.Distance(g.cutout().colour, other.cutout().colour) <= alikeInk
}

// standsOut reports whether g's colour differs from that of some other glyph on a page of the same
// background and size. At another size, blur alone can change a colour.
func (g *Glyph) standsOut() bool {
	for _, q := range g.page.task {
		if q.looksLike(g.page) && q.picture.Source.Bounds().Size() == g.page.picture.Source.Bounds().Size() && slices.ContainsFunc(q.Glyphs, func(other *Glyph) bool {
			return !g.SameColour(other)
		}) {
			return true
		}
	}
	return false
}

// stamp paints mask, turned and scaled, at the centre of m's cell.
func (p *Page) stamp(dst *image.RGBA, m Mark, mask *image.Alpha, angle, scale float64, colour raster.Colour) {
	mask = turn(mask, angle, scale)
	centre := p.grid.ToPixels(geom.PixelCentre(m.X, m.Y)).Times(float64(p.picture.Block))
	box := mask.Rect.Add(centre.Sub(geom.Centre(mask.Rect)).Round())
	draw.DrawMask(dst, box, image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
