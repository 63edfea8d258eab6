// Package setfile reads and writes sets of objects with their answers, as JSON
// Lines or as CSV with a row for each object.
//
// csv.go and json.go each turn a file into a sheet of text cells. sheet.go then
// decides which cells are numbers and which are names, in one way for both formats.
package setfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	// maxBytes bounds a file. A cell of 2 bytes takes 24 in memory, so reading needs under 2 GB.
	maxBytes = 128 << 20

	// MaxObjects bounds the objects of a set, which then has half a million pairs.
	MaxObjects = 1000

	// MaxFeatures bounds the features of an object.
	MaxFeatures = 256

	// MaxCategories bounds the names in a column. Each takes an input or an output of a network.
	MaxCategories = 256

	// MaxValue bounds a number, just below where a float64 stops holding every integer.
	MaxValue = 1e15
)

// Data is the content of a file.
type Data struct {
	Schema
	Sets  []Set
	Notes []string // choices that the reader made, which the user should know of
}

// A Schema says what the numbers in sets stand for.
type Schema struct {
	Features []Column `json:"features"`
	Answer   Column   `json:"answer"`
	ID       string   `json:"id,omitempty"` // the CSV column that told the sets apart
}

// A Column is a feature or the answer.
type Column struct {
	Name       string   `json:"name,omitempty"`       // empty where objects were lists
	Categories []string `json:"categories,omitempty"` // if any, a value is an index of one
}

// A Set is one example: its objects, each a list of features, and the answer to learn.
type Set struct {
	Objects [][]float64
	Answer  float64
}

// FeatureName returns what to call feature i in a message or a header.
func (s Schema) FeatureName(i int) string {
	if name := s.Features[i].Name; name != "" {
		return name
	}
	return fmt.Sprint("feature ", i+1)
}

// Options say what a file does not. Names of columns are matched without regard to case.
type Options struct {
	ID, Answer string   // the columns of a CSV file, if not the usual ones
	Ignore     []string // columns that are not features
	Text       []string // columns of names, even where these look like numbers
	Decimal    byte     // the decimal mark, '.' or ','
	Encoding   textfile.Encoding

	// Schema, if set, is what the features must be. Answers are then not read.
	Schema *Schema
	// Idle, if set, reports whether the model ignores a feature of Schema. An
	// unknown category of such a feature is no error, and reads as category 0.
	Idle func(feature int) bool
}

// Read reads a file in either format. Errors start with name, and the line if there is one.
func Read(r io.Reader, name string, o Options) (*Data, error) {
	d, err := read(r, o)
	return d, textfile.Explain(name, err)
}

var (
	fence     = regexp.MustCompile("(?m)^```\\w*$")                    // around text that was pasted from Markdown
	jsonStart = regexp.MustCompile(`^((#|//).*\s+)*(\{|\[\s*[][{\d])`) // any comments, then an object or a list
)

func read(r io.Reader, o Options) (*Data, error) {
	raw, err := disk.ReadAll(r, maxBytes)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(raw, []byte("PK\x03\x04")) || bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")) { // .xlsx, .xls
		return nil, errors.New("is a workbook or an archive (save the sheet as CSV)")
	}
	text, err := o.Encoding.Decode(raw)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimRight(text, "\x00\x1a") // padding, and DOS's end of file
	if bytes.HasPrefix(text, []byte("```")) {
		text = fence.ReplaceAll(text, nil)
	}
	var s *sheet
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("is empty")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("is not text (give JSON Lines or CSV)")
	case jsonStart.Match(start):
		s, err = parseJSON(text, o)
	default:
		s, err = parseCSV(text, o)
	}
	if err != nil {
		return nil, err
	}
	return s.interpret(o)
}
