package textfile

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// An Encoding says how the bytes of a file stand for characters. The zero value
// reads UTF-8, UTF-16 and Windows-1252. A byte order mark overrules any Encoding.
type Encoding struct {
	name  string
	named encoding.Encoding
}

// Default is the zero Encoding, for text that comes with no word on its encoding.
var Default Encoding

// Lookup returns the encoding that browsers or IANA know by a name, or [Default] for "".
func Lookup(name string) (Encoding, error) {
	if name == "" {
		return Default, nil
	}
	// People and Python write latin-1, utf_8 and shift-jis as often as the registered names.
	for _, spelling := range []string{name, strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(name, "-", "")} {
		named, _ := htmlindex.Get(spelling)
		if named == nil {
			named, _ = ianaindex.IANA.Encoding(spelling)
		}
		if named != nil && named != encoding.Replacement {
			return Encoding{name, named}, nil
		}
	}
	return Default, errors.New("use the name of an encoding, such as utf-8, windows-1251, iso-8859-2, macintosh, shift_jis or gbk")
}

// String returns the name that was given to [Lookup].
func (e Encoding) String() string { return e.name }

// An Input is what a command reads its text with.
type Input struct {
	Stdin    io.Reader // what the path "-" stands for
	Encoding Encoding  // of that and of every file
}
