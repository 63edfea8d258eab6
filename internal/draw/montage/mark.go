package montage

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A Mark points out a box of a page.
type Mark struct {
	Box   image.Rectangle
	Style Style
	// Caption, if any, is written on a tab above the box.
	Caption string
	// Picture, if set, is fitted into the box.
	Picture image.Image
}

// A Style is the look of a mark's frame. Styles differ in line as well as in colour, so that they survive a grey print.
type Style int

// The styles.
const (
	Sure   Style = iota // solid and green
	Unsure              // dashed and orange
	Found               // thin and blue
)

var styleColours = [...]color.RGBA{Sure: {0x0a, 0x8a, 0x3c, 0xff}, Unsure: {0xd9, 0x5f, 0x02, 0xff}, Found: Accent}

// Marked returns a copy of a page with marks on it. Their lines and captions grow with their boxes.
func Marked(page image.Image, marks []Mark) image.Image {
	s := &Sheet{RGBA: image.NewRGBA(page.Bounds())}
	s.fill(s.Rect, color.White)
	draw.Draw(s.RGBA, s.Rect, page, s.Rect.Min, draw.Over)
	for _, m := range marks {
		s.mark(m)
	}
	return s.RGBA
}

func (s *Sheet) mark(m Mark) {
	const (
		linesToSide    = 24 // the box's shorter side, in widths of the line
		captionsToSide = 6  // and in heights of the caption's font
		smallestFont   = 11 // pixels
	)
	side := min(m.Box.Dx(), m.Box.Dy())
	line := max(2, side/linesToSide)
	if m.Style == Found {
		line = max(1, line/2)
	}
	if m.Picture != nil {
		s.fill(m.Box, color.White)
		draw.CatmullRom.Scale(s.RGBA, fitted(m.Picture.Bounds().Size(), m.Box), m.Picture, m.Picture.Bounds(), draw.Over, nil)
	}
	outer, colour := m.Box.Inset(-line).Intersect(s.Rect), styleColours[m.Style]
	s.outline(outer, line, m.Style == Unsure, colour)
	if m.Caption != "" {
		s.tab(m.Caption, outer, max(smallestFont, side/captionsToSide), colour)
	}
}

// fitted returns the largest rectangle of a size's proportions that is centred in box.
func fitted(size image.Point, box image.Rectangle) image.Rectangle {
	if size.X*box.Dy() > size.Y*box.Dx() {
		size = size.Mul(box.Dx()).Div(size.X)
	} else {
		size = size.Mul(box.Dy()).Div(max(size.Y, 1))
	}
	return image.Rectangle{Max: size}.Add(box.Min).Add(box.Size().Sub(size).Div(2))
}

// outline draws a line of the given width just inside r.
func (s *Sheet) outline(r image.Rectangle, width int, dashed bool, c color.Color) {
	pieces := 1 // along each side: dashes and the gaps between them
	if dashed {
		pieces = 9
	}
	for i := 0; i < pieces; i += 2 {
		from, to := r.Min.Add(r.Size().Mul(i).Div(pieces)), r.Min.Add(r.Size().Mul(i+1).Div(pieces))
		s.fill(image.Rect(from.X, r.Min.Y, to.X, r.Min.Y+width), c)
		s.fill(image.Rect(from.X, r.Max.Y-width, to.X, r.Max.Y), c)
		s.fill(image.Rect(r.Min.X, from.Y, r.Min.X+width, to.Y), c)
		s.fill(image.Rect(r.Max.X-width, from.Y, r.Max.X, to.Y), c)
	}
}

// tab writes white text on a colour, above the right end of r, or as near to that as the page allows.
func (s *Sheet) tab(text string, r image.Rectangle, fontSize int, c color.Color) {
	d := font.Drawer{Dst: s.RGBA, Src: image.White, Face: newFace(fontSize)}
	padding := fontSize / 4
	size := image.Pt(d.MeasureString(text).Ceil()+2*padding, fontSize+padding)
	corner := image.Pt(max(r.Max.X-size.X, s.Rect.Min.X), max(r.Min.Y-size.Y, s.Rect.Min.Y))
	s.fill(image.Rectangle{Max: size}.Add(corner), c)
	d.Dot = fixed.P(corner.X+padding, corner.Y+fontSize)
	d.DrawString(text)
}
