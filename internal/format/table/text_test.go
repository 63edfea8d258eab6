package table

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// show writes the header and the rows with their lines, or the error.
func show(t *Table, err error) string {
	if err != nil {
		return err.Error()
	}
	rows := []string{strings.Join(t.Names, "¦")}
	for _, r := range t.Rows {
		rows = append(rows, fmt.Sprintf("%d:%s", r.Line, strings.Join(r.Cells, "¦")))
	}
	return strings.Join(rows, " ")
}

func check(t *testing.T, file, got, want string) {
	t.Helper()
	if isError := strings.HasPrefix(want, "line ") || strings.HasPrefix(want, "is ") || strings.HasPrefix(want, "has "); got != want && (!isError || !strings.HasPrefix(got, want)) {
		t.Errorf("%.200q:\ngot  %s\nwant %s", file, got, want)
	}
}

func TestQuotes(t *testing.T) {
	for rows, want := range map[string]string{
		`1,"Best" blend,3` + "\n2,b,4":       `a¦b¦c 2:1¦"Best" blend¦3 3:2¦b¦4`,
		`1,5" nail,"x"`:                      `a¦b¦c 2:1¦5" nail¦x`,
		`1, "x, y" ,"say "hi" now"`:          `a¦b¦c 2:1¦x, y¦say "hi" now`,
		`="007","""",""`:                     `a¦b¦c 2:007¦"`,
		"1,2,\"a, b\nc, d, e\n\nf\"\n3,4,g":  "a¦b¦c 2:1¦2¦a, b\nc, d, e\n\nf 6:3¦4¦g",
		"1,x,2\n2,\"open,3\n3,y,4":           `line 3: the quote that starts "open,3" is not closed`,
		"1,\"open,3\n2,y,4\n3,\"z\",5":       "line 2: the quote that starts",
		`1,"say "hi", twice"`:                "line 2: the quote that starts",
		`1,"open,"z"`:                        "line 2: the quote that starts",
		"1,\"open,3\n2,y,4\n3,12\",5\n4,z,6": "line 2: a quote opens a cell that runs to line 4",
		"1,x,2\n2,\",3\n3,\",4":              "line 3: a quote opens a cell that runs to line 4",
		"p,\",q\nr,\",s\n1,t,u":              "line 2: a quote opens a cell that runs to line 3",
	} {
		check(t, rows, show(Parse("a,b,c\n"+rows, Options{})), want)
	}
}

func TestHeaderAndWidths(t *testing.T) {
	for _, c := range []struct {
		text string
		o    Options
		want string
	}{
		{"k,kind,x\n1,set,2\n2,box,3", Options{}, "k¦kind¦x 2:1¦set¦2 3:2¦box¦3"},
		{"k,kind,size\na,set,big\nb,box,small", Options{}, "k¦kind¦size 2:a¦set¦big 3:b¦box¦small"},
		{"Sales, May, draft\nk,a,b,c\n1,2,3,4", Options{}, "k¦a¦b¦c 3:1¦2¦3¦4"},
		{"set,May\nk,a,b\n1,2,3", Options{}, "k¦a¦b 3:1¦2¦3"},
		{"set,2025,cost\na,1,2", Options{}, "set¦2025¦cost 2:a¦1¦2"},
		{"k,2025,2026\na,1,2", Options{}, "has no header"},
		{"k,2025,2026\na,1,2", Options{Header: 1}, "k¦2025¦2026 2:a¦1¦2"},
		{"k,a\n\n1,2", Options{Header: 2}, "line 2: no row starts here"},
		{"0;1,5;2\n1;2,5;3", Options{HeaderOptional: true}, "column 1¦column 2¦column 3 1:0¦1,5¦2 2:1¦2,5¦3"},
		{"1,2,3\nset,a,answer\n4,5,6", Options{}, "line 1: this looks like a row"},
		{"sep=^\na^b\n1,5^2", Options{}, "a¦b 3:1,5¦2"},
		{"\"sep=;\",,\na;b\n1;2", Options{}, "a¦b 3:1¦2"},
		{"  a   b\n  1  \"x y\"", Options{Separator: ' '}, "a¦b 2:1¦x y"},
		{"| a | b |\n|---|:-:|\n| 1 | 2 |", Options{}, "¦a¦b 3:¦1¦2"},
		{"a,b\n1,2\nA,B\n3,4", Options{}, "a¦b 2:1¦2 4:3¦4"},
		{"a,b\n1,2\nb,a\n3,4", Options{}, "line 3: a second header, with the columns in another order"},
		{"\"a\",\"b\",\"c\"\n\"1\",5,6,7\n\"2\",8,9,0", Options{}, "¦a¦b¦c 2:1¦5¦6¦7 3:2¦8¦9¦0"},
		{"a,b,c\n1,x,2\n2,y\n3,z,4", Options{}, "a¦b¦c 2:1¦x¦2 3:2¦y 4:3¦z¦4"},
		{"a,b,c\n1,x,2\n2,3\n3,z,4", Options{}, `line 3: 2 cells where other rows have 3, which puts "3" under "b"`},
		{"a,b,c\n1,2,\n2,3,5,\n3,4,", Options{}, `line 3: 4 cells where other rows have 3, which puts "5" in a blank column`},
		{"a,b\n1,2\n3,4,,5", Options{}, `line 3: "5" is in column 4, and the table has 2`},
		{"a,b\n" + strings.Repeat("1,", MaxColumns+1), Options{}, "line 2: 1025 columns"},
		{"a,b\n" + strings.Repeat(",", maxWritten), Options{}, "line 2: more than the limit"},
	} {
		c.o.Expected = []string{"set", "answer"}
		check(t, c.text, show(Parse(c.text, c.o)), c.want)
	}
}

// sameAsStandard checks the splitter on a text, if package csv accepts it.
func sameAsStandard(text string) error {
	r := csv.NewReader(strings.NewReader(text))
	r.FieldsPerRecord = -1
	records, err := r.ReadAll()
	if err != nil || strings.Contains(text, "\r") || len(text) >= maxWritten {
		return nil //nolint:nilerr // there is nothing to compare with
	}
	var want []Row
	for _, cells := range records {
		for i := range cells {
			cells[i] = clean(cells[i])
		}
		if row, ok := newRow(cells, 0); ok {
			want = append(want, row)
		}
	}
	s := splitter{text: text, separator: ','}
	got, err := s.rows(len(text))
	if err != nil || !slices.EqualFunc(got, want, func(a, b Row) bool { return slices.Equal(a.Cells, b.Cells) && a.Width == b.Width }) {
		return fmt.Errorf("%q: got %v and the error %w, want %v", text, got, err, want)
	}
	return nil
}

func TestSplitterAgreesWithPackageCSV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.RuneFrom([]rune("a1 ,\"\n=é")))
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(rapid.SliceOf(rapid.SliceOfN(cell, 1, 4)).Draw(t, "records")); err != nil {
			t.Fatal(err)
		}
		if err := sameAsStandard(text.String()); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"t\na,b\n1,\"x\ny\"\na,b\n---\n2", "sep=;\na;b\n\"x\" y;(1.234,5 €)", "a\tb\tc\n1\t2\t3\t4\n2\t5\"\t6\t7"} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, optional bool) {
		if err := sameAsStandard(text); err != nil {
			t.Fatal(err)
		}
		table, err := Parse(text, Options{Separator: ',', HeaderOptional: optional, Expected: []string{"a"}})
		if err == nil && table.Notes == nil && !separatorLine().MatchString(text) {
			lines := count(strings.Split(text, "\n"), func(line string) bool { return slices.ContainsFunc(splitLine(line, ','), isFilled) })
			if got := len(table.Rows) + min(table.Header, 1); got != lines && !strings.Contains(text, "\"\n") && !strings.Contains(text, "\n\"") {
				t.Fatalf("%d of %d lines came back, without a note", got, lines)
			}
		}
		if table, err = Parse(text, Options{HeaderOptional: optional}); err == nil {
			checkRows(t, table)
		}
	})
}

// checkRows checks what callers rely on.
func checkRows(t *testing.T, table *Table) {
	t.Helper()
	line := table.Header
	for _, r := range table.Rows {
		if r.Line <= line || r.First() < 0 || len(r.Cells) > len(table.Names) {
			t.Fatalf("after line %d, under %q: %+v", line, table.Names, r)
		}
		line = r.Line
	}
}
