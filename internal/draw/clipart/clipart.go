// Package clipart draws objects for generated tasks, tests and the manual: flat
// shapes with every kind of symmetry, many-coloured things, and any number of
// invented creatures.
package clipart

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// Side is the longer side of every drawing, in pixels.
const Side = 192

// Names lists the objects that have a design of their own, flat shapes first.
var Names = func() (names []string) {
	for _, d := range designs {
		names = append(names, d.name)
	}
	return names
}()

// Draw returns the named object on a transparent background, with a margin of one pixel. A name that
// is not in Names gives an invented creature, the same one each time. With a colour, the object's
// first part takes that colour and the others take lighter and darker shades of it.
func Draw(name string, colour *color.NRGBA) *image.NRGBA {
	var parts []part
	if i := slices.Index(Names, name); i >= 0 {
		parts = designs[i].parts
	} else {
		parts = creature(name)
	}
	from, to := bounds(parts)
	scale := (Side - 2) / max(to.x-from.x, to.y-from.y)
	w, h := math.Round((to.x-from.x)*scale), math.Round((to.y-from.y)*scale)
	canvas := image.NewRGBA(image.Rect(0, 0, int(w), int(h)))
	var pen vector.Rasterizer
	for _, p := range parts {
		pen.Reset(int(w), int(h))
		to := func(at point) (x, y float32) {
			return float32((at.x - from.x) / (to.x - from.x) * w), float32((at.y - from.y) / (to.y - from.y) * h)
		}
		pen.MoveTo(to(p.outline[0]))
		for _, at := range p.outline[1:] {
			pen.LineTo(to(at))
		}
		pen.ClosePath()
		fill := p.colour
		if colour != nil {
			fill = shade(*colour, lightness(p.colour), lightness(parts[0].colour))
		}
		pen.Draw(canvas, canvas.Rect, image.NewUniform(fill), image.Point{})
	}
	// Without the margin, a square would fill the picture and be read as its background.
	dst := image.NewNRGBA(image.Rect(0, 0, int(w)+2, int(h)+2))
	draw.Draw(dst, dst.Rect.Inset(1), canvas, image.Point{}, draw.Src)
	return dst
}

func bounds(parts []part) (from, to point) {
	from, to = parts[0].outline[0], parts[0].outline[0]
	for _, p := range parts {
		for _, at := range p.outline {
			from, to = point{min(from.x, at.x), min(from.y, at.y)}, point{max(to.x, at.x), max(to.y, at.y)}
		}
	}
	return from, to
}

func lightness(c color.NRGBA) float64 {
	return (0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)) / 0xff
}

// shade darkens or lightens c by as much as the lightness light differs from usual.
func shade(c color.NRGBA, light, usual float64) color.NRGBA {
	const maxTint = 0.7 // short of white, which would vanish on a white background
	channel := func(v uint8) uint8 {
		if light <= usual {
			return uint8(math.Round(float64(v) * light / usual))
		}
		return v + uint8(float64(0xff-v)*maxTint*(light-usual)/(1-usual))
	}
	return color.NRGBA{channel(c.R), channel(c.G), channel(c.B), 0xff}
}
