package puzzle

import (
	"slices"
	"strings"
)

// A law says how one trait runs along some lines of a matrix, or along a series.
type law struct {
	statement
	trait *trait
	// lines has the indexes of the cells of each row, column or diagonal.
	lines [][]int
	// free is the number of cells that start each line, and next gives each later level from those before it.
	free int
	next func(before []int) int
}

// holds reports whether the trait's levels in all the cells obey the law.
func (l law) holds(levels []int) bool {
	var buffer [longestSeries]int
	for _, line := range l.lines {
		before := buffer[:0]
		for i, cell := range line {
			if i >= l.free && l.next(before) != levels[cell] {
				return false
			}
			before = append(before, levels[cell])
		}
	}
	return true
}

// A course is a set of parallel lines, and the words for it.
type course struct {
	scope string
	lines [][]int
}

func (c course) law(t *trait, points int, clause string, free int, next func([]int) int, rules ...Rule) law {
	return law{statement{rules, points, c.scope, clause}, t, c.lines, free, next}
}

func last(before []int) int { return before[len(before)-1] }

func (c course) constant(t *trait) law {
	return c.law(t, 1, t.name+" stays the same", 1, last, Constant, t.rule)
}

// eachOnce is the law of a Latin square, which with three columns is always constant along diagonals.
func (c course) eachOnce(t *trait) law {
	clause := t.name + " takes each of three values once"
	if noun, ok := strings.CutSuffix(strings.TrimPrefix(t.name, "the "), " of "+t.subject); ok {
		clause = t.subject + " appears once in each of three " + noun + "s"
	}
	return c.law(t, 1, clause, 1, last, EachOnce, t.rule)
}

// steps returns a law for each move that can be made again and again.
func (c course) steps(t *trait) (laws []law) {
	for _, mv := range t.moves {
		if t.scale != nominal && mv.rule != Add && mv.rule != Remove {
			next := func(before []int) int { return mv.apply(last(before)) }
			laws = append(laws, c.law(t, mv.points(), mv.clause+" each time", 1, next, Step, mv.rule))
		}
	}
	return laws
}

// operations are the ways in which two cells give a third. The trait's subject, or for a number its name, starts the clause.
var operations = []struct {
	rule   Rule
	scale  scale
	points int
	clause string
	apply  func(a, b int) int
}{
	{Sum, number, 2, " in the third figure is that in the first plus that in the second", func(a, b int) int { return a + b }},
	{Difference, number, 2, " in the third figure is that in the first minus that in the second", func(a, b int) int { return a - b }},
	{Union, set, 1, " of the first two figures are put together in the third", func(a, b int) int { return a | b }},
	{Difference, set, 2, " of the second figure are taken from the first to leave the third", func(a, b int) int { return a &^ b }},
	{Intersection, set, 2, " that are in both of the first two figures make the third", func(a, b int) int { return a & b }},
	{Xor, set, 2, " that are in just one of the first two figures make the third", func(a, b int) int { return a ^ b }},
}

// arithmetic returns a law for each operation that suits the trait.
func (c course) arithmetic(t *trait) (laws []law) {
	subject := t.subject
	if t.scale == number {
		subject = t.name
	}
	for _, op := range operations {
		if op.scale == t.scale {
			next := func(before []int) int { return op.apply(before[0], before[1]) }
			laws = append(laws, c.law(t, op.points, subject+op.clause, 2, next, op.rule, t.rule))
		}
	}
	return laws
}

// sequences returns the laws that need a long line: steps that grow, and levels that take turns.
func (c course) sequences(t *trait) (laws []law) {
	for _, mv := range where(t.moves, func(mv move) bool { return mv.unit }) {
		next := func(before []int) int {
			level := last(before)
			for range before {
				level = mv.apply(level)
			}
			return level
		}
		laws = append(laws, c.law(t, 2, mv.clause+", then twice as far, then three times as far and so on", 1, next, Growing, mv.rule))
	}
	if t.rule == Stretch { // width and height are not seen apart unless they change steadily
		return laws
	}
	for period, clause := range []string{2: " switches back and forth", 3: " repeats every three figures"} {
		if clause != "" && len(c.lines[0]) >= period+3 { // the repeat is seen twice before it is asked for
			next := func(before []int) int { return before[len(before)-period] }
			laws = append(laws, c.law(t, period-1, t.name+clause, period, next, Alternation, t.rule))
		}
	}
	return laws
}

// sample returns random levels for all the cells that obey the law and show it well, or nil.
func (m *maker) sample(l law, cells int) []int {
	levels := make([]int, cells)
	var ends []int // a line that ended like another could be copied from it
	for _, line := range l.lines {
		run := m.sampleLine(l, len(line), ends)
		if run == nil && l.rules[0] == Step { // a short scale leaves a step no choice
			run = m.sampleLine(l, len(line), nil)
		}
		if run == nil {
			return nil
		}
		for i, cell := range line {
			levels[cell] = run[i]
		}
		ends = append(ends, last(run))
	}
	return levels
}

func (l law) isConstant() bool { return l.rules[0] == Constant || l.rules[0] == EachOnce }

// sampleLine returns the levels of one line, which does not end with any of the taken ones, or nil.
func (m *maker) sampleLine(l law, length int, taken []int) []int {
	const tries = 40
	for range tries {
		var run []int
		for len(run) < l.free {
			run = append(run, pick(m.rng, l.trait.levels))
		}
		for len(run) < length && l.trait.has(last(run)) {
			run = append(run, l.next(run))
		}
		// Neighbours differ, and the result of an operation differs from both its operands.
		varies := len(slices.Compact(slices.Clone(run))) == length && (length != 3 || l.free == 1 || distinct(run))
		if l.trait.has(last(run)) && !slices.Contains(taken, last(run)) && (varies || l.isConstant()) {
			return run
		}
	}
	return nil
}
