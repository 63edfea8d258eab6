package setfile

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
)

// Format returns a value of c as text: its category, or its shortest decimal form. NaN is blank.
func (c Column) Format(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	if c.Categories != nil {
		return c.Categories[int(v)]
	}
	if v == 0 {
		return "0" // never "-0"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func (c Column) appendJSON(b []byte, v float64) []byte {
	if math.IsNaN(v) {
		return append(b, "null"...)
	}
	if c.Categories == nil {
		return append(b, c.Format(v)...)
	}
	quoted, _ := json.Marshal(c.Format(v)) // a string always has a JSON form
	return append(b, quoted...)
}

// WriteJSON writes each set on a line.
func WriteJSON(w io.Writer, s Schema, sets iter.Seq[Set]) error {
	out := bufio.NewWriter(w)
	for set := range sets {
		b := append(out.AvailableBuffer(), `{"objects":[`...)
		for i, object := range set.Objects {
			if i > 0 {
				b = append(b, ',')
			}
			b = append(b, '[')
			for f, v := range object {
				if f > 0 {
					b = append(b, ',')
				}
				b = s.Features[f].appendJSON(b, v)
			}
			b = append(b, ']')
		}
		b = s.Answer.appendJSON(append(b, `],"answer":`...), set.Answer)
		if _, err := out.Write(append(b, "}\n"...)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteCSV writes each object in a row, and for an empty set a row without features.
func WriteCSV(w io.Writer, s Schema, sets iter.Seq[Set]) error {
	out := csv.NewWriter(w)
	cells := []string{"set"}
	for f := range s.Features {
		cells = append(cells, s.FeatureName(f))
	}
	cells = append(cells, "answer")
	err, id := out.Write(cells), 0
	for set := range sets {
		id++
		clear(cells)
		cells[0], cells[len(cells)-1] = strconv.Itoa(id), s.Answer.Format(set.Answer)
		if len(set.Objects) == 0 {
			err = cmp.Or(err, out.Write(cells))
		}
		for _, object := range set.Objects {
			for f, v := range object {
				cells[1+f] = s.Features[f].Format(v)
			}
			err = cmp.Or(err, out.Write(cells))
		}
		if err != nil {
			return err
		}
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

// Widen returns the set whose objects lie one after another in values. It goes from
// float32 to float64 by way of decimal text, so that 0.1 does not become 0.10000000149.
func Widen(values []float32, features int, answer float64) Set {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
		if wide[i] != math.Trunc(wide[i]) {
			wide[i], _ = strconv.ParseFloat(strconv.FormatFloat(wide[i], 'g', -1, 32), 64) // what was just formatted parses
		}
	}
	return Set{slices.Collect(slices.Chunk(wide, features)), answer}
}
