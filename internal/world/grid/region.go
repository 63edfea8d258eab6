package grid

import "image"

// Steps from a cell. Each stands beside its opposite.
var (
	// Nearby reach every cell that is at most two away.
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
)

// Cell returns the box of one cell.
func Cell(at image.Point) image.Rectangle {
	return image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
}

// Area counts the cells of a box.
func Area(box image.Rectangle) int { return box.Dx() * box.Dy() }

// Gap returns how far b lies beyond a on each axis: 0 where they overlap, ±1 where they abut.
func Gap(a, b image.Rectangle) image.Point {
	return image.Pt(
		max(b.Min.X-a.Max.X+1, 0)-max(a.Min.X-b.Max.X+1, 0),
		max(b.Min.Y-a.Max.Y+1, 0)-max(a.Min.Y-b.Max.Y+1, 0))
}

// Length counts the straight steps that make up an offset.
func Length(d image.Point) int { return max(d.X, -d.X) + max(d.Y, -d.Y) }

// Wrap brings a column or row into the first n, as in a pattern that repeats.
func Wrap(i, n int) int { return (i%n + n) % n }

// Reflect is like Wrap, for a pattern whose neighbouring copies are mirror images.
func Reflect(i, n int) int {
	i = Wrap(i, 2*n)
	return min(i, 2*n-1-i)
}

// A Region is a part of a grid.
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

// Alone copies the region's box, with ground in place of the cells that are not its own.
func (r Region) Alone(g Grid, ground uint8) Grid {
	if r.Cells == nil {
		out, _ := g.Crop(r.Box)
		return out
	}
	out := Plain(r.Box.Dx(), r.Box.Dy(), ground)
	for _, i := range r.Cells {
		out.Set(i%g.W-r.Box.Min.X, i/g.W-r.Box.Min.Y, g.Cells[i])
	}
	return out
}

// Components joins the cells other than ground that are a step apart and, unless
// mixed, of one colour. Regions are in the reading order of their first cells.
func (g Grid) Components(ground uint8, steps []image.Point, mixed bool) (regions []Region) {
	seen := make([]bool, len(g.Cells))
	queue := make([]int, 0, len(g.Cells))
	for start, colour := range g.Cells {
		if seen[start] || colour == ground {
			continue
		}
		first, box := len(queue), Cell(g.Point(start))
		seen[start], queue = true, append(queue, start)
		for next := first; next < len(queue); next++ {
			at := g.Point(queue[next])
			box.Min.X, box.Max.X, box.Max.Y = min(box.Min.X, at.X), max(box.Max.X, at.X+1), max(box.Max.Y, at.Y+1)
			for _, d := range steps {
				i := queue[next] + d.Y*g.W + d.X
				if g.Has(at.X+d.X, at.Y+d.Y) && !seen[i] && (g.Cells[i] == colour || mixed && g.Cells[i] != ground) {
					seen[i], queue = true, append(queue, i)
				}
			}
		}
		regions = append(regions, Region{box, queue[first:len(queue):len(queue)]})
	}
	return regions
}

// Layers returns all the cells of each colour other than ground, in the reading order of their first cells.
func (g Grid) Layers(ground uint8) (regions []Region) {
	var place [Colours]int // from 1
	for i, colour := range g.Cells {
		if colour == ground {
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

// BoxOf returns the least box round the cells whose colour is in a palette.
func (g Grid) BoxOf(colours Palette) (box image.Rectangle) {
	for i, colour := range g.Cells {
		if colours>>colour&1 != 0 {
			box = box.Union(Cell(g.Point(i)))
		}
	}
	return box
}

// Content returns the least box round the cells other than ground.
func (g Grid) Content(ground uint8) image.Rectangle { return g.BoxOf(AllColours &^ (1 << ground)) }

// LargestBox returns the largest box in one colour of a palette that is solid and
// at least 2×2, or else outlined and at least 3×3. It is empty if there is none.
func (g Grid) LargestBox(colours Palette, solid bool) (best image.Rectangle) {
	// The runs of one colour that end at each cell. MaxSide fits in a byte.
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
