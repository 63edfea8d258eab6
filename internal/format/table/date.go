package table

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// A DateOrder is the order of day, month and year in a date such as 01/02/03.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

// DateOrders lists the orders.
var DateOrders = []DateOrder{DayFirst, MonthFirst, YearFirst}

// Phrase returns the order in words.
func (o DateOrder) Phrase() string {
	return map[DateOrder]string{DayFirst: "day first", MonthFirst: "month first", YearFirst: "year first"}[o]
}

// Layouts for [time.Parse], of a date whose parts have single spaces between them.
var (
	plainLayouts = []string{
		"2006 1 2", "2006 Jan 2", "2 Jan 2006", "Jan 2 2006", "2 Jan 06", "Jan 2 06", "2006 01", "01 2006", "Jan 2006", "2006 Jan",
	}
	orderedLayouts = map[DateOrder][]string{
		DayFirst:   {"2 1 2006", "2 1 06"},
		MonthFirst: {"1 2 2006", "1 2 06"},
		YearFirst:  {"06 1 2"},
	}
	clockLayouts = []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM"}
)

var datePatterns = sync.OnceValue(func() (p struct{ clock, weekday, month, ordinal *regexp.Regexp }) {
	p.clock = regexp.MustCompile(`(?:^|T|,? (?:AT )?)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:([AP])\.?(M)\.?)? ?(?:Z|UTC|[A-Z]{2,3}T)? ?(?:[+-]\d\d(?::?\d\d)?)?$`)
	p.weekday = regexp.MustCompile(`^(?:MON|TUES?|WED(?:NES)?|THU(?:RS?)?|FRI|SAT(?:UR)?|SUN)(?:DAY)?\b`)
	p.month = regexp.MustCompile(`\b(?:JANUARY|FEBRUARY|MARCH|APRIL|JUNE|JULY|AUGUST|SEPT|SEPTEMBER|OCTOBER|NOVEMBER|DECEMBER)\b`)
	p.ordinal = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	return p
})

// A Date is a date, a time of day or both, as a cell writes them. Its value may depend on a [DateOrder].
type Date struct {
	day   string // in capitals, with single spaces between its parts; empty for a time alone
	clock time.Duration
}

// ParseDate takes a cell apart. It reports whether that is a date in any order. The
// time is as the clock showed it, so a zone or an offset after it changes nothing.
func ParseDate(cell string) (d Date, ok bool) {
	const longest = len("Wednesday, September 23rd, 2026 at 11:59:59.999999999 p.m. GMT+01:00")
	if len(cell) > longest || !strings.ContainsFunc(cell, unicode.IsDigit) {
		return d, false
	}
	p, text := datePatterns(), strings.ToUpper(strings.Join(strings.Fields(cell), " "))
	if m := p.clock.FindStringSubmatch(text); m != nil {
		t, ok := parseAny(clockLayouts, m[1]+m[2]+m[3])
		if !ok {
			return d, false
		}
		text, d.clock = strings.TrimSuffix(text, m[0]), t.Sub(t.Truncate(24*time.Hour))
		if text == "" {
			return d, true
		}
	}
	if strings.ContainsFunc(text, unicode.IsLetter) {
		text = p.ordinal.ReplaceAllString(p.weekday.ReplaceAllString(text, ""), "$1")
		text = p.month.ReplaceAllStringFunc(text, func(month string) string { return month[:len("JAN")] })
	} else if !strings.ContainsAny(text, "-/.") {
		return d, false
	}
	d.day = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-/., 年月日", r) }), " ")
	return d, d.day != "" && slices.ContainsFunc(DateOrders, func(order DateOrder) bool {
		_, ok := d.Seconds(order)
		return ok
	})
}

// Seconds returns the date as seconds since 1970 began, and a time alone as seconds since midnight. It
// reports whether there is such a date in the given order. With no order, one that needs it fails.
func (d Date) Seconds(order DateOrder) (float64, bool) {
	if d.day == "" {
		return d.clock.Seconds(), true
	}
	t, ok := parseAny(orderedLayouts[order], d.day)
	if !ok {
		t, ok = parseAny(plainLayouts, d.day)
	}
	return float64(t.Unix()) + d.clock.Seconds(), ok
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// FormatDate writes what [Date.Seconds] returned, to the second.
func FormatDate(seconds int64) string {
	const day = 24 * 60 * 60
	layout := time.DateTime
	if seconds%day == 0 {
		layout = time.DateOnly
	}
	return time.Unix(seconds, 0).UTC().Format(layout)
}
