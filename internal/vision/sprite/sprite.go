// Package sprite cuts objects of any appearance out of pictures, compares them
// under a pose, and draws them again.
//
// The board is a picture's ruled area, or else all of it. Positions run from 0
// to 1 along each of its axes, and sizes are shares of its shorter side.
//
// Reading (scene.go) continues from the connected components of package segment:
//
//	board.go      finds the frame, the ruled lines and any scenery
//	group.go      joins the components of each object
//	cut.go        cuts an object out, with soft edges
//	touch.go      parts objects that touch, and complete.go adds what they hide of each other
//	reconcile.go  gives copies the same pixels, where their outlines were guessed
//	layout.go     infers the grid of boards that are not ruled
//
// Comparing (fit.go) works on outlines that stretching cannot change (rings.go), and on the colours
// inside them (pattern.go). Drawing (draw.go) may recolour an object (colour.go).
package sprite

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/likewise/likewise/internal/geom"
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

// Width returns that of the sprite's box, in the unit of its extent.
func (s *Sprite) Width() float64 { return s.Extent * s.box.size().X / s.box.longer() }

// A cutout is what the sizes of a sprite share. Its lengths are in pixels.
type cutout struct {
	pixels    *image.RGBA // with its corner at (0, 0)
	edgeError float64     // how far its outline may be from the true one
	cluster   *cluster    // shared by objects that were cut from one another, and nil for the rest
	depth     int         // how many of the objects that it was cut from are behind it
	box       box
	moments   moments
	rings     [len(blurs)]func() *rings
}

// A box is a rectangle that need not end at whole pixels.
type box struct{ min, max geom.Vec }

func (b box) size() geom.Vec   { return b.max.Sub(b.min) }
func (b box) centre() geom.Vec { return b.min.Add(b.max).Times(0.5) }
func (b box) longer() float64  { return max(b.size().X, b.size().Y) }

// New returns the object in a picture that shows just one, on a transparent or a plain background. It
// returns nil if the picture is blank.
func New(img image.Image, extent float64) *Sprite {
	if img.Bounds().Empty() {
		return nil
	}
	picture, _ := readPicture(context.Background(), img) // fails only if the context ends
	picture.AddPanels(true)
	cutter := newCutter(picture)
	parts := cutter.parts(false)
	if len(parts) == 0 {
		return nil
	}
	for _, c := range parts[1:] {
		parts[0].join(c)
	}
	return cutter.cut(parts[0].Component, 1).Resized(extent)
}

// newSprite makes a sprite of pixels that are each unit wide on the board, and not all transparent.
func newSprite(pixels *image.RGBA, unit, edgeError float64) *Sprite {
	c := &cutout{pixels: pixels, edgeError: edgeError, box: boxOf(pixels), moments: momentsOf(pixels)}
	for level := range c.rings {
		c.rings[level] = sync.OnceValue(func() *rings { return c.sampleRings(blurs[level]) })
	}
	s := &Sprite{Extent: c.box.longer() * unit, Area: c.moments.mass * unit * unit, Colour: typicalColour(pixels), cutout: c}
	s.Flat = flatness(pixels, s.Colour)
	return s
}

// unit returns the width of one of s's pixels on the board.
func (s *Sprite) unit() float64 { return s.Extent / s.box.longer() }

// Pixels returns how many pixels s was read from, along its longer side.
func (s *Sprite) Pixels() float64 { return s.box.longer() }

// Touches reports whether two sprites were cut from one another.
func (s *Sprite) Touches(other *Sprite) bool { return s.cluster != nil && s.cluster == other.cluster }

// Image returns a copy of s's pixels.
func (s *Sprite) Image() *image.NRGBA {
	m := image.NewNRGBA(s.pixels.Rect)
	draw.Draw(m, m.Rect, s.pixels, image.Point{}, draw.Src)
	return m
}

// Resized returns s at another size. The two share their pixels and cached work.
func (s *Sprite) Resized(extent float64) *Sprite {
	r := *s
	r.Extent, r.Area = extent, s.moments.mass*math.Pow(extent/s.box.longer(), 2)
	return &r
}

// boxOf returns the box around m's object, to a fraction of a pixel. It leaves out faint shadows, and
// the transparent share of the outermost pixels.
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
		uncovered := func(i int) float64 { return 1 - float64(alphas[i])/float64(max(peak, 1)) }
		return float64(first) + uncovered(first), float64(last+1) - uncovered(last)
	}
	var b box
	b.min.X, b.max.X = ends(columns)
	b.min.Y, b.max.Y = ends(rows)
	return b
}
