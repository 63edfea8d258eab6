package figure

// Shapes are compared by chamfer distance: how far the points of each lie from the other's paths.
// Both are first scaled to the same root mean square radius, which noise affects least.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// Lengths are in root mean square radii.
const (
	sampleStep               = 0.08
	leastSamples, maxSamples = 48, 240
	// The table of nearest samples has gridSide cells a side, and reaches gridReach from the centre.
	gridSide, gridReach = 40, 2.6
	radiusQuantiles     = 8
)

// A sampled is a shape as points along its paths, with a table that finds the nearest.
type sampled struct {
	points  []geom.Vec
	along   []geom.Vec // the direction of the path at each point
	reach   float64    // how far along the path a point stands for it, to either side
	radius  float64    // the root mean square radius, in the shape's own units
	length  float64
	radii   [radiusQuantiles]float64
	nearest [gridSide * gridSide]uint8
	shading *shading // of a shape that has a picture
}

func (s *Shape) sample() *sampled {
	m := new(sampled)
	for _, path := range s.Paths {
		m.length += path.Length()
	}
	const usualRadius = 0.8
	n := min(max(m.length/usualRadius/sampleStep, leastSamples), maxSamples)
	step, next := m.length/n, m.length/n/2
	for _, path := range s.Paths {
		for a, b := range path.Segments() {
			length := a.Distance(b)
			for ; next < length; next += step {
				m.points, m.along = append(m.points, a.Lerp(b, next/length)), append(m.along, b.Sub(a).Times(1/length))
			}
			next -= length
		}
	}
	if len(m.points) == 0 { // the shape is a single point
		m.points, m.along = []geom.Vec{{X: 1}}, []geom.Vec{{}}
	}
	radii := make([]float64, len(m.points))
	for i, at := range m.points {
		radii[i] = at.Distance(geom.Vec{})
		m.radius += radii[i] * radii[i] / float64(len(radii))
	}
	m.radius = math.Sqrt(m.radius)
	m.reach, m.length = 0.75*step/m.radius, m.length/m.radius
	for i, at := range m.points {
		m.points[i] = at.Times(1 / m.radius)
	}
	slices.Sort(radii)
	for i := range m.radii {
		m.radii[i] = radii[(2*i+1)*len(radii)/(2*radiusQuantiles)] / m.radius
	}
	m.fillTable()
	if s.Picture != nil {
		m.shading = newShading(s, m.radius)
	}
	return m
}

// gridPlace converts a coordinate to cells, whose centres are at whole numbers.
func gridPlace(v float64) float64 { return (v+gridReach)*(gridSide/(2*gridReach)) - 0.5 }

// fillTable puts each point in its cell, and passes the nearest on to the neighbouring cells in two sweeps.
func (m *sampled) fillTable() {
	var least [gridSide * gridSide]float32
	for i := range least {
		least[i] = math.MaxFloat32
	}
	places := make([][2]float32, len(m.points))
	offer := func(x, y int, point uint8) {
		dx, dy := places[point][0]-float32(x), places[point][1]-float32(y)
		if d, cell := dx*dx+dy*dy, y*gridSide+x; d < least[cell] {
			least[cell], m.nearest[cell] = d, point
		}
	}
	for i, at := range m.points {
		places[i] = [2]float32{float32(gridPlace(at.X)), float32(gridPlace(at.Y))}
		x, y := m.cell(at)
		for corner := range 4 {
			offer(x+corner%2, y+corner/2, uint8(i))
		}
	}
	for y := 1; y < gridSide; y++ {
		for x := 1; x < gridSide; x++ {
			offer(x, y, m.nearest[y*gridSide+x-1])
			offer(x, y, m.nearest[(y-1)*gridSide+x])
		}
	}
	for y := gridSide - 2; y >= 0; y-- {
		for x := gridSide - 2; x >= 0; x-- {
			offer(x, y, m.nearest[y*gridSide+x+1])
			offer(x, y, m.nearest[(y+1)*gridSide+x])
		}
	}
}

// cell returns the top left of the four cells around a point.
func (m *sampled) cell(at geom.Vec) (x, y int) {
	return min(max(int(gridPlace(at.X)), 0), gridSide-2), min(max(int(gridPlace(at.Y)), 0), gridSide-2)
}

// squaredDistance returns the square of the distance from a point to the paths.
func (m *sampled) squaredDistance(at geom.Vec) float64 {
	x, y := m.cell(at)
	least, last := math.Inf(1), -1
	for _, offset := range [...]int{0, 1, gridSide + 1, gridSide} {
		i := int(m.nearest[y*gridSide+x+offset])
		if i == last {
			continue
		}
		last = i
		d := at.Sub(m.points[i])
		across, beyond := d.Cross(m.along[i]), math.Abs(d.Dot(m.along[i]))-m.reach
		sum := across * across
		if beyond > 0 {
			sum += beyond * beyond
		}
		if sum < least {
			least = sum
		}
	}
	return least
}

// meanFourthPower averages over every stride'th point of m, under a pose, its distance from other.
// The fourth power lets a small feature count. It stops early once the mean must exceed limit.
func (m *sampled) meanFourthPower(pose geom.Matrix, other *sampled, stride int, limit float64) float64 {
	n := float64((len(m.points) + stride - 1) / stride)
	sum := 0.0
	for i := 0; i < len(m.points) && sum <= limit*n; i += stride {
		d := other.squaredDistance(pose.Apply(m.points[i]))
		sum += d * d
	}
	return sum / n
}

// distance compares m under a pose with other. If that is more than limit, it may return any greater number.
func (m *sampled) distance(pose geom.Matrix, other *sampled, limit float64) (d float64) {
	sum := 2 * limit * limit * limit * limit // of the two directions
	there := m.meanFourthPower(pose, other, 1, sum)
	if there <= sum {
		there += other.meanFourthPower(pose.Inverse(), m, 1, sum-there)
	}
	if d = math.Sqrt(math.Sqrt(there / 2)); d <= limit && m.shading != nil && other.shading != nil {
		d = max(d, m.shading.distance(pose, other.shading, limit))
	}
	return d
}

// mostUnlike is the distance from which shapes have nothing in common.
const mostUnlike = 0.25

// Unlikeness compares the shapes of two parts as they are posed, whatever their sizes and places.
// It is about the distance between their outlines, as a share of their radius, and is exact up to mostUnlike.
func Unlikeness(a, b Part) float64 {
	return a.Shape.sampled().distance(b.Pose.Inverse().Times(a.Pose), b.Shape.sampled(), mostUnlike)
}

// A fit is a pose under which one shape looks like another.
type fit struct {
	pose     geom.Matrix
	distance float64
}

// bothSides are the poses of a shape as it is, and mirrored.
var bothSides = []geom.Matrix{geom.Identity, geom.Reflection(90)}

// bestFit returns the turn of one of the sides under which m is most like other. The distance is infinite if none is within tolerance.
func (m *sampled) bestFit(other *sampled, tolerance float64, sides ...geom.Matrix) fit {
	const (
		steps     = 72   // angles that are tried
		stepError = 0.05 // what being half a step out may add to the distance
		points    = 16   // that are compared at each angle
		refined   = 2    // of the best angles, on each side
		exact     = 0.4  // of the tolerance: nothing better is looked for
	)
	best := fit{distance: math.Inf(1)}
	for i, r := range m.radii {
		if math.Abs(r-other.radii[i]) > 2*tolerance {
			return best
		}
	}
	near, stride := 1.3*tolerance+stepError, max(1, len(m.points)/points)
	limit := near * near * near * near
	for _, side := range sides {
		if d := m.distance(side, other, exact*tolerance); d <= exact*tolerance {
			return fit{side, d}
		}
		var rough [steps]float64
		for i := range rough {
			rough[i] = m.meanFourthPower(geom.Rotation(float64(i)*360/steps).Times(side), other, stride, limit)
		}
		// A shape that is nearly round has no clear minima, and may differ only in its shading.
		round := slices.Max(rough[:]) <= limit && m.shading != nil
		type start struct{ angle, distance float64 }
		var starts []start
		for i, d := range rough {
			isMinimum := d <= rough[(i+steps-1)%steps] && d < rough[(i+1)%steps]
			if d > limit || !isMinimum && (!round || i%3 != 0) {
				continue
			}
			angle, bound := float64(i)*360/steps, near
			if len(starts) == refined {
				bound = starts[refined-1].distance
			}
			if d := m.distance(geom.Rotation(angle).Times(side), other, bound); d < bound {
				starts = append(starts, start{angle, d})
				slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(a.distance, b.distance) })
				starts = starts[:min(len(starts), refined)]
			}
		}
		for _, s := range starts {
			if f := m.refine(other, side, s.angle, 360/steps, s.distance); f.distance <= tolerance && f.distance < best.distance {
				best = f
			}
			if best.distance <= exact*tolerance {
				return best
			}
		}
	}
	return best
}

// refine finds the best angle near a given one, whose distance is known, by halving the step.
func (m *sampled) refine(other *sampled, side geom.Matrix, angle, step, distance float64) fit {
	const finest = 0.6 // degrees
	for ; step > finest; step /= 2 {
		for _, tried := range []float64{angle - step, angle + step} {
			if d := m.distance(geom.Rotation(tried).Times(side), other, distance); d < distance {
				angle, distance = tried, d
				break
			}
		}
	}
	return fit{geom.Rotation(angle).Times(side), distance}
}
