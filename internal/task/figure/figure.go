// Package figure describes what a panel of a puzzle shows, as parts with outlines, fills and places.
// Pictures are read into figures, rules change them, and they are drawn again.
//
// The origin is the panel's centre, y points down, and the unit of length is the panel's shorter side.
// Angles are in degrees clockwise. Colours are as they would be on white paper.
package figure

import (
	"image"
	"image/color"
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// A Figure is the parts of one panel, from back to front.
type Figure []Part

// A Part is a shape in a place.
type Part struct {
	Shape *Shape
	// Pose turns or mirrors the shape, and does nothing else.
	Pose geom.Matrix
	// Size is the distance from Centre to the farthest point of the shape.
	Size   float64
	Centre geom.Vec
	// A shape that has a picture has no Line, and its Fill has only a colour: the typical one of its pixels,
	// or the one to repaint them in.
	Fill Fill
	Line Line
}

// A Fill is what the closed paths of a part are filled with. The zero Fill is that of an open line.
type Fill struct {
	// Colour is that of the pattern's marks if there is one, and they are on white.
	// If its alpha is zero, whatever lies behind the part shows through.
	Colour  color.NRGBA
	Pattern Pattern
	// Angle is the direction of hatching on the page, from 0 to 180.
	Angle float64
}

// A Pattern is a kind of fill.
type Pattern uint8

// The patterns.
const (
	Plain Pattern = iota
	Hatched
	CrossHatched
	Dotted
)

// A Line is the style in which a part's paths are drawn.
type Line struct {
	Colour color.NRGBA
	// Width is zero if no line can be seen, as around a plain black shape.
	Width  float64
	Dashed bool
}

// White is the colour of paper, and Black that of most ink.
var (
	White = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	Black = color.NRGBA{A: 0xff}
)

// NewPart returns a part that has the given paths, no fill and no line. A polygon should have a point
// at each corner and no others, and a curve should bend by less than [CornerAngle] at each point.
func NewPart(paths ...geom.Path) Part {
	p := Part{Pose: geom.Identity, Centre: centroid(paths), Size: leastSize}
	for _, path := range paths {
		for _, at := range path.Points {
			p.Size = max(p.Size, at.Distance(p.Centre))
		}
	}
	unit := make([]geom.Path, len(paths))
	for i, path := range paths {
		unit[i] = path.Place(geom.Identity.Scaled(1/p.Size), p.Centre.Times(-1/p.Size))
	}
	p.Shape = newShape(unit)
	return p
}

// leastSize keeps a part of a single point from having a shape of infinite size.
const leastSize = 1e-6

// NewPicturePart returns a part that is drawn by copying pixels. The picture is transparent around the
// object, and covers the given box of the panel. The paths are the object's edges.
func NewPicturePart(picture *image.RGBA, box geom.Box, paths ...geom.Path) Part {
	p := NewPart(paths...)
	p.Shape.Picture = picture
	p.Shape.PictureBox = geom.Box{Min: box.Min.Sub(p.Centre).Times(1 / p.Size), Max: box.Max.Sub(p.Centre).Times(1 / p.Size)}
	return p
}

// centroid is that of the area of a single closed path, and otherwise that of the lines.
func centroid(paths []geom.Path) (centre geom.Vec) {
	if len(paths) == 1 {
		const sliver = 1e-3 // of the square of the perimeter: with less area, the centroid is mostly noise
		length := paths[0].Length()
		if area, at := paths[0].Area(); math.Abs(area) > sliver*length*length {
			return at
		}
	}
	total := 0.0
	for _, path := range paths {
		for a, b := range path.Segments() {
			total += a.Distance(b)
			centre = centre.Add(a.Lerp(b, 0.5).Times(a.Distance(b)))
		}
	}
	if total == 0 {
		return geom.Bounds(paths...).Centre()
	}
	return centre.Times(1 / total)
}

// Paths returns the part's paths where they are on the panel.
func (p Part) Paths() []geom.Path {
	paths := make([]geom.Path, len(p.Shape.Paths))
	for i, path := range p.Shape.Paths {
		paths[i] = path.Place(p.Pose.Scaled(p.Size), p.Centre)
	}
	return paths
}

// Contains reports whether some closed path of the part encloses a point of the panel.
func (p Part) Contains(at geom.Vec) bool {
	if at.Distance(p.Centre) > p.Size {
		return false
	}
	at = p.Pose.Scaled(p.Size).Inverse().Apply(at.Sub(p.Centre))
	for _, path := range p.Shape.Paths {
		if path.Contains(at) {
			return true
		}
	}
	return false
}
