package worksheet

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A recording is a [task.Drawing] that holds only its pictures, compressed. A world's own drawing
// keeps all that was read from the puzzle: some 15 MB, which is too much for each puzzle of a long document.
type recording struct {
	solver  solve.Solver
	program program.Program
	picture compressed
	frames  [][3]compressed // input, memory and output
}

// record returns an output with a recording in place of its drawing.
func record(solver solve.Solver, o *task.Output) *task.Output {
	if o == nil {
		return nil
	}
	seen := map[image.Image]compressed{} // frames share the pictures that stay the same
	compress := func(m image.Image) compressed {
		if seen[m] == nil {
			var buf bytes.Buffer
			_ = picture.EncodePNG(&buf, m) // it fails only for an empty picture, which no world draws
			seen[m] = buf.Bytes()
		}
		return seen[m]
	}
	r := &recording{solver: solver, program: o.Program, picture: compress(o.Picture())}
	for f := range o.Frames {
		r.frames = append(r.frames, [3]compressed{compress(f.Input), compress(f.Memory), compress(f.Output)})
	}
	return &task.Output{Program: o.Program, Objects: o.Objects, Grid: o.Grid, Drawing: r}
}

// A compressed picture is a PNG file.
type compressed []byte

func (c compressed) image() image.Image {
	m, err := png.Decode(bytes.NewReader(c))
	if err != nil {
		panic(err) // record wrote it
	}
	return m
}

func (r *recording) Picture() image.Image { return r.picture.image() }

func (r *recording) Frames(yield func(task.Frame) bool) {
	for _, f := range r.frames {
		if !yield(task.Frame{Input: f[0].image(), Memory: f[1].image(), Output: f[2].image()}) {
			return
		}
	}
}

func (r *recording) Trace() (image.Image, error) { return world.Trace(r.program, r.Frames) }

// Matches reads the picture again as a figure, by the program that changes nothing.
func (r *recording) Matches(ctx context.Context, truth task.Board) (bool, error) {
	trial, err := r.solver.Apply(ctx, program.Program{"read:outlines", program.Out}, task.Board{Place: "the answer", Picture: r.Picture()})
	if err != nil {
		return false, err
	}
	return trial.Outputs[0].Matches(ctx, truth)
}
