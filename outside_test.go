package likewise_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task/board"
)

// solveEntry solves a task of one query, and reports whether the answer is its truth.
func solveEntry(t *testing.T, e likewise.Entry) (res likewise.Result, right bool) {
	t.Helper()
	task, err := e.Task()
	if err != nil {
		t.Fatal(err)
	}
	res = solve(t, task)
	truths, err := e.Truths()
	if err == nil && truths[0].Output != nil {
		right, err = res.Answers[0].Matches(t.Context(), *truths[0].Output)
	}
	if err != nil {
		t.Fatal(err)
	}
	return res, right
}

func TestAgreesWithOracle(t *testing.T) {
	path := need.Data(t, "boards/mixed.jsonl")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	type verdict struct {
		Solvable, Determined bool
		Shortest             int
	}
	lines := json.NewDecoder(bytes.NewReader(data))
	for e := range likewise.Entries(path) {
		var line struct{ Expect verdict }
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		res, right := solveEntry(t, e)
		got := verdict{res.Status == likewise.Solved, res.Answers[0].Determined, len(res.Program)}
		if got != line.Expect || got.Determined && !right || !got.Solvable && res.Unexplained == nil {
			t.Errorf("%s: got %+v, right %v; want %+v", e.Name(), got, right, line.Expect)
		}
	}
}

func TestTraps(t *testing.T) {
	for e := range likewise.Entries(need.Data(t, "boards/traps.jsonl")) {
		if res, right := solveEntry(t, e); !right {
			t.Errorf("%s: got %+v", e.Name(), res)
		}
	}
}

func TestPublishedPrograms(t *testing.T) {
	settings := generate.Settings{Examples: 1, Objects: 3, Shapes: board.Shapes}
	for _, name := range []string{"programs/r20all.txt", "programs/r20shift.txt"} {
		programs, err := generate.ReadPrograms(need.Data(t, name), textfile.Default)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range programs {
			task, err := settings.TaskFor(generate.Rand(1, i), p)
			if err != nil {
				t.Fatal(err)
			}
			if res := solve(t, present(task, listed)); !fits(res.Program, task) || len(res.Program) > len(p) {
				t.Fatalf("%s: %q on %v: got %+v", name, p, task.Examples, res)
			}
		}
	}
}

func TestHandwrittenPictures(t *testing.T) {
	var copied, redrawn []bool
	for e := range likewise.Entries(need.Data(t, "pictures")) {
		if _, right := solveEntry(t, e); strings.Contains(e.Name(), "redrawn") {
			redrawn = append(redrawn, right)
		} else {
			copied = append(copied, right)
		}
	}
	for percent, results := range map[int][]bool{98: copied, 90: redrawn} {
		total := len(results)
		if right := len(slices.DeleteFunc(results, func(right bool) bool { return !right })); total == 0 || 100*right < percent*total {
			t.Errorf("%d of %d right; want %d%%", right, total, percent)
		}
	}
}

func TestAuthorsExample(t *testing.T) {
	task, err := likewise.LoadTask(need.Data(t, "authors/simple_shift_task/spec.yml"))
	if err != nil {
		t.Fatal(err)
	}
	if res := solve(t, task); !slices.Equal(symbols(res.Answers[0].Objects), text("square21")) {
		t.Errorf("got %+v", res)
	}
}
