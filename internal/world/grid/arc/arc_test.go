package arc

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/program"
)

// testTask is a task in the form that the tests build and check.
type testTask struct {
	Examples []grid.Pair
	Queries  []grid.Grid
}

func (t testTask) parts() task.Parts[grid.Grid] {
	grids := task.Parts[grid.Grid]{Queries: t.Queries}
	for _, e := range t.Examples {
		grids.Inputs, grids.Outputs = append(grids.Inputs, e.Input), append(grids.Outputs, e.Output)
	}
	return grids
}

// taskOf runs a program on scattered boxes, and returns the query's answer too.
func taskOf(t *testing.T, r *rand.Rand, text string) (testTask, grid.Grid) {
	t.Helper()
	var pairs []grid.Pair
	for range 4 {
		input := gridtest.Boxes(r, 0)
		output, err := Run(strings.Fields(text), input, nil)
		if err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, grid.Pair{Input: input, Output: output})
	}
	return testTask{pairs[1:], []grid.Grid{pairs[0].Input}}, pairs[0].Output
}

func solve(t *testing.T, task testTask, without []string) Result {
	t.Helper()
	s := Search(t.Context(), task.parts(), without)
	checkResult(t, task, s)
	return s
}

// searchALittle bounds a search by its work rather than by time, so that a slow machine gets as far.
func searchALittle(t *testing.T, task testTask, without []string, candidates int) *solver {
	t.Helper()
	s := newSolver(task.parts(), without)
	s.work, s.lastWork, s.maxCandidates = 5e5, 0, candidates
	s.search(t.Context())
	checkResult(t, task, s.result())
	return s
}

// only leaves the solver a single family of rules for the rest of a test.
func only(t *testing.T, induce func(examples []grid.Pair, queries []grid.Grid) grid.Rule) (without []string) {
	t.Helper()
	saved := languages
	t.Cleanup(func() { languages = saved })
	languages = []language{{"only", []grid.Family{{
		Induce: func(_ context.Context, examples []grid.Pair, queries []grid.Grid) []grid.Rule {
			return []grid.Rule{induce(examples, queries)}
		},
	}}, 1}}
	return []string{"pieces"}
}

// A flip is the rule flip:x. It calls applied whenever it is applied.
type flip struct{ applied func() }

func (f flip) Apply(g grid.Grid) (grid.Grid, bool) {
	f.applied()
	return grid.FlipX.Of(g), true
}

func (flip) String() string { return "flip:x" }
func (flip) Cost() float64  { return 1 }

// flips returns a task that flip solves, with n examples and n queries.
func flips(n, side int) (task testTask) {
	r := rand.New(rand.NewPCG(7, 7))
	for range n {
		g := gridtest.Noise(r, side, side, 4)
		task.Examples, task.Queries = append(task.Examples, grid.Pair{Input: g, Output: grid.FlipX.Of(g)}), append(task.Queries, g)
	}
	return task
}

// checkResult replays every program from its text, and compares with what the solution claims.
func checkResult(t *testing.T, task testTask, s Result) {
	t.Helper()
	replay := func(p program.Program, input grid.Grid) grid.Grid {
		parsed, err := program.Parse(p.String())
		if err != nil {
			t.Fatalf("%s: %v", p, err)
		}
		got, err := Run(parsed, input, nil)
		if err != nil {
			t.Fatalf("%s: %v", p, err)
		}
		return got
	}
	fits := func(p program.Program) bool {
		return !slices.ContainsFunc(task.Examples, func(e grid.Pair) bool { return !replay(p, e.Input).Equal(e.Output) })
	}
	if fits(s.Program) != s.Found {
		t.Errorf("%s: Found is wrongly %v", s.Program, s.Found)
	}
	for i, e := range task.Examples {
		if got := replay(s.Program, e.Input); got.Equal(e.Output) != (len(s.Wrong[i]) == 0) {
			t.Errorf("%s: example %d has the wrong cells %v", s.Program, i, s.Wrong[i])
		}
	}
	for q, query := range task.Queries {
		attempts := s.Attempts[q]
		if len(attempts) < 1 || len(attempts) > 2 || len(attempts) == 2 && attempts[0].Grid.Equal(attempts[1].Grid) {
			t.Errorf("want one attempt or two that differ, got %v", attempts)
		}
		for _, a := range attempts {
			if !replay(a.Program, query).Equal(a.Grid) || fits(a.Program) != a.Fits {
				t.Errorf("%s does not replay as attempted", a.Program)
			}
		}
	}
}

func TestSolveRecoversPrograms(t *testing.T) {
	for _, text := range []string{
		"out",
		"out holes paint:4 out",
		"keep:3 crop frame out",
		"frame:w*2:h tile:mirrored out",
	} {
		task, want := taskOf(t, rand.New(rand.NewPCG(1, 1)), text)
		if s := solve(t, task, nil); !s.Found || s.TimedOut || !s.Attempts[0][0].Grid.Equal(want) {
			t.Errorf("for %s, found %s (fits %v, timed out %v)", text, s.Program, s.Found, s.TimedOut)
		}
	}
}

// However far the search got, every candidate must replay.
func TestCandidatesReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{
		"orient:3 out keep:3 halo smear:left paint:6 out",
		"cast:count:keep=0 keep:1 crop scale:2 mirror frame out",
		"background:1 half:up frame out then out connect:sides gravity:left out",
	} {
		task, _ := taskOf(t, r, text)
		for _, c := range searchALittle(t, task, []string{"objects"}, 2).candidates {
			if got, err := Run(c.program(), task.Queries[0], nil); err != nil || !got.Equal(c.answer(len(task.Examples))) {
				t.Errorf("%s does not replay: %v", c.program(), err)
			}
		}
	}
}

func TestOddTasksGetAnAttempt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	some := func() grid.Grid { return gridtest.Noise(r, 1+r.IntN(4), 1+r.IntN(4), 1+r.IntN(4)) }
	for range 8 {
		var task testTask
		for range 1 + r.IntN(3) {
			task.Examples = append(task.Examples, grid.Pair{Input: some(), Output: some()})
		}
		for range r.IntN(3) {
			task.Queries = append(task.Queries, some())
		}
		searchALittle(t, task, nil, 0)
	}
}

func TestNearestProgramShowsItsMistakes(t *testing.T) {
	input := gridtest.Grid("120 000")
	task := testTask{Examples: []grid.Pair{{Input: input, Output: gridtest.Grid("120 003")}}, Queries: []grid.Grid{input}}
	s := solve(t, task, []string{"pieces", "objects", "whole"})
	if s.Found || s.TimedOut || !slices.Equal(s.Wrong[0], []image.Point{{2, 1}}) {
		t.Errorf("got %+v, want no fit and one wrong cell", s)
	}
}

func TestAFamilysPanicIsNotHidden(t *testing.T) {
	defer func() {
		if got := recover(); got != "fault" {
			t.Errorf("recovered %v", got)
		}
	}()
	Search(t.Context(), flips(1, 3).parts(), only(t, func([]grid.Pair, []grid.Grid) grid.Rule { panic("fault") }))
}

// These would run for minutes if the solver did not see that there is nothing more to find.
func TestTrivialTasksEndWithoutADeadline(t *testing.T) {
	for name, c := range map[string]struct {
		pairs []string
		found bool
	}{
		"one cell":      {[]string{"1 > 2", "5 > 5"}, true},
		"all black":     {[]string{"... ... > ... ...", "... > ..."}, true},
		"no change":     {[]string{"121 121 > 121 121", "3456 > 3456"}, true},
		"blank query":   {[]string{"12. ..3 > .21 3..", "45. .6. > .54 .6.", "..... > ....."}, true},
		"contradiction": {[]string{"123 456 > 12 31", "123 456 > 7", "5 > 5"}, false},
	} {
		examples, query := gridtest.Task(grid.Same.Of, c.pairs...)
		if s := solve(t, testTask{examples, []grid.Grid{query.Input}}, nil); s.Found != c.found {
			t.Errorf("%s: found is %v, with %s", name, s.Found, s.Program)
		}
	}
}

func TestStrategiesSeeASubsetButAllIsAnswered(t *testing.T) {
	for _, c := range []struct{ n, side, examples, queries int }{{100, 3, shownExamples, shownQueries}, {4, grid.MaxSide, 3, 1}} {
		task := flips(c.n, c.side)
		s := solve(t, task, only(t, func(examples []grid.Pair, queries []grid.Grid) grid.Rule {
			if len(examples) != c.examples || len(queries) != c.queries {
				t.Errorf("shown %d examples and %d queries of side %d", len(examples), len(queries), c.side)
			}
			return flip{func() {}}
		}))
		if !s.Found {
			t.Errorf("found only %s", s.Program)
		}
	}
}

func TestSubsetHasTheExamplesThatAreStillWrong(t *testing.T) {
	task := flips(100, 3)
	for i := range task.Examples[:99] {
		task.Examples[i].Output = task.Examples[i].Input
	}
	if s := newSolver(task.parts(), nil); s.root().fits() || !slices.Contains(s.shown.places, 99) {
		t.Errorf("strategies are shown %v", s.shown.places)
	}
}

func TestCancellingStopsALargeTaskAtTheNextGrid(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	task, applied := flips(50, 30), 0
	s := Search(ctx, task.parts(), only(t, func([]grid.Pair, []grid.Grid) grid.Rule {
		return flip{func() {
			applied++
			cancel()
		}}
	}))
	checkResult(t, task, s)
	if applied != 1 || !s.TimedOut {
		t.Errorf("the rule was applied %d times, and TimedOut is %v", applied, s.TimedOut)
	}
}

func TestAFullSolverKeepsOnlyTheBestFit(t *testing.T) {
	task := flips(1, 3)
	s, fit := newSolver(task.parts(), nil), task.Examples[0].Output
	s.cells = 3 * maxCells
	for i, cost := range []float64{50, 90, 1} {
		s.add(s.root().extended(nil, cost, []grid.Grid{fit, grid.New(1+i, 1)}))
	}
	if len(s.candidates) != 2 || s.candidates[1].cost != 1 {
		t.Errorf("%d candidates, of which the last costs %v", len(s.candidates), s.candidates[len(s.candidates)-1].cost)
	}
}

func TestSolveLeavesNothingBehind(t *testing.T) {
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	task := flips(3, 4)
	searchALittle(t, task, nil, 0) // the tables of actions are built on first use
	goroutines, before := runtime.NumGoroutine(), live()
	solve(t, task, nil)
	if kept := live() - before; kept > 64<<10 || runtime.NumGoroutine() > goroutines {
		t.Errorf("%d bytes and %d goroutines more than before", kept, runtime.NumGoroutine()-goroutines)
	}
}

// BenchmarkDeadline reports the time taken as a share of the time allowed, on tasks with no answer.
func BenchmarkDeadline(b *testing.B) {
	for _, side := range []int{30, grid.MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			r := rand.New(rand.NewPCG(6, 6))
			task := testTask{Queries: []grid.Grid{gridtest.Noise(r, side, side, 4)}}
			for range 4 {
				task.Examples = append(task.Examples, grid.Pair{Input: gridtest.Noise(r, side, side, 4), Output: gridtest.Noise(r, side, side, 4)})
			}
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), time.Second)
				Search(ctx, task.parts(), nil)
				cancel()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "taken/allowed")
		})
	}
}
