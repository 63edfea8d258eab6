package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	maxTitles  = 60            // rows above a header that is found without being named
	sampleRows = 2 * maxTitles // rows that are looked at to find it, and the separator
)

// headerOf returns the index of the header among rows, or -1 if there is to be none.
func headerOf(rows []Row, o Options) (int, error) {
	if o.Header > 0 {
		at := slices.IndexFunc(rows, func(r Row) bool { return r.Line == o.Header })
		if at < 0 {
			return 0, textfile.Errorf(o.Header, "no row starts here (give --header the line of the columns' names)")
		}
		return at, nil
	}
	sample, at := rows[:min(len(rows), sampleRows)], -1
	if o.Header != NoHeader {
		at = findHeader(sample, o)
	}
	if at < 0 {
		if o.Header != NoHeader && !o.HeaderOptional || usualWidth(rows) == 0 {
			return 0, ErrNoHeader
		}
		return -1, nil
	}
	for _, r := range rows[:at] {
		if isLikeRows(r, sample[at+1:]) {
			return 0, textfile.Errorf(r.Line, "this looks like a row, but the header seems to be on line %d (move it to the top, or say where it is with --header)", rows[at].Line)
		}
	}
	return at, nil
}

// findHeader returns the index of the likeliest header, or -1. A row scores by its
// number of names and by how many rows under it fit its width, unless an expected name decides.
func findHeader(rows []Row, o Options) int {
	const (
		enoughNames = 3                              // a title may have two cells; more names than this score no more
		hitScore    = enoughNames * (sampleRows + 1) // above any score without an expected name
	)
	expected := newNameSet(o.Expected)
	at, best, widest := -1, 0, 0
	for i, r := range rows[:min(len(rows), maxTitles+1)] {
		under, first := rows[i+1:], len(r.Cells) > widest
		widest = max(widest, len(r.Cells))
		numbers := count(r.Cells, IsNumber)
		names := r.Filled() - numbers
		if names < 2 || isRule(r) {
			continue
		}
		// A header differs from the cells under it: it has words over numbers, and its names do not come again.
		contrasts := numbers == 0 && hasWordOverNumbers(r, under)
		hits := count(r.Cells, func(cell string) bool { return expected.has(cell) && !recurs(cell, r, under) })
		fitting := countFitting(r, under)
		score := min(names, enoughNames) * (fitting + 1)
		switch {
		case numbers > 0 && o.HeaderOptional && !hasWordOverNumbers(r, under): // data, whatever words it has
			continue
		case hits > 1:
			score += 2 * hitScore
		case hits == 1 && (first || contrasts):
			if 2*fitting >= len(under) { // unlike a title such as "Sample,May"
				score += hitScore
			}
		case numbers > 0, !contrasts && slices.ContainsFunc(r.Cells, func(cell string) bool { return recurs(cell, r, under) }):
			continue
		case fitting == 0 && len(rows) > 1: // a title of a table without a header, or a note under it
			continue
		}
		if score > best {
			at, best = i, score
		}
	}
	return at
}

// countFitting counts the rows that have several cells, and no more than a header allows.
func countFitting(header Row, under []Row) int {
	width := len(header.Cells)
	if width > 2 && len(under) > 0 && under[0].Cell(0) == "1" { // see [Table.hasRowNames]
		width++
	}
	return count(under, func(r Row) bool { return len(r.Cells) > 1 && len(r.Cells) <= width })
}

// A nameSet holds names in the form of [FoldName].
type nameSet map[string]bool

func newNameSet(names []string) nameSet {
	set := make(nameSet)
	for _, name := range names {
		set[FoldName(name)] = true
	}
	return set
}

func (s nameSet) has(name string) bool { return name != "" && s[FoldName(name)] }

// recurs reports whether a cell of r comes again in its column, other than in a copy of r.
func recurs(cell string, r Row, under []Row) bool {
	i := slices.Index(r.Cells, cell)
	return cell != "" && slices.ContainsFunc(under, func(u Row) bool {
		return u.Cell(i) == cell && !slices.EqualFunc(u.Cells, r.Cells, strings.EqualFold)
	})
}

func hasWordOverNumbers(r Row, under []Row) bool {
	for i, cell := range r.Cells {
		if cell != "" && !IsNumber(cell) && holdsNumbers(under, i) {
			return true
		}
	}
	return false
}

// holdsNumbers reports whether most of what is written in column i is numbers.
func holdsNumbers(rows []Row, i int) bool {
	return 2*count(rows, func(r Row) bool { return IsNumber(r.Cell(i)) }) > count(rows, func(r Row) bool { return r.Cell(i) != "" })
}

// isLikeRows reports whether r is as wide as rows, has numbers, and has them in the same columns.
func isLikeRows(r Row, rows []Row) bool {
	if len(r.Cells) != usualWidth(rows) || r.Filled() < len(r.Cells) || IsTotal(r.Cells[0]) || !slices.ContainsFunc(r.Cells, IsNumber) {
		return false
	}
	for i, cell := range r.Cells {
		if IsNumber(cell) != holdsNumbers(rows, i) {
			return false
		}
	}
	return true
}

// totalWords are what spreadsheets and data frames call a row that sums up others.
var totalWords = []string{
	"total", "totals", "subtotal", "grandtotal", "sum",
	"summe", "gesamt", "gesamtergebnis", "somme", "totale", "totaal", "suma", "summa", "razem", "итого", "合計", "合计", "总计", "합계",
}

// IsMean reports whether cell is a word such as "Average".
func IsMean(cell string) bool {
	return slices.Contains([]string{"average", "avg", "mean"}, strings.ToLower(strings.TrimRight(cell, ":.")))
}

// IsTotal reports whether cell could be the label of a row that sums up others. It then starts
// or ends with a word such as "total", as in "Grand total:", or is pandas's "All", or [IsMean].
func IsTotal(cell string) bool {
	if cell == "All" || IsMean(cell) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":*()", r) })
	return len(words) > 0 && (slices.Contains(totalWords, words[0]) || slices.Contains(totalWords, words[len(words)-1]))
}
