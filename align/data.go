package align

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/setfile"
)

// Data is examples of a question. Only Sets is required.
type Data struct {
	Sets     []Set
	Features []Column
	Answer   Column

	// Notes tells of the choices that [Read] made, such as a column taken as the answer.
	Notes []string

	id string // the CSV column that told the sets apart
}

// A Set is some objects, in no order, and the answer for them. All objects have
// the same features, but sets may differ in size and may be empty.
type Set struct {
	Objects [][]float64
	Answer  float64
}

// A Column describes a feature or the answer.
type Column struct {
	Name string

	// Categories is nil for a number. Otherwise the value is an index of one of these names.
	Categories []string
}

// Format returns a value as text: the name of its category, or the number in
// full, without a point if it is whole.
func (c Column) Format(value float64) string { return setfile.Column(c).Format(value) }

// ReadOptions settle what a file leaves open. The zero value reads most files.
type ReadOptions struct {
	ID, Answer string   // the columns of the set's id and of the answer
	Ignore     []string // columns that are not features
	Text       []string // columns of names, even where these look like numbers
	Decimal    byte     // the decimal mark, '.' or ','
}

// Read reads JSON Lines such as
//
//	{"objects": [[3, 14, 0.5], [9, 2, 0.1]], "answer": 12}
//
// or CSV with a header and a row for each object. Errors start with name and a line.
func Read(r io.Reader, name string, o ReadOptions) (*Data, error) { return read(r, name, o, nil) }

func read(r io.Reader, name string, o ReadOptions, m *Model) (*Data, error) {
	if o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',' {
		return nil, fmt.Errorf("the decimal mark is %q, not a point or a comma", o.Decimal)
	}
	options := setfile.Options{ID: o.ID, Answer: o.Answer, Ignore: o.Ignore, Text: o.Text, Decimal: o.Decimal}
	if m != nil {
		options.Schema, options.Idle = &m.m.Schema, m.m.Ignores
	}
	d, err := setfile.Read(r, name, options)
	if err != nil {
		return nil, err
	}
	return &Data{
		Sets:     convert(d.Sets, func(s setfile.Set) Set { return Set(s) }),
		Features: convert(d.Features, func(c setfile.Column) Column { return Column(c) }),
		Answer:   Column(d.Answer), Notes: d.Notes, id: d.ID,
	}, nil
}

func convert[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = f(v)
	}
	return out
}

// checked holds d to all that a file is held to.
func (d *Data) checked() (*setfile.Data, error) {
	schema := setfile.Schema{ID: d.id, Answer: setfile.Column(d.Answer)}
	schema.Features = convert(d.Features, func(c Column) setfile.Column { return setfile.Column(c) })
	if i := slices.IndexFunc(d.Sets, func(s Set) bool { return len(s.Objects) > 0 }); i >= 0 && len(d.Features) == 0 {
		schema.Features = make([]setfile.Column, len(d.Sets[i].Objects[0]))
	}
	if n := len(schema.Features); len(d.Sets) > 0 && (n == 0 || n > setfile.MaxFeatures) {
		return nil, fmt.Errorf("objects have %d features, outside 1 to %d", n, setfile.MaxFeatures)
	}
	for _, c := range append(slices.Clip(schema.Features), schema.Answer) {
		if len(c.Categories) > setfile.MaxCategories {
			return nil, fmt.Errorf("column %q has %d categories, and the limit is %d", c.Name, len(c.Categories), setfile.MaxCategories)
		}
	}
	for i, set := range d.Sets {
		if err := checkValue(schema.Answer, set.Answer); err != nil {
			return nil, fmt.Errorf("set %d: %s %w", i+1, cmp.Or(d.Answer.Name, "the answer"), err)
		}
	}
	sets, err := checkSets(schema, d.Sets)
	return &setfile.Data{Schema: schema, Sets: sets}, err
}

func checkSets(schema setfile.Schema, sets []Set) ([]setfile.Set, error) {
	for i, set := range sets {
		if len(set.Objects) > setfile.MaxObjects {
			return nil, fmt.Errorf("set %d has %d objects, and the limit is %d", i+1, len(set.Objects), setfile.MaxObjects)
		}
		for j, object := range set.Objects {
			if len(object) != len(schema.Features) {
				return nil, fmt.Errorf("set %d, object %d: has %d features, want %d", i+1, j+1, len(object), len(schema.Features))
			}
			for f, v := range object {
				if err := checkValue(schema.Features[f], v); err != nil {
					return nil, fmt.Errorf("set %d, object %d: %s %w", i+1, j+1, schema.FeatureName(f), err)
				}
			}
		}
	}
	return convert(sets, func(s Set) setfile.Set { return setfile.Set(s) }), nil
}

func checkValue(c setfile.Column, v float64) error {
	switch {
	case math.IsNaN(v) || math.Abs(v) > setfile.MaxValue:
		return fmt.Errorf("is %v, want a number within ±%g", v, setfile.MaxValue)
	case c.Categories != nil && (v != math.Floor(v) || v < 0 || int(v) >= len(c.Categories)):
		return fmt.Errorf("is %v, want the index of one of its %d categories", v, len(c.Categories))
	}
	return nil
}
