package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
)

// solveIn explains a task in one world, under the readings that cost less than limit.
func (s Solver) solveIn(ctx context.Context, w world.World, t task.Task, limit float64) (explanation, error) {
	find, err := s.searcher()
	if err != nil {
		return noExplanation, err
	}
	if t.Form == task.Analogy && len(t.Inputs) == 0 {
		return noExplanation, errors.New("a task needs at least one example")
	}
	readings, err := w.Read(ctx, t, s.Options)
	if err != nil {
		return noExplanation, err
	}
	readings = slices.DeleteFunc(readings, func(r world.Reading) bool { return r.Cost().Total() >= limit })
	if len(readings) == 0 {
		return noExplanation, nil
	}
	best, readings, err := searchReadings(ctx, find, t, readings)
	if err != nil {
		return noExplanation, err
	}
	if best.Found && best.Answers == nil {
		if err := best.answer(t); err != nil {
			return noExplanation, err
		}
		if err := best.assess(ctx, find, t, readings, w.Info().Primitives); err != nil {
			return noExplanation, err
		}
	}
	for q := range best.Answers {
		scoreChoices(&best.Answers[q], t.ChoicesOf(q))
	}
	if best.Found && len(best.Program) <= 1 {
		best.cost.Exceptions += world.NoChangeCost
	}
	return best, nil
}

func (s Solver) searcher() (search.Searcher, error) {
	if s.Find != nil {
		return s.Find, nil
	}
	return search.New(s.Options.Search)
}

// searchReadings returns the cheapest program under any of the readings, or else
// why there is none. It also returns the readings from the first that had a program.
func searchReadings(ctx context.Context, find search.Searcher, t task.Task, readings []world.Reading) (explanation, []world.Reading, error) {
	best, failure := noExplanation, noExplanation
	var viable []world.Reading
	var states, nodes int
	for i, r := range readings {
		if r.Cost().Total() >= best.cost.Exceptions {
			continue
		}
		e, err := searchAndVerify(ctx, find, r)
		if err != nil {
			return noExplanation, nil, err
		}
		states, nodes = states+e.States, nodes+e.Nodes
		if e.Found && viable == nil {
			viable = readings[i:]
		}
		switch {
		case e.Found && e.beats(&best):
			best = e
		case i == 0:
			failure.Solution = e.Solution
		case failure.Unexplained == nil:
			failure.Unexplained = e.Unexplained
		}
		failure.Stop = max(failure.Stop, e.Stop)
		failure.cost.Exceptions = min(failure.cost.Exceptions, r.Cost().Exceptions+world.BoardCost*float64(len(t.Outputs)))
		if !e.Found && e.cost != (world.Cost{}) && e.beats(&failure) {
			failure.cost = e.cost // the world's guess explains a part
		}
		if e.Stop == search.Deadline {
			failure.Stop, failure.Unexplained = search.Deadline, nil
			break
		}
	}
	if !best.Found {
		best = failure
	}
	best.States, best.Nodes = states, nodes
	return best, viable, nil
}

// searchAndVerify searches under one reading, and then runs the program that was
// found. A search works from tables of what the networks do, so only a run
// through the networks themselves shows that the program fits.
func searchAndVerify(ctx context.Context, find search.Searcher, r world.Reading) (e explanation, err error) {
	e.Solution, err = r.Search(ctx, find)
	e.cost = world.Cost(e.Cost)
	if err != nil || !e.Found || e.Answers != nil {
		return e, err
	}
	e.run, err = r.Run(e.Program)
	switch {
	case contextEnded(ctx, err):
		e.Stop = search.Deadline
	case err != nil:
		return e, err
	case !slices.Contains(e.run.Fits, false):
		e.cost, e.Doubts = e.run.Cost, e.run.Doubts
		return e, nil
	}
	e.Found, e.Shortest, e.Program, e.Unexplained = false, false, nil, e.run.Unexplained
	return e, nil
}

// answer runs the program on each query. Where the search found a rival program,
// which fits as well but answers differently, it runs that too while time remains.
func (e *explanation) answer(t task.Task) (err error) {
	e.Answers = make([]task.Answer, len(t.Queries))
	for q := range e.Answers {
		if e.Answers[q].Output, err = e.run.Output(len(t.Inputs) + q); err != nil {
			return err
		}
	}
	for q, verdict := range e.Verdicts {
		a := &e.Answers[q]
		a.Determined = verdict.Determined
		if verdict.Rival == nil || e.run.Rival == nil {
			continue
		}
		if a.Rival, a.TellApart, err = e.run.Rival(q, verdict.Rival); err != nil {
			e.Stop = search.Deadline
		}
	}
	return nil
}
