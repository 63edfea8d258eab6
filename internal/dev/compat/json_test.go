package compat

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// jsonValues returns every value in a series of JSON documents, by a path such as [0].answers[1].choice.
// A list's value is its length.
func jsonValues(text string) (facts, error) {
	f := facts{}
	decoder := json.NewDecoder(strings.NewReader(text))
	for i := 0; decoder.More(); i++ {
		var document any
		if err := decoder.Decode(&document); err != nil {
			return nil, err
		}
		f.addJSON(fmt.Sprintf("[%d]", i), document)
	}
	return f, nil
}

func (f facts) addJSON(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		f[path] = "object"
		for key, member := range value {
			f.addJSON(path+"."+key, member)
		}
	case []any:
		f[path] = fmt.Sprint("list ", len(value))
		for i, item := range value {
			f.addJSON(fmt.Sprintf("%s[%d]", path, i), item)
		}
	case float64:
		f[path] = fmt.Sprintf("number %.6g", value) // the last digits vary with the architecture
	case nil:
		f[path] = "null"
	default:
		f[path] = fmt.Sprintf("%T %v", value, value)
	}
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// jsonFields returns every field in a series of JSON documents with its type, as in ".answers[].choice number".
func jsonFields(text string) (facts, error) {
	values, err := jsonValues(text)
	f := facts{}
	for path, value := range values {
		kind, _, _ := strings.Cut(value, " ")
		path = strings.TrimPrefix(listIndex.ReplaceAllString(path, "[]"), "[]")
		if path != "" {
			f[path+" "+kind] = ""
		}
	}
	return f, err
}
