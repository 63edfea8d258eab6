// Package setfile reads and writes sets of objects with their answers, as JSON
// Lines or as CSV with a row for each object.
//
// Each format is first cut into a sheet of text cells. One stage then decides
// what the cells mean, so the two formats cannot disagree.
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
	// maxBytes bounds a file. A cell of two bytes takes 24 once read, so memory stays under 2 GB.
	maxBytes = 128 << 20

	// MaxObjects bounds a set, at half a million pairs.
	MaxObjects = 1000

	// MaxFeatures bounds an object.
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

// A Set is one example.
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

// Options settle what a file leaves open. Names of columns are matched without regard to case.
type Options struct {
	ID, Answer string   // the columns of a CSV file, if not the usual ones
	Ignore     []string // columns that are not features
	Text       []string // columns of names, even where these look like numbers
	Decimal    byte     // the decimal mark, '.' or ','

	// Schema, if set, is what the features must be. Answers are then not read.
	Schema *Schema
	// Idle, if set, reports the features of Schema whose values do not matter.
	// A new category in one is read as its first.
	Idle func(feature int) bool
}

// Read reads a file in either format. Errors start with name, and the line if there is one.
func Read(r io.Reader, name string, o Options) (*Data, error) {
	d, err := read(r, o)
	if e, ok := errors.AsType[*lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, e.line, e.message)
	}
	return d, disk.Explain(name, err)
}

var (
	fence     = regexp.MustCompile("(?m)^```\\w*$") // around text that was pasted from Markdown
	jsonStart = regexp.MustCompile(`^((#|//).*\s+)*(\{|\[\s*[][{\d])`)
)

func read(r io.Reader, o Options) (*Data, error) {
	raw, err := disk.ReadAll(r, maxBytes)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(raw, []byte("PK\x03\x04")) || bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("is a workbook or an archive (save the sheet as CSV)")
	}
	text, err := textfile.Decode(raw)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimRight(text, "\x00\x1a")
	if bytes.HasPrefix(text, []byte("```")) {
		text = fence.ReplaceAll(text, nil)
	}
	var s *sheet
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("is empty")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("is not text (give JSON Lines or CSV)")
	case jsonStart.Match(start[:min(len(start), textfile.Window)]):
		s, err = cutJSON(text, o)
	default:
		s, err = cutCSV(text, o)
	}
	if err != nil {
		return nil, err
	}
	return s.interpret(o)
}

type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.message) }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}
