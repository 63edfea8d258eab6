package setfile

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/format/table"
)

// show reads text, and writes the sets with their features in the given order, or the error.
func show(text string, o Options, order ...string) string {
	d, err := Read(strings.NewReader(text), "f", o)
	if err != nil {
		return err.Error()
	}
	var names []string
	for f := range d.Features {
		names = append(names, d.FeatureName(f))
	}
	if order == nil || d.Features[0].Name == "" {
		order = names
	}
	var b strings.Builder
	for _, set := range d.Sets {
		for _, object := range set.Objects {
			var cells []string
			for _, name := range order {
				f := table.Find(names, name)
				cells = append(cells, d.Features[f].Format(object[f]))
			}
			fmt.Fprint(&b, cells)
		}
		if o.Schema == nil {
			fmt.Fprint(&b, "=", d.Answer.Format(set.Answer))
		}
		b.WriteString(";")
	}
	return b.String()
}

const (
	cleanCSV  = "set,size,colour,answer\na,1234.5,red,12\na,-2,grün,12\nb,,,0\nc,0.25,red,3\n"
	cleanJSON = `{"objects": [[1234.5, "red"], [-2, "grün"]], "answer": 12}
{"objects": [], "answer": 0}
{"objects": [[0.25, "red"]], "answer": 3}
`
	cleanSets = "[1234.5 red][-2 grün]=12;=0;[0.25 red]=3;"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replace := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(cleanCSV, ",", "\t", "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CSV":              cleanCSV,
		"BOM and CRLF":     "\ufeff" + replace(cleanCSV, "\n", "\r\n"),
		"UTF-16 with tabs": utf16,
		"Windows-1252":     replace(cleanCSV, "ü", "\xfc"),
		"decimal commas":   "sep=;\n" + replace(cleanCSV, "1234.5", "1.234,5", ",", ";", ".", ","),
		"formatted":        replace(cleanCSV, "1234.5", `"$1,234.50"`, "-2", "(2)", "0.25", "25%", ",12\nb", ",12.0\nb"),
		"quotes, spaces":   replace(cleanCSV, "red", `"red"`, ",", ", "),
		"title":            "Survey, second run,,\nExported 2026\n,,,\n" + cleanCSV,
		"blanks":           replace(cleanCSV, "\n", ",,\n\n,,,,,\n"),
		"blank column":     replace(cleanCSV, "answer", "answer,notes"),
		"joined":           replace(cleanCSV, "b,", "\ufeffset,size,colour,answer\nb,"),
		"fenced":           "```csv\n" + cleanCSV + "```\n",
		"shuffled":         "Answer,COLOUR,Set ID,Size\n12,red,a,1234.5\n0,,b,\n3,red,c,0.25\n,grün,a,-2\n",
		"merged cells":     replace(cleanCSV, "a,-2,grün,12", ",-2,grün,"),
		"answer row":       replace(cleanCSV, ",12\n", ",\n") + "a,,,12\n",
		"row numbers":      ",set,size,colour,answer\n0,a,1234.5,red,12\n1,a,-2,grün,12\n2,b,,,0\n3,c,0.25,red,3",
		"other names":      replace(cleanCSV, "set", "basket", "answer", "total"),
		"JSON":             cleanJSON,
		"JSON list":        "[\n" + replace(strings.TrimSpace(cleanJSON), "\n", ",\n", "[[", "[\n[") + "]",
		"JSON joined":      replace(cleanJSON, "\n", "\n\ufeff"),
		"JSON comment":     "# sets\n" + cleanJSON + "// end",
		"JSON other keys":  replace(cleanJSON, `{"objects"`, `{"id": {"a": [1]}, "Objects"`, "12}", `"12"}`),
		"JSON records": replace(cleanJSON, `[1234.5, "red"]`, `{"size": 1234.5, "colour": "red"}`,
			`[-2, "grün"]`, `{"Colour": "grün", "size": -2}`, `[0.25, "red"]`, `{"size": 25e-2, "colour": "red"}`),
	} {
		if got := show(text, Options{}, "size", "colour"); got != cleanSets {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestOptionsAndKinds(t *testing.T) {
	for _, c := range []struct {
		text string
		o    Options
		want string
	}{
		{"set,x,answer\n1,2,TRUE\n2,3,False\n3,4,true", Options{}, "[2]=true;[3]=false;[4]=true;"},
		{`{"objects":[1,2],"answer":true}`, Options{}, "[1][2]=true;"},
		{"set,x,answer\n1,2,1\n2,3,2\n3,4,many", Options{Text: []string{"Answer"}}, "[2]=1;[3]=2;[4]=many;"},
		{"y,k,x,name\n5,1,2,p\n5,1,3,q", Options{ID: "K", Answer: "y", Ignore: []string{"name"}}, "[2][3]=5;"},
		{"set;x;answer\n1;1.234;2", Options{Decimal: ','}, "[1234]=2;"},
		{"set;x;answer\n1;1.234;2", Options{Decimal: '.'}, "[1.234]=2;"},
		{"set;x;answer\n1;1,234;2,5", Options{}, "[1.234]=2.5;"},
		{"set,x,answer\n1,1.234,2", Options{}, "[1.234]=2;"},
	} {
		if got := show(c.text, c.o); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestSchema(t *testing.T) {
	named := &Schema{Features: []Column{{Name: "x"}, {"colour", []string{"blue", "red"}}}, Answer: Column{Name: "total"}, ID: "basket"}
	lists := &Schema{Features: make([]Column, 2)}
	for _, c := range []struct {
		text   string
		schema *Schema
		want   string
	}{
		{"Colour,note,total,X,basket\nRED,a,?,1,7\nblue,b,,2,3\nblue,c,,3,7", named, "[1 red][3 blue];[2 blue];"},
		{`{"objects":[[1,"red"]]}{"objects":[]}`, named, "[1 red];;"},
		{`{"objects":[]}`, named, ";"},
		{"set,a,b,answer\n1,2,3,4", lists, "[2 3];"},
		{"set,x\n1,2", named, `f: has no column "colour" (it has x); the model was fitted with it`},
		{"x,colour\n1,red", named, "f:1: no column is called set or id (name the one that tells the sets apart with --id)"},
		{"set,x,colour\n1,2,pink", named, "[2 ];"},
		{"\n" + `{"objects":[[1,2,3]]}`, lists, "f:2: objects have 3 features, and the model takes 2"},
	} {
		if got := show(c.text, Options{Schema: c.schema}); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	const good, header = `{"objects":[[1,2]],"answer":3}` + "\n", "set,x,answer\n1,2,3\n"
	for text, want := range map[string]string{
		"\n\n":                                    "f: is empty",
		"PK\x03\x04":                              "f: is a workbook that cannot be read",
		"1,2,3\n4,5,6":                            "f: has no header",
		"set,x,answer\n":                          "f:1: no rows follow",
		"set,x,x,answer\n1,2,3,4":                 `f:1: two columns are named "x"`,
		"set,x,y\n1,2,3\n1,2,4":                   "f:1: no column is called answer",
		"set,answer\n1,2":                         "f: has no features",
		header + "2,4,5\n\n3,oops,1":              `f:5: x: "oops" is not a number`,
		header + "2,#DIV/0!,5":                    `f:3: x: "#DIV/0!" is not a number`,
		header + "2,4,NA":                         `f:3: answer: "NA" is not a number`,
		header + "2,1e99,5":                       `f:3: x: "1e99" is beyond the limit`,
		header + "1,4,5":                          `f:3: answer is "5", but set "1" has another on line 2`,
		header + "2,4,":                           `f:3: set "2" has no answer`,
		header + "1,2,3\n,4,3":                    "f:4: set is blank",
		header + "2,4,5,6":                        `f:3: "6" is in column 4`,
		header + `2,"1,234",5`:                    `f:3: x: "1,234" may hold thousands or decimals`,
		"set;x;answer\n1;1.234;2":                 `f:2: x: "1.234" may hold thousands or decimals`,
		"set;x;answer\n1;1,5;2\n1;2,5;2\n1;2.5;2": `f:4: x: "2.5" is not a number where the decimal mark is ','`,

		header + strings.Repeat("1,2,3\n", MaxObjects): `f:1002: set "1" has more than the limit of 1000 objects`,

		good + `{"objects":[[1,2]` + "\n" + good:    "f:2: the JSON ends too soon",
		good + `{"objects":[[1,2],]}`:               "f:2: not valid JSON: a comma before",
		`{"objects":[{"a":1,"a":2}]}`:               `f:1: "a" appears twice`,
		`{"objects":[{"a":1,"b":2},{"b":1,"b":2}]}`: `f:1: an object has "b", unlike the first`,
		header + "2,\x81\x40,5":                     "f:3: not UTF-8, UTF-16 or Windows-1252",
		good + `{"objects":[[1]],"answer":1}`:       "f:2: an object has 1 features, but the first, on line 1, has 2",
		good + `{"objects":[[1,[2]]]}`:              "f:2: a feature must be one number or name",
		good + `{"objects":3}`:                      "f:2: objects is not a list",
		good + `{"answer":3}`:                       `f:2: no "objects"`,
		good + "\n" + `{"objects":[]}`:              "f:3: the set has no answer",
		good + `{"objects":[[NaN]]}`:                "f:2: not valid JSON: invalid character 'N' at start of value (write each line as",
		good + `7`:                                  "f:2: not a set",
	} {
		if got := show(text, Options{}); !strings.HasPrefix(got, want) {
			t.Errorf("%.80q: got %.200s, want %s", text, got, want)
		}
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	schema := Schema{Features: []Column{{Name: "x"}, {"a, b", []string{`"so"`, "one;two"}}}}
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float64Range(-1e9, 1e9)
		sets := []Set{{Objects: [][]float64{{1, 0}, {2, 1}}}}
		for range rapid.IntRange(0, 4).Draw(t, "sets") {
			set := Set{Answer: number.Draw(t, "answer")}
			for i := range rapid.IntRange(0, 3).Draw(t, "objects") {
				set.Objects = append(set.Objects, []float64{number.Draw(t, "x"), float64(i % 2)})
			}
			sets = append(sets, set)
		}
		for _, write := range []func(io.Writer, Schema, iter.Seq[Set]) error{WriteJSON, WriteCSV} {
			var file bytes.Buffer
			if err := write(&file, schema, slices.Values(sets)); err != nil {
				t.Fatal(err)
			}
			if d, err := Read(&file, "f", Options{}); err != nil || !reflect.DeepEqual(d.Sets, sets) {
				t.Fatalf("got %v, %v, want %v", d, err, sets)
			}
		}
	})
}

func TestWiden(t *testing.T) {
	got := Widen([]float32{0.1, 2, -7.25, 1e6}, 2, 3)
	if want := (Set{[][]float64{{0.1, 2}, {-7.25, 1e6}}, 3}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{cleanCSV, cleanJSON, "a,b\n,set,size,colour\n0,a,1 kg,red\n1,a,2 kg,\"x\ny\"\n,Total,3 kg\n(2 rows)", "t\nid;a;b\n1;1.234,5;(2)\n;3;", `[{"objects":[{"a":1,"b":true},3],"answer":"x"}]`} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, predicting bool) {
		var o Options
		if len(text)%3 == 0 {
			o.ID, o.Answer = "1", "3"
		}
		if predicting {
			o.Idle = func(feature int) bool { return feature == len(text)%4 }
			o.Schema = &Schema{Features: []Column{{Name: "size"}, {"colour", []string{"grün", "red"}}}}
		}
		d, err := Read(strings.NewReader(text), "f", o)
		if err != nil {
			return
		}
		for _, set := range d.Sets {
			for _, object := range set.Objects {
				if len(object) != len(d.Features) {
					t.Fatalf("an object has %d of %d features", len(object), len(d.Features))
				}
			}
		}
		if err := WriteCSV(io.Discard, d.Schema, slices.Values(d.Sets)); err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	file := []byte("order,item,price,dearest\n")
	for row := range 100_000 {
		file = fmt.Appendf(file, "o%d,%s,%d.5,1\n", row/4, []string{"tea", "jam"}[row%2], row%97)
	}
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if _, err := Read(bytes.NewReader(file), "f", Options{ID: "order", Answer: "dearest"}); err != nil {
			b.Fatal(err)
		}
	}
}
