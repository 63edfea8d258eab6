// Package solve is the loop that every world goes through:
//
//	read the boards → search → verify → answer → weigh the choices
//
// It knows the worlds only through package world. Wherever there are several
// worlds, readings, programs or choices, it keeps the one whose [world.Cost] is least.
//
// This file picks the world, search.go the reading and the program, and
// choice.go the choice. assess.go explains each answer and gives it a confidence,
// and guess.go answers where no program fits. run.go runs a program that the user supplies.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
)

// A Solver is a list of worlds, and the options to use in them. It is safe for concurrent use.
type Solver struct {
	Worlds  []world.Entry
	Options world.Options
	// Find, if set, replaces the search that the options describe.
	Find search.Searcher
}

// In returns a solver that uses only the given world.
func In(w world.World, o world.Options) Solver {
	only := world.Entry{
		Prior: func(task.Task, world.Options) float64 { return 0 },
		Load:  func() (world.World, error) { return w, nil },
	}
	return Solver{Worlds: []world.Entry{only}, Options: o}
}

// An explanation is a solution, and what it costs. If no program was found, it
// costs as much as spelling the outputs out.
type explanation struct {
	task.Solution
	cost world.Cost
	run  world.Run
}

// noExplanation loses to every other.
var noExplanation = explanation{cost: world.Cost{Exceptions: world.Impossible}}

// beats compares costs. A guess beats a program only if it costs less than what that program leaves unexplained.
func (e *explanation) beats(other *explanation) bool {
	if other.Found && !e.Found {
		return e.cost.Total() < other.cost.Exceptions
	}
	return e.cost.Total() < other.cost.Total()
}

// Check reports options that no world takes.
func (s Solver) Check() error {
	_, err := s.cheapest(task.Task{}, func(world.World, float64) (explanation, error) { return explanation{}, nil })
	if err != nil {
		return err
	}
	_, err = search.New(s.Options.Search)
	return err
}

// Solve looks for the cheapest explanation of a task's examples, and answers its
// queries. If ctx ends, it returns the best so far. An error means that the task
// or the options are not valid.
func (s Solver) Solve(ctx context.Context, t task.Task) (task.Solution, error) {
	var timedOut bool
	best, err := s.cheapest(t, func(w world.World, limit float64) (explanation, error) {
		e, err := s.solveIn(ctx, w, t, limit)
		timedOut = timedOut || e.Stop == search.Deadline || contextEnded(ctx, err)
		return e, err
	})
	if err != nil && !contextEnded(ctx, err) {
		return task.Solution{}, err
	}
	if timedOut && !best.Found { // with more time, some world might have found a program
		best.Stop, best.Unexplained = search.Deadline, nil
	}
	if best.Answers == nil {
		best.guess(ctx, t)
	}
	return best.Solution, nil
}

// cheapest calls explain with each world that takes the task, in the order of
// their priors, and returns the cheapest explanation. It stops once the best
// leaves less unexplained than the next world's prior, so a task that the first
// world explains cleanly costs no time in the others.
//
// The limit given to explain is what a reading must cost less than, to be worth a search.
// If no world gives an explanation, the result names the first that took the task.
func (s Solver) cheapest(t task.Task, explain func(w world.World, limit float64) (explanation, error)) (explanation, error) {
	type candidate struct {
		world.Entry
		prior float64
	}
	candidates := make([]candidate, len(s.Worlds))
	for i, entry := range s.Worlds {
		candidates[i] = candidate{entry, entry.Prior(t, s.Options)}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.prior, b.prior) })

	best, boards := noExplanation, t.All()
	var wrongForm, refusal, failure error // the first from checkForm, from Check and from explain
	var taken, explained bool
	for _, c := range candidates {
		if c.prior == world.Impossible && !taken {
			c.prior = 0 // there is no other world to compare it with
		} else if c.prior >= best.cost.Exceptions {
			break
		}
		w, err := c.Load()
		if err != nil {
			return noExplanation, err
		}
		if err := checkForm(w.Info(), t); err != nil {
			wrongForm = cmp.Or(wrongForm, err)
			continue
		}
		if err := w.Check(s.Options, boards); err != nil {
			refusal = cmp.Or(refusal, err)
			continue
		}
		if !taken {
			taken, best.World = true, w.Info().Name
		}
		e, err := explain(w, best.cost.Exceptions-c.prior)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		e.World = w.Info().Name
		e.cost.Exceptions += c.prior
		if e.beats(&best) {
			best, explained = e, true
		}
	}
	if explained {
		return best, nil
	}
	return best, cmp.Or(failure, refusal, wrongForm)
}

// checkForm reports a task whose form the world does not take.
func checkForm(w world.Info, t task.Task) error {
	if t.Form == task.Analogy || w.Puzzles {
		return nil
	}
	return fmt.Errorf("%s: the %s world takes only analogies, and this task's form is %s (name no world)", t.All()[0].Place, w.Name, t.Form)
}

// contextEnded reports whether err comes from the end of ctx.
func contextEnded(ctx context.Context, err error) bool {
	return err != nil && errors.Is(err, ctx.Err())
}
