package whole

import "github.com/likewise/likewise/internal/world/grid"

// extend is the rule "continue". It continues a repeating pattern to a new size, or over a blank margin.
type extend struct {
	size   size
	scaled bool // the size is a multiple of the grid's
	margin bool // rows and columns of one colour at the right and bottom are not part of the pattern
}

func (e *extend) describe(s *syntax) {
	s.text("continue:")
	s.flag(&e.scaled, "times=")
	e.size.describe(s)
	s.flag(&e.margin, ":over-margin")
}

func (e *extend) Cost() float64 { return 2 + e.size.cost() + grid.CostIf(e.margin, 0.5) }

func (e *extend) Apply(g grid.Grid) (grid.Grid, bool) {
	w, h, known := e.size.w.in(g), e.size.h.in(g), g.Bounds()
	if e.scaled {
		w, h = w*g.W, h*g.H
	}
	if e.margin {
		last := g.Cells[len(g.Cells)-1]
		known.Max = g.ForegroundBox(last).Max
	}
	part, ok := g.Crop(known)
	if !ok {
		return g, false
	}
	across, down := period(grid.Transpose.Of(part)), period(part)
	canvas, ok := grid.Draw(w, h, func(x, y int) uint8 {
		if part.Has(x, y) {
			return part.At(x, y)
		}
		return grid.None
	})
	if !ok {
		return g, false
	}
	// If the pattern has no period along an axis that grows, it may still repeat diagonally, so look for any shift.
	if w > part.W && across == part.W || h > part.H && down == part.H {
		ip := newInpainter(canvas)
		motions := ip.motions(shifts)
		if !ip.fill(motions[:min(len(motions), 2)]) {
			canvas = canvas.Replaced(grid.None, grid.Commonest.In(g))
		}
		return canvas, len(motions) > 0
	}
	return grid.Draw(w, h, func(x, y int) uint8 { return part.At(x%across, y%down) })
}

// period returns the least vertical shift under which the grid matches itself, or its height.
func period(g grid.Grid) int {
	p := 1
	for p < g.H && string(g.Cells[p*g.W:]) != string(g.Cells[:(g.H-p)*g.W]) {
		p++
	}
	return p
}

// vote removes noise from a pattern: it gives each cell the commonest colour among the cells that should equal it.
type vote struct {
	over       uint8 // which cells those are: one of the constants below
	inks       bool  // only background cells change, to any foreground that their repeats have
	background grid.Role
}

const (
	overLattice = iota
	overPanels
	overMirrors
)

func (v *vote) describe(s *syntax) {
	s.text("vote:")
	enum(s, &v.over, []string{"lattice", "panels", "mirrors"})
	s.flag(&v.inks, ":ink-wins")
	s.background(&v.background)
}

func (v *vote) Cost() float64 { return 2 }

func (v *vote) Apply(g grid.Grid) (grid.Grid, bool) {
	background := v.background.In(g)
	// Cells with the same column class and row class are repeats of one another.
	columns, rows := v.classes(grid.Transpose.Of(g)), v.classes(g)
	votes := make([]grid.Histogram, len(g.Cells))
	for i, colour := range g.Cells {
		votes[rows[i/g.W]*g.W+columns[i%g.W]][colour]++
	}
	return grid.Draw(g.W, g.H, func(x, y int) uint8 {
		counts := &votes[rows[y]*g.W+columns[x]]
		best, own := counts.Commonest(), g.At(x, y)
		switch {
		case v.inks && own == background:
			return counts.CommonestBut(background)
		case v.inks || counts[best] == counts[own]:
			return own
		}
		return best
	})
}

// classes returns, for each row, the first row of which it is a repeat.
func (v *vote) classes(g grid.Grid) []int {
	classes, p := make([]int, g.H), g.H
	if v.over == overLattice {
		p = noisyPeriod(g)
	}
	for y := range classes {
		classes[y] = y % p
		if v.over == overMirrors {
			classes[y] = min(y, g.H-1-y)
		}
	}
	if v.over == overPanels {
		spans := ruled(g).Rows
		for _, s := range spans {
			for y := s.Lo; y < s.Hi; y++ {
				classes[y] = y - s.Lo + spans[0].Lo
			}
		}
	}
	return classes
}

// noisyPeriod returns the vertical period of a pattern with noise, or the grid's height if it has none.
func noisyPeriod(g grid.Grid) int {
	// The share of cells that differ under a shift must be below these fractions:
	const (
		belowChance = 0.7  // of the share that would differ by chance
		belowBest   = 0.75 // of the share under any shorter shift that passed, since multiples of a period do as well as it
	)
	counts := g.Histogram()
	chance := 1.0 // that two cells differ
	for _, n := range counts {
		chance -= float64(n*n) / float64(len(g.Cells)*len(g.Cells))
	}
	best, least := g.H, belowChance*chance
	for p := 1; p <= g.H/2; p++ {
		rest := grid.Grid{Cells: g.Cells[p*g.W:]}
		if rate := float64(grid.Differences(rest, g)) / float64(len(rest.Cells)); rate < least {
			best, least = p, belowBest*rate
		}
	}
	return best
}

func inducePeriodic(c *collector) {
	if c.sameSize {
		for _, background := range c.backgrounds() {
			for over := range uint8(3) {
				c.try(&vote{over, true, background})
			}
		}
		for over := range uint8(3) {
			c.try(&vote{over, false, grid.Commonest})
		}
		hasMargin := func(in, _ grid.Grid) bool { return in.ForegroundBox(in.Cells[len(in.Cells)-1]).Max != in.Size() }
		if c.all(hasMargin) {
			c.try(&extend{size{quantity{n: 1}, quantity{n: 1}}, true, true})
		}
		return
	}
	if !c.all(func(in, out grid.Grid) bool { return out.W >= in.W && out.H >= in.H }) {
		return
	}
	try := func(sizes []size, scaled bool) {
		for _, z := range sizes {
			c.try(&extend{z, scaled, false})
			c.try(&extend{z, scaled, true})
		}
	}
	try(c.sizes(outputLength), false)
	try(c.sizes(ratio), true)
}
