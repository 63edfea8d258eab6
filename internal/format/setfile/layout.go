package setfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// The usual names of the two special columns, likeliest first.
var (
	idNames     = []string{"set", "setid", "id", "groupid", "exampleid", "sampleid", "example", "sample", "group"}
	answerNames = []string{"answer", "target", "label"}
)

// counterNames are what people call a column that numbers the rows.
var counterNames = []string{"#", "id", "idx", "index", "level0", "no", "no.", "nr", "row", "rowid", "rownames", "rownumber"}

// unnamed matches what pandas and R call a column that was saved without a name.
var unnamed = regexp.MustCompile(`^(Unnamed: 0[.\d]*|\.\.\.1)$`)

// enoughRows is the fewest rows, or sets, in which a pattern is not put down to chance.
const enoughRows = 5

// A layout is a table, with the role of each column.
type layout struct {
	*table.Table
	options    Options // with each column given by its name
	id, answer int     // columns; answer is -1 if there is none
	features   []int   // the other columns, with those that the options ignore
}

// tableOptions returns what the table's reader is to know of o.
func (o Options) tableOptions() table.Options {
	t := table.Options{Separator: o.Separator, Sheet: o.Sheet, Header: o.Header}
	for _, name := range []string{o.ID, o.Answer} {
		if _, err := strconv.Atoi(name); err == nil {
			t.HeaderOptional = true
		} else if name != "" {
			t.Expected = append(t.Expected, name)
		}
	}
	t.Expected = slices.Concat(t.Expected, idNames, answerNames)
	if o.Schema != nil {
		t.HeaderOptional = t.HeaderOptional || numberOf(o.Schema.ID) >= 0
		t.Expected = append(t.Expected, o.Schema.ID, o.Schema.Answer.Name)
		for _, c := range o.Schema.Features {
			t.Expected = append(t.Expected, c.Name)
		}
	}
	return t
}

// numberOf returns the column that [table.Numbered] gives a name to, or -1.
func numberOf(name string) int {
	if n, _ := strconv.Atoi(strings.TrimPrefix(name, "column ")); name == table.Numbered(n-1) {
		return max(n-1, -1)
	}
	return -1
}

// arrange gives the columns of a table their roles, and groups its rows into sets.
func arrange(t *table.Table, o Options) (*sheet, error) {
	l := &layout{Table: t, options: o}
	for _, step := range []func() error{l.resolveNumbers, l.checkNames, l.assign, l.removeAsides, l.checkID} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l.sheet()
}

// errorf returns an error about the columns.
func (l *layout) errorf(format string, args ...any) error {
	return textfile.Errorf(cmp.Or(l.Header, l.Rows[0].Line), format, args...)
}

func (l *layout) ignores(i int) bool { return table.Find(l.options.Ignore, l.Names[i]) >= 0 }

// resolveNumbers puts its name in place of each column's number in the options. A
// column whose name is blank or not its own gets one.
func (l *layout) resolveNumbers() error {
	o := &l.options
	o.Ignore, o.Text, o.KeepCase = slices.Clone(o.Ignore), slices.Clone(o.Text), slices.Clone(o.KeepCase)
	refs := []*string{&o.ID, &o.Answer}
	for _, list := range [][]string{o.Ignore, o.Text, o.KeepCase} {
		for i := range list {
			refs = append(refs, &list[i])
		}
	}
	for _, ref := range refs {
		n, err := strconv.Atoi(*ref)
		switch {
		case err != nil || table.Find(l.Names, *ref) >= 0:
			continue
		case n < 1 || n > len(l.Names):
			return fmt.Errorf("has no column %d (they are numbered from 1 to %d)", n, len(l.Names))
		}
		name := l.Names[n-1]
		if name == "" || table.Find(l.Names[:n-1], name) >= 0 || table.Find(l.Names[n:], name) >= 0 {
			l.Names[n-1] = table.Numbered(n - 1)
		}
		*ref = l.Names[n-1]
	}
	return nil
}

// checkNames refuses two columns of one name, and a cell in a column without a name.
func (l *layout) checkNames() error {
	for i, name := range l.Names {
		if first := slices.Index(l.Names, name); name != "" && first < i && !l.ignores(i) {
			return l.errorf("two columns are named %.40q (rename one, or leave one out by its number, as with --ignore %d)", name, i+1)
		}
		if name != "" {
			continue
		}
		at := slices.IndexFunc(l.Rows, func(r table.Row) bool { return r.Cell(i) != "" })
		switch {
		case at < 0:
		case i == 0: // Data frames are saved with their row numbers in a nameless first column.
			l.Notef("leaving out column 1, which has no name (if it tells the sets apart, give --id 1)")
		default:
			return textfile.Errorf(l.Rows[at].Line, "%.40q is in column %d, which the header does not name (name it, or leave it out with --ignore %[2]d)", l.Rows[at].Cells[i], i+1)
		}
	}
	return nil
}

// assign picks the columns of the id and the answer. Where no name marks them,
// they are the first and the last, provided that the rows bear this out.
func (l *layout) assign() error {
	o := l.options
	for _, name := range []string{o.ID, o.Answer} {
		if name != "" && table.Find(l.Names, name) < 0 {
			return noColumn(name, l.Names)
		}
	}
	l.findByName()
	for i, name := range l.Names {
		if i != l.id && i != l.answer && name != "" {
			l.features = append(l.features, i)
		}
	}
	l.removeCounters()
	free := slices.DeleteFunc(slices.Clone(l.features), l.ignores)
	if l.id < 0 {
		if len(free) == 0 || !l.passesAsID(free[0], free[len(free)-1]) {
			return l.errorf("no column is called set or id (name the one that tells the sets apart with --id)")
		}
		l.id, free = free[0], free[1:]
		l.Notef("taking the column %q as the set id (--id names another)", l.Names[l.id])
	}
	if l.answer < 0 && o.Schema == nil {
		if len(free) == 0 || !l.determines(l.id, free[len(free)-1]) {
			return l.errorf("no column is called answer (name the one to learn with --answer)")
		}
		l.answer = free[len(free)-1]
		l.Notef("taking the column %q as the answer (--answer names another)", l.Names[l.answer])
	}
	if l.id == l.answer {
		return l.errorf("%q cannot be both the set id and the answer", l.Names[l.id])
	}
	l.features = slices.DeleteFunc(l.features, func(i int) bool { return i == l.id || i == l.answer })
	return nil
}

// findByName sets the id and the answer to the columns that the options, the model or custom name, or to -1.
func (l *layout) findByName() {
	o, model := l.options, cmp.Or(l.options.Schema, &Schema{})
	find := func(stated string, usual []string, taken func(int) bool) int {
		if stated != "" {
			return table.Find(l.Names, stated)
		}
		for _, name := range usual {
			if i := table.Find(l.Names, name); name != "" && i >= 0 && !taken(i) {
				return i
			}
		}
		return -1
	}
	id, answer := model.ID, model.Answer.Name
	if l.Header == 0 && o.Schema != nil {
		id, answer = l.placesIn(model)
	}
	isFeature := func(i int) bool { return l.Header > 0 && l.Names[i] != id && model.hasFeature(l.Names[i]) }
	l.id = find(o.ID, append([]string{id}, idNames...), func(i int) bool {
		return isFeature(i) || l.ignores(i) || o.Answer != "" && i == table.Find(l.Names, o.Answer)
	})
	l.answer = find(o.Answer, append([]string{answer}, answerNames...), func(i int) bool { return isFeature(i) || i == l.id })
}

// placesIn returns the names of the id and the answer, in a table without a header
// that is laid out as the model's examples were, with or without their answers.
func (l *layout) placesIn(model *Schema) (id, answer string) {
	idAt, answerAt := numberOf(model.ID), numberOf(model.Answer.Name)
	switch extra := len(l.Names) - len(l.options.Ignore) - len(model.Features); {
	case idAt < 0 || answerAt < 0:
	case extra == 2:
		return model.ID, model.Answer.Name
	case extra == 1 && answerAt < idAt:
		return table.Numbered(idAt - 1), ""
	case extra == 1:
		return model.ID, ""
	}
	return "", ""
}

// removeCounters leaves out the columns that only number the rows, unless a model has them as features.
func (l *layout) removeCounters() {
	o := l.options
	byPlace := o.Schema != nil && !o.Schema.hasNames()
	for _, i := range slices.Clone(l.features) {
		name := l.Names[i]
		if len(l.features) == 1 || byPlace || o.Schema.hasFeature(name) || table.Find(slices.Concat(o.Ignore, o.Text, o.KeepCase), name) >= 0 {
			continue
		}
		if unnamed.MatchString(name) || (name == "X" || table.Find(counterNames, name) >= 0) && l.rises(i) { // R's read.csv writes X
			l.features = slices.DeleteFunc(l.features, func(f int) bool { return f == i })
			l.Notef("leaving out %.40q, which numbers the rows (rename it if it is a feature)", name)
		}
	}
}

// rises reports whether most of a column is whole numbers, each greater than the last.
func (l *layout) rises(column int) bool {
	last, numbers := -1, 0
	for _, r := range l.Rows {
		if n, err := strconv.Atoi(r.Cell(column)); err == nil {
			if n <= last {
				return false
			}
			last, numbers = n, numbers+1
		}
	}
	return numbers >= enoughRows && 2*numbers > len(l.Rows)
}

// passesAsID reports whether a column without one of the usual names could be the sets' id.
func (l *layout) passesAsID(id, last int) bool {
	if model := l.options.Schema; model != nil {
		return l.Header > 0 && !model.hasFeature(l.Names[id])
	}
	return l.determines(id, l.answer) || id != last && l.determines(id, last)
}

// determines reports whether some rows share an id, and all that do agree on the other column.
func (l *layout) determines(id, other int) bool {
	seen, rows := make(map[string]string), 0
	for _, r := range l.Rows {
		if r.Filled() > 1 {
			rows++
		}
		if cell := r.Cell(other); cell != "" {
			if old, ok := seen[r.Cell(id)]; ok && old != cell {
				return false
			}
			seen[r.Cell(id)] = cell
		}
	}
	return len(seen) > 1 && len(seen) < rows
}

// runs counts the runs of equal cells in a column, and its distinct cells, blank ones aside.
func (l *layout) runs(column int) (runs, distinct int) {
	seen, last := make(map[string]bool), ""
	for _, r := range l.Rows {
		if cell := r.Cell(column); cell != "" && cell != last {
			runs, last, seen[cell] = runs+1, cell, true
		}
	}
	return runs, len(seen)
}

// checkID tells of an id that differs on every row. It refuses one that was not asked
// for, if another column divides the rows into runs that each have one answer.
func (l *layout) checkID() error {
	o, name := l.options, l.Names[l.id]
	if _, ids := l.runs(l.id); ids < len(l.Rows) || ids < enoughRows || o.Schema != nil && o.Schema.ID == name {
		return nil
	}
	for _, i := range l.features {
		if o.ID != "" || l.ignores(i) || !l.determines(i, l.answer) {
			continue
		}
		if runs, sets := l.runs(i); runs == sets && sets >= enoughRows && 3*sets <= 2*len(l.Rows) {
			return l.errorf("every set would have one row, as %.40q differs on each (give --id %s for the %d sets of that column, or --id %s to keep these)",
				name, asArgument(l.Names[i]), sets, asArgument(name))
		}
	}
	l.Notef("every set has one row, as %.40q differs on each (--id names another column)", name)
	return nil
}

func asArgument(name string) string {
	if strings.ContainsAny(name, " #") {
		return textfile.Quote(name)
	}
	return textfile.Shorten(name)
}

// merged reports whether no id is written twice, as when a set's id cells were merged
// in a spreadsheet. A row with a blank id then belongs to the set above it.
func (l *layout) merged() bool {
	_, distinct := l.runs(l.id)
	written := 0
	for _, r := range l.Rows {
		if r.Cell(l.id) != "" {
			written++
		}
	}
	return written == distinct
}

// sheet groups the rows into sets, in order of first appearance.
func (l *layout) sheet() (*sheet, error) {
	s := &sheet{options: l.options, id: l.Names[l.id], named: l.Header > 0, mark: l.Mark, columns: l.Names}
	if l.answer >= 0 {
		s.answer.name = l.Names[l.answer]
	}
	for _, i := range l.features {
		s.features = append(s.features, column{name: l.Names[i], cells: make([]string, 0, len(l.Rows))})
	}
	s.source = fmt.Sprintf("%s (%s, no header)", plural(len(l.Rows), "row"), l.Form)
	if l.Header > 0 {
		s.source = fmt.Sprintf("%s (%s, header on line %d)", plural(len(l.Rows), "row"), l.Form, l.Header)
	}
	owners, err := l.group(s)
	if err != nil {
		return nil, err
	}
	for at, r := range l.Rows {
		s.addAnswer(r.Cell(l.answer), r.Line, owners[at])
		if !l.isObject(r) {
			continue
		}
		for f, i := range l.features {
			s.features[f].cells = append(s.features[f].cells, r.Cell(i))
		}
		s.lines, s.owners = append(s.lines, r.Line), append(s.owners, owners[at])
	}
	l.noteIdleRows(s, owners)
	s.notes = l.Notes
	return s, nil
}

// isObject is false of a row for an empty set, or for the answer alone. A model that uses no feature needs no column of them.
func (l *layout) isObject(r table.Row) bool {
	return len(l.features) == 0 || slices.ContainsFunc(l.features, func(i int) bool { return r.Cell(i) != "" })
}

// group adds the sets to s, and returns the set of each row.
func (l *layout) group(s *sheet) (owners []int, err error) {
	var continued, rejoined []table.Row
	sets, merged, owner := make(map[string]int), l.merged(), -1
	for _, r := range l.Rows {
		id := norm.NFC.String(r.Cell(l.id))
		known, seen := sets[id]
		switch {
		case id == "" && (!merged || owner < 0):
			return nil, textfile.Errorf(r.Line, "%s is blank (give each row the id of its set)", s.id)
		case id == "":
			continued = append(continued, r)
		case !seen:
			owner, sets[id] = len(s.sets), len(s.sets)
			s.sets = append(s.sets, origin{id, r.Line})
		case known != owner:
			if owner = known; l.part(r.Line) != l.part(s.sets[owner].line) {
				rejoined = append(rejoined, r)
			}
		}
		owners = append(owners, owner)
	}
	if continued != nil {
		l.Notef("%s is blank on %s: taking such a row as part of the set above", s.id, table.Describe(continued))
	}
	if rejoined != nil {
		l.Notef("an id from before a copy of the header comes again on %s: taking it as the same set (if it is not, give each file its own ids)", table.Describe(rejoined))
	}
	return owners, nil
}

// part counts the copies of the header above a line.
func (l *layout) part(line int) int {
	n, _ := slices.BinarySearch(l.Repeats, line)
	return n
}

// noteIdleRows tells of rows without features that may not be what they are taken for: one
// that adds nothing to a set with objects, and one with only an id that is last or has several words.
func (l *layout) noteIdleRows(s *sheet, owners []int) {
	objects, answers := make([]int, len(s.sets)), make([]int, len(s.sets))
	for _, owner := range s.owners {
		objects[owner]++
	}
	for _, owner := range s.answerOwners {
		answers[owner]++
	}
	var idle, lone []table.Row
	for at, r := range l.Rows {
		switch owner := owners[at]; {
		case l.isObject(r):
		case objects[owner] > 0 && (r.Cell(l.answer) == "" || answers[owner] > 1):
			idle = append(idle, r)
		case r.Filled() == 1 && (at == len(l.Rows)-1 || strings.Contains(r.Cell(l.id), " ")):
			lone = append(lone, r)
		}
	}
	if lone != nil {
		l.Notef("taking %s as a set without objects", table.Describe(lone))
	}
	if idle != nil {
		l.Notef("adding no object for %s, as every feature is blank", table.Describe(idle))
	}
}

var errNoHeader = errors.New("has no header (start it with a row of names, such as set,x,y,answer, or give its columns by number, " +
	"as with --id 1 --answer 4; --header and --separator say what is hard to see)")
