package lineart

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Mark is some paths in one colour, as any vector format can draw them: with no clipping, pattern or dash.
type Mark struct {
	Paths  []geom.Path
	Colour color.NRGBA
	// Width is that of a pen with a round tip. If it is zero, the paths are filled instead.
	Width float64
}

// Marks returns the marks that draw a figure, from back to front, on a panel with the given centre and side.
// A part that has a picture is drawn as its outline, filled with its typical colour.
func (s Style) Marks(f figure.Figure, centre geom.Vec, side float64) (marks []Mark) {
	add := func(paths []geom.Path, colour color.NRGBA, width float64) {
		if len(paths) == 0 || colour.A == 0 {
			return
		}
		m := Mark{Colour: colour, Width: width * side}
		for _, path := range paths {
			m.Paths = append(m.Paths, path.Place(geom.Identity.Scaled(side), centre))
		}
		marks = append(marks, m)
	}
	for _, part := range f {
		paths := part.Paths()
		closed := slices.DeleteFunc(slices.Clone(paths), func(p geom.Path) bool { return !p.Closed })
		if part.Fill.Pattern != figure.Plain {
			add(closed, figure.White, 0)
		}
		switch fill := part.Fill; fill.Pattern {
		case figure.Plain:
			add(closed, fill.Colour, 0)
		case figure.Dotted:
			add(s.dots(part), fill.Colour, 0)
		case figure.CrossHatched:
			add(s.hatching(closed, part.Centre, fill.Angle+90), fill.Colour, s.Width)
			fallthrough
		case figure.Hatched:
			add(s.hatching(closed, part.Centre, fill.Angle), fill.Colour, s.Width)
		}
		if part.Line.Dashed {
			paths = dashes(paths, s.Dash, part.Line.Width)
		}
		if part.Line.Width > 0 {
			add(paths, part.Line.Colour, part.Line.Width)
		}
	}
	return marks
}

// hatching returns the pieces of parallel lines that lie inside closed paths. One of the lines runs through a point.
func (s Style) hatching(closed []geom.Path, through geom.Vec, angle float64) (lines []geom.Path) {
	turn := geom.Rotation(angle)
	level := make([]geom.Path, len(closed)) // as seen with the lines level, and the point at the origin
	for i, path := range closed {
		level[i] = path.Place(geom.Identity, through.Times(-1)).Place(turn.Inverse(), geom.Vec{})
	}
	box := geom.Bounds(level...)
	for y := math.Ceil(box.Min.Y/s.Spacing) * s.Spacing; y < box.Max.Y; y += s.Spacing {
		var crossings []float64
		for _, path := range level {
			for a, b := range path.Segments() {
				if (a.Y < y) != (b.Y < y) {
					crossings = append(crossings, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).X)
				}
			}
		}
		slices.Sort(crossings)
		for ends := range slices.Chunk(crossings, 2) {
			lines = append(lines, geom.Polyline(geom.V(ends[0], y), geom.V(ends[1], y)).Place(turn, through))
		}
	}
	return lines
}

// dots returns the dots of a pattern whose centres are inside a part.
func (s Style) dots(part figure.Part) (dots []geom.Path) {
	dot, lattice := geom.Regular(12), geom.Rotation(45).Scaled(s.Spacing)
	n := math.Ceil(part.Size / s.Spacing)
	for y := -n; y <= n; y++ {
		for x := -n; x <= n; x++ {
			if at := part.Centre.Add(lattice.Apply(geom.V(x, y))); part.Contains(at) {
				dots = append(dots, dot.Place(geom.Identity.Scaled(s.Width), at))
			}
		}
	}
	return dots
}

// Paint draws a mark whose units are the picture's pixels.
func (c *Canvas) Paint(m Mark) {
	area := c.area(m.Paths, m.Width)
	if area.Empty() {
		return
	}
	if m.Width > 0 {
		m.Paths = stroke(m.Paths, m.Width)
	}
	c.paint(c.mask(area, m.Paths), m.Colour)
}

// area returns the pixels that a pen of some width may touch along the paths.
func (c *Canvas) area(paths []geom.Path, width float64) image.Rectangle {
	box := geom.Bounds(paths...)
	return image.Rectangle{box.Min.Round(), box.Max.Round()}.Inset(-2 - int(width)).Intersect(c.Picture.Rect)
}
