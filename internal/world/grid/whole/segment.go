package whole

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// A segmentation is a way to divide a grid into regions.
type segmentation uint8

const (
	content  segmentation = iota // one box around all the foreground
	objects                      // touching cells of any colours, corners included
	blobs                        // cells of one colour that share sides
	panels                       // boxes between lines
	layers                       // all the cells of one colour
	shapes                       // touching cells of one colour, corners included
	patches                      // cells of any colours that share sides
	clusters                     // cells of any colours at most two apart
	areas                        // blobs, the background's included
	squares                      // squares along the longer side
	blocks                       // the largest solid box of each colour
	frames                       // the largest outline of a box in each colour
	segmentations
)

var segmentationNames = []string{"content", "object", "blob", "panel", "layer", "shape", "patch", "cluster", "area", "square", "block", "frame"}

// of returns the regions, in reading order where they have one.
func (seg segmentation) of(g grid.Grid, background uint8) (regions []grid.Region) {
	switch seg {
	case content:
		if box := g.ForegroundBox(background); !box.Empty() {
			regions = append(regions, grid.Region{Box: box})
		}
	case objects:
		return g.Components(background, grid.Around, true)
	case blobs:
		return g.Components(background, grid.Sides, false)
	case shapes:
		return g.Components(background, grid.Around, false)
	case patches:
		return g.Components(background, grid.Sides, true)
	case clusters:
		return g.Components(background, grid.Nearby, true)
	case areas:
		return g.Components(grid.None, grid.Sides, false)
	case layers:
		return g.ByColour(background)
	case panels:
		return ruled(g).Regions()
	case squares:
		side := min(g.W, g.H)
		return evenly(g, g.W/side, g.H/side).Regions()
	case blocks, frames:
		for colour, n := range g.Histogram() {
			if n >= 4 && uint8(colour) != background {
				if box := g.LargestBox(1<<colour, seg == blocks); !box.Empty() {
					regions = append(regions, grid.Region{Box: box})
				}
			}
		}
	}
	return regions
}

// foregrounds lists the foreground cells of each region that has any.
func foregrounds(g grid.Grid, seg segmentation, background uint8) (all [][]image.Point) {
	for _, r := range seg.of(g, background) {
		var figure []image.Point
		picture := r.CutOut(g, background)
		for i, colour := range picture.Cells {
			if colour != background {
				figure = append(figure, r.Box.Min.Add(picture.Point(i)))
			}
		}
		if figure != nil {
			all = append(all, figure)
		}
	}
	return all
}

// evenly divides a grid into equal panels, which are adjacent or one cell apart. The result is empty if they do not
// fit.
func evenly(g grid.Grid, columns, rows int) grid.Lattice {
	divide := func(length, parts int) (spans []grid.Span) {
		for gap := 0; gap < 2 && spans == nil; gap++ {
			if step := (length + gap) / parts; step > gap && step*parts == length+gap {
				for i := range parts {
					spans = append(spans, grid.Span{Lo: i * step, Hi: (i+1)*step - gap})
				}
			}
		}
		return spans
	}
	return grid.Lattice{Columns: divide(g.W, columns), Rows: divide(g.H, rows)}
}

// ruled divides a grid at the lines of one colour that cross it. Of several such colours it prefers one that makes
// equal panels, and has few cells, above all off its lines. The result is empty if there is none.
func ruled(g grid.Grid) (best grid.Lattice) {
	columns, rows := g.UniformLines()
	least := 3 * len(g.Cells)
	for colour, n := range g.Histogram() {
		if n < min(g.W, g.H) {
			continue
		}
		l := grid.Lattice{Columns: grid.Between(columns, uint8(colour)), Rows: grid.Between(rows, uint8(colour))}
		if len(l.Columns)*len(l.Rows) < 2 {
			continue
		}
		w, evenW := total(l.Columns)
		h, evenH := total(l.Rows)
		offLines := n - (len(g.Cells) - w*h)
		if score := offLines + n/2 + grid.OneIf(!evenW || !evenH)*len(g.Cells)/4; score < least {
			best, least = l, score
		}
	}
	return best
}

// total returns the length of the spans together, and whether they are all equal.
func total(spans []grid.Span) (length int, even bool) {
	even = true
	for _, s := range spans {
		length += s.Hi - s.Lo
		even = even && s.Hi-s.Lo == spans[0].Hi-spans[0].Lo
	}
	return length, even
}
