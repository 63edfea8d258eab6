package vision

// Light changes slowly and ink changes suddenly. So the picture is averaged
// into tiles, and the tiles where colour runs straight are flat. Some of those
// are bare paper (see region.go), and the paper's colour is carried in from
// them under everything else.

import (
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// tilesAcross makes a tile a thirtieth of a cell, which fits between glyphs.
	tilesAcross = 90

	// flatBend is how far a flat tile may be from the mean of its neighbours,
	// noise aside: more than a soft shadow bends, less than faint pencil.
	flatBend = 3

	// Where a shadow has split the paper, a slope may bend by another 1/softEdge
	// of its rise; a sharp edge bends by half. This is not the rule, because a
	// blurred stroke would pass too.
	softEdge = 6
)

// paper is a picture's background, with one colour for each tile.
type paper struct {
	raster.Plane[raster.Colour]
	tile  int           // a tile's side, in working pixels
	bare  []bool        // the tiles where it was seen, not inferred
	usual raster.Colour // the median colour
}

// findPaper lets pick say which region is the paper, as [paper.pickRegion] does.
func findPaper(pixels raster.Plane[raster.Colour], pick func(*paper, []region) (best region, split bool)) paper {
	tile := clamp((min(pixels.W, pixels.H)+tilesAcross/2)/tilesAcross, 1, raster.MaxBlock)
	p := paper{Plane: raster.Shrink(pixels.W, pixels.H, tile, pixels.Row), tile: tile}
	tolerance := flatBend + 2*raster.Grain(p.Plane)
	best, split := pick(&p, p.regions(p.flatTiles(tolerance, false), tolerance))
	if split {
		best, _ = pick(&p, p.regions(p.flatTiles(tolerance, true), tolerance))
	}
	p.bare = make([]bool, len(p.Pix))
	for _, t := range best.tiles {
		p.bare[t.Y*p.W+t.X] = true
	}
	p.settle(tolerance)
	p.fill()
	return p
}

func (p *paper) flatTiles(tolerance int, shadowed bool) []bool {
	flat := slices.Repeat([]bool{true}, len(p.Pix))
	for axis := range 2 {
		v := p.View(axis)
		// A line of tiles, with its ends repeated twice.
		line, straight := make([]raster.Colour, v.Length+4), make([]bool, v.Length+2)
		for t := range v.Breadth {
			for i := range line {
				line[i] = p.Pix[v.Index(clamp(i-2, 0, v.Length-1), t)]
			}
			for s := range v.Length {
				a, c, b := line[s+1], line[s+2], line[s+3]
				mean := raster.Mix(a, b, 128)
				straight[s+1] = raster.Within(c, mean, tolerance) || shadowed && raster.Within(c, mean, tolerance+raster.Distance(a, b)/softEdge)
			}
			for s := range v.Length {
				c := line[s : s+5]
				if c[0] == c[2] && c[1] == c[2] && c[3] == c[2] {
					continue
				}
				// The middle of a sharp edge is straight, between two bends. A faint
				// line over two tiles bends little, but stands above both its sides.
				edge := !straight[s] && !straight[s+2] && !raster.Within(c[1], c[3], tolerance)
				ridge := (straight[s] || straight[s+2]) && isRidge(c[0], c[2], c[4], tolerance)
				if !straight[s+1] || edge || ridge {
					flat[v.Index(s, t)] = false
				}
			}
		}
	}
	// Where two faint rules cross, only the diagonal shows a ridge.
	for i, step := 2*(p.W+1), 2*(p.W+1); i+step < len(flat); i++ {
		if flat[i] && (flat[i-step] || flat[i+step]) && isRidge(p.Pix[i-step], p.Pix[i], p.Pix[i+step], tolerance) {
			flat[i] = false
		}
	}
	return flat
}

// isRidge reports whether c stands apart from two sides that match.
func isRidge(a, c, b raster.Colour, tolerance int) bool {
	return c != a && !raster.Within(c, a, tolerance) && !raster.Within(c, b, tolerance) && raster.Within(a, b, tolerance)
}

// settle finds the usual colour. If most of the paper is exactly that, the
// picture is clean, and a tile that is nearly so was only grazed by a stroke.
func (p *paper) settle(tolerance int) {
	seen := slices.Contains(p.bare, true)
	var channels [4]raster.Histogram
	for i, c := range p.Pix {
		if p.bare[i] || !seen {
			for j := range channels {
				channels[j][c.Channel(j)]++
			}
		}
	}
	for j := range channels {
		p.usual |= raster.Colour(channels[j].Quantile(0.5)) << (8 * j)
	}
	lead := 0
	for i, c := range p.Pix {
		if !seen {
			p.bare[i] = raster.Within(c, p.usual, tolerance)
		}
		if p.bare[i] && c == p.usual {
			lead++
		} else if p.bare[i] {
			lead--
		}
	}
	for i, c := range p.Pix {
		if !p.bare[i] || lead > 0 && raster.Within(c, p.usual, 2*tolerance) {
			p.Pix[i] = p.usual
		}
	}
}

// fill interpolates between bare tiles along rows and along columns, trusting
// the shorter span more. A second round reaches the corners of a table.
func (p *paper) fill() {
	const far = 1 << 12 // added to a span that is open at one end
	known := slices.Clone(p.bare)
	spans := make([]int32, len(p.Pix))
	for range 2 {
		for axis := range 2 {
			v := p.View(axis)
			for t := range v.Breadth {
				last := -1
				for s := range v.Length + 1 {
					if s < v.Length && !known[v.Index(s, t)] {
						continue
					}
					from, to, span := last, s, s-last
					if last < 0 {
						from, span = s, span+far
					} else if s == v.Length {
						to, span = last, span+far
					}
					for gap := last + 1; gap < s && from < v.Length; gap++ {
						i := v.Index(gap, t)
						c := raster.Mix(p.Pix[v.Index(from, t)], p.Pix[v.Index(to, t)], 256*(gap-last)/(s-last))
						if other := int(spans[i]); other > 0 {
							c = raster.Mix(c, p.Pix[i], 256*span/(span+other))
						}
						p.Pix[i], spans[i] = c, int32(span)
					}
					last = s
				}
			}
		}
		for i, span := range spans {
			known[i] = known[i] || span > 0
		}
		if !slices.Contains(known, false) {
			return
		}
	}
}

// interpolate fills dst with the paper from (x, y) rightwards, in a picture that
// has scale pixels to a working pixel.
func (p *paper) interpolate(dst []raster.Colour, x, y, scale int) {
	side := p.tile * scale
	// Positions are in 65536ths of a tile, from the first tile's centre.
	position := func(pixel int) int { return (2*pixel+1)<<15/side - 1<<15 }
	v := clamp(position(y), 0, (p.H-1)<<16)
	above, below := p.Row(v>>16), p.Row(min(v>>16+1, p.H-1))
	start, step, column := position(x), 1<<16/side, -1
	var left, right raster.Colour
	for i := range dst {
		u := clamp(start+i*step, 0, (p.W-1)<<16)
		if u>>16 != column {
			column = u >> 16
			next := min(column+1, p.W-1)
			left, right = raster.Mix(above[column], below[column], v>>8&0xff), raster.Mix(above[next], below[next], v>>8&0xff)
		}
		dst[i] = raster.Mix(left, right, u>>8&0xff)
	}
}
