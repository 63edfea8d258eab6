package paper

import (
	"context"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

// A Method says how to solve.
type Method struct {
	Find  search.Searcher
	Match string
}

// Solve solves a task in the world of m.
func Solve(ctx context.Context, m *latent.Model, t task.Task, method Method) (task.Solution, error) {
	s := solve.In(New(m), world.Options{Match: method.Match})
	s.Find = method.Find
	return s.Solve(ctx, t)
}

// Apply runs a program in the world of m.
func Apply(ctx context.Context, m *latent.Model, p program.Program, b task.Board) (*task.Output, int, error) {
	trial, err := solve.In(New(m), world.Options{}).Apply(ctx, p, b)
	if err != nil {
		return nil, 0, err
	}
	return trial.Outputs[0], 0, nil
}
