package puzzle

import (
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// A proportion says that a is to b as c is to d.
type proportion struct {
	a, b, c, d state
	changes    []change
}

func (m *maker) analogy() (Puzzle, bool) {
	p, abc, ok := m.proportion("")
	p.Inputs, p.Outputs, p.Queries = abc[0:1:1], abc[1:2:2], abc[2:]
	return p, ok
}

// twoByTwo is an analogy laid out as a matrix, with any corner missing.
func (m *maker) twoByTwo() (Puzzle, bool) {
	missing := m.missing(4)
	p, abc, ok := m.proportion([]string{"from right to left", "from left to right"}[missing%2])
	p.Layout = task.Layout{Form: task.Matrix, Rows: 2, Columns: 2, Missing: missing}
	for cell := range 4 {
		if cell != missing {
			p.Cells = append(p.Cells, abc[cell^missing^3]) // flips the rows and columns that take d to the missing cell
		}
	}
	return p, ok
}

// proportion returns a puzzle that lacks only its question, and the three figures of that.
func (m *maker) proportion(scope string) (p Puzzle, abc [3]figure.Figure, ok bool) {
	all := m.changes()
	q := proportion{changes: m.pickChanges(all)}
	if q.changes == nil || !m.pickLevels(&q) || q.hasRival(all) || q.differsDownwards(m.traits) {
		return p, abc, false
	}
	figures, ok := m.figures(q.a, q.b, q.c, q.d)
	if !ok || !allDiffer(figures) || !m.showsEach(q) || m.hasSymmetry(q) {
		return p, abc, false
	}
	var ruled []*trait
	var statements []statement
	for _, c := range q.changes {
		c.scope = scope
		ruled, statements = append(ruled, c.traits...), append(statements, c.statement)
	}
	p.explain(statements)
	ok = m.offer(&p, q.d, []state{q.a, q.b, q.c}, q.arguable(), ruled, m.except(ruled))
	return p, [3]figure.Figure(figures), ok
}

// pickChanges returns changes of different traits whose points add up to the difficulty, or nil.
func (m *maker) pickChanges(candidates []change) (picked []change) {
	for points := m.difficulty; points > 0; {
		candidates = where(candidates, func(c change) bool { return m.allows(c.statement, points) })
		if candidates == nil {
			return nil
		}
		next := pickByRule(m.rng, candidates)
		picked, points = append(picked, next), points-next.points
		taken := func(t *trait) bool { return slices.Contains(next.traits, t) }
		candidates = where(candidates, func(c change) bool { return !slices.ContainsFunc(c.traits, taken) })
	}
	return picked
}

// pickLevels finds states that every change alters. The example and the query differ in their outlines, where
// the changes allow, and now and then in other traits.
func (m *maker) pickLevels(q *proportion) bool {
	q.a, q.c = m.random(), m.random()
	for _, t := range m.traits {
		switch {
		case t.rule == Shape || t.rule == Sides:
			q.c[t.index] = pick(m.rng, where(t.levels, func(level int) bool { return level != t.in(q.a) }))
		case t.scale != set && chance(m.rng, 0.65):
			q.c[t.index] = t.in(q.a)
		}
	}
	for _, c := range q.changes {
		if !m.suit(c, q.a, nil) || !m.suit(c, q.c, q.a) {
			return false
		}
	}
	q.b, q.d = applyAll(q.changes, q.a), applyAll(q.changes, q.c)
	return true
}

// suit sets the levels of a change's traits in s so that it alters them. A change between traits must meet other
// levels than it did in the example, or it could be read as putting one fixed level in place of another.
func (m *maker) suit(c change, s, example state) bool {
	const tries = 60
	for range tries {
		for _, t := range c.traits {
			s[t.index] = pick(m.rng, t.levels)
		}
		next := c.apply(s)
		repeats := func(t *trait) bool { return example != nil && t.in(s) == t.in(example) }
		stays := func(t *trait) bool { return t.in(s) == t.in(next) && (t == c.traits[0] || c.rules[0] != Link) }
		if next != nil && !slices.ContainsFunc(c.traits, stays) && (len(c.traits) == 1 || !slices.ContainsFunc(c.traits, repeats)) {
			return true
		}
	}
	return false
}

func applyAll(changes []change, s state) state {
	for _, c := range changes {
		s = c.apply(s)
	}
	return s
}

// hasRival reports whether some other change explains what happens to its traits in the example, but not in the query.
func (q proportion) hasRival(all []change) bool {
	return slices.ContainsFunc(all, func(rival change) bool {
		a, b, c, d := rival.read(q.a), rival.read(q.b), rival.read(q.c), rival.read(q.d)
		if slices.Equal(a, b) || !slices.Equal(rival.levels(a), b) {
			return false
		}
		other := rival.levels(c)
		return !slices.Contains(other, none) && !slices.Equal(other, d)
	})
}

// arguable returns the answers under readings that are not changes of the design, yet fit the example: a link
// as "it always becomes that", and a change of number as any difference or ratio.
func (q proportion) arguable() (answers []state) {
	for _, made := range q.changes {
		t := made.traits[0]
		a, b, c := t.in(q.a), t.in(q.b), t.in(q.c)
		if made.rules[0] == Link {
			answers = append(answers, q.d.with(t, b))
		}
		if t.scale == number {
			answers = append(answers, q.d.with(t, c+b-a))
			if c*b%a == 0 {
				answers = append(answers, q.d.with(t, c*b/a))
			}
		}
	}
	return answers
}

// differsDownwards reports whether a number goes from a to c by a move that does not take b to d.
func (q proportion) differsDownwards(traits []*trait) bool {
	for _, t := range traits {
		for _, mv := range t.moves {
			if t.scale == number && mv.rule == Copy && mv.apply(t.in(q.a)) == t.in(q.c) && mv.apply(t.in(q.b)) != t.in(q.d) {
				return true
			}
		}
	}
	return false
}

// without returns the changes but for the one at index i.
func (q proportion) without(i int) []change { return slices.Delete(slices.Clone(q.changes), i, i+1) }

// showsEach reports whether each change makes a visible difference, both to the example and to the query.
func (m *maker) showsEach(q proportion) bool {
	for i := range q.changes {
		rest := q.without(i)
		if alike(m.draw(applyAll(rest, q.a)), m.draw(q.b)) || alike(m.draw(applyAll(rest, q.c)), m.draw(q.d)) {
			return false
		}
	}
	return true
}

// isometries are the turns and flips of a square panel.
var isometries = []geom.Matrix{
	geom.Rotation(90), geom.Rotation(180), geom.Rotation(270),
	geom.Reflection(0), geom.Reflection(45), geom.Reflection(90), geom.Reflection(135),
}

// hasSymmetry reports whether a turn or flip of the whole figure could stand for one of the changes, or
// for all, in the example but not in the query.
func (m *maker) hasSymmetry(q proportion) bool {
	b, d := newProof(m.draw(q.b)), newProof(m.draw(q.d))
	kept := [][]change{nil}
	for i := 0; i < len(q.changes) && len(q.changes) > 1; i++ {
		kept = append(kept, q.without(i))
	}
	for _, changes := range kept {
		a, c := m.draw(applyAll(changes, q.a)), m.draw(applyAll(changes, q.c))
		for _, pose := range isometries {
			if b.resembles(newProof(transformed(a, pose, 1))) && !d.resembles(newProof(transformed(c, pose, 1))) {
				return true
			}
		}
	}
	return false
}
