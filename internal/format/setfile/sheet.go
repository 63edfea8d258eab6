package setfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// A sheet is a file as cells of text, before they are read as numbers or names.
type sheet struct {
	options Options

	source  string   // how a table was read; empty for JSON
	columns []string // the names of all of a table's
	id      string   // the one that tells the sets apart
	named   bool     // the file gave the features their names

	features []column // a cell for each object
	lines    []int    // of each object
	owners   []int    // the set of each object
	sets     []origin

	answer       column // a cell for each time that an answer is given
	answerLines  []int
	answerOwners []int

	mark  byte // the decimal mark where no number shows it, or 0 if either is likely
	notes []string
}

type column struct {
	name  string
	cells []string
}

// An origin is where a set starts.
type origin struct {
	id   string
	line int
}

func (o origin) String() string {
	if o.id == "" {
		return "the set"
	}
	return fmt.Sprintf("set %.40q", o.id)
}

func (s *sheet) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *sheet) names() []string {
	names := make([]string, len(s.features))
	for i, c := range s.features {
		names[i] = cmp.Or(c.name, fmt.Sprint("feature ", i+1))
	}
	return names
}

func (s *sheet) addAnswer(cell string, line, owner int) {
	if cell != "" {
		s.answer.cells = append(s.answer.cells, cell)
		s.answerLines, s.answerOwners = append(s.answerLines, line), append(s.answerOwners, owner)
	}
}

// interpret turns the cells into numbers, and groups the objects into their sets.
func (s *sheet) interpret() (*Data, error) {
	if len(s.sets) == 0 {
		return nil, errors.New("has no sets")
	}
	chosen, err := s.choose()
	if err != nil {
		return nil, err
	}
	o, d := s.options, &Data{Schema: Schema{ID: s.id}, Sets: make([]Set, len(s.sets))}
	names, width, mark := s.names(), len(chosen), s.commonMark()
	values, holds := make([]float64, len(s.lines)*width), make(map[string]string)
	for f, i := range chosen {
		if i == absent {
			continue
		}
		r := columnReader{sheet: s, Column: Column{Name: s.features[i].name}, label: names[i], cells: s.features[i].cells, lines: s.lines, featureOf: "object"}
		if o.Schema != nil {
			r.Column, r.unit, r.idle = o.Schema.Features[f], o.Schema.Units[o.Schema.FeatureName(f)], o.isIdle(f)
			r.order, r.dated = o.Schema.Dates[o.Schema.FeatureName(f)]
		}
		column, err := r.values(mark)
		if err != nil {
			return nil, err
		}
		for row, v := range column {
			values[row*width+f] = v
		}
		d.addFeature(&r)
		holds[r.label] = r.describe(column)
	}
	for row, owner := range s.owners {
		set := &d.Sets[owner]
		if len(set.Objects) == MaxObjects {
			return nil, textfile.Errorf(s.lines[row], "%v has more than the limit of %d objects", s.sets[owner], MaxObjects)
		}
		set.Objects = append(set.Objects, values[row*width:(row+1)*width:(row+1)*width])
	}
	if o.Schema != nil {
		d.Schema = *o.Schema
	} else if holds[s.answer.name], err = s.answers(d, mark); err != nil {
		return nil, err
	}
	for i, set := range s.sets {
		d.IDs = append(d.IDs, cmp.Or(set.id, strconv.Itoa(i+1)))
	}
	d.Summary, d.Notes = s.summarise(d.Sets, holds), s.notes
	return d, nil
}

// absent stands for the column of a feature that the model ignores and the file lacks.
const absent = -1

// choose returns the indices of the columns that are to be the features.
func (s *sheet) choose() ([]int, error) {
	o, names := s.options, s.names()
	for _, name := range slices.Concat(o.Ignore, o.Text, o.KeepCase) {
		if len(s.lines) > 0 && table.Find(append(names, s.answer.name), name) < 0 {
			return nil, noColumn(name, names)
		}
	}
	var chosen []int
	for i, name := range names {
		switch {
		case table.Find(o.Ignore, name) >= 0:
		case len(s.lines) > 0 && !slices.ContainsFunc(s.features[i].cells, func(cell string) bool { return cell != "" }) && !o.Schema.hasFeature(name):
			s.notef("leaving out %.40q, which is blank throughout", name)
		default:
			chosen = append(chosen, i)
		}
	}
	switch {
	case o.Schema != nil && len(s.lines) == 0:
		return nil, nil
	case o.Schema != nil:
		return s.match(o.Schema, chosen)
	case len(chosen) == 0:
		return nil, errors.New("has no features")
	case len(chosen) > MaxFeatures:
		return nil, fmt.Errorf("has %d features, and the limit is %d", len(chosen), MaxFeatures)
	}
	return chosen, nil
}

// match finds the schema's features by name, or by position if either side has no names.
func (s *sheet) match(schema *Schema, offered []int) ([]int, error) {
	names, byName := s.names(), s.named && schema.hasNames()
	var chosen []int
	for f, c := range schema.Features {
		switch i := table.Find(names, schema.FeatureName(f)); {
		case i >= 0:
			chosen = append(chosen, i)
		case byName && s.options.isIdle(f):
			chosen = append(chosen, absent)
		case byName:
			return nil, fmt.Errorf("%w; the model was fitted with it", noColumn(c.Name, names))
		}
	}
	switch want := len(schema.Features); {
	case len(chosen) == want && s.named:
		return chosen, nil
	case len(offered) != want:
		return nil, textfile.Errorf(s.lines[0], "objects have %d features, and the model takes %d", len(offered), want)
	}
	return offered, nil
}

func noColumn(name string, names []string) error {
	return fmt.Errorf("has no column %q (it has %.200s)", name, strings.Join(names, ", "))
}

// answers gives each set its one answer, and describes their column.
func (s *sheet) answers(d *Data, mark byte) (string, error) {
	given := make([]int, len(s.sets)) // the line of each set's answer, or 0
	r := columnReader{sheet: s, Column: Column{Name: s.answer.name}, label: s.answer.name, cells: s.answer.cells, lines: s.answerLines}
	values, err := r.values(mark)
	if err != nil {
		return "", err
	}
	d.Answer = r.Column
	for i, owner := range s.answerOwners {
		if given[owner] != 0 && d.Sets[owner].Answer != values[i] {
			return "", textfile.Errorf(s.answerLines[i], "%s is %.40q, but %v has another on line %d (a set has one answer)",
				s.answer.name, s.answer.cells[i], s.sets[owner], given[owner])
		}
		d.Sets[owner].Answer, given[owner] = values[i], s.answerLines[i]
	}
	if i := slices.Index(given, 0); i >= 0 {
		return "", textfile.Errorf(s.sets[i].line, "%v has no answer (give it one, or remove it)", s.sets[i])
	}
	return r.describe(values), nil
}

// commonMark returns the decimal mark that the numbers of the whole file show. It is 0
// if they disagree, or if all that they show is a comma as in "1,234", which could be either.
func (s *sheet) commonMark() byte {
	shown := map[byte]bool{table.MarkOf(s.answer.cells): true}
	for _, c := range s.features {
		shown[table.MarkOf(c.cells)] = true
	}
	switch {
	case shown['.'] && shown[',']:
		return 0
	case shown['.']:
		return '.'
	case shown[',']:
		return ','
	case s.mark == '.' && s.hasCommas():
		return 0
	}
	return s.mark
}

func (s *sheet) hasCommas() bool {
	return slices.ContainsFunc(append(slices.Clip(s.features), s.answer), func(c column) bool {
		return slices.ContainsFunc(c.cells, func(cell string) bool { return strings.Contains(cell, ",") && table.IsNumber(cell) })
	})
}
