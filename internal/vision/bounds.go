package vision

import "image"

// Bounds returns the box around g, in its picture's own pixels.
func (g *Glyph) Bounds() image.Rectangle { return g.page.inSource(g.box) }

// CellBounds returns the box around a cell, in the picture's own pixels.
func (p *Page) CellBounds(x, y int) image.Rectangle {
	var box image.Rectangle
	for corner := range 4 {
		at := p.frame.place(vec{float64(x + corner%2), float64(y + corner/2)}).round()
		box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return p.inSource(box)
}

func (p *Page) inSource(box image.Rectangle) image.Rectangle {
	whole := p.src.Bounds()
	return image.Rectangle{Min: box.Min.Mul(p.scale), Max: box.Max.Mul(p.scale)}.Add(whole.Min).Intersect(whole)
}
