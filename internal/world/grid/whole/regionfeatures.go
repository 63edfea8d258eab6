package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// ofRegion gives the cells of each region a value computed from the region.
func ofRegion(seg segmentation, value func(*featureCache, grid.Region) uint16) featureFunc {
	return func(fc *featureCache, _ image.Point) plane {
		return fc.within(seg, false, func(r grid.Region) uint16 { return value(fc, r) })
	}
}

// boxColours gives the cells in the box of each region that region's commonest foreground colour.
func boxColours(seg segmentation) featureFunc {
	return func(fc *featureCache, _ image.Point) plane {
		return fc.within(seg, true, func(r grid.Region) uint16 { return regionColour(fc, r) })
	}
}

func cellCount(_ *featureCache, r grid.Region) uint16     { return bit(len(r.Cells)) }
func regionColour(fc *featureCache, r grid.Region) uint16 { return fc.mainColour(r.Histogram(fc.Grid)) }

// boxiness gives 2 for a solid square, 1 for another solid rectangle, and otherwise 0.
func boxiness(_ *featureCache, r grid.Region) uint16 {
	return bit(grid.OneIf(len(r.Cells) == grid.Area(r.Box)) * (1 + grid.OneIf(r.Box.Dx() == r.Box.Dy())))
}

// speck gives the rarest colour of a region that has several.
func speck(fc *featureCache, r grid.Region) uint16 {
	h := r.Histogram(fc.Grid)
	return uint16(grid.OneIf(h.Colours() > 1)) << h.Rarest()
}

// otherColours gives the colours of the cell's object, other than the cell's own.
func otherColours(fc *featureCache, _ image.Point) plane {
	p := fc.within(objects, false, func(r grid.Region) uint16 { return r.Histogram(fc.Grid).Palette() })
	for i, colour := range fc.Cells {
		p[i] &^= 1 << colour
	}
	return p
}

// sizeRank gives the rank of each region's size. Regions of background and of foreground are ranked separately.
func sizeRank(seg segmentation) featureFunc {
	return func(fc *featureCache, _ image.Point) plane {
		class := func(r grid.Region) int { return grid.OneIf(fc.Cells[r.Cells[0]] == fc.background) }
		greatest, smallest := [2]int{}, [2]int{len(fc.Cells), len(fc.Cells)}
		for _, r := range fc.regionsOf(seg) {
			greatest[class(r)], smallest[class(r)] = max(greatest[class(r)], len(r.Cells)), min(smallest[class(r)], len(r.Cells))
		}
		return fc.within(seg, false, func(r grid.Region) uint16 { return rank(len(r.Cells), greatest[class(r)], smallest[class(r)]) })
	}
}

// eachPanel gives each cell of a panel a value computed from the panel's column and row, and the cell's place in the
// grid.
func (fc *featureCache) eachPanel(value func(l grid.Lattice, panel, at image.Point) uint16) plane {
	l, p := fc.panels(), make(plane, len(fc.Cells))
	for panel := range grid.Points(image.Rectangle{Max: l.Size()}) {
		for at := range grid.Points(l.Box(panel.X, panel.Y)) {
			p[at.Y*fc.W+at.X] = value(l, panel, at)
		}
	}
	return p
}

// nextPanel gives the first foreground colour at the cell's own place in the panels that lie in a direction.
func nextPanel(fc *featureCache, d image.Point) plane {
	return fc.eachPanel(func(l grid.Lattice, panel, at image.Point) (set uint16) {
		own := l.Box(panel.X, panel.Y)
		at = at.Sub(own.Min)
		for q := panel.Add(d); set == 0 && q.In(image.Rect(0, 0, len(l.Columns), len(l.Rows))); q = q.Add(d) {
			if box := l.Box(q.X, q.Y); box.Size() == own.Size() {
				set = fc.colour(box.Min.X+at.X, box.Min.Y+at.Y) & fc.foregroundColours()
			}
		}
		return set
	})
}

// amongPanels gives the cells of each panel a value computed from its place among the panels.
func amongPanels(value placeFunc) featureFunc {
	return func(fc *featureCache, d image.Point) plane {
		return fc.eachPanel(func(l grid.Lattice, panel, _ image.Point) uint16 {
			return value(panel.X, panel.Y, len(l.Columns), len(l.Rows), d)
		})
	}
}

// place ranks the regions by their foreground cells, from 0 for the most or, if sign is negative, for the fewest.
func place(seg segmentation, sign int) featureFunc {
	return func(fc *featureCache, _ image.Point) plane {
		values := foregroundCells.values(fc.Grid, fc.regionsOf(seg), fc.background)
		distinct, next := slices.Compact(slices.Sorted(slices.Values(values))), 0
		return fc.within(seg, false, func(grid.Region) uint16 {
			n, _ := slices.BinarySearch(distinct, values[next])
			next++
			if sign > 0 {
				n = len(distinct) - 1 - n
			}
			return bit(n)
		})
	}
}

// byShape gives each region of one colour a value computed from the colours of the other regions that have its shape.
func byShape(value func(fc *featureCache, own uint8, others *grid.Histogram) uint16) featureFunc {
	return func(fc *featureCache, _ image.Point) plane {
		outlines, sameShape, next := outline.values(fc.Grid, fc.regionsOf(shapes), fc.background), map[int]grid.Histogram{}, 0
		for i, r := range fc.regionsOf(shapes) {
			counts := sameShape[outlines[i]]
			counts[fc.Cells[r.Cells[0]]]++
			sameShape[outlines[i]] = counts
		}
		return fc.within(shapes, false, func(r grid.Region) uint16 {
			own, others := fc.Cells[r.Cells[0]], sameShape[outlines[next]]
			others[own]--
			next++
			return value(fc, own, &others)
		})
	}
}

func twinColours(_ *featureCache, own uint8, others *grid.Histogram) uint16 {
	return others.Palette() &^ (1 << own)
}

// A placeFunc gives a value for the place (x, y) in a box of w×h, and a direction.
type placeFunc func(x, y, w, h int, d image.Point) uint16

// inBox gives the cells in the box of each region a value computed from their place in it.
func inBox(seg segmentation, value placeFunc) featureFunc {
	return func(fc *featureCache, d image.Point) plane {
		p := make(plane, len(fc.Cells))
		for _, r := range fc.regionsOf(seg) {
			for at := range grid.Points(r.Box) {
				p[at.Y*fc.W+at.X] |= value(at.X-r.Box.Min.X, at.Y-r.Box.Min.Y, r.Box.Dx(), r.Box.Dy(), d)
			}
		}
		return p
	}
}

func depth(x, y, w, h int, _ image.Point) uint16 { return bit(min(x, y, w-1-x, h-1-y)) }

func cellsToEdge(x, y, w, h int, d image.Point) uint16 { return bit(toEdge(x, y, w, h, d)) }
func parity(x, y, w, h int, d image.Point) uint16      { return bit(toEdge(x, y, w, h, d) % 2) }
func thirds(x, y, w, h int, d image.Point) uint16      { return bit(toEdge(x, y, w, h, d) % 3) }

// side is 2 in the half that lies in a direction, 1 on the middle line and 0 in the other half.
func side(x, y, w, h int, d image.Point) uint16 {
	lead := d.X*(2*x+1-w) + d.Y*(2*y+1-h)
	return bit(grid.OneIf(lead >= 0) + grid.OneIf(lead > 0))
}

func inGrid(value placeFunc) featureFunc {
	return func(fc *featureCache, d image.Point) plane {
		return fc.each(func(x, y int) uint16 { return value(x, y, fc.W, fc.H, d) })
	}
}

// onAxis gives the colours of the shapes whose middle line, along a direction, runs through the cell.
func onAxis(fc *featureCache, d image.Point) plane {
	lines := make([]uint16, max(fc.W, fc.H))
	across := func(p image.Point) int { return p.X*grid.OneIf(d.X == 0) + p.Y*grid.OneIf(d.Y == 0) }
	for _, r := range fc.regionsOf(shapes) {
		if across(r.Box.Size())%2 == 1 && len(r.Cells) > 1 {
			lines[across(r.Box.Min.Add(r.Box.Max))/2] |= 1 << fc.Cells[r.Cells[0]]
		}
	}
	return fc.each(func(x, y int) uint16 { return lines[across(image.Pt(x, y))] })
}

// anyPanel gives the foreground colours at the cell's own place in all the panels of the same size.
func anyPanel(fc *featureCache, _ image.Point) plane {
	inks := map[image.Point]plane{}
	for _, r := range fc.regionsOf(panels) {
		picture := r.CutOut(fc.Grid, fc.background)
		if inks[r.Box.Size()] == nil {
			inks[r.Box.Size()] = make(plane, len(picture.Cells))
		}
		sets := inks[r.Box.Size()]
		for i, colour := range picture.Cells {
			sets[i] |= 1 << colour & fc.foregroundColours()
		}
	}
	return fc.eachPanel(func(l grid.Lattice, panel, at image.Point) uint16 {
		box := l.Box(panel.X, panel.Y)
		return inks[box.Size()][(at.Y-box.Min.Y)*box.Dx()+at.X-box.Min.X]
	})
}
