// Package table reads CSV and .xlsx files as rows of text under a header. It gives
// no column a meaning: that is for its callers.
//
// text.go and workbook.go each turn a file into rows, header.go finds the header
// among them, and width.go checks the rest against it. number.go reads a cell as
// a number, and date.go as a date. Each row that is not blank is in the table, is counted in a note, or is
// the subject of an error.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/likewise/likewise/internal/format/textfile"
)

// MaxColumns bounds a table. It leaves room for three idle columns to each of 256 features.
const MaxColumns = 1024

// NoHeader is the [Options.Header] of a file whose first row is data.
const NoHeader = -1

// ErrNoHeader is the error for a file in which no row looks like a header.
var ErrNoHeader = errors.New("has no header")

// Options say what a file does not. The zero value reads most files.
type Options struct {
	Separator byte   // of the cells in text
	Sheet     string // of a workbook
	Header    int    // the header's line, or NoHeader

	// Expected are names that the header is likely to have.
	Expected []string
	// HeaderOptional accepts a file in which no header is found, as with NoHeader.
	HeaderOptional bool
}

// A Table is the content of a file.
type Table struct {
	// Names has an entry for each column, which is empty where the header is blank.
	// Without a header, they are those of [Numbered].
	Names []string
	Rows  []Row

	Header  int   // the header's line, or 0
	Repeats []int // the lines that repeat the header, as in files joined end to end

	Form  string   // how the cells were found, such as "commas between cells"
	Mark  byte     // the likely decimal mark where no number shows it, or 0
	Notes []string // choices that the reader made, which the user should know of
}

// A Row is a record that is not blank. In a workbook, its line is its row's number.
type Row struct {
	Cells []string // without the space around each, and without the blank ones at the end
	Line  int
	Width int // how many cells were written, blank or not
}

// Cell returns the cell in column i, which is blank if there is none.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// First returns the column of the first cell that is not blank.
func (r Row) First() int { return slices.IndexFunc(r.Cells, isFilled) }

// Filled counts the cells that are not blank.
func (r Row) Filled() int { return count(r.Cells, isFilled) }

func isFilled(cell string) bool { return cell != "" }

func count[T any](list []T, counts func(T) bool) (n int) {
	for _, v := range list {
		if counts(v) {
			n++
		}
	}
	return n
}

// Describe names some rows in a note, by their lines and the start of the first.
func Describe(rows []Row) string {
	const most = 8 // lines that are listed
	var lines []string
	for _, r := range rows[:min(len(rows), most)] {
		lines = append(lines, strconv.Itoa(r.Line))
	}
	start := textfile.Quote(rows[0].Cell(rows[0].First()))
	switch {
	case len(rows) == 1:
		return fmt.Sprintf("line %s (%s)", lines[0], start)
	case len(rows) > most:
		return fmt.Sprintf("lines %s and %d more (%s…)", strings.Join(lines, ", "), len(rows)-most, start)
	}
	return fmt.Sprintf("lines %s (%s…)", strings.Join(lines, ", "), start)
}

// Notef adds a note.
func (t *Table) Notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Remove takes rows out of the table and returns them, for the caller to name in a note.
func (t *Table) Remove(unwanted func(Row) bool) (removed []Row) {
	kept := t.Rows[:0]
	for _, r := range t.Rows {
		if unwanted(r) {
			removed = append(removed, r)
		} else {
			kept = append(kept, r)
		}
	}
	t.Rows = kept
	return removed
}

// Numbered returns the name for column i, counted from 0, where it has none of its own.
func Numbered(i int) string { return "column " + strconv.Itoa(i+1) }

// FoldName returns the form in which names are compared, so that "Set ID" is "set_id".
func FoldName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

// Find returns the index of name in names, by preference as it is spelled, or -1.
func Find(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	name = FoldName(name)
	return slices.IndexFunc(names, func(n string) bool { return FoldName(n) == name })
}

// fill sets the table's header and rows.
func (t *Table) fill(rows []Row, o Options) error {
	if i := slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) > MaxColumns }); i >= 0 {
		return textfile.Errorf(rows[i].Line, "%d columns, and the limit is %d", len(rows[i].Cells), MaxColumns)
	}
	at, err := headerOf(rows, o)
	if err != nil {
		return err
	}
	if at < 0 {
		t.Rows = rows
		for i := range usualWidth(rows) {
			t.Names = append(t.Names, Numbered(i))
		}
		if countsColumns(rows[0]) {
			t.Notef("taking line %d as a row (if it numbers the columns, give --header %[1]d)", rows[0].Line)
		}
	} else {
		t.Names, t.Header, t.Rows = rows[at].Cells, rows[at].Line, rows[at+1:]
	}
	if at > 0 {
		t.Notef("leaving out %s, above the header (--header names another line)", Describe(rows[:at]))
	}
	if rules := t.Remove(isRule); rules != nil {
		t.Notef("leaving out %s, as a rule between rows", Describe(rules))
	}
	if err := t.removeRepeats(); err != nil {
		return err
	}
	if len(t.Rows) == 0 {
		return textfile.Errorf(max(t.Header, 1), "no rows follow the header")
	}
	return nil
}

// countsColumns reports whether r is 0, 1, 2 and so on, which pandas writes for columns without names.
func countsColumns(r Row) bool {
	for i, cell := range r.Cells[r.First():] {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// isRule reports whether r is a line drawn in characters, as Markdown and database clients put under a header.
func isRule(r Row) bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.Trim(cell, "-=+:| ") != "" }) &&
		slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.Count(cell, "-")+strings.Count(cell, "=") >= 3 })
}

// removeRepeats removes the copies of the header. It refuses one with the columns in another order.
func (t *Table) removeRepeats() (err error) {
	if t.Header == 0 {
		return nil
	}
	names, known := make([]string, len(t.Names)), map[string]bool{"": true}
	for i, name := range t.Names {
		names[i] = FoldName(name)
		known[names[i]] = true
	}
	repeats := t.Remove(func(r Row) bool {
		if len(r.Cells) != len(names) || slices.ContainsFunc(r.Cells, func(cell string) bool { return !known[FoldName(cell)] }) {
			return false
		}
		cells := make([]string, len(r.Cells))
		for i, cell := range r.Cells {
			cells[i] = FoldName(cell)
		}
		if slices.Equal(cells, names) {
			return true
		}
		slices.Sort(cells)
		if err == nil && !slices.ContainsFunc(r.Cells, IsNumber) && slices.Equal(cells, slices.Sorted(slices.Values(names))) {
			err = textfile.Errorf(r.Line, "a second header, with the columns in another order than on line %d (give both parts one order)", t.Header)
		}
		return false
	})
	for _, r := range repeats {
		t.Repeats = append(t.Repeats, r.Line)
	}
	if repeats != nil {
		t.Notef("leaving out %s, as a copy of the header", Describe(repeats))
	}
	return err
}
