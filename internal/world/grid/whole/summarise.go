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

// A digest makes one colour of a panel.
type digest uint8

const (
	majority digest = iota
	mainInk         // the commonest colour other than the background
	minority
	middle
	fullest // the main ink of the panels with most ink, and the background elsewhere
	inkOver // the main ink of the panels with more ink than a threshold
)

// summarise turns each panel into a cell.
type summarise struct {
	division  division
	size      size
	digest    digest
	threshold int // for inkOver
	ground    grid.Role
}

func (m *summarise) spell(s *speller) {
	s.text("summarise:")
	choice(s, &m.division, []string{"panels", "parts=", "blocks="})
	if m.division != atLines {
		m.size.spell(s)
	}
	s.text(":")
	choice(s, &m.digest, []string{"majority", "ink", "minority", "middle", "fullest", "ink-over="})
	if m.digest == inkOver {
		number(s, &m.threshold, 1, grid.MaxSide*grid.MaxSide)
	}
	s.ground(&m.ground)
}

func (m *summarise) Cost() float64 { return 1.5 + m.size.cost() + 0.1*float64(m.digest) }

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

// fitThreshold returns the most ink in a panel that an example turns into background.
func (m *summarise) fitThreshold(examples []grid.Pair) (most int) {
	for _, e := range examples {
		l, ground := m.panels(e.Input), m.ground.In(e.Input)
		if l.Size() != e.Output.Size() {
			return 0
		}
		for i, r := range l.Regions() {
			if e.Output.Cells[i] == ground {
				most = max(most, inkCells.of(e.Input, r, ground))
			}
		}
	}
	return most
}

func (m *summarise) Apply(g grid.Grid) (grid.Grid, bool) {
	l := m.panels(g)
	ground, most := m.ground.In(g), 0
	for _, r := range l.Regions() {
		most = max(most, grid.Area(r.Box)-g.HistogramIn(r.Box)[ground])
	}
	return grid.Draw(len(l.Columns), len(l.Rows), func(x, y int) uint8 {
		box := l.Box(x, y)
		counts := g.HistogramIn(box)
		switch ink := grid.Area(box) - counts[ground]; {
		case m.digest == majority:
			return counts.Commonest()
		case m.digest == minority:
			return counts.Rarest()
		case m.digest == middle:
			return g.At((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)
		case m.digest == fullest && ink < most, m.digest == inkOver && ink <= m.threshold:
			return ground
		}
		return counts.CommonestBut(ground)
	})
}

// A surplus is a kind of row or column that omit removes.
type surplus uint8

const (
	repeats    surplus = iota // the same as the one before
	duplicates                // the same as any before
	blanks                    // all background
	plain                     // all of one colour
	periods                   // after the first period
	surpluses
)

const (
	bothAxes = iota
	onlyRows
	onlyColumns
)

// omit removes rows and columns, optionally after removing the blank ones.
type omit struct {
	surplus surplus
	axes    uint8
	trimmed bool
	ground  grid.Role
}

func (q *omit) spell(s *speller) {
	s.text("omit:")
	choice(s, &q.surplus, []string{"repeated", "duplicate", "blank", "plain", "periodic"})
	s.flag(&q.trimmed, "+blank")
	s.text(":")
	choice(s, &q.axes, []string{"both", "rows", "columns"})
	s.ground(&q.ground)
}

func (q *omit) Cost() float64 { return 1.5 + 0.5*float64(count(q.trimmed)+count(q.axes != bothAxes)) }

func (q *omit) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := q.ground.In(g)
	rows, columns := q.kept(g, ground, q.axes == onlyColumns), q.kept(grid.Transpose.Of(g), ground, q.axes == onlyRows)
	return grid.Draw(len(columns), len(rows), func(x, y int) uint8 { return g.At(columns[x], rows[y]) })
}

// kept lists the rows that stay.
func (q *omit) kept(g grid.Grid, ground uint8, all bool) (kept []int) {
	for y := range g.H {
		row := g.Row(y)
		same := func(other int) bool { return slices.Equal(row, g.Row(other)) }
		uniform := slices.Equal(row[1:], row[:g.W-1])
		switch {
		case all:
		case uniform && (q.surplus == plain || row[0] == ground && (q.trimmed || q.surplus == blanks)),
			q.surplus == repeats && kept != nil && same(kept[len(kept)-1]),
			q.surplus == duplicates && slices.ContainsFunc(kept, same):
			continue
		case q.surplus == periods && kept != nil && slices.Equal(g.Cells[y*g.W:], g.Cells[kept[0]*g.W:][:(g.H-y)*g.W]):
			return kept
		}
		kept = append(kept, y)
	}
	return kept
}

func induceSummary(c *contest) {
	ways := []summarise{{division: atLines}}
	for _, z := range c.sizes(func(in, out int) int { return ratio(out, in) }) {
		ways = append(ways, summarise{division: intoBlocks, size: z})
	}
	if w, h, ok := c.fixedSize(); ok {
		ways = append(ways, summarise{division: intoParts, size: size{quantity{n: w}, quantity{n: h}}})
	}
	for _, ground := range c.grounds() {
		for _, m := range ways {
			m.ground = ground
			for d := range inkOver {
				c.try(&summarise{m.division, m.size, d, 0, ground})
			}
			if threshold := m.fitThreshold(c.examples); threshold > 0 {
				c.try(&summarise{m.division, m.size, inkOver, threshold, ground})
			}
		}
		for kind := range surpluses {
			for axes := range uint8(3) {
				c.try(&omit{kind, axes, false, ground})
				if kind != blanks && kind != plain {
					c.try(&omit{kind, axes, true, ground})
				}
			}
		}
	}
}
