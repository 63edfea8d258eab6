package figure

import (
	"image"
	"math"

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
}

func newShape(paths []geom.Path) *Shape { return &Shape{Paths: paths} }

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
