package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// maxRegions is the most regions that a rule chooses among. A grid with more is noise, and slow to measure.
const maxRegions = 400

// readExtract reads a rule that shows the region with an extreme value of a property. It fails if several regions have
// that value and look different.
func readExtract(r *syntax.Reader) transform {
	windowed, by, extreme, property, view, w, h := r.Option("window"), region.Whole, "most", region.Region.Size, "box", 0, 0
	if !windowed {
		by = syntax.Choose(r, region.Segmentations...)
	}
	if by != region.Content {
		extreme = r.After(":").Name("most", "least", "rarest", "commonest", "second-most")
		property = syntax.Choose(r.After("-"), region.Properties...).Of
	}
	if r.Option(":show=") {
		view = r.Name("box", "alone", "inside", "around", "colour")
	}
	if windowed || view == "colour" {
		w, h = r.After(":").Sides(grid.MaxSide)
	}
	on := r.Background()
	show := func(x region.Region) (grid.Grid, bool) {
		switch view {
		case "alone":
			return x.Picture(), true
		case "colour":
			return grid.Filled(w, h, x.Colour()), true
		}
		return x.Grid.Crop(x.Box.Inset(map[string]int{"inside": 1, "around": -1}[view]))
	}
	return func(g grid.Grid) (out grid.Grid, ok bool) {
		regions := by.Of(g, on.In(g))
		if len(regions) > maxRegions {
			return g, false
		} else if windowed {
			regions = region.In(g, on.In(g), windows(g, w, h))
		}
		for _, i := range pick(region.Measure(regions, property), extreme) {
			shown, fits := show(regions[i])
			if !fits || ok && !shown.Equal(out) {
				return g, false
			}
			out, ok = shown, true
		}
		return out, ok
	}
}

// windows returns every box of w×h on a grid, or none if measuring them would take too long.
func windows(g grid.Grid, w, h int) (boxes []grid.Region) {
	const maxWork = 100_000 // cells read, counting 20 more for each window; no grid of 30×30 needs over 63,000
	corners := image.Rectangle{Max: image.Pt(g.W-w+1, g.H-h+1)}
	if grid.Area(corners)*(w*h+20) > maxWork {
		return nil
	}
	for at := range grid.Points(corners) {
		boxes = append(boxes, grid.Region{Box: image.Rect(0, 0, w, h).Add(at)})
	}
	return boxes
}

// pick returns the indices of the values that are extreme in some way.
func pick(values []int, extreme string) (indices []int) {
	if extreme == "rarest" || extreme == "commonest" {
		values = grid.Frequencies(values)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	if extreme != "least" && extreme != "rarest" {
		slices.Reverse(distinct)
	}
	place := grid.OneIf(extreme == "second-most")
	for i, v := range values {
		if place < len(distinct) && v == distinct[place] {
			indices = append(indices, i)
		}
	}
	return indices
}
