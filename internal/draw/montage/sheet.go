// Package montage lays out labelled pictures side by side in one image: an analogy, or the steps of a program.
// It also draws ARC's grids.
package montage

import (
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Sizes in pixels.
const (
	Tile     = 132 // the square that a picture is fitted into
	Gap      = 12
	Line     = 28 // the height of a row of text
	fontSize = 15
)

// The colours of text and of frames.
var (
	Ink    = color.RGBA{0x22, 0x26, 0x2e, 0xff}
	Accent = color.RGBA{0x1f, 0x66, 0xd0, 0xff}

	faint      = color.RGBA{0xc4, 0xc9, 0xd2, 0xff}
	background = color.RGBA{0xf6, 0xf7, 0xf9, 0xff}
	// behind is drawn behind a transparent picture. It is grey so that both black and white ink show.
	behind = color.RGBA{0xb4, 0xb8, 0xc0, 0xff}
)

var regular = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

// newFace returns the font at a size in pixels. The font is embedded, so an error is a bug.
func newFace(size int) font.Face {
	f, err := regular()
	if err != nil {
		panic(err)
	}
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		panic(err)
	}
	return face
}

// A Sheet is an image on which pictures and labels are placed.
type Sheet struct {
	*image.RGBA
	face font.Face
}

// NewSheet returns a blank sheet.
func NewSheet(width, height int) *Sheet {
	s := &Sheet{image.NewRGBA(image.Rect(0, 0, width, height)), newFace(fontSize)}
	s.fill(s.Rect, background)
	return s
}

func (s *Sheet) fill(r image.Rectangle, c color.Color) {
	draw.Draw(s.RGBA, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// Label writes text, centred on a point.
func (s *Sheet) Label(text string, centre image.Point, c color.Color) {
	d := font.Drawer{Dst: s.RGBA, Src: image.NewUniform(c), Face: s.face, Dot: fixed.P(centre.X, centre.Y+fontSize/3)}
	d.Dot.X -= d.MeasureString(text) / 2
	d.DrawString(text)
}

// Place fits a picture into the tile whose top left corner is given. A marked
// picture has a thick frame in the accent colour.
func (s *Sheet) Place(img image.Image, corner image.Point, marked bool) {
	size := img.Bounds().Size()
	size = size.Mul(Tile).Div(max(size.X, size.Y, 1))
	r := s.frame(image.Pt(max(size.X, 1), max(size.Y, 1)), corner, Tile, marked)
	s.fill(r, behind)
	draw.BiLinear.Scale(s.RGBA, r, img, img.Bounds(), draw.Over, nil)
}

// frame draws the border for a picture of some size in the middle of a tile, and returns where the picture goes.
func (s *Sheet) frame(size, corner image.Point, tile int, marked bool) image.Rectangle {
	r := image.Rectangle{Max: size}.Add(corner).Add(image.Pt(tile, tile).Sub(size).Div(2))
	if marked {
		s.fill(r.Inset(-3), Accent)
	} else {
		s.fill(r.Inset(-1), faint)
	}
	return r
}

// shorten cuts text to a width in pixels, and ends it with an ellipsis if it was cut.
func (s *Sheet) shorten(text string, width int) string {
	runes := []rune(text)
	for n := min(len(runes), width); n > 0 && font.MeasureString(s.face, text).Ceil() > width; n-- {
		text = string(runes[:n-1]) + "…"
	}
	return text
}
