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
	// Answers has its output for each query.
	Answers []Output
}

// Try runs a program on a whole task, to test a hypothesis or a changed solution.
// Where opts names a world of scenes, the program may name the task's own shapes,
// as those from [Solve] do. Otherwise it runs on each board as by [Apply].
func Try(ctx context.Context, p program.Program, t Task, opts *Options) (Trial, error) {
	given := t.internal()
	in, err := opts.settle(given.All())
	if err != nil {
		return Trial{}, err
	}
	if e, ok := in.engine.(sceneEngine); ok {
		trial, err := e.model.Try(ctx, p, given, in.options.grid())
		if err != nil {
			return Trial{}, err
		}
		if trial != nil {
			outputs := each(trial.Outputs, func(o *task.Output) Output { return exportOutput(o, e.name()) })
			return newTrial(outputs, trial.Fits), nil
		}
	}

	var outputs []Output
	for _, b := range slices.Concat(given.Inputs, given.Queries) {
		run, world, err := in.apply(ctx, p, b)
		if err != nil {
			return Trial{}, err
		}
		outputs = append(outputs, exportOutput(run, world))
	}
	fits := make([]bool, len(given.Outputs))
	for i, want := range given.Outputs {
		if fits[i], err = outputs[i].run.Matches(ctx, want); err != nil {
			return Trial{}, err
		}
	}
	return newTrial(outputs, fits), nil
}

func newTrial(outputs []Output, fits []bool) Trial {
	return Trial{slices.Clip(outputs[:len(fits)]), fits, outputs[len(fits):]}
}
