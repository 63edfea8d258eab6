// Package raster has the types that the picture pipeline computes with: colours, planes of pixels
// and connected components. It knows nothing of boards or objects.
package raster

import "image"

// JPEG leaves ripples beside a sharp edge, which are called ringing. They reach RingingReach pixels,
// the side of a JPEG block, and have up to 1/RingingRatio of the edge's contrast.
const (
	RingingReach = 8
	RingingRatio = 4
)

// A Plane holds one value for each pixel or tile, row by row.
type Plane[T any] struct {
	W, H int
	Pix  []T
}

// NewPlane returns a plane of zeros.
func NewPlane[T any](w, h int) Plane[T] { return Plane[T]{w, h, make([]T, w*h)} }

// Row returns row y itself, not a copy.
func (p Plane[T]) Row(y int) []T { return p.Pix[y*p.W:][:p.W] }

// At returns the value in column x of row y.
func (p Plane[T]) At(x, y int) T { return p.Pix[y*p.W+x] }

// Bounds returns the plane's rectangle, whose corner is (0, 0).
func (p Plane[T]) Bounds() image.Rectangle { return image.Rect(0, 0, p.W, p.H) }

// The axes along which a line may run.
const (
	Horizontal = iota
	Vertical
)

// A View indexes a plane by s along one axis and t across it, so that the same
// code serves rows and columns.
type View struct {
	Axis            int
	Length, Breadth int // the limits of s and t
	Along, Across   int // what a step in s, and one in t, adds to an index
}

// View returns the view along an axis.
func (p Plane[T]) View(axis int) View {
	if axis == Horizontal {
		return View{axis, p.W, p.H, 1, p.W}
	}
	return View{axis, p.H, p.W, p.W, 1}
}

// Index returns where (s, t) is in the plane's Pix.
func (v View) Index(s, t int) int { return s*v.Along + t*v.Across }

// Point returns (s, t) as a column and a row.
func (v View) Point(s, t int) image.Point {
	if v.Axis == Horizontal {
		return image.Pt(s, t)
	}
	return image.Pt(t, s)
}
