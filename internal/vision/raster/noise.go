package raster

// Noise estimates the noise in a picture, as the mean distance between neighbouring pixels in its
// smoothest spots. It samples only the middle, since bars added around a photograph have no noise.
func Noise(p Plane[Colour]) int {
	const (
		spots = 20  // along each axis
		empty = 0.1 // even on a crowded board, this share of the spots is background
		tiny  = 48  // pixels: the middle of a shorter side may be all ink, so all of it is sampled
	)
	if min(p.W, p.H) < 3 {
		return 0 // too narrow to hold a spot
	}
	place := func(side, spot int) int {
		margin := min(max(side-tiny, 0), side/4)
		return margin + (side-2*margin-2)*spot/spots
	}
	var h Histogram
	for i := range spots * spots {
		x, y := place(p.W, i%spots), place(p.H, i/spots)
		total := 0
		for j := range 9 {
			total += Distance(p.At(x+j%3, y+j/3), p.At(x+1, y+1))
		}
		h[(total+4)/8]++
	}
	return h.Quantile(empty)
}

// Smooth blurs p with the 3×3 binomial kernel.
func Smooth(p Plane[Colour]) Plane[Colour] {
	dst := NewPlane[Colour](p.W, p.H)
	columns := make([]sum, p.W+2)
	for y := range p.H {
		above, below := p.Row(max(y-1, 0)), p.Row(min(y+1, p.H-1))
		for x, c := range p.Row(y) {
			columns[x+1] = above[x].spread() + 2*c.spread() + below[x].spread()
		}
		columns[0], columns[p.W+1] = columns[1], columns[p.W]
		for x := range p.W {
			dst.Pix[y*p.W+x] = (columns[x] + 2*columns[x+1] + columns[x+2]).over(4)
		}
	}
	return dst
}
