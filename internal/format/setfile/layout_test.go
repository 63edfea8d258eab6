package setfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/table"
)

// A reading is a file, and what is to come of it.
type reading struct {
	text string
	o    Options
	want string // as show writes it, or the start of the error
	note string // part of one, or "" if there is to be none
}

func (c reading) check(t *testing.T) {
	t.Helper()
	got := show(c.text, c.o)
	d, err := Read(strings.NewReader(c.text), "f", c.o)
	if err != nil && strings.HasPrefix(c.want, "f:") && strings.HasPrefix(got, c.want) {
		return
	}
	if got != c.want {
		t.Errorf("%q:\ngot  %s\nwant %s", c.text, got, c.want)
	} else if notes := strings.Join(d.Notes, "\n"); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
		t.Errorf("%q: got the notes %q, want %q", c.text, notes, c.note)
	}
}

func checkAll(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		c.check(t)
	}
}

func TestTotalsAndRemarks(t *testing.T) {
	const (
		header = "set,fruit,kg,answer\n"
		rows   = "a,fig,1,5\na,yam,2,5\nb,fig,4,6\nc,yam,8,7\nc,fig,16,7\n"
		sets   = "[fig 1][yam 2]=5;[fig 4]=6;[yam 8][fig 16]=7;"
	)
	checkAll(t, []reading{
		{text: header + rows + "Total,,31,\n", want: sets, note: `line 7 ("Total"), as totals`},
		{text: header + rows + "TOTAL:,all,31,30\nAverage,all,6.2,6\n", want: sets, note: "lines 7, 8"},
		{text: header + rows + ",,31,\n", want: sets, note: "line 7"},
		{text: header + rows + ",Total,31,\n", want: sets, note: "line 7"},
		{text: header + "Total,,31,\n" + rows, want: sets, note: "line 2"},
		{text: "Total,,31,30\n" + header + rows, want: sets, note: "above the header"},
		{text: header + strings.Replace(rows, "c,", "b Total,-,4,6\nc,", 1), want: sets, note: "line 5"},
		{text: header + strings.NewReplacer("b,", "a,Subtotal,3,\nb,", "c,yam", "b,Subtotal,4,\nc,yam").Replace(rows), want: sets, note: "lines 4, 6"},
		{text: header + "a,fig,1,\na,yam,2,\na,Total,3,5\n", want: "[fig 1][yam 2][Total 3]=5;", note: "although they add up their sets"},
		{text: header + "a,fig,1,5\na,yam,2,5\na,Total,3,5\nb,fig,4,6\nb,Total,9,6\n", want: "[fig 1][yam 2][Total 3]=5;[fig 4][Total 9]=6;"},
		{text: header + "-,,kg,\n" + rows, want: sets, note: "line 2"},
		{text: header + rows + "\nSource: the market,,,\n* estimated\nChecked on Monday,Ann\n", want: sets, note: "lines 8, 9, 10"},
		{text: header + strings.Replace(rows, "b,", "# second day\nb,", 1), want: sets, note: "line 4"},
		{text: "set,x,answer\n1,1,0\n2,2,0\n3,3,0\n4,4,0\n5,5,0\nYhteensä,15,0\n", want: "[1]=0;[2]=0;[3]=0;[4]=0;[5]=0;", note: "line 7"},

		// A set may be called anything, and have blanks.
		{text: "set,a,b,c,answer\nx,p,q,r,u\ny,p,q,r,u\n(z),p,,r,\n(z),p,,r,v\nw,p,q,r,u\n", want: "[p q r]=u;[p q r]=u;[p  r][p  r]=v;[p q r]=u;"},
		{
			text: "set,a,b,c,answer\n" + strings.Repeat("Up,1,2,3,4\nUp,1,,3,4\n", 5) + "Total Recall,7,,9,5\n",
			want: strings.Repeat("[1 2 3][1  3]", 5) + "=4;[7  9]=5;", note: `taking "Total Recall", on line 12, as a set`,
		},
		{text: header + rows + "Total,fig,3,1\n", want: sets + "[fig 3]=1;", note: `taking "Total", on line 7, as a set`},
		{text: header + rows + "sum,fig,31,1\nsum,fig,2,1\n", want: sets + "[fig 31][fig 2]=1;"},
		{text: header + rows + "Mean Girls,fig,6.2,1\nNew York,,,0\n", want: sets + "[fig 6.2]=1;=0;"},
		{text: header + rows + "d,fig,31,1\n", want: sets + "[fig 31]=1;"},

		// What may be data is not left out.
		{text: header + rows + "d;fig;3;1\n", want: `f:7: "d;fig;3;1" is one cell`},
		{text: "set,x,answer\n1,2,3\n2;3;4\n3,4,5\n", want: `f:3: "2;3;4" is one cell`},
		{text: "set,x,answer\n1,2,3\n\"2,3,4\"\n", want: `f:3: "2,3,4" is one cell`},
		{text: header + rows + "d,fig\n", want: `f:7: set "d" has no answer`},
		{text: header + rows + "d\n", want: `f:7: set "d" has no answer`},
		{text: header + rows + "c,,,7\n", want: sets, note: "adding no object for line 7"},
		{text: header + rows + header + "a,fig,3,5\n", want: "[fig 1][yam 2][fig 3]=5;[fig 4]=6;[yam 8][fig 16]=7;", note: "comes again on line 8"},
	})
}

func TestRoles(t *testing.T) {
	counted := func(header string) string {
		for i := range 10 {
			header += fmt.Sprintf("\n%d,%c,%d,%d", i+1, 'a'+i/2, i%3, i/2)
		}
		return header
	}
	const sets = "[0][1]=0;[2][0]=1;[1][2]=2;[0][1]=3;[2][0]=4;"
	checkAll(t, []reading{
		{text: counted("id,basket,x,answer"), want: `f:1: every set would have one row, as "id" differs on each (give --id basket for the 5 sets`},
		{text: counted("id,basket,x,answer"), o: Options{ID: "basket"}, want: sets, note: `leaving out "id", which numbers the rows`},
		{text: counted("id,basket,x,answer"), o: Options{Ignore: []string{"id"}}, want: sets, note: `taking the column "basket"`},
		{text: counted("Unnamed: 0,basket,x,cost"), want: sets, note: "numbers the rows"},
		{text: counted("X,set,x,answer"), want: sets, note: "numbers the rows"},
		{text: counted(`"",set,x,answer`), want: sets, note: "leaving out column 1"},
		{text: strings.ReplaceAll(counted("set,x,answer"), ",", "\t"), want: sets, note: "leaving out column 1"},
		{text: counted("set,x,answer"), want: `f:2: "0" is in column 4, and the table has 3`},
		{text: "id,x,answer\n1,4,0\n2,4,0\n3,5,1\n4,4,0\n5,6,1", want: "[4]=0;[4]=0;[5]=1;[4]=0;[6]=1;", note: "every set has one row"},
		{text: ",x,answer\na,1,2\na,3,2", o: Options{ID: "1"}, want: "[1][3]=2;"},
		{text: "set,x,x,answer\n1,2,3,4", o: Options{Ignore: []string{"2"}}, want: "[3]=4;"},
		{text: "set,x,,answer\n1,2,3,4", want: `f:2: "3" is in column 3, which the header does not name (name it, or leave it out with --ignore 3)`},
		{text: "set,x,,answer\n1,2,3,4", o: Options{Ignore: []string{"3"}}, want: "[2]=4;"},
		{text: "set,2,1,answer\n1,5,6,7", o: Options{Ignore: []string{"1"}}, want: "[5]=7;"},
		{text: "set,x,answer\n1,2,3", o: Options{ID: "4"}, want: "f: has no column 4"},

		{text: "1,7,fig,2\n1,7,set,3\n0,8,fig,4", o: Options{ID: "2", Answer: "1"}, want: "[fig 2][set 3]=1;[fig 4]=0;"},
		{text: "a,fig,yes\nb,yam,no\nb,fig,no", o: Options{ID: "1", Answer: "3"}, want: "[fig]=yes;[yam][fig]=no;"},
		{text: "a,fig,yes\nb,yam,no\nb,nut,no", o: Options{ID: "1", Answer: "3", Header: table.NoHeader}, want: "[fig]=yes;[yam][nut]=no;"},
		{text: "k,x,y\n1,2,3", o: Options{ID: "1", Answer: "3"}, want: "[2]=3;"},
		{text: "1,2,3\n1,4,3", want: "f: has no header (start it with a row of names"},
	})
}

func TestUnits(t *testing.T) {
	column := func(cells ...string) string { return "set;x;answer\na;" + strings.Join(cells, ";1\na;") + ";1\n" }
	checkAll(t, []reading{
		{text: column("₩1,200.5", "-₩3", "7"), want: "[1200.5][-3][7]=1;"},
		{text: column("$1.50", "$ -", "$ (2.25)"), want: "[1.5][0][-2.25]=1;"},
		{text: column("3 €", "-   €"), want: "[3][0]=1;"},
		{text: column("1 day", "2 days", "0"), want: "[1][2][0]=1;"},
		{text: column("2B", "3B"), want: "[2B][3B]=1;"},
		{text: column("1 kg", "2 kg", "3 kg", "4 kg", "500 g"), want: "[1 kg][2 kg][3 kg][4 kg][500 g]=1;", note: "as names, in no order"},
		{text: column("$1", "€2"), want: `f:3: x: "€2" is in €, and the column in $`},
		{text: column("1", "2", "3 kg"), want: `f:4: x: "3 kg" is not a number`},
		{text: column("1 kg", "n/a", "3 kg"), want: "[1][][3]=1;", note: `x: taking "n/a" (line 3) as blank`},
		{text: column("NA", "NA", "3"), want: "[][][3]=1;", note: `x: taking "NA" (2 cells, from line 2) as blank`},
		{text: column("NA", "NA", "EU"), want: "[NA][NA][EU]=1;"},

		{text: column("Rosé", "ROSÉ", "rose\u0301", "ROSÉ", "rose"), want: "[ROSÉ][ROSÉ][ROSÉ][ROSÉ][rose]=1;", note: `taking "Rosé" as "ROSÉ"`},
		{text: column("green tea", "green\u00a0 tea", "Straße", "STRASSE"), want: "[green tea][green tea][Straße][Straße]=1;", note: "--keep-case"},
		{text: column("Aa", "aa", "é", "e\u0301"), o: Options{KeepCase: []string{"2"}}, want: "[Aa][aa][é][é]=1;"},
	})
}

func TestReadingForAModel(t *testing.T) {
	model := Options{Idle: func(f int) bool { return f == 0 }, Schema: &Schema{
		ID: "basket", Answer: Column{Name: "cost"}, Units: map[string]string{"weight": "kg"},
		Features: []Column{{Name: "age"}, {Name: "weight"}, {"label", []string{"Rosé", "fig", "rosé"}}},
	}}
	numbered := Options{Schema: &Schema{ID: "column 2", Answer: Column{Name: "column 1"}, Features: []Column{{Name: "column 3"}, {Name: "column 4"}}}}
	checkAll(t, []reading{
		{text: "basket,weight,label\n1,2 kg,FIG\n2,3,rosé\n2,4,rose\u0301\n2,5,ROSÉ", o: model, want: "[0 2 fig];[0 3 rosé][0 4 rosé][0 5 Rosé];"},
		{text: "basket,age,weight,label\n1,,2,fig\n1,old,2,fig\n1,7,2,fig", o: model, want: "[0 2 fig][0 2 fig][7 2 fig];"},
		{text: "basket,weight,label\n1,2 lb,fig", o: model, want: `f:2: weight: "2 lb" is in lb, and the column in kg`},
		{text: "basket,age,label\n1,2,fig", o: model, want: `f: has no column "weight"`},
		{text: " basket | weight | label\n--------+--------+------\n 1 | 2 | fig\n(1 row)\n", o: model, want: "[0 2 fig];", note: `line 4 ("(1 row)")`},
		{text: "basket,weight,label\nParis,2,fig\nNew York,,\nRome,,\nOslo,3,fig", o: model, want: "[0 2 fig];;;[0 3 fig];", note: "line 3"},
		{text: "basket,age,weight,label\n1,1,2,fig\n2,1,3,fig\nMax,,3,fig", o: model, want: `f:4: "Max" is unlike the other ids`},
		{text: "basket,weight,label\n1,2,fig\n2,3,fig\nMax,3,fig", o: model, want: "[0 2 fig];[0 3 fig];[0 3 fig];", note: `"Max", on line 4`},
		{text: "9,1,2,3\n9,1,4,5", o: numbered, want: "[2 3][4 5];"},
		{text: "1,2,3\n1,4,5", o: numbered, want: "[2 3][4 5];"},
		{text: "set,x,y\n1,2,3", o: numbered, want: "[2 3];"},
		{text: "1,2\n1,4", o: numbered, want: "f:1: no column is called set or id"},
	})
}

func TestSummary(t *testing.T) {
	d, err := Read(strings.NewReader("May\nset;fruit;weight;by;answer\na;fig;1,5 kg;Al;yes\na;yam;2 kg;Al;\nb;;;;no\n"), "f", Options{Ignore: []string{"by"}})
	const want = `2 sets of 0 to 2 objects, from 3 rows (semicolons between cells, header on line 2)
  set     set id
  fruit   feature   2 names: fig, yam
  weight  feature   numbers from 1.5 to 2 kg
  by      left out
  answer  answer    2 names: no, yes`
	if err != nil {
		t.Fatal(err)
	}
	if d.Summary != want || d.Units["weight"] != "kg" {
		t.Errorf("got the units %v, and\n%s", d.Units, d.Summary)
	}
}

func TestRecordIsNotLostInAComment(t *testing.T) {
	const set = `{"objects":[1],"answer":2}` + "\n"
	checkAll(t, []reading{
		{text: set + "/* gone: " + set + "# " + set + set, want: "[1]=2;[1]=2;"},
		{text: set + "/* second */ " + set, want: "f:2: not valid JSON"},
		{text: set + "```json " + set, want: "f:2: not valid JSON"},
	})
}
