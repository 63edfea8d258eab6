package setfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A columnReader turns columns of cells into numbers.
type columnReader struct {
	Options
	mark byte // the decimal mark of the whole file, or 0 if that is unclear
	idle bool // the model ignores the current column
}

// values reads a column. Without a schema, it also decides whether c has categories.
func (r columnReader) values(c *Column, name string, cells []string, lines []int) ([]float64, error) {
	numbers := 0
	for i, cell := range cells {
		if cell == "" {
			return nil, textfile.Errorf(lines[i], "%s is blank (fill it in, or remove the row)", name)
		}
		if isNumber(cell) || isErrorValue(cell) {
			numbers++
		}
	}
	// A column holds names if most cells are not numbers. A few words among numbers are reported as mistakes.
	if r.Schema == nil && (2*numbers < len(cells) || find(r.Text, name) >= 0) {
		seen := make(map[string]bool)
		for i, cell := range cells {
			seen[category(cell)] = true
			if len(seen) > MaxCategories {
				return nil, textfile.Errorf(lines[i], "%s has more than the limit of %d different names, such as %.40q (write numbers bare, or leave the column out with --ignore)",
					name, MaxCategories, cell)
			}
		}
		c.Categories = slices.Sorted(maps.Keys(seen))
	}
	mark := cmp.Or(r.Decimal, markOf(cells), r.mark)
	values := make([]float64, len(cells))
	for i, cell := range cells {
		var err error
		if c.Categories != nil {
			values[i], err = c.index(cell)
		} else {
			values[i], err = parseNumber(cell, mark)
		}
		if err != nil && (c.Categories == nil || !r.idle) {
			return nil, textfile.Errorf(lines[i], "%s: %.40q %v", name, cell, err)
		}
	}
	return values, nil
}

// category returns the name in a cell. Spreadsheets write TRUE and FALSE, which it puts in lower case.
func category(cell string) string {
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return strings.ToLower(cell)
	}
	return cell
}

func (c Column) index(cell string) (float64, error) {
	i := slices.Index(c.Categories, cell)
	if i < 0 {
		i = slices.IndexFunc(c.Categories, func(name string) bool { return strings.EqualFold(name, cell) })
	}
	if i < 0 {
		return 0, fmt.Errorf("is new to the model (it knows %.200s)", strings.Join(c.Categories, ", "))
	}
	return float64(i), nil
}
