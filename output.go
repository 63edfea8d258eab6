package likewise

import (
	"context"
	"errors"
	"image"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/figure"
	"github.com/likewise/likewise/internal/paper"
	"github.com/likewise/likewise/program"
)

// An Output is what a program makes of a board. The zero Output is blank: there was no program.
type Output struct {
	// Objects are in reading order.
	Objects []Object `json:"objects,omitzero"`

	run *analogy.Output
}

func newOutput(run *analogy.Output) Output { return Output{exportObjects(run.Objects), run} }

// Apply runs a program on a board, through the world's networks.
func Apply(ctx context.Context, p program.Program, b Board, opts *Options) (Output, error) {
	world, err := opts.world()
	if err != nil {
		return Output{}, err
	}
	run, err := paper.Apply(ctx, world.model, p, b.internal("board"))
	if err != nil {
		return Output{}, err
	}
	return newOutput(run), nil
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
