// Package textfile is the one place where bytes become text. It reads UTF-8,
// UTF-16 and Windows-1252, or an encoding that the user names, with or without
// byte order marks and with any line ending. It returns UTF-8 whose lines end in
// "\n". It also has the error that points to a line of such a file.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
)

// ErrPicture is the error for a file in one of the picture formats.
var ErrPicture = errors.New("is a picture, not text")

// Remedy is what to do about text that could not be decoded.
const Remedy = "save the file as UTF-8, or name its encoding with --encoding"

const (
	byteOrderMark = "\ufeff"
	replacement   = "\ufffd"
)

// NewReader decodes r as it is read. Bytes that stand for no character become U+FFFD.
func (e Encoding) NewReader(r io.Reader) (io.Reader, error) {
	raw := bufio.NewReader(r)
	if _, err := raw.Peek(4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head, _ := raw.Peek(raw.Buffered())
	decoder, err := e.decoder(head)
	if err != nil {
		return nil, err
	}
	lines := &newlineReader{r: transform.NewReader(raw, decoder)}
	return &lineReader{r: bufio.NewReader(lines)}, nil
}

// decoder returns the decoder of a file that starts with head. For a file that does
// not show its encoding, it changes nothing, and a [lineReader] does the work.
func (e Encoding) decoder(head []byte) (transform.Transformer, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case len(head) >= 2 && picture.IsData(head):
		return nil, ErrPicture
	case starts("PK\x03\x04"), starts("\x1f\x8b"): // zip, gzip
		return nil, errors.New("is a compressed archive (unpack it first)")
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00"): // UTF-32
		return nil, errors.New("is not UTF-8 or UTF-16 text (save it as UTF-8)")
	}
	unmarked := encoding.Nop
	switch {
	case e.named != nil:
		unmarked = e.named
	case len(head) < 2:
	case head[1] == 0: // Our formats start with ASCII, which in UTF-16 has one zero byte.
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[0] == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.BOMOverride(unmarked.NewDecoder()), nil
}

// Decode returns the text of a whole file. It refuses a byte that stands for no
// character, which includes any that is not UTF-8 in a file that also has UTF-8.
func (e Encoding) Decode(data []byte) ([]byte, error) {
	if e.isUnmarked(data) && hasMultibyte(data) {
		e.named = unicode.UTF8
	}
	r, err := e.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	decoded := bytes.NewBuffer(make([]byte, 0, len(data)+bytes.MinRead))
	_, err = decoded.ReadFrom(r)
	text := decoded.Bytes()
	before, _, found := bytes.Cut(text, []byte(replacement))
	if !found || bytes.Count(text, []byte(replacement)) == bytes.Count(data, []byte(replacement)) {
		return text, err
	}
	start := before[bytes.LastIndexByte(before, '\n')+1:]
	place := &Error{Line: 1 + bytes.Count(before, []byte("\n")), Column: 1 + utf8.RuneCount(start)}
	place.Err = fmt.Errorf("not %s text: a stray byte follows %s (%s)", e.describe(data), Quote(string(start)), Remedy)
	if len(start) == 0 {
		place.Err = fmt.Errorf("not %s text: a stray byte starts the line (%s)", e.describe(data), Remedy)
	}
	return nil, place
}

// AssumesWindows1252 reports whether [Encoding.Decode] takes data for Windows-1252
// only because it is not UTF-8.
func (e Encoding) AssumesWindows1252(data []byte) bool {
	return e.isUnmarked(data) && !utf8.Valid(data) && !hasMultibyte(data)
}

// isUnmarked reports whether neither the user nor the start of data names its encoding.
func (e Encoding) isUnmarked(data []byte) bool { return e.named == nil && !isUTF16(data) }

func isUTF16(data []byte) bool {
	start := string(data[:min(len(data), 2)])
	return start == "\xff\xfe" || start == "\xfe\xff" || len(start) == 2 && (start[0] == 0 || start[1] == 0)
}

// describe names the encoding that data was read in, for an error.
func (e Encoding) describe(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte(byteOrderMark)), e.named == unicode.UTF8:
		return "UTF-8"
	case e.named != nil && !isUTF16(data):
		return e.name
	}
	return "UTF-8, UTF-16 or Windows-1252"
}

// ReadFile returns the text of a file of at most limit bytes. Its errors start with the path.
func (e Encoding) ReadFile(path string, limit int64) (string, error) {
	data, err := disk.Read(path, limit)
	if err != nil {
		return "", err
	}
	text, err := e.Decode(data)
	return string(text), Explain(path, err)
}

// hasMultibyte reports whether text has a character beyond ASCII in valid UTF-8.
func hasMultibyte(text []byte) bool {
	for i, c := range text {
		if c >= utf8.RuneSelf {
			if _, size := utf8.DecodeRune(text[i:]); size > 1 {
				return true
			}
		}
	}
	return false
}
