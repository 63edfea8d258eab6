package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A filling is the order in which a bar takes the cells of its grid.
type filling uint8

const (
	solid filling = iota
	inRows
	inColumns
	diagonal
	fillings
)

// bar is the rule "count". It draws a number that it counts in the input, as that many coloured cells or as the
// output's size.
type bar struct {
	size            size
	filling         filling
	n               quantity
	gap             int // the cells left blank after each coloured one
	ink, background grid.Role
}

func (b *bar) describe(s *syntax) {
	s.text("count:")
	b.size.describe(s)
	s.text(":")
	enum(s, &b.filling, []string{"solid", "rows=", "columns=", "diagonal"})
	if b.counted() {
		b.n.describe(s)
		if s.option(b.gap > 0, ":gap=") {
			number(s, &b.gap, 1, maxSummary)
		}
	}
	s.text(":in=")
	s.role(&b.ink)
	s.background(&b.background)
}

func (b *bar) counted() bool { return b.filling != solid && b.filling != diagonal }

func (b *bar) Cost() float64 {
	return 2 + b.size.cost() + b.n.cost() + 0.2*float64(b.filling) + grid.CostIf(b.gap > 0, 0.4)
}

func (b *bar) Apply(g grid.Grid) (grid.Grid, bool) {
	w, h, n := b.size.w.in(g), b.size.h.in(g), b.n.in(g)
	colours := [2]uint8{b.background.In(g), b.ink.In(g)}
	taken := func(place int) bool { return place%(b.gap+1) == 0 && place/(b.gap+1) < n }
	return grid.Draw(w, h, func(x, y int) uint8 {
		coloured := [fillings]bool{solid: true, inRows: taken(y*w + x), inColumns: taken(x*h + y), diagonal: x == y}
		return colours[grid.OneIf(coloured[b.filling])]
	})
}

// gapOf returns the number of cells between the first two of a bar, in the first output that has two.
func (c *collector) gapOf(f filling) int {
	for _, e := range c.examples {
		out := e.Output
		if f == inColumns {
			out = grid.Transpose.Of(out)
		}
		if gap := slices.Index(out.Cells[1:], out.Cells[0]); gap >= 0 {
			return gap
		}
	}
	return 0
}

// maxSummary is the most cells in an output of count, rank or classify.
const maxSummary = 100

func induceCount(c *collector) {
	if !c.all(func(_, out grid.Grid) bool { return len(out.Cells) <= maxSummary }) {
		return
	}
	backgrounds := c.backgrounds()
	if c.all(func(_, out grid.Grid) bool { return out.Histogram().Colours() <= 2 }) {
		induceBar(c, backgrounds[0])
	}
	for _, background := range backgrounds {
		if !c.sameSize {
			induceRanking(c, background)
		}
		induceClasses(c, background)
	}
	if !c.sameSize {
		induceRanking(c, grid.Absent)
	}
	// Keep only exact fits. These rules discard most of the input, so no later rule could correct them.
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return e.wrong > 0 })
}

func induceBar(c *collector, background grid.Role) {
	first := c.examples[0].Output
	sizes, last := c.sizes(outputLength), len(first.Cells)-1
	blankColours := []grid.Role{grid.Role(first.Cells[last]), background, grid.Role(first.Cells[min(1, last)])}
	for _, ink := range []grid.Role{grid.Role(first.Cells[0]), grid.Commonest, grid.Second, grid.Rarest, grid.Centre, grid.Corner} {
		if sizes == nil || !c.all(func(in, out grid.Grid) bool { return out.Cells[0] == ink.In(in) }) {
			continue
		}
		counts := c.explain(func(_, out grid.Grid) int { return out.Histogram()[out.Cells[0]] })
		for _, z := range sizes {
			for _, blankColour := range blankColours {
				for f := range fillings {
					b := bar{size: z, filling: f, ink: ink, background: blankColour}
					if !b.counted() {
						c.try(&b)
						continue
					}
					for _, n := range counts {
						c.try(&bar{z, f, n, c.gapOf(f), ink, blankColour})
					}
				}
			}
		}
	}
}
