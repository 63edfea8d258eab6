package table

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/format/textfile"
)

// separators are those that are tried. Of two that fit equally, the first wins, as a comma may also be in a number.
const separators = "\t;|,"

var separatorNames = map[byte]string{'\t': "tabs", ';': "semicolons", '|': "bars", ',': "commas", ' ': "spaces"}

// separatorLine matches the first line by which Excel is told the separator.
var separatorLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^"?(?i:sep)=([\t -!#-~])"?[,;\t ]*\n`) })

// Parse reads the table in text that [textfile] has decoded.
func Parse(text string, o Options) (*Table, error) {
	if m := separatorLine().FindStringSubmatch(text); m != nil {
		o.Separator, text = cmp.Or(o.Separator, m[1][0]), text[len(m[0])-1:] // the line stays, as a blank one
	}
	if o.Separator == 0 {
		o.Separator = findSeparator(text, newNameSet(o.Expected))
	}
	s := splitter{text: text, separator: o.Separator}
	rows, err := s.rows(math.MaxInt)
	if err != nil {
		return nil, err
	}
	t := &Table{Form: cmp.Or(separatorNames[o.Separator], fmt.Sprintf("%q", o.Separator)) + " between cells"}
	if o.Separator != ';' {
		t.Mark = '.'
	}
	written, _ := commonestWidth(rows)
	if err := s.checkSpans(usualWidth(rows)); err != nil {
		return nil, err
	}
	if err := t.fill(rows, o); err != nil {
		return nil, err
	}
	if len(s.spans) > 0 {
		t.Notef("a quoted cell runs over several lines from %s", Describe(s.spanning()))
	}
	// With commas, rows that are all too wide more likely have a decimal comma, unless the first cell is quoted.
	if t.hasRowNames() && (o.Separator != ',' || strings.Contains(text, "\n\""+t.Rows[0].Cells[0]+"\",")) {
		t.Names = slices.Insert(t.Names, 0, "")
	}
	if err := t.checkEnds(); err != nil {
		return nil, err
	}
	if err := t.checkRagged(max(written, len(t.Names))); err != nil {
		return nil, err
	}
	return t, nil
}

// findSeparator returns the separator that brings out most of the expected names in
// one row, or failing that, gives the greatest share of rows the same width.
func findSeparator(text string, expected nameSet) byte {
	best, bestScore := byte(','), 0.0
	for _, separator := range []byte(separators) {
		// Rows are cut both ways, so that neither a cell of several lines nor a stray quote counts against the right separator.
		s := splitter{text: text, separator: separator, lenient: true}
		records, _ := s.rows(sampleRows) // a row that is too wide gets its error later
		var lines []Row
		for line := range strings.Lines(text) {
			if r, ok := newRow(splitLine(line, separator), 0); ok {
				lines = append(lines, r)
			}
			if len(lines) == sampleRows {
				break
			}
		}
		if score := max(regularity(records, expected), regularity(lines, expected)); score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// regularity is the most expected names in a row, plus up to a half for rows of one width.
func regularity(rows []Row, expected nameSet) float64 {
	names := 0
	for _, r := range rows {
		if r.Filled() > 1 {
			names = max(names, count(r.Cells, expected.has))
		}
	}
	_, alike := commonestWidth(rows)
	return float64(names) + float64(alike)/float64(2*max(len(rows), 1))
}

// hasRowNames reports whether each row starts with a rising number that the header has no cell for, as R's write.table has it.
func (t *Table) hasRowNames() bool {
	previous, reached := 0, false
	for _, r := range t.Rows {
		n, err := strconv.Atoi(r.Cell(0))
		if err != nil || n <= previous || r.Width != len(t.Names)+1 {
			return false
		}
		previous, reached = n, reached || len(r.Cells) == r.Width
	}
	return t.Header > 0 && len(t.Rows) > 1 && reached
}

// checkSpans refuses a row of several lines, of which two have the cells of a whole
// row. Two stray quotes make such a cell, which would hide the rows between them.
func (s *splitter) checkSpans(width int) error {
	for _, span := range s.spans {
		var whole [][]string
		for line := range strings.SplitSeq(span.text, "\n") {
			cells := splitLine(line, s.separator)
			if len(cells) < max(width-1, 2) {
				continue
			}
			if slices.ContainsFunc(whole, func(other []string) bool { return alike(cells, other, width) }) {
				return textfile.Errorf(span.row.Line, "a quote opens a cell that runs to line %d, over what look like rows (%s)",
					span.row.Line+strings.Count(span.text, "\n"), quoteRemedy)
			}
			if len(whole) < 2 {
				whole = append(whole, cells)
			}
		}
	}
	return nil
}

// alike reports whether two lines could be rows of one table: they have a number
// in the same column, or have none and are both of the table's width.
func alike(a, b []string, width int) bool {
	numbers := false
	for i := range min(len(a), len(b)) {
		inA, inB := IsNumber(strings.Trim(a[i], `"`)), IsNumber(strings.Trim(b[i], `"`))
		if inA && inB {
			return true
		}
		numbers = numbers || inA || inB
	}
	return !numbers && len(a) == width && len(b) == width
}
