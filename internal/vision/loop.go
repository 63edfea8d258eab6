package vision

// A loop that is drawn in haste stops short of its start, or runs past its
// corners, and then looks like a character of its own. Rays from its middle
// meet the loop first and its loose ends later, if at all. So the places where
// they first meet ink give the loop that was meant.

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// rays are about a pixel apart at the edge of a patch.
	rays = 96

	// A loop has gaps in at most maxOpen of its rays, where a "c" has one in a
	// fifth. At most maxLoose of its ink lies off it, where an "A" has a third.
	maxOpen  = 0.12
	maxLoose = 0.14

	// A loop up to maxOblong times as long as it is wide was meant to be even.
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
		from, to = vec{min(from.x, at.x), min(from.y, at.y)}, vec{max(to.x, at.x), max(to.y, at.y)}
	}
	size, centre := to.sub(from), from.add(to).times(0.5)
	if max(size.x, size.y) > maxOblong*min(size.x, size.y) {
		return patch, false
	}
	for i, at := range loop {
		at = at.sub(centre)
		loop[i] = vec{at.x / size.x, at.y / size.y}.times(patchFill - loopPen).add(vec{PatchSize / 2, PatchSize / 2})
	}
	for i := range patch {
		patch[i] = float32(clamp(loopPen/2+0.5-distanceTo(loop, patchPixel(i)), 0, 1))
	}
	return patch, true
}

// findLoop returns the line of the loop in a patch, or nil if there is more or less to it.
func findLoop(ink raster.Plane[float32]) []vec {
	loop, pen := traceLoop(ink)
	if float64(len(loop)) < (1-maxOpen)*rays || looseShare(ink, loop, pen) > maxLoose {
		return nil
	}
	return loop
}

func patchPixel(i int) vec { return vec{float64(i%PatchSize) + 0.5, float64(i/PatchSize) + 0.5} }

// traceLoop returns the middle of the first stroke that each ray meets, and the
// usual width of those strokes. There is no loop if the ink's own middle is inked.
func traceLoop(ink raster.Plane[float32]) (loop []vec, pen float64) {
	const step, inked = 0.25, 0.3
	var centre vec
	var mass float64
	for i, v := range ink.Pix {
		centre, mass = centre.add(patchPixel(i).times(float64(v))), mass+float64(v)
	}
	if mass == 0 {
		return nil, 0
	}
	centre = centre.times(1 / mass)
	type hit struct {
		direction vec
		from, to  float64
	}
	var hits []hit
	var widths []float64
	for i := range rays {
		var h hit
		h.direction.y, h.direction.x = math.Sincos(2 * math.Pi * float64(i) / rays)
		isInked := func(r float64) bool { return sample(ink, centre.add(h.direction.times(r))) > inked }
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
	pen = quantile(widths, 0.5)
	for _, h := range hits {
		loop = append(loop, centre.add(h.direction.times(h.from+min(h.to-h.from, 2*pen)/2)))
	}
	return loop, pen
}

// sample interpolates between the pixels of ink, which has none beyond its sides.
func sample(ink raster.Plane[float32], at vec) float64 {
	pixel := func(x, y int) float64 {
		if x < 0 || y < 0 || x >= ink.W || y >= ink.H {
			return 0
		}
		return float64(ink.At(x, y))
	}
	left, top := math.Floor(at.x-0.5), math.Floor(at.y-0.5)
	u, v, x, y := at.x-0.5-left, at.y-0.5-top, int(left), int(top)
	return (1-v)*((1-u)*pixel(x, y)+u*pixel(x+1, y)) + v*((1-u)*pixel(x, y+1)+u*pixel(x+1, y+1))
}

// looseShare returns the share of ink that a pen going round loop would miss.
func looseShare(ink raster.Plane[float32], loop []vec, pen float64) float64 {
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
func distanceTo(loop []vec, at vec) float64 {
	least, from := math.Inf(1), loop[len(loop)-1]
	for _, to := range loop {
		side, d := to.sub(from), at.sub(from)
		d = d.sub(side.times(clamp(d.dot(side)/(side.dot(side)+1e-9), 0, 1)))
		least, from = min(least, d.dot(d)), to
	}
	return math.Sqrt(least)
}
