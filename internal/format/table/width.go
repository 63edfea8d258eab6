package table

import (
	"slices"

	"github.com/likewise/likewise/internal/format/textfile"
)

const separatorRemedy = "quote cells that hold the separator"

// checkEnds refuses a row with a cell beyond the last column.
func (t *Table) checkEnds() error {
	for _, r := range t.Rows {
		if width := len(t.Names); len(r.Cells) > width {
			i := width + slices.IndexFunc(r.Cells[width:], isFilled)
			return textfile.Errorf(r.Line, "%.40q is in column %d, and the table has %d (name that column in the header, or %s)",
				r.Cells[i], i+1, width, separatorRemedy)
		}
	}
	return nil
}

// checkRagged looks at the rows that were not written with the usual number of cells.
// It refuses one whose cells seem to have moved, and tells of any other that is too short.
func (t *Table) checkRagged(usual int) error {
	var ragged, short []Row
	for _, r := range t.Rows {
		if r.Width != usual && r.Filled() > 1 {
			ragged = append(ragged, r)
		}
		if r.Width < len(t.Names) && r.Filled() > 1 {
			short = append(short, r)
		}
	}
	if short != nil {
		t.Notef("too few cells on %s: taking the last ones as blank", Describe(short))
	}
	if ragged == nil || 2*len(ragged) >= len(t.Rows) { // too few are left to say what a row is like
		return nil
	}
	words, numbers := make([]bool, len(t.Names)), make([]bool, len(t.Names)) // whether a column has any
	for _, r := range t.Rows {
		for i, cell := range r.Cells {
			if cell != "" && r.Width == usual {
				number := IsNumber(cell)
				words[i], numbers[i] = words[i] || !number, numbers[i] || number
			}
		}
	}
	for _, r := range ragged {
		for i, cell := range r.Cells {
			switch {
			case r.Width > usual && i == len(r.Cells)-1 && !words[i] && !numbers[i]:
				return textfile.Errorf(r.Line, "%d cells where other rows have %d, which puts %.40q in a blank column (%s)", r.Width, usual, cell, separatorRemedy)
			case r.Width < usual && i > 0 && words[i] && !numbers[i] && IsNumber(cell):
				return textfile.Errorf(r.Line, "%d cells where other rows have %d, which puts %.40q under %.40q (write a blank cell for each missing one)",
					r.Width, usual, cell, t.Names[i])
			}
		}
	}
	return nil
}

// usualWidth returns the commonest width of the rows that have several cells, and
// of equals the greatest. A column that is blank in all of those does not count.
func usualWidth(rows []Row) (width int) {
	usual, _ := commonestWidth(rows)
	for _, r := range rows {
		if r.Width == usual {
			width = max(width, len(r.Cells))
		}
	}
	return width
}

func commonestWidth(rows []Row) (width, times int) {
	counts := make(map[int]int)
	for _, r := range rows {
		if r.Filled() > 1 {
			counts[r.Width]++
			if n := counts[r.Width]; n > times || n == times && r.Width > width {
				width, times = r.Width, n
			}
		}
	}
	return width, times
}
