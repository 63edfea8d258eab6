package align

import (
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// Data is examples of a question. Only Sets, or else Graphs, is required.
type Data struct {
	Sets []Set

	// Graphs stands in place of Sets. Their nodes have Features, and their edges EdgeFeatures.
	Graphs       []Graph
	EdgeFeatures []Column

	// AnswerKey says what a graph's answers are, by their key in JSON: its one "answer" (the default),
	// "object_answers" or "edge_answers" for each node or edge, or "parents", each node's as an index.
	AnswerKey string

	// Features describes each number of an object. If it is empty, all are plain numbers.
	Features []Column

	// Answer describes the sets' answers.
	Answer Column

	// Summary tells people how [Read] read the file: a line on its sets and rows,
	// and one on the role and type of each column.
	Summary string

	// Notes tells of the choices that [Read] made, such as a column taken as the
	// answer. Each row that it left out, such as one of totals, is counted in one.
	Notes []string

	// IDs has the id of each set that [Read] read, or its number from 1 if the file gives
	// none. IDColumn names their column in a table.
	IDs      []string
	IDColumn string

	units map[string]string          // of the features, by name
	dates map[string]table.DateOrder // the features that are dates, by name
	read  graphfile.Schema           // of graphs, for their units
}

// A Set is some objects, in no order, and the answer for them. All objects have
// the same features, but sets may differ in size and may be empty.
//
// A feature is NaN where a number is blank, or a category is none of the known ones.
// [Read] gives a date as seconds since 1970 began, and a time as seconds since midnight.
type Set struct {
	Objects [][]float64 // each object's features
	Answer  float64     // a number, or the index of a category
}

// A Column describes a feature or the answer.
type Column struct {
	Name string

	// Categories is empty for a number. Otherwise a value is the index of one of these names.
	Categories []string
}

// Format returns a value as text: the name of its category if it has one, or
// else the number in full, without a point if it is whole.
func (c Column) Format(value float64) string {
	if checkValue(setfile.Column(c), value) != nil {
		c.Categories = nil
	}
	return setfile.Column(c).Format(value)
}

// A column is copied on its way in and out, so that a caller cannot change a model.
func (c Column) internal() setfile.Column {
	return setfile.Column{Name: c.Name, Categories: append([]string(nil), c.Categories...)}
}

func publicColumn(c setfile.Column) Column { return Column{c.Name, slices.Clone(c.Categories)} }

// ReadOptions say what a file leaves ambiguous. The zero value reads most files.
// A column is given by its name, in any letter case, or in a table by its number from 1.
type ReadOptions struct {
	ID      string   // the column that tells the sets apart; by default "set", "id" or the like
	Answer  string   // the column or key of the answer; by default "answer"
	Ignore  []string // columns that are not features
	Text    []string // columns of categories, even where these look like numbers
	Decimal byte     // the decimal mark, '.' or ','; by default as the numbers show

	// Dates is "dmy", "mdy" or "ymd": the order in dates such as 01/02/03. By default
	// it is what each column shows, and one that shows none is read as categories.
	Dates string

	// KeepCase has the columns whose categories may differ in letter case alone.
	// Elsewhere, "Red" and "red" are one.
	KeepCase []string

	Header    int    // the line of a table's header, or [NoHeader]; by default it is found
	Separator byte   // of a table's cells; by default a comma, semicolon, tab or bar
	Sheet     string // of a workbook; by default the only one with a table

	// Encoding names that of the text, such as "shift_jis". By default it is UTF-8, UTF-16 or Windows-1252.
	Encoding string

	// Edges, if set, is a table of edges, and what [Read] is given is then the table of their nodes.
	// EdgesName is what errors call it.
	Edges     io.Reader
	EdgesName string
}

// NoHeader is the [ReadOptions.Header] of a table whose first row is data.
const NoHeader = table.NoHeader

// Read reads JSON Lines such as
//
//	{"objects": [[3, 14, 0.5], [9, 2, 0.1]], "answer": 12}
//
// or a table, as CSV or .xlsx, with a row for each object. A column that is mostly
// text holds categories, or dates. An error starts with name, and the line if there is one.
//
// JSON with a list under "edges", "object_answers", "edge_answers" or "parents" is read as
// graphs.
func Read(r io.Reader, name string, o ReadOptions) (*Data, error) { return read(r, name, o, nil) }

func read(r io.Reader, name string, o ReadOptions, m *Model) (*Data, error) {
	if o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',' {
		return nil, fmt.Errorf("the decimal mark is %q, not a point or a comma", o.Decimal)
	}
	if o.Separator == '"' || o.Separator == '\n' || o.Separator >= utf8.RuneSelf {
		return nil, fmt.Errorf("%q cannot separate cells", o.Separator)
	}
	if o.Dates != "" && !slices.Contains(table.DateOrders, table.DateOrder(o.Dates)) {
		return nil, fmt.Errorf("the order of dates is %q, not dmy, mdy or ymd", o.Dates)
	}
	encoding, err := textfile.Lookup(o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("the encoding is %q (%w)", o.Encoding, err)
	}
	options := setfile.Options{
		ID: o.ID, Answer: o.Answer, Ignore: o.Ignore, Text: o.Text, KeepCase: o.KeepCase,
		Decimal: o.Decimal, Dates: table.DateOrder(o.Dates), Encoding: encoding, Header: o.Header, Separator: o.Separator, Sheet: o.Sheet,
	}
	graphs, r, err := readGraphs(r, name, o, options, m)
	if graphs != nil || err != nil {
		return graphs, err
	}
	if m != nil {
		options.Schema, options.Idle = &m.m.Schema, m.m.Ignores
	}
	d, err := setfile.Read(r, name, options)
	if err != nil {
		return nil, err
	}
	return &Data{
		Sets:     convert(d.Sets, func(s setfile.Set) Set { return Set(s) }),
		Features: convert(d.Features, publicColumn),
		Answer:   publicColumn(d.Answer),
		Summary:  d.Summary,
		Notes:    d.Notes,
		IDs:      d.IDs,
		IDColumn: d.ID,
		dates:    d.Dates,
		units:    d.Units,
	}, nil
}

func convert[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = f(v)
	}
	return out
}
