package whole

import (
	"image"
	"slices"
)

func ofRegion(k cut, value func(*survey, region) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, false, func(r region) uint16 { return value(v, r) })
	}
}

func boxes(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, true, func(r region) uint16 { return regionInk(v, r) })
	}
}

func cellCount(_ *survey, r region) uint16 { return bit(len(r.cells)) }
func regionInk(v *survey, r region) uint16 { return v.mainInk(r.colours(v.Grid)) }

// boxiness is 2 for a solid square, 1 for another solid box, and otherwise 0.
func boxiness(_ *survey, r region) uint16 {
	return bit(one(len(r.cells) == area(r.box)) * (1 + one(r.box.Dx() == r.box.Dy())))
}

// speck gives the rarest colour of a region that has several.
func speck(v *survey, r region) uint16 {
	ranked := byFrequency(r.colours(v.Grid))
	return uint16(one(len(ranked) > 1)) << ranked[len(ranked)-1]
}

// otherInk gives the colours of the cell's object other than its own.
func otherInk(v *survey, _ image.Point) plane {
	p := v.within(objects, false, func(r region) uint16 { return present(r.colours(v.Grid)) })
	for i, colour := range v.Cells {
		p[i] &^= 1 << colour
	}
	return p
}

// sizeRank ranks the regions by size, those of the background among themselves.
func sizeRank(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		class := func(r region) int { return one(v.Cells[r.cells[0]] == v.ground) }
		greatest, smallest := [2]int{}, [2]int{len(v.Cells), len(v.Cells)}
		for _, r := range v.cut(k) {
			greatest[class(r)], smallest[class(r)] = max(greatest[class(r)], len(r.cells)), min(smallest[class(r)], len(r.cells))
		}
		return v.within(k, false, func(r region) uint16 { return rank(len(r.cells), greatest[class(r)], smallest[class(r)]) })
	}
}

// eachPanel visits the cells of the panels, with the panel's column and row.
func (v *survey) eachPanel(value func(l lattice, panel, at image.Point) uint16) plane {
	l, p := v.panels(), make(plane, len(v.Cells))
	for row, ys := range l.rows {
		for column, xs := range l.columns {
			for y := ys.lo; y < ys.hi; y++ {
				for x := xs.lo; x < xs.hi; x++ {
					p[y*v.W+x] = value(l, image.Pt(column, row), image.Pt(x, y))
				}
			}
		}
	}
	return p
}

// nextPanel gives the first ink at the same place in the panels that lie in a direction.
func nextPanel(v *survey, d image.Point) plane {
	return v.eachPanel(func(l lattice, panel, at image.Point) (set uint16) {
		own := l.box(panel.X, panel.Y)
		at = at.Sub(own.Min)
		for q := panel.Add(d); set == 0 && q.In(image.Rect(0, 0, len(l.columns), len(l.rows))); q = q.Add(d) {
			if box := l.box(q.X, q.Y); box.Size() == own.Size() {
				set = v.colour(box.Min.X+at.X, box.Min.Y+at.Y) & v.inks()
			}
		}
		return set
	})
}

func panelPlace(v *survey, d image.Point) plane {
	return v.eachPanel(func(l lattice, panel, _ image.Point) uint16 {
		return bit(toEdge(panel.X, panel.Y, len(l.columns), len(l.rows), d))
	})
}

// place ranks the regions of a cut by their ink, from 0 for the most or, with a negative sign, the least.
func place(k cut, sign int) maker {
	return func(v *survey, _ image.Point) plane {
		values := inkCells.values(v.Grid, v.cut(k), v.ground)
		distinct, next := slices.Compact(slices.Sorted(slices.Values(values))), 0
		return v.within(k, false, func(region) uint16 {
			n, _ := slices.BinarySearch(distinct, values[next])
			if next++; sign > 0 {
				n = len(distinct) - 1 - n
			}
			return bit(n)
		})
	}
}

// byOutline gives each shape a value from the colours of the other shapes with its outline, counted by shape.
func byOutline(value func(v *survey, own uint8, others *tallied) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		outlines, kin, next := outline.values(v.Grid, v.cut(shapes), v.ground), map[int]tallied{}, 0
		for i, r := range v.cut(shapes) {
			counts := kin[outlines[i]]
			counts[v.Cells[r.cells[0]]]++
			kin[outlines[i]] = counts
		}
		return v.within(shapes, false, func(r region) uint16 {
			own, others := v.Cells[r.cells[0]], kin[outlines[next]]
			others[own]--
			next++
			return value(v, own, &others)
		})
	}
}

func twinColours(_ *survey, own uint8, others *tallied) uint16 { return present(*others) &^ (1 << own) }

// inBox gives the cells in the box of each region a value from their place in it.
func inBox(k cut, value func(x, y, w, h int, d image.Point) uint16) maker {
	return func(v *survey, d image.Point) plane {
		p := make(plane, len(v.Cells))
		for _, r := range v.cut(k) {
			for y := range r.box.Dy() {
				for x := range r.box.Dx() {
					p[(r.box.Min.Y+y)*v.W+r.box.Min.X+x] |= value(x, y, r.box.Dx(), r.box.Dy(), d)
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
	return bit(one(lead >= 0) + one(lead > 0))
}

func inGrid(value func(x, y, w, h int, d image.Point) uint16) maker {
	return func(v *survey, d image.Point) plane {
		return v.each(func(x, y int) uint16 { return value(x, y, v.W, v.H, d) })
	}
}

// onAxis gives the colours of the shapes whose middle line, along a direction, runs through the cell.
func onAxis(v *survey, d image.Point) plane {
	lines := make([]uint16, max(v.W, v.H))
	across := func(p image.Point) int { return p.X*one(d.X == 0) + p.Y*one(d.Y == 0) }
	for _, r := range v.cut(shapes) {
		if across(r.box.Size())%2 == 1 && len(r.cells) > 1 {
			lines[across(r.box.Min.Add(r.box.Max))/2] |= 1 << v.Cells[r.cells[0]]
		}
	}
	return v.each(func(x, y int) uint16 { return lines[across(image.Pt(x, y))] })
}

// anyPanel gives the inks at the same place in all the panels of its size.
func anyPanel(v *survey, _ image.Point) plane {
	inks := map[image.Point]plane{}
	for _, r := range v.cut(panels) {
		picture := r.alone(v.Grid, v.ground)
		if inks[r.box.Size()] == nil {
			inks[r.box.Size()] = make(plane, len(picture.Cells))
		}
		sets := inks[r.box.Size()]
		for i, colour := range picture.Cells {
			sets[i] |= 1 << colour & v.inks()
		}
	}
	return v.eachPanel(func(l lattice, panel, at image.Point) uint16 {
		box := l.box(panel.X, panel.Y)
		return inks[box.Size()][(at.Y-box.Min.Y)*box.Dx()+at.X-box.Min.X]
	})
}

func panelSide(v *survey, d image.Point) plane {
	return v.eachPanel(func(l lattice, panel, _ image.Point) uint16 {
		return side(panel.X, panel.Y, len(l.columns), len(l.rows), d)
	})
}
