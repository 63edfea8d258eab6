package solve

import (
	"cmp"
	"context"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A Trial is what a given program makes of a task.
type Trial struct {
	World   string
	Outputs []*task.Output // of the examples' inputs, and then of the queries
	Fits    []bool         // for each example
}

// Try runs a program on a task, in the world and under the reading where it costs least.
// If ctx ends first, the error is the context's.
func (s Solver) Try(ctx context.Context, p program.Program, t task.Task) (Trial, error) {
	s.Options.Program = append(program.Program{}, p...) // not nil, even if it is empty
	question := t
	if t.Form == task.Analogy { // the choices of an odd one out are all that it has
		question = t.WithoutChoices()
	}
	best, err := s.cheapest(question, func(w world.World, _ float64) (explanation, error) {
		if w.Info().Puzzles {
			return s.runIn(ctx, w, t)
		}
		return s.runIn(ctx, w, question)
	})
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{World: best.World, Outputs: make([]*task.Output, len(t.Inputs)+t.Questions()), Fits: best.run.Fits}
	for i := range trial.Outputs {
		if trial.Outputs[i], err = best.run.Output(i); err != nil {
			return Trial{}, err
		}
	}
	return trial, nil
}

// Apply runs a program on one board. The trial has one output.
func (s Solver) Apply(ctx context.Context, p program.Program, b task.Board) (Trial, error) {
	return s.Try(ctx, p, task.Task{Queries: []task.Board{b}})
}

// runIn runs the options' program in one world. An example that does not fit costs a whole board.
func (s Solver) runIn(ctx context.Context, w world.World, t task.Task) (explanation, error) {
	if _, err := s.searcher(); err != nil {
		return noExplanation, err
	}
	readings, err := w.Read(ctx, t, s.Options)
	if err != nil {
		return noExplanation, err
	}
	best := noExplanation
	var failure error
	for _, r := range readings {
		if r.Cost().Total() >= best.cost.Exceptions {
			continue
		}
		run, err := r.Run(s.Options.Program)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		e := explanation{cost: run.Cost, run: run}
		for _, fits := range run.Fits {
			if !fits {
				e.cost.Exceptions += world.BoardCost
			}
		}
		if e.beats(&best) {
			best = e
		}
	}
	if best.run.Output == nil {
		return noExplanation, failure
	}
	return best, nil
}
