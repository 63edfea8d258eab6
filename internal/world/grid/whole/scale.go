package whole

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

func readEnlarge(r *syntax.Reader) rule {
	by := readSize(r)
	apply := func(g grid.Grid) (grid.Grid, bool) {
		w, h := by.in(g)
		return grid.Draw(g.W*w, g.H*h, func(x, y int) uint8 { return g.At(x/w, y/h) })
	}
	return rule{transform: apply, cost: 1 + by.cost(), phrases: []string{by.phrase()}}
}

func induceEnlarge(c *collector) {
	for _, by := range c.sizes(ratio) {
		c.try("%v", by)
	}
}

// margins say which of a grid's n columns or rows is copied to place i, for the margins that are not of one colour.
var margins = map[string]struct {
	phrase string
	source func(i, n int) int
}{
	"edge":    {"by repeating the edge", func(i, n int) int { return min(max(i, 0), n-1) }},
	"wrap":    {"by wrapping round", grid.Wrap},
	"reflect": {"by mirroring the grid", grid.Reflect},
}

var marginNames = slices.Concat(syntax.Roles[:grid.Commonest+1], []string{"edge", "wrap", "reflect"})

func readSurround(r *syntax.Reader) rule {
	width := func(then string) int {
		defer r.After(then)
		return r.Number(0, grid.MaxSide)
	}
	left, top, right, bottom, kind := width("."), width("."), width("."), width(":"), r.Index(marginNames...)
	role := min(grid.Role(kind), grid.Commonest)
	margin, copied := margins[marginNames[kind]]
	apply := func(g grid.Grid) (grid.Grid, bool) {
		colour := role.In(g)
		return grid.Draw(left+g.W+right, top+g.H+bottom, func(x, y int) uint8 {
			switch x, y = x-left, y-top; {
			case g.Has(x, y):
				return g.At(x, y)
			case copied:
				return g.At(margin.source(x, g.W), margin.source(y, g.H))
			}
			return colour
		})
	}
	return rule{transform: apply, cost: 2 + grid.CostIf(left != right || top != bottom, 1), phrases: []string{
		fmt.Sprintf("%d on the left, %d above, %d on the right and %d below", left, top, right, bottom),
		cmp.Or(margin.phrase, "in "+rolePhrase(role)),
	}}
}

func induceSurround(c *collector) {
	first := c.Examples[0]
	d := first.Output.Size().Sub(first.Input.Size())
	if c.sameSize || d.X < 0 || d.Y < 0 || !c.all(func(in, out grid.Grid) bool { return out.Size() == in.Size().Add(d) }) {
		return
	}
	for _, left := range slices.Compact([]int{0, d.X / 2, d.X}) {
		for _, top := range slices.Compact([]int{0, d.Y / 2, d.Y}) {
			for _, margin := range append([]string{marginNames[first.Output.Cells[0]]}, marginNames[grid.Commonest:]...) {
				c.try("%d.%d.%d.%d:%s", left, top, d.X-left, d.Y-top, margin)
			}
		}
	}
}
