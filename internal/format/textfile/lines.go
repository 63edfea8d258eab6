package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxLine is how much of a line, in bytes, is decoded together. It bounds the
// memory that an endless line takes, and is beyond any that a person edits.
const maxLine = 1 << 20

// A lineReader makes each line valid UTF-8, and drops the byte order marks that
// are left in files joined end to end. A line whose characters beyond ASCII are
// all invalid is in Windows-1252. In any other, an invalid byte becomes U+FFFD.
type lineReader struct {
	r       *bufio.Reader
	decoded []byte // and not yet read
	err     error
}

func (l *lineReader) Read(p []byte) (int, error) {
	for len(l.decoded) == 0 && l.err == nil {
		l.decoded, l.err = l.next()
	}
	if len(l.decoded) == 0 {
		return 0, l.err
	}
	n := copy(p, l.decoded)
	l.decoded = l.decoded[n:]
	return n, nil
}

// next returns the ASCII that is at hand, without waiting for its line to end, or
// else the rest of the line.
func (l *lineReader) next() ([]byte, error) {
	if _, err := l.r.Peek(1); err != nil {
		return nil, err
	}
	text, _ := l.r.Peek(l.r.Buffered())
	ascii := 0
	for ascii < len(text) && text[ascii] < utf8.RuneSelf {
		ascii++
	}
	if ascii > 0 {
		_, err := l.r.Discard(ascii)
		return text[:ascii], err
	}
	line, err := l.restOfLine()
	switch {
	case utf8.Valid(line):
	case hasMultibyte(line):
		line = bytes.ToValidUTF8(line, []byte(replacement))
	default:
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // an unassigned byte becomes U+FFFD, not an error
	}
	return bytes.ReplaceAll(line, []byte(byteOrderMark), nil), err
}

// restOfLine reads to the end of the line, or to the end of a character soon after maxLine bytes.
func (l *lineReader) restOfLine() (line []byte, err error) {
	for len(line) < maxLine {
		piece, err := l.r.ReadSlice('\n')
		if line = append(line, piece...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
	for range utf8.UTFMax - 1 {
		if next, _ := l.r.Peek(1); len(next) == 1 && !utf8.RuneStart(next[0]) {
			line = append(line, next[0])
			_, err = l.r.Discard(1)
		}
	}
	return line, err
}

// A newlineReader turns CRLF and CR into LF.
type newlineReader struct {
	r       io.Reader
	afterCR bool // the last byte read was a CR
}

func (n *newlineReader) Read(p []byte) (int, error) {
	size, err := n.r.Read(p)
	if !n.afterCR && bytes.IndexByte(p[:size], '\r') < 0 {
		return size, err
	}
	out := p[:0]
	for _, c := range p[:size] {
		if c == '\r' {
			out = append(out, '\n')
		} else if c != '\n' || !n.afterCR {
			out = append(out, c)
		}
		n.afterCR = c == '\r'
	}
	return len(out), err
}
