package solve_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A pricedWorld is the row world under another name, with costs and faults of a test's choosing.
type pricedWorld struct {
	rowWorld
	name     string
	prior    float64
	readings []pricedReading
	refusal  error // from Check
	failure  error // from Read
}

type pricedReading struct {
	world.Reading
	cost, exceptions float64 // of the reading, and of each run besides
	fails            bool    // its search finds nothing
	drifts           bool    // its programs do not fit when they are run
	searched         *[]float64
}

func (w pricedWorld) Info() world.Info { return world.Info{Name: w.name} }

func (w pricedWorld) Check(world.Options, []task.Board) error { return w.refusal }

func (w pricedWorld) Read(ctx context.Context, t task.Task, o world.Options) (all []world.Reading, _ error) {
	plain, _ := w.rowWorld.Read(ctx, t, o)
	for _, r := range w.readings {
		r.Reading = plain[0]
		all = append(all, r)
	}
	return all, w.failure
}

func (r pricedReading) Cost() world.Cost { return world.Cost{Exceptions: r.cost} }

func (r pricedReading) Search(ctx context.Context, find search.Searcher) (task.Solution, error) {
	*r.searched = append(*r.searched, r.cost)
	if r.fails {
		return task.Solution{}, nil
	}
	return r.Reading.Search(ctx, find)
}

func (r pricedReading) Run(p program.Program) (world.Run, error) {
	run, err := r.Reading.Run(p)
	run.Cost.Exceptions, run.Fits[0] = r.cost+r.exceptions, run.Fits[0] && !r.drifts
	return run, err
}

var step = task.Task{Inputs: []task.Board{at(3)}, Outputs: []task.Board{at(4)}, Queries: []task.Board{at(7)}}

func TestTheCheapestExplanationWins(t *testing.T) {
	type readings = []pricedReading
	errBad := errors.New("bad")
	for name, c := range map[string]struct {
		first, second pricedWorld
		want          string // the world, or the error
		found         bool
		searched      []float64 // the costs of the readings that are searched
	}{
		"a clean fit ends the search": {
			pricedWorld{readings: readings{{}, {cost: 1}}}, pricedWorld{readings: readings{{cost: 2}}}, "first", true, []float64{0},
		},
		"exceptions give the next world a turn": {
			pricedWorld{readings: readings{{exceptions: 9}}}, pricedWorld{readings: readings{{cost: 8.5}, {cost: 2}}}, "second", true, []float64{0, 2},
		},
		"which has to be cheaper": {
			pricedWorld{readings: readings{{exceptions: 9}}}, pricedWorld{readings: readings{{cost: 2, exceptions: 7}}}, "first", true, []float64{0, 2},
		},
		"a program that does not survive its run is none": {
			pricedWorld{readings: readings{{drifts: true}}}, pricedWorld{readings: readings{{cost: 2}}}, "second", true, []float64{0, 2},
		},
		"the cheaper reading reports a failure": {
			pricedWorld{readings: readings{{cost: 40, fails: true}}}, pricedWorld{readings: readings{{fails: true}}}, "second", false, []float64{40, 0},
		},
		"no program beats one that explains nothing": {
			pricedWorld{readings: readings{{exceptions: 2 * world.BoardCost}}}, pricedWorld{readings: readings{{fails: true}}}, "second", false, []float64{0, 0},
		},
		"a refusal passes the task on": {
			pricedWorld{refusal: errBad}, pricedWorld{prior: world.Impossible, readings: readings{{}}}, "second", true, []float64{0},
		},
		"an error does not reach an impossible world": {
			pricedWorld{failure: errBad}, pricedWorld{prior: world.Impossible, readings: readings{{}}}, "bad", false, nil,
		},
	} {
		var searched []float64
		var solver solve.Solver
		c.first.name, c.second.name, c.second.prior = "first", "second", max(c.second.prior, 1)
		for _, w := range []pricedWorld{c.second, c.first} { // the priors set the order
			for i := range w.readings {
				w.readings[i].searched = &searched
			}
			solver.Worlds = append(solver.Worlds, world.Entry{
				Prior: func(task.Task, world.Options) float64 { return w.prior },
				Load:  func() (world.World, error) { return w, nil },
			})
		}
		s, err := solver.Solve(t.Context(), step)
		if err != nil {
			s.World = err.Error()
		}
		if s.World != c.want || s.Found != c.found || !slices.Equal(searched, c.searched) {
			t.Errorf("%s: got %q, found %v, after searching %v", name, s.World, s.Found, searched)
		}
	}
}

func TestChoicesScoreByTheirPrograms(t *testing.T) {
	given := task.Task{Inputs: []task.Board{at(2)}, Outputs: []task.Board{at(4)}, Queries: []task.Board{at(3)}}
	given.Choices = [][]task.Board{{at(5), at(6)}} // step step out, and leap out
	s, err := solve.In(rowWorld{}, world.Options{}).Solve(t.Context(), given)
	if err != nil {
		t.Fatal(err)
	}
	a := s.Answers[0]
	if odds := a.Choices[1].Score / a.Choices[0].Score; a.Choice != 1 || math.Abs(math.Log(odds)-world.StepCost) > 1e-9 {
		t.Errorf("got %+v; want the second, by the cost of one step", a.Choices)
	}
}

func TestTryMarksEachExample(t *testing.T) {
	given := task.Task{Inputs: []task.Board{at(1), at(3)}, Outputs: []task.Board{at(2), at(4)}, Queries: []task.Board{at(7)}}
	trial, err := solve.In(rowWorld{}, world.Options{}).Try(t.Context(), program.Program{"leap", "out"}, given)
	if err != nil || !slices.Equal(trial.Fits, []bool{true, false}) || trial.Outputs[2].Objects[0].X != 14 {
		t.Errorf("got %+v, %v", trial, err)
	}
}
