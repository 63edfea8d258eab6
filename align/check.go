package align

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
)

// checked applies to d the same checks and limits as reading a file does.
func (d *Data) checked() (*setfile.Data, error) {
	schema := setfile.Schema{ID: d.IDColumn, Units: d.units, Dates: d.dates, Answer: d.Answer.internal()}
	schema.Features = convert(d.Features, Column.internal)
	first := slices.IndexFunc(d.Sets, func(s Set) bool { return len(s.Objects) > 0 })
	if len(d.Features) == 0 && first >= 0 {
		schema.Features = make([]setfile.Column, len(d.Sets[first].Objects[0]))
	}
	if n := len(schema.Features); len(d.Sets) > 0 && (n == 0 || n > setfile.MaxFeatures) {
		return nil, fmt.Errorf("objects have %d features, outside 1 to %d", n, setfile.MaxFeatures)
	}
	for i, c := range append(slices.Clip(schema.Features), schema.Answer) {
		limit := setfile.MaxNames
		if i == len(schema.Features) {
			limit = setfile.MaxCategories
		}
		if len(c.Categories) > limit {
			return nil, fmt.Errorf("column %q has %d categories, and the limit is %d", c.Name, len(c.Categories), limit)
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
				if err := checkValue(schema.Features[f], v); err != nil && !math.IsNaN(v) {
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
