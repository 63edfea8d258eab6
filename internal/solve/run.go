package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A Trial is what a given program makes of a task.
type Trial struct {
	World   string
	Outputs []*task.Output // of the examples' inputs, and then of the queries
	Fits    []bool         // for each example
	Choices []int          // for each question, the choice that its output shows, or -1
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
		e, err := s.runIn(ctx, w, t)
		if err != nil && t.Form == task.Analogy && len(t.All()) > len(question.All()) && !w.Info().Puzzles {
			return s.runIn(ctx, w, question) // a choice that this world cannot read does not stop the program
		}
		return e, err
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
	for q, a := range best.Answers {
		if grid := trial.Outputs[len(t.Inputs)+q].Grid; grid != nil {
			a.Choice = slices.IndexFunc(t.ChoicesOf(q), func(b task.Board) bool { return slices.EqualFunc(b.Grid, grid, slices.Equal) })
		}
		trial.Choices = append(trial.Choices, a.Choice)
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
		e.cost.Exceptions += world.BoardCost * float64(misfits(run))
		if e.beats(&best) {
			best = e
		}
	}
	if best.run.Output == nil {
		return noExplanation, failure
	}
	best.Answers = make([]task.Answer, t.Questions())
	for q := range best.Answers {
		best.Answers[q].Choice = shownChoice(s.Options.Program, best.run, readings, q, t.ChoicesOf(q))
	}
	return best, nil
}

// shownChoice returns the choice that a program gives for query q, or -1 if there is none.
// As in a search, a choice is tested by adding it to the examples.
func shownChoice(p program.Program, run world.Run, readings []world.Reading, q int, boards []task.Board) int {
	choices := slices.Repeat([]task.Choice{{Cost: world.Impossible}}, len(boards))
	best := -1
	offer := func(i int, cost float64) {
		choices[i].Cost = min(choices[i].Cost, cost)
		if best < 0 || compareChoices(choices, boards, i, best) < 0 {
			best = i
		}
	}
	for _, r := range readings {
		for i := range boards {
			if extended := r.WithChoice(q, i); extended != nil {
				// A looser reading may be needed for the choice, but must not be one that the examples fit worse.
				if with, err := extended.Run(p); err == nil && with.Fits[len(run.Fits)] && misfits(with) <= misfits(run) {
					offer(i, with.Cost.Total())
				}
			}
		}
		if best >= 0 {
			return best
		}
	}
	for i := range boards {
		if run.Mismatch != nil && run.Mismatch(q, i) == 0 {
			offer(i, 0)
		}
	}
	return best
}

func misfits(run world.Run) (count int) {
	for _, fits := range run.Fits {
		if !fits {
			count++
		}
	}
	return count
}
