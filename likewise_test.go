package likewise_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

func listed(objects []task.Object) likewise.Board {
	b := likewise.Board{Objects: []likewise.Object{}}
	for _, o := range objects {
		b.Objects = append(b.Objects, likewise.Object{Shape: o.Shape, X: o.X, Y: o.Y})
	}
	return b
}

func symbols(objects []likewise.Object) (set []task.Object) {
	for _, o := range objects {
		set = append(set, task.Object{Shape: o.Shape, X: o.X, Y: o.Y})
	}
	return set
}

// present turns a generated task into one to solve, without its truth.
func present(task generate.GroundTruth, show func([]task.Object) likewise.Board) likewise.Task {
	var t likewise.Task
	for _, e := range task.Examples {
		t.Examples = append(t.Examples, likewise.Example{Input: show(e.Input), Output: show(e.Output)})
	}
	t.Queries = []likewise.Query{{Input: show(task.Query.Input)}}
	return t
}

func solve(tb testing.TB, task likewise.Task) likewise.Result {
	tb.Helper()
	res, err := likewise.Solve(tb.Context(), task, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return res
}

// text reads a board such as "b00 circle12", where the digits are x and y.
func text(s string) (objects []task.Object) {
	for word := range strings.FieldsSeq(s) {
		n := len(word) - 2
		objects = append(objects, task.Object{Shape: word[:n], X: int(word[n] - '0'), Y: int(word[n+1] - '0')})
	}
	return objects
}

// textTask takes boards in the order before, after, ..., query.
func textTask(boards ...string) generate.GroundTruth {
	task := generate.GroundTruth{Query: exact.Pair{Input: text(boards[len(boards)-1])}}
	for pair := range slices.Chunk(boards[:len(boards)-1], 2) {
		task.Examples = append(task.Examples, exact.Pair{Input: text(pair[0]), Output: text(pair[1])})
	}
	return task
}

func fits(p program.Program, task generate.GroundTruth) bool {
	return !slices.ContainsFunc(task.Examples, func(e exact.Pair) bool { return !slices.Equal(exact.Run(p, e.Input), e.Output) })
}

// Everything that a result claims is checked against the exact transforms.
func TestSolveRandomTasks(t *testing.T) {
	t.Parallel()
	grammar, rivals, tasks := exact.NewGrammar(exact.Transforms), 0, runs(200, 1000)
	for i := range tasks {
		settings := generate.Settings{
			Grammar: grammar, MinLength: 1, MaxLength: 20, Examples: 1 + i%4, Objects: 1 + i%5,
			Shapes: append([]string{"cat", "dog", board.Unseen}, board.Shapes[:6]...),
		}
		task, err := settings.Task(generate.Rand(1, i))
		if err != nil {
			t.Fatal(err)
		}
		res := solve(t, present(task, listed))
		if res.Status != likewise.Solved || !res.Shortest || len(res.Program) > len(task.Program) || !fits(res.Program, task) {
			t.Fatalf("task %d, made by %q: got %+v", i, task.Program, res)
		}
		a := res.Answers[0]
		answer := symbols(a.Objects)
		if !slices.Equal(answer, exact.Run(res.Program, task.Query.Input)) {
			t.Fatalf("task %d: %q does not give %v", i, res.Program, answer)
		}
		if a.Determined {
			if !slices.Equal(answer, task.Query.Output) || a.Rival != nil {
				t.Fatalf("task %d: %v is called determined, but %q gives %v", i, answer, task.Program, task.Query.Output)
			}
			continue
		}
		rivals++
		other, telling := exact.Run(a.Rival.Program, task.Query.Input), symbols(a.Rival.TellApart)
		if !fits(a.Rival.Program, task) || slices.Equal(other, answer) || !slices.Equal(other, symbols(a.Rival.Objects)) {
			t.Fatalf("task %d: %q is no rival of %q", i, a.Rival.Program, res.Program)
		}
		if slices.Equal(exact.Run(res.Program, telling), exact.Run(a.Rival.Program, telling)) {
			t.Fatalf("task %d: %v does not tell %q from %q", i, telling, res.Program, a.Rival.Program)
		}
	}
	if rivals < tasks/10 || rivals > tasks*9/10 {
		t.Errorf("%d of %d tasks had a rival, so one side is hardly tested", rivals, tasks)
	}
}

func TestSolveEdges(t *testing.T) {
	for _, c := range []struct {
		name, program, answer string
		boards                []string
	}{
		{"names in any case", "shift-up out", "cat10", []string{"Dog11", "DOG10", "CAT11"}},
		{"a repeated object", "out", "b00", []string{"s11 s11", "s11", "b00 b00"}},
		{"nothing drawn", "", "", []string{"b00", "", "d11"}},
		{"an empty query", "flip out", "", []string{"delta11", "triangle11", ""}},
		{"an empty example", "flip out", "delta00", []string{"", "", "delta11", "triangle11", "b00", "b00", "triangle00"}},
	} {
		res := solve(t, present(textTask(c.boards...), listed))
		if res.Status != likewise.Solved || res.Program.String() != c.program || !slices.Equal(symbols(res.Answers[0].Objects), text(c.answer)) {
			t.Errorf("%s: got %+v", c.name, res)
		}
	}
}

func TestTraitsChooseTheWorldOnlyIfTheyChange(t *testing.T) {
	for colour, want := range map[string]string{"red": "paper: out", "blue": "scene: to-blue out"} {
		task := present(textTask("star11", "star11", "heart00"), listed)
		task.Examples[0].Input.Objects[0].Colour, task.Examples[0].Output.Objects[0].Colour = "red", colour
		if res := solve(t, task); res.World+": "+res.Program.String() != want {
			t.Errorf("red to %s: got %s: %s; want %s", colour, res.World, res.Program, want)
		}
	}
}

func TestUnsolvedNamesTheFault(t *testing.T) {
	for want, boards := range map[string][]string{
		"example 2: no program draws k at (2, 2) from": {"b00", "b10", "d01", "d11 k22", "s00"},
		"example 1: no program draws dog at (1, 1)":    {"cat11", "dog11", "s00"},
		"example 1: no program draws b at (0, 0) from": {"", "b00", "s00"},
		// One example moves the other way, and it is blamed wherever it stands.
		"example 1: no program draws b at (0, 1) without": {"b11", "b01", "d11", "d21", "e10", "e20", "s00"},
		"example 3: no program draws e at (0, 0) without": {"b11", "b21", "d11", "d21", "e10", "e00", "s00"},
		"draws k at (1, 2) in example 2, whose output":    {"b00", "b10", "d01 k02", "d11", "s00"},
	} {
		res := solve(t, present(textTask(boards...), listed))
		if res.Status != likewise.Unsolved || res.Unexplained == nil || !strings.Contains(res.Unexplained.Message, want) {
			t.Errorf("%q: got %s, %+v; want %q", boards, res.Status, res.Unexplained, want)
		}
	}
}

func TestSolveRefusesBadTasks(t *testing.T) {
	for want, task := range map[string]likewise.Task{
		"at least one example":           {},
		"more than 50000 objects in all": present(textTask(strings.Repeat("b00 ", 30_000), strings.Repeat("b00 ", 30_000), ""), listed),
		"Examples[0].Output[1]: x is 3":  present(textTask("b00", "b00 d30", "b00"), listed),
		"Queries[0].Input[0]: the shap":  present(textTask("b00", "b00", "00"), listed),
	} {
		if _, err := likewise.Solve(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// With nearly every memory admissible, proving a route shortest takes ages.
func TestDeadlineGivesBestSoFar(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var p program.Program
	for range 150 {
		p = append(p, program.Reset)
		for range 4 {
			p = append(p, exact.Transforms[rng.IntN(len(exact.Transforms))].Name)
		}
		p = append(p, program.Out)
	}
	task := generate.GroundTruth{Query: exact.Pair{Input: text("b00")}}
	for range 4 {
		task.Examples = append(task.Examples, exact.RandomPair(rng, p, board.Shapes, 9))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	res, err := likewise.Solve(ctx, present(task, listed), nil)
	if err != nil || res.Status != likewise.Solved || res.Shortest || !fits(res.Program, task) {
		t.Errorf("got %s, shortest %v, %q, %v; want a fit that is not proven shortest", res.Status, res.Shortest, res.Program, err)
	}
}

func TestApplyLongProgram(t *testing.T) {
	p := exact.NewGrammar(exact.Transforms[:5]).Program(rand.New(rand.NewPCG(2, 2)), exact.MaxLength)
	input := text("triangle00 cat11 dog11 psi21")
	out, err := likewise.Apply(t.Context(), p, listed(input), nil)
	if want := exact.Run(p, input); err != nil || !slices.Equal(symbols(out.Objects), want) {
		t.Errorf("got %v, %v; want %v", out.Objects, err, want)
	}
}

// runs returns how many cases to try: all of them only in the full run.
func runs(everyday, all int) int {
	if need.All() {
		return all
	}
	return everyday
}
