package web

// This file tells the page what is wrong: an answer, or one of the examples.

import (
	"context"
	"slices"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/taskfile"
)

// misfitTime is the time allowed for finding the example that spoils a task. The outcome waits for it.
const misfitTime = time.Second

// check compares each answer with the right output that the task in body gives for it. The solver saw none of these.
func (o *outcome) check(ctx context.Context, body []byte) error {
	truths := taskfile.Parse("task", body).Truths
	stored := make([]taskfile.StoredBoard, len(truths))
	for i, truth := range truths {
		if truth.Err != nil {
			return truth.Err
		} else if truth.Output != nil {
			stored[i] = *truth.Output
		}
	}
	boards, err := taskfile.Open(stored, maxPixels)
	if err != nil {
		return err
	}
	for i, b := range boards {
		a := o.Answers[i]
		if a == nil || truths[i].Output == nil {
			continue
		}
		truth := likewise.Board{Picture: b.Picture, Grid: b.Grid, Name: b.Place}
		for _, object := range b.Objects {
			truth.Objects = append(truth.Objects, likewise.Object{Shape: object.Shape, X: object.X, Y: object.Y, Traits: likewise.Traits(object.Traits)})
		}
		// A right answer that the world cannot even read is not the one that it gave.
		if right, err := a.output.Matches(ctx, truth); ctx.Err() == nil {
			a.Right = new(right && err == nil)
		}
	}
	return nil
}

// misfit returns an example without which an unsolved task is solved, or nil. A failed search names the first object
// that it cannot draw, which is often in a sound example. If several will do, the last is the likeliest to be unfinished.
func misfit(ctx context.Context, task likewise.Task, result likewise.Result, opts *likewise.Options) *int {
	if result.Unexplained == nil || len(task.Examples) < 2 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, misfitTime)
	defer cancel()
	for i := len(task.Examples) - 1; i >= 0 && ctx.Err() == nil; i-- {
		rest := likewise.Task{Examples: slices.Delete(slices.Clone(task.Examples), i, i+1), Queries: []likewise.Query{{Input: task.Queries[0].Input}}}
		if without, err := likewise.Solve(ctx, rest, opts); err == nil && without.Status == likewise.Solved {
			return &i
		}
	}
	return nil
}
