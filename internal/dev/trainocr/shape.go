package main

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/likewise/likewise/internal/geom"
)

// A shape is an area of ink: what clockwise paths enclose, less what anticlockwise ones do.
type shape []geom.Path

func (s shape) size() geom.Vec { return geom.Bounds(s...).Size() }

func (s shape) area() (total float64) {
	for _, p := range s {
		area, _ := p.Area()
		total += area
	}
	return total
}

func (s shape) warp(f func(geom.Vec) geom.Vec) shape {
	warped := make(shape, len(s))
	for i, p := range s {
		warped[i] = p.Map(f)
	}
	return warped
}

func (s shape) place(m geom.Matrix, by geom.Vec) shape {
	return s.warp(func(v geom.Vec) geom.Vec { return m.Apply(v).Add(by) })
}

// centred returns s scaled by k, with the centre of its bounds at the origin.
func (s shape) centred(k float64) shape {
	return s.place(geom.Identity.Scaled(k), geom.Bounds(s...).Centre().Times(-k))
}

// reversed returns a hole of the same form as s.
func (s shape) reversed() shape {
	hole := s.place(geom.Identity, geom.Vec{})
	for _, p := range hole {
		slices.Reverse(p.Points)
	}
	return hole
}

// clockwise returns s with its outer paths clockwise, as font formats differ in that.
func (s shape) clockwise() shape {
	if s.area() < 0 {
		return s.reversed()
	}
	return s
}

// grown returns s with its edges moved outwards by a distance, which may be negative.
func (s shape) grown(distance float64) shape {
	const leastCosine = 0.3 // limits the mitre of a sharp corner
	grown := make(shape, len(s))
	for i, path := range s {
		p, n := path.Points, len(path.Points)
		moved := make([]geom.Vec, n)
		before := p[0].Sub(p[n-1]).Unit()
		for j := range p {
			after := p[(j+1)%n].Sub(p[j]).Unit()
			moved[j] = p[j].Sub(before.Add(after).Perpendicular().Times(distance / max(1+before.Dot(after), leastCosine)))
			before = after
		}
		grown[i] = geom.Polygon(moved...)
	}
	return grown
}

// stroke returns the ink that a pen of some width leaves along paths.
func stroke(width float64, paths ...geom.Path) (ink shape) {
	for _, path := range paths {
		if path.Closed {
			s := shape{path}.clockwise()
			ink = slices.Concat(ink, s.grown(width/2), s.grown(-width/2).reversed())
			continue
		}
		// An open path is a polygon of no area, there and back. Doubling its ends squares them off.
		back := slices.Clone(path.Points)
		slices.Reverse(back)
		ink = append(ink, shape{geom.Polygon(slices.Concat(path.Points, back)...)}.grown(width/2)...)
	}
	return ink
}

// smooth rounds the corners of an open path, by Chaikin's algorithm.
func smooth(path geom.Path) geom.Path {
	p := path.Points
	for range 2 {
		cut := []geom.Vec{p[0]}
		for i := range len(p) - 1 {
			cut = append(cut, p[i].Lerp(p[i+1], 0.25), p[i].Lerp(p[i+1], 0.75))
		}
		cut = append(cut, p[len(p)-1])
		p = cut
	}
	return geom.Polyline(p...)
}

// border is the blank pixels round a picture of ink, into which blur can spread.
const border = 3

// rasterise draws s, whose unit is the pixel, at a random offset from the grid of pixels.
func (s shape) rasterise(r random) *image.Gray {
	box := geom.Bounds(s...)
	origin := box.Min.Sub(geom.V(border-r.Float64(), border-r.Float64()))
	size := box.Max.Sub(origin)
	z := vector.NewRasterizer(int(math.Ceil(size.X))+border, int(math.Ceil(size.Y))+border)
	z.DrawOp = draw.Src
	for _, path := range s {
		for i, p := range path.Points {
			if x, y := float32(p.X-origin.X), float32(p.Y-origin.Y); i == 0 {
				z.MoveTo(x, y)
			} else {
				z.LineTo(x, y)
			}
		}
		z.ClosePath()
	}
	ink := image.NewAlpha(z.Bounds())
	z.Draw(ink, ink.Rect, image.Opaque, image.Point{})
	return (*image.Gray)(ink)
}
