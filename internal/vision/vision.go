// Package vision finds the glyphs in a picture of a board, and draws a board
// in that picture's look.
package vision

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/likewise/likewise/internal/board"
)

// A Glyph is the drawing in column X and row Y.
type Glyph struct {
	X, Y  int
	Patch [PatchSize * PatchSize]float32
	ink   *image.Alpha
}

// A Page is a picture that has been read.
type Page struct {
	Glyphs []*Glyph // in reading order
	src    image.Image
}

// A Mark is something to draw in column X and row Y.
type Mark struct {
	X, Y  int
	Glyph *Glyph
	Shape string
}

// A PictureError says which picture could not be read.
type PictureError struct {
	Index int
	Err   error
}

func (e *PictureError) Error() string { return fmt.Sprintf("picture %d: %v", e.Index+1, e.Err) }
func (e *PictureError) Unwrap() error { return e.Err }

// Read finds the glyphs in pictures with an even background and no rules.
func Read(ctx context.Context, pictures ...image.Image) ([]*Page, error) {
	var pages []*Page
	for i, m := range pictures {
		b := m.Bounds()
		if min(b.Dx(), b.Dy()) < 12 {
			return nil, &PictureError{i, errors.New("too small to hold a board")}
		}
		p := &Page{src: m}
		for c := range board.Cells {
			x, y := c%board.Size, c/board.Size
			r := image.Rect(x*b.Dx()/3, y*b.Dy()/3, (x+1)*b.Dx()/3, (y+1)*b.Dy()/3).Add(b.Min)
			g := &Glyph{X: x, Y: y, ink: image.NewAlpha(r)}
			_, g0, _, a0 := m.At(r.Min.X, r.Min.Y).RGBA()
			for py := r.Min.Y; py < r.Max.Y; py++ {
				for px := r.Min.X; px < r.Max.X; px++ {
					_, g1, _, a1 := m.At(px, py).RGBA()
					if d := max(max(g0, g1)-min(g0, g1), max(a0, a1)-min(a0, a1)) >> 8; d > 60 {
						g.ink.SetAlpha(px, py, color.Alpha{uint8(d)})
					}
				}
			}
			if !inkBox(g.ink).Empty() {
				Patch(g.Patch[:], g.ink)
				p.Glyphs = append(p.Glyphs, g)
			}
		}
		pages = append(pages, p)
	}
	return pages, ctx.Err()
}

// Draw draws the marks' glyphs in black on white.
func (p *Page) Draw(marks []Mark) image.Image {
	b := p.src.Bounds()
	dst := image.NewRGBA(b)
	draw.Draw(dst, b, image.White, image.Point{}, draw.Src)
	for _, m := range marks {
		if g := m.Glyph; g != nil {
			r := g.ink.Rect.Add(image.Pt((m.X-g.X)*b.Dx()/3, (m.Y-g.Y)*b.Dy()/3))
			draw.DrawMask(dst, r, image.Black, image.Point{}, g.ink, g.ink.Rect.Min, draw.Over)
		}
	}
	return dst
}
