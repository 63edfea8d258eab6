package table

import (
	"strings"
	"testing"
)

// readings returns what a cell is in each order, or once if that does not matter.
func readings(cell string) string {
	d, ok := ParseDate(cell)
	if !ok {
		return ""
	}
	if seconds, ok := d.Seconds(""); ok {
		return FormatDate(int64(seconds))
	}
	var all []string
	for _, order := range DateOrders {
		if seconds, ok := d.Seconds(order); ok {
			all = append(all, string(order)+" "+FormatDate(int64(seconds)))
		}
	}
	return strings.Join(all, ", ")
}

func TestDates(t *testing.T) {
	for want, cells := range map[string][]string{
		"2024-01-31": {
			"2024-01-31", "2024/1/31", "2024.01.31", "2024年1月31日", "31 Jan 2024", "31-JAN-24", "Jan. 31, 2024",
			"Wednesday, January 31st, 2024", "2024-01-31T00:00:00Z", "2024-01-31 12:00 AM",
		},
		"2024-09-03 21:05:00": {
			"2024-09-03 21:05", "2024-09-03T21:05:00.000+02:00", "Tue, 03 Sep 2024 21:05:00 GMT",
			"Sept 3, 2024 at 9:05\u202fp.m.", "2024-09-03 21:05:00 -0700", "2024-09-03 21:05:00+00",
		},
		"2024-03-01":                     {"2024-03", "March 2024", "03/2024"},
		"1970-01-01 09:30:00":            {"9:30", "09:30:00", "9:30 am"},
		"dmy 2024-02-01, mdy 2024-01-02": {"01/02/2024", "1.2.2024", "1-2-2024"},
		"dmy 2024-02-13":                 {"13/02/2024", "13. 2. 2024"},
		"mdy 1999-02-13 16:00:00":        {"2/13/99 4:00 PM"},
		"":                               {"2024-02-30", "2024", "1/2", "3-4", "May", "Mon 1", "25:00", "13:00 PM", "1 2 2024", "10.0.0.1", "A-12-2024"},
	} {
		for _, cell := range cells {
			if got := readings(cell); got != want {
				t.Errorf("%q is %q, want %q", cell, got, want)
			}
		}
	}
}

func FuzzParseDate(f *testing.F) {
	f.Add("Tue, 03 Sep 2024 21:05:00 GMT")
	f.Add("1/2/03 4:05 pm")
	f.Fuzz(func(t *testing.T, cell string) {
		if _, ok := ParseDate(cell); ok && readings(cell) == "" {
			t.Errorf("%q is a date in no order", cell)
		}
	})
}
