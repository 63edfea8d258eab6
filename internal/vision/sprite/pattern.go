package sprite

// Where two sprites overlap, their colours are compared twice: as they are, and as a pattern of light
// and dark that recolouring would keep.

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Two sprites differ when their lightness is off by otherPattern of its own standard deviation,
	// plus patternNoise, plus patternBlur for each whitened unit that a pixel spans.
	otherPattern = 0.45
	patternNoise = 0.03
	patternBlur  = 0.12

	// otherPaint is the distance between two colours with different names.
	otherPaint = 0.16
)

// colourSums holds the weighted sums of pairs of colours.
type colourSums struct {
	weight, distance float32
	sides            [2]side
}

// A side holds what it takes to predict one sprite's lightness from the other's
// colour, which is x.
type side struct {
	x, xy [3]float32
	xx    [6]float32 // the upper triangle, by rows
}

func (m *colourSums) add(a, b sample, weight float32) {
	m.weight += weight
	m.distance += weight * (square(a.light-b.light) + square(a.blue-b.blue) + square(a.red-b.red))
	m.sides[0].add(a, b.light, weight)
	m.sides[1].add(b, a.light, weight)
}

func (s *side) add(x sample, y, weight float32) {
	light, blue, red := weight*x.light, weight*x.blue, weight*x.red
	s.x[0] += light
	s.x[1] += blue
	s.x[2] += red
	s.xy[0] += light * y
	s.xy[1] += blue * y
	s.xy[2] += red * y
	s.xx[0] += light * x.light
	s.xx[1] += light * x.blue
	s.xx[2] += light * x.red
	s.xx[3] += blue * x.blue
	s.xx[4] += blue * x.red
	s.xx[5] += red * x.red
}

// black reports whether the side's mean colour is black.
func (s *side) black(weight float32) bool {
	const dark, dull = 0.13, 0.03
	return s.x[0] < dark*weight && max(raster.Abs(s.x[1]), raster.Abs(s.x[2])) < dull*weight
}

func (m *colourSums) paint() float64 {
	if m.weight == 0 {
		return 0
	}
	return math.Sqrt(float64(m.distance/m.weight)) / otherPaint
}

// pattern is the misfit of light and dark: what is left of one sprite's
// lightness after a linear fit to the other's colours, the worse way round.
func (m *colourSums) pattern(noise float64) (misfit float64) {
	const ridge = 0.01 * 0.01 // keeps noise in a plain sprite from explaining anything
	if m.weight == 0 {
		return 0
	}
	covariance := func(xy, x, y float32) float64 { return float64(xy/m.weight - x/m.weight*y/m.weight) }
	for i, s := range m.sides {
		if s.black(m.weight) {
			continue // black paint hides outlines and shading
		}
		other := m.sides[1-i]
		// The covariances of the colour and the lightness, which comes last.
		var c [4][4]float64
		k := 0
		for row := range 3 {
			for column := row; column < 3; column, k = column+1, k+1 {
				c[row][column] = covariance(s.xx[k], s.x[row], s.x[column])
			}
			c[row][row] += ridge
			c[row][3] = covariance(s.xy[row], s.x[row], other.x[0])
		}
		c[3][3] = max(covariance(other.xx[0], other.x[0], other.x[0]), 0)
		contrast := math.Sqrt(c[3][3])
		// Elimination leaves the unexplained variance in the corner.
		for pivot := range 3 {
			for row := pivot + 1; row < 4; row++ {
				for column := row; column < 4; column++ {
					c[row][column] -= c[pivot][row] * c[pivot][column] / c[pivot][pivot]
				}
			}
		}
		misfit = max(misfit, math.Sqrt(max(c[3][3]-ridge, 0))/(otherPattern*contrast+noise))
	}
	return misfit
}
