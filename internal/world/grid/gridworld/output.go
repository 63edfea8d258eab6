package gridworld

import (
	"context"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/cells"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// Picture draws a valid grid. It is nil for any other.
func Picture(rows [][]int) image.Image {
	g, err := read(task.Board{Grid: rows})
	if err != nil {
		return nil
	}
	return montage.DrawGrid(g.Rows())
}

// An output is what a program makes of one grid.
type output struct {
	program       program.Program
	input, result grid.Grid
	look          *cells.Look // of the input, if that was a picture
}

func newOutput(p program.Program, input, result grid.Grid, look *cells.Look) *task.Output {
	return &task.Output{Program: p, Grid: rowsOf(result), Drawing: &output{p, input, result, look}}
}

func (o *output) Picture() image.Image {
	if o.look != nil {
		return o.look.Draw(rowsOf(o.result))
	}
	return montage.DrawGrid(o.result.Rows())
}

func (o *output) Matches(ctx context.Context, truth task.Board) (bool, error) {
	boards, _, err := ReadPictures(ctx, []task.Board{truth})
	if err != nil {
		return false, err
	}
	g, err := read(boards[0])
	return err == nil && g.Equal(o.result), err
}

// replay yields the machine's memory and output: at the start, and after each step.
func (o *output) replay(yield func(memory, output grid.Grid) bool) {
	more := true
	_, _ = arc.Run(term.Standard, o.program, o.input, func(memory, output grid.Grid) { // it has run before, so it cannot fail
		more = more && yield(memory, output)
	})
}

func (o *output) Frames(yield func(task.Frame) bool) {
	draw := func(g grid.Grid) image.Image {
		if len(g.Cells) == 0 { // shown as cells without a colour
			g = grid.Grid{W: o.input.W, H: o.input.H, Cells: slices.Repeat([]uint8{grid.Colours}, len(o.input.Cells))}
		}
		return montage.DrawGrid(g.Rows())
	}
	var frame task.Frame
	step := 0
	for memory, output := range o.replay {
		frame.Memory, frame.Output = draw(memory), draw(output)
		if step == 0 || montage.SetsGridInput(o.program[step-1]) {
			frame.Input = frame.Memory
		}
		if !yield(frame) {
			return
		}
		step++
	}
}

// Trace draws grids at the size of their tiles, since scaling would blur the digits.
func (o *output) Trace() (image.Image, error) {
	var frames [][2]montage.Rows
	for memory, output := range o.replay {
		frames = append(frames, [2]montage.Rows{memory.Clone().Rows(), output.Clone().Rows()})
		if len(frames) > montage.MaxSteps {
			break
		}
	}
	return montage.TraceGrids(o.program, frames)
}
