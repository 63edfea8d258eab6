package sprite

// Where two objects touch, their outline has a neck: a saddle in the depth of its pixels, between two peaks.
// The watershed of that depth divides them roughly, and their colours then place the cut.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// neckSamples is the most samples along a piece at which its depth is measured.
	neckSamples = 64

	// A neck is at most maxNeck as deep as the thinner of the objects that it joins, which is at least
	// minThickness as deep as the other, and has minNeckShare of their area.
	maxNeck      = 0.92
	minThickness = 0.3
	minNeckShare = 0.15
)

// A neck is a rough division of a piece.
type neck struct {
	sides  raster.Plane[uint8] // by sample, inside a border of one sample
	stride int                 // pixels between samples
	depth  float64             // in pixels
	ratio  float64             // of that depth to the thinner side's
}

// findNeck returns the neck of p that is most marked.
func findNeck(p *piece) (n neck, ok bool) {
	n.stride = int(math.Ceil(geom.LongSide(p.pixels.Rect) / neckSamples))
	depths := depthsOf(p, n.stride)
	var order []int
	for i, depth := range depths.Pix {
		if depth > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depths.Pix[b], depths.Pix[a]) })
	peak, saddle := deepestSaddle(depths, order)
	if peak < 0 {
		return n, false
	}
	n.depth, n.ratio = float64(saddle)*float64(n.stride), float64(saddle/depths.Pix[peak])
	n.sides = watershed(depths, order, peak, saddle)
	second := 0
	for _, i := range order {
		if n.sides.Pix[i] == secondSide {
			second++
		}
	}
	return n, float64(min(second, len(order)-second)) >= minNeckShare*float64(len(order))
}

// depthsOf returns how far each sample is inside p's outer edge, by a chamfer distance transform.
func depthsOf(p *piece, stride int) raster.Plane[float32] {
	box := p.pixels.Rect
	d := raster.NewPlane[float32]((box.Dx()+stride-1)/stride+2, (box.Dy()+stride-1)/stride+2)
	for i := range d.Pix {
		d.Pix[i] = neckSamples
	}
	isEmpty := func(i int) bool {
		at := image.Pt(i%d.W-1, i/d.W-1).Mul(stride).Add(box.Min)
		return p.at(at) == raster.Transparent
	}
	for _, region := range raster.Regions(d.W, d.H, isEmpty) {
		if region.Box != d.Bounds() {
			continue // a hole
		}
		for i := range region.Indices(d.W) {
			d.Pix[i] = 0
		}
	}
	sweep := func(i, sign int) {
		if v := d.Pix; v[i] > 0 {
			v[i] = min(v[i], min(v[i+sign], v[i+sign*d.W])+1, min(v[i+sign*(d.W-1)], v[i+sign*(d.W+1)])+math.Sqrt2)
		}
	}
	for i := range d.Pix {
		sweep(i, -1)
	}
	for i := range slices.Backward(d.Pix) {
		sweep(i, 1)
	}
	return d
}

// neighbours returns what is added to an index to reach the eight around it.
func neighbours(w int) [8]int { return [...]int{-1, 1, -w, w, -w - 1, -w + 1, w - 1, w + 1} }

// deepestSaddle floods the samples in order, and returns the lesser peak and the saddle of the two regions
// that are furthest above it when they meet. The peak is -1 if there is no neck.
func deepestSaddle(depths raster.Plane[float32], order []int) (peak int, saddle float32) {
	// A region is a set of ranks in order, so its lowest element is its peak.
	regions, ranks := raster.NewSets(len(order)), slices.Repeat([]int{-1}, len(depths.Pix))
	peak = -1
	most := float32(1) // a sample: less is the roughness of an outline
	meet := func(lesser int, level float32) {
		if top := depths.Pix[order[lesser]]; top-level > most && level <= maxNeck*top && top >= minThickness*depths.Pix[order[0]] {
			peak, saddle, most = order[lesser], level, top-level
		}
	}
	for rank, i := range order {
		ranks[i] = rank
		for _, step := range neighbours(depths.W) {
			if other := ranks[i+step]; other >= 0 && regions.Find(other) != regions.Find(rank) {
				meet(max(regions.Find(other), regions.Find(rank)), depths.Pix[i])
				regions.Join(rank, other)
			}
		}
	}
	for rank := 1; rank < len(order); rank++ {
		if regions.Find(rank) == rank {
			meet(rank, 0) // it touches nothing
		}
	}
	return peak, saddle
}

// watershed gives the second side to the samples that drain to the region around peak, above the saddle.
func watershed(depths raster.Plane[float32], order []int, peak int, saddle float32) raster.Plane[uint8] {
	sides := raster.NewPlane[uint8](depths.W, depths.H)
	var queue []int
	for _, region := range raster.Regions(depths.W, depths.H, func(i int) bool { return depths.Pix[i] > saddle }) {
		indices, side := slices.Collect(region.Indices(depths.W)), firstSide
		if slices.Contains(indices, peak) {
			side = secondSide
		} else if !slices.Contains(indices, order[0]) {
			continue
		}
		for _, i := range indices {
			sides.Pix[i] = side
		}
		queue = append(queue, indices...)
	}
	// Deeper samples spread first, so that a limb goes with the body that it grows from.
	levels := make([][]int, neckSamples+1)
	levels[int(saddle)] = queue
	for level := int(saddle); level >= 0; level-- {
		for n := 0; n < len(levels[level]); n++ {
			from := levels[level][n]
			for _, step := range neighbours(depths.W) {
				if i := from + step; depths.Pix[i] > 0 && sides.Pix[i] == undecided {
					next := min(int(depths.Pix[i]), level)
					sides.Pix[i], levels[next] = sides.Pix[from], append(levels[next], i)
				}
			}
		}
	}
	return sides
}

// cut divides p at the neck. Within a band along it, the colours decide.
func (n neck) cut(p *piece) (_ cut, ok bool) {
	const bulge = 0.5 // how far the edge of the object in front may be from the neck, over the neck's depth
	reach, sides := 2+int(bulge*n.depth)/n.stride, n.sides
	sides.Pix = slices.Clone(sides.Pix)
	for i, side := range n.sides.Pix {
		around := neighbours(sides.W)
		if side != firstSide || !slices.ContainsFunc(around[:], func(step int) bool { return n.sides.Pix[i+step] == secondSide }) {
			continue
		}
		band := image.Rect(-reach, -reach, reach+1, reach+1).Add(image.Pt(i%sides.W, i/sides.W))
		for at := range pointsOf(band.Intersect(sides.Bounds())) {
			sides.Row(at.Y)[at.X] = undecided
		}
	}
	d := newDivision(p)
	for at := range pointsOf(d.Rect) {
		if sample := at.Sub(d.Rect.Min).Div(n.stride); p.covers(at) {
			d.set(at, sides.At(sample.X+1, sample.Y+1))
		}
	}
	return d.cut(p)
}
