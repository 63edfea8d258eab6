// Package lineart draws figures: outlines, fills, hatching, dashes, and parts that have their own pixels.
package lineart

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Style says how patterns and dashes are drawn, in the units of a figure.
type Style struct {
	// Spacing is the distance between the lines or dots of a pattern, and Width that across one line.
	Spacing, Width float64
	// Dash is the length of a dash together with the gap after it.
	Dash float64
}

// Usual is the style of a printed worksheet.
var Usual = Style{Spacing: 0.05, Width: 0.008, Dash: 0.07}

// A Canvas is a panel on a picture.
type Canvas struct {
	Picture *image.RGBA
	// Centre is the panel's centre, and Unit its shorter side, in the picture's pixels.
	Centre geom.Vec
	Unit   float64
	Style  Style
	// Palette, if set, gives the colour to paint for each of a figure's. A transparent result erases.
	Palette func(color.NRGBA) color.NRGBA

	pen vector.Rasterizer
}

// NewCanvas returns a white square that a panel fills.
func NewCanvas(side int) *Canvas {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	return &Canvas{Picture: picture, Centre: geom.Centre(picture.Rect), Unit: float64(side), Style: Usual}
}

// Draw draws the parts in order.
func (c *Canvas) Draw(f figure.Figure) {
	for _, part := range f {
		if part.Shape.Picture != nil {
			c.drawPicture(part)
			continue
		}
		paths := part.Paths()
		for i, path := range paths {
			paths[i] = path.Place(geom.Identity.Scaled(c.Unit), c.Centre)
		}
		width := part.Line.Width * c.Unit
		area := c.area(paths, width)
		if area.Empty() {
			continue
		}
		c.fill(area, paths, part.Fill)
		if part.Line.Dashed {
			paths = dashes(paths, c.Style.Dash*c.Unit, width)
		}
		if width > 0 {
			c.paint(c.mask(area, stroke(paths, width)), part.Line.Colour)
		}
	}
}

func (c *Canvas) fill(area image.Rectangle, paths []geom.Path, fill figure.Fill) {
	if fill.Colour.A == 0 {
		return
	}
	inside := c.mask(area, paths)
	if fill.Pattern != figure.Plain {
		c.paint(inside, figure.White)
		for i, v := range c.mask(area, c.pattern(area, fill)).Pix {
			inside.Pix[i] = uint8(int(inside.Pix[i]) * int(v) / 0xff)
		}
	}
	c.paint(inside, fill.Colour)
}

// pattern returns polygons that cover an area with a fill's marks.
func (c *Canvas) pattern(area image.Rectangle, fill figure.Fill) (marks []geom.Path) {
	spacing, width := c.Style.Spacing*c.Unit, c.Style.Width*c.Unit
	n := math.Ceil(geom.VecOf(area.Size()).Length() / 2 / spacing)
	add := func(angle float64, from, to geom.Vec) {
		marks = append(marks, geom.Polyline(from, to).Place(geom.Rotation(angle).Scaled(spacing), geom.Centre(area)))
	}
	for y := -n; y <= n; y++ {
		switch fill.Pattern {
		case figure.Dotted:
			for x := -n; x <= n; x++ {
				add(45, geom.V(x, y), geom.V(x, y))
			}
		case figure.CrossHatched:
			add(fill.Angle+90, geom.V(-n, y), geom.V(n, y))
			fallthrough
		default:
			add(fill.Angle, geom.V(-n, y), geom.V(n, y))
		}
	}
	if fill.Pattern == figure.Dotted {
		width *= 2
	}
	return stroke(marks, width)
}

// mask returns how much of each pixel the closed paths cover.
func (c *Canvas) mask(area image.Rectangle, paths []geom.Path) *image.Alpha {
	c.pen.Reset(area.Dx(), area.Dy())
	origin := geom.VecOf(area.Min)
	for _, path := range paths {
		if !path.Closed {
			continue
		}
		to := c.pen.MoveTo
		for _, at := range path.Points {
			to(float32(at.X-origin.X), float32(at.Y-origin.Y))
			to = c.pen.LineTo
		}
		c.pen.ClosePath()
	}
	mask := image.NewAlpha(area)
	c.pen.DrawOp = draw.Src
	c.pen.Draw(mask, area, image.Opaque, image.Point{})
	return mask
}

func (c *Canvas) paint(mask *image.Alpha, colour color.NRGBA) {
	if c.Palette != nil && colour.A > 0 {
		if colour = c.Palette(colour); colour.A == 0 {
			c.erase(mask)
			return
		}
	}
	draw.DrawMask(c.Picture, mask.Rect, image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func (c *Canvas) erase(mask *image.Alpha) {
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		row := c.Picture.Pix[c.Picture.PixOffset(mask.Rect.Min.X, y):][:4*mask.Rect.Dx()]
		covered := mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):]
		for i, v := range row {
			row[i] = uint8(int(v) * int(0xff-covered[i/4]) / 0xff)
		}
	}
}

func (c *Canvas) drawPicture(part figure.Part) {
	picture, box := part.Shape.Picture, part.Shape.PictureBox
	size, pose := geom.VecOf(picture.Rect.Size()), part.Pose.Scaled(part.Size*c.Unit)
	m := pose.Times(geom.Matrix{box.Size().X / size.X, 0, 0, box.Size().Y / size.Y})
	at := pose.Apply(box.Min).Add(part.Centre.Times(c.Unit)).Add(c.Centre).Sub(m.Apply(geom.VecOf(picture.Rect.Min)))
	// A part that only moves, mirrors or makes a quarter turn stays sharp if it lands on whole pixels.
	whole := geom.Matrix{math.Round(m[0]), math.Round(m[1]), math.Round(m[2]), math.Round(m[3])}
	if middle := geom.Centre(picture.Rect); math.Abs(whole.Determinant()) == 1 && moves(m, whole, size) < 1 {
		m, at = whole, geom.VecOf(at.Add(m.Apply(middle)).Sub(whole.Apply(middle)).Round())
	}
	draw.CatmullRom.Transform(c.Picture, f64.Aff3{m[0], m[1], at.X, m[2], m[3], at.Y}, picture, picture.Rect, draw.Over, nil)
}

// moves returns how far apart two maps put the corners of a box.
func moves(a, b geom.Matrix, size geom.Vec) float64 {
	other := geom.V(size.X, -size.Y)
	return max(a.Apply(size).Distance(b.Apply(size)), a.Apply(other).Distance(b.Apply(other)))
}
