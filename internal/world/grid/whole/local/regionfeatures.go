package local

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
)

// within gives a value for each region to its cells or, if wholeBox is set, adds it to all the cells of its box.
func (sc *scene) within(by *region.Segmentation, wholeBox bool, value func(i int, r region.Region) uint16) plane {
	p := make(plane, len(sc.Cells))
	for i, r := range sc.regions(by) {
		set := value(i, r)
		if r.Cells != nil && !wholeBox {
			p.fill(r.Cells, set)
			continue
		}
		for at := range grid.Points(r.Box) {
			p[at.Y*sc.W+at.X] |= set
		}
	}
	return p
}

// measured gives the cells of each region a number that describes it.
func measured(by *region.Segmentation, property func(region.Region) int) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		return sc.within(by, false, func(_ int, r region.Region) uint16 { return bit(property(r)) })
	}
}

func sizeParity(r region.Region) int { return r.Size() % 2 }
func enclosed(r region.Region) int   { return grid.OneIf(r.Box.In(r.Grid.Bounds().Inset(1))) }

// boxiness gives 2 for a solid square, 1 for another solid rectangle, and otherwise 0.
func boxiness(r region.Region) int {
	return grid.If(r.Size() == grid.Area(r.Box), 1+grid.OneIf(r.Box.Dx() == r.Box.Dy()), 0)
}

// tallied tallies some colours for each region, and gives the value to its cells or its whole box.
func tallied(by *region.Segmentation, wholeBox bool, count func(region.Region) grid.Histogram, value tally) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		var counts grid.Histogram
		return sc.within(by, wholeBox, func(_ int, r region.Region) uint16 {
			counts = count(r)
			return value(&counts, grid.None, sc.background)
		})
	}
}

// ofRegion tallies the cell's region.
func ofRegion(by *region.Segmentation, value tally) featureFunc {
	return tallied(by, false, region.Region.Counts, value)
}

// boxInk gives the main foreground colours of the regions whose boxes hold the cell.
func boxInk(by *region.Segmentation) featureFunc {
	return tallied(by, true, region.Region.Counts, mainInk)
}

// border counts the colours that touch a region of one colour.
func border(r region.Region) (counts grid.Histogram) {
	for _, i := range r.Cells {
		at := r.Grid.Point(i)
		for _, d := range grid.Sides {
			if r.Grid.Has(at.X+d.X, at.Y+d.Y) {
				counts[r.Grid.At(at.X+d.X, at.Y+d.Y)]++
			}
		}
	}
	counts[r.Grid.Cells[r.Cells[0]]] = 0
	return counts
}

// restOfObject gives the colours of the cell's object, other than the cell's own.
func restOfObject(sc *scene, d image.Point) plane {
	p := ofRegion(region.Objects, colourSet)(sc, d)
	for i, colour := range sc.Cells {
		p[i] &^= 1 << colour
	}
	return p
}

// sizeRank gives the rank of each region's size. Regions of background and of foreground are ranked separately.
func sizeRank(by *region.Segmentation) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		class := func(r region.Region) int { return grid.OneIf(sc.Cells[r.Cells[0]] == sc.background) }
		greatest, smallest := [2]int{}, [2]int{len(sc.Cells), len(sc.Cells)}
		for _, r := range sc.regions(by) {
			greatest[class(r)], smallest[class(r)] = max(greatest[class(r)], r.Size()), min(smallest[class(r)], r.Size())
		}
		return sc.within(by, false, func(_ int, r region.Region) uint16 { return rank(r.Size(), greatest[class(r)], smallest[class(r)]) })
	}
}

// place numbers the regions' different sizes, from 0 for the largest or, if sign is negative, for the smallest.
func place(by *region.Segmentation, sign int) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		keys := region.Measure(sc.regions(by), func(r region.Region) int { return -sign * r.Size() })
		distinct := slices.Compact(slices.Sorted(slices.Values(keys)))
		return sc.within(by, false, func(i int, _ region.Region) uint16 { return bit(slices.Index(distinct, keys[i])) })
	}
}

// twins tallies, for each shape of one colour, the others that have its outline.
func twins(value tally) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		outlines, byOutline := region.Measure(sc.regions(region.Shapes), region.Region.Outline), map[int]grid.Histogram{}
		var counts grid.Histogram
		for i, r := range sc.regions(region.Shapes) {
			counts = byOutline[outlines[i]]
			counts[r.Colour()]++
			byOutline[outlines[i]] = counts
		}
		return sc.within(region.Shapes, false, func(i int, r region.Region) uint16 {
			counts = byOutline[outlines[i]]
			counts[r.Colour()]--
			return value(&counts, r.Colour(), sc.background)
		})
	}
}

// onAxis gives the colours of the shapes whose middle line, along a direction, runs through the cell.
func onAxis(sc *scene, d image.Point) plane {
	lines := make([]uint16, max(sc.W, sc.H))
	across := func(x, y int) int { return grid.If(d.X == 0, x, y) }
	for _, r := range sc.regions(region.Shapes) {
		if across(r.Box.Dx(), r.Box.Dy())%2 == 1 && r.Size() > 1 {
			lines[across(r.X(), r.Y())/2] |= 1 << r.Colour()
		}
	}
	return sc.each(func(x, y int) uint16 { return lines[across(x, y)] })
}

// mirrors are the poses that reverse a direction or, with no direction, that mirror through the centre.
var mirrors = map[image.Point]grid.Pose{
	{}: grid.HalfTurn, {0, -1}: grid.FlipY, {1, 0}: grid.FlipX, {1, -1}: grid.Transpose, {1, 1}: grid.Antitranspose,
}

// mirrored gives the colour of the cell's mirror image within the box of a region.
func mirrored(by *region.Segmentation) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p, pose := make(plane, len(sc.Cells)), mirrors[d]
		for _, r := range sc.regions(by) {
			if move, exact := pose.About(grid.DoubledCentre(r.Box)); exact {
				for at := range grid.Points(r.Box) {
					q := move.Move(at)
					p[at.Y*sc.W+at.X] = sc.colour(q.X, q.Y)
				}
			}
		}
		return p
	}
}

// A placeFunc gives a number for a place in a box of some size, and a direction.
type placeFunc func(at, size, d image.Point) int

// toEdge counts the cells beyond the place, along a row or column.
func toEdge(at, size, d image.Point) int {
	return max(d.X*(size.X-1), 0) + max(d.Y*(size.Y-1), 0) - d.X*at.X - d.Y*at.Y
}

func parity(at, size, d image.Point) int { return toEdge(at, size, d) % 2 }
func thirds(at, size, d image.Point) int { return toEdge(at, size, d) % 3 }
func depth(at, size, _ image.Point) int  { return min(at.X, at.Y, size.X-1-at.X, size.Y-1-at.Y) }

// side is 2 in the half that lies in the direction, 1 on the middle line and 0 in the other half.
func side(at, size, d image.Point) int {
	return 1 + grid.Sign(d.X*(2*at.X+1-size.X)+d.Y*(2*at.Y+1-size.Y))
}

// inBox numbers the cells in the box of each region by their place in it.
func inBox(by *region.Segmentation, value placeFunc) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p := make(plane, len(sc.Cells))
		for _, r := range sc.regions(by) {
			for at := range grid.Points(r.Box) {
				p[at.Y*sc.W+at.X] |= bit(value(at.Sub(r.Box.Min), r.Box.Size(), d))
			}
		}
		return p
	}
}

// amongPanels numbers the cells of each panel by its place among the panels.
func amongPanels(value placeFunc) featureFunc {
	return func(sc *scene, d image.Point) plane {
		size := sc.lattice.Size()
		return sc.within(region.Panels, true, func(i int, _ region.Region) uint16 { return bit(value(image.Pt(i%size.X, i/size.X), size, d)) })
	}
}

// nextPanel gives the first foreground colour at the cell's own place in the panels of its size that lie in a direction.
func nextPanel(sc *scene, d image.Point) plane {
	p, panels := make(plane, len(sc.Cells)), image.Rectangle{Max: sc.lattice.Size()}
	for panel := range grid.Points(panels) {
		own := sc.lattice.Box(panel.X, panel.Y)
		for at := range grid.Points(own) {
			for q, set := panel.Add(d), &p[at.Y*sc.W+at.X]; *set == 0 && q.In(panels); q = q.Add(d) {
				if box := sc.lattice.Box(q.X, q.Y); box.Size() == own.Size() {
					*set = sc.colour(at.X-own.Min.X+box.Min.X, at.Y-own.Min.Y+box.Min.Y) & sc.inks()
				}
			}
		}
	}
	return p
}

// anyPanel gives the foreground colours at the cell's own place in all the panels of the same size.
func anyPanel(sc *scene, _ image.Point) plane {
	p, inks := make(plane, len(sc.Cells)), make(plane, len(sc.Cells))
	first := map[image.Point]image.Point{} // the corner of the first panel of each size, where its inks are gathered
	gathered := make([]int, len(sc.Cells))
	for _, r := range sc.regions(region.Panels) {
		if _, ok := first[r.Box.Size()]; !ok {
			first[r.Box.Size()] = r.Box.Min
		}
		shift := first[r.Box.Size()].Sub(r.Box.Min)
		for at := range grid.Points(r.Box) {
			i := at.Y*sc.W + at.X
			gathered[i], p[i] = i+shift.Y*sc.W+shift.X, sc.inks()
			inks[gathered[i]] |= 1 << sc.Cells[i]
		}
	}
	for i := range p {
		p[i] &= inks[gathered[i]]
	}
	return p
}
