package taskfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likewise/likewise/internal/picture"
)

const (
	// window is how far ahead a reader can look.
	window = 64 << 10

	bom = "\ufeff"
)

var errPicture = errors.New("is a picture, not a task file (give pictures by themselves, in the order before, after, query, or name them in a task file)")

// newText returns the content of r as UTF-8, with every line ending in "\n".
func newText(r io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReader(r)
	if _, err := raw.Peek(4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head := buffered(raw)
	if picture.IsData(head) {
		return nil, errPicture
	}
	r = raw
	// Task files start with ASCII, so UTF-16 without a BOM shows in its zeros.
	switch {
	case len(head) < 2:
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(head, []byte("\x00\x00")):
		return nil, errors.New("is not UTF-8 or UTF-16 text (save it as UTF-8)")
	case head[1] == 0, head[0] == 0xff && head[1] == 0xfe:
		r = transform.NewReader(r, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder())
	case head[0] == 0, head[0] == 0xfe && head[1] == 0xff:
		r = transform.NewReader(r, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder())
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return nil, errors.New("is a compressed archive (unpack it first)")
	case bytes.HasPrefix(head, []byte(bom)):
		_, _ = raw.Discard(len(bom)) // cannot fail: the bytes are buffered
	}
	return bufio.NewReaderSize(&newlines{r: r}, window), nil
}

// buffered returns what r holds, without waiting for more.
func buffered(r *bufio.Reader) []byte {
	b, _ := r.Peek(r.Buffered())
	return b
}

// newlines turns CRLF and CR into LF.
type newlines struct {
	r       io.Reader
	afterCR bool
}

func (n *newlines) Read(p []byte) (int, error) {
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

// toUTF8 takes text that is not UTF-8 to be Windows-1252, the "ANSI" of Notepad.
func toUTF8(text []byte) []byte {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	return text
}
