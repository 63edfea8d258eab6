package sheet

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// addRepeats adds the frames that are not marks of their own, because they are dashed, broken, or joined to
// something. They are known by being like a frame beside them.
func (v *view) addRepeats() {
	for i := 0; i < len(v.frames); i++ { // the list grows
		known := v.frames[i].frame
		for _, f := range known.repeats() {
			if !slices.ContainsFunc(v.frames, func(g *group) bool { return g.box.Overlaps(f.outer.Inset(f.outer.Dx() / 8)) }) {
				v.frames = append(v.frames, v.finish(&group{box: f.outer, region: v.frames[i].region, frame: f}))
			}
		}
	}
}

// findRepeats returns the nearest rectangle of f's size in each direction, where there is one.
func (r *region) findRepeats(f *frame) (repeats []*frame) {
	const furthest = 1.3 // the gap, in sides
	for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		side := either(step.X != 0, f.outer.Dx(), f.outer.Dy())
		line := (f.outer.Dx() - f.inner.Dx()) / 2
		var best image.Rectangle
		most := 0.0
		for by := side - line; by < side+int(furthest*float64(side)); by++ {
			outer := f.outer.Add(step.Mul(by))
			if !outer.In(r.Bounds()) || most > 0 && gap(outer, best) > -float64(side-2*line) {
				break
			}
			if cover := r.outlineCover(outer, r.paper, line); cover > most {
				best, most = outer, cover
			}
		}
		if most > 0 {
			repeat := r.newFrame(best, f.radius)
			repeat.dashed = most < 0.85
			repeats = append(repeats, repeat)
		}
	}
	return repeats
}

// outlineCover returns the share of a rectangle's outline that is a line no wider than the given one, or 0 if any
// side has little of it.
func (s surface) outlineCover(outer image.Rectangle, paper raster.Colour, line int) (cover float64) {
	const (
		samples    = 23
		leastCover = 0.3
		corner     = 0.1 // of the shorter side
	)
	ends := int(corner * geom.ShortSide(outer))
	for _, axis := range [...]int{horizontal, vertical} {
		along, across, view := spanOf(outer, axis), spanOf(outer, 1-axis), s.View(axis)
		for _, side := range [...][2]int{{along.lo, 1}, {along.hi - 1, -1}} {
			var hits [2]int // in each half
			for i := range samples {
				at := across.lo + ends + (across.hi-across.lo-2*ends)*i/(samples-1)
				inked := func(depth int) bool { return s.isInk(s.Pix[view.Index(side[0]+side[1]*depth, at)], paper) }
				if (inked(0) || inked(1)) && !inked(line+1) {
					hits[2*i/samples]++
				}
			}
			if float64(2*min(hits[0], hits[1])) < leastCover*samples {
				return 0
			}
			cover += float64(hits[0]+hits[1]) / samples / 4
		}
	}
	return cover
}
