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

	"github.com/likewise/likewise/internal/board"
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
func (p *Page) borrow(dst canvas, m Mark) {
	from, c, h := m.Glyph.page, m.Glyph.cutout(), p.hand().replacing(m.Was)
	if m.Was == nil && p.looksLike(from) && distance(c.colour, h.colour) > alikeInk && m.Glyph.standsOut() {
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
	return distance(g.cutout().colour, other.cutout().colour) <= alikeInk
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
	solid  bool    // polygons are filled
}

// replacing returns h in the colour of g, unless g is nil or only a shade off.
func (h hand) replacing(g *Glyph) hand {
	if g != nil && distance(g.cutout().colour, h.colour) > alikeInk {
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
