package vision

// Ink is distance from the paper, whatever the two colours are. How far the
// bare paper strays from its own estimate says how much of that is noise.

import "math"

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
)

func (p *Page) measureInk(pixels plane[rgba]) {
	p.ink = newPlane[uint8](pixels.w, pixels.h)
	p.owner = newPlane[owner](pixels.w, pixels.h)
	var noise histogram
	tile := p.paper.tile
	for y := range pixels.h {
		src, dst := pixels.row(y), p.ink.row(y)
		bare := p.paper.bare[y/tile*p.paper.w:]
		for i, paper := range p.paper.row(y / tile) {
			for x := i * tile; x < min((i+1)*tile, len(src)); x++ {
				if c := src[x]; c != paper {
					dst[x] = uint8(distance(c, paper))
				}
			}
			if bare[i] {
				noise[dst[min(i*tile+y%tile, len(dst)-1)]]++
			}
		}
	}
	level := int(math.Ceil(noiseMargin * float64(noise.quantile(noiseShare))))
	p.noise = min(level, 0xff)
	p.faint = uint8(max(p.noise, minInk/p.scale, minThinInk))
}

// inkAt returns the ink at (s, t), and none beyond the picture's sides.
func (p *Page) inkAt(v view, s, t int) uint8 {
	if t < 0 || t >= v.breadth {
		return 0
	}
	return p.ink.pix[v.index(s, t)]
}
