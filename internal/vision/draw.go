package vision

// An answer is the query's own picture, changed as little as possible: a glyph
// that stays is not touched, and one that moves takes its pixels along. New
// shapes copy the hand of the glyphs that are there.

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxEnlargement is the most that a borrowed glyph grows before it blurs.
	maxEnlargement = 1.5
)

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
	bounds := p.src.Bounds()
	dst := surface{image.NewRGBA(bounds.Sub(bounds.Min))}
	draw.Draw(dst.RGBA, dst.Rect, p.src, bounds.Min, draw.Src)

	stays := func(m Mark) bool {
		return m.Glyph != nil && m.Glyph.page == p && m.X == m.Glyph.X && m.Y == m.Glyph.Y
	}
	p.erase(dst, slices.DeleteFunc(slices.Clone(p.Glyphs), func(g *Glyph) bool {
		return slices.ContainsFunc(marks, func(m Mark) bool { return m.Glyph == g && stays(m) })
	}))
	for _, m := range marks {
		switch g := m.Glyph; {
		case stays(m):
		case g == nil:
			h := p.hand().replacing(m.Was)
			p.stamp(dst, m, h.mask(m.Shape, image.Pt(1, 1).Mul(int(plainSize*p.sourceCell()))), p.frame.skew(), 1, h.colour)
		case g.page == p:
			g.putDown(dst, p.step(m.X-g.X, m.Y-g.Y))
		default:
			p.borrow(dst, m)
		}
	}
	dst.Rect = bounds
	return dst.RGBA
}

// borrow draws a glyph of another page.
func (p *Page) borrow(dst surface, m Mark) {
	from, c, h := m.Glyph.page, m.Glyph.cutout(), p.hand().replacing(m.Was)
	if m.Was == nil && p.looksLike(from) && raster.Distance(c.colour, h.colour) > alikeInk && m.Glyph.standsOut() {
		h.colour = c.colour // it sets the glyph apart
	}
	scale, box := p.sourceCell()/from.sourceCell(), inkBox(c.cover)
	if scale > maxEnlargement && m.Shape != "" {
		size := vec{float64(box.Dx()), float64(box.Dy())}.times(scale).round()
		h.solid = m.Glyph.isSolid()
		p.stamp(dst, m, h.mask(m.Shape, size), p.frame.skew(), 1, h.colour)
		return
	}
	p.stamp(dst, m, c.cover.SubImage(box.Inset(-1)).(*image.Alpha), p.frame.skew()-from.frame.skew(), scale, h.colour)
}

// SameColour reports whether two glyphs, of any pages, are in the same ink.
func (g *Glyph) SameColour(other *Glyph) bool {
	return raster.Distance(g.cutout().colour, other.cutout().colour) <= alikeInk
}

// standsOut reports whether g's colour differs from that of some other glyph on
// the pages of its look and size. At another size, blur alone changes a colour.
func (g *Glyph) standsOut() bool {
	for _, q := range g.page.task {
		if q.looksLike(g.page) && q.src.Bounds().Size() == g.page.src.Bounds().Size() && slices.ContainsFunc(q.Glyphs, func(other *Glyph) bool {
			return !g.SameColour(other)
		}) {
			return true
		}
	}
	return false
}

// stamp paints mask, turned and scaled, at the centre of m's cell.
func (p *Page) stamp(dst surface, m Mark, mask *image.Alpha, angle, scale float64, colour raster.Colour) {
	mask = turn(mask, angle, scale)
	centre := p.frame.place(vec{float64(m.X) + 0.5, float64(m.Y) + 0.5}).times(float64(p.scale))
	ink := color.RGBA{uint8(colour), uint8(colour >> 8), uint8(colour >> 16), uint8(colour >> 24)}
	box := mask.Rect.Add(centre.sub(middle(mask.Rect)).round())
	draw.DrawMask(dst.RGBA, box, image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// A surface is a picture whose top left corner is (0, 0).
type surface struct{ *image.RGBA }

func (c surface) at(x, y int) raster.Colour {
	return raster.Colour(binary.LittleEndian.Uint32(c.Pix[y*c.Stride+4*x:]))
}

func (c surface) set(x, y int, colour raster.Colour) {
	binary.LittleEndian.PutUint32(c.Pix[y*c.Stride+4*x:], uint32(colour))
}

// copyBlock fills the square at corner from the one that is step away.
func (c surface) copyBlock(corner, step image.Point, side int) {
	block := image.Rect(0, 0, side, side).Add(corner)
	draw.Draw(c.RGBA, block, c.SubImage(block.Add(step)), corner.Add(step), draw.Src)
}
