package segment

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// The noise level is noiseMargin times the ink that noiseShare of the empty pixels stay under. For
// Gaussian noise that is about 3.5 standard deviations.
const (
	noiseShare  = 0.95
	noiseMargin = 1.7
)

// measureInk sets each pixel's ink, and from the ink of empty tiles the noise and the threshold.
func (p *Picture) measureInk() {
	b := &p.Background
	p.Ink = raster.NewPlane[uint8](p.Pixels.W, p.Pixels.H)
	var noise raster.Histogram
	allowances := make([]int, b.tiles.W)
	for y := range p.Ink.H {
		if y%b.tile == 0 && !b.uniform {
			b.shadingIn(allowances, y/b.tile)
		}
		src, dst := p.Pixels.Row(y), p.Ink.Row(y)
		empty, diagonal := b.empty[y/b.tile*b.tiles.W:], y%b.tile
		for i, background := range b.tiles.Row(y / b.tile) {
			from, to := i*b.tile, min((i+1)*b.tile, len(src))
			for x, c := range src[from:to] {
				if c != background {
					dst[from+x] = uint8(max(raster.Contrast(c, background)-allowances[i], 0))
				}
			}
			if empty[i] { // its diagonal is sample enough
				noise[dst[min(from+diagonal, to-1)]]++
			}
		}
	}
	p.setThreshold(&noise)
}

// setThreshold sets the noise and the threshold from the ink of some empty pixels.
func (p *Picture) setThreshold(noise *raster.Histogram) {
	p.Noise = min(int(math.Ceil(noiseMargin*float64(noise.Quantile(noiseShare)))), 0xff)
	p.Threshold = uint8(max(p.Noise, p.MinInk))
}

// shadingIn fills dst with how far the background may change within each tile of row y. That much
// contrast is not ink. It is zero except at the edge of a shadow.
func (b *Background) shadingIn(dst []int, y int) {
	above, row, below := b.tiles.Row(max(y-1, 0)), b.tiles.Row(y), b.tiles.Row(min(y+1, b.tiles.H-1))
	for x := range dst {
		dst[x] = 0
		left, right := row[max(x-1, 0)], row[min(x+1, len(row)-1)]
		if !raster.Within(left, right, 2*flatBend) || !raster.Within(above[x], below[x], 2*flatBend) {
			dst[x] = (raster.Distance(left, right) + raster.Distance(above[x], below[x])) / 4
		}
	}
}

// inkAt returns the ink at (s, t), or 0 if t is outside the picture.
func (p *Picture) inkAt(v raster.View, s, t int) uint8 {
	if t < 0 || t >= v.Breadth {
		return 0
	}
	return p.Ink.Pix[v.Index(s, t)]
}
