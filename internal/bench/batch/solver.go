package batch

import (
	"context"
	"time"

	"github.com/likewise/likewise"
)

// A Solver solves stored tasks, each within a time limit.
type Solver struct {
	Options likewise.Options
	Timeout time.Duration // zero means none
	// EachPuzzle gives each puzzle of a sheet that much time, which they otherwise share.
	EachPuzzle bool
	// Choices, if there are any, replace those of every query, matrix and series, and go with every sheet.
	Choices []likewise.Board
}

// Solve loads and solves one task. The result's time includes decoding the task's pictures.
func (s *Solver) Solve(ctx context.Context, e Entry) (likewise.Result, error) {
	if s.EachPuzzle && e.IsSheet() {
		each := *s
		each.Timeout, each.Options.PuzzleTimeout = 0, s.Timeout
		return each.solve(ctx, e.Task)
	}
	return s.solve(ctx, e.Task)
}

func (s *Solver) solve(ctx context.Context, load func() (likewise.Task, error)) (likewise.Result, error) {
	start := time.Now()
	if s.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Timeout)
		defer cancel()
	}
	task, err := load()
	if err != nil {
		return likewise.Result{}, err
	}
	for i := 0; len(s.Choices) > 0 && i < len(task.Queries); i++ {
		task.Queries[i].Choices = s.Choices
	}
	if len(s.Choices) > 0 && len(task.Queries) == 0 {
		task.Choices = s.Choices
	}
	res, err := likewise.Solve(ctx, task, &s.Options)
	res.Seconds = time.Since(start).Seconds()
	return res, err
}
