package vision

// Erasing covers a glyph's territory with the estimated paper, plus grain that
// is borrowed from bare tiles, and mends any rule that the glyph lay across.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// swatches is how many tiles lend their grain: enough to hide the repeats.
const swatches = 64

func (p *Page) erase(dst surface, glyphs []*Glyph) {
	if len(glyphs) == 0 {
		return
	}
	grains, side := p.grains(dst), p.paper.tile*p.scale
	row := make([]raster.Colour, dst.Rect.Dx())
	for _, g := range glyphs {
		g.eachRun(ownerHalo, func(r raster.Run) {
			paper := row[:r.X1-r.X0]
			p.paperRow(paper, r.X0, r.Y)
			for x := r.X0; x < r.X1 && len(grains) > 0; {
				// Any hash will do that scatters neighbouring tiles.
				hash := uint32(x/side+r.Y/side*p.paper.W) * 0x9e3779b1
				hash = (hash ^ hash>>15) * 0x85ebca6b >> 16
				grain := grains[hash%uint32(len(grains))].Row(r.Y % side)[x%side:]
				for _, c := range grain[:min(len(grain), r.X1-x)] {
					paper[x-r.X0] = paper[x-r.X0].Plus(c)
					x++
				}
			}
			for i, c := range paper {
				dst.set(r.X0+i, r.Y, c)
			}
		})
		for axis, rules := range p.rules {
			for _, l := range rules {
				p.mend(dst, p.owner.View(axis), &l, g)
			}
		}
	}
}

// grains returns swatches of the difference between the picture and its paper,
// or none if the picture is clean.
func (p *Page) grains(picture surface) []raster.Plane[raster.Colour] {
	if p.noise == 0 {
		return nil
	}
	land, tile, side := p.land(), p.paper.tile, p.paper.tile*p.scale
	isBare := func(box image.Rectangle) bool {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for _, o := range land.Row(y)[box.Min.X:box.Max.X] {
				if o != ownerPaper {
					return false
				}
			}
		}
		return true
	}
	var grains []raster.Plane[raster.Colour]
	const stride = 7919 // a prime, so that the walk over tiles spreads out
	for n := 0; n < len(p.paper.bare) && len(grains) < swatches; n++ {
		i := n * stride % len(p.paper.bare)
		at := image.Pt(i%p.paper.W, i/p.paper.W)
		one := image.Rectangle{at, at.Add(image.Pt(1, 1))}
		if !p.paper.bare[i] || !one.Max.Mul(side).In(picture.Rect) || !isBare(image.Rectangle{at.Mul(tile), one.Max.Mul(tile)}) {
			continue
		}
		grain := raster.NewPlane[raster.Colour](side, side)
		for y := range side {
			row := grain.Row(y)
			p.paperRow(row, at.X*side, at.Y*side+y)
			for x, paper := range row {
				c := picture.at(at.X*side+x, at.Y*side+y)
				row[x] = 0
				for j := range 4 {
					row[x] |= raster.Colour(clamp(0x80+c.Channel(j)-paper.Channel(j), 0, 0xff)) << (8 * j)
				}
			}
		}
		grains = append(grains, grain)
	}
	return grains
}

// mend redraws l where g lay on or against it, from the nearest place along it
// that no glyph touches.
func (p *Page) mend(dst surface, v raster.View, l *line, g *Glyph) {
	reach := int(l.width/2) + 2
	band := func(s int) (from, to int) {
		centre := int(math.Floor(l.centre(v, s)))
		return max(centre-reach, 0), min(centre+reach+1, v.Breadth)
	}
	touches := func(s int, matches func(owner) bool) bool {
		from, to := band(s)
		for t := from; t < to; t++ {
			if matches(p.owner.Pix[v.Index(s, t)]) {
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
			(from < 1 || to >= v.Breadth || p.owner.Pix[v.Index(s, from-1)] != ownerRule && p.owner.Pix[v.Index(s, to)] != ownerRule)
	}
	land, own := p.land(), g.owner()
	ends := [2]image.Point{g.ink.Box.Min, g.ink.Box.Max}
	from, to := ends[0].X, ends[1].X
	if v.Axis == raster.Vertical {
		from, to = ends[0].Y, ends[1].Y
	}
	for s := max(from-2, l.from); s < min(to+2, l.to); s++ {
		near := func(s int) bool { return touches(clamp(s, 0, v.Length-1), func(o owner) bool { return o == own }) }
		if !near(s) && !near(s-2) && !near(s+2) {
			continue
		}
		for d := 1; d < 2*v.Length; d++ {
			donor := s + zigzag(d)
			if !isFree(donor) || !isFree(donor-2) || !isFree(donor+2) {
				continue
			}
			step := v.Point((donor-s)*p.scale, int(math.Round((l.centre(v, donor)-l.centre(v, s))*float64(p.scale))))
			from, to := band(s)
			for t := from; t < to; t++ {
				if o := land.Pix[v.Index(s, t)]; o&^ownerHalo == own || o == ownerRule {
					dst.copyBlock(v.Point(s, t).Mul(p.scale), step, p.scale)
				}
			}
			break
		}
	}
}

// paperRow fills dst with the paper under the source pixels from (x, y) rightwards.
func (p *Page) paperRow(dst []raster.Colour, x, y int) {
	if p.isEven() {
		for i := range dst {
			dst[i] = p.paper.usual
		}
		return
	}
	p.paper.interpolate(dst, x, y, p.scale)
}

// evenPaper reports whether the paper is one colour away from the glyphs. Any
// tint close to them is then JPEG's doing, and goes with them.
func (p *Page) evenPaper() bool {
	const maxOdd = 0.02 // specks and rules tint a few tiles
	land, tile := p.land(), p.paper.tile
	var seen, odd float64
	for y := range p.paper.H {
		for x, c := range p.paper.Row(y) {
			if p.paper.bare[y*p.paper.W+x] && land.At(x*tile, y*tile) == ownerPaper {
				seen++
				if c != p.paper.usual {
					odd++
				}
			}
		}
	}
	return odd < maxOdd*seen
}
