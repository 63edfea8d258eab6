package worksheet

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
)

// Picture returns the page with an index, at some dots an inch.
func (d *Document) Picture(page int, dpi float64) image.Image {
	picture := image.NewRGBA(image.Rectangle{Max: d.size.Times(dpi / inch).Round()})
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	d.draw(&pictureCanvas{lineart.Canvas{Picture: picture}, dpi / inch}, page)
	return picture
}

type pictureCanvas struct {
	lineart.Canvas
	scale float64 // pixels a millimetre
}

func (c *pictureCanvas) mark(m lineart.Mark) {
	scaled := lineart.Mark{Colour: m.Colour, Width: m.Width * c.scale}
	for _, path := range m.Paths {
		scaled.Paths = append(scaled.Paths, path.Place(geom.Identity.Scaled(c.scale), geom.Vec{}))
	}
	c.Paint(scaled)
}

func (c *pictureCanvas) text(l label) {
	face := must(opentype.NewFace(l.font(), &opentype.FaceOptions{Size: l.points, DPI: c.scale * inch}))
	at := l.origin().Times(c.scale).Round()
	pen := font.Drawer{Dst: c.Picture, Src: image.Black, Face: face, Dot: fixed.P(at.X, at.Y)}
	pen.DrawString(l.words)
}
