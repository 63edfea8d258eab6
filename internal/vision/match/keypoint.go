package match

// A pen stroke has few corners and no texture, so keypoints are taken all along
// the outline of the ink. That serves solid shapes as well as strokes.

import "math"

const (
	// pixel is a pixel's width in keypoints' coordinates. These run from -1 to
	// 1 across a patch, which is the normalisation that the fit needs.
	pixel = 2.0 / size

	// outline is the level of smoothed ink at a stroke's edge, as a share of
	// the strongest. It is under a half because thin strokes vary in strength.
	outline = 0.4

	// spacing is the distance in pixels between the lines that are scanned.
	spacing = 3

	// maxKeypoints bounds the time of matching, which is quadratic.
	maxKeypoints = 96
)

type vec struct{ x, y float32 }

func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(k float32) vec { return vec{k * v.x, k * v.y} }
func (v vec) dot(w vec) float32   { return v.x*w.x + v.y*w.y }
func (v vec) cross(w vec) float32 { return v.x*w.y - v.y*w.x }
func (v vec) square() float32     { return v.dot(v) }

// A keypoint is a place on the outline, described by the way it faces and by a
// coarse shape context.
type keypoint struct {
	at      vec
	normal  vec // of length 1, pointing out of the ink
	context vec // the shares of the ink that lie to its left and above it
}

// keypoints appends to dst the places where p's outline crosses a grid. Blank
// ink has none, and a speck between the lines may have none.
func keypoints(dst []keypoint, p *patch) []keypoint {
	ink, peak := smooth(p)
	left, above := shares(p)
	level := outline * peak
	// crossing notes the outline between pixel i and the next in a direction,
	// unless it is better seen from the other direction.
	crossing := func(i, next, aside int, way vec) {
		t := (level - ink[i]) / (ink[next] - ink[i])
		along := ink[i] - ink[next]
		across := ((1-t)*(ink[i-aside]-ink[i+aside]) + t*(ink[next-aside]-ink[next+aside])) / 2
		if along*along < 0.8*across*across { // under 1, so that no diagonal is lost by both
			return
		}
		x, y := i%size, i/size
		normal := vec{along*way.x + across*way.y, along*way.y + across*way.x}
		dst = append(dst, keypoint{
			at:      vec{(float32(x)+0.5+t*way.x)*pixel - 1, (float32(y)+0.5+t*way.y)*pixel - 1},
			normal:  normal.times(1 / float32(math.Sqrt(float64(normal.square())))),
			context: vec{left[x], above[y]},
		})
	}
	for line := spacing - 1; line < size-1; line += spacing {
		for step := range size - 1 {
			if i := line*size + step; (ink[i] > level) != (ink[i+1] > level) {
				crossing(i, i+1, size, vec{1, 0})
			}
			if i := step*size + line; (ink[i] > level) != (ink[i+size] > level) {
				crossing(i, i+size, 1, vec{0, 1})
			}
		}
	}
	if n := len(dst); n > maxKeypoints {
		for i := range maxKeypoints {
			dst[i] = dst[i*n/maxKeypoints]
		}
		dst = dst[:maxKeypoints]
	}
	return dst
}

// smooth returns p lightly blurred, with a blank border that closes every
// outline, and its strongest value.
func smooth(p *patch) (ink patch, peak float32) {
	var rows patch
	for i := 1; i < len(p)-1; i++ {
		rows[i] = p[i-1] + 2*p[i] + p[i+1]
	}
	for y := 1; y < size-1; y++ {
		for i := y*size + 1; i < (y+1)*size-1; i++ {
			ink[i] = rows[i-size] + 2*rows[i] + rows[i+size]
			if ink[i] > peak {
				peak = ink[i]
			}
		}
	}
	return ink, peak
}

// shares returns the share of p's ink up to the end of each column and row.
func shares(p *patch) (left, above [size]float32) {
	var total float32
	for y := range size {
		for x, ink := range p[y*size:][:size] {
			left[x] += ink
			total += ink
		}
		above[y] = total
	}
	var sum float32
	for i := range size {
		sum += left[i]
		left[i], above[i] = sum/total, above[i]/total
	}
	return left, above
}
