package arc

import (
	"context"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
)

// A Task is the grids that [Solve] passes to [Search].
type Task struct {
	Examples []grid.Pair
	Queries  []grid.Grid
}

// Options holds the last argument of [Search].
type Options struct{ Without []string }

// Solve calls [Search].
func Solve(ctx context.Context, t Task, opts Options) Result {
	grids := task.Parts[grid.Grid]{Queries: t.Queries}
	for _, e := range t.Examples {
		grids.Inputs, grids.Outputs = append(grids.Inputs, e.Input), append(grids.Outputs, e.Output)
	}
	return Search(ctx, grids, opts.Without)
}
