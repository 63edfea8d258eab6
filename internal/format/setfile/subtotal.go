package setfile

import (
	"slices"

	"github.com/likewise/likewise/internal/format/table"
)

// removeSubtotals leaves out the rows that have their set's id and add up its other rows, such as "A17,Subtotal,31".
// An object may have such a name too, so all the rows that end a set with one must add up.
func (b *body) removeSubtotals() {
	var subtotals []table.Row
	addsUp, holdsAnswer := false, false
	for _, set := range b.adjacentSets() {
		others, last := set[:len(set)-1], set[len(set)-1]
		label := slices.IndexFunc(last.Cells, func(cell string) bool { return cell != last.Cell(b.id) && table.IsTotal(cell) })
		if label < 0 || label == b.answer {
			continue
		}
		differs := func(i int) bool { return table.IsNumber(last.Cell(i)) && last.Cell(i) != others[0].Cell(i) }
		switch {
		case len(others) == 1 && !slices.ContainsFunc(b.usual, differs): // the sum of one row, which proves nothing
		case b.sum(others).match(last, last.Cells[label]):
			addsUp = true
		default:
			return
		}
		subtotals = append(subtotals, last)
		hasAnswer := func(r table.Row) bool { return r.Cell(b.answer) != "" }
		holdsAnswer = holdsAnswer || hasAnswer(last) && !slices.ContainsFunc(others, hasAnswer)
	}
	switch {
	case addsUp && holdsAnswer:
		b.Notef("taking %s as objects, although they add up their sets (clear their features, and keep their answers)", table.Describe(subtotals))
	case addsUp:
		rows := b.Remove(func(r table.Row) bool {
			_, found := slices.BinarySearchFunc(subtotals, r.Line, func(r table.Row, line int) int { return r.Line - line })
			return found
		})
		b.Notef("leaving out %s, as totals of their sets", table.Describe(rows))
	}
}

// adjacentSets splits the rows wherever the id changes. A blank id is that of the row above.
func (l *layout) adjacentSets() (runs [][]table.Row) {
	start := 0
	for i, r := range l.Rows {
		if id := r.Cell(l.id); id != "" && id != l.Rows[start].Cell(l.id) {
			runs, start = append(runs, l.Rows[start:i]), i
		}
	}
	if start < len(l.Rows) {
		runs = append(runs, l.Rows[start:])
	}
	return runs
}
