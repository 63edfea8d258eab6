package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// ranking lists the colours of the regions, in the order of a property.
type ranking struct {
	cut       cut
	property  property
	ascending bool
	skip      int // how many to leave out at the start
	limit     int // how many to keep; 0 for all
	layout    uint8
	along     bool // the list lies across if the regions do, in their order
	ground    grid.Role
}

// The layouts come in pairs, of which the second is the first transposed.
const (
	asColumn = iota
	asRow
	asRows    // a square
	asColumns // a square
	asBars    // a row for each, as long as it has cells
	asTowers
	layouts
)

func (r *ranking) spell(s *speller) {
	s.text("rank:")
	choice(s, &r.cut, cutNames)
	s.text(":")
	choice(s, &r.property, propertyNames)
	s.flag(&r.ascending, ":rising")
	if s.option(r.skip > 0, ":skip=") {
		number(s, &r.skip, 1, grid.MaxSide)
	}
	if s.option(r.limit > 0, ":first=") {
		number(s, &r.limit, 1, grid.MaxSide)
	}
	s.text(":")
	choice(s, &r.layout, []string{"column", "row", "rows", "columns", "bars", "towers"})
	s.flag(&r.along, ":along")
	s.ground(&r.ground)
}

func (r *ranking) Cost() float64 { return 3 + float64(r.skip+count(r.limit > 0)) }

func (r *ranking) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := r.ground.In(g)
	return r.lay(g, r.cut.of(g, ground), ground)
}

func (r *ranking) lay(g grid.Grid, regions []grid.Region, ground uint8) (grid.Grid, bool) {
	if len(regions) <= r.skip || len(regions) > grid.MaxSide {
		return g, false
	}
	if r.along {
		xs, ys := fromLeft.values(g, regions, ground), fromTop.values(g, regions, ground)
		fixed := *r
		fixed.along = false
		if spacing(xs) > spacing(ys) {
			fixed.property, fixed.layout = fromLeft, r.layout^1
		}
		return fixed.lay(g, regions, ground)
	}
	type item struct{ value, colour, cells int }
	var items []item
	longest := 0
	for _, x := range regions {
		items = append(items, item{r.property.of(g, x, ground), mainColour.of(g, x, ground), inkCells.of(g, x, ground)})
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
			return ground
		}
		return uint8(items[y].colour)
	})
	if ok && r.layout%2 == 1 {
		out = grid.Transpose.Of(out)
	}
	return out, ok
}

// spacing says how well some places are spread, by the median step between them.
func spacing(places []int) int {
	slices.Sort(places)
	for i := range len(places) - 1 {
		places[i] = places[i+1] - places[i]
	}
	steps := places[:max(len(places)-1, 1)]
	slices.Sort(steps)
	return steps[len(steps)/2]
}

func induceRanking(c *contest, ground grid.Role) {
	in, out := c.examples[0].Input, c.examples[0].Output
	limits := []int{0}
	if w, h, ok := c.fixedSize(); ok && w*h > 1 {
		limits = append(limits, max(w, h))
	}
	for _, k := range []cut{layers, shapes, blobs, panels} {
		regions := k.of(in, ground.In(in))
		if len(regions) == max(out.W, out.H) {
			c.try(&ranking{cut: k, property: fromTop, ascending: true, along: true, layout: asColumn, ground: ground})
			c.try(&ranking{cut: k, property: fromTop, ascending: true, along: true, layout: asRows, ground: ground})
		}
		for _, limit := range limits {
			for skip := range 2 {
				n := len(regions) - skip
				if limit > 0 {
					n = min(n, limit)
				}
				for layout := range uint8(layouts) {
					if n != [2]int{out.H, out.W}[layout%2] || c.over() {
						continue
					}
					for _, p := range []property{inkCells, fromLeft, fromTop, leading, boxArea} {
						for _, ascending := range []bool{false, true} {
							r := &ranking{k, p, ascending, skip, limit, layout, false, ground}
							if got, ok := r.lay(in, regions, ground.In(in)); ok && got.Equal(out) {
								c.try(r)
							}
						}
					}
				}
			}
		}
	}
}
