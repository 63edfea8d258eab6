package arc

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// picture reads rows of digits separated by spaces.
func picture(text string) grid.Grid {
	rows := strings.Fields(text)
	g := grid.New(len(rows[0]), len(rows))
	for i, digit := range strings.Join(rows, "") {
		g.Cells[i] = uint8(digit - '0')
	}
	return g
}

// scatter draws three boxes, some of them hollow, on a black square.
func scatter(r *rand.Rand, side int) grid.Grid {
	g := grid.New(side, side)
	for colour := range uint8(3) {
		w, h := 2+r.IntN(3), 2+r.IntN(3)
		box := image.Rect(0, 0, w, h).Add(image.Pt(r.IntN(g.W-w), r.IntN(g.H-h)))
		for i := range g.Cells {
			if at := image.Pt(i%g.W, i/g.W); at.In(box) && !at.In(box.Inset(1)) {
				g.Cells[i] = colour + 1
			}
		}
	}
	return g
}

func noise(r *rand.Rand, w, h, colours int) grid.Grid {
	g := grid.New(w, h)
	for i := range g.Cells {
		g.Cells[i] = uint8(r.IntN(colours))
	}
	return g
}

// taskOf runs a program on scattered boxes, and returns the query's answer too.
func taskOf(t *testing.T, r *rand.Rand, text string) (Task, grid.Grid) {
	t.Helper()
	var pairs []grid.Pair
	for range 5 {
		input := scatter(r, 9+r.IntN(4))
		output, err := Run(strings.Fields(text), input, nil)
		if err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, grid.Pair{Input: input, Output: output})
	}
	return Task{pairs[1:], []grid.Grid{pairs[0].Input}}, pairs[0].Output
}

func solveWithin(t *testing.T, limit time.Duration, task Task, opts Options) Solution {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	s := Solve(ctx, task, opts)
	checkSolution(t, task, s)
	return s
}

// checkSolution replays every program from its text, and compares with what the solution claims.
func checkSolution(t *testing.T, task Task, s Solution) {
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
		"keep:3 smear:down out",
	} {
		task, want := taskOf(t, rand.New(rand.NewPCG(1, 1)), text)
		if s := solveWithin(t, time.Minute, task, Options{}); !s.Found || s.TimedOut || !s.Attempts[0][0].Grid.Equal(want) {
			t.Errorf("for %s, found %s (fits %v, timed out %v)", text, s.Program, s.Found, s.TimedOut)
		}
	}
}

// Whatever is found by whenever the search ends, every draft must replay.
func TestDraftsReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{
		"orient:3 out keep:3 halo smear:left paint:6 out",
		"cast:count:keep=0 keep:1 crop scale:2 mirror frame out",
		"zoom:ink out split turn:90 halo:sides paint:5 out",
		"background:1 half:up frame out then out connect:sides gravity:left out",
	} {
		task, _ := taskOf(t, r, text)
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		s := newSolver(task, Options{})
		s.search(ctx)
		cancel()
		checkSolution(t, task, s.solution())
		for _, d := range s.drafts {
			if got, err := Run(d.program(), task.Queries[0], nil); err != nil || !got.Equal(d.answer(len(task.Examples))) {
				t.Errorf("%s does not replay: %v", d.program(), err)
			}
		}
	}
}

func TestOddTasksGetAnAttempt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	some := func() grid.Grid { return noise(r, 1+r.IntN(4), 1+r.IntN(4), 1+r.IntN(4)) }
	for range 40 {
		var task Task
		for range 1 + r.IntN(3) {
			task.Examples = append(task.Examples, grid.Pair{Input: some(), Output: some()})
		}
		for range r.IntN(3) {
			task.Queries = append(task.Queries, some())
		}
		solveWithin(t, time.Duration(r.IntN(30))*time.Millisecond, task, Options{})
	}
}

func TestNearestProgramShowsItsMistakes(t *testing.T) {
	input := picture("120 000")
	task := Task{Examples: []grid.Pair{{Input: input, Output: picture("120 003")}}, Queries: []grid.Grid{input}}
	s := solveWithin(t, time.Minute, task, Options{Without: []string{"pieces", "objects", "whole"}})
	if s.Found || s.TimedOut || !slices.Equal(s.Wrong[0], []image.Point{{2, 1}}) {
		t.Errorf("got %+v, want no fit and one wrong cell", s)
	}
}

func TestAPanickingMechanismIsPassedOver(t *testing.T) {
	defer func(saved []family) { families = saved }(families)
	families = append([]family{{"faulty", []grid.Mechanism{{
		Induce: func(context.Context, []grid.Pair, []grid.Grid) []grid.Rule { panic("induce") },
		Parse:  func(string) (grid.Rule, error) { panic("parse") },
	}}, 1}}, families...)
	task, _ := taskOf(t, rand.New(rand.NewPCG(4, 4)), "flip:x out")
	if s := Solve(t.Context(), task, Options{}); !s.Found {
		t.Errorf("found only %s", s.Program)
	}
	if _, err := Run(program.Program{"other", "out"}, picture("1"), nil); err == nil {
		t.Error("a panic while parsing gave no error")
	}
}

func TestLenses(t *testing.T) {
	for _, c := range []struct{ program, input, want string }{
		{"orient:tall move:down out", "100", "010"},
		{"orient:tall move:down out", "1 0 0", "0 1 0"},
		{"orient:2 keep:1 move:down out", "2010", "0100"},
		{"cast:count:keep=0 keep:1 out", "07744400", "00044400"},
		{"zoom:panels out connect:x out", "11500511 11500511 55555555 00500500", "11511511 11511511 55555555 00500500"},
		{"zoom:ink flip:x out", "01200", "02100"},
	} {
		if got, err := Run(strings.Fields(c.program), picture(c.input), nil); err != nil || !got.Equal(picture(c.want)) {
			t.Errorf("%s on %s = %v, %v; want %s", c.program, c.input, got, err, c.want)
		}
	}
}

func TestEveryLensIsUndone(t *testing.T) {
	words := []string{"cast:count", "cast:order:keep=0.2"}
	for name := range orientations {
		words = append(words, "orient:"+name)
	}
	for name := range zooms {
		words = append(words, "zoom:"+name)
	}
	r := rand.New(rand.NewPCG(5, 5))
	for range 100 {
		input := noise(r, 1+r.IntN(5), 1+r.IntN(5), 1+r.IntN(5))
		for _, word := range words {
			if got, err := Run(program.Program{word, "out"}, input, nil); err != nil || !got.Equal(input) {
				t.Fatalf("%s out on %v = %v, %v", word, input, got, err)
			}
		}
	}
}

func TestRunVisitsTheStartAndEachStep(t *testing.T) {
	for _, text := range []string{"crop frame out", "orient:tall crop frame out"} {
		p, visits := strings.Fields(text), 0
		if _, err := Run(p, picture("010"), func(_, _ grid.Grid) { visits++ }); err != nil || visits != len(p)+1 {
			t.Errorf("%s: %d visits, %v", text, visits, err)
		}
	}
}

func TestRunNamesTheFaultyStep(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "draws nothing",
		"crop":                "draws nothing",
		"crop wobble out":     `step 2: "wobble": unknown primitive`,
		"orient:sideways out": "step 1",
		"out zoom:ink":        "first step",
		"out frame:0:0":       "step 2",
	} {
		if _, err := Run(strings.Fields(text), picture("1"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add("zoom:panels background:most split halo frame:w*2:cells out then tile out", uint64(1))
	f.Add("cast:order:keep=1 crop nest step:left pack:x out", uint64(2))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		_, err := Run(strings.Fields(text), noise(r, 1+r.IntN(6), 1+r.IntN(6), 3), nil)
		if errors.Is(err, errFault) {
			t.Error(err)
		}
	})
}

// BenchmarkDeadline reports the time taken as a share of the time allowed, on tasks with no answer.
func BenchmarkDeadline(b *testing.B) {
	for _, side := range []int{30, grid.MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			r := rand.New(rand.NewPCG(6, 6))
			task := Task{Queries: []grid.Grid{noise(r, side, side, 4)}}
			for range 4 {
				task.Examples = append(task.Examples, grid.Pair{Input: noise(r, side, side, 4), Output: noise(r, side, side, 4)})
			}
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), time.Second)
				Solve(ctx, task, Options{})
				cancel()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "taken/allowed")
		})
	}
}
