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

	"github.com/likewise/likewise/internal/sketch"
)

const (
	// maxEnlargement is the most that a borrowed glyph grows before it blurs.
	maxEnlargement = 1.5

	// With no glyph to copy, a new shape is plainSize of a cell, in a pen of
	// plainPen. A glyph whose pen seems wider than maxPen is a solid shape.
	plainSize = 0.68
	plainPen  = 0.045
	maxPen    = 0.12

	// alikeInk is the distance within which two inks are the same colour.
	alikeInk = 60
)

// A Mark is something to draw in column X and row Y.
//
// A Glyph of the page that is drawn on keeps its pixels and its offset in the
// cell. A Glyph of another page is scaled to the cell and centred in it; if
// that would blur it, Shape is drawn instead, unless it is empty. With no
// Glyph, Shape is drawn in the page's ink.
type Mark struct {
	X, Y  int
	Glyph *Glyph
	Shape string
}

// Draw returns p's picture with its glyphs erased and the marks drawn, in
// order. Several marks may share a cell. The result has 8 bits a channel, and
// the bounds of the picture.
func (p *Page) Draw(marks []Mark) image.Image {
	bounds := p.src.Bounds()
	dst := canvas{image.NewRGBA(bounds.Sub(bounds.Min))}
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
			h := p.hand()
			p.stamp(dst, m, plainMask(m.Shape, image.Pt(1, 1).Mul(int(plainSize*p.sourceCell())), h.pen), p.frame.skew(), 1, h.colour)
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
func (p *Page) borrow(dst canvas, m Mark) {
	from, c, h := m.Glyph.page, m.Glyph.cutout(), p.hand()
	// A colour that sets the glyph apart on its own page is kept.
	if p.looksLike(from) && distance(c.colour, h.colour) > alikeInk && m.Glyph.standsOut() {
		h.colour = c.colour
	}
	scale, box := p.sourceCell()/from.sourceCell(), inkBox(c.cover)
	if scale > maxEnlargement && m.Shape != "" {
		size := vec{float64(box.Dx()), float64(box.Dy())}.times(scale).round()
		p.stamp(dst, m, plainMask(m.Shape, size, h.pen), p.frame.skew(), 1, h.colour)
		return
	}
	p.stamp(dst, m, c.cover.SubImage(box.Inset(-1)).(*image.Alpha), p.frame.skew()-from.frame.skew(), scale, h.colour)
}

// standsOut reports whether g's colour differs from that of the other glyphs on
// its page or, if it is alone there, on all the pages of its look and size.
func (g *Glyph) standsOut() bool {
	pages := []*Page{g.page}
	if len(g.page.Glyphs) == 1 {
		pages = g.page.task
	}
	for _, q := range pages {
		if q.looksLike(g.page) && q.src.Bounds().Size() == g.page.src.Bounds().Size() && slices.ContainsFunc(q.Glyphs, func(other *Glyph) bool {
			return distance(other.cutout().colour, g.cutout().colour) > alikeInk
		}) {
			return true
		}
	}
	return false
}

func plainMask(shape string, size image.Point, pen float64) *image.Alpha {
	mask := image.NewAlpha(image.Rectangle{Max: size})
	sketch.Plain(shape).Ink(mask, mask.Rect, float32(pen))
	return mask
}

// stamp paints mask, turned and scaled, at the centre of m's cell.
func (p *Page) stamp(dst canvas, m Mark, mask *image.Alpha, angle, scale float64, colour rgba) {
	mask = turn(mask, angle, scale)
	centre := p.frame.place(vec{float64(m.X) + 0.5, float64(m.Y) + 0.5}).times(float64(p.scale))
	ink := color.RGBA{uint8(colour), uint8(colour >> 8), uint8(colour >> 16), uint8(colour >> 24)}
	box := mask.Rect.Add(centre.sub(middle(mask.Rect)).round())
	draw.DrawMask(dst.RGBA, box, image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// A hand is how a page's glyphs are drawn.
type hand struct {
	colour rgba
	pen    float64 // in source pixels
}

// hand returns the commonest colour and the median pen of p's glyphs. An empty
// page takes them from one that looks like it, or else is drawn on in black or
// white.
func (p *Page) hand() hand {
	h := hand{0xff000000, max(plainPen*p.sourceCell(), 1)}
	if distance(p.paper.usual, 0xffffffff) > distance(p.paper.usual, h.colour) && p.paper.usual.channel(1) < 0x80 {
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
			if distance(c.colour, other.cutout().colour) <= alikeInk {
				alike++
			}
		}
		if alike > most {
			h.colour, most = c.colour, alike
		}
		if pen := c.pen() / model.sourceCell(); pen <= maxPen {
			pens = append(pens, pen*p.sourceCell())
		}
	}
	if len(pens) > 0 {
		h.pen = max(quantile(pens, 0.5), 1)
	}
	return h
}

// A canvas is a picture whose top left corner is (0, 0).
type canvas struct{ *image.RGBA }

func (c canvas) at(x, y int) rgba { return rgba(binary.LittleEndian.Uint32(c.Pix[y*c.Stride+4*x:])) }

func (c canvas) set(x, y int, colour rgba) {
	binary.LittleEndian.PutUint32(c.Pix[y*c.Stride+4*x:], uint32(colour))
}

// copyBlock fills the square at corner from the one that is step away.
func (c canvas) copyBlock(corner, step image.Point, side int) {
	block := image.Rect(0, 0, side, side).Add(corner)
	draw.Draw(c.RGBA, block, c.SubImage(block.Add(step)), corner.Add(step), draw.Src)
}
