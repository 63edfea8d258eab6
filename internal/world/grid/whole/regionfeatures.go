package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

func ofRegion(k cut, value func(*survey, grid.Region) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, false, func(r grid.Region) uint16 { return value(v, r) })
	}
}

func boxInks(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, true, func(r grid.Region) uint16 { return regionInk(v, r) })
	}
}

func cellCount(_ *survey, r grid.Region) uint16 { return bit(len(r.Cells)) }
func regionInk(v *survey, r grid.Region) uint16 { return v.mainInk(r.Histogram(v.Grid)) }

// boxiness is 2 for a solid square, 1 for another solid box, and otherwise 0.
func boxiness(_ *survey, r grid.Region) uint16 {
	return bit(count(len(r.Cells) == grid.Area(r.Box)) * (1 + count(r.Box.Dx() == r.Box.Dy())))
}

// speck gives the rarest colour of a region that has several.
func speck(v *survey, r grid.Region) uint16 {
	h := r.Histogram(v.Grid)
	return uint16(count(h.Colours() > 1)) << h.Rarest()
}

// otherInk gives the colours of the cell's object other than its own.
func otherInk(v *survey, _ image.Point) plane {
	p := v.within(objects, false, func(r grid.Region) uint16 { return r.Histogram(v.Grid).Palette() })
	for i, colour := range v.Cells {
		p[i] &^= 1 << colour
	}
	return p
}

// sizeRank ranks the regions by size, those of the background among themselves.
func sizeRank(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		class := func(r grid.Region) int { return count(v.Cells[r.Cells[0]] == v.ground) }
		greatest, smallest := [2]int{}, [2]int{len(v.Cells), len(v.Cells)}
		for _, r := range v.cut(k) {
			greatest[class(r)], smallest[class(r)] = max(greatest[class(r)], len(r.Cells)), min(smallest[class(r)], len(r.Cells))
		}
		return v.within(k, false, func(r grid.Region) uint16 { return rank(len(r.Cells), greatest[class(r)], smallest[class(r)]) })
	}
}

// eachPanel visits the cells of the panels, with the panel's column and row.
func (v *survey) eachPanel(value func(l grid.Lattice, panel, at image.Point) uint16) plane {
	l, p := v.panels(), make(plane, len(v.Cells))
	for row, ys := range l.Rows {
		for column, xs := range l.Columns {
			for y := ys.Lo; y < ys.Hi; y++ {
				for x := xs.Lo; x < xs.Hi; x++ {
					p[y*v.W+x] = value(l, image.Pt(column, row), image.Pt(x, y))
				}
			}
		}
	}
	return p
}

// nextPanel gives the first ink at the same place in the panels that lie in a direction.
func nextPanel(v *survey, d image.Point) plane {
	return v.eachPanel(func(l grid.Lattice, panel, at image.Point) (set uint16) {
		own := l.Box(panel.X, panel.Y)
		at = at.Sub(own.Min)
		for q := panel.Add(d); set == 0 && q.In(image.Rect(0, 0, len(l.Columns), len(l.Rows))); q = q.Add(d) {
			if box := l.Box(q.X, q.Y); box.Size() == own.Size() {
				set = v.colour(box.Min.X+at.X, box.Min.Y+at.Y) & v.inks()
			}
		}
		return set
	})
}

func panelPlace(v *survey, d image.Point) plane {
	return v.eachPanel(func(l grid.Lattice, panel, _ image.Point) uint16 {
		return bit(toEdge(panel.X, panel.Y, len(l.Columns), len(l.Rows), d))
	})
}

// place ranks the regions of a cut by their ink, from 0 for the most or, with a negative sign, the least.
func place(k cut, sign int) maker {
	return func(v *survey, _ image.Point) plane {
		values := inkCells.values(v.Grid, v.cut(k), v.ground)
		distinct, next := slices.Compact(slices.Sorted(slices.Values(values))), 0
		return v.within(k, false, func(grid.Region) uint16 {
			n, _ := slices.BinarySearch(distinct, values[next])
			next++
			if sign > 0 {
				n = len(distinct) - 1 - n
			}
			return bit(n)
		})
	}
}

// byOutline gives each shape a value from the colours of the other shapes with its outline, counted by shape.
func byOutline(value func(v *survey, own uint8, others *grid.Histogram) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		outlines, kin, next := outline.values(v.Grid, v.cut(shapes), v.ground), map[int]grid.Histogram{}, 0
		for i, r := range v.cut(shapes) {
			counts := kin[outlines[i]]
			counts[v.Cells[r.Cells[0]]]++
			kin[outlines[i]] = counts
		}
		return v.within(shapes, false, func(r grid.Region) uint16 {
			own, others := v.Cells[r.Cells[0]], kin[outlines[next]]
			others[own]--
			next++
			return value(v, own, &others)
		})
	}
}

func twinColours(_ *survey, own uint8, others *grid.Histogram) uint16 {
	return others.Palette() &^ (1 << own)
}

// inBox gives the cells in the box of each region a value from their place in it.
func inBox(k cut, value func(x, y, w, h int, d image.Point) uint16) maker {
	return func(v *survey, d image.Point) plane {
		p := make(plane, len(v.Cells))
		for _, r := range v.cut(k) {
			for y := range r.Box.Dy() {
				for x := range r.Box.Dx() {
					p[(r.Box.Min.Y+y)*v.W+r.Box.Min.X+x] |= value(x, y, r.Box.Dx(), r.Box.Dy(), d)
				}
			}
		}
		return p
	}
}

func depth(x, y, w, h int, _ image.Point) uint16 { return bit(min(x, y, w-1-x, h-1-y)) }

func parity(x, y, w, h int, d image.Point) uint16 { return bit(toEdge(x, y, w, h, d) % 2) }

// side is 2 in the half that lies in a direction, 1 on the middle line and 0 in the other half.
func side(x, y, w, h int, d image.Point) uint16 {
	lead := d.X*(2*x+1-w) + d.Y*(2*y+1-h)
	return bit(count(lead >= 0) + count(lead > 0))
}

func inGrid(value func(x, y, w, h int, d image.Point) uint16) maker {
	return func(v *survey, d image.Point) plane {
		return v.each(func(x, y int) uint16 { return value(x, y, v.W, v.H, d) })
	}
}

// onAxis gives the colours of the shapes whose middle line, along a direction, runs through the cell.
func onAxis(v *survey, d image.Point) plane {
	lines := make([]uint16, max(v.W, v.H))
	across := func(p image.Point) int { return p.X*count(d.X == 0) + p.Y*count(d.Y == 0) }
	for _, r := range v.cut(shapes) {
		if across(r.Box.Size())%2 == 1 && len(r.Cells) > 1 {
			lines[across(r.Box.Min.Add(r.Box.Max))/2] |= 1 << v.Cells[r.Cells[0]]
		}
	}
	return v.each(func(x, y int) uint16 { return lines[across(image.Pt(x, y))] })
}

// anyPanel gives the inks at the same place in all the panels of its size.
func anyPanel(v *survey, _ image.Point) plane {
	inks := map[image.Point]plane{}
	for _, r := range v.cut(panels) {
		picture := r.Alone(v.Grid, v.ground)
		if inks[r.Box.Size()] == nil {
			inks[r.Box.Size()] = make(plane, len(picture.Cells))
		}
		sets := inks[r.Box.Size()]
		for i, colour := range picture.Cells {
			sets[i] |= 1 << colour & v.inks()
		}
	}
	return v.eachPanel(func(l grid.Lattice, panel, at image.Point) uint16 {
		box := l.Box(panel.X, panel.Y)
		return inks[box.Size()][(at.Y-box.Min.Y)*box.Dx()+at.X-box.Min.X]
	})
}

func panelSide(v *survey, d image.Point) plane {
	return v.eachPanel(func(l grid.Lattice, panel, _ image.Point) uint16 {
		return side(panel.X, panel.Y, len(l.Columns), len(l.Rows), d)
	})
}
