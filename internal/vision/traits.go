package vision

// Size returns the glyph's longer side, in cells.
func (g *Glyph) Size() float64 { return g.Side() / g.page.frame.cell() }

// Offset returns how far the glyph's middle is from its cell's, in cells.
func (g *Glyph) Offset() (x, y float64) {
	at := g.page.frame.locate(middle(g.box))
	return at.x - float64(g.X) - 0.5, at.y - float64(g.Y) - 0.5
}

// Solid reports whether the glyph is filled in, rather than drawn with a pen.
func (g *Glyph) Solid() bool {
	const leastFill, leastSide = 0.55, 16 // in fewer pixels, blur fills any drawing
	return g.pen > maxPen*g.page.frame.cell() && g.pen > g.Side()/4 ||
		min(g.box.Dx(), g.box.Dy()) >= leastSide && float64(g.area) > leastFill*float64(g.box.Dx()*g.box.Dy())
}
