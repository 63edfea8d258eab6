package whole

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// readCount reads a rule that draws a number, as that many coloured cells or as the output's size.
func readCount(r *syntax.Reader) transform {
	to, filling, count, step := readSize(r), r.After(":").Name("solid", "rows=", "columns=", "diagonal"), quantity{}, 1
	if filling == "rows=" || filling == "columns=" {
		const maxGap = 100 // cells left blank after each coloured one
		count, step = readQuantity(r), 1+r.OptionalNumber(":gap=", maxGap)
	}
	inkRole, on := r.After(":in=").Role(), r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		w, h := to.in(g)
		n, ink, background := count.in(g), inkRole.In(g), on.In(g)
		return grid.Draw(w, h, func(x, y int) uint8 {
			place := grid.If(filling == "rows=", y*w+x, x*h+y)
			return grid.If(filling == "solid" || filling == "diagonal" && x == y || place%step == 0 && place/step < n, ink, background)
		})
	}
}

// readRank reads a rule that draws a row for each region, in its colour and in the order of a property. A row is one
// cell long, as long as the list, or as long as the region has cells. Every second layout is the one before, transposed.
func readRank(r *syntax.Reader) transform {
	by, property := syntax.Choose(r, region.Segmentations...), syntax.Choose(r.After(":"), region.Properties...).Of
	sign, skip, limit := grid.If(r.Option(":rising"), 1, -1), r.OptionalNumber(":skip=", grid.MaxSide), r.OptionalNumber(":first=", grid.MaxSide)
	layout, along, on := r.After(":").Index("column", "row", "rows", "columns", "bars", "towers"), r.Option(":along"), r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		background := on.In(g)
		regions := by.Of(g, background)
		if len(regions) <= skip || len(regions) > grid.MaxSide {
			return g, false
		}
		// With ":along", regions that are spread from left to right take that order, and the other layout of the pair.
		across := along && spacing(region.Measure(regions, region.Region.X)) > spacing(region.Measure(regions, region.Region.Y))
		type row struct {
			value, length int
			colour        uint8
		}
		var rows []row
		for _, x := range regions {
			rows = append(rows, row{sign * grid.If(across, region.Region.X, property)(x), x.Size(), x.Colour()})
		}
		slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.value, b.value) })
		rows = rows[skip:min(len(rows), skip+cmp.Or(limit, len(rows)))]
		longest := slices.MaxFunc(rows, func(a, b row) int { return a.length - b.length }).length
		out, ok := grid.Draw([]int{1, len(rows), longest}[layout/2], len(rows), func(x, y int) uint8 {
			return grid.If(layout/2 == 2 && x >= rows[y].length, background, rows[y].colour)
		})
		return grid.If(across != (layout%2 == 1), grid.Transpose, grid.Same).Of(out), ok
	}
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
