package likewise

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"

	"github.com/likewise/likewise/internal/task"
)

// An Output is what a program makes of a board. The zero Output is blank: there
// was no program. To its methods, so is one that was read back from JSON.
type Output struct {
	// Objects are in reading order.
	Objects []Object `json:"objects,omitzero"`
	// Grid takes their place in the grid world.
	Grid Grid `json:"grid,omitzero"`

	run   *task.Output
	world string
}

// World names the world that the program ran in. It is "" for a blank Output.
func (o Output) World() string { return o.world }

// Picture draws the output in the size and look of the board that it came from.
// An object keeps its own pixels unless the program converts it. The picture
// of a blank Output is nil.
func (o Output) Picture() image.Image {
	if o.run == nil {
		return nil
	}
	return o.run.Picture()
}

// A Step shows the machine after it has run one primitive. Its pictures are
// never nil, and must not be changed: steps share those that stay the same.
type Step struct {
	Primitive string
	// Input changes only in the grid world, where a step may start afresh.
	Input, Memory, Output image.Image
}

// Steps yields the machine at the start, where Primitive is "" and memory is the
// input, and then after each step. Each is drawn only when it is reached. A
// blank Output has none.
func (o Output) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if o.run == nil {
			return
		}
		names := append([]string{""}, o.run.Program...)
		for frame := range o.run.Frames {
			if !yield(Step{names[0], frame.Input, frame.Memory, frame.Output}) {
				return
			}
			names = names[1:]
		}
	}
}

// Trace draws the [Output.Steps] side by side in one picture. It fails for a
// blank Output, and for a program of more than 200 steps.
func (o Output) Trace() (image.Image, error) {
	if o.run == nil {
		return nil, errors.New("no program to trace")
	}
	return o.run.Trace()
}

// Matches reports whether the output shows the same shapes in the same cells as
// truth. Either may be a picture; grids must be equal. A blank Output matches nothing.
func (o Output) Matches(ctx context.Context, truth Board) (bool, error) {
	b := truth.internal("truth")
	switch {
	case o.run == nil:
		return false, nil
	case b.Grid != nil && o.run.Grid == nil:
		return false, fmt.Errorf("%s: a grid of colours, but the task's other boards are not", b.Place)
	}
	return o.run.Matches(ctx, b)
}
