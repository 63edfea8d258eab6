package setfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A reading turns columns of cells into numbers.
type reading struct {
	Options
	mark byte
	idle bool // the column's values do not matter
}

// values reads a column. Without a schema, it also decides whether c has categories.
func (r reading) values(c *Column, name string, cells []string, lines []int) ([]float64, error) {
	numbers := 0
	for i, cell := range cells {
		if cell == "" {
			return nil, errorAt(lines[i], "%s is blank (fill it in, or remove the row)", name)
		}
		if isNumber(cell) || isFailure(cell) {
			numbers++
		}
	}
	// A few words among numbers are slips, and do not turn the numbers into names.
	if r.Schema == nil && (2*numbers < len(cells) || find(r.Text, name) >= 0) {
		seen := make(map[string]bool)
		for i, cell := range cells {
			seen[category(cell)] = true
			if len(seen) > MaxCategories {
				return nil, errorAt(lines[i], "%s has more than the limit of %d different names, such as %.40q (write numbers bare, or leave the column out with --ignore)",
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
			return nil, errorAt(lines[i], "%s: %.40q %v", name, cell, err)
		}
	}
	return values, nil
}

// category undoes the capitals that spreadsheets give to truth values.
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
