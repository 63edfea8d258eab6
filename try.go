package likewise

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// A Trial is what a given program makes of a task.
type Trial struct {
	// Examples has its output for each example's input, and Fits whether that is the example's own.
	Examples []Output
	Fits     []bool
	// Answers has its output for each query, or for the missing figure of a matrix or a series.
	Answers []Output
	// Choices has, for each answer, the index of the choice that shows it. That is -1 if none does, or none is offered.
	Choices []int
}

// Try runs a program on a whole task, to test a hypothesis or a changed solution.
// In a scene, the program may name the task's own shapes, as those from [Solve] do.
// Unless opts names a world, the program and the task decide.
func Try(ctx context.Context, p program.Program, t Task, opts *Options) (Trial, error) {
	given, err := t.internal()
	if err != nil {
		return Trial{}, err
	}
	solver, err := opts.solverFor(t)
	if err != nil {
		return Trial{}, err
	}
	trial, err := solver.Try(ctx, p, given)
	if err != nil {
		return Trial{}, err
	}
	outputs := each(trial.Outputs, func(o *task.Output) Output { return exportOutput(o, trial.World) })
	examples := len(t.Examples)
	return Trial{Examples: slices.Clip(outputs[:examples]), Fits: trial.Fits, Answers: outputs[examples:], Choices: trial.Choices}, nil
}
