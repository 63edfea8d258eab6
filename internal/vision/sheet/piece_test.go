package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/geom"
)

// A piece is something that a test page shows. Pages are built of pieces in rows and columns.
type piece struct {
	size image.Point
	draw func(page *image.RGBA, at image.Point)
}

func render(p piece, paper color.Color) *image.RGBA {
	page := image.NewRGBA(image.Rectangle{Max: p.size})
	over(bar(p.size.X, p.size.Y, paper), p, 0, 0).draw(page, image.Point{})
	return page
}

func space(w, h int) piece { return piece{image.Pt(w, h), func(*image.RGBA, image.Point) {}} }

// stack sets pieces along an axis. Across it, align is 0 for the start and 0.5 for the middle.
func stack(axis, gap int, align float64, pieces ...piece) piece {
	along, across := either(len(pieces) > 0, -gap, 0), 0
	for _, p := range pieces {
		box := image.Rectangle{Max: p.size}
		along, across = along+gap+spanOf(box, axis).hi, max(across, spanOf(box, 1-axis).hi)
	}
	return piece{rectOf(axis, span{0, along}, span{0, across}).Max, func(page *image.RGBA, at image.Point) {
		from := 0
		for _, p := range pieces {
			box := image.Rectangle{Max: p.size}
			p.draw(page, at.Add(rectOf(axis, span{lo: from}, span{lo: int(align * float64(across-spanOf(box, 1-axis).hi))}).Min))
			from += gap + spanOf(box, axis).hi
		}
	}}
}

// over draws top on base, at shares of the room that it leaves.
func over(base, top piece, x, y float64) piece {
	room := base.size.Sub(top.size)
	return piece{base.size, func(page *image.RGBA, at image.Point) {
		base.draw(page, at)
		top.draw(page, at.Add(image.Pt(int(x*float64(room.X)), int(y*float64(room.Y)))))
	}}
}

func padded(p piece, by int) piece { return over(space(p.size.X+2*by, p.size.Y+2*by), p, 0.5, 0.5) }

// shape paints the pixels that inside accepts, with smooth edges.
func shape(w, h int, c color.Color, inside func(x, y float64) bool) piece {
	return piece{image.Pt(w, h), func(page *image.RGBA, at image.Point) {
		mask := image.NewAlpha(image.Rect(0, 0, w, h))
		for i := range mask.Pix {
			for s := range 4 {
				if inside(float64(i%w)+0.25+float64(s%2)/2, float64(i/w)+0.25+float64(s/2)/2) {
					mask.Pix[i] += 63
				}
			}
		}
		draw.DrawMask(page, mask.Rect.Add(at), image.NewUniform(c), image.Point{}, mask, image.Point{}, draw.Over)
	}}
}

func bar(w, h int, c color.Color) piece {
	return piece{image.Pt(w, h), func(page *image.RGBA, at image.Point) {
		draw.Draw(page, image.Rect(0, 0, w, h).Add(at), image.NewUniform(c), image.Point{}, draw.Src)
	}}
}

// border is the outline of a rectangle with rounded corners. A dash of 0 makes it solid.
func border(size image.Point, pen, radius float64, dash int, c color.Color) piece {
	half := geom.VecOf(size).Times(0.5)
	return shape(size.X, size.Y, c, func(x, y float64) bool {
		dx, dy := math.Abs(x-half.X)-half.X+radius, math.Abs(y-half.Y)-half.Y+radius
		depth := radius - max(dx, dy)
		if dx > 0 && dy > 0 {
			depth = radius - math.Hypot(dx, dy)
		}
		return depth >= 0 && depth < pen && (dash == 0 || int(either(dx > dy, y, x))%dash < dash*3/5)
	})
}

func arrow(w, h int, c color.Color) piece {
	return shape(w, h, c, func(x, y float64) bool {
		off, head := math.Abs(y-float64(h)/2), float64(w-h)
		return x < head && off < float64(h)/10+0.5 || x >= head && off < (float64(w)-x)/2
	})
}

func printed(f *opentype.Font, size int, c color.Color, text string) piece {
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		panic(err)
	}
	return piece{image.Pt(font.MeasureString(face, text).Ceil(), size), func(page *image.RGBA, at image.Point) {
		d := font.Drawer{Dst: page, Src: image.NewUniform(c), Face: face, Dot: fixed.P(at.X, at.Y+size*5/6)}
		d.DrawString(text)
	}}
}
