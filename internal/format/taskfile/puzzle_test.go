package taskfile

import (
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

// puzzles are as Marshal writes them.
var puzzles = map[string]task.Layout{
	`{"matrix":[["a.png","b.png","c.png"],["d.png",null,"e.png"]],"choices":["f.png","g.png"],"choice":1}`: {
		Form: task.Matrix, Rows: 2, Columns: 3, Missing: 4,
	},
	`{"matrix":[[null,[[1]]],[[],"data:,"]],"output":[[2]]}`: {Form: task.Matrix, Rows: 2, Columns: 2},
	`{"series":["a.png",null,"b.png"]}`:                      {Form: task.Series, Rows: 1, Columns: 3, Missing: 1},
	`{"odd":["a.png","b.png","c.png"],"choice":2}`:           {Form: task.Odd},
}

func parseOne(t *testing.T, name, text string) Entry {
	t.Helper()
	entries := slices.Collect(ParseAll(name, []byte(text)))
	if len(entries) != 1 {
		t.Fatalf("%.80s: %d entries, want 1", text, len(entries))
	}
	return entries[0]
}

func TestPuzzlesReadBack(t *testing.T) {
	for text, layout := range puzzles {
		for _, name := range []string{"task.json", "task.yml", "tasks.jsonl"} {
			e := parseOne(t, name, text)
			if e.Err != nil || e.Task.Layout != layout || e.Tests != 1 {
				t.Fatalf("%s: got %+v, %v; want %+v", text, e.Task.Layout, e.Err, layout)
			}
			if got := string(Marshal(e.Task, e.Truths)); got != text {
				t.Errorf(" got %s\nwant %s", got, text)
			}
		}
	}
}

func TestPuzzlesInOtherSpellings(t *testing.T) {
	const want = `{"series":["a.png","b.png",null]}`
	for _, text := range []string{
		"series:\n- a.png\n- b.png\n- ~\n",
		"series:\n- a.png\n- b.png\n-\n",
		`{"Series": ["a.png", "b.png", null], "choices": null, "matrix": null, "rule": "any"}`,
		`{"matrix": [["a.png", "b.png", null]]}`,
		`{"matrix": [["a.png"], ["b.png"], [null]]}`,
	} {
		if e := parseOne(t, "task", text); e.Err != nil || string(Marshal(e.Task, e.Truths)) != want {
			t.Errorf("%s: got %s, %v", text, Marshal(e.Task, e.Truths), e.Err)
		}
	}
}

func TestNotesAndIDsAreNotPuzzles(t *testing.T) {
	analogy := withTest(`{"input":[]}`)
	for _, text := range []string{`{"series":"second",` + analogy[1:], `{"odd":` + analogy + `}`} {
		if e := parseOne(t, "task.json", text); e.Err != nil || e.Task.Form != task.Analogy {
			t.Errorf("%s: got the form %v, %v", text, e.Task.Form, e.Err)
		}
	}
}

func TestPuzzleErrors(t *testing.T) {
	for text, want := range map[string]string{
		`{"matrix":[[[],[]],[[],[]]]}`:                             "matrix: no figure is missing",
		`{"matrix":[[[],null],[null,[]]]}`:                         "matrix[1][0]: a second missing figure, after [0][1]",
		`{"matrix":[[[],[]],[null]]}`:                              "matrix[1]: the row's length is 1, but the first row's is 2",
		`{"matrix":[]}`:                                            "matrix: a puzzle needs at least 3 figures, and this has 0",
		`{"matrix":[[],[]]}`:                                       "matrix: a puzzle needs at least 3 figures",
		`{"matrix":"a.png"}`:                                       "matrix: expected a list of rows",
		`{"matrix":["a.png","b.png",null]}`:                        "matrix[0]: expected a list of figures",
		`{"matrix":[[[],7],[[],null]]}`:                            "matrix[0][1]: expected a board",
		`{"matrix":` + list(list("[]", 9), 9) + `}`:                "matrix: 81 figures, over the limit of 64",
		`{"matrix":` + list("[[]]", 65) + `}`:                      "matrix: 65 rows, over the limit",
		`{"series":[[],null]}`:                                     "series: a puzzle needs at least 3 figures, and this has 2",
		`{"series":[[],null,null]}`:                                "series[2]: a second missing figure, after [1]",
		`{"series":` + list("[]", 65) + `}`:                        "series: 65 figures, over the limit of 64",
		`{"series":[[],[],null],"choices":[]}`:                     "choices: the list is empty",
		`{"series":[[],[],null],"choices":[[]]}`:                   "choices: only one choice",
		`{"series":[[],[],null],"choices":[[],null]}`:              "choices[1]: expected a board",
		`{"series":[[],[],null],"choices":` + list("[]", 65) + `}`: "choices: 65 choices, over the limit of 64",
		`{"series":[[],[],null],"Series":[]}`:                      `"series" appears twice`,
		`{"odd":[[],null,[]]}`:                                     "odd[1]: an odd one out has no missing figure",
		`{"odd":[[],[],[]],"choices":[[]]}`:                        "choices: the figures of an odd one out are its choices",
		`{"odd":[[],[],[]],"series":[[],[],null]}`:                 `holds both "series" and "odd"`,
		`{"odd":[[],[],[]],"train":[]}`:                            `holds both "odd" and an analogy's`,
	} {
		wantError(t, parseOne(t, "t.json", text).Err, "t.json: "+want)
	}
}

func TestBadTruthOfAPuzzleStopsOnlyScoring(t *testing.T) {
	for text, want := range map[string]string{
		`{"odd":[[],[],[]],"choice":3}`:      "choice: expected an index from 0 to 2, found 3",
		`{"series":[[],[],null],"choice":0}`: `"choice" needs a list of "choices"`,
		`{"series":[[],[],null],"output":1}`: "output: expected a board",
	} {
		e := parseOne(t, "t.json", text)
		if e.Err != nil {
			t.Fatal(e.Err)
		}
		wantError(t, e.Truths[0].Err, "t.json: "+want)
	}
}

func TestReadPuzzle(t *testing.T) {
	matrix, series := task.Layout{Form: task.Matrix, Rows: 2, Columns: 2}, task.Layout{Form: task.Series}
	for _, c := range []struct {
		layout     task.Layout
		args, want string
	}{
		{matrix, "a.png b.png c.png", `{"matrix":[["a.png","b.png"],["c.png",null]]}`},
		{matrix, "a.png ? b.png c.png", `{"matrix":[["a.png",null],["b.png","c.png"]]}`},
		{matrix, "a.png b.png c.png d.png", "matrix: 2×2 takes 3 figures, or 4 with _ for the missing one, not 4"},
		{series, "_ a.png b.png", `{"series":[null,"a.png","b.png"]}`},
		{series, "a.png b.png", `{"series":["a.png","b.png",null]}`},
		{series, "a.png _ _", "series[2]: a second missing figure"},
		{series, "a.png gone.json", "gone.json: not found"},
		{task.Layout{Form: task.Odd}, "a.png b.png c.png", `{"odd":["a.png","b.png","c.png"]}`},
	} {
		e := ReadPuzzle(c.layout, strings.Fields(c.args), textfile.Default)
		if e.Err != nil {
			wantError(t, e.Err, c.want)
		} else if got := string(Marshal(e.Task, e.Truths)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.args, got, c.want)
		}
	}
}
