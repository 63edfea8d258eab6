package glyph

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
)

const (
	// fineSide is the size of a glyph, in pixels, from which a shift of half a pixel is too small for
	// the encoder to notice.
	fineSide = 48

	// minSkew is half a degree. Turning a glyph by less only blurs it.
	minSkew = math.Pi / 360
)

// cutPatch sets g's patch. Patch crops at whole pixels, so a small glyph is
// enlarged first, or its copies would sit differently in their patches.
func (g *Glyph) cutPatch() {
	Patch(g.Patch[:], turn(g.mask(), -g.page.grid.Skew(), max(1, math.Floor(fineSide/g.Side()))))
}

// mask returns g's ink alone, with its soft edge, at the working size and scaled to run from 0 to 255.
func (g *Glyph) mask() *image.Alpha {
	p := g.page
	m := image.NewAlpha(g.ink.Box.Inset(-1).Intersect(p.picture.Ink.Bounds()))
	floor := min(p.picture.Noise/2, int(g.ink.Peak)/2)
	var levels [256]uint8
	for ink := floor; ink <= int(g.ink.Peak); ink++ {
		levels[ink] = uint8(0xff * (ink - floor) / (int(g.ink.Peak) - floor))
	}
	for _, r := range g.surroundings(1) {
		dst := m.Pix[m.PixOffset(r.X0, r.Y):]
		for x, ink := range p.picture.Ink.Row(r.Y)[r.X0:r.X1] {
			dst[x] = levels[ink]
		}
	}
	return m
}

// turn returns m rotated clockwise by angle and enlarged by scale, or m itself
// if that would change next to nothing.
func turn(m *image.Alpha, angle, scale float64) *image.Alpha {
	w, h := float64(m.Rect.Dx()), float64(m.Rect.Dy())
	if math.Abs(angle) < minSkew && math.Abs(scale-1)*max(w, h) < 1 {
		return m
	}
	sin, cos := math.Sincos(angle)
	size := geom.V(w*cos+h*math.Abs(sin), h*cos+w*math.Abs(sin)).Times(scale).Round().Add(image.Pt(2, 2))
	dst := image.NewAlpha(image.Rectangle{Max: size})
	// A pixel is the mean of n×n bilinear samples, so shrinking drops no stroke.
	n := int(math.Ceil(1 / scale))
	right, down := geom.V(cos, -sin).Times(1/scale/float64(n)), geom.V(sin, cos).Times(1/scale/float64(n))
	origin := geom.Centre(m.Rect).Sub(right.Times(float64(size.X*n-1) / 2)).Sub(down.Times(float64(size.Y*n-1) / 2))
	alpha := func(x, y int) float64 { return float64(m.AlphaAt(x, y).A) }
	for y := range size.Y {
		for x := range size.X {
			var total float64
			for j := range n {
				for i := range n {
					total += bilinear(alpha, origin.Add(right.Times(float64(x*n+i))).Add(down.Times(float64(y*n+j))))
				}
			}
			dst.Pix[y*dst.Stride+x] = uint8(total/float64(n*n) + 0.5)
		}
	}
	return dst
}

// bilinear interpolates between the four pixels whose centres are around a position.
func bilinear(pixel func(x, y int) float64, at geom.Vec) float64 {
	left, top := math.Floor(at.X-0.5), math.Floor(at.Y-0.5)
	u, v, x, y := at.X-0.5-left, at.Y-0.5-top, int(left), int(top)
	return (1-v)*((1-u)*pixel(x, y)+u*pixel(x+1, y)) + v*((1-u)*pixel(x, y+1)+u*pixel(x+1, y+1))
}
