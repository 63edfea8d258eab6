package likewise

import (
	"context"
	"errors"
	"time"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// Solve finds a program that fits the task's examples, by default a shortest
// one, and answers its queries. When ctx ends, Solve returns the best program
// so far, or the status [Timeout]. An error means that the task or the options
// are not valid.
func Solve(ctx context.Context, task Task, opts *Options) (Result, error) {
	start := time.Now()
	given, err := task.internal()
	if err != nil {
		return Result{}, err
	}
	solver, err := opts.solver()
	if err != nil {
		return Result{}, err
	}
	s, err := solver.Solve(ctx, given)
	if err != nil {
		return Result{}, err
	}

	res := Result{
		Task:      task.Name,
		Status:    statusOf(s),
		World:     s.World,
		Program:   s.Program,
		Shortest:  s.Shortest,
		Answers:   make([]Answer, given.Questions()),
		Doubts:    s.Doubts,
		Stopped:   boundOf(ctx, s.Stop),
		States:    s.States,
		Nodes:     s.Nodes,
		boards:    len(given.All()),
		sightings: s.Sightings,
	}
	for i, a := range s.Answers {
		res.Answers[i] = exportAnswer(a, s.World)
	}
	if u := s.Unexplained; u != nil {
		res.Unexplained = &Unexplained{u.Example, exportObject(u.Object), u.Message}
	}
	if s.Nearest != nil {
		res.Nearest = exportNearest(s.Nearest)
	}
	res.Seconds = time.Since(start).Seconds()
	return res, nil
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
