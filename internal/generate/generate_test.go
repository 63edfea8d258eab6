package generate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

func settings() Settings {
	return Settings{Grammar: exact.NewGrammar(exact.Transforms), MinLength: 2, MaxLength: 8, Examples: 2, Objects: 3, Shapes: board.Shapes}
}

func drawTask(t *testing.T, s Settings, seed uint64, i int) GroundTruth {
	t.Helper()
	task, err := s.Task(Rand(seed, i))
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func TestTasksFollowTheirSettings(t *testing.T) {
	s := settings()
	s.Determined, s.Drawable = true, true
	for i := range 30 {
		task := drawTask(t, s, 1, i)
		if !reflect.DeepEqual(task, drawTask(t, s, 1, i)) || reflect.DeepEqual(task, drawTask(t, s, 2, i)) {
			t.Errorf("task %d does not follow its seed", i)
		}
		if n := len(task.Program); n < s.MinLength || n > s.MaxLength || len(task.Examples) != s.Examples || !task.determined() {
			t.Errorf("task %d is not as asked: %s", i, task.JSON())
		}
		pairs := append(slices.Clone(task.Examples), task.Query)
		for j, p := range pairs {
			repeated := slices.ContainsFunc(pairs[:j], func(q exact.Pair) bool { return slices.Equal(p.Input, q.Input) })
			if repeated || len(p.Input) > s.Objects || board.Crowded(p.Output) || !slices.Equal(p.Output, exact.Run(task.Program, p.Input)) {
				t.Errorf("task %d has a bad board %d: %s", i, j, task.JSON())
			}
		}
	}
}

// slowlyDetermined is a slow, obvious version of GroundTruth.determined. Call a memory admissible if it holds only
// objects of the examples' outputs. The program's answer is the only one if no admissible memory adds an object to
// it, and if every set of them that gives all the outputs also gives each object of the answer.
func slowlyDetermined(t GroundTruth) bool {
	type memory struct{ examples, query []task.Object } // examples are told apart by their rows
	shown := func(pair func(exact.Pair) []task.Object) (all []task.Object) {
		for i, e := range t.Examples {
			for _, o := range pair(e) {
				all = append(all, task.Object{Shape: o.Shape, X: o.X, Y: o.Y + i*board.Size})
			}
		}
		return board.Set(all)
	}
	targets := shown(func(e exact.Pair) []task.Object { return e.Output })
	within := func(a, b []task.Object) bool {
		return !slices.ContainsFunc(a, func(o task.Object) bool { return !slices.Contains(b, o) })
	}
	var admissible []memory
	seen := map[string]bool{}
	for queue := []program.Program{nil}; len(queue) > 0; queue = queue[1:] {
		p := append(slices.Clone(queue[0]), program.Out)
		m := memory{shown(func(e exact.Pair) []task.Object { return exact.Run(p, e.Input) }), exact.Run(p, t.Query.Input)}
		if key := fmt.Sprint(m); !seen[key] {
			seen[key] = true
			if within(m.examples, targets) {
				admissible = append(admissible, m)
			}
			for _, name := range exact.Names(exact.Transforms) {
				queue = append(queue, append(slices.Clone(queue[0]), name))
			}
		}
	}
	for _, o := range t.Query.Output {
		var covered []task.Object
		for _, m := range admissible {
			if !slices.Contains(m.query, o) {
				covered = append(covered, m.examples...)
			}
		}
		if within(targets, covered) {
			return false
		}
	}
	return !slices.ContainsFunc(admissible, func(m memory) bool { return !within(m.query, t.Query.Output) })
}

func TestDetermined(t *testing.T) {
	verdicts := map[bool]int{}
	for i := range 12 {
		task := drawTask(t, settings(), 3, i)
		want := slowlyDetermined(task)
		if verdicts[want]++; task.determined() != want {
			t.Errorf("determined should be %t for %s", want, task.JSON())
		}
	}
	if len(verdicts) != 2 {
		t.Errorf("the tasks are all of one kind: %v", verdicts)
	}
}

func TestImpossibleTasksAreRefused(t *testing.T) {
	s := settings()
	s.Drawable = true
	_, err := s.TaskFor(Rand(1, 0), strings.Fields("to-circle out to-square out"))
	if err == nil || !strings.Contains(err.Error(), "one object a cell") {
		t.Errorf("got %v for a program that crowds every board", err)
	}
}

func TestJSONReadsBack(t *testing.T) {
	given := drawTask(t, settings(), 1, 0)
	var extra struct{ Program program.Program }
	if err := json.Unmarshal(given.JSON(), &extra); err != nil || !slices.Equal(extra.Program, given.Program) {
		t.Errorf("got the program %q, %v; want %q", extra.Program, err, given.Program)
	}
	entries := slices.Collect(taskfile.Read(textfile.Input{Stdin: bytes.NewReader(given.JSON())}, "-"))
	if len(entries) != 1 || entries[0].Err != nil {
		t.Fatalf("got %v", entries)
	}
	e := entries[0]
	if !slices.Equal(e.Task.Outputs[1].Objects, given.Examples[1].Output) ||
		!slices.Equal(e.Task.Queries[0].Objects, given.Query.Input) || !slices.Equal(e.Truths[0].Output.Objects, given.Query.Output) {
		t.Errorf("%s reads back as %v", given.JSON(), e)
	}
}

func TestPicturesFollowTheSeed(t *testing.T) {
	task := drawTask(t, settings(), 1, 0)
	query := func(seed uint64) []byte {
		dir := t.TempDir()
		if err := task.Save(dir, NewArtist(Rand(seed, 0), sketch.Styles[0], 0.5), ".png"); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(filepath.Join(dir, "query.png"))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if first := query(1); !bytes.Equal(first, query(1)) || bytes.Equal(first, query(2)) {
		t.Error("the picture does not follow its seed")
	}
}
