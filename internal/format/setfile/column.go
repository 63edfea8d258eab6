package setfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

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
	idle  bool   // the model ignores it, so a cell that cannot be read is 0
}

// values reads the column. Without a schema, it first decides whether that has categories.
// fileMark is the decimal mark of the whole file, or 0 if that is unclear.
func (r *columnReader) values(fileMark byte) ([]float64, error) {
	o := r.options
	if i := slices.Index(r.cells, ""); i >= 0 && !r.idle {
		return nil, textfile.Errorf(r.lines[i], "%s is blank (fill it in, or remove the row)", r.label)
	}
	if o.Schema == nil && (table.Find(o.Text, r.label) >= 0 || !r.holdsNumbers()) {
		return r.learnCategories()
	}
	parse := r.categoryFinder()
	if r.Categories == nil {
		mark := cmp.Or(o.Decimal, table.MarkOf(r.cells), fileMark)
		parse = func(cell string) (float64, error) { return r.number(cell, mark) }
	}
	values := make([]float64, len(r.cells))
	for i, cell := range r.cells {
		var err error
		if values[i], err = parse(cell); err != nil && !r.idle {
			return nil, textfile.Errorf(r.lines[i], "%s: %.40q %v", r.label, cell, err)
		}
	}
	return values, nil
}

// holdsNumbers reports whether most cells are numbers, or all are but those that mark a
// missing one. The few words among numbers are then reported as mistakes. Numbers with a
// unit of measure count only if all have the same, which it then sets as the column's.
func (r *columnReader) holdsNumbers() bool {
	var bare, failed, missing, measured, zeros int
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
		case isErrorValue(cell):
			failed++
		case isMissing(cell):
			missing++
		}
	}
	rest := len(r.cells) - failed - missing
	if measured > 0 && !mixed && measured+zeros == rest {
		r.unit = unit
		return true
	}
	return 2*(bare+failed) >= len(r.cells) || bare > 0 && bare == rest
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

// isErrorValue reports whether cell is what programs write where a number should have been.
func isErrorValue(cell string) bool {
	switch strings.ToLower(strings.TrimLeft(cell, "+-")) {
	case "nan", "inf", "infinity", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?":
		return true
	}
	return false
}

// isMissing reports whether cell is what people write for a value that they lack.
func isMissing(cell string) bool {
	return slices.Contains([]string{"na", "n/a", "<na>", "null", `\n`, "-", "–", "—", "?"}, strings.ToLower(cell))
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

// spelling returns the name in a cell. Spreadsheets write TRUE and FALSE, which it puts in lower case.
func spelling(cell string) string {
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return strings.ToLower(cell)
	}
	return norm.NFC.String(cell)
}

// foldCategory returns the form that is the same for all spellings of a name: in any
// letter case or Unicode form, and with any space between its words.
func foldCategory(name string) string {
	return strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))), " ")
}

// learnCategories sets the column's categories, each in its commonest spelling, and returns the cells' indexes in them.
func (r *columnReader) learnCategories() ([]float64, error) {
	fold := foldCategory
	if table.Find(r.options.KeepCase, r.label) >= 0 {
		fold = spelling
	}
	var (
		times     = make(map[string]int)      // of each cell
		spellings = make(map[string][]string) // the cells of each category
	)
	for i, cell := range r.cells {
		if times[cell]++; times[cell] > 1 {
			continue
		}
		key := fold(cell)
		if spellings[key] = append(spellings[key], cell); len(spellings) > MaxCategories {
			return nil, textfile.Errorf(r.lines[i], "%s has more than the limit of %d different names, such as %.40q (write numbers bare, or leave the column out with --ignore)",
				r.label, MaxCategories, cell)
		}
	}
	cellsOf := make(map[string][]string) // by the category's name
	for _, cells := range spellings {
		cellsOf[spelling(slices.MaxFunc(cells, func(a, b string) int { return times[a] - times[b] }))] = cells
	}
	r.Categories = slices.Sorted(maps.Keys(cellsOf))
	index := make(map[string]float64)
	for i, name := range r.Categories {
		for _, cell := range cellsOf[name] {
			index[cell] = float64(i)
		}
	}
	r.noteCategories(cellsOf)
	values := make([]float64, len(r.cells))
	for i, cell := range r.cells {
		values[i] = index[cell]
	}
	return values, nil
}

// noteCategories tells of spellings that were taken as one name, and of names that may be numbers.
func (r *columnReader) noteCategories(cellsOf map[string][]string) {
	var respelled []string
	numerals := 0
	for _, name := range r.Categories {
		for _, cell := range cellsOf[name] {
			if spelling(cell) != name {
				respelled = append(respelled, fmt.Sprintf("%.40q as %.40q", cell, name))
			}
		}
		if digits := strings.TrimLeft(name, "+-<>~≈ "); digits != "" && '0' <= digits[0] && digits[0] <= '9' {
			numerals++
		}
	}
	if respelled != nil {
		r.notef("%s: taking %s (--keep-case tells them apart)", r.label, listSome(respelled))
	}
	if numerals >= enoughRows && 2*numerals > len(r.Categories) && table.Find(r.options.Text, r.label) < 0 {
		r.notef("%s: taking cells such as %.40q as names, in no order (if they are numbers, write them bare and in one unit)", r.label, r.cells[0])
	}
}

// categoryFinder returns a function that finds a cell among the column's categories, by preference as it is spelled.
func (r *columnReader) categoryFinder() func(cell string) (float64, error) {
	// Each has an index plus one. A model may have several categories of one form, and the first then wins.
	exact, composed, folded := make(map[string]int), make(map[string]int), make(map[string]int)
	for i, name := range slices.Backward(r.Categories) {
		exact[name], composed[norm.NFC.String(name)], folded[foldCategory(name)] = i+1, i+1, i+1
	}
	unknown := fmt.Errorf("is new to the model (it knows %.200s)", strings.Join(r.Categories, ", "))
	return func(cell string) (float64, error) {
		if _, ok := exact[cell]; !ok {
			exact[cell] = cmp.Or(composed[norm.NFC.String(cell)], folded[foldCategory(cell)])
		}
		if exact[cell] == 0 {
			return 0, unknown
		}
		return float64(exact[cell] - 1), nil
	}
}
