package figure

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// A shading has shadingSide cells a side, and reaches shadingReach root mean square radii from the centre.
const shadingSide, shadingReach = 20, 1.6

// shadingWeight converts a difference of lightness, from 0 to 1, to one of outlines.
// Copies of an object differ by about 0.04, and an object and its mirror image by 0.15 or more.
const shadingWeight = 0.5

// A shading is the pattern of light and dark in a shape's picture, apart from its mean lightness,
// so that it changes little when the object is recoloured.
type shading [shadingSide * shadingSide]float32

func newShading(s *Shape, radius float64) *shading {
	var light, cover, area shading
	var totalLight, totalCover float32
	size, box := s.Picture.Rect.Size(), s.PictureBox
	stride := max(1, max(size.X, size.Y)/(4*shadingSide))
	for y := 0; y < size.Y; y += stride {
		for x := 0; x < size.X; x += stride {
			at := geom.V(box.Min.X+box.Size().X*(float64(x)+0.5)/float64(size.X), box.Min.Y+box.Size().Y*(float64(y)+0.5)/float64(size.Y))
			c := s.Picture.RGBAAt(s.Picture.Rect.Min.X+x, s.Picture.Rect.Min.Y+y)
			l, a := (float32(c.R)+2*float32(c.G)+float32(c.B))/(4*0xff), float32(c.A)/0xff
			totalLight, totalCover = totalLight+l, totalCover+a
			cells, weights := shadingCells(at.Times(1 / radius))
			for i, cell := range cells {
				light[cell], cover[cell], area[cell] = light[cell]+weights[i]*l, cover[cell]+weights[i]*a, area[cell]+weights[i]
			}
		}
	}
	for i := range light {
		if area[i] > 0 && totalCover > 0 {
			light[i] = (light[i] - cover[i]*totalLight/totalCover) / area[i]
		}
	}
	return &light
}

// shadingCells returns the four cells around a point, and their weights in bilinear interpolation.
func shadingCells(at geom.Vec) (cells [4]int, weights [4]float32) {
	place := func(v float64) (int, float32) {
		v = min(max((v/shadingReach+1)*shadingSide/2-0.5, 0), shadingSide-1.001)
		return int(v), float32(v - float64(int(v)))
	}
	x, u := place(at.X)
	y, v := place(at.Y)
	i := y*shadingSide + x
	return [4]int{i, i + 1, i + shadingSide, i + shadingSide + 1}, [4]float32{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}
}

func (s *shading) at(at geom.Vec) (value float32) {
	cells, weights := shadingCells(at)
	for i, cell := range cells {
		value += weights[i] * s[cell]
	}
	return value
}

// distance compares s under a pose with other, at points that spiral evenly out over the shape.
// It stops once the distance must exceed limit.
func (s *shading) distance(pose geom.Matrix, other *shading, limit float64) float64 {
	var sum float32
	most := float32(limit * limit / (shadingWeight * shadingWeight) * float64(len(shadingPoints)))
	for _, at := range slices.Backward(shadingPoints[:]) {
		d := s.at(at) - other.at(pose.Apply(at))
		if sum += d * d; sum > 1.01*most {
			break
		}
	}
	return shadingWeight * math.Sqrt(float64(sum)/float64(len(shadingPoints)))
}

var shadingPoints = func() (points [128]geom.Vec) {
	const goldenAngle, reach = 137.508, 1.1
	for i := range points {
		points[i] = geom.Polar(reach*math.Sqrt((float64(i)+0.5)/float64(len(points))), goldenAngle*float64(i))
	}
	return points
}()
