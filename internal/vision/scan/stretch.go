package scan

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// findStretch returns the factor by which to widen the page. A square, a circle and any regular polygon spread equally
// in all directions, so if many outlines are too narrow by the same factor, and the camera may be that far out, the
// factor is the camera's error. aspectError is the standard error of its logarithm.
func findStretch(ink raster.Plane[uint8], toPage *geom.Homography, aspectError float64) float64 {
	const (
		agreement = 0.015 // between the logarithms of two outlines' ratios
		fewest    = 2.5   // outlines that agree, after discounting for the size of the stretch
	)
	stretches := outlineStretches(ink, toPage)
	best, most := 0.0, fewest
	for _, s := range stretches {
		var count, sum float64
		for _, other := range stretches {
			weight := bell((other - s) / agreement)
			count, sum = count+weight, sum+weight*other
		}
		if support := count * bell(s/aspectError); support > most {
			best, most = sum/count, support
		}
	}
	return math.Exp(best)
}

func bell(x float64) float64 { return math.Exp(-x * x / 2) }

// outlineStretches returns the logarithm of the height over the width of each large shape or hole that has no slant.
func outlineStretches(ink raster.Plane[uint8], toPage *geom.Homography) (stretches []float64) {
	const (
		smallest = 0.012 // the shorter side of a shape, as a share of the picture's diagonal. Letters are smaller
		slant    = 0.03  // the greatest correlation between x and y
		most     = 500
	)
	side := max(shortestLine, smallest*geom.VecOf(ink.Bounds().Max).Length())
	for _, inked := range [...]bool{true, false} {
		for _, c := range raster.Regions(ink.W, ink.H, func(i int) bool { return ink.Pix[i] >= clearInk == inked }) {
			if geom.ShortSide(c.Box) < side || !c.Box.In(ink.Bounds().Inset(1)) || len(stretches) == most {
				continue
			}
			if xx, xy, yy := areaCovariance(hull(c.Runs).Map(toPage.Apply)); math.Abs(xy) < slant*math.Sqrt(xx*yy) {
				stretches = append(stretches, math.Log(yy/xx)/2)
			}
		}
	}
	return stretches
}

// areaCovariance returns the covariance of the points within a polygon.
func areaCovariance(polygon geom.Path) (xx, xy, yy float64) {
	// The middles of a triangle's sides have the same moments as its area, up to the second.
	var m moments
	for a, b := range polygon.Segments() {
		a, b = a.Sub(polygon.Points[0]), b.Sub(polygon.Points[0])
		for _, at := range [...]geom.Vec{a, b, a.Add(b)} {
			m.add(at.Times(0.5), a.Cross(b))
		}
	}
	return m.covariance()
}
