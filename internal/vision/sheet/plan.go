package sheet

import (
	"math"
	"strings"
)

// A plan is how a puzzle is laid out. The puzzles of one page tend to share theirs.
type plan struct {
	// These are for the question and the choices.
	rows, columns [2]int
	framed        [2]bool
	beside        bool
}

func (l layout) plan() (p plan) {
	for i, b := range [...]*block{l.question, l.choices} {
		if b != nil {
			p.rows[i], p.columns[i], p.framed[i] = b.rows(), b.columns, b.framed
		}
	}
	p.beside = l.question != nil && l.choices != nil && gapAlong(vertical, l.question.box, l.choices.box) < 0
	return p
}

// byPlan divides layouts into those that have one plan, and keeps their order.
func byPlan(layouts []layout) (sets [][]layout) {
	index := map[plan]int{}
	for _, l := range layouts {
		p := l.plan()
		if _, known := index[p]; !known {
			index[p] = len(sets)
			sets = append(sets, nil)
		}
		sets[index[p]] = append(sets[index[p]], l)
	}
	return sets
}

// repeats reports whether a layout has the plan, the first label and the size of figures of another, and is in line
// with it. Their rows may differ in length, or it would pay to leave a figure out.
func (l layout) repeats(other layout) bool {
	const mostRatio = 1.3
	own, others := l.plan(), other.plan()
	own.columns = others.columns
	a, b := l.blocks()[0], other.blocks()[0]
	if own != others || max(a.room, b.room) > mostRatio*min(a.room, b.room) {
		return false
	}
	if first, second := l.firstLabel(), other.firstLabel(); first != second && first != "" && second != "" {
		return false
	}
	shift := a.box.Min.Sub(b.box.Min)
	return min(math.Abs(float64(shift.X)), math.Abs(float64(shift.Y)), offset(horizontal, a.box, b.box)) <= a.room/2
}

func (l layout) firstLabel() string {
	if l.choices == nil || l.choices.labels().texts == nil {
		return ""
	}
	return strings.ToLower(l.choices.labels().texts[0])
}
