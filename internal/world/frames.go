package world

import (
	"image"
	"iter"

	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// Frames runs p on a new machine, and yields a frame at the start and after
// each step. It calls draw only for the set that a step has changed.
func Frames[T any](m *machine.Machine[T], p program.Program, draw func([]T) image.Image) iter.Seq[task.Frame] {
	return func(yield func(task.Frame) bool) {
		input := draw(m.Input)
		frame := task.Frame{Input: input, Memory: input, Output: draw(nil)}
		for _, primitive := range p {
			if !yield(frame) {
				return
			}
			m.Run(primitive)
			switch primitive {
			case program.Out:
				frame.Output = draw(m.Output)
			case program.Reset:
				frame.Memory = input
			default:
				frame.Memory = draw(m.Memory)
			}
		}
		yield(frame)
	}
}

// TraceSide is the length, in pixels, to which a frame's longer side may be reduced before it goes into a trace.
const TraceSide = 2 * montage.Tile

// Trace draws the frames of p side by side.
func Trace(p program.Program, frames iter.Seq[task.Frame]) (image.Image, error) {
	return montage.Trace(p, func(yield func(memory, output image.Image) bool) {
		for frame := range frames {
			if !yield(frame.Memory, frame.Output) {
				return
			}
		}
	})
}
