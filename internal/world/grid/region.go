package grid

import (
	"bytes"
	"image"
	"iter"
)

// Neighbourhoods of a cell, as the offsets to its neighbours. The offsets at 2i and 2i+1 are opposite.
var (
	// Nearby are the 24 cells that are at most two columns and two rows away.
	Nearby = []image.Point{
		{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1},
		{-2, 0}, {2, 0}, {0, -2}, {0, 2}, {-2, -2}, {2, 2}, {2, -2}, {-2, 2},
		{-2, -1}, {2, 1}, {2, -1}, {-2, 1}, {-1, -2}, {1, 2}, {1, -2}, {-1, 2},
	}
	// Sides are left, right, up and down.
	Sides = Nearby[:4:4]
	// Diagonals are up-left, down-right, up-right and down-left.
	Diagonals = Nearby[4:8:8]
	// Around are the sides, then the diagonals.
	Around = Nearby[:8:8]
	// AroundNames are the names that programs give to the directions of Around.
	AroundNames = []string{"left", "right", "up", "down", "up-left", "down-right", "up-right", "down-left"}
)

// Cell returns the box of one cell.
func Cell(at image.Point) image.Rectangle {
	return image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
}

// Points yields the cells of a box in reading order.
func Points(box image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Area counts the cells of a box.
func Area(box image.Rectangle) int { return box.Dx() * box.Dy() }

// Gap returns the offset from box a to box b on each axis: 0 if their spans overlap, ±1 if they are adjacent, and so
// on.
func Gap(a, b image.Rectangle) image.Point {
	return image.Pt(
		max(b.Min.X-a.Max.X+1, 0)-max(a.Min.X-b.Max.X+1, 0),
		max(b.Min.Y-a.Max.Y+1, 0)-max(a.Min.Y-b.Max.Y+1, 0))
}

// Manhattan returns the length of an offset in steps along rows and columns.
func Manhattan(d image.Point) int { return Abs(d.X) + Abs(d.Y) }

// Wrap maps any column or row to one of the first n, as in a pattern that repeats every n.
func Wrap(i, n int) int { return (i%n + n) % n }

// Reflect is like Wrap, for a pattern whose neighbouring copies are mirror images.
func Reflect(i, n int) int {
	i = Wrap(i, 2*n)
	return min(i, 2*n-1-i)
}

// A Region is a set of cells of a grid, with its bounding box.
type Region struct {
	Box   image.Rectangle
	Cells []int // indices into the grid; nil for the whole box
}

// Histogram counts the region's own cells.
func (r Region) Histogram(g Grid) (h Histogram) {
	for _, i := range r.Cells {
		h[g.Cells[i]]++
	}
	if r.Cells == nil {
		return g.HistogramIn(r.Box)
	}
	return h
}

// HistogramIn counts the cells of a box.
func (g Grid) HistogramIn(box image.Rectangle) (h Histogram) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, colour := range g.Row(y)[box.Min.X:box.Max.X] {
			h[colour]++
		}
	}
	return h
}

// Points lists the places of the region's cells.
func (r Region) Points(g Grid) []image.Point {
	if r.Cells == nil {
		points := make([]image.Point, Area(r.Box))
		for i := range points {
			points[i] = r.Box.Min.Add(image.Pt(i%r.Box.Dx(), i/r.Box.Dx()))
		}
		return points
	}
	points := make([]image.Point, len(r.Cells))
	for n, i := range r.Cells {
		points[n] = g.Point(i)
	}
	return points
}

// CutOut copies the region's box, with the background in place of the cells that are not the region's own.
func (r Region) CutOut(g Grid, background uint8) Grid {
	if r.Cells == nil {
		out, _ := g.Crop(r.Box)
		return out
	}
	out := Filled(r.Box.Dx(), r.Box.Dy(), background)
	for _, i := range r.Cells {
		out.Set(i%g.W-r.Box.Min.X, i/g.W-r.Box.Min.Y, g.Cells[i])
	}
	return out
}

// Components returns the connected components of the foreground, in the reading order of their first cells. Two cells
// are connected if they are one of the steps apart and, unless mixed is set, have the same colour.
func (g Grid) Components(background uint8, steps []image.Point, mixed bool) (regions []Region) {
	seen := make([]bool, len(g.Cells))
	queue := make([]int, 0, len(g.Cells)-bytes.Count(g.Cells, []byte{background}))
	for start, colour := range g.Cells {
		if seen[start] || colour == background {
			continue
		}
		first, box := len(queue), Cell(g.Point(start))
		seen[start], queue = true, append(queue, start)
		for next := first; next < len(queue); next++ {
			at := g.Point(queue[next])
			box.Min.X, box.Max.X, box.Max.Y = min(box.Min.X, at.X), max(box.Max.X, at.X+1), max(box.Max.Y, at.Y+1)
			for _, d := range steps {
				i := queue[next] + d.Y*g.W + d.X
				if g.Has(at.X+d.X, at.Y+d.Y) && !seen[i] && (g.Cells[i] == colour || mixed && g.Cells[i] != background) {
					seen[i], queue = true, append(queue, i)
				}
			}
		}
		regions = append(regions, Region{box, queue[first:len(queue):len(queue)]})
	}
	return regions
}

// ByColour returns a region for each foreground colour, with all of its cells, in the reading order of their first
// cells.
func (g Grid) ByColour(background uint8) (regions []Region) {
	var place [Colours]int // each colour's index in regions, plus 1
	for i, colour := range g.Cells {
		if colour == background {
			continue
		}
		if place[colour] == 0 {
			regions = append(regions, Region{})
			place[colour] = len(regions)
		}
		r := &regions[place[colour]-1]
		r.Box, r.Cells = r.Box.Union(Cell(g.Point(i))), append(r.Cells, i)
	}
	return regions
}

// BoxOf returns the bounding box of the cells whose colour is in a palette.
func (g Grid) BoxOf(colours Palette) (box image.Rectangle) {
	for i, colour := range g.Cells {
		if colours>>colour&1 != 0 {
			box = box.Union(Cell(g.Point(i)))
		}
	}
	return box
}

// ForegroundBox returns the bounding box of the foreground.
func (g Grid) ForegroundBox(background uint8) image.Rectangle {
	return g.BoxOf(AllColours &^ (1 << background))
}

// LargestBox returns the largest rectangle that is drawn in a single colour of a palette. If solid is set, it must be
// filled and at least 2×2; otherwise only its outline counts, and it is at least 3×3. It is empty if there is none.
func (g Grid) LargestBox(colours Palette, solid bool) (best image.Rectangle) {
	// The lengths of the runs of one colour that end at each cell, from the left and from above. MaxSide fits in a
	// byte.
	across, down := make([]uint8, len(g.Cells)), make([]uint8, len(g.Cells))
	for y := range g.H {
		for x, colour := range g.Row(y) {
			if colours>>colour&1 == 0 {
				continue
			}
			i := y*g.W + x
			across[i], down[i] = 1, 1
			if x > 0 && g.Cells[i-1] == colour {
				across[i] += across[i-1]
			}
			if y > 0 && g.Cells[i-g.W] == colour {
				down[i] += down[i-g.W]
			}
			widest, tallest := int(across[i]), int(down[i])
			for h := 2; h <= tallest && widest*tallest > Area(best); h++ {
				w := min(widest, int(across[i-(h-1)*g.W]))
				if solid {
					widest = w
				}
				for ; w > 1 && w*h > Area(best); w-- {
					if int(down[i-w+1]) >= h && (solid || min(w, h) > 2) {
						best = image.Rect(x+1-w, y+1-h, x+1, y+1)
					}
				}
			}
		}
	}
	return best
}

// Halve converts doubled coordinates to a cell. It rounds down, so the result does not depend on where the origin is.
func Halve(p image.Point) image.Point { return image.Pt(p.X>>1, p.Y>>1) }

// Signs returns the step of [Around] that has the signs of an offset, or zero.
func Signs(p image.Point) image.Point { return image.Pt(Sign(p.X), Sign(p.Y)) }

// Middle returns the one, two or four cells at the centre of a box.
func Middle(box image.Rectangle) image.Rectangle {
	c := DoubledCentre(box)
	return image.Rectangle{Min: Halve(c), Max: Halve(c.Add(image.Pt(3, 3)))}
}

// Centring returns the offset that moves the centre of box a to that of box b.
func Centring(a, b image.Rectangle) image.Point { return Halve(DoubledCentre(b).Sub(DoubledCentre(a))) }

// Approaching returns the offset that moves box a until it is next to box b.
func Approaching(a, b image.Rectangle) image.Point {
	gap := Gap(a, b)
	return gap.Sub(Signs(gap))
}

// Aligning returns the offset that moves the side or corner of box a in direction d to that of box b.
func Aligning(a, b image.Rectangle, d image.Point) image.Point {
	low, high := b.Min.Sub(a.Min), b.Max.Sub(a.Max)
	return image.Pt([...]int{low.X, 0, high.X}[d.X+1], [...]int{low.Y, 0, high.Y}[d.Y+1])
}

// Stride returns the offset that moves a box just clear of itself in a direction, and gap cells further.
func Stride(box image.Rectangle, d image.Point, gap int) image.Point {
	return image.Pt(d.X*(box.Dx()+gap), d.Y*(box.Dy()+gap))
}
