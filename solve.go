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
	start, given := time.Now(), task.internal()
	boards := given.All()
	in, err := opts.settle(boards)
	if err != nil {
		return Result{}, err
	}
	if len(task.Examples) == 0 {
		return Result{}, errors.New("a task needs at least one example")
	}
	s, err := in.solve(ctx, given)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return Result{}, err
	}
	if err != nil {
		s.Stop = search.Deadline
	}

	res := Result{
		Task: task.Name, Status: statusOf(s), World: s.World, Program: s.Program, Shortest: s.Shortest,
		Answers: make([]Answer, len(task.Queries)), Doubts: s.Doubts, Stopped: boundOf(ctx, s.Stop), States: s.States, Nodes: s.Nodes,
		boards: len(boards), sightings: s.Sightings,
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
	given := b.internal("board")
	in, err := opts.settle([]task.Board{given})
	if err != nil {
		return Output{}, err
	}
	run, world, err := in.apply(ctx, p, given)
	if err != nil {
		return Output{}, err
	}
	return exportOutput(run, world), nil
}
