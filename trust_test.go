package likewise_test

import (
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

func lone(shape string, x, y int) likewise.Board {
	return likewise.Board{Objects: []likewise.Object{{Shape: shape, X: x, Y: y}}}
}

// movesRight is an analogy whose answer is z at (1, 2).
func movesRight(choices ...likewise.Board) likewise.Task {
	return likewise.Task{
		Examples: []likewise.Example{
			{Input: lone("k", 0, 0), Output: lone("k", 1, 0)},
			{Input: lone("m", 0, 2), Output: lone("m", 1, 2)},
		},
		Queries: []likewise.Query{{Input: lone("z", 0, 2), Choices: choices}},
	}
}

func TestRejectedChoicesHaveReasons(t *testing.T) {
	two := likewise.Board{Objects: append(lone("z", 1, 2).Objects, lone("k", 2, 2).Objects...)}
	a := solve(t, movesRight(lone("z", 0, 1), lone("z", 1, 2), likewise.Board{}, two)).Answers[0]
	if a.Choice == nil || *a.Choice != 1 || a.Guess != nil || a.Confidence < 0.9 || a.Explanation != "Everything moves right." {
		t.Fatalf("got %+v", a)
	}
	for i, want := range []string{"It has z at (0, 1) in place of z at (1, 2).", "", "It lacks z at (1, 2).", "It should not have k at (2, 2)."} {
		if got := a.Choices[i].Reason; got != want {
			t.Errorf("choice %d: got %q, want %q", i, got, want)
		}
		if score := a.Choices[i].Score; want != "" && score != 0 {
			t.Errorf("choice %d: got the score %g, want 0", i, score)
		}
	}
}

func TestGuesses(t *testing.T) {
	contradictory := movesRight(lone("pi", 0, 2), lone("z", 1, 2), likewise.Board{})
	contradictory.Examples[1] = likewise.Example{Input: lone("k", 0, 0), Output: lone("k", 0, 1)}
	for cause, task := range map[string]likewise.Task{
		"No choice shows that":             movesRight(lone("k", 0, 0), lone("m", 0, 1), lone("pi", 2, 2)),
		"Another choice fits just as well": movesRight(lone("z", 1, 2), lone("z", 1, 2), lone("pi", 2, 2)),
		"an example may be wrong":          contradictory,
	} {
		a := solve(t, task).Answers[0]
		if a.Choice != nil || a.Guess == nil || a.Confidence > 0.5 || a.Choices[*a.Guess].Score > 0.7 || !strings.Contains(a.Explanation, cause) {
			t.Errorf("%s: got %+v", cause, a)
		}
	}
	if a := solve(t, contradictory).Answers[0]; *a.Guess != 1 || a.Picture() != nil {
		t.Errorf("got %+v; want no output, and the choice that is a moved z", a)
	}
}

func TestFaultyForms(t *testing.T) {
	b := new(lone("k", 0, 0))
	for want, task := range map[string]likewise.Task{
		"a task has one form":                      {Series: []*likewise.Board{b, b, nil}, Odd: []likewise.Board{*b, *b, *b}},
		"a task's Choices are for a matrix":        {Examples: movesRight().Examples, Choices: []likewise.Board{*b}},
		"Series: no figure is missing":             {Series: []*likewise.Board{b, b, b}},
		"Matrix[1]: the row's length is 1":         {Matrix: [][]*likewise.Board{{b, b}, {nil}}},
		"Matrix[1][1]: a second missing figure":    {Matrix: [][]*likewise.Board{{b, nil}, {b, nil}}},
		"Choices: only one choice":                 {Series: []*likewise.Board{b, b, nil}, Choices: []likewise.Board{*b}},
		"Odd: a puzzle needs at least 3":           {Odd: []likewise.Board{*b, *b}},
		"Choices: the figures of an odd one out a": {Odd: []likewise.Board{*b, *b, *b}, Choices: []likewise.Board{*b}},
	} {
		if _, err := likewise.Solve(t.Context(), task, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestParseTaskKeepsTheForm(t *testing.T) {
	task, err := likewise.ParseTask("", []byte(`{"matrix": [[[[1]], null], [[[3]], [[4]]]], "choices": [[[2]], [[5]]]}`), 0)
	if err != nil || task.Matrix[0][1] != nil || task.Matrix[1][0].Grid[0][0] != 3 || len(task.Choices) != 2 || task.Examples != nil {
		t.Fatalf("got %+v, %v", task, err)
	}
	if _, err := likewise.Solve(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), "must be pictures") {
		t.Errorf("got %v, want a refusal of grids", err)
	}
}
