package likewise_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/program"
)

func TestTryKnowsATasksOwnShapes(t *testing.T) {
	t.Parallel()
	const dir = "examples/choice/"
	// A fish becomes a boat, which only the example shows.
	task, opts := load(t, dir+"before.png", dir+"query.png", dir+"after.png"), &likewise.Options{World: world(t, "scene")}
	found := solveWith(t, task, *opts)
	if !strings.Contains(found.Program.String(), "-shape-") {
		t.Fatalf("the program is %q", found.Program)
	}
	for _, c := range []struct {
		program program.Program
		fits    bool
	}{
		{found.Program, true},
		{slices.Insert(slices.Clone(found.Program), len(found.Program)-1, "turn-90"), false},
		{program.Program{"become-star", "out"}, false}, // which only the world knows
	} {
		trial, err := likewise.Try(t.Context(), c.program, task, opts)
		if err != nil {
			t.Fatal(err)
		}
		if same := slices.Equal(trial.Answers[0].Objects, found.Answers[0].Objects); trial.Fits[0] != c.fits || same != c.fits {
			t.Errorf("%s: fits %v, and answers %v", c.program, trial.Fits, trial.Answers[0].Objects)
		}
	}
}

func TestTryMarksEachExample(t *testing.T) {
	t.Parallel()
	task := present(textTask("circle00", "circle10", "k20", "k21", "pi01"), listed)
	trial, err := likewise.Try(t.Context(), program.Program{"shift-right", "out"}, task, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(trial.Fits, trial.Examples[1].Objects, trial.Answers[0].Objects), "[true false] [k at (2, 0)] [pi at (1, 1)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStepsFollowAGridsInput(t *testing.T) {
	t.Parallel()
	output, err := likewise.Apply(t.Context(), program.Program{"flip:x", "out", "then", "out"}, likewise.Board{Grid: likewise.Grid{{1, 2}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	steps := slices.Collect(output.Steps())
	if steps[2].Input != steps[0].Memory || steps[4].Input != steps[3].Memory {
		t.Error("the input is not the query until then, and the output so far after it")
	}
}

// wantReplayed checks that the program that Solve finds fits when it is tried, and picks the same choice.
func wantReplayed(t *testing.T, task likewise.Task) likewise.Result {
	t.Helper()
	found := solve(t, task)
	if found.Status != likewise.Solved {
		return found
	}
	trial, err := likewise.Try(t.Context(), found.Program, task, nil)
	if err != nil {
		t.Fatal(err)
	}
	if want := *cmp.Or(found.Answers[0].Choice, new(-1)); slices.Contains(trial.Fits, false) || trial.Choices[0] != want {
		t.Errorf("%v: fits %v and picks %v, want all and %d", found.Program, trial.Fits, trial.Choices, want)
	}
	return found
}

func TestTryAgreesWithSolveOnSloppyDrawings(t *testing.T) {
	t.Parallel()
	doubted := 0
	for i := range 12 {
		given, artist := pictureTask(t, 2, i, 1)
		doubted += len(wantReplayed(t, present(given, drawnBy(artist))).Doubts)
	}
	if doubted == 0 {
		t.Error("no program relied on an unlikely match, so none was tested")
	}
}

func TestTryPicksAChoice(t *testing.T) {
	t.Parallel()
	const dir = "examples/choice/"
	scene := load(t, dir+"before.png", dir+"after.png", dir+"query.png")
	for _, name := range []string{"a", "b", "c"} {
		choice, err := likewise.LoadBoard(dir + name + ".png")
		if err != nil {
			t.Fatal(err)
		}
		scene.Queries[0].Choices = append(scene.Queries[0].Choices, choice)
	}
	grids := gridTask(likewise.Grid{{1, 2, 2}}, likewise.Grid{{2, 2, 1}}, likewise.Grid{{3, 4, 4}})
	grids.Queries[0].Choices = []likewise.Board{{Grid: likewise.Grid{{3, 4, 4}}}, {Grid: likewise.Grid{{4, 4, 3}}}}
	box := func(side int) likewise.Board { return boxes(centred(150, 150, side, side)) }
	for _, task := range []likewise.Task{
		scene, grids, load(t, "examples/puzzle/task.json"), analogy(box(160), box(80), box(200), box(200), box(100)),
		movesRight(lone("k", 2, 2), lone("square", 1, 1), lone("square", 1, 0)),
	} {
		if wantReplayed(t, task).Status != likewise.Solved {
			t.Errorf("%s is not solved", task.Name)
		}
	}
	if trial, err := likewise.Try(t.Context(), program.Program{"halve", "out"}, scene, nil); err != nil || trial.Choices[0] != -1 {
		t.Errorf("a program that gives no choice picks %v (%v)", trial.Choices, err)
	}
}
