package vision

import (
	"math"

	"github.com/likewise/likewise/internal/task/board"
)

// Canvas writes the ink of some of p's glyphs into dst, as it lies on the
// board: the board fills side×side values, and each glyph's strongest is 1.
func (p *Page) Canvas(dst []float32, side int, glyphs []*Glyph) {
	perCell := float64(side) / board.Size
	// Each pixel is dealt out in n×n parts, so that enlarging leaves no holes.
	n := int(math.Ceil(3 * perCell / p.frame.cell()))
	ink := make([]float32, side*side)
	clear(dst)
	for _, g := range glyphs {
		clear(ink)
		m, strongest := g.mask(), float32(math.SmallestNonzeroFloat32)
		// A cell that is not square must not stretch its glyph.
		centre := middle(m.Rect)
		home, scale := p.frame.locate(centre).times(perCell), perCell/p.frame.cell()
		for y := m.Rect.Min.Y * n; y < m.Rect.Max.Y*n; y++ {
			for x := m.Rect.Min.X * n; x < m.Rect.Max.X*n; x++ {
				at := home.add(vec{float64(x) + 0.5, float64(y) + 0.5}.times(1 / float64(n)).sub(centre).times(scale))
				if at.x >= 0 && at.y >= 0 && at.x < float64(side) && at.y < float64(side) {
					i := int(at.y)*side + int(at.x)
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
