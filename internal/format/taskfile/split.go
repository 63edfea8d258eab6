package taskfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A position is a place in a file. Both numbers start at 1.
type position struct{ line, column int }

// after returns the position that follows text.
func (p position) after(text []byte) position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = position{p.line + bytes.Count(text, []byte("\n")), 1}, text[last+1:]
	}
	p.column += utf8.RuneCount(text)
	return p
}

// A record is the text of what should be one task.
type record struct {
	text    []byte // valid until the next record is cut
	start   position
	element int   // its index in a top-level array, or -1
	err     error // why there is no text
}

// A splitter cuts JSON text into records: the lines of JSON Lines, the
// elements of one array, or indented objects one after another. It only counts
// brackets, so that it can hold one record at a time and outlive a bad one.
type splitter struct {
	r       *bufio.Reader
	err     error // what ended the input
	at      position
	buf     []byte
	lines   bool // the text is known to be JSON Lines
	element int  // the next index, while in a top-level array; else -1
	count   int  // records so far
}

func newSplitter(r *bufio.Reader, lines bool) *splitter {
	return &splitter{r: r, at: position{1, 1}, lines: lines, element: -1}
}

// ahead returns unread text, at least n bytes of it unless the input ends.
func (s *splitter) ahead(n int) []byte {
	if s.err == nil && s.r.Buffered() < n {
		_, s.err = s.r.Peek(n)
	}
	return buffered(s.r)
}

func (s *splitter) consume(text []byte) {
	s.at = s.at.after(text)
	_, _ = s.r.Discard(len(text)) // cannot fail: text is buffered
}

// more skips what may stand between records, and reports whether one follows.
func (s *splitter) more() bool {
	for {
		text := s.ahead(1)
		switch {
		case len(text) == 0:
			return false
		case strings.IndexByte(" \t\n,\x1a\x1e", text[0]) >= 0: // with DOS's end of file, and json-seq's separator
			s.consume(text[:1])
		case text[0] == bom[0] && bytes.HasPrefix(s.ahead(len(bom)), []byte(bom)): // left by joining files
			s.consume([]byte(bom))
		case strings.IndexByte("`#/", text[0]) >= 0: // a Markdown fence, or a comment
			s.consume(s.lineAfter(0))
		case text[0] == ']' && s.element >= 0:
			s.element = -1
			s.consume(text[:1])
		case text[0] == '[' && s.count == 0 && s.element < 0 && bytes.HasPrefix(s.lineAfter(1), []byte("{")):
			s.element = 0
			s.consume([]byte("["))
		default:
			return true
		}
	}
}

// lineAfter returns the first line with any text after skip bytes, without
// its indent, as far as the window shows it.
func (s *splitter) lineAfter(skip int) []byte {
	for n := skip + 1; ; {
		text := s.ahead(n)
		line, _, whole := bytes.Cut(bytes.TrimLeft(text[min(skip, len(text)):], " \t\n"), []byte("\n"))
		if whole || s.err != nil || len(text) == textfile.Window {
			return line
		}
		n = len(text) + 1
	}
}

// next cuts the next record. It reports false at the end of the input.
func (s *splitter) next() (record, bool) {
	if !s.more() {
		return record{}, false
	}
	rec := record{start: s.at, element: s.element}
	s.count++
	if s.element >= 0 {
		s.element++
	}
	s.buf = s.buf[:0]
	scan := scanner{inArray: s.element >= 0}
	for {
		text := s.ahead(1)
		n := scan.span(text)
		if len(s.buf)+n > maxTaskBytes {
			rec.err = fmt.Errorf("the task is larger than the limit of %d MiB (give many tasks as JSON Lines, one a line)", maxTaskBytes>>20)
			return rec, true
		}
		s.buf = append(s.buf, text[:n]...)
		s.consume(text[:n])
		if len(text) == 0 || n < len(text) && (text[n] != '\n' || !s.goesOn(&scan, rec.start)) {
			break
		}
		if n < len(text) {
			s.buf = append(s.buf, '\n')
			s.consume([]byte("\n"))
		}
	}
	rec.text = s.buf
	return rec, true
}

// goesOn decides, at the end of a line, whether the record continues. An
// unfinished first line is either a cut line of JSON Lines or the start of an
// indented task; the line after it tells which.
func (s *splitter) goesOn(scan *scanner, start position) bool {
	switch {
	case scan.inString || scan.depth <= 0:
		return false
	case scan.inArray:
		return true
	case s.at.line > start.line:
		return !bytes.HasPrefix(s.ahead(2), []byte("\n{")) || !startsTask(s.lineAfter(0))
	}
	next := s.lineAfter(0)
	if startsTask(next) {
		return false
	}
	startsKey := bytes.HasPrefix(next, []byte(`"`))
	startsExample := bytes.HasPrefix(next, []byte("{")) && bytes.HasSuffix(s.buf, []byte("["))
	return !s.lines || startsKey || startsExample
}

func startsTask(line []byte) bool {
	line = bytes.ToLower(line)
	return bytes.HasPrefix(line, []byte("{")) && (bytes.Contains(line, []byte(`"train":`)) || bytes.Contains(line, []byte(`"test":`)))
}

// resume moves on from a record that was not JSON, whose brackets may have
// misled the count, to the next line that can be trusted to start a task.
func (s *splitter) resume(bad record) {
	anyLine := s.lines && s.element < 0 && s.at.line == bad.start.line
	element := s.element
	s.element = -1
	for skipped := 0; skipped < maxSkipped; {
		text := s.ahead(1)
		if len(text) == 0 {
			return
		}
		end := bytes.IndexByte(text, '\n') + 1
		if end == 0 {
			skipped += len(text)
			s.consume(text)
			continue
		}
		s.consume(text[:end])
		if anyLine || bytes.HasPrefix(s.ahead(2), []byte("{\n")) {
			return
		}
		if line, _, _ := bytes.Cut(s.ahead(1), []byte("\n")); len(bytes.TrimSpace(line)) > 0 && startsTask(s.lineAfter(0)) {
			s.element = element
			return
		}
		skipped += end
	}
	s.err = errors.New("the rest of the file was not read: no task starts in the next gigabyte")
	s.r.Reset(strings.NewReader(""))
}

// maxSkipped ends the search for a task in an endless stream that has none.
const maxSkipped = 1 << 30

// finish returns what was wrong with the end of the input, if anything.
func (s *splitter) finish() error {
	switch {
	case !errors.Is(s.err, io.EOF):
		return s.err
	case s.element >= 0:
		return fmt.Errorf(`line %d: the list of tasks has no closing "]" (is the file cut short?)`, s.at.line)
	case s.count == 0:
		return errEmpty
	}
	return nil
}

var errEmpty = errors.New("the file is empty")

// A scanner follows the brackets and strings of one record.
type scanner struct {
	inArray           bool
	depth             int
	closed            bool // the outermost bracket has been matched
	inString, escaped bool
}

// span returns how much of text comes before the end of the line or of the record.
func (s *scanner) span(text []byte) int {
	for i, c := range text {
		switch {
		case c == '\n':
			return i
		case s.escaped:
			s.escaped = false
		case s.inString:
			s.inString, s.escaped = c != '"', c == '\\'
		case c == '"':
			s.inString = true
		case s.depth == 0 && (s.inArray && (c == ',' || c == ']') || s.closed && (c == '{' || c == bom[0])):
			return i
		case c == '{' || c == '[':
			s.depth++
		case c == '}' || c == ']':
			s.depth--
			s.closed = s.depth == 0
		}
	}
	return len(text)
}
