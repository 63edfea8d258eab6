package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// ranking is the rule "rank". It lists the colours of the regions, in the order of a property.
type ranking struct {
	segmentation segmentation
	property     property
	ascending    bool
	skip         int // how many to leave out at the start
	limit        int // how many to keep; 0 for all
	layout       uint8
	along        bool // if the regions are spread from left to right, the list is transposed and takes that order
	background   grid.Role
}

// The layouts come in pairs, of which the second is the first transposed.
const (
	asColumn = iota
	asRow
	asRows    // a square, with a row for each region
	asColumns // a square, with a column for each
	asBars    // a row for each, as long as the region has cells
	asTowers
	layouts
)

func (r *ranking) describe(s *syntax) {
	s.text("rank:")
	enum(s, &r.segmentation, segmentationNames)
	s.text(":")
	enum(s, &r.property, propertyNames)
	s.flag(&r.ascending, ":rising")
	if s.option(r.skip > 0, ":skip=") {
		number(s, &r.skip, 1, grid.MaxSide)
	}
	if s.option(r.limit > 0, ":first=") {
		number(s, &r.limit, 1, grid.MaxSide)
	}
	s.text(":")
	enum(s, &r.layout, []string{"column", "row", "rows", "columns", "bars", "towers"})
	s.flag(&r.along, ":along")
	s.background(&r.background)
}

func (r *ranking) Cost() float64 { return 3 + float64(r.skip+grid.OneIf(r.limit > 0)) }

func (r *ranking) Apply(g grid.Grid) (grid.Grid, bool) {
	background := r.background.In(g)
	return r.lay(g, r.segmentation.of(g, background), background)
}

// lay draws the list of some regions.
func (r *ranking) lay(g grid.Grid, regions []grid.Region, background uint8) (grid.Grid, bool) {
	if len(regions) <= r.skip || len(regions) > grid.MaxSide {
		return g, false
	}
	if r.along {
		xs, ys := fromLeft.values(g, regions, background), fromTop.values(g, regions, background)
		fixed := *r
		fixed.along = false
		if spacing(xs) > spacing(ys) {
			fixed.property, fixed.layout = fromLeft, r.layout^1
		}
		return fixed.lay(g, regions, background)
	}
	type item struct{ value, colour, cells int }
	var items []item
	longest := 0
	for _, x := range regions {
		items = append(items, item{r.property.of(g, x, background), mainColour.of(g, x, background), foregroundCells.of(g, x, background)})
	}
	slices.SortStableFunc(items, func(a, b item) int {
		if r.ascending {
			return a.value - b.value
		}
		return b.value - a.value
	})
	items = items[r.skip:]
	if r.limit > 0 {
		items = items[:min(r.limit, len(items))]
	}
	for _, it := range items {
		longest = max(longest, it.cells)
	}
	out, ok := grid.Draw([]int{1, len(items), longest}[r.layout/2], len(items), func(x, y int) uint8 {
		if r.layout >= asBars && x >= items[y].cells {
			return background
		}
		return uint8(items[y].colour)
	})
	if ok && r.layout%2 == 1 {
		out = grid.Transpose.Of(out)
	}
	return out, ok
}

// spacing returns the median distance between neighbouring places. It overwrites them.
func spacing(places []int) int {
	slices.Sort(places)
	for i := range len(places) - 1 {
		places[i] = places[i+1] - places[i]
	}
	steps := places[:max(len(places)-1, 1)]
	slices.Sort(steps)
	return steps[len(steps)/2]
}

func induceRanking(c *collector, background grid.Role) {
	in, out := c.examples[0].Input, c.examples[0].Output
	limits := []int{0}
	if w, h, ok := c.fixedSize(); ok && w*h > 1 {
		limits = append(limits, max(w, h))
	}
	for _, seg := range []segmentation{layers, shapes, blobs, panels} {
		regions := seg.of(in, background.In(in))
		if len(regions) == max(out.W, out.H) {
			c.try(&ranking{segmentation: seg, property: fromTop, ascending: true, along: true, layout: asColumn, background: background})
			c.try(&ranking{segmentation: seg, property: fromTop, ascending: true, along: true, layout: asRows, background: background})
		}
		for _, limit := range limits {
			for skip := range 2 {
				n := len(regions) - skip
				if limit > 0 {
					n = min(n, limit)
				}
				for layout := range uint8(layouts) {
					if n != [2]int{out.H, out.W}[layout%2] || c.stopped() {
						continue
					}
					for _, p := range []property{foregroundCells, fromLeft, fromTop, leading, boxArea} {
						for _, ascending := range []bool{false, true} {
							r := &ranking{seg, p, ascending, skip, limit, layout, false, background}
							if got, ok := r.lay(in, regions, background.In(in)); ok && got.Equal(out) {
								c.try(r)
							}
						}
					}
				}
			}
		}
	}
}
