package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/likewise/likewise/internal/format/textfile"
)

const quoteRemedy = `remove the quote, or put the cell in quotes and write each quote inside it as ""`

// maxWritten bounds the cells on a line. It is as many as a spreadsheet has, and may save as blanks.
const maxWritten = 16384

// cellsPerBlock is how many cells are allocated together, in 1 MiB. An allocation for each row would slow the garbage collector.
const cellsPerBlock = 1 << 16

// A splitter cuts text into rows and cells. It reads RFC 4180, and also the quotes
// that people leave unescaped, as in 5" nail and "Best" blend. Package encoding/csv
// either refuses those or, with LazyQuotes, lets one swallow the lines after it.
type splitter struct {
	text      string // what is left
	separator byte
	lenient   bool   // a quote that is not closed is part of its cell, and no error
	line      int    // how many have been passed
	spans     []span // the rows so far that take several lines
}

// A span is a row of several lines, and its text.
type span struct {
	row  Row
	text string
}

func (s *splitter) spanning() []Row {
	rows := make([]Row, len(s.spans))
	for i, span := range s.spans {
		rows[i] = span.row
	}
	return rows
}

// rows reads up to limit rows. With an error, it returns those before it.
func (s *splitter) rows(limit int) (rows []Row, err error) {
	// Growing the rows would take several times their memory. Lines may be blank, so the text's size bounds their number too.
	const leastRowBytes = 8
	rows = make([]Row, 0, min(limit, strings.Count(s.text, "\n")+1, len(s.text)/leastRowBytes))
	var cells, stored []string
	for s.text != "" && len(rows) < limit {
		start, line := s.text, s.line+1
		if cells, err = s.record(cells[:0]); err != nil {
			return rows, err
		}
		if r, ok := newRow(cells, line); ok {
			if len(stored)+len(r.Cells) > cap(stored) {
				stored = make([]string, 0, max(min(2*cap(stored), cellsPerBlock), len(r.Cells)))
			}
			stored = append(stored, r.Cells...)
			r.Cells = slices.Clip(stored[len(stored)-len(r.Cells):])
			rows = append(rows, r)
			if s.line > line {
				s.spans = append(s.spans, span{r, strings.TrimSuffix(start[:len(start)-len(s.text)], "\n")})
			}
		}
	}
	return rows, nil
}

// splitLine returns the cells that a line would have if it stood alone, or none if they are too many.
func splitLine(line string, separator byte) []string {
	s := splitter{text: line, separator: separator, lenient: true}
	cells, _ := s.record(nil)
	return cells
}

// newRow returns a row that shares cells, unless all are blank.
func newRow(cells []string, line int) (Row, bool) {
	end := len(cells)
	for end > 0 && cells[end-1] == "" {
		end--
	}
	return Row{cells[:end:end], line, len(cells)}, end > 0
}

// record appends the cells of the next record, and passes the end of its line.
func (s *splitter) record(cells []string) ([]string, error) {
	for len(cells) < maxWritten {
		cell, err := s.cell()
		if err != nil {
			return nil, err
		}
		cells = append(cells, clean(cell))
		last := s.text == "" || s.text[0] == '\n'
		s.text = s.text[min(len(s.text), 1):]
		if last {
			s.line++
			return cells, nil
		}
	}
	return nil, textfile.Errorf(s.line+1, "more than the limit of %d columns", MaxColumns)
}

// cell reads up to the separator or the line break that ends a cell.
func (s *splitter) cell() (string, error) {
	text := s.skipSpace(s.text)
	if !strings.HasPrefix(text, `"`) {
		return s.bare(text), nil
	}
	closing := closingQuote(text)
	if closing < 0 {
		return s.unclosed(text)
	}
	inside, after := text[1:closing], text[closing+1:]
	end := s.end(after)
	s.text = after[end:]
	if tail := clean(after[:end]); tail != "" {
		// The quote does not end the cell. It may belong to a later line or cell, or the cell may end at a later quote.
		next := strings.IndexAny(s.text, "\"\n")
		endsLater := next >= 0 && s.text[next] == '"' && !s.endsCell(s.text[:next])
		if endsLater || s.endsCell(inside) || strings.Contains(inside, "\n") {
			return s.unclosed(text)
		}
		whole := clean(text[:closing+1+end])
		if !strings.HasSuffix(tail, `"`) {
			return whole, nil
		}
		inside = whole[1 : len(whole)-1]
	}
	s.line += strings.Count(inside, "\n")
	return strings.ReplaceAll(inside, `""`, `"`), nil
}

// endsCell reports whether a quote after text would open a cell.
func (s *splitter) endsCell(text string) bool {
	return strings.HasSuffix(text, string(s.separator)) || strings.HasSuffix(strings.TrimRight(text, " "), string(s.separator))
}

// bare reads the cell at the start of text, in which quotes mean nothing.
func (s *splitter) bare(text string) string {
	end := s.end(text)
	s.text = text[end:]
	if formula, ok := strings.CutPrefix(text[:end], `="`); ok && strings.HasSuffix(formula, `"`) {
		return formula[:len(formula)-1] // ="007" keeps Excel from dropping the zeros
	}
	return text[:end]
}

// unclosed deals with a cell whose first quote has no last.
func (s *splitter) unclosed(text string) (string, error) {
	if s.lenient {
		return s.bare(text), nil
	}
	start, _, _ := strings.Cut(text, "\n")
	return "", textfile.Errorf(s.line+1, "the quote that starts %.40q is not closed (%s)", start[1:], quoteRemedy)
}

// closingQuote returns the index of the first quote, after the one that starts text, that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}

// end returns the index of the first separator or line break in text, or its length.
func (s *splitter) end(text string) int {
	for i := range len(text) {
		if text[i] == s.separator || text[i] == '\n' {
			return i
		}
	}
	return len(text)
}

// skipSpace passes the space before a cell. Where spaces separate cells, a run of them therefore counts as one.
func (s *splitter) skipSpace(text string) string {
	if text != "" && isVisible(text[0]) {
		return text
	}
	return strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || r != '\n' && r != rune(s.separator) && isSpace(r) })
}

func clean(cell string) string {
	if cell != "" && isVisible(cell[0]) && isVisible(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, isSpace)
}

// isVisible reports whether c is ASCII and no space, as the ends of nearly all cells are.
func isVisible(c byte) bool { return '!' <= c && c <= '~' }

// isSpace includes the zero-width space and the marks of direction, which come with text pasted from a page.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\u200e' || r == '\u200f'
}
