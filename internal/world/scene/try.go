package scene

import (
	"context"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// Try runs a program on a task as [Model.Solve] reads it, so with the task's own
// shapes, shades and grid. Of the ways to read the task, it takes the first in which
// most examples fit. The trial is nil if p has a primitive that the task does not give.
func (m *Model) Try(ctx context.Context, p program.Program, given task.Task, grid image.Point) (*task.Trial, error) {
	placed, err := m.read(ctx, given, grid)
	if err != nil {
		return nil, err
	}
	var best finding
	var bestFits []bool
	for _, a := range m.attempts(newMemo(ctx), placed, Method{}) {
		// Other scopes differ from these only in what a search is offered.
		if a.picks > 0 || a.roam || p.Check(names(a.primitives)) != nil {
			continue
		}
		fits := make([]bool, len(a.Inputs))
		for i, input := range a.Inputs {
			_, fits[i] = a.fit(m.run(a.interpretation, p, input), a.Outputs[i].things, a.tolerance)
		}
		if bestFits == nil || count(fits) > count(bestFits) {
			best.attempt, best.Program, bestFits = a, p, fits
		}
		if !slices.Contains(fits, false) {
			break
		}
	}
	if bestFits == nil {
		return nil, ctx.Err()
	}
	t, trial := m.calibrated(best), &task.Trial{Fits: bestFits}
	for _, v := range slices.Concat(t.Inputs, t.Queries) {
		trial.Outputs = append(trial.Outputs, m.output(t, p, v))
	}
	return trial, ctx.Err()
}

func count(marks []bool) (n int) {
	for _, marked := range marks {
		if marked {
			n++
		}
	}
	return n
}
