package raster

import (
	"image"
	"math"
	"slices"
)

// Closed returns a copy of m in which the gaps and holes are opaque that a disc of the given radius cannot
// enter: the morphological closing of the pixels whose alpha is above level.
func Closed(m *image.RGBA, level uint8, radius float64) *image.RGBA {
	box := m.Rect.Inset(-int(radius) - 3)
	d := NewPlane[float32](box.Dx(), box.Dy())
	index := func(x, y int) int { return (y-box.Min.Y)*d.W + x - box.Min.X }
	for i := range d.Pix {
		d.Pix[i] = math.MaxInt32
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			if At(m, x, y).Alpha() > int(level) {
				d.Pix[index(x, y)] = 0
			}
		}
	}
	chamfer(d)
	// What is left is further than the radius from every place where the disc fits.
	for i, distance := range d.Pix {
		if d.Pix[i] = math.MaxInt32; distance > float32(radius) {
			d.Pix[i] = 0
		}
	}
	chamfer(d)
	closed := &image.RGBA{Pix: slices.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			if d.Pix[index(x, y)] > float32(radius)+1.5 && At(m, x, y).Alpha() < 0xff {
				Set(closed, x, y, Black)
			}
		}
	}
	return closed
}

// chamfer lowers each value inside d's border to the least sum of another value and the length of the way to it,
// by steps along rows, columns and diagonals.
func chamfer(d Plane[float32]) {
	v, w := d.Pix, d.W
	sweep := func(i, sign int) {
		v[i] = min(v[i], min(v[i+sign], v[i+sign*w])+1, min(v[i+sign*(w-1)], v[i+sign*(w+1)])+math.Sqrt2)
	}
	for y := 1; y < d.H-1; y++ {
		for i := y*w + 1; i < (y+1)*w-1; i++ {
			sweep(i, -1)
		}
	}
	for y := d.H - 2; y > 0; y-- {
		for i := (y+1)*w - 2; i > y*w; i-- {
			sweep(i, 1)
		}
	}
}
