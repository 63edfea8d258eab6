package taskfile

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/task"
)

// Marshal returns a task as one line of JSON, without the newline. The truths
// are those of the first queries, and may be nil. A picture's Path is written
// as it is, so it should be relative to where the task file will be.
func Marshal(task Task, truths []Truth) []byte {
	buf := appendList([]byte(`{"train":`), task.Inputs, func(buf []byte, i int, input Board) []byte {
		buf = appendBoard(append(buf, `{"input":`...), input)
		buf = appendBoard(append(buf, `,"output":`...), task.Outputs[i])
		return append(buf, '}')
	})
	buf = appendList(append(buf, `,"test":`...), task.Queries, func(buf []byte, i int, query Board) []byte {
		buf = appendBoard(append(buf, `{"input":`...), query)
		if task.Choices != nil && len(task.Choices[i]) > 0 {
			buf = appendList(append(buf, `,"choices":`...), task.Choices[i], func(buf []byte, _ int, b Board) []byte {
				return appendBoard(buf, b)
			})
		}
		if i < len(truths) && truths[i].Output != nil {
			buf = appendBoard(append(buf, `,"output":`...), *truths[i].Output)
		}
		if i < len(truths) && truths[i].Choice != nil {
			buf = fmt.Appendf(buf, `,"choice":%d`, *truths[i].Choice)
		}
		return append(buf, '}')
	})
	return append(buf, '}')
}

func appendBoard(buf []byte, b Board) []byte {
	switch {
	case b.Path != "":
		return appendString(buf, filepath.ToSlash(b.Path))
	case b.URL != "":
		return appendString(buf, b.URL)
	case b.Grid != nil:
		return appendList(buf, b.Grid, func(buf []byte, _ int, row []int) []byte {
			return appendList(buf, row, func(buf []byte, _ int, colour int) []byte {
				return strconv.AppendInt(buf, int64(colour), 10)
			})
		})
	}
	return appendList(buf, b.Objects, func(buf []byte, _ int, o task.Object) []byte {
		buf = fmt.Appendf(appendString(append(buf, `{"shape":`...), o.Shape), `,"x":%d,"y":%d`, o.X, o.Y)
		if b.BadTraits == nil {
			buf = appendTraits(buf, o.Traits)
		}
		return append(buf, '}')
	})
}

func appendTraits(buf []byte, t task.Traits) []byte {
	if t.Colour != "" {
		buf = appendString(append(buf, `,"colour":`...), t.Colour)
	}
	if t.Mirrored {
		buf = append(buf, `,"mirrored":true`...)
	}
	number := func(key string, value float64) {
		if value != 0 {
			buf = fmt.Appendf(buf, `,%q:%v`, key, value)
		}
	}
	number("count", float64(t.Count))
	number("turn", float64(t.Turn))
	number("scale", t.Scale)
	number("stretch", t.Stretch)
	number("axis", float64(t.Axis))
	return buf
}

func appendList[T any](buf []byte, list []T, appendOne func([]byte, int, T) []byte) []byte {
	buf = append(buf, '[')
	for i, v := range list {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = appendOne(buf, i, v)
	}
	return append(buf, ']')
}

func appendString(buf []byte, s string) []byte {
	buf, _ = jsontext.AppendQuote(buf, s) // invalid UTF-8 becomes U+FFFD
	return buf
}
