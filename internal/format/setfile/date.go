package setfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/format/table"
)

// datePercent of a column's different cells must be dates for it to hold dates. The others are
// then reported as mistakes. It is high since codes, such as the season 2010-11, can pass for dates.
const datePercent = 95

// A dateColumn has the different cells of a column that are dates.
type dateColumn map[string]table.Date

// dates returns the column's dates, and whether it holds enough of them. Unless the
// model has dates here, it gives up as soon as it cannot.
func (r *columnReader) dates() (_ dateColumn, enough bool) {
	dates, others := make(dateColumn), make(map[string]bool)
	for _, cell := range r.cells {
		if _, seen := dates[cell]; seen || others[cell] || IsBlank(cell) {
			continue
		}
		if d, ok := table.ParseDate(cell); ok {
			dates[cell] = d
		} else if others[cell] = true; !r.dated && 100*len(others) > (100-datePercent)*len(r.cells) {
			return nil, false
		}
	}
	return dates, len(dates) > 0 && 100*len(dates) >= datePercent*(len(dates)+len(others))
}

// orders returns the orders in which the most cells are dates, or only the empty one if no cell needs any.
func (c dateColumn) orders() (best []table.DateOrder) {
	valid, dashes := make(map[table.DateOrder]int), false
	for cell, d := range c {
		if _, plain := d.Seconds(""); plain {
			continue
		}
		dashes = dashes || strings.Count(cell, "-") > 1
		for _, order := range table.DateOrders {
			if _, ok := d.Seconds(order); ok {
				valid[order]++
			}
		}
	}
	if len(valid) == 0 {
		return []table.DateOrder{""}
	}
	most := max(valid[table.DayFirst], valid[table.MonthFirst], valid[table.YearFirst])
	best = slices.DeleteFunc(slices.Clone(table.DateOrders), func(o table.DateOrder) bool { return valid[o] < most })
	if !dashes && len(best) > 1 { // a year of two digits is taken to come first only as in 24-01-31
		best = slices.DeleteFunc(best, func(o table.DateOrder) bool { return o == table.YearFirst })
	}
	return best
}

// ambiguous returns the first of cells whose date depends on which of the orders it is in, or "".
func (c dateColumn) ambiguous(cells []string, orders []table.DateOrder) string {
	for _, other := range orders[1:] {
		for _, cell := range cells {
			a, _ := c[cell].Seconds(orders[0])
			if b, _ := c[cell].Seconds(other); a != b {
				return cell
			}
		}
	}
	return ""
}

// settleOrder sets the order of the column's dates: the one that the options state, or
// that the column shows, or that the model was fitted with. It fails if there is none.
func (r *columnReader) settleOrder(dates dateColumn) error {
	orders := dates.orders()
	cell := dates.ambiguous(r.cells, orders)
	switch {
	case orders[0] == "":
		r.order = ""
	case r.options.Dates != "" || cell == "":
		r.order = cmp.Or(r.options.Dates, orders[0])
	case slices.Contains(orders, r.order):
		r.notef("%s: taking dates such as %.40q with the %s, as when the model was fitted (--dates states another order)", r.label, cell, r.order.Phrase())
	default:
		return fmt.Errorf("%.40q may have the %s or the %s (say which with --dates %s or --dates %s)",
			cell, orders[0].Phrase(), orders[1].Phrase(), orders[0], orders[1])
	}
	return nil
}

// dateParser returns a function that reads a cell as one of dates, in the column's order.
func (r *columnReader) dateParser(dates dateColumn) func(cell string) (float64, error) {
	return func(cell string) (float64, error) {
		d, ok := dates[cell]
		if !ok {
			return 0, errors.New("is not a date (correct it, or name the column with --text if it holds names)")
		}
		seconds, ok := d.Seconds(r.order)
		if !ok {
			return 0, fmt.Errorf("is not a date with the %s (write the column one way)", r.order.Phrase())
		}
		return seconds, nil
	}
}

// describeDates says what a column of dates was found to hold.
func (r *columnReader) describeDates(first, last float64) string {
	if first >= 0 && last < (24*time.Hour).Seconds() {
		clock := func(seconds float64) string { return time.Unix(int64(seconds), 0).UTC().Format(time.TimeOnly) }
		return fmt.Sprintf("times from %s to %s", clock(first), clock(last))
	}
	text := fmt.Sprintf("dates from %s to %s", table.FormatDate(int64(first)), table.FormatDate(int64(last)))
	if r.order != "" {
		text += ", written " + r.order.Phrase()
	}
	return text
}
