package likewise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/figure"
	"github.com/likewise/likewise/program"
)

// An Output is what a program makes of a board. The zero Output is blank: there was no program.
type Output struct {
	// Objects are in reading order.
	Objects []Object `json:"objects,omitzero"`
	// Grid takes their place in the grid world.
	Grid Grid `json:"grid,omitzero"`

	run    *analogy.Output
	replay *replay // in place of run, for a grid
	world  *World
}

func newOutput(run *analogy.Output, world *World) Output {
	return Output{Objects: exportObjects(run.Objects), run: run, world: world}
}

// World returns the world that the program ran in, or nil for a blank Output.
func (o Output) World() *World { return o.world }

// Apply runs a program on a board: through the world's networks, or exactly on a grid.
func Apply(ctx context.Context, p program.Program, b Board, opts *Options) (Output, error) {
	solver, err := opts.solver()
	if err != nil {
		return Output{}, err
	}
	if grids, err := opts.inGridWorld(b); err != nil {
		return Output{}, err
	} else if grids {
		return applyToGrid(ctx, p, b)
	}
	run, world, err := solver.apply(ctx, p, b.internal("board"))
	if err != nil {
		return Output{}, err
	}
	return newOutput(run, world), nil
}

// Picture draws the output in the size and look of the board that it came from.
// An object keeps its own pixels unless the program converts it. The picture
// of a blank Output is nil.
func (o Output) Picture() image.Image {
	if o.run == nil {
		return o.Grid.Picture()
	}
	return o.run.Picture()
}

// A Step shows the machine after it has run one primitive. Its pictures are
// never nil, and must not be changed: steps share those that stay the same.
type Step struct {
	Primitive      string
	Memory, Output image.Image
}

// Steps yields the machine at the start, where Primitive is "" and memory is the
// input, and then after each step. Each is drawn only when it is reached. A
// blank Output has none.
func (o Output) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var p program.Program
		var frames iter.Seq2[image.Image, image.Image]
		switch {
		case o.replay != nil:
			p, frames = o.replay.program, o.replay.frames
		case o.run != nil:
			p, frames = o.run.Program, o.run.Frames
		default:
			return
		}
		names := append([]string{""}, p...)
		for memory, output := range frames {
			if !yield(Step{names[0], memory, output}) {
				return
			}
			names = names[1:]
		}
	}
}

// Trace draws the machine's input, memory and output after each step. It fails
// for a program too long for one picture.
func (o Output) Trace() (image.Image, error) {
	if o.replay != nil {
		return o.replay.trace()
	}
	if o.run == nil {
		return nil, errors.New("no program to trace")
	}
	return figure.Trace(o.run.Program, o.run.Frames)
}

// Matches reports whether the output shows the same shapes in the same cells as
// truth. Either may be a picture; grids must be equal. A blank Output matches nothing.
func (o Output) Matches(ctx context.Context, truth Board) (bool, error) {
	switch {
	case o.Grid != nil:
		_, err := truth.grid("truth")
		return o.Grid.Equal(truth.Grid), err
	case o.run == nil:
		return false, nil
	case truth.Grid != nil:
		return false, fmt.Errorf("%s: a grid of colours, but the task's other boards are not", cmp.Or(truth.Name, "truth"))
	}
	return o.run.Matches(ctx, truth.internal("truth"))
}
