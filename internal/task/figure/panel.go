package figure

import (
	"image"
	"image/color"

	"github.com/likewise/likewise/internal/geom"
)

// A Reading is one way to divide what a panel shows into parts.
type Reading int

// The readings. Each accounts for all the ink of a panel.
const (
	// Outlines are whole shapes, which are followed through crossings and completed behind others.
	// A line that divides a shape, and a face of it that is shaded, are parts of their own.
	Outlines Reading = iota
	// Faces are the regions that lines and edges enclose, and the lines that enclose nothing.
	Faces
	// Strokes are straight segments and smooth curves, from corner to corner, and the marks on them.
	Strokes
	// Objects are things that stand apart or can be told apart, each with its own pixels.
	Objects

	Readings // the number of readings
)

func (r Reading) String() string {
	return [...]string{"outlines", "faces", "strokes", "objects"}[r]
}

// InkSide is the number of samples along each side of an [Ink].
const InkSide = 128

// An Ink is a panel as a square of samples, row by row, for rules that need no parts.
// The square is as wide as the panel's longer side.
type Ink struct {
	// Colours are what the panel shows, on white paper and without its frame.
	Colours [InkSide * InkSide]color.NRGBA
	// Lines marks the middle of each line and the edge of each filled area, one sample wide.
	Lines [InkSide * InkSide]bool
}

// A Panel is a picture that has been read. Its methods are safe for concurrent use.
type Panel interface {
	// Figure returns the parts under one reading, and the share of the panel's ink, from 0 to 1, that
	// they fail to reproduce. The share is 1 if the reading does not apply, as Outlines do not to a photograph.
	Figure(Reading) (_ Figure, missed float64)
	// Missed returns the share of the ink, in the picture or in a drawing of any figure, that the other lacks.
	Missed(Figure) float64
	// Ink returns the panel's samples, which must not be changed.
	Ink() *Ink
	// Pixel returns the width of one of the picture's pixels, which limits how exactly parts are measured.
	Pixel() float64
	// IsNegative reports whether the puzzle is drawn in light ink on dark paper. Its figures have their colours as
	// on white paper all the same, so what is black in them is white in the pictures. Hues are as they look.
	IsNegative() bool
	// Draw returns the picture with its own figure removed, and another in its place, in the picture's paper and ink.
	Draw(Figure) image.Image
	// Bounds returns where a box of the panel is in the picture.
	Bounds(geom.Box) image.Rectangle
}
