package setfile

// This file finds the asides of a table: rows that hold a remark or totals, and no object.
// Each that is left out is named in a note.

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// A body describes the rows of a table that are surely data: those with all the usual features.
type body struct {
	*layout
	usual    []int        // the features that at least half of the rows have
	gappy    map[int]bool // those of them that are blank in so many rows that a blank says nothing
	ids      map[string]bool
	habits   map[int]habit // of the first column, and of the id's
	lastLine int
}

// A habit counts the cells of a column by how they look.
type habit struct{ cells, numbers, prose, punctuated int }

func (h *habit) add(cell string) {
	first, _ := utf8.DecodeRuneInString(cell)
	switch h.cells++; {
	case table.IsNumber(cell):
		h.numbers++
	case !unicode.IsLetter(first) && !unicode.IsDigit(first):
		h.punctuated++
	}
	if strings.Contains(cell, ":") || strings.Count(cell, " ") > 1 { // two words may well be a name
		h.prose++
	}
}

// excludes reports whether cell is unlike every cell that was counted.
func (h habit) excludes(cell string) bool {
	var c habit
	c.add(cell)
	return h.cells > 0 && c.numbers == 0 && (c.prose > 0 && h.prose == 0 || c.punctuated > 0 && h.punctuated == 0 ||
		h.numbers == h.cells && (strings.Contains(cell, " ") || !strings.ContainsFunc(cell, unicode.IsDigit)))
}

func newBody(l *layout) *body {
	b := &body{layout: l, ids: make(map[string]bool), gappy: make(map[int]bool)}
	rows, filled := 0, make([]int, len(l.Names))
	for _, r := range l.Rows {
		if r.Filled() > 1 {
			rows++
			for i, cell := range r.Cells {
				filled[i] += min(len(cell), 1)
			}
		}
	}
	b.usual = slices.DeleteFunc(slices.Clone(l.features), func(i int) bool { return 2*filled[i] < rows || l.ignores(i) })
	for _, i := range b.usual {
		blanks := 0
		for _, r := range l.Rows {
			if r.Cell(i) == "" && !b.lacksMost(r) && !b.isLabelled(r) {
				blanks++
			}
		}
		b.gappy[i] = blanks >= enoughRows
	}
	var first, id habit
	last := len(l.Rows) - 1
	for at, r := range l.Rows {
		if b.lacksFeatures(r) {
			continue
		}
		b.lastLine = r.Line
		if b.isLabelled(r) || at == last && at > 1 { // it may be no data
			continue
		}
		if cell := r.Cell(0); cell != "" {
			first.add(cell)
		}
		if cell := r.Cell(l.id); cell != "" && !b.ids[cell] {
			b.ids[cell] = true
			id.add(cell)
		}
	}
	b.habits = map[int]habit{0: first, l.id: id}
	return b
}

func (b *body) lacksFeatures(r table.Row) bool {
	return b.lacksMost(r) || slices.ContainsFunc(b.usual, func(i int) bool { return r.Cell(i) == "" && !b.gappy[i] })
}

// lacksMost reports whether r has no more than half of the usual features.
func (b *body) lacksMost(r table.Row) bool {
	blanks := 0
	for _, i := range b.usual {
		if r.Cell(i) == "" {
			blanks++
		}
	}
	return r.Filled() == 1 || blanks > 0 && 2*blanks >= len(b.usual)
}

// label returns the id of r, or else its first cell.
func (b *body) label(r table.Row) string { return cmp.Or(r.Cell(b.id), r.Cell(r.First())) }

func (b *body) isLabelled(r table.Row) bool {
	return !b.ids[b.label(r)] && !table.IsNumber(b.label(r)) && table.IsTotal(b.label(r))
}

// removeAsides leaves out the remarks and the totals.
func (l *layout) removeAsides() (err error) {
	b, top := newBody(l), l.Rows[0].Line
	totals := b.findTotals()
	if rows := l.Remove(func(r table.Row) bool { return totals[r.Line] }); rows != nil {
		l.Notef("leaving out %s, as totals of other rows", table.Describe(rows))
	}
	remarks := l.Remove(func(r table.Row) bool {
		isRemark := b.isRemark(r, r.Line == top)
		if err == nil && b.mayHoldRow(r, isRemark) {
			err = textfile.Errorf(r.Line, "%.40q is one cell, and the table has %d columns (separate its cells as in the other rows, or remove it)", r.Cells[0], len(l.Names))
		}
		return isRemark
	})
	if remarks != nil {
		l.Notef("leaving out %s, as text that is no part of the table", table.Describe(remarks))
	}
	b.removeSubtotals()
	if err == nil && len(l.Rows) == 0 {
		err = textfile.Errorf(top, "no row has an object or a set")
	}
	return cmp.Or(err, b.checkEnd())
}

// checkEnd looks at the objects from the last sound row on, where a footer would be, for an id unlike the others.
func (b *body) checkEnd() error {
	for _, r := range b.Rows {
		id := r.Cell(b.id)
		switch {
		case r.Line < b.lastLine || id == "" || b.ids[id] || !b.isObject(r) || !b.isUnlikeSets(r):
		case b.lacksFeatures(r):
			return textfile.Errorf(r.Line, "%.40q is unlike the other ids, and its row has blanks (remove the row, or fill it in if it is a set)", id)
		default:
			b.Notef("taking %.40q, on line %d, as a set, although it is unlike the other ids", id, r.Line)
		}
	}
	return nil
}

// isRemark reports whether r is text around the data, such as a comment, a source or a row of units.
func (b *body) isRemark(r table.Row, atTop bool) bool {
	id, first := strings.Trim(r.Cell(b.id), "-–"), r.First()
	switch {
	case id != "" && !b.lacksMost(r), b.ids[id], slices.ContainsFunc(r.Cells, table.IsNumber):
		return false
	case id == "" && atTop: // as in a row of units
		return b.lacksFeatures(r) || len(b.Rows) > 1 && slices.ContainsFunc(b.Rows[1].Cells[1:], table.IsNumber)
	case !b.lacksFeatures(r), r.Cell(b.answer) != "" && b.answer != first:
		return false
	case r.Width == 1 && len(b.Names) > 1 && (b.id != 0 || r.Line > b.lastLine && strings.Contains(id, " ")):
		return true
	}
	return b.habits[first].excludes(r.Cells[first])
}

// mayHoldRow reports whether a lone cell could be a whole row, written with another separator or inside one pair of quotes.
func (b *body) mayHoldRow(r table.Row, isRemark bool) bool {
	if len(r.Cells) > 1 || b.ids[r.Cells[0]] || strings.HasPrefix(r.Cells[0], "#") {
		return false
	}
	separators := ",;\t|"
	if isRemark && r.Line < b.lastLine {
		separators += " "
	}
	return strings.ContainsFunc(separators, func(separator rune) bool {
		cells := strings.Split(r.Cells[0], string(separator))
		numbers := slices.ContainsFunc(cells, func(cell string) bool { return table.IsNumber(strings.Trim(cell, `" `)) })
		return len(cells) == len(b.Names) && (numbers || r.Width == 1 && separator != ' ')
	})
}

// findTotals returns the lines of the rows that sum up others. A label such as "Total"
// is not enough, as a set may have that id: the row must also lack features, have a
// label unlike the ids, or add up. Without a label, only a last row that adds up counts.
func (b *body) findTotals() map[int]bool {
	var labelled, data []table.Row
	for _, r := range b.Rows {
		if b.isLabelled(r) {
			labelled = append(labelled, r)
		} else if r.Line < b.lastLine || r.Line == b.lastLine && !b.isUnlikeSets(r) {
			data = append(data, r)
		}
	}
	all := sync.OnceValue(func() sums { return b.sum(data) })
	totals, above, told := make(map[int]bool), 0, false
	for _, r := range labelled {
		at, _ := slices.BinarySearchFunc(b.Rows, r.Line, func(r table.Row, line int) int { return r.Line - line })
		id, label := r.Cell(b.id), b.label(r)
		continues := func(other int) bool { return other >= 0 && other < len(b.Rows) && b.Rows[other].Cell(b.id) == id }
		switch {
		case id != "" && (continues(at-1) || continues(at+1)): // a set of several rows
		case b.lacksFeatures(r), id != "" && b.habits[b.id].excludes(id),
			b.ids[strings.TrimSuffix(id, " Total")], // a spreadsheet's subtotal of a set
			all().match(r, label), b.sum(b.Rows[above:at]).match(r, label):
			totals[r.Line] = true
		case id != "" && !told:
			b.Notef("taking %.40q, on line %d, as a set (delete the row if it adds up the others)", id, r.Line)
			told = true
		}
		above = at + 1
	}
	for _, r := range b.Rows {
		if r.Line >= b.lastLine && !b.isLabelled(r) && b.isUnlikeSets(r) && slices.ContainsFunc(r.Cells, table.IsNumber) && all().exceeded(r) {
			totals[r.Line] = true
		}
	}
	return totals
}

// isUnlikeSets reports whether r has no id, or one unlike the others.
func (b *body) isUnlikeSets(r table.Row) bool {
	return r.Cell(b.id) == "" || b.habits[b.id].excludes(r.Cell(b.id))
}

// sums has the sum of some rows in each of the usual features.
type sums []sum

type sum struct {
	column         int
	mark           byte
	terms          int
	total, largest float64 // largest is a magnitude
}

func (b *body) sum(rows []table.Row) (all sums) {
	cells := make([]string, len(rows))
	for _, column := range b.usual {
		for i, r := range rows {
			cells[i] = r.Cell(column)
		}
		s := sum{column: column, mark: cmp.Or(b.options.Decimal, table.MarkOf(cells), b.Mark, ',')}
		for _, r := range rows {
			if v, ok := s.value(r); ok {
				s.terms, s.total, s.largest = s.terms+1, s.total+v, max(s.largest, math.Abs(v))
			}
		}
		all = append(all, s)
	}
	return all
}

func (s sum) value(r table.Row) (float64, bool) {
	n, ok := table.ParseNumeral(r.Cell(s.column))
	if !ok {
		return 0, false
	}
	v, err := n.Value(s.mark)
	return v, err == nil
}

// near reports whether a written total is right, but for the rounding of what is shown.
func near(written, exact float64) bool {
	const tolerance = 0.002 // a share; more than rounding to cents makes of a number above 2.50
	return math.Abs(written-exact) <= tolerance*math.Abs(exact)
}

// match reports whether each number in r is the sum or the mean of its column, and one is what the label says.
func (all sums) match(r table.Row, label string) (matches bool) {
	for _, s := range all {
		if v, ok := s.value(r); ok && s.terms > 1 {
			isSum, isMean := near(v, s.total), near(v, s.total/float64(s.terms))
			if !isSum && !isMean {
				return false
			}
			matches = matches || v != 0 && (isSum || table.IsMean(label))
		}
	}
	return matches
}

// exceeded reports whether each number in r is the sum of its column, and one is beyond any that was added.
func (all sums) exceeded(r table.Row) (beyond bool) {
	for _, s := range all {
		if v, ok := s.value(r); ok {
			if !near(v, s.total) {
				return false
			}
			beyond = beyond || s.terms >= enoughRows && math.Abs(v) > s.largest
		}
	}
	return beyond
}
