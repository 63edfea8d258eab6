package sketch

import (
	"image"
	"math/rand/v2"
)

const (
	minSpecimen, maxSpecimen = 10, 48 // pixels across the ink
	specimenBorder           = 2      // room for blur and for a shift of under a pixel
	maxSpecimenSide          = maxSpecimen + 2*specimenBorder
)

// Specimen returns a square mask of d to train on: 10 to 48 pixels across
// inside a border of 2, with a pen from hairline to bold, and sometimes
// blurred, 1-bit or noisy. It reuses dst, which may be nil.
func Specimen(dst *image.Alpha, d Drawing, rng *rand.Rand) *image.Alpha {
	size := minSpecimen + rng.IntN(maxSpecimen-minSpecimen+1)
	side := size + 2*specimenBorder
	if dst == nil {
		dst = new(image.Alpha)
	}
	if cap(dst.Pix) < side*side {
		dst.Pix = make([]uint8, maxSpecimenSide*maxSpecimenSide)
	}
	*dst = image.Alpha{Pix: dst.Pix[:side*side], Stride: side, Rect: image.Rect(0, 0, side, side)}
	clear(dst.Pix)

	// Most pens are near 7% of the size. A character of many knots gets no bold pen, which would fill
	// it in.
	weight := between(rng, 0.04, 0.1)
	if chance(rng, 0.35) {
		weight = between(rng, 0.02, max(0.1, 0.16-0.004*float32(max(0, len(d.knots)-8))))
	}
	pen, finish := max(0.7, weight*float32(size)), rng.Float32()
	const oneBit, blurred = 0.15, 0.4 // cumulative probabilities
	if finish < oneBit {
		pen = max(pen, 1.1) // any finer and the line would break up
	}
	lo := point{specimenBorder, specimenBorder}.add(wobble(rng, 0.2))
	d.ink(dst, extent{lo, lo.add(point{float32(size), float32(size)})}, pen)
	switch {
	case finish < oneBit:
		for i, v := range dst.Pix {
			dst.Pix[i] = -(v >> 7)
		}
	case finish < blurred:
		blur(dst, 16+rng.IntN(min(48, 2*size)))
	}
	if finish >= oneBit && chance(rng, 0.15) {
		roughen(dst, rng)
	}
	return dst
}

// blur gives each neighbour of a pixel spread/256 of its ink, across and then
// down. It leaves the outermost pixels alone.
func blur(m *image.Alpha, spread int) {
	var across [maxSpecimenSide * maxSpecimenSide]uint8
	pass := func(dst, src []uint8, step int) {
		mid := src[step : len(src)-step]
		before, after, dst := src[:len(mid)], src[2*step:][:len(mid)], dst[step:][:len(mid)]
		for i, v := range mid {
			dst[i] = uint8((int(v)*(256-2*spread) + (int(before[i])+int(after[i]))*spread) >> 8)
		}
	}
	pass(across[:], m.Pix, 1)
	pass(m.Pix, across[:len(m.Pix)], m.Stride)
}

// roughen weakens the ink at random, as noise and compression do. Empty pixels stay empty, as they are
// once a reader has removed the background.
func roughen(m *image.Alpha, rng *rand.Rand) {
	depth := 20 + rng.Uint32N(70)
	for i, v := range m.Pix {
		if v != 0 {
			m.Pix[i] = v - uint8(uint32(v)*depth*(rng.Uint32()>>24)>>16)
		}
	}
}
