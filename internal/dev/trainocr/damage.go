package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/vision/raster"
)

// scan returns ink as it might be cut from a screenshot, a scan or a photograph. It overwrites m.
// The size, in pixels, is that of the detail which must stay legible, such as a capital's height.
func scan(r random, m *image.Gray, size float64) raster.Plane[uint8] {
	if r.chance(0.65) {
		blur(m, r.between(0.3, min(0.2+size/12, 1.8)))
	}
	ink := raster.Plane[uint8]{W: m.Rect.Dx(), H: m.Rect.Dy(), Pix: m.Pix}
	strongest := float64(max(slices.Max(m.Pix), 1))
	box := boundsAbove(ink, uint8(strongest*r.between(0.1, 0.45))).Inset(-pick(r, 0, 0, 1, 2)).Intersect(m.Rect)

	// Toner spreads or fades, and some scanners keep only black and white.
	gain, floor := r.scale(1, 1.5), pick(r, 0, 0, r.between(0, 0.2))
	if size > 10 && r.chance(0.06) {
		gain, floor = 50, r.between(0.2, 0.4)
	}
	// The paper is grey so that noise is not clipped before it is compressed.
	const paper = 24
	contrast := r.between(70, 255-paper)
	noise := contrast * pick(r, 0, 0.02, r.between(0, 0.09))
	for i, v := range m.Pix {
		level := paper + contrast*raster.Clamp(gain*(float64(v)/strongest-floor), 0, 1)
		if noise > 0 {
			level += noise * r.NormFloat64()
		}
		m.Pix[i] = uint8(raster.Clamp(level, 0, 255))
	}
	if r.chance(0.3) {
		m = compress(m, r.count(30, 90))
	}

	// The level of the paper is misjudged a little, and what is not plainly ink may have been erased.
	zero, erased := paper+int(contrast*r.within(0.06)), int(contrast*pick(r, 0, 0, r.between(0, 0.3)))
	crop := raster.NewPlane[uint8](box.Dx(), box.Dy())
	for y := range crop.H {
		for x, v := range m.Pix[m.PixOffset(box.Min.X, box.Min.Y+y):][:crop.W] {
			if level := int(v) - zero; level > erased {
				crop.Row(y)[x] = uint8(level)
			}
		}
	}
	return crop
}

func boundsAbove(ink raster.Plane[uint8], level uint8) (box image.Rectangle) {
	for y := range ink.H {
		for x, v := range ink.Row(y) {
			if v > level && !image.Pt(x, y).In(box) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// blur applies a Gaussian whose deviation is in pixels. It treats the rows as one, as their ends are blank.
func blur(m *image.Gray, deviation float64) {
	var taps [2*border + 1]float32
	for i := range taps {
		d := float64(i-border) / deviation
		taps[i] = float32(math.Exp(-d * d / 2))
	}
	total, n, pad := kernel.Sum(taps[:]), len(m.Pix), border*m.Stride
	src, dst := make([]float32, n+2*pad), make([]float32, n+2*pad)
	for i, v := range m.Pix {
		src[pad+i] = float32(v)
	}
	for _, step := range [...]int{1, m.Stride} {
		clear(dst)
		for i, tap := range taps {
			kernel.Axpy(dst[pad:][:n], src[pad+(i-border)*step:][:n], tap/total)
		}
		src, dst = dst, src
	}
	for i := range m.Pix {
		m.Pix[i] = uint8(min(src[pad+i]+0.5, 255))
	}
}

// compress returns m as it comes back from a JPEG file. That cannot fail for a small picture in memory.
func compress(m *image.Gray, quality int) *image.Gray {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: quality}); err != nil {
		panic(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		panic(err)
	}
	return decoded.(*image.Gray)
}
