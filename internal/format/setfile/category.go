package setfile

import (
	"cmp"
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
// A blank is a category like any other.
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
		if spellings[key] = append(spellings[key], cell); len(spellings) > MaxCategories && r.featureOf == "" {
			return nil, textfile.Errorf(r.lines[i], "%s has more than the limit of %d different names, such as %.40q (write numbers bare, or group the rarer names)",
				r.label, MaxCategories, cell)
		}
	}
	cellsOf := make(map[string][]string) // by the category's name
	for _, cells := range spellings {
		cellsOf[spelling(slices.MaxFunc(cells, func(a, b string) int { return times[a] - times[b] }))] = cells
	}
	r.Categories = slices.Sorted(maps.Keys(cellsOf))
	if len(r.Categories) > MaxNames {
		r.notef("%s: telling apart only the commonest %d of its %d names", r.label, MaxNames, len(r.Categories))
		total := make(map[string]int, len(cellsOf))
		for name, cells := range cellsOf {
			for _, cell := range cells {
				total[name] += times[cell]
			}
		}
		slices.SortStableFunc(r.Categories, func(a, b string) int { return total[b] - total[a] })
		r.Categories = slices.Sorted(slices.Values(r.Categories[:MaxNames]))
	}
	index := make(map[string]float64)
	for i, name := range r.Categories {
		for _, cell := range cellsOf[name] {
			index[cell] = float64(i)
		}
	}
	r.noteCategories(cellsOf)
	values := make([]float64, len(r.cells))
	for i, cell := range r.cells {
		var known bool
		if values[i], known = index[cell]; !known {
			values[i] = math.NaN()
		}
	}
	return values, nil
}

// noteCategories tells of spellings that were taken as one name, and of names that may be numbers.
func (r *columnReader) noteCategories(cellsOf map[string][]string) {
	var respelled []string
	numerals, numeral := 0, ""
	for _, name := range r.Categories {
		for _, cell := range cellsOf[name] {
			if spelling(cell) != name {
				respelled = append(respelled, fmt.Sprintf("%.40q as %.40q", cell, name))
			}
		}
		if digits := strings.TrimLeft(name, "+-<>~≈ "); digits != "" && '0' <= digits[0] && digits[0] <= '9' {
			numerals, numeral = numerals+1, cmp.Or(numeral, name)
		}
	}
	if respelled != nil {
		r.notef("%s: taking %s (--keep-case tells them apart)", r.label, listSome(respelled))
	}
	if numerals >= enoughRows && 2*numerals > len(r.Categories) && table.Find(r.options.Text, r.label) < 0 {
		r.notef("%s: taking cells such as %.40q as names, in no order (if they are numbers, write them bare and in one unit)",
			r.label, numeral)
	}
}

// findCategories finds each cell among the column's categories, by preference as it is spelled. A feature's new one is NaN.
func (r *columnReader) findCategories() ([]float64, error) {
	// Each has an index plus one. A model may have several categories of one form, and the first then wins.
	exact, composed, folded := make(map[string]int), make(map[string]int), make(map[string]int)
	for i, name := range slices.Backward(r.Categories) {
		exact[name], composed[norm.NFC.String(name)], folded[foldCategory(name)] = i+1, i+1, i+1
	}
	values := make([]float64, len(r.cells))
	var unknown []int
	for i, cell := range r.cells {
		if _, ok := exact[cell]; !ok {
			exact[cell] = cmp.Or(composed[norm.NFC.String(cell)], folded[foldCategory(cell)])
		}
		switch {
		case exact[cell] > 0:
			values[i] = float64(exact[cell] - 1)
		case r.idle:
		case r.featureOf == "":
			return nil, textfile.Errorf(r.lines[i], "%s: %.40q is new to the model (it knows %.200s)", r.label, cell, strings.Join(r.Categories, ", "))
		default:
			values[i], unknown = math.NaN(), append(unknown, i)
		}
	}
	if unknown != nil {
		r.notef("%s: the model has not seen %s, and takes such a name as none of those that it knows", r.label, r.describeCells(unknown))
	}
	return values, nil
}
