package likewise_test

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/program"
)

// gridTask takes grids in the order input, output, ..., query.
func gridTask(grids ...likewise.Grid) (task likewise.Task) {
	for pair := range slices.Chunk(grids, 2) {
		if input := (likewise.Board{Grid: pair[0]}); len(pair) == 2 {
			task.Examples = append(task.Examples, likewise.Example{Input: input, Output: likewise.Board{Grid: pair[1]}})
		} else {
			task.Queries = append(task.Queries, likewise.Query{Input: input})
		}
	}
	return task
}

// Whatever the search found with its effort, all that the result says can be checked from its JSON.
func TestGridResultsReplay(t *testing.T) {
	example, err := likewise.LoadTask("examples/grid")
	if err != nil {
		t.Fatal(err)
	}
	clash := gridTask(likewise.Grid{{1, 2, 3}}, likewise.Grid{{1, 2, 3}}, likewise.Grid{{1, 2, 3}}, likewise.Grid{{1, 5, 3}}, likewise.Grid{{3, 2, 1}})
	wide := likewise.Grid{slices.Repeat([]int{0, 1, 1, 2}, 32)}
	apply := func(p program.Program, b likewise.Board) likewise.Grid {
		parsed, err := program.Parse(p.String())
		if err != nil {
			t.Fatal(err)
		}
		output, _ := likewise.Apply(t.Context(), parsed, b, nil) // a program that does not fit may not apply
		return output.Grid
	}
	for _, task := range []likewise.Task{example, clash, gridTask(wide, wide, wide)} {
		for _, effort := range []float64{1e-9, 0.05} {
			var res likewise.Result
			if data, err := json.Marshal(solveWith(t, task, likewise.Options{Effort: effort})); err != nil || json.Unmarshal(data, &res) != nil {
				t.Fatalf("%s does not read back: %v", data, err)
			}
			fits := func(p program.Program) bool {
				return !slices.ContainsFunc(task.Examples, func(e likewise.Example) bool { return !apply(p, e.Input).Equal(e.Output.Grid) })
			}
			if solved := res.Status == likewise.Solved; solved != (res.Nearest == nil) || solved && !fits(res.Program) {
				t.Errorf("%s by %q, with the nearest %v", res.Status, res.Program, res.Nearest)
			}
			a := res.Answers[0]
			if n := len(a.Attempts); n < 1 || n > 2 || n == 2 && a.Attempts[0].Equal(a.Attempts[1]) || !a.Grid.Equal(a.Attempts[0]) {
				t.Fatalf("got the answer %v and the attempts %v, want it first of one or two different ones", a.Grid, a.Attempts)
			}
			for i, p := range a.Programs {
				if got := apply(p, task.Queries[0].Input); !got.Equal(a.Attempts[i]) || fits(p) != a.Fits[i] {
					t.Errorf("%q gives %v and fits: %t; the result says %v and %t", p, got, fits(p), a.Attempts[i], a.Fits[i])
				}
			}
		}
	}
}

// In this task every row is doubled, but the second example has its input and output exchanged.
func TestGridWithASwappedExample(t *testing.T) {
	task, err := likewise.LoadTask(need.Data(t, "faults/swapped-example/task.json"))
	if err != nil {
		t.Fatal(err)
	}
	var want likewise.Grid
	for _, row := range task.Queries[0].Input.Grid {
		want = append(want, row, row)
	}
	for _, effort := range []float64{0.5, 5} { // more work finds costly programs that fit even the second example
		res := solveWith(t, task, likewise.Options{Effort: effort})
		if a := res.Answers[0]; res.Nearest == nil || !a.Grid.Equal(want) || !strings.HasPrefix(a.Explanation, "Example 2 disagrees") {
			t.Errorf("at effort %v, got %v by %v, explained as %q", effort, a.Grid, a.Programs, a.Explanation)
		}
	}
}

func TestGridChoicesInAnyOrder(t *testing.T) {
	for _, choices := range [][]likewise.Grid{
		{{{2, 1, 1}}, {{2, 1, 7}}, {{7}}},       // the answer itself
		{{{2, 1, 7}}, {{2, 7, 7}}, {{2}, {8}}},  // the most like it
		{{{7, 7, 7}}, {{8, 8, 8}}, {{9, 9, 9}}}, // a tie
	} {
		for turn := range choices {
			task := gridTask(likewise.Grid{{1, 2}}, likewise.Grid{{1, 2}}, likewise.Grid{{2, 1, 1}})
			for _, g := range slices.Concat(choices[turn:], choices[:turn]) {
				task.Queries[0].Choices = append(task.Queries[0].Choices, likewise.Board{Grid: g})
			}
			a := solve(t, task).Answers[0]
			if exact := choices[0].Equal(a.Grid); exact != (a.Guess == nil) {
				t.Errorf("got the guess %v, though the answer is on offer: %t", a.Guess, exact)
			}
			if got := task.Queries[0].Choices[*cmp.Or(a.Choice, a.Guess)].Grid; !got.Equal(choices[0]) {
				t.Errorf("chose %v, want %v", got, choices[0])
			}
			if total := a.Choices[0].Score + a.Choices[1].Score + a.Choices[2].Score; math.Abs(total-1) > 1e-9 {
				t.Errorf("the scores add up to %v", total)
			}
		}
	}
}

func TestBadGrids(t *testing.T) {
	good := likewise.Grid{{1}}
	for want, bad := range map[string]likewise.Grid{
		"Examples[0].Output: not a grid":                          nil,
		"Examples[0].Output: the grid is empty":                   {},
		"Examples[0].Output: the grid is empty (it":               {{}},
		"Examples[0].Output[1]: the row's length is 1":            {{1, 2}, {3}},
		"Examples[0].Output[0][1]: expected a colour from 0 to 9": {{1, 256}},
		"Examples[0].Output[1][0]: expected a colour from 0 to 9": {{1}, {-1}},
		"Examples[0].Output: the grid is 129×1, over the limit":   {make([]int, 129)},
	} {
		if _, err := likewise.Solve(t.Context(), gridTask(good, bad, good), nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
