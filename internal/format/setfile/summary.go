package setfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/likewise/likewise/internal/format/textfile"
)

// describe says what a column was found to hold.
func (r *columnReader) describe(values []float64) string {
	if r.Categories != nil {
		names := make([]string, len(r.Categories))
		for i, name := range r.Categories {
			names[i] = cmp.Or(oneLine(name), "(blank)")
		}
		return plural(len(names), "name") + ": " + listSome(names)
	}
	least, most, blank := math.Inf(1), math.Inf(-1), 0
	for _, v := range values {
		if math.IsNaN(v) {
			blank++
		} else {
			least, most = min(least, v), max(most, v)
		}
	}
	if blank == len(values) {
		return "nothing"
	}
	text := strings.TrimSpace(fmt.Sprintf("numbers from %s to %s %s", r.Format(least), r.Format(most), r.unit))
	if r.dated {
		text = r.describeDates(least, most)
	}
	if blank > 0 {
		text += fmt.Sprintf("; %d blank", blank)
	}
	return text
}

// summarise says how the file was read, with a line for each column. holds has the description of each that was read.
func (s *sheet) summarise(sets []Set, holds map[string]string) string {
	bySize := func(a, b Set) int { return len(a.Objects) - len(b.Objects) }
	least, most := len(slices.MinFunc(sets, bySize).Objects), len(slices.MaxFunc(sets, bySize).Objects)
	size := plural(most, "object")
	if least < most {
		size = fmt.Sprint(least, " to ", size)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s of %s, from %s\n", plural(len(sets), "set"), size, cmp.Or(s.source, "JSON"))
	columns := s.columns
	if columns == nil {
		columns = append(s.names(), s.answer.name)
	}
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, name := range columns {
		role := "left out"
		switch description, read := holds[name]; {
		case name == "":
			continue
		case name == s.id:
			role = "set id"
		case name == s.answer.name:
			role = "answer    " + description
		case read:
			role = "feature   " + description
		}
		fmt.Fprintf(w, "  %s\t%s\n", oneLine(name), strings.TrimSpace(role))
	}
	_ = w.Flush() // a Builder does not fail
	return strings.TrimSuffix(b.String(), "\n")
}

func oneLine(text string) string { return textfile.Shorten(strings.Join(strings.Fields(text), " ")) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}

const mostListed = 5

// listSome joins the first few items.
func listSome(items []string) string {
	if len(items) > mostListed {
		return strings.Join(items[:mostListed], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}
