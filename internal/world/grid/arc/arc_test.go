package arc

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// Searches are bounded by effort, so that a slow machine gets as far. One that finds a cheap fit spends little of an
// ample effort.
const little, ample = 0.04, 1

// written reads a task whose last pair is the query and its answer, and applies change to every grid.
func written(change func(grid.Grid) grid.Grid, pairs ...string) (grid.Task, grid.Grid) {
	examples, query := gridtest.Task(change, pairs...)
	return grid.Task{Examples: examples, Queries: []grid.Grid{query.Input}}, query.Output
}

// generated runs a program on scattered boxes, and returns the query's answer too.
func generated(tb testing.TB, r *rand.Rand, text string) (grid.Task, grid.Grid) {
	tb.Helper()
	var pairs []grid.Pair
	for range 4 {
		input := gridtest.Boxes(r, 0)
		pairs = append(pairs, grid.Pair{Input: input, Output: replay(tb, strings.Fields(text), input)})
	}
	return grid.Task{Examples: pairs[1:], Queries: []grid.Grid{pairs[0].Input}}, pairs[0].Output
}

// noise returns a task that has no rule.
func noise(examples, side int) grid.Task {
	r := rand.New(rand.NewPCG(6, 6))
	task := grid.Task{Queries: []grid.Grid{gridtest.Noise(r, side, side, 4)}}
	for range examples {
		task.Examples = append(task.Examples, grid.Pair{Input: gridtest.Noise(r, side, side, 4), Output: gridtest.Noise(r, side, side, 4)})
	}
	return task
}

// flips returns a task that "flip:x out" solves, with n examples and n queries.
func flips(n, side int) (task grid.Task) {
	r := rand.New(rand.NewPCG(7, 7))
	for range n {
		g := gridtest.Noise(r, side, side, 4)
		task.Examples, task.Queries = append(task.Examples, grid.Pair{Input: g, Output: grid.FlipX.Of(g)}), append(task.Queries, g)
	}
	return task
}

func proposal(text string, cost float64) grid.Proposal {
	return grid.Proposal{Program: strings.Fields(text), Cost: cost}
}

// solverWith returns a solver whose only strategy is induce. It is given the task itself, and no other candidate.
func solverWith(task grid.Task, induce func(grid.Task) []grid.Proposal) *solver {
	s := newSolver(task, Options{Effort: 100, Without: Parts})
	s.strategies = []*strategy{{percent: 100, least: 1, induce: func(_ *grid.Meter, shown grid.Task) []grid.Proposal {
		for _, e := range shown.Examples {
			if !slices.ContainsFunc(task.Examples, func(own grid.Pair) bool { return own.Input.Equal(e.Input) }) {
				return nil
			}
		}
		return induce(shown)
	}}}
	return s
}

func solve(t *testing.T, task grid.Task, o Options) Result {
	t.Helper()
	r := Search(t.Context(), task, o)
	checkResult(t, task, r)
	return r
}

// attempted reports whether a grid is an attempt at the first query.
func attempted(r Result, want grid.Grid) bool {
	return slices.ContainsFunc(r.Answers[0].Attempts, func(a Attempt) bool { return a.Grid.Equal(want) })
}

// replay runs a program from its text.
func replay(tb testing.TB, p program.Program, input grid.Grid) grid.Grid {
	tb.Helper()
	parsed, err := program.Parse(p.String())
	if err != nil {
		tb.Fatalf("%s: %v", p, err)
	}
	got, err := Run(term.Standard, parsed, input, nil)
	if err != nil {
		tb.Fatalf("%s: %v", p, err)
	}
	return got
}

// checkResult replays every program, and compares with what the result claims.
func checkResult(t *testing.T, task grid.Task, r Result) {
	t.Helper()
	known := map[string]bool{}
	fits := func(p program.Program) bool {
		if _, ok := known[p.String()]; !ok {
			known[p.String()] = grid.All(task.Examples, func(in, out grid.Grid) bool { return replay(t, p, in).Equal(out) })
		}
		return known[p.String()]
	}
	if fits(r.Program) != r.Found {
		t.Errorf("%s: Found is wrongly %t", r.Program, r.Found)
	}
	for i, e := range task.Examples {
		if replay(t, r.Program, e.Input).Equal(e.Output) != (len(r.Wrong[i]) == 0) {
			t.Errorf("%s: example %d has the wrong cells %v", r.Program, i, r.Wrong[i])
		}
	}
	for q, query := range task.Queries {
		attempts := r.Answers[q].Attempts
		if len(attempts) < 1 || len(attempts) > 2 || len(attempts) == 2 && attempts[0].Grid.Equal(attempts[1].Grid) {
			t.Errorf("want one attempt or two that differ, got %v", attempts)
		}
		for _, a := range attempts {
			if !replay(t, a.Program, query).Equal(a.Grid) || fits(a.Program) != a.Fits {
				t.Errorf("%s does not replay as attempted", a.Program)
			}
		}
		if c := r.Answers[q].Confidence; !(c >= 0 && c < 1) {
			t.Errorf("%s has the confidence %v", r.Program, c)
		}
	}
}

// However far the search got, every candidate must replay, and must have an explanation.
func TestCandidatesReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{
		"orient:3 out keep:3 halo smear:left paint:6 out",
		"cast:count:keep=0 keep:1 crop scale:2 mirror frame out",
		"background:1 half:up frame out then out connect:sides gravity:left out",
	} {
		task, _ := generated(t, r, text)
		s := newSolver(task, Options{Effort: 2 * little})
		if s.search(t.Context()); len(s.candidates) < 2 {
			t.Errorf("no candidate for %s", text)
		}
		checkResult(t, task, s.result())
		for _, c := range s.candidates {
			for i, input := range task.Inputs() {
				if !replay(t, c.program(), input).Equal(c.answer(i)) {
					t.Errorf("%s does not replay on input %d", c.program(), i)
				}
			}
			if got := Explain(term.Standard, c.program()); strings.ContainsAny(got, "{}") || c.stages > 0 && got == Explain(term.Standard, s.root().program()) {
				t.Errorf("%s is explained as %q", c.program(), got)
			}
		}
	}
}

func TestOddTasksGetAnAttempt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	some := func() grid.Grid { return gridtest.Noise(r, 1+r.IntN(4), 1+r.IntN(4), 1+r.IntN(4)) }
	for range 12 {
		var task grid.Task
		for range 1 + r.IntN(3) {
			task.Examples = append(task.Examples, grid.Pair{Input: some(), Output: some()})
		}
		for range r.IntN(3) {
			task.Queries = append(task.Queries, some())
		}
		solve(t, task, Options{Effort: little / 4})
	}
}

// These would spend any effort if the solver did not see that there is nothing more to find.
func TestTrivialTasksEndEarly(t *testing.T) {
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
		task, _ := written(grid.Same.Of, c.pairs...)
		if r := solve(t, task, Options{Effort: 5 * ample}); r.Found != c.found || r.Spent || r.TimedOut {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestSameResultOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	r := rand.New(rand.NewPCG(4, 4))
	painted, _ := generated(t, r, "out keep:2 halo paint:5 out reset keep:3 move:left paint:6 out")
	cropped, _ := generated(t, r, "keep:1 crop scale:2 mirror frame out")
	for _, task := range []grid.Task{painted, cropped, noise(3, 5)} {
		on := func(cores int) (Result, int64) {
			runtime.GOMAXPROCS(cores)
			s := newSolver(task, Options{Effort: 2 * little})
			s.search(t.Context())
			return s.result(), s.spent
		}
		one, workOnOne := on(1)
		if four, workOnFour := on(4); !reflect.DeepEqual(one, four) || workOnOne != workOnFour {
			t.Errorf("one core gives %+v after %d, and four give %+v after %d", one, workOnOne, four, workOnFour)
		}
	}
}

func TestEffortIsSpentAndNotMuchMore(t *testing.T) {
	s := newSolver(noise(3, 6), Options{Effort: 3 * little})
	if s.search(t.Context()); !s.limited || s.spent < s.effort/3 || s.spent > s.effort*3/2 {
		t.Errorf("spent %d of %d, and limited is %t", s.spent, s.effort, s.limited)
	}
}

func TestWithout(t *testing.T) {
	partOf := func(word string) string {
		c, err := term.Standard.ParseClause(word)
		switch name, _, _ := strings.Cut(word, ":"); {
		case slices.Contains([]string{program.Out, "frame", "then", "background", orientWord, castWord, zoomWord}, name):
			return ""
		case err == nil:
			return grid.If(c.Segmentation == term.WholeGrid || c.Segmentation == term.Everything, piecesPart, objectsPart)
		case slices.Contains(strings.Fields(strings.Join(croppings, " ")), word):
			return piecesPart
		}
		return wholePart
	}
	for part, text := range map[string]string{piecesPart: "crop frame out", objectsPart: "out split most:size paint:5 out", wholePart: "enlarge:2*1 frame out"} {
		task, _ := generated(t, rand.New(rand.NewPCG(5, 5)), text)
		others := slices.DeleteFunc(slices.Clone(Parts), func(other string) bool { return other == part })
		if r := solve(t, task, Options{Effort: ample, Without: others}); !r.Found {
			t.Errorf("%s alone does not find %s", part, text)
		}
		s := newSolver(task, Options{Effort: little, Without: []string{part}})
		s.search(t.Context())
		for _, c := range s.candidates {
			if slices.ContainsFunc(c.program(), func(word string) bool { return partOf(word) == part }) {
				t.Errorf("without %s, found %s", part, c.program())
			}
		}
	}
}

func TestNearestProgramShowsItsMistakes(t *testing.T) {
	task, _ := written(grid.Same.Of, "120 000 > 120 003", "120 000 > 120 003")
	if r := solve(t, task, Options{Without: Parts}); r.Found || r.TimedOut || !slices.Equal(r.Wrong[0], []image.Point{{2, 1}}) {
		t.Errorf("got %+v, want no fit and one wrong cell", r)
	}
}

func TestAStrategysPanicIsNotHidden(t *testing.T) {
	defer func() {
		if got := recover(); got != "fault" {
			t.Errorf("recovered %v", got)
		}
	}()
	solverWith(flips(3, 3), func(grid.Task) []grid.Proposal { panic("fault") }).search(t.Context())
}

func TestStrategiesSeeASubsetButAllIsAnswered(t *testing.T) {
	for _, c := range []struct{ n, side, examples, queries int }{{100, 3, shownExamples, shownQueries}, {4, grid.MaxSide, 3, 1}} {
		task := flips(c.n, c.side)
		s := solverWith(task, func(shown grid.Task) []grid.Proposal {
			if len(shown.Examples) < c.examples-1 || len(shown.Examples) > c.examples || len(shown.Queries) != c.queries { // one may be left out
				t.Errorf("shown %d examples and %d queries of side %d", len(shown.Examples), len(shown.Queries), c.side)
			}
			return []grid.Proposal{proposal("flip:x out", 1)}
		})
		j := &job{jobKey: jobKey{from: s.root(), strategy: s.strategies[0], leftOut: -1}}
		s.run(t.Context(), j)
		s.take(j)
		r := s.result()
		if checkResult(t, task, r); !r.Found {
			t.Errorf("found only %s", r.Program)
		}
	}
}

func TestSubsetHasTheExamplesThatAreStillWrong(t *testing.T) {
	task := flips(100, 3)
	for i := range task.Examples[:99] {
		task.Examples[i].Output = task.Examples[i].Input
	}
	if s := newSolver(task, Options{}); s.root().fits() || !slices.Contains(s.shown.places, 99) {
		t.Errorf("strategies are shown %v", s.shown.places)
	}
}

// A small task still takes the first proposal of a search that was cut short. A large one has no time to run it.
func TestCancelling(t *testing.T) {
	for examples, found := range map[int]bool{1: true, 12: false} {
		ctx, cancel := context.WithCancel(t.Context())
		task := flips(examples, 30)
		s := solverWith(task, func(grid.Task) []grid.Proposal {
			cancel()
			return []grid.Proposal{proposal("flip:x out", 1)}
		})
		s.search(ctx)
		r := s.result()
		if checkResult(t, task, r); r.Found != found {
			t.Errorf("with %d examples, Found is %t", examples, r.Found)
		}
		r = Search(ctx, task, Options{})
		if checkResult(t, task, r); !r.TimedOut || r.Spent || r.Found {
			t.Errorf("after the context ended, got %s, TimedOut %t and Spent %t", r.Program, r.TimedOut, r.Spent)
		}
	}
}

func TestAFullSolverKeepsOnlyTheBestFit(t *testing.T) {
	task := flips(1, 3)
	s := newSolver(task, Options{})
	s.cells = 3 * maxCells
	for i, cost := range []float64{80, 90, 1} {
		c := &candidate{view: s.root().view, steps: program.Program{fmt.Sprint(i)}, cost: cost, grids: []grid.Grid{task.Examples[0].Output, grid.New(1+i, 1)}}
		s.evaluate(c)
		s.add(c)
	}
	if s.best.cost != 1 || slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.cost == 90 }) {
		t.Errorf("%d candidates, of which the best costs %v", len(s.candidates), s.best.cost)
	}
}

func TestSearchLeavesNothingBehind(t *testing.T) {
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // pools last for two collections
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	solve(t, noise(2, 4), Options{Effort: little}) // some tables are built on first use
	goroutines, before := runtime.NumGoroutine(), live()
	solve(t, noise(3, 6), Options{Effort: little})
	if kept := live() - before; kept > 64<<10 || runtime.NumGoroutine() > goroutines {
		t.Errorf("%d bytes and %d goroutines more than before", kept, runtime.NumGoroutine()-goroutines)
	}
}

// BenchmarkDeadline reports the time taken as a share of the time allowed, on tasks with no answer.
func BenchmarkDeadline(b *testing.B) {
	for _, side := range []int{30, grid.MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			task := noise(4, side)
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), time.Second)
				Search(ctx, task, Options{})
				cancel()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "taken/allowed")
		})
	}
}

// BenchmarkEffort reports the seconds that an effort of 1 takes. With -cpu 1, that should be about 1.
func BenchmarkEffort(b *testing.B) {
	boxes, _ := generated(b, rand.New(rand.NewPCG(3, 3)), "split mirror:turn halo smear:up roll:left out")
	for name, task := range map[string]grid.Task{"boxes": boxes, "noise": noise(3, 30)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var spent int64
			for b.Loop() {
				s := newSolver(task, Options{Effort: 1})
				s.search(b.Context())
				spent += s.spent
			}
			b.ReportMetric(b.Elapsed().Seconds()*grid.WorkPerSecond/float64(spent), "s/effort")
		})
	}
}
