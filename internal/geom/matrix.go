package geom

import "math"

// A Matrix maps (x, y) to (m[0]x + m[1]y, m[2]x + m[3]y), where y points down.
type Matrix [4]float64

// Identity changes nothing.
var Identity = Matrix{1, 0, 0, 1}

// Rotation turns clockwise by an angle in degrees.
func Rotation(degrees float64) Matrix {
	v := Polar(1, degrees)
	return Matrix{v.X, -v.Y, v.Y, v.X}
}

// Reflection mirrors in the line through the origin at an angle in degrees. At 90, it swaps left and right.
func Reflection(degrees float64) Matrix {
	v := Polar(1, 2*degrees)
	return Matrix{v.X, v.Y, v.Y, -v.X}
}

// Times returns the map that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	return Matrix{m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3]}
}

// Apply returns the image of v.
func (m Matrix) Apply(v Vec) Vec { return Vec{m[0]*v.X + m[1]*v.Y, m[2]*v.X + m[3]*v.Y} }

// Scaled returns m followed by a scaling by k.
func (m Matrix) Scaled(k float64) Matrix { return Matrix{k * m[0], k * m[1], k * m[2], k * m[3]} }

// Determinant is the factor by which m multiplies areas. It is negative if m mirrors.
func (m Matrix) Determinant() float64 { return m[0]*m[3] - m[1]*m[2] }

// Inverse returns the map that undoes m.
func (m Matrix) Inverse() Matrix {
	d := m.Determinant()
	return Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d}
}

// Angle returns the argument for which [Rotation] gives m or, if m mirrors, [Reflection] does.
// It runs from 0 to 360 degrees for a rotation, and to 180 for a reflection.
func (m Matrix) Angle() float64 {
	angle := math.Mod(Vec{m[0], m[2]}.Angle()+360, 360)
	if m.Determinant() < 0 {
		return angle / 2
	}
	return angle
}
