// Package geom is plane geometry: vectors, linear maps, and paths of straight segments.
package geom

import (
	"image"
	"math"
)

// A Vec is a position or a displacement. Y points down, and pixel (0, 0) covers 0 to 1 along each axis.
type Vec struct{ X, Y float64 }

// V is shorthand for Vec{X: x, Y: y}.
func V(x, y float64) Vec { return Vec{x, y} }

// VecOf converts a point.
func VecOf(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

// PixelCentre returns the centre of the pixel in column x of row y.
func PixelCentre(x, y int) Vec { return Vec{float64(x) + 0.5, float64(y) + 0.5} }

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Times returns a scaled by k.
func (a Vec) Times(k float64) Vec { return Vec{a.X * k, a.Y * k} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y }

// Cross returns the signed area of the parallelogram that a and b span.
func (a Vec) Cross(b Vec) float64 { return a.X*b.Y - a.Y*b.X }

// Length returns the Euclidean length.
func (a Vec) Length() float64 { return math.Hypot(a.X, a.Y) }

// Round returns the nearest point.
func (a Vec) Round() image.Point { return image.Pt(int(math.Round(a.X)), int(math.Round(a.Y))) }

// Centre returns the centre of r.
func Centre(r image.Rectangle) Vec { return VecOf(r.Min.Add(r.Max)).Times(0.5) }

// LongSide returns the greater of r's width and height.
func LongSide(r image.Rectangle) float64 { return float64(max(r.Dx(), r.Dy())) }

// ShortSide returns the lesser of r's width and height.
func ShortSide(r image.Rectangle) float64 { return float64(min(r.Dx(), r.Dy())) }

// Polar returns the vector of a length, at an angle in degrees clockwise from the right.
func Polar(length, degrees float64) Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Vec{length * cos, length * sin}
}

// Angle returns a's direction, from -180 to 180 degrees clockwise from the right.
func (a Vec) Angle() float64 { return math.Atan2(a.Y, a.X) * 180 / math.Pi }

// Distance returns the distance from a to b.
func (a Vec) Distance(b Vec) float64 {
	d := a.Sub(b)
	return math.Sqrt(d.Dot(d))
}

// Lerp returns the point that is the share t of the way from a to b.
func (a Vec) Lerp(b Vec, t float64) Vec { return a.Add(b.Sub(a).Times(t)) }

// Unit returns the vector of length 1 in a's direction, or zero for zero.
func (a Vec) Unit() Vec {
	if a == (Vec{}) {
		return a
	}
	return a.Times(1 / a.Length())
}

// Nearest returns the point of the segment from a to b that is nearest to p.
func Nearest(p, a, b Vec) Vec {
	along := b.Sub(a)
	if along == (Vec{}) {
		return a
	}
	return a.Lerp(b, min(max(p.Sub(a).Dot(along)/along.Dot(along), 0), 1))
}

// Perpendicular returns a turned a quarter turn clockwise.
func (a Vec) Perpendicular() Vec { return Vec{-a.Y, a.X} }

// AngleTo returns the turn from a's direction to b's, from -180 to 180 degrees clockwise.
func (a Vec) AngleTo(b Vec) float64 { return Vec{a.Dot(b), a.Cross(b)}.Angle() }
