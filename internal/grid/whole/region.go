package whole

import (
	"image"

	"github.com/likewise/likewise/internal/grid"
)

// A region is a part of a grid.
type region struct {
	box   image.Rectangle
	cells []int // indices into the grid; nil for the whole box
}

// A cut is a way to divide a grid into regions.
type cut uint8

const (
	content  cut = iota // all that is not background
	objects             // touching cells of any colours, corners included
	blobs               // cells of one colour that share sides
	panels              // boxes between lines
	layers              // all the cells of one colour
	shapes              // touching cells of one colour, corners included
	patches             // cells of any colours that share sides
	clusters            // cells of any colours at most two apart
	areas               // blobs, the background's included
	squares             // squares along the longer side
	blocks              // the largest solid box of each colour
	frames              // the largest outline of a box in each colour
	cuts
)

var cutNames = []string{"content", "object", "blob", "panel", "layer", "shape", "patch", "cluster", "area", "square", "block", "frame"}

// of returns the regions, in reading order where they have one.
func (k cut) of(g grid.Grid, ground uint8) (regions []region) {
	switch k {
	case content:
		if box := boxOf(g, func(colour uint8) bool { return colour != ground }); !box.Empty() {
			regions = append(regions, region{box: box})
		}
	case objects:
		return components(g, ground, touching, true)
	case blobs:
		return components(g, ground, sides, false)
	case shapes:
		return components(g, ground, touching, false)
	case patches:
		return components(g, ground, sides, true)
	case clusters:
		return components(g, ground, nearby, true)
	case areas:
		return components(g, none, sides, false)
	case layers:
		return colourLayers(g, ground)
	case panels:
		return ruled(g).regions()
	case squares:
		side := min(g.W, g.H)
		return evenly(g, g.W/side, g.H/side).regions()
	case blocks, frames:
		for colour, n := range g.Histogram() {
			if n >= 4 && uint8(colour) != ground {
				if box := largestBox(g, uint8(colour), k == blocks); !box.Empty() {
					regions = append(regions, region{box: box})
				}
			}
		}
	}
	return regions
}

var (
	nearby = []image.Point{
		{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1},
		{0, -2}, {2, 0}, {0, 2}, {-2, 0}, {2, -2}, {2, 2}, {-2, 2}, {-2, -2},
		{1, -2}, {2, 1}, {-1, 2}, {-2, -1}, {2, -1}, {1, 2}, {-2, 1}, {-1, -2},
	} // each four are one step, turned clockwise
	sides    = nearby[:4]
	touching = nearby[:8]
)

// components joins cells other than ground that are a step apart and, unless mixed, of one colour.
func components(g grid.Grid, ground uint8, steps []image.Point, mixed bool) (regions []region) {
	seen := make([]bool, len(g.Cells))
	queue := make([]int, 0, len(g.Cells))
	for start, colour := range g.Cells {
		if seen[start] || colour == ground {
			continue
		}
		first, box := len(queue), image.Rectangle{Min: image.Pt(g.W, g.H)}
		seen[start], queue = true, append(queue, start)
		for next := first; next < len(queue); next++ {
			x, y := queue[next]%g.W, queue[next]/g.W
			box.Min, box.Max = image.Pt(min(box.Min.X, x), min(box.Min.Y, y)), image.Pt(max(box.Max.X, x+1), max(box.Max.Y, y+1))
			for _, d := range steps {
				i := (y+d.Y)*g.W + x + d.X
				if g.Has(x+d.X, y+d.Y) && !seen[i] && (g.Cells[i] == colour || mixed && g.Cells[i] != ground) {
					seen[i], queue = true, append(queue, i)
				}
			}
		}
		regions = append(regions, region{box, queue[first:]})
	}
	return regions
}

func colourLayers(g grid.Grid, ground uint8) (regions []region) {
	var place [grid.Colours]int // from 1
	for i, colour := range g.Cells {
		if colour == ground {
			continue
		}
		if place[colour] == 0 {
			regions = append(regions, region{})
			place[colour] = len(regions)
		}
		r := &regions[place[colour]-1]
		r.box, r.cells = r.box.Union(cell(i%g.W, i/g.W)), append(r.cells, i)
	}
	return regions
}

// largestBox returns the largest box that is solid, or else outlined, in a colour.
func largestBox(g grid.Grid, colour uint8, solid bool) (best image.Rectangle) {
	across, down := make([]int, len(g.Cells)), make([]int, len(g.Cells)) // runs that end at each cell
	for i, c := range g.Cells {
		if c != colour {
			continue
		}
		x, y := i%g.W, i/g.W
		across[i], down[i] = 1, 1
		if x > 0 {
			across[i] += across[i-1]
		}
		if y > 0 {
			down[i] += down[i-g.W]
		}
		narrowest := across[i]
		for h := 2; h <= down[i]; h++ {
			w := min(across[i], across[i-(h-1)*g.W])
			if solid {
				narrowest = min(narrowest, w)
				w = narrowest
			}
			for ; w > 1 && w*h > area(best); w-- {
				if down[i-w+1] >= h && (solid || min(w, h) > 2) {
					best = image.Rect(x+1-w, y+1-h, x+1, y+1)
				}
			}
		}
	}
	return best
}

func area(box image.Rectangle) int { return box.Dx() * box.Dy() }

// colours counts the region's own cells.
func (r region) colours(g grid.Grid) (counts [grid.Colours]int) {
	if r.cells == nil {
		return histogram(g, r.box)
	}
	for _, i := range r.cells {
		counts[g.Cells[i]]++
	}
	return counts
}

// alone copies the region's box, with ground in place of the cells that are not its own.
func (r region) alone(g grid.Grid, ground uint8) grid.Grid {
	out, _ := crop(g, r.box)
	if r.cells != nil {
		for i := range out.Cells {
			out.Cells[i] = ground
		}
		for _, i := range r.cells {
			out.Set(i%g.W-r.box.Min.X, i/g.W-r.box.Min.Y, g.Cells[i])
		}
	}
	return out
}

// A span is the columns or rows from lo up to hi.
type span struct{ lo, hi int }

// A lattice divides a grid into columns and rows of panels.
type lattice struct{ columns, rows []span }

func (l lattice) box(x, y int) image.Rectangle {
	return image.Rect(l.columns[x].lo, l.rows[y].lo, l.columns[x].hi, l.rows[y].hi)
}

func (l lattice) regions() (regions []region) {
	for y := range l.rows {
		for x := range l.columns {
			regions = append(regions, region{box: l.box(x, y)})
		}
	}
	return regions
}

// evenly divides a grid into equal panels, with or without a line between them. It is empty if they do not fit.
func evenly(g grid.Grid, columns, rows int) lattice {
	divide := func(length, parts int) (spans []span) {
		for gap := 0; gap < 2 && spans == nil; gap++ {
			if step := (length + gap) / parts; step > gap && step*parts == length+gap {
				for i := range parts {
					spans = append(spans, span{i * step, (i+1)*step - gap})
				}
			}
		}
		return spans
	}
	return lattice{divide(g.W, columns), divide(g.H, rows)}
}

// ruled divides a grid at the lines of one colour that cross it. Of several such colours it prefers
// one that makes equal panels, and then the one with fewest cells off its lines. It is empty if there is none.
func ruled(g grid.Grid) (best lattice) {
	columns, rows := make([]uint8, g.W), make([]uint8, g.H) // the colour of each that has just one
	copy(columns, g.Cells)
	for y := range g.H {
		rows[y] = g.At(0, y)
		for x := range g.W {
			if g.At(x, y) != rows[y] {
				rows[y] = none
			}
			if g.At(x, y) != columns[x] {
				columns[x] = none
			}
		}
	}
	least := 3 * len(g.Cells)
	for colour, n := range g.Histogram() {
		if n < min(g.W, g.H) {
			continue
		}
		l := lattice{between(columns, uint8(colour)), between(rows, uint8(colour))}
		if len(l.columns)*len(l.rows) < 2 {
			continue
		}
		w, evenW := total(l.columns)
		h, evenH := total(l.rows)
		if score := n - (len(g.Cells) - w*h) + n/2 + one(!evenW || !evenH)*len(g.Cells)/4; score < least {
			best, least = l, score
		}
	}
	return best
}

// between returns the spans that lines of a colour leave.
func between(lines []uint8, colour uint8) (spans []span) {
	for i, c := range lines {
		switch {
		case c == colour:
		case i > 0 && lines[i-1] != colour:
			spans[len(spans)-1].hi++
		default:
			spans = append(spans, span{i, i + 1})
		}
	}
	return spans
}

// total returns the length of the spans together, and whether they are all equal.
func total(spans []span) (length int, even bool) {
	even = true
	for _, s := range spans {
		length += s.hi - s.lo
		even = even && s.hi-s.lo == spans[0].hi-spans[0].lo
	}
	return length, even
}
