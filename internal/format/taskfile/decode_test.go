package taskfile

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

func readOne(t *testing.T, path, text string) Entry {
	t.Helper()
	write(t, path, text)
	entries := slices.Collect(Read(textfile.Input{}, path))
	if len(entries) != 1 {
		t.Fatalf("%.80s: %d entries, want 1", text, len(entries))
	}
	return entries[0]
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(filepath.ToSlash(err.Error()), want) || len(err.Error()) > 300 {
		t.Errorf(" got %v\nwant %s", err, want)
	}
}

func withTest(test string) string {
	return `{"train":[{"input":[],"output":[]}],"test":[` + test + `]}`
}

func list(element string, n int) string {
	return "[" + strings.Repeat(element+",", n-1) + element + "]"
}

func TestErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	input := func(board string) string { return withTest(`{"input":` + board + `}`) }
	x := func(value string) string { return input(`[{"shape":"m","y":0,"x":` + value + `}]`) }
	const badX = "test[0].input[0].x: expected a whole number on the board, counting from 0, found "
	for _, c := range [][2]string{
		{"", "the file is empty"},
		{bom + " \n", "the file is empty"},
		{"\x89PNG\r\n", "is a picture, not a task file"},
		{"PK\x03\x04", "is a compressed archive"},
		{"\n{\n \"train\": [\n", "line 3, column 12: the JSON ends too soon"},
		{"{\r\n \"é\": ?}", "line 2, column 7: not valid JSON"},
		{`{"train":[1,]}`, "line 1, column 12: not valid JSON: a comma before"},
		{`{'train':[]}`, `line 1, column 2: not valid JSON: invalid character '\'' at start of value (use straight`},
		{"null", "expected a task"},
		{"[]", "expected a task"},
		{"{}", `"train" is missing`},
		{`{"train":null}`, "train: expected a list of"},
		{`{"train":[]}`, "train: the list is empty"},
		{`{"train":[3]}`, "train[0]: expected"},
		{`{"train":[{"input":[]}]}`, `train[0]: "output" is missing`},
		{`{"train":[{"input":[],"output":[]}]}`, `"test" is missing`},
		{`{"train":[],"Train":[]}`, `"train" appears twice`},
		{withTest(""), "test: the list is empty"},
		{withTest("{}"), `test[0]: "input" is missing`},
		{withTest(`{"input":[],"choices":[[],1]}`), "test[0].choices[1]: expected a board"},
		{input("null"), "test[0].input: expected a board"},
		{input(`""`), "test[0].input: expected a board"},
		{input(`"new\table.png"`), "test[0].input: the path"},
		{input(`"https://example.com/` + strings.Repeat("A", 9999) + `"`), `test[0].input: "https://example.com/`},
		{input("[1,2]"), "test[0].input[0]: expected an object"},
		{input(`[{"x":0,"y":0}]`), `test[0].input[0]: "shape" is missing`},
		{input(`[{"shape":7,"x":0,"y":0}]`), "test[0].input[0].shape: expected a name"},
		{input(`[{"shape":"\u001b[2J","x":0,"y":0}]`), "test[0].input[0].shape: expected a name"},
		{input("[{\"shape\":\"\x81\x40\",\"x\":0,\"y\":0}]"), "test[0].input[0].shape: the name \"\ufffd@\" has a character that could not be decoded"},
		{x(`0,"X":1`), `test[0].input[0]: "x" appears twice`},
		{x("1.5"), badX + "1.5"},
		{x("-1"), badX + "-1"},
		{x("1e999"), badX + "1e999"},
		{x("18446744073709551617"), badX + "18446744073709551617"},
		{x("null"), badX + "null"},
		{x("true"), badX + "true"},
		{x(`"NaN"`), badX + `"NaN"`},
		{input("[[]]"), "test[0].input[0]: the row is empty"},
		{input("[[1,2],[3]]"), "test[0].input[1]: the row's length is 1, but the first row's is 2"},
		{input("[[1],2]"), "test[0].input[1]: expected a row"},
		{input("[[1,10]]"), "test[0].input[0][1]: expected a colour from 0 to 9, found 10"},

		{input(list("[0]", task.MaxGridSide+1)), "test[0].input: the grid is 1×129, over the limit"},
		{input(list("{}", maxObjects+1)), "test[0].input: the board has 1001 objects"},
		{input(`[{"x":0,"y":0,"shape":"` + strings.Repeat("é", maxName) + `"}]`), "test[0].input[0].shape: the name"},
		{`{"train":` + list("{}", maxListed+1) + "}", "train: the list has 10001 entries"},
		{withTest(strings.Repeat(`{"input":[],"choices":`+list("[]", maxListed)+"},", 6) + "{}"), "test[5].choices: the task has more than the limit"},
		{"train: " + list("1", maxYAMLPunctuation), "more than the limit of about"},
		{strings.Repeat("[", 1e5), "line 1, column 101: nested deeper"},
		{list("0", jsonfile.MaxValues), "line 1, column 8000000: the task has more than the limit"},

		{"type: image\nexamples: [a\nquery: b", "line 3, column 6: not valid YAML"},
		{"type: image\nexamples: [{input: a.png}]", `examples[0]: "output" is missing`},
		{"examples: &a [*a]", "line 1: nested deeper"},
		{aliasBomb(), "aliases expand past the limit"},
	} {
		wantError(t, readOne(t, "t.json", c[0]).Err, "t.json: "+c[1])
	}
}

func aliasBomb() string {
	var text strings.Builder
	fmt.Fprintf(&text, "---\na0: &a0 %s\n", strings.Repeat("x", 100))
	for i := 1; i < 12; i++ {
		fmt.Fprintf(&text, "a%d: &a%[1]d %s\n", i, list(fmt.Sprintf(" *a%d ", i-1), 10))
	}
	return text.String()
}

func TestTruth(t *testing.T) {
	t.Chdir(t.TempDir())
	for test, want := range map[string]string{
		`"output":[[1,2],[3]]`:         "test[0].output[1]: the row's length",
		`"output":[],"output":[]`:      `test[0]: "output" appears twice`,
		`"choice":0`:                   `test[0]: "choice" needs a list`,
		`"choices":[[],[]],"choice":2`: "test[0].choice: expected an index from 0 to 1, found 2",
	} {
		e := readOne(t, "t.json", withTest(`{"input":[],`+test+`}`))
		if e.Err != nil {
			t.Fatalf("a bad truth stopped the task: %v", e.Err)
		}
		wantError(t, e.Truths[0].Err, "t.json: "+want)
	}
	const choice = `{"input":[],"choices":[[],[[1]]],"choice":1}`
	e := readOne(t, "t.json", withTest(`{"input":[],"output":null},`+choice))
	if got, want := string(Marshal(e.Task, e.Truths)), withTest(`{"input":[]},`+choice); got != want || e.Truths[0].Err != nil {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestPictures(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, name := range []string{"d/a.png", "d/Sub/cafe\u0301.PNG"} {
		if err := picture.Save(name, image.NewGray(image.Rect(0, 0, i+1, 1))); err != nil {
			t.Fatal(err)
		}
	}
	write(t, "d/empty.png", "")
	e := readOne(t, "d/spec.yml", `type: image
examples:
  - {input: a.png, output: sub\Café.png}
  - {input: empty.png, output: after2.png}
query: a.png`)
	if e.Err != nil {
		t.Fatal(e.Err)
	}
	for i, b := range []StoredBoard{e.Task.Queries[0], e.Task.Outputs[0]} {
		if img, err := load(b, picture.Load); err != nil || img.Bounds().Dx() != i+1 {
			t.Errorf("%s: the wrong picture (error %v)", b.Place, err)
		}
	}
	_, err := load(e.Task.Inputs[1], picture.Load)
	wantError(t, err, `d/spec.yml: examples[1].input: "empty.png": the file is empty`)
	_, err = load(e.Task.Outputs[1], picture.Load)
	wantError(t, err, `d/spec.yml: examples[1].output: "after2.png" not found (paths are relative to the task file)`)
}

func TestAmbiguousName(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "ab.png", "")
	write(t, "AB.png", "")
	if names, _ := os.ReadDir("."); len(names) < 2 {
		t.Skip("the file system ignores letter case")
	}
	if got, found := new(disk.Finder).Find("Ab.png"); found || got != "Ab.png" {
		t.Errorf("guessed %s", got)
	}
}

func TestFilesOfBadTask(t *testing.T) {
	t.Chdir(t.TempDir())
	e := readOne(t, "t.json", `{"train":[{"input":1,"output":"a"}],"test":[{"input":"b","choices":["c"],"output":"d"}]}`)
	if want := []string{"t.json", "a", "b", "c", "d"}; e.Err == nil || !slices.Equal(e.Files, want) {
		t.Errorf("got %v, %v; want %v and an error", e.Files, e.Err, want)
	}
}
