package vision

// Erasing covers a glyph's territory with the estimated paper, plus grain that
// is borrowed from bare tiles, and mends any rule that the glyph lay across.

import (
	"image"
	"math"
)

// swatches is how many tiles lend their grain: enough to hide the repeats.
const swatches = 64

func (p *Page) erase(dst canvas, glyphs []*Glyph) {
	if len(glyphs) == 0 {
		return
	}
	grains, side := p.grains(dst), p.paper.tile*p.scale
	row := make([]rgba, dst.Rect.Dx())
	for _, g := range glyphs {
		g.eachRun(ownerHalo, func(r run) {
			paper := row[:r.x1-r.x0]
			p.paperRow(paper, r.x0, r.y)
			for x := r.x0; x < r.x1 && len(grains) > 0; {
				// Any hash will do that scatters neighbouring tiles.
				hash := uint32(x/side+r.y/side*p.paper.w) * 0x9e3779b1
				hash = (hash ^ hash>>15) * 0x85ebca6b >> 16
				grain := grains[hash%uint32(len(grains))].row(r.y % side)[x%side:]
				for _, c := range grain[:min(len(grain), r.x1-x)] {
					paper[x-r.x0] = paper[x-r.x0].plus(c)
					x++
				}
			}
			for i, c := range paper {
				dst.set(r.x0+i, r.y, c)
			}
		})
		for axis, rules := range p.rules {
			for _, l := range rules {
				p.mend(dst, p.owner.view(axis), &l, g)
			}
		}
	}
}

// noGrain is the zero of a swatch, whose channels may go either way.
const noGrain rgba = 0x80808080

// plus adds grain to c, and keeps each channel between 0 and c's alpha.
func (c rgba) plus(grain rgba) rgba {
	up := larger(grain.spread(), noGrain.spread()) - noGrain.spread()
	down := up + noGrain.spread() - grain.spread()
	s := c.spread()
	room := sum(c>>24)*sumOnes - s
	s += smaller(up, room) - smaller(down, s)
	return rgba(s|s>>24)&0xffffff | c&0xff000000
}

// grains returns swatches of the difference between the picture and its paper,
// or none if the picture is clean.
func (p *Page) grains(picture canvas) []plane[rgba] {
	if p.noise == 0 {
		return nil
	}
	land, tile, side := p.land(), p.paper.tile, p.paper.tile*p.scale
	isBare := func(box image.Rectangle) bool {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for _, o := range land.row(y)[box.Min.X:box.Max.X] {
				if o != ownerPaper {
					return false
				}
			}
		}
		return true
	}
	var grains []plane[rgba]
	const stride = 7919 // a prime, so that the walk over tiles spreads out
	for n := 0; n < len(p.paper.bare) && len(grains) < swatches; n++ {
		i := n * stride % len(p.paper.bare)
		at := image.Pt(i%p.paper.w, i/p.paper.w)
		one := image.Rectangle{at, at.Add(image.Pt(1, 1))}
		if !p.paper.bare[i] || !one.Max.Mul(side).In(picture.Rect) || !isBare(image.Rectangle{at.Mul(tile), one.Max.Mul(tile)}) {
			continue
		}
		grain := newPlane[rgba](side, side)
		for y := range side {
			row := grain.row(y)
			p.paperRow(row, at.X*side, at.Y*side+y)
			for x, paper := range row {
				c := picture.at(at.X*side+x, at.Y*side+y)
				row[x] = 0
				for j := range 4 {
					row[x] |= rgba(clamp(0x80+c.channel(j)-paper.channel(j), 0, 0xff)) << (8 * j)
				}
			}
		}
		grains = append(grains, grain)
	}
	return grains
}

// mend redraws l where g lay on or against it, from the nearest place along it
// that no glyph touches.
func (p *Page) mend(dst canvas, v view, l *line, g *Glyph) {
	reach := int(l.width/2) + 2
	band := func(s int) (from, to int) {
		centre := int(math.Floor(l.centre(v, s)))
		return max(centre-reach, 0), min(centre+reach+1, v.breadth)
	}
	touches := func(s int, matches func(owner) bool) bool {
		from, to := band(s)
		for t := from; t < to; t++ {
			if matches(p.owner.pix[v.index(s, t)]) {
				return true
			}
		}
		return false
	}
	// Beside a rule that crosses this one, the band's rim is ruled too.
	isFree := func(s int) bool {
		if s < l.from || s >= l.to {
			return false
		}
		from, to := band(s)
		return !touches(s, func(o owner) bool { return o > ownerRule }) &&
			(from < 1 || to >= v.breadth || p.owner.pix[v.index(s, from-1)] != ownerRule && p.owner.pix[v.index(s, to)] != ownerRule)
	}
	land, own := p.land(), g.owner()
	ends := [2]image.Point{g.box.Min, g.box.Max}
	from, to := ends[0].X, ends[1].X
	if v.axis == vertical {
		from, to = ends[0].Y, ends[1].Y
	}
	for s := max(from-2, l.from); s < min(to+2, l.to); s++ {
		near := func(s int) bool { return touches(clamp(s, 0, v.length-1), func(o owner) bool { return o == own }) }
		if !near(s) && !near(s-2) && !near(s+2) {
			continue
		}
		for d := 1; d < 2*v.length; d++ {
			donor := s + zigzag(d)
			if !isFree(donor) || !isFree(donor-2) || !isFree(donor+2) {
				continue
			}
			step := v.point((donor-s)*p.scale, int(math.Round((l.centre(v, donor)-l.centre(v, s))*float64(p.scale))))
			from, to := band(s)
			for t := from; t < to; t++ {
				if o := land.pix[v.index(s, t)]; o&^ownerHalo == own || o == ownerRule {
					dst.copyBlock(v.point(s, t).Mul(p.scale), step, p.scale)
				}
			}
			break
		}
	}
}

// paperRow fills dst with the paper under the source pixels from (x, y)
// rightwards, interpolated between tiles.
func (p *Page) paperRow(dst []rgba, x, y int) {
	if p.isEven() {
		for i := range dst {
			dst[i] = p.paper.usual
		}
		return
	}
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

// evenPaper reports whether the paper is one colour away from the glyphs. Any
// tint close to them is then JPEG's doing, and goes with them.
func (p *Page) evenPaper() bool {
	const maxOdd = 0.02 // specks and rules tint a few tiles
	land, tile := p.land(), p.paper.tile
	var seen, odd float64
	for y := range p.paper.h {
		for x, c := range p.paper.row(y) {
			if p.paper.bare[y*p.paper.w+x] && land.at(x*tile, y*tile) == ownerPaper {
				seen++
				if c != p.paper.usual {
					odd++
				}
			}
		}
	}
	return odd < maxOdd*seen
}
