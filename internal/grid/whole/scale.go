package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// enlarge turns each cell into a block.
type enlarge struct{ by size }

func (e *enlarge) spell(s *speller) {
	s.text("enlarge:")
	e.by.spell(s)
}

func (e *enlarge) Cost() float64 { return 1 + e.by.cost() }

func (e *enlarge) Apply(g grid.Grid) (grid.Grid, bool) {
	w, h := e.by.w.in(g), e.by.h.in(g)
	return draw(g.W*w, g.H*h, func(x, y int) uint8 { return g.At(x/w, y/h) })
}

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
	plenty  // the main ink of the panels with more than one cell of ink
	digests
)

// summarise turns each panel into a cell.
type summarise struct {
	division division
	size     size
	digest   digest
	ground   role
}

func (m *summarise) spell(s *speller) {
	s.text("summarise:")
	if choice(s, &m.division, []string{"panels", "parts=", "blocks="}); m.division != atLines {
		m.size.spell(s)
	}
	s.text(":")
	choice(s, &m.digest, []string{"majority", "ink", "minority", "middle", "fullest", "plenty"})
	m.ground.spellGround(s)
}

func (m *summarise) Cost() float64 { return 1.5 + m.size.cost() + 0.1*float64(m.digest) }

func (m *summarise) Apply(g grid.Grid) (grid.Grid, bool) {
	var l lattice
	switch w, h := m.size.w.in(g), m.size.h.in(g); {
	case m.division == atLines:
		l = ruled(g)
	case w < 1 || h < 1:
	case m.division == intoParts:
		l = evenly(g, w, h)
	case g.W%w == 0 && g.H%h == 0:
		l = evenly(g, g.W/w, g.H/h)
	}
	ground, most := m.ground.in(g), 0
	for _, r := range l.regions() {
		most = max(most, area(r.box)-histogram(g, r.box)[ground])
	}
	return draw(len(l.columns), len(l.rows), func(x, y int) uint8 {
		box := l.box(x, y)
		counts := histogram(g, box)
		switch ink := area(box) - counts[ground]; {
		case m.digest == majority:
			return mode(&counts, none)
		case m.digest == minority:
			ranked := byFrequency(counts)
			return ranked[len(ranked)-1]
		case m.digest == middle:
			return g.At((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)
		case m.digest == fullest && ink < most, m.digest == plenty && ink < 2:
			return ground
		}
		return mode(&counts, ground)
	})
}

// A surplus is a kind of row or column that squeeze removes.
type surplus uint8

const (
	repeats    surplus = iota // the same as the one before
	duplicates                // the same as any before
	blanks                    // all background
	plain                     // all of one colour
	periods                   // after the first period
	surpluses
)

// squeeze removes rows and columns, optionally after removing the blank ones.
type squeeze struct {
	surplus surplus
	axes    uint8 // both, rows, columns
	trimmed bool
	ground  role
}

func (q *squeeze) spell(s *speller) {
	s.text("omit:")
	choice(s, &q.surplus, []string{"repeated", "duplicate", "blank", "plain", "periodic"})
	s.flag(&q.trimmed, "+blank")
	s.text(":")
	choice(s, &q.axes, []string{"both", "rows", "columns"})
	q.ground.spellGround(s)
}

func (q *squeeze) Cost() float64 { return 1.5 + 0.5*float64(one(q.trimmed)+one(q.axes > 0)) }

func (q *squeeze) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := q.ground.in(g)
	rows, columns := q.kept(g, ground, q.axes == 2), q.kept(transposed.of(g), ground, q.axes == 1)
	return draw(len(columns), len(rows), func(x, y int) uint8 { return g.At(columns[x], rows[y]) })
}

// kept lists the rows that stay.
func (q *squeeze) kept(g grid.Grid, ground uint8, all bool) (kept []int) {
	for y := range g.H {
		row := g.Cells[y*g.W:][:g.W]
		same := func(other int) bool { return slices.Equal(row, g.Cells[other*g.W:][:g.W]) }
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

// A margin says what pad puts round the grid.
type margin uint8

var marginNames = slices.Concat(roleNames[:commonest+1], []string{"edge", "wrap", "reflect"})

const (
	edgeMargin = margin(commonest) + 1 + iota
	wrapMargin
	reflectMargin
)

// pad adds rows and columns on each side.
type pad struct {
	left, top, right, bottom int
	margin                   margin
}

func (p *pad) spell(s *speller) {
	s.text("surround")
	for i, side := range []*int{&p.left, &p.top, &p.right, &p.bottom} {
		s.text(":..."[i : i+1])
		number(s, side, 0, grid.MaxSide)
	}
	s.text(":")
	choice(s, &p.margin, marginNames)
}

func (p *pad) Cost() float64 { return 2 + float64(one(p.left != p.right || p.top != p.bottom)) }

func (p *pad) Apply(g grid.Grid) (grid.Grid, bool) {
	source := func(i, n int) int {
		switch p.margin {
		case edgeMargin:
			return min(max(i, 0), n-1)
		case wrapMargin:
			return mod(i, n)
		case reflectMargin:
			return min(mod(i, 2*n), mod(-1-i, 2*n))
		}
		return i
	}
	colour := min(role(p.margin), commonest).in(g)
	return draw(p.left+g.W+p.right, p.top+g.H+p.bottom, func(x, y int) uint8 {
		if x, y = source(x-p.left, g.W), source(y-p.top, g.H); g.Has(x, y) {
			return g.At(x, y)
		}
		return colour
	})
}

func mod(i, n int) int { return (i%n + n) % n }

func induceScale(c *contest) {
	if c.sameSize {
		return
	}
	for _, by := range c.sizes(ratio) {
		c.try(&enlarge{by})
	}
	if c.shrinks() {
		induceSummary(c)
		return
	}
	growth := func(in, out grid.Grid) image.Point { return image.Pt(out.W-in.W, out.H-in.H) }
	d := growth(c.examples[0].Input, c.examples[0].Output)
	if d.X < 0 || d.Y < 0 || !c.all(func(in, out grid.Grid) bool { return growth(in, out) == d }) {
		return
	}
	for _, left := range slices.Compact([]int{0, d.X / 2, d.X}) {
		for _, top := range slices.Compact([]int{0, d.Y / 2, d.Y}) {
			for _, m := range []margin{margin(c.examples[0].Output.Cells[0]), margin(commonest), edgeMargin, wrapMargin, reflectMargin} {
				c.try(&pad{left, top, d.X - left, d.Y - top, m})
			}
		}
	}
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
			for d := range digests {
				c.try(&summarise{m.division, m.size, d, ground})
			}
		}
		for kind := range surpluses {
			for axes := range uint8(3) {
				c.try(&squeeze{kind, axes, false, ground})
				if kind != blanks && kind != plain {
					c.try(&squeeze{kind, axes, true, ground})
				}
			}
		}
	}
}
