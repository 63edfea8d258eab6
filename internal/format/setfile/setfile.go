// Package setfile reads and writes sets of objects with their answers, as JSON
// Lines or as a table with a row for each object.
//
// Package table reads a table's rows. layout.go gives its columns their roles, and
// aside.go leaves out the rows that hold no data. That, or json.go, yields a sheet
// of text cells. sheet.go and column.go then decide which cells are numbers, which
// are dates (date.go) and which are names (category.go), in one way for both formats.
package setfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	// maxBytes bounds a file. A cell of 2 bytes takes 24 in memory, so reading needs under 2 GB.
	maxBytes = 128 << 20

	// MaxObjects bounds the objects of a set, which then has half a million pairs.
	MaxObjects = 1000

	// MaxFeatures bounds the features of an object.
	MaxFeatures = 256

	// MaxCategories bounds the names in a column of answers. Each takes an output of a network.
	MaxCategories = 256

	// MaxNames bounds the names that are told apart in a feature. A model's file lists them all.
	MaxNames = 10_000

	// MaxValue bounds a number, just below where a float64 stops holding every integer.
	MaxValue = 1e15
)

// Data is the content of a file.
type Data struct {
	Schema
	Sets    []Set
	IDs     []string // of each set: as the file gives it, or else its number from 1
	Summary string   // how the file was read: its sets, and a line for each column
	Notes   []string // choices that the reader made, which the user should know of
}

// A Schema says what the numbers in sets stand for.
type Schema struct {
	Features []Column `json:"features"`
	Answer   Column   `json:"answer"`
	ID       string   `json:"id,omitempty"` // the column that told the sets apart

	// Units has the currency or unit of each feature that was written with one, by [Schema.FeatureName].
	Units map[string]string `json:"units,omitempty"`

	// Dates has, by the same names, the features whose values are those of [table.Date.Seconds]. With each
	// is the order in which its dates were written, or the empty one if they needed none.
	Dates map[string]table.DateOrder `json:"dates,omitempty"`
}

// A Column is a feature or the answer.
type Column struct {
	Name       string   `json:"name,omitempty"`       // empty where objects were lists
	Categories []string `json:"categories,omitempty"` // if any, a value is an index of one
}

// A Set is one example: its objects, each a list of features, and the answer to learn.
// A feature is NaN where a number or a date is blank, or a name is none of its categories.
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

// IsDate reports whether feature i is a date or a time.
func (s Schema) IsDate(i int) bool {
	_, ok := s.Dates[s.FeatureName(i)]
	return ok
}

// addFeature adds the column that r has read.
func (s *Schema) addFeature(r *columnReader) {
	s.Features = append(s.Features, r.Column)
	name := s.FeatureName(len(s.Features) - 1)
	if r.unit != "" {
		s.Units = with(s.Units, name, r.unit)
	}
	if r.dated {
		s.Dates = with(s.Dates, name, r.order)
	}
}

// with sets a key of m, which it makes if that is nil.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = make(map[string]V)
	}
	m[key] = value
	return m
}

// hasFeature is false of a nil schema.
func (s *Schema) hasFeature(name string) bool {
	return s != nil && slices.ContainsFunc(s.Features, func(c Column) bool { return table.FoldName(c.Name) == table.FoldName(name) })
}

// hasNames is false if the features came from lists, or from a table without a header.
func (s *Schema) hasNames() bool {
	return slices.ContainsFunc(s.Features, func(c Column) bool { return c.Name != "" && numberOf(c.Name) < 0 })
}

// Options say what a file does not. A column is given by its name, in any letter
// case, or in a table by its number from 1.
type Options struct {
	ID, Answer string   // the columns of a table, if not the usual ones
	Ignore     []string // columns that are not features
	Text       []string // columns of names, even where these look like numbers
	KeepCase   []string // columns in which names that differ in letter case are different
	Decimal    byte     // the decimal mark, '.' or ','
	Dates      table.DateOrder
	Encoding   textfile.Encoding

	// These are as in [table.Options].
	Header    int
	Separator byte
	Sheet     string

	// Schema, if set, is what the features must be. Answers are then not read.
	Schema *Schema
	// Idle, if set, reports whether the model ignores a feature of Schema. Such a
	// feature reads as 0 where its column is missing or a cell cannot be read.
	Idle func(feature int) bool
}

func (o Options) isIdle(feature int) bool { return o.Idle != nil && o.Idle(feature) }

// Read reads a file in any of the formats. Errors start with name, and the line if there is one.
func Read(r io.Reader, name string, o Options) (*Data, error) {
	d, err := read(r, o)
	return d, textfile.Explain(name, err)
}

var (
	fence     = regexp.MustCompile("(?m)^```\\w*$")                    // around text that was pasted from Markdown
	jsonStart = regexp.MustCompile(`^((#|//).*\s+)*(\{|\[\s*[][{\d])`) // any comments, then an object or a list

	markupStart = regexp.MustCompile(`^<(?i:\?xml|!doctype|html|table)`) // as many a download named .xls is
)

func read(r io.Reader, o Options) (*Data, error) {
	raw, err := disk.ReadAll(r, maxBytes)
	if err != nil {
		return nil, err
	}
	s, err := parse(raw, o)
	if errors.Is(err, table.ErrNoHeader) {
		err = errNoHeader
	}
	if err != nil {
		return nil, err
	}
	return s.interpret()
}

func parse(raw []byte, o Options) (*sheet, error) {
	if table.IsWorkbook(raw) {
		t, err := table.ParseWorkbook(raw, o.tableOptions())
		if err != nil {
			return nil, err
		}
		return arrange(t, o)
	}
	if o.Sheet != "" {
		return nil, errors.New("is not a .xlsx workbook, so has no sheets (leave out --sheet)")
	}
	text, err := o.Encoding.Decode(raw)
	if err != nil {
		return nil, err
	}
	s, err := parseText(text, o)
	if err == nil && o.Encoding.AssumesWindows1252(raw) {
		s.notef("not UTF-8, so reading it as Windows-1252 (--encoding names another)")
	}
	return s, err
}

func parseText(text []byte, o Options) (*sheet, error) {
	text = bytes.TrimRight(text, "\x00\x1a") // padding, and DOS's end of file
	if bytes.HasPrefix(text, []byte("```")) {
		text = fence.ReplaceAll(text, nil)
	}
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("is empty")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("is not text (give JSON Lines, CSV or .xlsx)")
	case jsonStart.Match(start):
		return parseJSON(text, o)
	case markupStart.Match(start):
		return nil, errors.New("is HTML or XML, which is not read (open it in a spreadsheet, and save it as .xlsx or CSV)")
	}
	t, err := table.Parse(string(text), o.tableOptions())
	if err != nil {
		return nil, err
	}
	return arrange(t, o)
}
