package vision

// Ink is distance from the paper, whatever the two colours are. How far the
// bare paper strays from its own estimate says how much of that is noise.

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// minInk is the least contrast that is ever ink: just visible, and above
	// the banding of a palette. Averaging over blocks thins a stroke, so there
	// it is less, down to minThinInk.
	minInk     = 12
	minThinInk = 5

	// Ink starts at noiseMargin times the level that noiseShare of the bare
	// paper stays under. For Gaussian noise that is about 3.5 deviations.
	noiseShare  = 0.95
	noiseMargin = 1.7
)

// An owner says what a working pixel shows.
type owner uint8

const (
	ownerPaper owner = iota
	ownerRule        // a rule, or the table around the sheet
	ownerSpeck       // ink that is part of no glyph
	ownerGlyph       // plus the glyph's cell

	// ownerHalo is added to a glyph for the paper that is erased with it, but is
	// too far out to be carried along.
	ownerHalo owner = 0x80
)

func (p *Page) measureInk(pixels raster.Plane[raster.Colour]) {
	p.ink = raster.NewPlane[uint8](pixels.W, pixels.H)
	p.owner = raster.NewPlane[owner](pixels.W, pixels.H)
	var noise raster.Histogram
	tile := p.paper.tile
	slacks := make([]int, p.paper.W)
	for y := range pixels.H {
		src, dst, papers := pixels.Row(y), p.ink.Row(y), p.paper.Row(y/tile)
		if y%tile == 0 {
			p.paper.slacks(slacks, y/tile)
		}
		bare, diagonal := p.paper.bare[y/tile*p.paper.W:], y%tile
		for i, paper := range papers {
			from, to := i*tile, min((i+1)*tile, len(src))
			for x, c := range src[from:to] {
				if c != paper {
					dst[from+x] = uint8(max(raster.Distance(c, paper)-slacks[i], 0))
				}
			}
			if bare[i] {
				noise[dst[min(from+diagonal, to-1)]]++
			}
		}
	}
	level := int(math.Ceil(noiseMargin * float64(noise.Quantile(noiseShare))))
	p.noise = min(level, 0xff)
	p.faint = uint8(max(p.noise, minInk/p.scale, minThinInk))
}

// inkAt returns the ink at (s, t), and none beyond the picture's sides.
func (p *Page) inkAt(v raster.View, s, t int) uint8 {
	if t < 0 || t >= v.Breadth {
		return 0
	}
	return p.ink.Pix[v.Index(s, t)]
}

// slacks fills dst with how far the light may change inside each tile of a row.
// It is next to nothing, except at the edge of a shadow.
func (p *paper) slacks(dst []int, y int) {
	above, row, below := p.Row(max(y-1, 0)), p.Row(y), p.Row(min(y+1, p.H-1))
	for x := range dst {
		dst[x] = 0
		if left, right := row[max(x-1, 0)], row[min(x+1, p.W-1)]; !raster.Within(left, right, 2*flatBend) || !raster.Within(above[x], below[x], 2*flatBend) {
			dst[x] = (raster.Distance(left, right) + raster.Distance(above[x], below[x])) / 4
		}
	}
}
