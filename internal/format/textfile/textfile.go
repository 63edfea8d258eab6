// Package textfile is the one place where bytes become text. It reads UTF-8,
// UTF-16 and Windows-1252, with or without byte order marks and with any line
// ending, and returns UTF-8 whose lines end in "\n". It also has the error that
// points to a line of such a file.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
)

// ErrPicture is the error for a file in one of the picture formats.
var ErrPicture = errors.New("is a picture, not text")

// NewReader decodes r as it is read. Bytes that stand for no character become U+FFFD.
func NewReader(r io.Reader) (io.Reader, error) {
	raw := bufio.NewReader(r)
	if _, err := raw.Peek(4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head, _ := raw.Peek(raw.Buffered())
	unmarked := encoding.Nop // the encoding if there is no byte order mark
	switch {
	case len(head) < 2:
	case picture.IsData(head):
		return nil, ErrPicture
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\x1f\x8b")): // zip, gzip
		return nil, errors.New("is a compressed archive (unpack it first)")
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(head, []byte("\x00\x00")): // UTF-32
		return nil, errors.New("is not UTF-8 or UTF-16 text (save it as UTF-8)")
	case head[1] == 0: // Our formats start with ASCII, which in UTF-16 has one zero byte.
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[0] == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	decoder := transform.Chain(unicode.BOMOverride(unmarked.NewDecoder()), lineDecoder{})
	return &newlineReader{r: transform.NewReader(raw, decoder)}, nil
}

// Decode returns the text of a whole file. It refuses bytes that stand for no character.
func Decode(data []byte) ([]byte, error) {
	r, err := NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(r)
	if before, _, found := bytes.Cut(text, []byte("\ufffd")); found && !utf8.Valid(data) {
		return nil, Errorf(1+bytes.Count(before, []byte("\n")), "not UTF-8, UTF-16 or Windows-1252 text (save the file as UTF-8)")
	}
	return text, err
}

// ReadFile returns the text of a file of at most limit bytes. Its errors start with the path.
func ReadFile(path string, limit int64) (string, error) {
	data, err := disk.Read(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	return string(text), Explain(path, err)
}

// removeMarks drops the byte order marks that are left in the middle of files joined end to end.
var removeMarks = runes.Remove(runes.Predicate(func(r rune) bool { return r == byteOrderMark }))

const byteOrderMark = '\ufeff'

// A lineDecoder copies the lines that are valid UTF-8, and decodes the others as
// Windows-1252. Nothing else tells the two apart, as the second has no mark.
type lineDecoder struct{ transform.NopResetter }

func (lineDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for line := range bytes.Lines(src) {
		asUTF8 := encoding.UTF8Validator
		if bytes.Contains(line, []byte(string(byteOrderMark))) { // removeMarks is too slow to run on every line
			asUTF8 = removeMarks
		}
		written, read, err := asUTF8.Transform(dst[nDst:], line, atEOF)
		if errors.Is(err, encoding.ErrInvalidUTF8) {
			written, read, err = charmap.Windows1252.NewDecoder().Transform(dst[nDst:], line, atEOF)
		}
		nDst, nSrc = nDst+written, nSrc+read
		if err != nil {
			return nDst, nSrc, err
		}
	}
	return nDst, nSrc, nil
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
