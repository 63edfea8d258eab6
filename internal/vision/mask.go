package vision

// A mask is a glyph's ink alone, from none to full.

import (
	"image"
	"math"
)

const (
	// fineSide is the side at which half a pixel is too little for the encoder to notice.
	fineSide = 48

	// minSkew is half a degree. Turning a glyph by less only blurs it.
	minSkew = math.Pi / 360
)

// cutPatch sets g's patch. Patch crops at whole pixels, so a small glyph is
// enlarged first, or its copies would sit differently in their patches.
func (g *Glyph) cutPatch() {
	Patch(g.Patch[:], turn(g.mask(), -g.page.frame.skew(), max(1, math.Floor(fineSide/g.Side()))))
}

// mask returns g's ink at the working size, with its soft edge.
func (g *Glyph) mask() *image.Alpha {
	p := g.page
	m := image.NewAlpha(g.ink.Box.Inset(-1).Intersect(p.ink.Bounds()))
	floor := min(p.noise/2, int(g.ink.Peak)/2)
	var levels [256]uint8
	for ink := floor; ink <= int(g.ink.Peak); ink++ {
		levels[ink] = uint8(0xff * (ink - floor) / (int(g.ink.Peak) - floor))
	}
	own := g.owner()
	for _, r := range g.ink.Runs {
		around := image.Rect(r.X0-1, r.Y-1, r.X1+1, r.Y+2).Intersect(m.Rect)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			dst, ink := m.Pix[m.PixOffset(around.Min.X, y):], p.ink.Row(y)[around.Min.X:]
			for x, o := range p.owner.Row(y)[around.Min.X:around.Max.X] {
				if o == own || o == ownerPaper {
					dst[x] = levels[ink[x]]
				}
			}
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
	size := vec{w*cos + h*math.Abs(sin), h*cos + w*math.Abs(sin)}.times(scale).round().Add(image.Pt(2, 2))
	dst := image.NewAlpha(image.Rectangle{Max: size})
	// A pixel is the mean of n×n bilinear samples, so shrinking drops no stroke.
	n := int(math.Ceil(1 / scale))
	right, down := vec{cos, -sin}.times(1/scale/float64(n)), vec{sin, cos}.times(1/scale/float64(n))
	origin := middle(m.Rect).sub(vec{0.5, 0.5}).
		sub(right.times(float64(size.X*n-1) / 2)).sub(down.times(float64(size.Y*n-1) / 2))
	alpha := func(x, y int) float64 { return float64(m.AlphaAt(x, y).A) }
	for y := range size.Y {
		for x := range size.X {
			var total float64
			for j := range n {
				for i := range n {
					at := origin.add(right.times(float64(x*n + i))).add(down.times(float64(y*n + j)))
					left, top := math.Floor(at.x), math.Floor(at.y)
					u, v, sx, sy := at.x-left, at.y-top, int(left), int(top)
					total += (1-v)*((1-u)*alpha(sx, sy)+u*alpha(sx+1, sy)) + v*((1-u)*alpha(sx, sy+1)+u*alpha(sx+1, sy+1))
				}
			}
			dst.Pix[y*dst.Stride+x] = uint8(total/float64(n*n) + 0.5)
		}
	}
	return dst
}
