package vision

// To move a glyph is to lift it off its paper at full size. Each pixel is some
// share ink and the rest paper; putting it down swaps that rest for whatever
// lies at the new place. Where the two papers are the same, nothing changes.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// halo is how far, in working pixels, a glyph's blur and echo may reach.
// JPEG keeps colour at half size, so that echoes twice as far as brightness.
const halo = 2 * raster.EchoReach

// A cutout is a glyph's ink at the source's size.
type cutout struct {
	cover  *image.Alpha // the share of each pixel that is ink; 0 is left behind
	colour raster.Colour
}

// territory returns p's owners with each glyph grown over the paper around it.
func (p *Page) territory() raster.Plane[owner] {
	land := raster.NewPlane[owner](p.owner.W, p.owner.H)
	copy(land.Pix, p.owner.Pix)
	// Every glyph takes its soft edge before any takes its halo.
	for round := range 3 {
		for _, g := range p.Glyphs {
			own, reach := g.owner(), 1
			switch round {
			case 1:
				reach = min(2+int(g.pen), halo) // blur widens the pen as it spreads
			case 2:
				own, reach = own|ownerHalo, halo
			}
			done := make([]raster.Run, land.H) // the stretch of each row that was last taken
			for _, r := range g.ink.Runs {
				around := r.Bounds().Inset(-reach).Intersect(land.Bounds())
				for y := around.Min.Y; y < around.Max.Y; y++ {
					row, d := land.Row(y), &done[y]
					for x := around.Min.X; x < around.Max.X; x++ {
						if x >= d.X0 && x < d.X1 {
							x = d.X1 - 1
						} else if row[x] == ownerPaper {
							row[x] = own
						}
					}
					if around.Min.X <= d.X1 && d.X0 <= around.Max.X {
						d.X0, d.X1 = min(d.X0, around.Min.X), max(d.X1, around.Max.X)
					} else {
						d.X0, d.X1 = around.Min.X, around.Max.X
					}
				}
			}
		}
	}
	return land
}

// eachRun visits the source pixels of g's territory, a run at a time. With
// ownerHalo as ignore, that takes in the halo.
func (g *Glyph) eachRun(ignore owner, visit func(raster.Run)) {
	p := g.page
	land, own, size := p.land(), g.owner(), p.src.Bounds().Size()
	box := g.ink.Box.Inset(-halo).Intersect(land.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := land.Row(y)
		for x := box.Min.X; x < box.Max.X; x++ {
			from := x
			for x < box.Max.X && row[x]&^ignore == own {
				x++
			}
			for sy := y * p.scale; x > from && sy < min((y+1)*p.scale, size.Y); sy++ {
				visit(raster.Run{Y: sy, X0: from * p.scale, X1: min(x*p.scale, size.X)})
			}
		}
	}
}

// eachPair visits g's territory with the picture's pixels and the paper's.
func (g *Glyph) eachPair(visit func(r raster.Run, pixels, paper []raster.Colour)) {
	p := g.page
	read, widest := raster.RowReader(p.src), (g.ink.Box.Dx()+2*halo)*p.scale
	pixels, paper := make([]raster.Colour, widest), make([]raster.Colour, widest)
	g.eachRun(0, func(r raster.Run) {
		n := r.X1 - r.X0
		read(pixels[:n], r.X0, r.Y)
		p.paperRow(paper[:n], r.X0, r.Y)
		visit(r, pixels[:n], paper[:n])
	})
}

func (g *Glyph) lift() *cutout {
	p := g.page
	box := g.ink.Box.Inset(-halo)
	cover := image.NewAlpha(image.Rectangle{box.Min.Mul(p.scale), box.Max.Mul(p.scale)})
	// Averaging over blocks hid some of the noise that the source has.
	strong := int(g.ink.Peak) / 2
	noise := min(p.noise*p.scale, strong)
	var strengths raster.Histogram
	var colours [len(strengths)]vote
	g.eachPair(func(r raster.Run, pixels, paper []raster.Colour) {
		row := cover.Pix[cover.PixOffset(r.X0, r.Y):]
		for i, c := range pixels {
			if raster.Within(c, paper[i], noise) {
				continue
			}
			d := raster.Distance(c, paper[i])
			row[i] = uint8(d)
			if d > strong {
				strengths[d]++
				colours[d].add(c)
			}
		}
	})

	// Pure ink is the strong end of what is there, short of its noisiest.
	pure := max(strengths.Quantile(0.8), 1)
	for i, d := range cover.Pix {
		if d != 0 {
			cover.Pix[i] = uint8(min(int(d)*0xff/pure, 0xff))
		}
	}
	return &cutout{cover, colours[pure].colour}
}

// A vote finds the mean of the colours that are alike and in the majority, by
// Boyer and Moore's method. A plain mean of red and black would be neither.
type vote struct {
	colour raster.Colour
	lead   int
}

func (v *vote) add(c raster.Colour) {
	if v.lead > 0 && !raster.Within(c, v.colour, alikeInk) {
		v.lead--
		return
	}
	v.lead++
	v.colour = raster.Mix(v.colour, c, 256/v.lead)
}

// putDown draws g moved by step.
func (g *Glyph) putDown(dst surface, step image.Point) {
	cover := g.cutout().cover
	g.eachPair(func(r raster.Run, pixels, paper []raster.Colour) {
		for i, share := range cover.Pix[cover.PixOffset(r.X0, r.Y):][:len(pixels)] {
			if to := image.Pt(r.X0+i, r.Y).Add(step); share != 0 && to.In(dst.Rect) {
				dst.set(to.X, to.Y, pixels[i].Shift(paper[i], dst.at(to.X, to.Y), 0xff-int(share)))
			}
		}
	})
}

// sourceCell returns the shorter side of a cell, in source pixels.
func (p *Page) sourceCell() float64 { return p.frame.cell() * float64(p.scale) }

// step returns the move, in source pixels, by whole columns and rows.
func (p *Page) step(columns, rows int) image.Point {
	return p.frame.place(vec{float64(columns), float64(rows)}).sub(p.frame.origin).times(float64(p.scale)).round()
}

// pen returns the width of c's strokes: twice its area over its outline.
func (c *cutout) pen() float64 {
	var area, outline float64
	m := c.cover
	for i, a := range m.Pix[:len(m.Pix)-m.Stride] {
		area += float64(a)
		if dx, dy := int(m.Pix[i+1])-int(a), int(m.Pix[i+m.Stride])-int(a); dx != 0 || dy != 0 {
			outline += math.Sqrt(float64(dx*dx + dy*dy))
		}
	}
	return 2 * area / max(outline, 1)
}
