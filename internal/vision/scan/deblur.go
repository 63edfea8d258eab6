package scan

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// measureBlur returns the standard deviation of the picture's blur, in medium pixels. Where a thin line or the edge of
// a fill is steepest, its ink over its slope is about that, whatever its contrast.
func measureBlur(edgels []edgel, ink raster.Plane[uint8]) float64 {
	const (
		outer = 0.35 // the quantile that is taken: an edge that faces a fill, not paper, has more ink
		ratio = 1.05 // of ink over slope to the deviation: 1 for a line and 1.25 for a fill
		crisp = 0.2  // the variance that is measured in a sharp drawing
	)
	var widths []float64
	for _, e := range edgels {
		i, stride, offset := e.pixel, 1, e.at.X-float64(e.pixel%ink.W)-0.5
		if math.Abs(e.normal.Y) > math.Abs(e.normal.X) {
			stride, offset = ink.W, e.at.Y-float64(e.pixel/ink.W)-0.5
		}
		slope := (float64(ink.Pix[i+stride]) - float64(ink.Pix[i-stride])) / 2
		if steepest := math.Abs(slope) / max(math.Abs(e.normal.X), math.Abs(e.normal.Y)); steepest > clearInk/3 {
			widths = append(widths, (float64(ink.Pix[i])+offset*slope)/steepest/ratio)
		}
	}
	width := raster.Quantile(widths, outer)
	return math.Sqrt(max(0, width*width-crisp))
}

// measureNoise returns the standard deviation of the luma of bare paper, in medium pixels.
func measureNoise(s *source, p *paper) float32 {
	const every, medianToDeviation = 7, 1.48
	var strays raster.Histogram
	for i := 0; i < len(p.bare.Pix); i += every {
		if p.bare.Pix[i] {
			strays[raster.Abs(luma(s.medium.At(i%s.small.W*s.step, i/s.small.W*s.step))-luma(p.light.Pix[i]))]++
		}
	}
	return medianToDeviation * float32(strays.Quantile(0.5))
}

// restore replaces the source's luma with a cleaner one of the medium size, unless that would lose detail.
func (s *source) restore(p *paper, blur float64, black float32) {
	const soft = 1.25 // the blur from which a picture has no more detail than its medium copy
	if s.block == 1 || blur > soft {
		lumas := deblur(s, p, blur, black)
		s.luma, s.lumaScale = &image.Gray{Pix: lumas.Pix, Stride: lumas.W, Rect: lumas.Bounds()}, 1
	}
}

// deblur returns the luma of the medium picture, with less noise and blur in its print. It takes steps of Landweber's
// deconvolution with momentum, and keeps each pixel within bounds so that no edge rings.
func deblur(s *source, p *paper, blur float64, black float32) raster.Plane[uint8] {
	const (
		steps, stride, momentum = 6, 1.3, 0.7
		// A line may become darker by this many times its depth.
		deepen = 2
		// Pixels are averaged if they differ by under so many deviations of the noise, plus the levels of JPEG's ripples.
		deviations, ripples = 2.5, 4
		// Along a line, they may differ by this many levels more, as its place among the pixels changes.
		beads = 16
	)
	lumas := raster.NewPlane[uint8](s.medium.W, s.medium.H)
	for i, c := range s.medium.Pix {
		lumas.Pix[i] = uint8(luma(c))
	}
	noise, kernel := measureNoise(s, p), gaussian(min(blur, widestBlur))
	reach := raster.Clamp(int(math.Round(2*blur)), 1, maxReach)
	f := newField(s, p)
	seen := make([]float32, len(f.pixels))
	for i, pixel := range f.pixels {
		seen[i] = float32(lumas.Pix[pixel])
	}
	limit := deviations*noise + ripples
	f.smoothAlongLines(lumas, seen, beads+limit)
	f.denoise(seen, limit)

	low, high := slices.Clone(seen), slices.Clone(seen)
	f.erode(low, reach)
	f.dilate(high, reach)
	closed := slices.Clone(high)
	f.erode(closed, reach)
	for i, pixel := range f.pixels {
		darkest := black * float32(luma(p.light.At(int(pixel)%lumas.W/s.step, int(pixel)/lumas.W/s.step)))
		low[i] = max(low[i]-deepen*max(0, closed[i]-seen[i]-noise), min(low[i], darkest))
	}

	sharp, ahead, miss := slices.Clone(seen), slices.Clone(seen), closed
	for step := 0; step < steps && blur > 0; step++ {
		copy(miss, ahead)
		f.convolve(miss, kernel)
		for i := range miss {
			miss[i] = seen[i] - miss[i]
		}
		f.convolve(miss, kernel)
		for i, last := range sharp {
			sharp[i] = raster.Clamp(ahead[i]+stride*miss[i], low[i], high[i])
			ahead[i] = sharp[i] + momentum*(sharp[i]-last)
		}
	}
	for i, pixel := range f.pixels {
		lumas.Pix[pixel] = uint8(sharp[i] + 0.5)
	}
	return lumas
}

// A filter reaches up to maxReach pixels, which is enough for a blur of widestBlur.
const maxReach, widestBlur = 4, 1.8

// gaussian returns the weights of a Gaussian blur, from its middle outwards.
func gaussian(deviation float64) []float32 {
	kernel, sum := []float32{1}, float32(1)
	for d := 1.0; d <= min(math.Ceil(2*deviation), maxReach); d++ {
		weight := float32(bell(d / deviation))
		kernel, sum = append(kernel, weight), sum+2*weight
	}
	for i := range kernel {
		kernel[i] /= sum
	}
	return kernel
}
