// Package sprite cuts objects of any appearance out of pictures, compares them
// under a pose, and draws them again.
//
// The board is a picture's ruled area, or else all of it. Positions run from 0
// to 1 along each of its axes, and sizes are shares of its shorter side.
//
// Reading (scene.go) has a file for each stage:
//
//	ground.go  estimates the picture without its objects; the rest is ink
//	panel.go   finds second grounds that lie on top of the first
//	rules.go   finds the lines that rule a board, and adds them to the ground
//	pieces.go  splits the ink into connected pieces
//	group.go   gathers the pieces of each object
//	cut.go     lifts an object off the ground
//	grid.go    finds the grid of boards that are not ruled
//
// Package vision has stages of the same names. They differ in kind: it allows for
// skew and shadow on a 3×3 board and keeps only ink, while these take any upright
// grid and keep every colour. What the two share is in package raster.
//
// Comparing (fit.go) works on outlines that stretching cannot change (rings.go),
// and on the colours inside them (pattern.go).
// Drawing (draw.go) may recolour an object (colour.go).
package sprite

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"
)

// A Sprite is an object with its own pixels. It is safe for concurrent use, and
// must not be changed.
type Sprite struct {
	Extent float64     // the longer side of its box
	Area   float64     // in squares of the board's shorter side
	Colour color.NRGBA // its typical colour
	Flat   float64     // 1 if it is all one hue, whatever the shading; near 0 if many-coloured

	*cutout
}

// A cutout is what the sizes of a sprite share. Its lengths are in pixels.
type cutout struct {
	pixels *image.RGBA // with its corner at (0, 0)
	doubt  float64     // how far its outline may be from the true one
	box    box
	frame  frame
	rings  [len(blurs)]func() *rings
}

// A vec is a place or a step. Pixel (0, 0) covers 0 to 1 along each axis.
type vec struct{ x, y float64 }

// A box is a rectangle that need not end at whole pixels.
type box struct{ min, max vec }

func (b box) size() vec       { return vec{b.max.x - b.min.x, b.max.y - b.min.y} }
func (b box) centre() vec     { return vec{(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2} }
func (b box) longer() float64 { return max(b.size().x, b.size().y) }

// New returns the object in a picture that shows just one, on a transparent or
// a plain ground. It returns nil if the picture is blank.
func New(img image.Image, extent float64) *Sprite {
	if img.Bounds().Empty() {
		return nil
	}
	p, _ := newPage(context.Background(), img) // fails only if the context ends
	p.findPanels(false)
	p.findPeaks()
	p.findEcho()
	pieces := p.findPieces()
	if len(pieces) == 0 {
		return nil
	}
	for _, c := range pieces[1:] {
		pieces[0].join(c)
	}
	pixels, _ := p.cut(pieces[0])
	return newSprite(pixels, 1, p.doubt(pieces[0])).Resized(extent)
}

// newSprite takes pixels that are each unit wide, and not all transparent.
func newSprite(pixels *image.RGBA, unit, doubt float64) *Sprite {
	c := &cutout{pixels: pixels, doubt: doubt, box: boxOf(pixels), frame: frameOf(pixels)}
	for level := range c.rings {
		c.rings[level] = sync.OnceValue(func() *rings { return c.unroll(blurs[level]) })
	}
	s := &Sprite{Extent: c.box.longer() * unit, Area: c.frame.mass * unit * unit, Colour: typicalColour(pixels), cutout: c}
	s.Flat = flatness(pixels, s.Colour)
	return s
}

// unit returns the width of one of s's pixels on the board.
func (s *Sprite) unit() float64 { return s.Extent / s.box.longer() }

// Pixels returns how many pixels s was read from, along its longer side.
func (s *Sprite) Pixels() float64 { return s.box.longer() }

// Image returns a copy of s's pixels.
func (s *Sprite) Image() *image.NRGBA {
	m := image.NewNRGBA(s.pixels.Rect)
	draw.Draw(m, m.Rect, s.pixels, image.Point{}, draw.Src)
	return m
}

// Resized returns s at another size. The two share their pixels and cached work.
func (s *Sprite) Resized(extent float64) *Sprite {
	r := *s
	r.Extent, r.Area = extent, s.frame.mass*math.Pow(extent/s.box.longer(), 2)
	return &r
}

// boxOf leaves out faint shadows, and the uncovered part of the outermost pixels.
func boxOf(m *image.RGBA) box {
	const faintShare = 5
	columns, rows := make([]uint8, m.Rect.Dx()), make([]uint8, m.Rect.Dy())
	var peak uint8
	for y := range rows {
		for x := range columns {
			a := m.Pix[y*m.Stride+4*x+3]
			columns[x], rows[y] = max(columns[x], a), max(rows[y], a)
		}
		peak = max(peak, rows[y])
	}
	ends := func(alphas []uint8) (from, to float64) {
		first, last := 0, len(alphas)-1
		for first < last && alphas[first] <= peak/faintShare {
			first++
		}
		for last > first && alphas[last] <= peak/faintShare {
			last--
		}
		bare := func(i int) float64 { return 1 - float64(alphas[i])/float64(max(peak, 1)) }
		return float64(first) + bare(first), float64(last+1) - bare(last)
	}
	var b box
	b.min.x, b.max.x = ends(columns)
	b.min.y, b.max.y = ends(rows)
	return b
}
