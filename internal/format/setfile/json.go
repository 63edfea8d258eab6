package setfile

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

const jsonHint = `write each line as {"objects": [[3, 14], [9, 2]], "answer": 12}`

// parseJSON returns the sheet of a stream of sets, or of a list of them.
func parseJSON(text []byte, o Options) (*sheet, error) {
	s := &sheet{options: o, mark: '.', answer: column{name: cmp.Or(o.Answer, "answer")}}
	records := jsonfile.NewReader(bytes.NewReader(text), jsonfile.Options{Noun: "set", Keys: []string{"objects"}, Hint: jsonHint})
	for records.More() {
		record := records.Next()
		if record.Err != nil {
			return nil, record.Err
		}
		if err := s.addJSONSet(record.Value, o.Schema == nil); err != nil {
			return nil, err
		}
	}
	return s, records.Err()
}

func (s *sheet) addJSONSet(set jsonfile.Value, withAnswer bool) error {
	objects, err := set.Member("objects")
	switch {
	case err != nil:
		return textfile.Errorf(set.Line(), "%w", err)
	case set.Kind() != '{':
		return textfile.Errorf(set.Line(), "not a set (%s)", jsonHint)
	case !objects.Exists():
		return textfile.Errorf(set.Line(), `no "objects" (%s)`, jsonHint)
	case objects.Kind() != '[':
		return textfile.Errorf(set.Line(), "objects is not a list (%s)", jsonHint)
	}
	s.sets = append(s.sets, origin{id: jsonID(set), line: set.Line()})
	for _, object := range objects.Elements() {
		if err := s.addJSONObject(object); err != nil {
			return err
		}
	}
	for name, value := range set.Members() {
		if withAnswer && table.FoldName(string(name)) == table.FoldName(s.answer.name) {
			cell, err := jsonCell(value, string(name))
			if err != nil {
				return err
			}
			s.addAnswer(cell, value.Line(), len(s.sets)-1)
		}
	}
	return nil
}

// jsonID returns the "id" of a set, or "" if it has none that is one number or name.
func jsonID(set jsonfile.Value) (id string) {
	for name, value := range set.Members() {
		if bytes.EqualFold(name, []byte("id")) {
			id, _ = jsonCell(value, "id")
		}
	}
	return id
}

// addJSONObject adds a list of features, a record of named ones, or a single one.
// The first object of the file decides which features there are.
func (s *sheet) addJSONObject(object jsonfile.Value) error {
	line, row := object.Line(), len(s.lines)
	features := appendFeatures(make([]jsonFeature, 0, 16), object) // a constant capacity stays on the stack
	if row == 0 && len(features) > MaxFeatures {
		return textfile.Errorf(line, "an object has more than the limit of %d features", MaxFeatures)
	}
	for i, f := range features {
		switch {
		case row == 0 && f.name != "" && slices.ContainsFunc(s.features, func(c column) bool { return c.name == f.name }):
			return textfile.Errorf(line, "%.40q appears twice (keep one)", f.name)
		case row == 0:
			s.features, s.named = append(s.features, column{name: f.name}), f.name != ""
		case f.name != "" && (i >= len(s.features) || s.features[i].name != f.name):
			i = table.Find(s.names(), f.name)
		}
		if f.name != "" && (i < 0 || len(s.features[i].cells) > row) {
			return textfile.Errorf(line, "an object has %.40q, unlike the first, on line %d", f.name, s.lines[0])
		}
		cell, err := jsonCell(f.value, "a feature")
		if err != nil {
			return err
		}
		if i < len(s.features) {
			s.features[i].cells = append(s.features[i].cells, cell)
		}
	}
	if len(features) != len(s.features) {
		return textfile.Errorf(line, "an object has %d features, but the first, on line %d, has %d", len(features), s.lines[0], len(s.features))
	}
	s.lines, s.owners = append(s.lines, line), append(s.owners, len(s.sets)-1)
	return nil
}

type jsonFeature struct {
	name  string // empty unless the object is a record
	value jsonfile.Value
}

func appendFeatures(features []jsonFeature, object jsonfile.Value) []jsonFeature {
	switch object.Kind() {
	case '{':
		for name, value := range object.Members() {
			features = append(features, jsonFeature{string(name), value})
		}
	case '[':
		for _, value := range object.Elements() {
			features = append(features, jsonFeature{value: value})
		}
	default:
		features = append(features, jsonFeature{value: object})
	}
	return features
}

// jsonCell returns a single value as a spreadsheet would show it. An error calls the value what.
func jsonCell(v jsonfile.Value, what string) (string, error) {
	switch v.Kind() {
	case 'n':
		return "", nil
	case '[', '{':
		return "", textfile.Errorf(v.Line(), "%s must be one number or name, not a list or record", what)
	}
	return string(bytes.TrimSpace(v.Text())), nil
}
