package whole

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// A measure is something to count in a grid. One whose name ends in "-of-" takes a colour, and one that ends in "-but-"
// a background.
type measure struct {
	name, phrase string
	cost         float64
	count        func(g grid.Grid, colour uint8) int
}

func (m *measure) String() string    { return m.name }
func (m *measure) takesColour() bool { return strings.HasSuffix(m.name, "-") }

var measures = []*measure{
	{"width", "the width", 0, func(g grid.Grid, _ uint8) int { return g.W }},
	{"height", "the height", 0, func(g grid.Grid, _ uint8) int { return g.H }},
	{"colours", "the number of colours", 0.5, func(g grid.Grid, _ uint8) int { return g.Histogram().Colours() }},
	{"inks", "the number of foreground colours", 0.5, func(g grid.Grid, _ uint8) int { return g.Histogram().Colours() - 1 }},
	{"panel-columns", "the number of panels across", 0.5, func(g grid.Grid, _ uint8) int { return len(region.Ruled(g).Columns) }},
	{"panel-rows", "the number of panels down", 0.5, func(g grid.Grid, _ uint8) int { return len(region.Ruled(g).Rows) }},
	{"cells-of-", "the number of cells of ", 1, func(g grid.Grid, c uint8) int { return g.Histogram()[c] }},
	{"cells-but-", "the number of cells not of ", 1, func(g grid.Grid, c uint8) int { return len(g.Cells) - g.Histogram()[c] }},
	{"blobs-of-", "the number of shapes of ", 1, countBlobs(1)},
	{"blobs-but-", "the number of shapes not of ", 1, func(g grid.Grid, c uint8) int { return len(region.Blobs.Split(g, c)) }},
	{"objects-but-", "the number of objects on ", 1, func(g grid.Grid, c uint8) int { return len(region.Objects.Split(g, c)) }},
	{"big-blobs-of-", "the number of shapes of several cells of ", 1, countBlobs(2)},
	{"largest-but-", "the size of the largest object on ", 1, func(g grid.Grid, c uint8) int {
		return slices.Max(append(region.Measure(region.Objects.Of(g, c), region.Region.Size), 0))
	}},
}

func countBlobs(leastCells int) func(grid.Grid, uint8) int {
	return func(g grid.Grid, colour uint8) (n int) {
		for _, r := range region.Areas.Split(g, grid.None) {
			n += grid.OneIf(g.Cells[r.Cells[0]] == colour && len(r.Cells) >= leastCells)
		}
		return n
	}
}

// A quantity is a number in a rule: a constant, plus something that is counted in the input.
type quantity struct {
	n       int
	measure *measure // nil for only the constant
	colour  grid.Role
}

func readQuantity(r *syntax.Reader) (q quantity) {
	if r.AtNumber() {
		return quantity{n: r.Number(1, grid.MaxSide)}
	}
	if q.measure = syntax.Choose(r, measures...); q.measure.takesColour() {
		q.colour = r.Role()
	}
	q.n = r.OptionalNumber("+", grid.MaxSide)
	return q
}

func (q quantity) String() string {
	if q.measure == nil {
		return strconv.Itoa(q.n)
	}
	return q.measure.name + grid.If(q.measure.takesColour(), syntax.Roles[q.colour], "") + grid.If(q.n > 0, fmt.Sprint("+", q.n), "")
}

func (q quantity) phrase() string {
	if q.measure == nil {
		return q.String()
	}
	return "(" + q.measure.phrase + grid.If(q.measure.takesColour(), rolePhrase(q.colour), "") + grid.If(q.n > 0, fmt.Sprint(" plus ", q.n), "") + ")"
}

func (q quantity) cost() float64 {
	if q.measure == nil {
		return 0
	}
	return q.measure.cost + grid.CostIf(q.n > 0, 1)
}

func (q quantity) in(g grid.Grid) int {
	if q.measure == nil {
		return q.n
	}
	return q.n + q.measure.count(g, q.colour.In(g))
}

// explain returns up to two quantities that equal want in every example, simplest first. Want must be positive.
func (c *collector) explain(want func(in, out grid.Grid) int) (found []quantity) {
	first := c.Examples[0]
	n := want(first.Input, first.Output)
	if !c.all(func(in, out grid.Grid) bool { return want(in, out) > 0 }) {
		return nil
	}
	if c.all(func(in, out grid.Grid) bool { return want(in, out) == n }) {
		return []quantity{{n: n}}
	}
	colours, backgrounds := append(c.sharedColours(), grid.Second, grid.Rarest), c.backgrounds()
	for _, m := range measures {
		roles := grid.If(strings.HasSuffix(m.name, "-of-"), colours, backgrounds)
		for _, colour := range grid.If(m.takesColour(), roles, []grid.Role{0}) {
			if c.meter.Charge(15 * len(first.Input.Cells)); c.meter.Done() {
				return nil
			}
			q := quantity{n - m.count(first.Input, colour.In(first.Input)), m, colour}
			if (q.n == 0 || q.n == 1 || q.n > 0 && m.cost == 0) && c.all(func(in, out grid.Grid) bool { return q.in(in) == want(in, out) }) {
				found = append(found, q)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b quantity) int { return a.n - b.n })
	return found[:min(len(found), 2)]
}

// A size is two quantities, across and down.
type size struct{ w, h quantity }

func readSize(r *syntax.Reader) size { return size{readQuantity(r), readQuantity(r.After("*"))} }

func (z size) String() string            { return z.w.String() + "*" + z.h.String() }
func (z size) phrase() string            { return z.w.phrase() + "×" + z.h.phrase() }
func (z size) cost() float64             { return z.w.cost() + grid.CostIf(z.w != z.h, z.h.cost()) }
func (z size) in(g grid.Grid) (w, h int) { return z.w.in(g), z.h.in(g) }

// sizes returns the sizes whose width is want of the input's and output's widths in every example, and whose height is
// the same of their heights. It returns none if no example changes size.
func (c *collector) sizes(want func(in, out int) int) (found []size) {
	if c.sameSize {
		return nil
	}
	across := c.explain(func(in, out grid.Grid) int { return want(in.W, out.W) })
	if across == nil {
		return nil
	}
	for _, h := range c.explain(func(in, out grid.Grid) int { return want(in.H, out.H) }) {
		for _, w := range across {
			found = append(found, size{w, h})
		}
	}
	return found
}

// ratio is out/in, or 0 if that is not a whole number.
func ratio(in, out int) int { return grid.If(out%in == 0, out/in, 0) }
