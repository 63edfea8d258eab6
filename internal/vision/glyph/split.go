package glyph

// Glyphs that touch make one connected component. It is split if it is two loops, one on each side of
// a boundary between cells, or else if it is too long for one glyph.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

// splitTouching returns p's components, largest first, after splitting those that are several glyphs.
func (p *Page) splitTouching() []raster.Component {
	var components []raster.Component
	for _, c := range p.withLoopsSplit() {
		if p.fitsGlyph(c.Box) {
			components = append(components, c)
		} else {
			components = append(components, p.split(c, p.grid.CellAt)...)
		}
	}
	slices.SortStableFunc(components, raster.LargestFirst)
	return components
}

// withLoopsSplit returns p's components, with two in place of each that is two loops.
func (p *Page) withLoopsSplit() (components []raster.Component) {
	for _, c := range p.components {
		components = append(components, p.splitLoops(c)...)
	}
	return components
}

func (p *Page) fitsGlyph(box image.Rectangle) bool {
	return float64(box.Dx()) <= maxGlyph*p.grid.Right.Length() && float64(box.Dy()) <= maxGlyph*p.grid.Down.Length()
}

// splitLoops returns the two loops that make up c, or else c itself. Either loop may spill out of its
// cell, so several cuts near the boundary are tried, nearest first.
func (p *Page) splitLoops(c raster.Component) []raster.Component {
	const cuts = 3 // on each side
	from, to := p.grid.BoxInCells(c.Box)
	for _, axis := range []geom.Vec{{X: 1}, {Y: 1}} {
		low, high := from.Dot(axis), to.Dot(axis)
		boundary := raster.Clamp(math.Round((low+high)/2), 1, board.Size-1)
		if reach := []float64{boundary - low, high - boundary}; slices.Min(reach) < minBody || slices.Max(reach) > maxGlyph {
			continue
		}
		for i := range 2*cuts + 1 {
			cut := boundary + float64(raster.Outwards(i))*maxSpill/cuts
			parts := p.split(c, func(at geom.Vec) int {
				if at.Dot(axis) < cut {
					return 0
				}
				return 1
			})
			if len(parts) == 2 && p.isLoop(parts[0]) && p.isLoop(parts[1]) {
				return parts
			}
		}
	}
	return []raster.Component{c}
}

// split divides c's pixels by the number, below [board.Cells], that partAt gives their position in
// cells. It returns the parts that are not empty.
func (p *Page) split(c raster.Component, partAt func(geom.Vec) int) []raster.Component {
	var parts [board.Cells]raster.Component
	for _, r := range c.Runs {
		part := func(x int) int { return partAt(p.grid.ToCells(geom.PixelCentre(x, r.Y))) }
		for x := r.X0; x < r.X1; {
			from, home := x, part(x)
			for x < r.X1 && part(x) == home {
				x++
			}
			parts[home].Add(raster.Run{Y: r.Y, X0: from, X1: x}, p.picture.Ink)
		}
	}
	return slices.DeleteFunc(parts[:], func(c raster.Component) bool { return c.Area == 0 })
}

func (p *Page) isLoop(c raster.Component) bool {
	ink := image.NewAlpha(c.Box)
	for _, r := range c.Runs {
		copy(ink.Pix[ink.PixOffset(r.X0, r.Y):], p.picture.Ink.Row(r.Y)[r.X0:r.X1])
	}
	patch := raster.NewPlane[float32](PatchSize, PatchSize)
	Patch(patch.Pix, ink)
	return findLoop(patch) != nil
}
