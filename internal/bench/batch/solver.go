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
	// Choices, if there are any, replace those of every query.
	Choices []likewise.Board
	// Vary names the copies of each task of grids that Try and Plan solve too.
	Vary []Variation
}

// Solve loads and solves one task. Its time includes decoding its pictures.
func (s *Solver) Solve(ctx context.Context, e Entry) (likewise.Result, error) {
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
	res, err := likewise.Solve(ctx, task, &s.Options)
	res.Seconds = time.Since(start).Seconds()
	return res, err
}

// Advice says what ended a search and what to try, or nothing if no bound was reached.
func Advice(b likewise.Bound) string {
	switch b {
	case "depth":
		return "the search reached its depth (raise the depth, or a beam's width, or use cover search)"
	case "width":
		return "the beam ran out of programs (raise the width, or use cover search)"
	case "memory":
		return "the search reached its bound on memory (cover search and narrow beams need the least)"
	case "time":
		return "the search ran out of time (allow more; cover search needs the least)"
	case "interrupt":
		return "the search was interrupted before its time was up"
	}
	return ""
}
