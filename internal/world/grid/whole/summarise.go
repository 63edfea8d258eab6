package whole

import (
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// A division is how summarise finds its panels: "panels" between lines, a number of "parts=", or "blocks=" of a size.
type division struct {
	kind string
	size size
}

func (d division) String() string { return d.kind + grid.If(d.kind == "panels", "", d.size.String()) }

func (d division) of(g grid.Grid) grid.Lattice {
	switch w, h := d.size.in(g); {
	case d.kind == "panels":
		return region.Ruled(g)
	case w < 1 || h < 1:
	case d.kind == "parts=":
		return region.Evenly(g, w, h)
	case g.W%w == 0 && g.H%h == 0:
		return region.Evenly(g, g.W/w, g.H/h)
	}
	return grid.Lattice{}
}

// reductions are the ways to turn a panel into one colour, cheapest first. The last takes a number.
var reductions = []choice{
	{"majority", "its commonest colour"},
	{"ink", "its main foreground colour"},
	{"minority", "its rarest colour"},
	{"middle", "its middle colour"},
	{"fullest", "its main foreground colour, if no other has more foreground"},
	{"ink-over=", "its main foreground colour, if its foreground cells are more than "},
}

func readSummarise(r *syntax.Reader) rule {
	d := division{kind: r.Name("panels", "parts=", "blocks=")}
	if d.kind != "panels" {
		d.size = readSize(r)
	}
	reduction, threshold := syntax.Choose(r.After(":"), reductions...), 0
	cost := 1.5 + d.size.cost() + times(slices.Index(reductions, reduction), 0.1)
	if reduction.name == "ink-over=" {
		threshold = r.Number(1, grid.MaxSide*grid.MaxSide)
		reduction.phrase += strconv.Itoa(threshold)
	}
	on := r.Background()
	apply := func(g grid.Grid) (grid.Grid, bool) {
		l, background := d.of(g), on.In(g)
		panels, least := region.In(g, background, l.Regions()), threshold+1
		if reduction.name == "fullest" {
			least = slices.Max(append(region.Measure(panels, region.Region.Size), 0))
		}
		return grid.Draw(len(l.Columns), len(l.Rows), func(x, y int) uint8 {
			p := panels[y*len(l.Columns)+x]
			switch reduction.name {
			case "majority":
				return p.Counts().Commonest()
			case "minority":
				return p.Counts().Rarest()
			case "middle":
				return g.At(p.X()/2, p.Y()/2)
			}
			return grid.If(p.Size() < least, background, p.Colour())
		})
	}
	panel := map[string]string{"panels": "panel", "parts=": "of " + d.size.phrase() + " equal parts", "blocks=": "block of " + d.size.phrase()}
	return rule{transform: apply, cost: cost, phrases: []string{panel[d.kind], reduction.phrase}, background: onPhrase(on)}
}

func induceSummarise(c *collector) {
	if !c.shrinks() {
		return
	}
	divisions := []division{{kind: "panels"}}
	for _, z := range c.sizes(func(in, out int) int { return ratio(out, in) }) {
		divisions = append(divisions, division{"blocks=", z})
	}
	if w, h, ok := c.fixedSize(); ok {
		divisions = append(divisions, division{"parts=", size{quantity{n: w}, quantity{n: h}}})
	}
	divisions = slices.DeleteFunc(divisions, func(d division) bool {
		return !c.all(func(in, out grid.Grid) bool { return d.of(in).Size() == out.Size() })
	})
	for _, on := range c.backgrounds() {
		for _, d := range divisions {
			for _, reduction := range reductions[:len(reductions)-1] {
				c.try("%v:%v%s", d, reduction, syntax.On(on))
			}
			threshold := 0 // the most foreground cells in any panel that an example turns into background
			for _, e := range c.Examples {
				for i, p := range region.In(e.Input, on.In(e.Input), d.of(e.Input).Regions()) {
					threshold = max(threshold, grid.If(e.Output.Cells[i] == p.Background, p.Size(), 0))
				}
			}
			if threshold > 0 {
				c.try("%v:ink-over=%d%s", d, threshold, syntax.On(on))
			}
		}
	}
}
