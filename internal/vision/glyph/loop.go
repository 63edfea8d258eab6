package glyph

// A circle or square that is drawn in haste stops short of its start, or overshoots its corners, and
// the encoder may then take it for another character. Rays from its centre meet the loop first, and
// its loose ends later if at all. So the places where they first meet ink trace the loop that was
// meant.

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// rays is the number of rays, which puts them about a pixel apart at the edge of a patch.
	rays = 96

	// At most maxOpen of the rays miss a loop, where a fifth miss a "c". At most maxLoose of its ink
	// lies off the traced line, where a third of an "A" does.
	maxOpen  = 0.12
	maxLoose = 0.14

	// A loop up to maxOblong times as long as it is wide was meant to be as wide as it is long.
	maxOblong = 1.45

	// loopPen is the width of a tidy loop's line, in the pixels of a patch.
	loopPen = 2
)

// Loop returns the patch of a tidy copy of g, if g is one loop and little else:
// closed, without loose ends, and in an ordinary pen.
func (g *Glyph) Loop() (patch [PatchSize * PatchSize]float32, ok bool) {
	loop := findLoop(raster.Plane[float32]{W: PatchSize, H: PatchSize, Pix: g.Patch[:]})
	if loop == nil {
		return patch, false
	}
	from, to := loop[0], loop[0]
	for _, at := range loop {
		from, to = geom.V(min(from.X, at.X), min(from.Y, at.Y)), geom.V(max(to.X, at.X), max(to.Y, at.Y))
	}
	size, centre := to.Sub(from), from.Add(to).Times(0.5)
	if max(size.X, size.Y) > maxOblong*min(size.X, size.Y) {
		return patch, false
	}
	for i, at := range loop {
		at = at.Sub(centre)
		loop[i] = geom.V(at.X/size.X, at.Y/size.Y).Times(patchFill - loopPen).Add(geom.V(PatchSize/2, PatchSize/2))
	}
	for i := range patch {
		patch[i] = float32(raster.Clamp(loopPen/2+0.5-distanceTo(loop, patchPixel(i)), 0, 1))
	}
	return patch, true
}

// findLoop returns the centre line of the loop in a patch, or nil if the ink is not just one loop.
func findLoop(ink raster.Plane[float32]) []geom.Vec {
	loop, pen := traceLoop(ink)
	if float64(len(loop)) < (1-maxOpen)*rays || looseShare(ink, loop, pen) > maxLoose {
		return nil
	}
	return loop
}

func patchPixel(i int) geom.Vec { return geom.PixelCentre(i%PatchSize, i/PatchSize) }

// traceLoop returns the middle of the first stroke that each ray meets, and the
// usual width of those strokes. There is no loop if the ink's own middle is inked.
func traceLoop(ink raster.Plane[float32]) (loop []geom.Vec, pen float64) {
	const step, inked = 0.25, 0.3 // along a ray in pixels, and the least ink of a stroke
	var centre geom.Vec
	var mass float64
	for i, v := range ink.Pix {
		centre, mass = centre.Add(patchPixel(i).Times(float64(v))), mass+float64(v)
	}
	if mass == 0 {
		return nil, 0
	}
	centre = centre.Times(1 / mass)
	pixel := func(x, y int) float64 {
		if x < 0 || y < 0 || x >= ink.W || y >= ink.H {
			return 0
		}
		return float64(ink.At(x, y))
	}
	type hit struct {
		direction geom.Vec
		from, to  float64
	}
	var hits []hit
	var widths []float64
	for i := range rays {
		var h hit
		h.direction.Y, h.direction.X = math.Sincos(2 * math.Pi * float64(i) / rays)
		isInked := func(r float64) bool { return bilinear(pixel, centre.Add(h.direction.Times(r))) > inked }
		for h.from < PatchSize && !isInked(h.from) {
			h.from += step
		}
		if h.from == 0 {
			return nil, 0
		}
		for h.to = h.from; isInked(h.to); {
			h.to += step
		}
		if h.to > h.from {
			hits, widths = append(hits, h), append(widths, h.to-h.from)
		}
	}
	// A ray that leaves by a corner may run on along a loose end.
	pen = raster.Quantile(widths, 0.5)
	for _, h := range hits {
		loop = append(loop, centre.Add(h.direction.Times(h.from+min(h.to-h.from, 2*pen)/2)))
	}
	return loop, pen
}

// looseShare returns the share of ink that a pen going round loop would miss.
func looseShare(ink raster.Plane[float32], loop []geom.Vec, pen float64) float64 {
	var loose, total float64
	for i, v := range ink.Pix {
		total += float64(v)
		if v > 0 && distanceTo(loop, patchPixel(i)) > pen/2+1 {
			loose += float64(v)
		}
	}
	return loose / total
}

// distanceTo returns how far a place is from the closed line through loop.
func distanceTo(loop []geom.Vec, at geom.Vec) float64 {
	least, from := math.Inf(1), loop[len(loop)-1]
	for _, to := range loop {
		side, d := to.Sub(from), at.Sub(from)
		d = d.Sub(side.Times(raster.Clamp(d.Dot(side)/(side.Dot(side)+1e-9), 0, 1)))
		least, from = min(least, d.Dot(d)), to
	}
	return math.Sqrt(least)
}
