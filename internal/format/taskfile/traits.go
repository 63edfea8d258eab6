package taskfile

// Traits are read for every object that has more keys than shape, x and y. Only
// scenes have any, and to other worlds these keys are unknown ones. So a fault
// in them is kept beside the board, and does not fail it.

import (
	"bytes"
	"cmp"
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/task"
)

// plainNodes is the number of nodes in an object of three keys.
const plainNodes = 7

// traits reads those of the objects in a list. It returns the first fault.
func (d *decoder) traits(objects []task.Object, list int, place string) (first error) {
	for i, n := range d.elements(list) {
		if int(d.nodes[n].next)-n == plainNodes {
			continue
		}
		// read gives the text of a key's value to parse, which reports whether it is good.
		read := func(key, what string, parse func(text string) bool) {
			value, err := d.optional(n, key)
			if err == nil && value != absent {
				text := d.token(value)
				if d.kind(value) == '"' {
					text = bytes.TrimSpace(d.str(value))
				}
				if kind := d.kind(value); kind == '{' || kind == '[' || !parse(string(text)) {
					err = d.expected(value, what)
				}
			}
			if err != nil {
				first = cmp.Or(first, at(index(place, i)+"."+key, err))
			}
		}
		t := &objects[i].Traits
		for _, key := range []string{"colour", "color"} {
			read(key, `a name such as "red"`, func(text string) bool { t.Colour = text; return true })
		}
		read("count", "a whole number from 1", func(text string) bool { return parseWhole(&t.Count, text) && t.Count > 0 })
		read("turn", "degrees, such as 90", func(text string) bool { return parseWhole(&t.Turn, text) })
		read("axis", "degrees, such as 90", func(text string) bool { return parseWhole(&t.Axis, text) })
		read("scale", "a factor, such as 2", func(text string) bool { return parseFactor(&t.Scale, text) })
		read("stretch", "a factor, such as 2", func(text string) bool { return parseFactor(&t.Stretch, text) })
		read("mirrored", "true or false", func(text string) (ok bool) {
			value, err := strconv.ParseBool(text)
			t.Mirrored = value
			return err == nil
		})
	}
	return first
}

func parseWhole(dst *int, text string) bool {
	v, err := strconv.ParseFloat(text, 64)
	*dst = int(v)
	return err == nil && v == math.Trunc(v) && math.Abs(v) <= math.MaxInt16
}

func parseFactor(dst *float64, text string) (ok bool) {
	v, err := strconv.ParseFloat(text, 64)
	*dst = v
	return err == nil && v > 0 && !math.IsInf(v, 0)
}
