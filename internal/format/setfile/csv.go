package setfile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/textfile"
)

// The usual names of the two special columns, likeliest first.
var (
	idNames     = []string{"set", "setid", "id", "groupid", "exampleid", "sampleid", "example", "sample", "group"}
	answerNames = []string{"answer", "target", "label"}
)

// totalNames are what a spreadsheet calls a last row that adds up the others.
var totalNames = []string{"total", "totals", "grandtotal", "sum"}

// A row is a record that is not blank, without its trailing blank cells.
type row struct {
	cells []string
	line  int
}

func (r row) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

// readRows reads up to limit rows. With an error, it returns those before it.
func readRows(text []byte, separator rune, limit int) ([]row, error) {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	var rows []row
	for len(rows) < limit {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		end := 0
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(strings.Trim(cell, "\u200b")) // a zero-width space is not white space to Go
			if cells[i] != "" {
				end = i + 1
			}
		}
		if line, _ := r.FieldPos(0); end > 0 {
			rows = append(rows, row{cells[:end], line})
		}
	}
	return rows, nil
}

// findHeader returns the separator, and the index of the header among the rows.
// It tries each separator, and scores each row that could be the header: by its
// number of names, by how many rows under it fit its width, and by having one of ids.
func findHeader(text []byte, ids []string) (separator rune, header int, err error) {
	const (
		sampleRows  = 60 // rows that are looked at
		maxTitle    = 20 // the header is among this many first rows
		enoughNames = 3  // an id, a feature and an answer; more names score no more

		// idBonus is above any score without it, so a row that names an id column wins.
		idBonus = enoughNames
	)
	best := 0.0
	for _, sep := range ",;\t|" {
		rows, _ := readRows(text, sep, sampleRows) // the wrong separator may well fail
		for i, r := range rows[:min(len(rows), maxTitle)] {
			named := len(r.cells) - count(r.cells, func(cell string) bool { return cell == "" || isNumber(cell) })
			if named < 2 {
				continue
			}
			fitting := count(rows[i+1:], func(under row) bool { return len(under.cells) > 1 && len(under.cells) <= len(r.cells) })
			score := float64(min(named, enoughNames)) * float64(fitting+1) / float64(len(rows)+maxTitle)
			if findAny(r.cells, ids) >= 0 {
				score += idBonus
			} else if slices.ContainsFunc(r.cells, isNumber) {
				continue
			}
			if score > best {
				separator, header, best = sep, i, score
			}
		}
	}
	if best == 0 {
		return 0, 0, errors.New("has no header (start CSV with a row of names, such as set,x,y,answer, or give JSON Lines)")
	}
	return separator, header, nil
}

func count[T any](list []T, counts func(T) bool) (n int) {
	for _, v := range list {
		if counts(v) {
			n++
		}
	}
	return n
}

// findAny returns the index in header of the first of names that it has, or -1.
func findAny(header, names []string) int {
	for _, name := range names {
		if i := find(header, name); name != "" && i >= 0 {
			return i
		}
	}
	return -1
}

// A table is the rows of a CSV file under their header.
type table struct {
	header     row
	rows       []row
	id, answer int // columns; answer is -1 if there is none
	notes      []string
}

func parseCSV(text []byte, o Options) (*sheet, error) {
	ids, answers := idNames, answerNames
	if o.Schema != nil {
		ids, answers = append([]string{o.Schema.ID}, ids...), append([]string{o.Schema.Answer.Name}, answers...)
	}
	separator, at, err := findHeader(text, append([]string{o.ID}, ids...))
	if err != nil {
		return nil, err
	}
	rows, err := readRows(text, separator, len(text))
	if err != nil {
		return nil, err
	}
	t := table{header: rows[at]}
	t.rows = slices.DeleteFunc(rows[at+1:], func(r row) bool { return slices.Equal(r.cells, t.header.cells) })
	if len(t.rows) == 0 {
		return nil, textfile.Errorf(t.header.line, "no rows follow the header")
	}
	if err := cmp.Or(t.check(), t.assign(o, ids, answers)); err != nil {
		return nil, err
	}
	s, err := t.sheet()
	if err == nil && separator != ';' {
		s.mark = '.'
	}
	return s, err
}

// check refuses two columns of one name, and a cell in a column without a name.
func (t *table) check() error {
	names := t.header.cells
	if len(names) > 4*MaxFeatures { // leaves room for columns that are blank or ignored
		return textfile.Errorf(t.header.line, "%d columns, and the limit is %d features", len(names), MaxFeatures)
	}
	for i, name := range names {
		if name != "" && slices.Index(names, name) < i {
			return textfile.Errorf(t.header.line, "two columns are named %.40q (rename one)", name)
		}
	}
	for _, r := range t.rows {
		for i, cell := range r.cells {
			// Data frames are saved with their row numbers in a nameless first column.
			if i > 0 && cell != "" && t.header.cell(i) == "" {
				return textfile.Errorf(r.line, "%.40q is in column %d, which the header does not name (name it, or quote cells that hold the separator)", cell, i+1)
			}
		}
	}
	return nil
}

// assign picks the columns of the id and the answer. Where no name marks them,
// they are the first and the last, provided that the rows bear this out.
func (t *table) assign(o Options, ids, answers []string) error {
	names := t.header.cells
	for _, name := range []string{o.ID, o.Answer} {
		if name != "" && find(names, name) < 0 {
			return noColumn(name, names)
		}
	}
	t.id, t.answer = findAny(names, append([]string{o.ID}, ids...)), findAny(names, append([]string{o.Answer}, answers...))
	if t.id < 0 {
		t.id = slices.IndexFunc(names, func(name string) bool { return name != "" })
		if !t.passesAsID(t.id, o.Schema) {
			return textfile.Errorf(t.header.line, "no column is called set or id (name the one that tells the sets apart with --id)")
		}
		t.notes = append(t.notes, fmt.Sprintf("taking the column %q as the set id (--id names another)", names[t.id]))
	}
	if t.answer < 0 && o.Schema == nil {
		t.answer = len(names) - 1
		if t.answer == t.id || !t.determines(t.id, t.answer) {
			return textfile.Errorf(t.header.line, "no column is called answer (name the one to learn with --answer)")
		}
		t.notes = append(t.notes, fmt.Sprintf("taking the column %q as the answer (--answer names another)", names[t.answer]))
	}
	if t.id == t.answer {
		return textfile.Errorf(t.header.line, "%q cannot be both the set id and the answer", names[t.id])
	}
	return nil
}

// passesAsID reports whether a column without one of the usual names could be the sets' id.
func (t *table) passesAsID(id int, schema *Schema) bool {
	names := t.header.cells
	switch {
	case id == t.answer:
		return false
	case schema != nil:
		return !slices.ContainsFunc(schema.Features, func(c Column) bool { return foldName(c.Name) == foldName(names[id]) })
	}
	return t.determines(id, len(names)-1) || t.determines(id, t.answer)
}

// determines reports whether some rows share an id, and all that do agree on the other column.
func (t *table) determines(id, other int) bool {
	seen := make(map[string]string)
	for _, r := range t.rows {
		if cell := r.cell(other); cell != "" {
			if old, ok := seen[r.cell(id)]; ok && old != cell {
				return false
			}
			seen[r.cell(id)] = cell
		}
	}
	return len(seen) > 1 && len(seen) < len(t.rows)
}

// merged reports whether no id is written twice, as when a set's id cells were merged
// in a spreadsheet. A row with a blank id then belongs to the set above it.
func (t *table) merged() bool {
	seen := make(map[string]bool)
	for _, r := range t.rows {
		id := r.cell(t.id)
		if id != "" && seen[id] {
			return false
		}
		seen[id] = true
	}
	return true
}

// sheet groups the rows into sets, in order of first appearance.
func (t *table) sheet() (*sheet, error) {
	s := &sheet{id: t.header.cells[t.id], answer: column{name: t.header.cell(t.answer)}, notes: t.notes}
	var features []int
	for i, name := range t.header.cells {
		if i != t.id && i != t.answer && name != "" {
			features, s.features = append(features, i), append(s.features, column{name: name})
		}
	}
	sets, merged, owner := make(map[string]int), t.merged(), -1
	for _, r := range t.rows {
		id := r.cell(t.id)
		if id == "" && (!merged || owner < 0) {
			return nil, textfile.Errorf(r.line, "%s is blank (give each row the id of its set)", s.id)
		}
		if id != "" {
			if _, known := sets[id]; !known {
				sets[id] = len(s.sets)
				s.sets = append(s.sets, origin{id, r.line})
			}
			owner = sets[id]
		}
		s.addAnswer(r.cell(t.answer), r.line, owner)
		if !slices.ContainsFunc(features, func(i int) bool { return r.cell(i) != "" }) {
			continue // a row for an empty set, or for the answer alone
		}
		for f, i := range features {
			s.features[f].cells = append(s.features[f].cells, r.cell(i))
		}
		s.lines, s.owners = append(s.lines, r.line), append(s.owners, owner)
	}
	if last := s.sets[len(s.sets)-1]; last.line == t.rows[len(t.rows)-1].line && slices.Contains(totalNames, foldName(last.id)) {
		s.notes = append(s.notes, fmt.Sprintf("taking %q, on line %d, as a set (delete the row if it adds up the others)", last.id, last.line))
	}
	return s, nil
}
