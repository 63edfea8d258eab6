// Package textfile reads text in the encodings and line endings that people
// save it with, and hands it on as UTF-8 with lines ending in "\n".
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likewise/likewise/internal/format/picture"
)

// Window is how far ahead a reader can look.
const Window = 64 << 10

const bom = "\ufeff"

// ErrPicture is the error for a file in one of the picture formats.
var ErrPicture = errors.New("is a picture, not text")

// NewReader returns the content of r with every line ending in "\n", and as UTF-8
// unless it is in a legacy encoding, which only [ToUTF8] can tell.
func NewReader(r io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReader(r)
	if _, err := raw.Peek(4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head, _ := raw.Peek(raw.Buffered())
	if picture.IsData(head) {
		return nil, ErrPicture
	}
	r = raw
	// Our files start with ASCII, so UTF-16 without a BOM shows in its zeros.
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
	return bufio.NewReaderSize(&newlines{r: r}, Window), nil
}

// Decode returns a whole file as UTF-8, with every line ending in "\n".
func Decode(data []byte) ([]byte, error) {
	text, err := NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	data, err = io.ReadAll(text)
	return ToUTF8(data), err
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

// ToUTF8 takes text that is not UTF-8 to be Windows-1252, the "ANSI" of Notepad.
func ToUTF8(text []byte) []byte {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	return text
}
