package setfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// A columnReader turns one column of cells into numbers.
type columnReader struct {
	*sheet
	Column
	label string // what messages call the column
	cells []string
	lines []int
	unit  string // of its numbers

	dated bool // it holds dates, which are in this order if they need one
	order table.DateOrder

	featureOf string // as in [Cells]; empty for the answers
	idle      bool   // the model ignores it, so a cell that cannot be read is 0
}

// values reads the column. Without a schema, it first decides whether that has numbers, dates or categories.
// fileMark is the decimal mark of the whole file, or 0 if that is unclear.
func (r *columnReader) values(fileMark byte) ([]float64, error) {
	o := r.options
	if i := slices.Index(r.cells, ""); i >= 0 && r.featureOf == "" {
		return nil, textfile.Errorf(r.lines[i], "%s is blank (fill it in, or remove the row)", r.label)
	}
	switch {
	case r.Categories != nil:
		return r.findCategories()
	case r.dated:
		dates, _ := r.dates()
		if err := r.settleOrder(dates); err != nil && !r.idle {
			return nil, fmt.Errorf("%s: %w", r.label, err)
		}
		return r.parse(r.dateParser(dates))
	case o.Schema == nil && table.Find(o.Text, r.label) >= 0:
		return r.learnCategories()
	case o.Schema != nil || r.holdsNumbers():
		r.noteCodes()
		mark := cmp.Or(o.Decimal, table.MarkOf(r.cells), fileMark)
		return r.parse(func(cell string) (float64, error) { return r.number(cell, mark) })
	}
	if dates, enough := r.dates(); enough && r.featureOf != "" {
		err := r.settleOrder(dates)
		if r.dated = err == nil; r.dated {
			return r.parse(r.dateParser(dates))
		}
		r.notef("%s: taking its dates as names, as %v", r.label, err)
	}
	return r.learnCategories()
}

// noteCodes tells of a column to be fitted whose numbers may be codes, since one is written like the postcode 01234.
func (r *columnReader) noteCodes() {
	if r.options.Schema != nil {
		return
	}
	isCode := func(cell string) bool {
		return len(cell) > 1 && cell[0] == '0' && strings.Trim(cell, "0123456789") == ""
	}
	if i := slices.IndexFunc(r.cells, isCode); i >= 0 {
		r.notef("%s: taking cells such as %s as numbers, despite the leading zero (if they are codes, name the column with --text)",
			r.label, r.describeCells([]int{i}))
	}
}

// parse reads each cell as a number or a date. A feature's blank one is NaN.
func (r *columnReader) parse(read func(cell string) (float64, error)) ([]float64, error) {
	values := make([]float64, len(r.cells))
	var blank, marked []int
	for i, cell := range r.cells {
		var err error
		switch values[i], err = read(cell); {
		case err == nil:
		case r.idle:
			values[i] = 0
		case r.featureOf == "" || !IsBlank(cell):
			return nil, textfile.Errorf(r.lines[i], "%s: %.40q %v", r.label, cell, err)
		case cell == "":
			values[i], blank = math.NaN(), append(blank, i)
		default:
			values[i], marked = math.NaN(), append(marked, i)
		}
	}
	if marked != nil {
		r.notef("%s: taking %s as blank", r.label, r.describeCells(marked))
	}
	if blank != nil && r.options.Schema != nil { // otherwise the summary tells of them
		r.notef("%s is blank in %s, the first on line %d", r.label, plural(len(blank), r.featureOf), r.lines[blank[0]])
	}
	return values, nil
}

// describeCells names some cells in a note, by their texts and the line of the first.
func (r *columnReader) describeCells(indexes []int) string {
	var texts []string
	for _, i := range indexes {
		if text := fmt.Sprintf("%.40q", r.cells[i]); !slices.Contains(texts, text) {
			if texts = append(texts, text); len(texts) > mostListed {
				break
			}
		}
	}
	if len(indexes) == 1 {
		return fmt.Sprintf("%s (line %d)", texts[0], r.lines[indexes[0]])
	}
	return fmt.Sprintf("%s (%d cells, from line %d)", listSome(texts), len(indexes), r.lines[indexes[0]])
}

// holdsNumbers reports whether most of the cells that are not blank are numbers.
// The few words among numbers are then reported as mistakes. Numbers with a
// unit of measure count only if all have the same, which it then sets as the column's.
func (r *columnReader) holdsNumbers() bool {
	var bare, failed, blank, measured, zeros int
	unit, mixed := "", false
	for _, cell := range r.cells {
		switch n, ok := table.ParseNumeral(cell); {
		case ok && (n.Unit == "" || n.Currency):
			if bare++; cell == "0" {
				zeros++
			}
		case ok:
			measured, unit = measured+1, cmp.Or(unit, n.Unit)
			mixed = mixed || !sameUnit(unit, n.Unit)
		case IsBlank(cell):
			blank++
		case isErrorValue(cell):
			failed++
		}
	}
	rest := len(r.cells) - failed - blank
	if measured > 0 && !mixed && measured+zeros == rest {
		r.unit = unit
		return true
	}
	return bare > 0 && 2*(bare+failed) >= len(r.cells)-blank
}

// sameUnit takes "day" for "days".
func sameUnit(a, b string) bool {
	singular := func(unit string) string {
		if unit = strings.TrimSuffix(unit, "."); len(unit) > 3 {
			return strings.TrimSuffix(unit, "s")
		}
		return unit
	}
	return a == b || strings.EqualFold(singular(a), singular(b))
}

// isErrorValue reports whether cell is what programs write where a calculation failed.
func isErrorValue(cell string) bool {
	switch strings.ToLower(strings.TrimLeft(cell, "+-")) {
	case "inf", "infinity", "#div/0!", "#value!", "#ref!", "#num!", "#name?":
		return true
	}
	return false
}

// blankMarks are what people and programs write for a number or a date that they lack.
var blankMarks = []string{"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "missing", `\n`, ".", "..", "-", "--", "–", "—", "?"}

// IsBlank reports whether a cell among numbers or dates is empty, or a mark such as NA.
func IsBlank(cell string) bool {
	return slices.ContainsFunc(blankMarks, func(mark string) bool { return len(mark) == len(cell) && strings.EqualFold(mark, cell) })
}

// number reads a cell. The first currency that it meets becomes the column's unit.
func (r *columnReader) number(cell string, mark byte) (float64, error) {
	n, ok := table.ParseNumeral(cell)
	if ok && n.Currency && r.unit == "" {
		r.unit = n.Unit
	}
	switch {
	case !ok, n.Unit != "" && r.unit == "":
		return 0, errors.New("is not a number (correct it, or name the column with --text if it holds names)")
	case n.Unit != "" && !sameUnit(n.Unit, r.unit):
		return 0, fmt.Errorf("is in %s, and the column in %s (convert it, or write the numbers bare)", n.Unit, r.unit)
	}
	v, err := n.Value(mark)
	if math.Abs(v) > MaxValue {
		return 0, fmt.Errorf("is beyond the limit of ±%g", MaxValue)
	}
	return v, err
}
