package likewise

import (
	"context"
	"errors"
	"time"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid/gridworld"
	"github.com/likewise/likewise/program"
)

// Solve finds a program that fits the task's examples, by default a shortest
// one, and answers its queries. When ctx ends, Solve returns the best program
// so far, or the status [Timeout]. An error means that the task or the options
// are not valid.
func Solve(ctx context.Context, task Task, opts *Options) (Result, error) {
	start, solve := time.Now(), solveBoards
	if task.Sheet != nil {
		solve = solveSheet
	}
	res, err := solve(ctx, task, opts)
	if err != nil {
		return Result{}, err
	}
	res.Task, res.Seconds = task.Name, time.Since(start).Seconds()
	return res, nil
}

func solveBoards(ctx context.Context, t Task, opts *Options) (Result, error) {
	given, err := t.internal()
	if err != nil {
		return Result{}, err
	}
	solver, err := opts.solverFor(t)
	if err != nil {
		return Result{}, err
	}
	s, err := solver.Solve(ctx, given)
	if err != nil {
		return Result{}, err
	}
	res := exportResult(ctx, s)
	res.EffortCutShort = solver.Options.Effort > 0 && s.World == gridworld.BuiltIn.Name && s.Stop == search.Deadline
	res.Answers, res.boards, res.sightings = make([]Answer, given.Questions()), len(given.All()), s.Sightings
	for i, a := range s.Answers {
		res.Answers[i] = exportAnswer(a, s.World)
	}
	return res, nil
}

// exportResult converts all of a solution but its answers.
func exportResult(ctx context.Context, s task.Solution) Result {
	res := Result{
		Status:   statusOf(s),
		World:    s.World,
		Program:  s.Program,
		Shortest: s.Shortest,
		Answers:  []Answer{},
		Doubts:   s.Doubts,
		Stopped:  boundOf(ctx, s.Stop),
		States:   s.States,
		Nodes:    s.Nodes,
	}
	if u := s.Unexplained; u != nil {
		res.Unexplained = &Unexplained{u.Example, exportObject(u.Object), u.Message}
	}
	if s.Nearest != nil {
		res.Nearest = exportNearest(s.Nearest)
	}
	return res
}

func statusOf(s task.Solution) Status {
	switch {
	case s.Found:
		return Solved
	case s.Stop == search.Deadline:
		return Timeout
	}
	return Unsolved
}

func boundOf(ctx context.Context, stop search.Stop) Bound {
	switch {
	case stop == search.Finished:
		return ""
	case stop == search.Deadline && errors.Is(ctx.Err(), context.Canceled):
		return "interrupt"
	}
	return Bound(stop.String())
}

// Apply runs a program on a board: through the world's networks, or exactly on
// a grid. Unless opts names a world, the program and the board decide. If ctx
// ends first, the error is the context's.
func Apply(ctx context.Context, p program.Program, b Board, opts *Options) (Output, error) {
	solver, err := opts.solver()
	if err != nil {
		return Output{}, err
	}
	trial, err := solver.Apply(ctx, p, b.internal("board"))
	if err != nil {
		return Output{}, err
	}
	return exportOutput(trial.Outputs[0], trial.World), nil
}
