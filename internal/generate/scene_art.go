package generate

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// A clipArt is one piece of clip art, with its measurements. These are relative to its centre of mass, in units of
// its picture's side.
type clipArt struct {
	name       string
	number     int
	flat       bool // whether it has a single colour
	area       float64
	outline    []point       // the first and last opaque pixel of each row
	symmetries []geom.Matrix // the turns and reflections that leave it looking the same

	centre   point                 // in pixels
	pictures []func() *image.NRGBA // in its own colours, then in each of the palette's
}

type point struct{ x, y float64 }

func (p point) under(m geom.Matrix) point { return point{m[0]*p.x + m[1]*p.y, m[2]*p.x + m[3]*p.y} }

// allClipArt returns all the clip art: the named designs, and some procedurally drawn creatures.
var allClipArt = sync.OnceValue(func() (all []*clipArt) {
	const creatures = 12
	names := slices.Clone(clipart.Names)
	for i := range creatures {
		names = append(names, fmt.Sprint("creature-", i+1))
	}
	for i, name := range names {
		all = append(all, newClipArt(name, i))
	}
	return all
})

func newClipArt(name string, number int) *clipArt {
	m := clipart.Draw(name, nil)
	a := &clipArt{name: name, number: number, pictures: []func() *image.NRGBA{func() *image.NRGBA { return m }}}
	for _, c := range palette {
		a.pictures = append(a.pictures, sync.OnceValue(func() *image.NRGBA { return clipart.Draw(name, new(c.NRGBA())) }))
	}
	var mass float64
	fills := map[color.NRGBA]bool{}
	for y := range m.Rect.Dy() {
		var row []point
		for x := range m.Rect.Dx() {
			if c := m.NRGBAAt(x, y); c.A > 0x7f {
				row = append(row, point{float64(x) + 0.5, float64(y) + 0.5})
				mass, a.centre = mass+1, point{a.centre.x + float64(x) + 0.5, a.centre.y + float64(y) + 0.5}
				if c.A == 0xff {
					fills[color.NRGBA{c.R, c.G, c.B, 0}] = true
				}
			}
		}
		if len(row) > 0 {
			a.outline = append(a.outline, row[0], row[len(row)-1])
		}
	}
	a.flat, a.area, a.centre = len(fills) == 1, mass/clipart.Side/clipart.Side, point{a.centre.x / mass, a.centre.y / mass}
	for i, p := range a.outline {
		a.outline[i] = point{(p.x - a.centre.x) / clipart.Side, (p.y - a.centre.y) / clipart.Side}
	}
	for i := range 2 * sprite.Turns {
		if t := (sprite.Pose{Mirrored: i >= sprite.Turns, Turn: i % sprite.Turns}).Matrix(); a.hasSymmetry(t) {
			a.symmetries = append(a.symmetries, t)
		}
	}
	return a
}

// at returns the pixel of m, one of the art's pictures, at a point relative to the centre of mass.
func (a *clipArt) at(m *image.NRGBA, p point) color.NRGBA {
	return m.NRGBAAt(int(math.Floor(a.centre.x+p.x*clipart.Side)), int(math.Floor(a.centre.y+p.y*clipart.Side)))
}

// hasSymmetry reports whether the linear map t leaves the art looking the same.
func (a *clipArt) hasSymmetry(t geom.Matrix) bool {
	const samples, edges = 48, 0.03 // points along a side, and the share of the area that may differ by rounding at edges
	m, differ := a.pictures[0](), 0.0
	for i := range samples * samples {
		p := point{(float64(i%samples)+0.5)/samples - 0.5, (float64(i/samples)+0.5)/samples - 0.5}
		c, d := a.at(m, p), a.at(m, p.under(t))
		if c.A == 0xff && (d.A == 0 || d.A == 0xff && math.Abs(float64(c.R)-float64(d.R))+math.Abs(float64(c.B)-float64(d.B)) > 0x20) {
			differ++
		}
	}
	return differ < edges*a.area*samples*samples
}

// box returns the centre of o's bounding box, relative to o's centre of mass, and half the box's size.
func (o item) box() (middle, half point) {
	var from, to point
	m := o.matrix()
	for _, p := range o.art.outline {
		p = p.under(m)
		from, to = point{min(from.x, p.x), min(from.y, p.y)}, point{max(to.x, p.x), max(to.y, p.y)}
	}
	return point{(from.x + to.x) / 2, (from.y + to.y) / 2}, point{(to.x - from.x) / 2, (to.y - from.y) / 2}
}

// A background is what a board is drawn on: a vertical gradient, perhaps transparent, and a colour for ruled lines.
type background struct {
	top, bottom, lines color.RGBA
	// hides names the colours that would be invisible on it.
	hides []string
}

var backgrounds = []background{
	{color.RGBA{255, 255, 255, 255}, color.RGBA{255, 255, 255, 255}, color.RGBA{200, 200, 200, 255}, []string{"white"}},
	{color.RGBA{250, 246, 235, 255}, color.RGBA{250, 246, 235, 255}, color.RGBA{60, 60, 60, 255}, []string{"white"}},
	{color.RGBA{245, 248, 255, 255}, color.RGBA{215, 224, 240, 255}, color.RGBA{130, 150, 190, 255}, []string{"white"}},
	{color.RGBA{12, 16, 24, 255}, color.RGBA{12, 16, 24, 255}, color.RGBA{90, 95, 110, 255}, []string{"black"}},
	{color.RGBA{}, color.RGBA{}, color.RGBA{150, 150, 150, 255}, []string{"white"}},
}

// draw renders a board. Each object is moved at random by up to half a pixel, so that a solver cannot rely on
// copies having identical pixels.
func (t *Scene) draw(board []item, rng *rand.Rand) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, t.columns*t.cell, t.rows*t.cell))
	w, h, g := m.Rect.Dx(), m.Rect.Dy(), t.background
	fill := func(r image.Rectangle, c color.RGBA) { draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src) }
	for y := range h {
		mix := func(a, b uint8) uint8 { return uint8((int(a)*(h-y) + int(b)*y) / h) }
		fill(image.Rect(0, y, w, y+1), color.RGBA{mix(g.top.R, g.bottom.R), mix(g.top.G, g.bottom.G), mix(g.top.B, g.bottom.B), g.top.A})
	}
	for at := 0; t.layout == "ruled" && at <= max(w, h); at += t.cell {
		fill(image.Rect(at-1, 0, at+1, h), g.lines)
		fill(image.Rect(0, at-1, w, at+1), g.lines)
	}
	for _, o := range t.expandCopies(board) {
		o.x, o.y = o.x+(rng.Float64()-0.5)/float64(t.cell), o.y+(rng.Float64()-0.5)/float64(t.cell)
		o.draw(m, float64(t.cell))
	}
	return m
}

// draw paints o onto dst, whose cells are the given number of pixels wide. It smooths edges by averaging several
// samples in each pixel, which is much faster than a resampling filter.
func (o item) draw(dst *image.RGBA, cell float64) {
	const samples = 3 // along each side
	middle, half := o.box()
	src, back := o.art.pictures[1+o.colour](), o.matrix().Inverse()
	r := image.Rect(int((o.x-half.x)*cell), int((o.y-half.y)*cell), int((o.x+half.x)*cell), int((o.y+half.y)*cell)).Inset(-2)
	stamp := image.NewRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			var sum [4]int
			for i := range samples * samples {
				sampleX, sampleY := float64(x)+(float64(i%samples)+0.5)/samples, float64(y)+(float64(i/samples)+0.5)/samples
				p := point{sampleX/cell - o.x + middle.x, sampleY/cell - o.y + middle.y}
				c := o.art.at(src, p.under(back))
				for k, v := range [4]uint8{c.R, c.G, c.B, 0xff} {
					sum[k] += int(v) * int(c.A)
				}
			}
			for k, v := range sum {
				stamp.Pix[stamp.PixOffset(x, y)+k] = uint8(v / 0xff / samples / samples)
			}
		}
	}
	draw.Draw(dst, r, stamp, r.Min, draw.Over)
}
