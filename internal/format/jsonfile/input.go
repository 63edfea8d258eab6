package jsonfile

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	readSize     = 4 << 10  // bytes that are read at a time
	maxLookahead = 64 << 10 // bytes that are looked at to tell what follows a record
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

func (p position) wrap(err error) error {
	return &textfile.Error{Line: p.line, Column: p.column, Err: err}
}

// An input keeps what it has read until that is consumed, so that a bad record
// can be gone over again. It never overwrites text: slices of it stay valid.
type input struct {
	r        io.Reader
	err      error    // what ended the reading
	text     []byte   // read, and not yet consumed; offsets are into this
	at       position // of text[0]
	consumed int      // bytes so far
}

// has reports whether there is a byte at an offset, reading no further than it must.
func (in *input) has(offset int) bool {
	for offset >= len(in.text) && in.err == nil {
		var n int
		in.text = slices.Grow(in.text, readSize)
		n, in.err = in.r.Read(in.text[len(in.text):][:readSize])
		in.text = in.text[:len(in.text)+n]
	}
	return offset < len(in.text)
}

// byteAt returns the byte at an offset. The end of the input counts as a line break.
func (in *input) byteAt(offset int) byte {
	if !in.has(offset) {
		return '\n'
	}
	return in.text[offset]
}

// span returns the first offset, from start on, whose byte is not in set.
func (in *input) span(start int, set string) int {
	end := start
	for end-start < maxLookahead && in.has(end) && strings.IndexByte(set, in.text[end]) >= 0 {
		end++
	}
	return end
}

// lineFrom returns the text from start to the end of its line, or maxLookahead bytes of it.
func (in *input) lineFrom(start int) []byte {
	end := start
	for end-start < maxLookahead && in.byteAt(end) != '\n' {
		end++
	}
	return in.text[start:end]
}

func (in *input) consume(n int) {
	in.at, in.text = in.at.after(in.text[:n]), in.text[n:]
	in.consumed += n
}

// skipLine consumes the rest of the line, but not much more than maxSkipped bytes.
func (in *input) skipLine() {
	for limit := in.consumed + maxSkipped; in.consumed < limit && in.has(0); in.consume(len(in.text)) {
		if end := bytes.IndexByte(in.text, '\n'); end >= 0 {
			in.consume(end + 1)
			return
		}
	}
}
