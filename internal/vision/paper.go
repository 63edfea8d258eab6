package vision

// Light changes slowly and ink changes suddenly. So the picture is averaged
// into tiles, and the tiles where colour runs straight are flat. Some of those
// are bare paper (see region.go), and the paper's colour is carried in from
// them under everything else.

import "slices"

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
	plane[rgba]
	tile  int    // a tile's side, in working pixels
	bare  []bool // the tiles where it was seen, not inferred
	usual rgba   // the median colour
}

// findPaper lets pick say which region is the paper, as [paper.pickRegion] does.
func findPaper(pixels plane[rgba], pick func(*paper, []region) (best region, split bool)) paper {
	tile := clamp((min(pixels.w, pixels.h)+tilesAcross/2)/tilesAcross, 1, maxBlock)
	p := paper{plane: shrink(pixels.w, pixels.h, tile, pixels.row), tile: tile}
	tolerance := flatBend + 2*grain(p.plane)
	best, split := pick(&p, p.regions(p.flatTiles(tolerance, false), tolerance))
	if split {
		best, _ = pick(&p, p.regions(p.flatTiles(tolerance, true), tolerance))
	}
	p.bare = make([]bool, len(p.pix))
	for _, t := range best.tiles {
		p.bare[t.Y*p.w+t.X] = true
	}
	p.settle(tolerance)
	p.fill()
	return p
}

func (p *paper) flatTiles(tolerance int, shadowed bool) []bool {
	flat := slices.Repeat([]bool{true}, len(p.pix))
	for axis := range 2 {
		v := p.view(axis)
		// A line of tiles, with its ends repeated twice.
		line, straight := make([]rgba, v.length+4), make([]bool, v.length+2)
		for t := range v.breadth {
			for i := range line {
				line[i] = p.pix[v.index(clamp(i-2, 0, v.length-1), t)]
			}
			for s := range v.length {
				a, c, b := line[s+1], line[s+2], line[s+3]
				mean := (a.spread() + b.spread()).over(1)
				straight[s+1] = within(c, mean, tolerance) || shadowed && within(c, mean, tolerance+distance(a, b)/softEdge)
			}
			for s := range v.length {
				c := line[s : s+5]
				if c[0] == c[2] && c[1] == c[2] && c[3] == c[2] {
					continue
				}
				// The middle of a sharp edge is straight, between two bends. A faint
				// line over two tiles bends little, but stands above both its sides.
				edge := !straight[s] && !straight[s+2] && !within(c[1], c[3], tolerance)
				ridge := (straight[s] || straight[s+2]) && isRidge(c[0], c[2], c[4], tolerance)
				if !straight[s+1] || edge || ridge {
					flat[v.index(s, t)] = false
				}
			}
		}
	}
	// Where two faint rules cross, only the diagonal shows a ridge.
	for i, step := 2*(p.w+1), 2*(p.w+1); i+step < len(flat); i++ {
		if flat[i] && (flat[i-step] || flat[i+step]) && isRidge(p.pix[i-step], p.pix[i], p.pix[i+step], tolerance) {
			flat[i] = false
		}
	}
	return flat
}

// isRidge reports whether c stands apart from two sides that match.
func isRidge(a, c, b rgba, tolerance int) bool {
	return c != a && !within(c, a, tolerance) && !within(c, b, tolerance) && within(a, b, tolerance)
}

// settle finds the usual colour. If most of the paper is exactly that, the
// picture is clean, and a tile that is nearly so was only grazed by a stroke.
func (p *paper) settle(tolerance int) {
	seen := slices.Contains(p.bare, true)
	var channels [4]histogram
	for i, c := range p.pix {
		if p.bare[i] || !seen {
			for j := range channels {
				channels[j][c.channel(j)]++
			}
		}
	}
	for j := range channels {
		p.usual |= rgba(channels[j].quantile(0.5)) << (8 * j)
	}
	lead := 0
	for i, c := range p.pix {
		if !seen {
			p.bare[i] = within(c, p.usual, tolerance)
		}
		if p.bare[i] && c == p.usual {
			lead++
		} else if p.bare[i] {
			lead--
		}
	}
	for i, c := range p.pix {
		if !p.bare[i] || lead > 0 && within(c, p.usual, 2*tolerance) {
			p.pix[i] = p.usual
		}
	}
}

// fill interpolates between bare tiles along rows and along columns, trusting
// the shorter span more. A second round reaches the corners of a table.
func (p *paper) fill() {
	const far = 1 << 12 // added to a span that is open at one end
	known := slices.Clone(p.bare)
	spans := make([]int32, len(p.pix))
	for range 2 {
		for axis := range 2 {
			v := p.view(axis)
			for t := range v.breadth {
				last := -1
				for s := range v.length + 1 {
					if s < v.length && !known[v.index(s, t)] {
						continue
					}
					from, to, span := last, s, s-last
					if last < 0 {
						from, span = s, span+far
					} else if s == v.length {
						to, span = last, span+far
					}
					for gap := last + 1; gap < s && from < v.length; gap++ {
						i := v.index(gap, t)
						c := mix(p.pix[v.index(from, t)], p.pix[v.index(to, t)], 256*(gap-last)/(s-last))
						if other := int(spans[i]); other > 0 {
							c = mix(c, p.pix[i], 256*span/(span+other))
						}
						p.pix[i], spans[i] = c, int32(span)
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
