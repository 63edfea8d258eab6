package scan

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// findMarks finds the print. What is faint throughout is grain, a crease or the back of the page, and becomes bare paper.
func (p *paper) findMarks(small raster.Plane[raster.Colour]) {
	const (
		faint           = 0.9  // as a share of the light
		pale            = 0.96 // the same, for the greater part of a fill
		fill            = 200  // pixels
		faintLine, long = 0.95, 8 * halo
	)
	for _, mark := range raster.Regions(small.W, small.H, func(i int) bool { return p.sheet.Pix[i] && !p.bare.Pix[i] }) {
		darkest, filled := float32(1), 0
		for i := range mark.Indices(small.W) {
			least, _ := ratios(small.Pix[i], p.light.Pix[i])
			if darkest = min(darkest, least); least < pale {
				filled++
			}
		}
		if darkest < faint || darkest < faintLine && geom.LongSide(mark.Box) > long || filled > fill && 2*filled > mark.Area {
			p.marks = append(p.marks, mark)
		} else {
			p.bare.set(&mark, true)
		}
	}
}

// removeRims takes out of the marks the sheet's own edge, where it lies on something as light as itself. That is a long,
// pale line that keeps outside the rest of the print.
func (p *paper) removeRims(small raster.Plane[raster.Colour]) {
	const (
		long        = 0.3       // as a share of the picture's shorter side
		pale, inked = 0.6, 0.75 // as shares of the light: no rim is darker than the first, and no grain than the second
	)
	var corners []geom.Vec
	var others, rims []raster.Component
	for _, mark := range p.marks {
		darkest := float32(1)
		for i := range mark.Indices(small.W) {
			least, _ := ratios(small.Pix[i], p.light.Pix[i])
			darkest = min(darkest, least)
		}
		perimeter := 2 * (mark.Box.Dx() + mark.Box.Dy())
		isLine := mark.Area < 3*halo*perimeter
		if darkest > pale && isLine && geom.LongSide(mark.Box) > long*geom.ShortSide(small.Bounds()) {
			rims = append(rims, mark)
			continue
		}
		if others = append(others, mark); darkest < inked {
			corners = append(corners, hull(mark.Runs).Points...)
		}
	}
	if len(corners) == 0 {
		return
	}
	area := geom.Hull(corners)
	enters := func(r raster.Run) bool { return area.Contains(geom.PixelCentre((r.X0+r.X1)/2, r.Y)) }
	p.marks = slices.Concat(others, slices.DeleteFunc(rims, func(m raster.Component) bool { return !slices.ContainsFunc(m.Runs, enters) }))
}

// extent returns the sheet's outline, without those parts of its margins that are far from any print.
func (p *paper) extent() geom.Path {
	const margin = 0.15 // as a share of the print's longer side
	var box image.Rectangle
	for _, mark := range p.marks {
		box = box.Union(mark.Box)
	}
	if box.Empty() {
		return p.outline
	}
	box = box.Inset(-int(margin * geom.LongSide(box)))
	var corners []geom.Vec
	for _, mark := range p.marks {
		corners = append(corners, hull(mark.Runs).Points...)
	}
	low, high := geom.VecOf(box.Min), geom.VecOf(box.Max)
	within := p.outline.Clip(low, geom.V(1, 0)).Clip(low, geom.V(0, 1)).Clip(high, geom.V(-1, 0)).Clip(high, geom.V(0, -1))
	return geom.Hull(append(corners, within.Points...))
}

// printed returns the pixels of the marks.
func (p *paper) printed() mask {
	m := newMask(p.bare.W, p.bare.H)
	for i := range p.marks {
		m.set(&p.marks[i], true)
	}
	return m
}
