package likewise_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

func solveWith(tb testing.TB, task likewise.Task, opts likewise.Options) likewise.Result {
	tb.Helper()
	res, err := likewise.Solve(tb.Context(), task, &opts)
	if err != nil {
		tb.Fatal(err)
	}
	return res
}

func beam(tb testing.TB, guide string, width int) likewise.Options {
	tb.Helper()
	g, err := likewise.LoadGuide(guide)
	if err != nil {
		tb.Fatal(err)
	}
	return likewise.Options{Search: "beam", Width: width, Guide: g}
}

func searchTasks(tb testing.TB, n, examples, longest int) (tasks []generate.GroundTruth) {
	tb.Helper()
	settings := generate.Settings{
		Grammar: exact.NewGrammar(exact.Transforms), MinLength: 1, MaxLength: longest,
		Examples: examples, Objects: 3, Shapes: append([]string{"cat", "dog"}, board.Shapes...),
	}
	for i := range n {
		task, err := settings.Task(generate.Rand(7, i))
		if err != nil {
			tb.Fatal(err)
		}
		tasks = append(tasks, task)
	}
	return tasks
}

func TestSearchesAgreeWithCover(t *testing.T) {
	for _, task := range slices.Concat(searchTasks(t, runs(8, 20), 1, 5), searchTasks(t, runs(8, 20), 4, 5)) {
		want := solve(t, present(task, listed))
		for _, opts := range []likewise.Options{{Search: "bfs"}, {Search: "pruned"}, {Search: "beam"}, beam(t, "learned", 5)} {
			res := solveWith(t, present(task, listed), opts)
			a := res.Answers[0]
			if res.Status != likewise.Solved || !fits(res.Program, task) || res.Nodes == 0 ||
				res.Shortest && len(res.Program) != len(want.Program) || a.Determined != want.Answers[0].Determined {
				t.Fatalf("%+v: %+v: got %+v; cover has %+v", opts, task, res, want)
			}
			if a.Determined != (a.Rival == nil) || a.Rival != nil && (!fits(a.Rival.Program, task) || slices.Equal(a.Rival.Objects, a.Objects)) {
				t.Fatalf("%+v: %+v: %+v is no rival of %q", opts, task, a.Rival, res.Program)
			}
		}
	}
}

func TestBeamSolveRates(t *testing.T) {
	for _, examples := range []int{1, 3} {
		tasks := searchTasks(t, runs(30, 200), examples, 15)
		solved := func(guide string, width int) (n int) {
			opts := beam(t, guide, width)
			for _, task := range tasks {
				if res := solveWith(t, present(task, listed), opts); res.Status == likewise.Solved && fits(res.Program, task) {
					n++
				}
			}
			return n
		}
		for _, width := range []int{10, 500} {
			rules, learned := solved("rules", width), solved("learned", width/10)
			if learned < rules || width == 500 && 100*rules < 95*len(tasks) || width == 10 && rules == len(tasks) {
				t.Errorf("%d examples: rules solve %d at width %d, and the network %d at a tenth", examples, rules, width, learned)
			}
		}
	}
}

func TestLearnedGuideOnPictures(t *testing.T) {
	tasks, right := runs(5, 20), 0
	for i := range tasks {
		task, artist := pictureTask(t, 8, i, 0)
		if res := solveWith(t, present(task, drawnBy(artist)), beam(t, "learned", 2)); res.Status == likewise.Solved && fits(res.Program, task) {
			right++
		}
	}
	if right < tasks-1 {
		t.Errorf("%d of %d right", right, tasks)
	}
}

// An out at the start leads on matches, but the two outs that must follow draw the same targets anyway.
func TestPrunedLosesSolutions(t *testing.T) {
	task := present(textTask("b12 b21", "b12 b21 b20 b02", "b11"), listed)
	shortest := len(solve(t, task).Program)
	if res := solveWith(t, task, likewise.Options{Search: "pruned", Depth: shortest}); res.Status != likewise.Unsolved || res.Stopped != "depth" {
		t.Errorf("at depth %d: got %+v; want no program", shortest, res)
	}
	if res := solveWith(t, task, likewise.Options{Search: "pruned"}); len(res.Program) <= shortest || res.Shortest {
		t.Errorf("got %+v; want a program longer than %d", res, shortest)
	}
}

func TestSearchesSayWhyTheyStop(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	far := present(textTask("b00", "b22 circle02 square20", "b11"), listed)
	impossible := present(textTask("b00", "d00", "b11"), listed)
	for _, name := range []string{"bfs", "pruned", "beam"} {
		if res := solveWith(t, far, likewise.Options{Search: name, Depth: 2}); res.Status != likewise.Unsolved || res.Stopped != "depth" {
			t.Errorf("%s at depth 2: got %+v", name, res)
		}
		for want, ctx := range map[likewise.Bound]context.Context{"interrupt": ended, "time": late} {
			if res, err := likewise.Solve(ctx, far, &likewise.Options{Search: name}); err != nil || res.Status != likewise.Timeout || res.Stopped != want {
				t.Errorf("%s: got %+v, %v; want it stopped by %s", name, res, err, want)
			}
		}
		if res := solveWith(t, impossible, likewise.Options{Search: name}); res.Unexplained == nil || res.Stopped != "" {
			t.Errorf("%s on an impossible task: got %+v", name, res)
		}
	}
}

func TestBadSearchOptions(t *testing.T) {
	for want, opts := range map[string]likewise.Options{
		"use cover, bfs, pruned or beam": {Search: "dfs"},
		"depth is -1":                    {Search: "bfs", Depth: -1},
		"width is -1":                    {Search: "beam", Width: -1},
		"cover search has no depth":      {Depth: 5},
		"pruned search has no width":     {Search: "pruned", Width: 5},
		"cover search has no width":      {Guide: beam(t, "rules", 1).Guide},
	} {
		if err := opts.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v; want %q", opts, err, want)
		}
	}
	if _, err := likewise.LoadGuide("learnt"); err == nil || !strings.Contains(err.Error(), `"learned"`) {
		t.Errorf("got %v; want the names of the guides", err)
	}
}

func BenchmarkSearches(b *testing.B) {
	for _, c := range []struct {
		name    string
		opts    likewise.Options
		longest int
	}{
		{"cover", likewise.Options{}, 5},
		{"bfs", likewise.Options{Search: "bfs"}, 5},
		{"pruned", likewise.Options{Search: "pruned"}, 5},
		{"cover", likewise.Options{}, 15},
		{"rules-500", beam(b, "rules", 500), 15},
		{"learned-5", beam(b, "learned", 5), 15},
	} {
		tasks := searchTasks(b, 100, 3, c.longest)
		b.Run(fmt.Sprintf("length=%d/%s", c.longest, c.name), func(b *testing.B) {
			i, nodes := 0, 0
			for ; b.Loop(); i++ {
				nodes += solveWith(b, present(tasks[i%len(tasks)], listed), c.opts).Nodes
			}
			b.ReportMetric(float64(nodes)/float64(i), "nodes/op")
		})
	}
}
