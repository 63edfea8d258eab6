package segment

import (
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// A scenery is a background, with what is known of each of its tiles.
type scenery struct {
	tiling
	pixels  raster.Plane[raster.Colour]
	texture raster.Plane[uint8]
	seen    []bool // by tile: the others are inpainted
	noise   int    // the usual difference between two pictures of it
}

func estimateScenery(pictures []*Picture) *scenery {
	v := newVote(pictures)
	v.decide()
	first := pictures[0].Pixels
	s := &scenery{tiling: v.tiling, pixels: raster.NewPlane[raster.Colour](first.W, first.H), noise: v.noise}
	s.seen = make([]bool, len(v.shown))
	var sources [][]raster.Colour
	for t := range v.shown {
		sources = sources[:0]
		for rest := v.cleanest(t); rest != 0; rest &= rest - 1 {
			sources = append(sources, pictures[bits.TrailingZeros16(rest)].Pixels.Pix)
		}
		if s.seen[t] = len(sources) > 0; !s.seen[t] {
			continue
		}
		a, b, c := sources[0], sources[len(sources)/2], sources[len(sources)-1]
		for i := range s.indices(t) {
			s.pixels.Pix[i] = raster.MedianOfThree(a[i], b[i], c[i])
		}
	}
	s.inpaint()
	_, s.texture = s.describe(s.pixels)
	return s
}

// inpaint fills the tiles that no picture shows. It does not start from the tiles beside them, which
// may hold the faint edge of an object.
func (s *scenery) inpaint() {
	if !slices.Contains(s.seen, false) {
		return
	}
	filled, known := s.pixels, make([]bool, len(s.pixels.Pix))
	filled.Pix = slices.Clone(filled.Pix)
	for t, isClean := range s.erode(s.seen) {
		for i := range s.indices(t) {
			known[i] = isClean
		}
	}
	raster.Inpaint(filled, known)
	for t, seen := range s.seen {
		if seen {
			continue
		}
		for i := range s.indices(t) {
			s.pixels.Pix[i] = filled.Pix[i]
		}
	}
}

// adopt makes s the background of p.
func (p *Picture) adopt(s *scenery) {
	b := &p.Background
	*b = Background{Colour: b.Colour, pixels: s.pixels, shared: true, tile: s.side}
	b.tiles, b.empty = raster.Plane[raster.Colour]{W: s.w, H: s.h}, make([]bool, s.w*s.h)
	p.erased, p.LineInk = [2][]line{}, 0
	clear(p.ruled.Pix)
	for t := range b.empty {
		b.empty[t] = s.seen[t] && s.difference(p.Pixels, s.pixels, t) <= tolerance(s.noise, s.texture.Pix[t])
	}
	p.measureSharedInk(s)
	p.fillChanceHoles(s)
}

// measureSharedInk sets the ink near objects, the noise and the ringing. Elsewhere there is no ink.
func (p *Picture) measureSharedInk(s *scenery) {
	isEmpty := s.erode(p.Background.empty)
	isFar := s.erode(isEmpty)
	var noise, ripples raster.Histogram
	for t := range isEmpty {
		for i := range s.indices(t) {
			if contrast := raster.Contrast(p.Pixels.Pix[i], s.pixels.Pix[i]); isFar[t] {
				noise[contrast]++
			} else if isEmpty[t] {
				ripples[contrast]++
			}
		}
	}
	p.setThreshold(&noise)
	p.sharedRinging = uint8(min(2*ripples.Quantile(noiseShare), 0xff))
	measure := raster.Contrast
	if p.sharedRinging == 0 && p.Noise == 0 {
		// Without loss, the least difference in hue is an object.
		measure, p.Threshold = raster.Distance, flatBend
	}
	clear(p.Ink.Pix)
	for t := range isEmpty {
		if isEmpty[t] {
			continue
		}
		for i := range s.indices(t) {
			p.Ink.Pix[i] = uint8(measure(p.Pixels.Pix[i], s.pixels.Pix[i]))
		}
	}
}

// fillChanceHoles gives ink to the holes where an object only happens to have the colour of the scenery.
// Such a hole is small, or lies where the scenery was inpainted.
func (p *Picture) fillChanceHoles(s *scenery) {
	const maxHole = 4 // in tiles
	w, inner := p.Ink.W, p.Ink.Bounds().Inset(1)
	for _, hole := range raster.Regions(w, p.Ink.H, func(i int) bool { return p.Ink.Pix[i] <= max(sceneryInk, p.Threshold, p.sharedRinging) }) {
		if !hole.Box.In(inner) {
			continue
		}
		matched := 0
		for i := range hole.Indices(w) {
			if p.Background.empty[s.tileOf(i)] {
				matched++
			}
		}
		if hole.Area <= maxHole*s.side*s.side && matched == 0 || 4*matched < hole.Area {
			for i := range hole.Indices(w) {
				p.Ink.Pix[i] = uint8(min(max(2*SolidInk, int(p.Threshold)+1), 0xff))
			}
		}
	}
}
