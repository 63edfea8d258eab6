package figure

import (
	"image"
	"math"
	"sync"

	"github.com/likewise/likewise/internal/geom"
)

// CornerAngle is the least bend, in degrees, that is a corner. A polygon of 16 sides bends by a little more.
const CornerAngle = 20

// A Shape is what a part looks like, whatever its place, size and pose. Its centre is the origin, and its
// farthest point is at distance 1. It is safe for concurrent use, and must not be changed.
type Shape struct {
	Paths []geom.Path
	// Picture, if there is one, holds the shape's pixels, which cover PictureBox.
	Picture    *image.RGBA
	PictureBox geom.Box

	sampled func() *sampled
}

func newShape(paths []geom.Path) *Shape {
	s := &Shape{Paths: paths}
	s.sampled = sync.OnceValue(s.sample)
	return s
}

// Corners returns the points at which the shape's paths bend sharply, in order.
func (s *Shape) Corners() (corners []geom.Vec) {
	for _, path := range s.Paths {
		for i, at := range path.Points {
			if math.Abs(path.Turn(i)) >= CornerAngle {
				corners = append(corners, at)
			}
		}
	}
	return corners
}

// Closed reports whether the shape has an inside.
func (s *Shape) Closed() bool {
	for _, path := range s.Paths {
		if path.Closed {
			return true
		}
	}
	return false
}

// Sides counts the shape's straight sides, and its curved ones. A side runs from corner to corner.
func (s *Shape) Sides() (straight, curved int) {
	for _, path := range s.Paths {
		corners := 0
		for i := range path.Points {
			if !isEnd(path, i) {
				continue
			}
			corners++
			switch next := (i + 1) % len(path.Points); {
			case next == 0 && !path.Closed:
			case isEnd(path, next):
				straight++
			default:
				curved++
			}
		}
		if corners == 0 {
			curved++
		}
	}
	return straight, curved
}

// isEnd reports whether a side ends at point i.
func isEnd(path geom.Path, i int) bool {
	return !path.Closed && (i == 0 || i == len(path.Points)-1) || math.Abs(path.Turn(i)) >= CornerAngle
}

// Area returns the area within the shape's closed paths.
func (s *Shape) Area() (total float64) {
	for _, path := range s.Paths {
		area, _ := path.Area()
		total += math.Abs(area)
	}
	return total
}
