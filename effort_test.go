package likewise_test

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

// noiseTask has no rule, so a search of it spends any small effort.
func noiseTask() likewise.Task {
	rng := rand.New(rand.NewPCG(1, 2))
	grids := make([]likewise.Grid, 7)
	for i := range grids {
		for range 6 {
			grids[i] = append(grids[i], rng.Perm(10)[:6])
		}
	}
	return gridTask(grids...)
}

func TestEffortRepeatsOnAnyCores(t *testing.T) {
	example, err := likewise.LoadTask("examples/grid")
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, task := range []likewise.Task{example, noiseTask()} {
		on := func(cores int) string {
			runtime.GOMAXPROCS(cores)
			res := solveWith(t, task, likewise.Options{Effort: 0.2})
			res.Seconds = 0
			data, err := json.Marshal(res)
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		if one, four := on(1), on(4); one != four {
			t.Errorf("one core gives\n%s\nand four give\n%s", one, four)
		}
	}
}

func TestEffortBoundsTheSearch(t *testing.T) {
	example, err := likewise.LoadTask("examples/grid")
	if err != nil {
		t.Fatal(err)
	}
	for _, res := range []likewise.Result{solveWith(t, example, likewise.Options{Effort: 1e-9}), solveWith(t, noiseTask(), likewise.Options{Effort: 0.1})} {
		if res.Status != likewise.Unsolved || res.Stopped != "effort" || res.EffortCutShort || len(res.Answers[0].Attempts) == 0 {
			t.Errorf("got %+v, want it unsolved, stopped by its effort, and with attempts", res)
		}
	}
	if res := solveWith(t, example, likewise.Options{Effort: 1}); res.Status != likewise.Solved {
		t.Errorf("with more effort, the example is %s", res.Status)
	}
}

func TestEffortCutShort(t *testing.T) {
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	pictures, err := likewise.LoadTask("examples/photos")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		task   likewise.Task
		effort float64
		want   bool
	}{
		"grids":     {noiseTask(), 1, true},
		"no effort": {noiseTask(), 0, false},
		"no grids":  {pictures, 1, false},
	} {
		res, err := likewise.Solve(late, c.task, &likewise.Options{Effort: c.effort})
		if err != nil || res.Status != likewise.Timeout || res.Stopped != "time" || res.EffortCutShort != c.want {
			t.Errorf("%s: got %s, stopped by %q, cut short: %t, %v", name, res.Status, res.Stopped, res.EffortCutShort, err)
		}
	}
}

func TestBadEffort(t *testing.T) {
	for _, effort := range []float64{-1, math.NaN(), math.Inf(1), 1e7} {
		opts := &likewise.Options{Effort: effort}
		_, err := likewise.Solve(t.Context(), noiseTask(), opts)
		if err == nil || !strings.Contains(err.Error(), "above 0 and up to 1000000") || opts.Check() == nil {
			t.Errorf("an effort of %v gives %v, and Check %v", effort, err, opts.Check())
		}
	}
}
