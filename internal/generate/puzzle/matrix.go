package puzzle

import (
	"slices"

	"github.com/likewise/likewise/internal/task"
)

// The numbers of cells in a series, with the missing one.
const shortestSeries, longestSeries = 4, 6

// A table is a matrix or a series while its traits are given laws.
type table struct {
	task.Layout
	cells []state
	// usable are the laws that it may follow, and rivals all those that a person might try.
	usable, rivals []law
	// ruled are the traits that follow a law, and noisy those that vary at random.
	ruled, noisy []*trait
	statements   []statement
}

// missing returns the index of the missing cell, which is most often the last.
func (m *maker) missing(cells int) int {
	if chance(m.rng, 0.7) {
		return cells - 1
	}
	return m.rng.IntN(cells)
}

func (m *maker) newTable(form task.Form, rows, columns int) *table {
	n := rows * columns
	return &table{
		Layout: task.Layout{Form: form, Rows: rows, Columns: columns, Missing: m.missing(n)},
		cells:  slices.Repeat([]state{m.random()}, n),
	}
}

// newCourse returns count lines of a length, where cell gives the index of cell j of line i.
func newCourse(scope string, count, length int, cell func(i, j int) int) course {
	c := course{scope, make([][]int, count)}
	for i := range count {
		for j := range length {
			c.lines[i] = append(c.lines[i], cell(i, j))
		}
	}
	return c
}

func (m *maker) series() (Puzzle, bool) {
	b := m.newTable(task.Series, 1, pick(m.rng, []int{shortestSeries, 5, 5, 5, longestSeries, longestSeries}))
	along := course{"from left to right", [][]int{span(0, b.Columns-1)}}
	// Steps that grow are seen only in an unbroken run of three, and are rare in printed tests.
	mayGrow := b.Columns > shortestSeries && b.Missing == b.Columns-1 && chance(m.rng, 0.3)
	for _, t := range m.traits {
		laws := append(along.steps(t), along.sequences(t)...)
		b.rivals = append(b.rivals, laws...)
		if !t.reference {
			b.usable = append(b.usable, where(laws, func(l law) bool { return l.rules[0] != Growing || mayGrow })...)
		}
	}
	return m.complete(b, m.difficulty)
}

func (m *maker) matrix() (Puzzle, bool) {
	const columns = 3
	rows := pick(m.rng, []int{0, 2, 3, 3, 3, 3, 3})
	if rows == 0 {
		return m.twoByTwo()
	}
	b := m.newTable(task.Matrix, rows, columns)
	main := newCourse("along each row", rows, columns, func(i, j int) int { return i*columns + j })
	other := newCourse("down each column", columns, rows, func(i, j int) int { return j*columns + i })
	if rows == columns && chance(m.rng, 0.25) {
		main, other = other, main
	}
	for _, t := range m.traits {
		laws := slices.Concat(main.steps(t), []law{main.constant(t), other.constant(t)})
		for slope := 1; slope < columns; slope++ {
			diagonals := newCourse(main.scope, columns, rows, func(i, j int) int { return j*columns + (i+slope*j)%columns })
			laws = append(laws, diagonals.eachOnce(t))
		}
		b.rivals = slices.Concat(b.rivals, laws, main.arithmetic(t))
		if rows == columns {
			laws = append(laws, main.arithmetic(t)...) // one whole row would be too little to show an operation
			b.rivals = slices.Concat(b.rivals, other.steps(t), other.arithmetic(t))
		}
		// Poses of unlike outlines cannot be compared, so both keep to laws that stay within one line.
		if t.reference || t.rule == Turn {
			laws = where(laws, func(l law) bool { return l.rules[0] == Step })
		}
		b.usable = append(b.usable, laws...)
	}
	points := m.difficulty
	if points > 1 && rows == columns && !m.Clear && chance(m.rng, 0.25) && m.addNoise(b) {
		points--
	}
	return m.complete(b, points, m.decorations(main)...)
}

// decorations returns laws that are too plain to add to the difficulty: they give each line its own outline.
func (m *maker) decorations(c course) (laws []law) {
	for _, t := range m.traits {
		if t.rule == Shape && chance(m.rng, 0.7) {
			laws = append(laws, c.constant(t))
		}
	}
	return laws
}

// addNoise makes a fill or a line vary by no law. All the choices then agree in it.
func (m *maker) addNoise(b *table) bool {
	candidates := where(m.traits, func(t *trait) bool { return (t.rule == Fill || t.rule == Line) && len(t.levels) > 2 })
	if candidates == nil {
		return false
	}
	t := pick(m.rng, candidates)
	for i, s := range b.cells {
		b.cells[i] = s.with(t, pick(m.rng, t.levels))
	}
	b.noisy = append(b.noisy, t)
	return true
}

// complete gives the table laws that are worth the points, then those of the extra laws that fit, and makes the puzzle.
func (m *maker) complete(b *table, points int, extra ...law) (p Puzzle, ok bool) {
	for points > 0 {
		candidates := where(b.usable, func(l law) bool { return b.isFree(l.trait) && m.allows(l.statement, points) })
		if m.progressive && len(b.ruled) == 0 {
			candidates = where(candidates, func(l law) bool { return l.rules[0] != Constant && l.rules[0] != Alternation })
		}
		if candidates == nil {
			return p, false
		}
		l := pickByRule(m.rng, candidates)
		if !m.impose(b, l) {
			return p, false
		}
		points -= l.points
	}
	required := len(b.statements)
	for _, l := range extra {
		if b.isFree(l.trait) && m.impose(b, l) {
			b.statements[len(b.statements)-1].rules = nil
		}
	}
	figures, ok := m.figures(b.cells...)
	if !ok || b.isDull(required) || !m.showsLaws(b) {
		return p, false
	}
	for _, t := range b.noisy {
		b.statements = append(b.statements, statement{clause: t.name + " does not matter"})
	}
	p.Layout, p.Cells = b.Layout, slices.Delete(figures, b.Missing, b.Missing+1)
	p.explain(b.statements)
	question := slices.Delete(slices.Clone(b.cells), b.Missing, b.Missing+1)
	return p, m.offer(&p, b.cells[b.Missing], question, nil, b.ruled, m.except(slices.Concat(b.ruled, b.noisy)))
}

func (b *table) isFree(t *trait) bool {
	return !slices.Contains(b.ruled, t) && !slices.Contains(b.noisy, t)
}

// isDull reports whether the puzzle is harder than 1 in name only, since its laws all repeat the same figures.
func (b *table) isDull(laws int) bool {
	copies := where(b.cells, func(s state) bool { return slices.Equal(s, b.cells[b.Missing]) })
	return laws > 1 && len(copies) > 1
}

// impose makes a trait follow a law, unless some rival would then allow another level in the missing cell.
func (m *maker) impose(b *table, l law) bool {
	const tries = 3
	for range tries {
		levels := m.sample(l, len(b.cells))
		if levels == nil {
			return false
		}
		if b.determines(l.trait, levels) {
			for i, s := range b.cells {
				b.cells[i] = s.with(l.trait, levels[i])
			}
			b.ruled, b.statements = append(b.ruled, l.trait), append(b.statements, l.statement)
			return true
		}
	}
	return false
}

func (b *table) determines(t *trait, levels []int) bool {
	rivals, other := where(b.rivals, func(l law) bool { return l.trait == t }), slices.Clone(levels)
	for _, level := range t.levels {
		other[b.Missing] = level
		if level != levels[b.Missing] && slices.ContainsFunc(rivals, func(l law) bool { return l.holds(other) }) {
			return false
		}
	}
	return true
}

// showsLaws reports whether each cell would look different with the level that a ruled trait has in the next.
func (m *maker) showsLaws(b *table) bool {
	for i, s := range b.cells {
		shown, next := newProof(m.draw(s)), b.cells[(i+1)%len(b.cells)]
		for _, t := range b.ruled {
			if t.in(next) != t.in(s) && shown.resembles(newProof(m.draw(s.with(t, t.in(next))))) {
				return false
			}
		}
	}
	return true
}
