package sprite

// Where two objects touch, there is a short way across them that follows a change of colour. The cheapest
// such path from one side of a piece to the other is found by dynamic programming, as in seam carving.

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// These were set by how well pairs of icons are parted.
const (
	// seamSamples is the most samples along a piece.
	seamSamples = 72

	// A step between samples costs flatStep within one colour, and down to edgeStep along an edge. Off the
	// piece it is free.
	flatStep = 10
	edgeStep = 3

	// A seam is sought in each of seamBands overlapping bands, along both axes.
	seamBands = 7

	// minSeamShare is the least share of a piece on either side of a seam.
	minSeamShare = 0.15
)

// A seam is a rough division of a piece.
type seam struct {
	axis   int   // that it runs along
	stride int   // pixels between samples
	path   []int // for each sample along the axis, the first across it that is on the second side

	centres [2]geom.Vec // of the two sides, in the picture
	// width is its cost, as a length within one colour, over the square root of the smaller side's area.
	width float64
	// doubt also grows if its sides are unequal, or alike in colour.
	doubt float64
	cut   func() (cut, bool)
}

// outside marks the samples around a piece. Its holes are not among them, as they may be its pale parts.
const outside raster.Colour = 1

// findSeams returns the seams of p, the least doubtful first.
func findSeams(p *piece) (seams []*seam) {
	box := p.pixels.Rect
	stride := int(math.Ceil(geom.LongSide(box) / seamSamples))
	samples := raster.NewPlane[raster.Colour]((box.Dx()+stride-1)/stride+2, (box.Dy()+stride-1)/stride+2)
	for at := range pointsOf(samples.Bounds()) {
		samples.Row(at.Y)[at.X] = p.at(pixelOf(p, at, stride))
	}
	for _, region := range raster.Regions(samples.W, samples.H, func(i int) bool { return samples.Pix[i] == raster.Transparent }) {
		if region.Box == samples.Bounds() {
			for i := range region.Indices(samples.W) {
				samples.Pix[i] = outside
			}
		}
	}
	for axis := range 2 {
		v := samples.View(axis)
		along, across := stepCosts(samples, v.Across), stepCosts(samples, v.Along)
		for band := range seamBands {
			from, to := (band+1)*v.Breadth/(seamBands+4), (band+4)*v.Breadth/(seamBands+4)
			s := &seam{axis: axis, stride: stride}
			var cost int
			if s.path, cost = cheapestPath(v, along, across, max(from, 1), to); s.measure(p, cost) {
				s.cut = sync.OnceValues(func() (cut, bool) { return s.divide(p).cut(p) })
				seams = append(seams, s)
			}
		}
	}
	slices.SortStableFunc(seams, func(a, b *seam) int { return cmp.Compare(a.doubt, b.doubt) })
	// Neighbouring bands often find the same.
	return slices.CompactFunc(seams, func(a, b *seam) bool { return a.centres == b.centres })
}

// pixelOf returns the pixel of p that a sample is taken from. The samples have a border of one.
func pixelOf(p *piece, sample image.Point, stride int) image.Point {
	return sample.Sub(image.Pt(1, 1)).Mul(stride).Add(p.pixels.Rect.Min)
}

// stepCosts returns the cost of passing between each sample and the one whose index is less by step.
func stepCosts(samples raster.Plane[raster.Colour], step int) []int {
	const perStep = 7 // the difference of colour that saves one
	costs := make([]int, len(samples.Pix))
	for i := step; i < len(costs); i++ {
		if a, b := samples.Pix[i-step], samples.Pix[i]; a != outside && b != outside {
			costs[i] = max(flatStep-raster.Distance(a, b)/perStep, edgeStep)
		}
	}
	return costs
}

// cheapestPath returns the path along v that stays from first to last across it, and its cost.
func cheapestPath(v raster.View, along, across []int, first, last int) (path []int, cost int) {
	n := max(last-first, 0) + 1
	totals, origins := make([]int, n), make([]int, n*v.Length)
	for s := range v.Length {
		origin := origins[s*n:][:n]
		for t := range origin {
			origin[t] = t
		}
		slide := func(from, to int) {
			if total := totals[from] + across[v.Index(s, first+min(from, to))]; total < totals[to] {
				totals[to], origin[to] = total, origin[from]
			}
		}
		for t := 1; t < n; t++ {
			slide(t-1, t)
		}
		for t := n - 1; t > 0; t-- {
			slide(t, t-1)
		}
		for t := range totals {
			totals[t] += along[v.Index(s, first+t)]
		}
	}
	cost, path = slices.Min(totals), make([]int, v.Length)
	for s, t := v.Length-1, slices.Index(totals, cost); s >= 0; s-- {
		path[s], t = first+t, origins[s*n+t]
	}
	return path, cost
}

// offset returns how many pixels a pixel of p is past the seam. It is negative on the first side.
func (s *seam) offset(p *piece, at image.Point) int {
	at = at.Sub(p.pixels.Rect.Min)
	if s.axis == raster.Vertical {
		at.X, at.Y = at.Y, at.X
	}
	return at.Y - (s.path[(at.X+s.stride/2)/s.stride+1]-1)*s.stride + s.stride/2
}

// measure sets what is known of the seam's two sides, and reports whether both are large enough.
func (s *seam) measure(p *piece, cost int) bool {
	var counts [2]float64
	var palettes [2][64]float64
	for _, d := range p.dots() {
		i := raster.Clamp(s.offset(p, d.Point)+1, 0, 1)
		counts[i]++
		s.centres[i] = s.centres[i].Add(geom.VecOf(d.Point))
		palettes[i][d.colour.Channel(0)>>6<<4|d.colour.Channel(1)>>6<<2|d.colour.Channel(2)>>6]++
	}
	share := min(counts[0], counts[1]) / max(counts[0]+counts[1], 1)
	if share < minSeamShare {
		return false
	}
	common := 0.0
	for bin := range palettes[0] {
		common += min(palettes[0][bin]/counts[0], palettes[1][bin]/counts[1])
	}
	for i, n := range counts {
		s.centres[i] = s.centres[i].Times(1 / n)
	}
	const leastWidth, leastUnlike = 0.08, 0.5 // so that neither factor alone decides
	s.width = float64(cost*s.stride) / flatStep / math.Sqrt(share*p.mass)
	s.doubt = (s.width + leastWidth) / (1 - common + leastUnlike) / math.Sqrt(share)
	return true
}

// divide gives p's pixels to the sides of the seam. It leaves undecided those close to it, and the ends of
// thin parts that reach across it.
func (s *seam) divide(p *piece) division {
	d := newDivision(p)
	for at := range pointsOf(d.Rect) {
		switch offset := s.offset(p, at); {
		case !p.covers(at):
		case offset < -s.stride-1:
			d.set(at, firstSide)
		case offset > s.stride:
			d.set(at, secondSide)
		}
	}
	d.dropSpecks(int(minSeamShare * p.mass / 10))
	return d
}
