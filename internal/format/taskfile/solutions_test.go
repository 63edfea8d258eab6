package taskfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	challenge = `{"train":[{"input":[[1]],"output":[[2]]}],"test":[{"input":[[3]]}]}`
	twoTasks  = `{"b": ` + challenge + `, "a": ` + challenge + `}`
)

// truthsOf lists each task's id, with its first truth or the error in its place.
func truthsOf(paths ...string) string {
	var list []string
	for e := range Read(textfile.Input{}, paths...) {
		switch {
		case e.Err != nil:
			list = append(list, fmt.Sprintf("%s(%d tests)!", e.ID(), e.Tests))
		case e.Truths[0].Err != nil:
			list = append(list, e.ID()+"="+e.Truths[0].Err.Error())
		case e.Truths[0].Output != nil:
			list = append(list, fmt.Sprint(e.ID(), "=", e.Truths[0].Output.Grid))
		default:
			list = append(list, e.ID())
		}
	}
	return strings.Join(list, " ")
}

func TestKaggleFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/eval_challenges.json", twoTasks)
	write(t, "d/Eval_Solutions.json", bom+"// a note\n"+`{"a": [[[5]]],`+"\r\n"+`"b": [[[6, 7]]]}`)
	write(t, "d/sample_submission.json", `{"a": [{"attempt_1": [[0]], "attempt_2": [[0]]}]}`)
	write(t, "d/test_challenges.json", `{"c": {"train": 1, "test": [{"input": [[1]]}, {"input": [[11]]}]}, "d": 7, "e": `+challenge+`}`)
	write(t, "d/x.y.json", challenge)
	write(t, "only/solutions.json", `{"a": [[[5]]]}`)
	for paths, want := range map[string]string{
		"d": "b=[[6 7]] a=[[5]] c(2 tests)! e x.y",
		"d/Eval_Solutions.json d/eval_challenges.json": "b=[[6 7]] a=[[5]]",
		"only/solutions.json only":                     "solutions(0 tests)! only(0 tests)!",
	} {
		if got := truthsOf(strings.Fields(paths)...); got != want {
			t.Errorf("%s:\n got %s\nwant %s", paths, got, want)
		}
	}
}

func TestBadSolutionsSpoilOnlyTruths(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "challenges.json", twoTasks)
	for text, want := range map[string]string{
		`{"a": [[[5]]]}`:                             `b=solutions.json: no solution for "b"`,
		`{"a": [[[5]]], "b": [[[1]], [[2]]]}`:        "b=solutions.json: b: the number of solutions is 2, but of tests 1",
		`{"a": [[[5]]], "b": [[[1, 2], [3]]]}`:       "b=solutions.json: b[0][1]: the row's length is 1",
		`{"a": [[[5]]], "b": [[[-1]]]}`:              "b=solutions.json: b[0][0][0]: expected a colour",
		`{"a": [[[5]]], "b": null}`:                  "b=solutions.json: b: expected a list of GRID",
		`{"a": [[[5]]], "b": [[[1]]], "b": [[[2]]]}`: "b=solutions.json: b: the id appears twice",
		`{"a": [[[5]]], "b"`:                         "b=solutions.json: line 1",
		`[]`:                                         "b=solutions.json: expected solutions",
		``:                                           "b=solutions.json: the file is empty",
		`{"a": [[[5]]]} {"b": [[[1]]]}`:              "b=solutions.json: line 1, column 16: unexpected",
	} {
		write(t, "solutions.json", text)
		if got := truthsOf("challenges.json"); !strings.HasPrefix(got, want) || !strings.Contains(got, " a=") {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
