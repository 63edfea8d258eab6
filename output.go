package likewise

import (
	"context"
	"errors"
	"image"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/figure"
	"github.com/likewise/likewise/program"
)

// An Output is what a program makes of a board. The zero Output is blank: there was no program.
type Output struct {
	// Objects are in reading order.
	Objects []Object `json:"objects,omitzero"`

	run   *analogy.Output
	world *World
}

func newOutput(run *analogy.Output, world *World) Output {
	return Output{exportObjects(run.Objects), run, world}
}

// World returns the world that the program ran in, or nil for a blank Output.
func (o Output) World() *World { return o.world }

// Apply runs a program on a board, through the world's networks.
func Apply(ctx context.Context, p program.Program, b Board, opts *Options) (Output, error) {
	solver, err := opts.solver()
	if err != nil {
		return Output{}, err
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
		return nil
	}
	return o.run.Picture()
}

// Trace draws the machine's input, memory and output after each step. It fails
// for a program too long for one picture.
func (o Output) Trace() (image.Image, error) {
	if o.run == nil {
		return nil, errors.New("no program to trace")
	}
	return figure.Trace(o.run.Program, o.run.Frames)
}

// Matches reports whether the output shows the same shapes in the same cells as
// truth. Either may be a picture. A blank Output matches nothing.
func (o Output) Matches(ctx context.Context, truth Board) (bool, error) {
	if o.run == nil {
		return false, nil
	}
	return o.run.Matches(ctx, truth.internal("truth"))
}
