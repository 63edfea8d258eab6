package setfile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/table"
)

// readColumn reads a table whose first feature has the given cells. It returns their values, and all that it said.
func readColumn(o Options, cells ...string) (values, said string) {
	text := "set;x;y;answer\na;" + strings.Join(cells, ";1;1\na;") + ";1;1\n"
	d, err := Read(strings.NewReader(text), "f", o)
	if err != nil {
		return "", err.Error()
	}
	var texts []string
	for _, object := range d.Sets[0].Objects {
		if v := object[0]; d.IsDate(0) && !math.IsNaN(v) {
			texts = append(texts, table.FormatDate(int64(v)))
		} else {
			texts = append(texts, d.Features[0].Format(v))
		}
	}
	return strings.Join(texts, "|"), d.Summary + "\n" + strings.Join(d.Notes, "\n")
}

func TestBlanksDatesAndNewNames(t *testing.T) {
	dated := func(order table.DateOrder) Options {
		return Options{Schema: &Schema{Features: []Column{{Name: "x"}}, Dates: map[string]table.DateOrder{"x": order}}}
	}
	named := Options{Schema: &Schema{Features: []Column{{"x", []string{"2024-01-31", "red"}}}}}
	var month []string
	for day := range 25 {
		month = append(month, fmt.Sprintf("2024-01-%02d", day+1))
	}
	for _, c := range []struct {
		o                   Options
		cells, values, said string
	}{
		{Options{}, "1||NaN|#N/A|null|2", "1|||||2", "numbers from 1 to 2; 4 blank"},
		{Options{}, "|||||7", "|||||7", "5 blank"},
		{Options{}, "|||1|2|tree", "", `f:7: x: "tree" is not a number`},
		{Options{}, "12345|01234", "12345|1234", `x: taking cells such as "01234" (line 3) as numbers, despite the leading zero`},
		{Options{Text: []string{"x"}}, "12345|01234", "12345|01234", "2 names"},
		{Options{}, "red||NA", "red||NA", "3 names: (blank), NA, red"},
		{Options{Schema: &Schema{Features: []Column{{Name: "x"}}}}, "|", "|", "x is blank in 2 objects, the first on line 2"},

		{Options{}, "2024-01-31|n/a|1 Feb 2024 9:30", "2024-01-31||2024-02-01 09:30:00", "dates from 2024-01-31 to 2024-02-01 09:30:00; 1 blank"},
		{Options{}, "9:30|17:00", "1970-01-01 09:30:00|1970-01-01 17:00:00", "times from 09:30:00 to 17:00:00"},
		{Options{}, "01/02/2024|13/02/2024", "2024-02-01|2024-02-13", "written day first"},
		{Options{}, "01/02/24|02/13/24", "2024-01-02|2024-02-13", "written month first"},
		{Options{}, "01/02/2024|03/02/2024", "01/02/2024|03/02/2024", `as names, as "01/02/2024" may have the day first or the month first`},
		{Options{}, "24-01-15|24-02-16", "24-01-15|24-02-16", "--dates dmy or --dates ymd"},
		{Options{Dates: "mdy"}, "01/02/2024|03/02/2024", "2024-01-02|2024-03-02", "written month first"},
		{Options{Dates: "mdy"}, "01/02/2024|13/02/2024", "", `f:3: x: "13/02/2024" is not a date with the month first`},
		{Options{}, "13/02/2024|14/02/2024|02/15/2024", "", `f:4: x: "02/15/2024" is not a date with the day first`},
		{Options{}, strings.Join(month, "|") + "|2024-02-30", "", `f:27: x: "2024-02-30" is not a date`},
		{Options{}, "2010-11|2011-12|2012-13", "2010-11|2011-12|2012-13", "3 names"},
		{Options{Text: []string{"x"}}, "2024-1-5", "2024-1-5", "1 name"},

		{dated("dmy"), "01/02/2024", "2024-02-01", "with the day first, as when the model was fitted"},
		{dated("dmy"), "01/02/2024|01/13/2024", "2024-01-02|2024-01-13", "written month first"},
		{dated(""), "01/02/2024", "", "say which with --dates dmy or --dates mdy"},
		{dated(""), "soon", "", `f:2: x: "soon" is not a date`},
		{named, "2024-01-31|pink|RED|pink", "2024-01-31||red|", `has not seen "pink" (2 cells, from line 3)`},
	} {
		if values, said := readColumn(c.o, strings.Split(c.cells, "|")...); values != c.values || !strings.Contains(said, c.said) {
			t.Errorf("%s: got %q and %q, want %q and %q", c.cells, values, said, c.values, c.said)
		}
	}
}

func TestTheCommonestNamesAreKept(t *testing.T) {
	text := []byte("set,word,answer\n")
	for i := range MaxNames + 1 {
		text = fmt.Appendf(text, "%d,w%05d,1\n", i/100, i)
	}
	last := fmt.Sprint("w", MaxNames)
	d, err := Read(strings.NewReader(string(text)+"0,"+last+",1\n"), "f", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if names := d.Features[0].Categories; len(names) != MaxNames || !slices.Contains(names, last) || !math.IsNaN(d.Sets[99].Objects[99][0]) || len(d.Notes) != 1 {
		t.Errorf("got %d names, and the notes %q", len(names), d.Notes)
	}
}

func TestIDs(t *testing.T) {
	for text, want := range map[string]string{
		cleanCSV: "a b c",
		`{"id":"x","objects":[1],"answer":1} {"objects":[2],"answer":1} {"ID":70,"objects":[],"answer":1}`: "x 2 70",
	} {
		if d, err := Read(strings.NewReader(text), "f", Options{}); err != nil || strings.Join(d.IDs, " ") != want {
			t.Errorf("%q: got %v, %v, want %s", text, d, err, want)
		}
	}
}
