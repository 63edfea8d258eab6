package likewise_test

import (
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
