package scan

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// smoothAlongLines averages each pixel of a field with its neighbours along the line or edge that it lies on, so that
// noise does not break a pale line into beads. The direction is that of the structure tensor, and corners, which have
// none, are left alone. Neighbours count less as they differ by more than limit, so that the ends of lines stay.
func (f *field) smoothAlongLines(lumas raster.Plane[uint8], values []float32, limit float32) {
	const (
		window   = 1.6 // the deviation of the tensor's window, in pixels
		coherent = 0.4 // the least ratio of the eigenvalues' difference to their sum
		reach    = 3
	)
	w, pix := lumas.W, lumas.Pix
	inner := lumas.Bounds().Inset(reach + 1)
	isInner := func(i int) bool {
		return i >= inner.Min.Y*w && i < inner.Max.Y*w && i%w >= inner.Min.X && i%w < inner.Max.X
	}
	// The tensor is kept as a vector at twice the gradient's angle, and its trace.
	cos, sin, energy := make([]float32, len(values)), make([]float32, len(values)), make([]float32, len(values))
	for n, pixel := range f.pixels {
		if i := int(pixel); isInner(i) {
			x, y := float32(pix[i+1])-float32(pix[i-1]), float32(pix[i+w])-float32(pix[i-w])
			cos[n], sin[n], energy[n] = x*x-y*y, 2*x*y, x*x+y*y
		}
	}
	for _, component := range [...][]float32{cos, sin, energy} {
		f.convolve(component, gaussian(window))
	}
	sqrt := func(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }
	for n, pixel := range f.pixels {
		length := sqrt(cos[n]*cos[n] + sin[n]*sin[n])
		if length <= coherent*energy[n] || !isInner(int(pixel)) {
			continue
		}
		dx, dy := sqrt((1-cos[n]/length)/2), sqrt((1+cos[n]/length)/2)
		if sin[n] > 0 {
			dx = -dx
		}
		along := func(d float32) float32 {
			x, y := reach+d*dx, reach+d*dy
			p := pix[int(pixel)+(int(y)-reach)*w+int(x)-reach:]
			x, y = x-float32(int(x)), y-float32(int(y))
			above, below := float32(p[0])+x*(float32(p[1])-float32(p[0])), float32(p[w])+x*(float32(p[w+1])-float32(p[w]))
			return above + y*(below-above)
		}
		sum, weights := values[n], float32(1)
		for d := float32(1); d <= reach; d++ {
			a, b := along(d), along(-d)
			unlike := max(raster.Abs(a-values[n]), raster.Abs(b-values[n])) / limit
			weight := (1 - d/(reach+1.5)) * length / energy[n] / (1 + unlike*unlike*unlike*unlike)
			sum, weights = sum+weight*(a+b), weights+2*weight
		}
		values[n] = sum / weights
	}
}
