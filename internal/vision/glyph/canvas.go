package glyph

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
)

// Canvas draws some of p's glyphs into dst, a picture of the whole board with side×side values. Each
// glyph's strongest value is 1.
func (p *Page) Canvas(dst []float32, side int, glyphs []*Glyph) {
	perCell := float64(side) / board.Size
	// Each pixel is spread as n×n samples, so that enlarging leaves no holes.
	n := int(math.Ceil(3 * perCell / p.grid.CellSide()))
	ink := make([]float32, side*side)
	clear(dst)
	for _, g := range glyphs {
		clear(ink)
		m, strongest := g.mask(), float32(math.SmallestNonzeroFloat32)
		// A cell that is not square must not stretch its glyph.
		centre := geom.Centre(m.Rect)
		home, scale := p.grid.ToCells(centre).Times(perCell), perCell/p.grid.CellSide()
		for y := m.Rect.Min.Y * n; y < m.Rect.Max.Y*n; y++ {
			for x := m.Rect.Min.X * n; x < m.Rect.Max.X*n; x++ {
				at := home.Add(geom.PixelCentre(x, y).Times(1 / float64(n)).Sub(centre).Times(scale))
				if at.X >= 0 && at.Y >= 0 && at.X < float64(side) && at.Y < float64(side) {
					i := int(at.Y)*side + int(at.X)
					ink[i] += float32(m.AlphaAt(x/n, y/n).A)
					strongest = max(strongest, ink[i])
				}
			}
		}
		for i, v := range ink {
			dst[i] = max(dst[i], v/strongest)
		}
	}
}
