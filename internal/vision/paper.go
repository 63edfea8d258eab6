package vision

// Light changes slowly and ink changes suddenly. So the picture is averaged
// into tiles, and the tiles where colour runs straight are flat. Flat tiles
// join into regions, across strokes and rules where both sides match. One
// region is the paper; the others are the insides of solid shapes, or a table.
// The paper's colour is then carried in from around everything else.

import (
	"image"
	"slices"
)

const (
	// tilesAcross makes a tile a thirtieth of a cell, which fits between glyphs.
	tilesAcross = 90

	// flatBend is how far a flat tile may be from the mean of its neighbours,
	// noise aside: more than a soft shadow bends, less than faint pencil.
	flatBend = 3

	// lightSlope is the change in colour for each tile that a join may cross, up
	// to joinReach tiles. That is also the farthest it may reach over other flat
	// tiles: a rule an eighth of a cell thick, with its two edges.
	lightSlope = 2
	joinReach  = 7

	// minSheet is the least side of a sheet of paper on a table, as a share of
	// the picture's shorter side. It is more than any one glyph.
	minSheet = 0.42
)

// paper is a picture's background, with one colour for each tile.
type paper struct {
	plane[rgba]
	tile  int    // a tile's side, in working pixels
	bare  []bool // the tiles where it was seen, not inferred
	usual rgba   // the median colour
}

func findPaper(pixels plane[rgba]) paper {
	tile := clamp((min(pixels.w, pixels.h)+tilesAcross/2)/tilesAcross, 1, maxBlock)
	p := paper{plane: shrink(pixels.w, pixels.h, tile, pixels.row), tile: tile}
	tolerance := flatBend + 2*grain(p.plane)
	p.bare = p.pickRegion(p.regions(p.flatTiles(tolerance), tolerance))
	p.settle(tolerance)
	p.fill()
	return p
}

func (p *paper) flatTiles(tolerance int) []bool {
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
				straight[s+1] = within(line[s+2], (line[s+1].spread() + line[s+3].spread()).over(1), tolerance)
			}
			for s := range v.length {
				c := line[s : s+5]
				// The middle of a sharp edge is straight, between two bends. A faint
				// line over two tiles bends little, but stands above both its sides.
				edge := !straight[s] && !straight[s+2] && !within(c[1], c[3], tolerance)
				ridge := !within(c[2], c[0], tolerance) && !within(c[2], c[4], tolerance) && within(c[0], c[4], tolerance) && (straight[s] || straight[s+2])
				if !straight[s+1] || edge || ridge {
					flat[v.index(s, t)] = false
				}
			}
		}
	}
	return flat
}

// regions returns the tiles of each region.
func (p *paper) regions(flat []bool, tolerance int) [][]image.Point {
	forest := make(sets, len(flat))
	for i := range forest {
		forest[i] = int32(i)
	}
	for axis := range 2 {
		v := p.view(axis)
		for t := range v.breadth {
			last, before := -1, -1 // where the last two runs of flat tiles ended
			for s := range v.length {
				i := v.index(s, t)
				if !flat[i] {
					continue
				}
				matches := func(end int) bool {
					return end >= 0 && within(p.pix[i], p.pix[v.index(end, t)], tolerance+lightSlope*min(s-end, joinReach))
				}
				switch {
				case s > 0 && last == s-1:
					forest.join(i, i-v.ds)
				case matches(last):
					forest.join(i, v.index(last, t))
				case s-before <= joinReach && matches(before):
					forest.join(i, v.index(before, t))
				}
				if last != s-1 {
					before = last
				}
				last = s
			}
		}
	}
	var regions [][]image.Point
	number := make([]int32, len(flat))
	for y := range p.h {
		for x := range p.w {
			i := y*p.w + x
			if !flat[i] {
				continue
			}
			root := forest.find(i)
			if root == i {
				number[i] = int32(len(regions))
				regions = append(regions, nil)
			}
			regions[number[root]] = append(regions[number[root]], image.Pt(x, y))
		}
	}
	return regions
}

// pickRegion marks the paper: the innermost region that is shaped like a sheet,
// or else the one that spreads widest. Where none spreads beyond a glyph's
// size, as in a tiny crowded picture, it marks nothing.
func (p *paper) pickRegion(regions [][]image.Point) []bool {
	var widest, sheet []image.Point
	widestArea, sheetArea := 0, len(p.pix)+1
	for _, tiles := range regions {
		box := image.Rectangle{tiles[0], tiles[len(tiles)-1].Add(image.Pt(0, 1))}
		for _, t := range tiles {
			box.Min.X, box.Max.X = min(box.Min.X, t.X), max(box.Max.X, t.X+1)
		}
		if float64(min(box.Dx(), box.Dy())) < minSheet*float64(min(p.w, p.h)) {
			continue
		}
		area := box.Dx() * box.Dy()
		if area > widestArea {
			widest, widestArea = tiles, area
		}
		if area < sheetArea && image.Pt(p.w/2, p.h/2).In(box) && isSheet(tiles, box) {
			sheet, sheetArea = tiles, area
		}
	}
	if sheet == nil {
		sheet = widest
	}
	bare := make([]bool, len(p.pix))
	for _, t := range sheet {
		bare[t.Y*p.w+t.X] = true
	}
	return bare
}

// isSheet tells a sheet from a huddle of solid glyphs. Its four corners enclose
// nearly all of it and most of its box, and it has no gap down the middle.
func isSheet(tiles []image.Point, box image.Rectangle) bool {
	const (
		maxOutside = 0.04 // rounded corners leave less, a huddle of discs more
		minFill    = 0.75 // a square turned by 8° fills this much of its box
	)
	diagonals := [4]image.Point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	corners := [4]image.Point{tiles[0], tiles[0], tiles[0], tiles[0]}
	middle := box.Min.Add(box.Max).Div(2)
	var inColumn, inRow bool
	for _, t := range tiles {
		for i, d := range diagonals {
			if step := t.Sub(corners[i]); step.X*d.X+step.Y*d.Y > 0 {
				corners[i] = t
			}
		}
		inColumn, inRow = inColumn || t.X == middle.X, inRow || t.Y == middle.Y
	}
	cross := func(a, b image.Point) int { return a.X*b.Y - a.Y*b.X }
	outside := 0
	for i, from := range corners {
		side := corners[(i+1)%4].Sub(from)
		slack := 2 * max(abs(side.X), abs(side.Y)) // two tiles
		for _, t := range tiles {
			if cross(side, t.Sub(from)) < -slack {
				outside++
			}
		}
	}
	area := cross(corners[2].Sub(corners[0]), corners[3].Sub(corners[1])) / 2
	return inColumn && inRow && float64(outside) <= maxOutside*float64(len(tiles)) &&
		float64(area) >= minFill*float64((box.Dx()-1)*(box.Dy()-1))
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

// paperRow fills dst with the paper under the source pixels from (x, y)
// rightwards, interpolated between tiles.
func (p *Page) paperRow(dst []rgba, x, y int) {
	side := p.paper.tile * p.scale
	// Positions are in 65536ths of a tile, from the first tile's centre.
	position := func(pixel int) int { return (2*pixel+1)<<15/side - 1<<15 }
	v := clamp(position(y), 0, (p.paper.h-1)<<16)
	above, below := p.paper.row(v>>16), p.paper.row(min(v>>16+1, p.paper.h-1))
	start, step, column := position(x), 1<<16/side, -1
	var left, right rgba
	for i := range dst {
		u := clamp(start+i*step, 0, (p.paper.w-1)<<16)
		if u>>16 != column {
			column = u >> 16
			next := min(column+1, p.paper.w-1)
			left, right = mix(above[column], below[column], v>>8&0xff), mix(above[next], below[next], v>>8&0xff)
		}
		dst[i] = mix(left, right, u>>8&0xff)
	}
}
