package trace

import (
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// sameColour is the distance in any channel up to which two fills are one.
const sameColour = 13

// blurred is how much lighter than its ink a thin line may look.
const blurred = 70

// lineOf returns the style of the line along a path. It is the pen's unless it clearly differs.
func (d *Drawing) lineOf(path geom.Path) figure.Line {
	marks := d.sampleMarks(path)
	width, colour := d.pen.width, d.inkAt(marks)
	if len(marks) > 0 {
		widths := make([]float64, len(marks))
		for i, m := range marks {
			widths[i] = m.width
		}
		width = raster.Quantile(widths, 0.5)
	}
	// A pale pen may be a dark one under blur. Solids keep their ink, so only a line with both its sides shows a darker pen.
	if raster.IsMix(d.pen.colour, raster.White, colour, 1) {
		colour = d.inkAt(slices.DeleteFunc(marks, func(m *mark) bool { return !m.seen }))
	}
	return figure.Line{Colour: opaque(colour), Width: width, Dashed: d.dashed(path)}
}

// sampleMarks returns a sample of the marks on a path.
func (d *Drawing) sampleMarks(path geom.Path) (marks []*mark) {
	const samples = 32
	for at, direction := range walk(path, samples) {
		if m := d.markNear(at, direction, 1.5); m != nil {
			marks = append(marks, m)
		}
	}
	return marks
}

// inkAt returns the colour at some marks. It is the pen's unless it clearly differs.
func (d *Drawing) inkAt(marks []*mark) raster.Colour {
	colours := make([]raster.Colour, len(marks))
	for i, m := range marks {
		colours[i] = d.darkestNear(m.at)
	}
	if len(colours) > 0 {
		if ink := inkOf(colours); !raster.Within(ink, d.pen.colour, blurred) {
			return ink
		}
	}
	return d.pen.colour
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
	return figure.Fill{Colour: opaque(d.inkAt(d.sampleMarks(path)))}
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
