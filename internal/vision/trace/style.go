package trace

import (
	"image/color"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// sameColour is the distance in any channel up to which two fills are one.
const sameColour = 13

// lineOf returns the style of the line along a path. It is the pen's unless it clearly differs.
func (d *Drawing) lineOf(path geom.Path) figure.Line {
	const (
		samples = 32
		blurred = 70 // how much lighter than its ink a thin line may look
	)
	var widths []float64
	var colours []raster.Colour
	for at, direction := range walk(path, samples) {
		if m := d.markNear(at, direction, 1.5); m != nil {
			colours = append(colours, d.darkestNear(m.at))
			widths = append(widths, m.width)
		}
	}
	width, colour := d.pen.width, d.pen.colour
	if len(widths) > 0 {
		width = raster.Quantile(widths, 0.5)
		if ink := inkOf(colours); !raster.Within(ink, colour, blurred) {
			colour = ink
		}
	}
	return figure.Line{Colour: opaque(colour), Width: width, Dashed: d.dashed(path)}
}

// fill returns what a face is filled with.
func (f *face) fill() figure.Fill {
	switch {
	case f.texture.Pattern != figure.Plain:
		return f.texture
	case raster.Within(f.colour, raster.White, sameColour):
		return figure.Fill{Colour: figure.White}
	default:
		return figure.Fill{Colour: opaque(f.colour)}
	}
}

// fillOf returns the fill of a cluster that is one shape.
func (c *cluster) fillOf() figure.Fill {
	if len(c.inner) == 0 {
		return c.fillWithin(c.lone.Path)
	}
	return largest(c.inner).fill()
}

// fillWithin returns the fill of a closed path that has no face of its own: it is all ink, or its line is broken.
func (d *Drawing) fillWithin(path geom.Path) figure.Fill {
	if _, centre := path.Area(); path.Distance(centre) > d.pen.width+2 && d.labels.Pix[d.index(centre)] != 0 {
		return d.faces[d.labels.Pix[d.index(centre)]].fill()
	}
	return figure.Fill{Colour: d.lineOf(path).Colour}
}

// sameFill reports whether two fills look alike.
func sameFill(a, b figure.Fill, within int) bool {
	if a.Pattern != figure.Plain || b.Pattern != figure.Plain {
		return a.Pattern == b.Pattern && math.Abs(math.Remainder(a.Angle-b.Angle, 180)) < 10
	}
	return raster.Within(raster.ColourOf(a.Colour), raster.ColourOf(b.Colour), within)
}

// lightness orders fills, with any pattern just below white.
func lightness(f figure.Fill) int {
	if f.Pattern != figure.Plain {
		return math.MaxUint8 - sameColour
	}
	return int(toneOf(raster.ColourOf(f.Colour)))
}

func opaque(c raster.Colour) color.NRGBA {
	return color.NRGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: math.MaxUint8}
}
