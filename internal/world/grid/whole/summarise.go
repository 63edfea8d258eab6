package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A division says how summarise finds its panels.
type division uint8

const (
	atLines division = iota
	intoParts
	intoBlocks
)

// A reduction is a way to turn a panel into one colour.
type reduction uint8

const (
	majority reduction = iota
	mainInk            // the commonest colour other than the background
	minority
	middle
	fullest // like mainInk in the panels with the most foreground, and background in the others
	inkOver // like mainInk in the panels with more foreground cells than a threshold, and background in the others
)

// summarise turns each panel into a cell.
type summarise struct {
	division   division
	size       size
	reduction  reduction
	threshold  int // for inkOver
	background grid.Role
}

func (m *summarise) describe(s *syntax) {
	s.text("summarise:")
	enum(s, &m.division, []string{"panels", "parts=", "blocks="})
	if m.division != atLines {
		m.size.describe(s)
	}
	s.text(":")
	enum(s, &m.reduction, []string{"majority", "ink", "minority", "middle", "fullest", "ink-over="})
	if m.reduction == inkOver {
		number(s, &m.threshold, 1, grid.MaxSide*grid.MaxSide)
	}
	s.background(&m.background)
}

func (m *summarise) Cost() float64 { return 1.5 + m.size.cost() + 0.1*float64(m.reduction) }

func (m *summarise) panels(g grid.Grid) grid.Lattice {
	switch w, h := m.size.w.in(g), m.size.h.in(g); {
	case m.division == atLines:
		return ruled(g)
	case w < 1 || h < 1:
	case m.division == intoParts:
		return evenly(g, w, h)
	case g.W%w == 0 && g.H%h == 0:
		return evenly(g, g.W/w, g.H/h)
	}
	return grid.Lattice{}
}

// fitThreshold returns the most foreground cells in any panel that an example turns into background.
func (m *summarise) fitThreshold(examples []grid.Pair) (most int) {
	for _, e := range examples {
		l, background := m.panels(e.Input), m.background.In(e.Input)
		if l.Size() != e.Output.Size() {
			return 0
		}
		for i, r := range l.Regions() {
			if e.Output.Cells[i] == background {
				most = max(most, foregroundCells.of(e.Input, r, background))
			}
		}
	}
	return most
}

func (m *summarise) Apply(g grid.Grid) (grid.Grid, bool) {
	l := m.panels(g)
	background, most := m.background.In(g), 0
	for _, r := range l.Regions() {
		most = max(most, grid.Area(r.Box)-g.HistogramIn(r.Box)[background])
	}
	return grid.Draw(len(l.Columns), len(l.Rows), func(x, y int) uint8 {
		box := l.Box(x, y)
		counts := g.HistogramIn(box)
		switch ink := grid.Area(box) - counts[background]; {
		case m.reduction == majority:
			return counts.Commonest()
		case m.reduction == minority:
			return counts.Rarest()
		case m.reduction == middle:
			return g.At((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)
		case m.reduction == fullest && ink < most, m.reduction == inkOver && ink <= m.threshold:
			return background
		}
		return counts.CommonestBut(background)
	})
}

// A lineKind is a kind of row or column that omit removes.
type lineKind uint8

const (
	repeats      lineKind = iota // the same as the one before
	duplicates                   // the same as any before
	blanks                       // all background
	uniformLines                 // all of one colour
	periods                      // after the first period
	lineKinds
)

const (
	bothAxes = iota
	onlyRows
	onlyColumns
)

// omit removes rows and columns, optionally after removing the blank ones.
type omit struct {
	lineKind   lineKind
	axes       uint8
	trimmed    bool
	background grid.Role
}

func (o *omit) describe(s *syntax) {
	s.text("omit:")
	enum(s, &o.lineKind, []string{"repeated", "duplicate", "blank", "plain", "periodic"})
	s.flag(&o.trimmed, "+blank")
	s.text(":")
	enum(s, &o.axes, []string{"both", "rows", "columns"})
	s.background(&o.background)
}

func (o *omit) Cost() float64 {
	return 1.5 + 0.5*float64(grid.OneIf(o.trimmed)+grid.OneIf(o.axes != bothAxes))
}

func (o *omit) Apply(g grid.Grid) (grid.Grid, bool) {
	background := o.background.In(g)
	rows, columns := o.kept(g, background, o.axes == onlyColumns), o.kept(grid.Transpose.Of(g), background, o.axes == onlyRows)
	return grid.Draw(len(columns), len(rows), func(x, y int) uint8 { return g.At(columns[x], rows[y]) })
}

// kept lists the rows that omit keeps, or every row if all is set.
func (o *omit) kept(g grid.Grid, background uint8, all bool) (kept []int) {
	for y := range g.H {
		row := g.Row(y)
		same := func(other int) bool { return slices.Equal(row, g.Row(other)) }
		uniform := slices.Equal(row[1:], row[:g.W-1])
		switch {
		case all:
		case uniform && (o.lineKind == uniformLines || row[0] == background && (o.trimmed || o.lineKind == blanks)),
			o.lineKind == repeats && kept != nil && same(kept[len(kept)-1]),
			o.lineKind == duplicates && slices.ContainsFunc(kept, same):
			continue
		case o.lineKind == periods && kept != nil && slices.Equal(g.Cells[y*g.W:], g.Cells[kept[0]*g.W:][:(g.H-y)*g.W]):
			return kept
		}
		kept = append(kept, y)
	}
	return kept
}

func induceSummary(c *collector) {
	ways := []summarise{{division: atLines}}
	for _, z := range c.sizes(func(in, out int) int { return ratio(out, in) }) {
		ways = append(ways, summarise{division: intoBlocks, size: z})
	}
	if w, h, ok := c.fixedSize(); ok {
		ways = append(ways, summarise{division: intoParts, size: size{quantity{n: w}, quantity{n: h}}})
	}
	for _, background := range c.backgrounds() {
		for _, m := range ways {
			m.background = background
			for d := range inkOver {
				c.try(&summarise{m.division, m.size, d, 0, background})
			}
			if threshold := m.fitThreshold(c.examples); threshold > 0 {
				c.try(&summarise{m.division, m.size, inkOver, threshold, background})
			}
		}
		for kind := range lineKinds {
			for axes := range uint8(3) {
				c.try(&omit{kind, axes, false, background})
				if kind != blanks && kind != uniformLines {
					c.try(&omit{kind, axes, true, background})
				}
			}
		}
	}
}
