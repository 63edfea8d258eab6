package likewise_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

func cancelled(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func TestHugeTasksAreRefused(t *testing.T) {
	t.Parallel()
	repeated := func(b likewise.Board, examples, queries int) likewise.Task {
		return likewise.Task{
			Examples: slices.Repeat([]likewise.Example{{Input: b, Output: b}}, examples),
			Queries:  slices.Repeat([]likewise.Query{{Input: b, Choices: []likewise.Board{b}}}, queries),
		}
	}
	list := listed(text("b00"))
	for _, c := range []struct {
		world string
		task  likewise.Task
		want  string
	}{
		{"paper", repeated(tidy(nil), 500, 1), "Queries[0].Input: the task has more than 1000 pictures"},
		{"scene", repeated(tidy(nil), 500, 1), "Queries[0].Input: the task has more than 1000 pictures"},
		{"scene", repeated(list, 1000, 1), "Queries[0].Input: the task has more than a scene's limit of 2000 objects"},
		{"paper", repeated(list, 1000, 100), "Queries[83].Choices[0]: the tests with choices"},
	} {
		if _, err := likewise.Solve(t.Context(), c.task, &likewise.Options{World: world(t, c.world)}); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v; want %s", c.world, err, c.want)
		}
	}
}

func TestCancellingStopsReadingAndApplying(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"paper", "scene"} {
		opts := &likewise.Options{World: world(t, name)}
		res, err := likewise.Solve(cancelled(t), present(textTask("b00", "b10", "d11"), tidy), opts)
		if err != nil || res.Status != likewise.Timeout || res.Stopped != "interrupt" || res.World != name || len(res.Readings()) != 3 {
			t.Errorf("%s: got %+v, %v", name, res, err)
		}
		if _, err := likewise.Apply(cancelled(t), []string{"shift-up", "out"}, listed(text("b11")), opts); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: applying gives %v", name, err)
		}
	}
}

// With no time to solve the task again for each, the choice that is the answer still wins.
func TestCancellingCutsChoicesShort(t *testing.T) {
	t.Parallel()
	task := present(textTask("b00", "b10", "b00"), listed)
	task.Queries[0].Choices = append(slices.Repeat([]likewise.Board{listed(text("k22"))}, 5000), listed(text("b10")))
	res, err := likewise.Solve(cancelled(t), task, nil)
	if err != nil || res.Status != likewise.Solved || res.Stopped != "interrupt" || *res.Answers[0].Choice != 5000 {
		t.Errorf("got %s, stopped by %q, %v", res.Status, res.Stopped, err)
	}
}

func TestCancellingCutsVerdictsShort(t *testing.T) {
	t.Parallel()
	var crowd []task.Object
	for i := range 100 {
		crowd = append(crowd, board.At(fmt.Sprint("shape", i), i%board.Cells))
	}
	task := present(textTask("", "", ""), listed)
	task.Examples[0] = likewise.Example{Input: listed(crowd), Output: listed(crowd)}
	task.Queries = slices.Repeat([]likewise.Query{{Input: listed(crowd)}}, 450)
	res, err := likewise.Solve(cancelled(t), task, nil)
	if err != nil || !res.Answers[0].Determined || res.Answers[449].Determined || len(res.Answers[449].Objects) != len(crowd) {
		t.Errorf("got %s, %v; want every answer, and verdicts on the first few", res.Status, err)
	}
}

func TestParseTask(t *testing.T) {
	t.Parallel()
	var urls []any
	for _, name := range []string{"before", "after", "query"} {
		file, err := os.ReadFile("examples/" + name + ".png")
		if err != nil {
			t.Fatal(err)
		}
		urls = append(urls, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(file))
	}
	data := fmt.Appendf(nil, `{"train": [{"input": %q, "output": %q}], "test": [{"input": %q, "output": "data:,"}]}`, urls...)
	const pixels = 3 * 300 * 300
	task, err := likewise.ParseTask("sent", data, pixels)
	if err != nil || task.Name != "sent" || solve(t, task).Status != likewise.Solved {
		t.Errorf("got %q, %v", task.Name, err)
	}
	if _, err := likewise.ParseTask("sent", data, pixels-1); !errors.Is(err, likewise.ErrTooLarge) {
		t.Errorf("got %v; want ErrTooLarge", err)
	}
	path := filepath.Join(t.TempDir(), "saved.json")
	if err := os.WriteFile(path, data, 0o600); err != nil || load(t, path).Queries[0].Input.Picture == nil {
		t.Errorf("a task file cannot hold its pictures (%v)", err)
	}
}
