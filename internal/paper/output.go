package paper

import (
	"cmp"
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/sketch"
	"github.com/likewise/likewise/internal/vision"
	"github.com/likewise/likewise/program"
)

// An Output is what a program makes of one board.
type Output struct {
	Program program.Program
	Objects []board.Object

	world *world
	input *input
	outs  []search.Memory
}

func (w *world) output(query int, p program.Program, outs []search.Memory) *Output {
	in := &w.queries[query]
	return &Output{p, w.objects(in, outs), w, in, outs}
}

// drawn returns what memories hold for one board, each shape once in a cell.
func (w *world) drawn(in *input, memories []search.Memory) []search.Object {
	var objects []search.Object
	seen := map[search.Object]bool{}
	for _, m := range memories {
		for _, slot := range in.slots {
			if id := w.identify(in, m[slot]); !seen[id] {
				seen[id], objects = true, append(objects, m[slot])
			}
		}
	}
	return objects
}

func (w *world) objects(in *input, memories []search.Memory) []board.Object {
	objects := []board.Object{}
	for _, o := range w.drawn(in, memories) {
		objects = append(objects, w.object(in, o))
	}
	slices.SortFunc(objects, board.Compare)
	return objects
}

// Picture draws the output in the look of its input.
func (o *Output) Picture() image.Image { return o.picture(o.outs) }

func (o *Output) picture(memories []search.Memory) image.Image {
	var marks []vision.Mark
	var placed []sketch.Placed
	for _, drawn := range o.world.drawn(o.input, memories) {
		object := o.world.object(o.input, drawn)
		if o.input.page == nil {
			placed = append(placed, sketch.Placed{Drawing: sketch.Plain(object.Shape), X: object.X, Y: object.Y})
			continue
		}
		mark := vision.Mark{X: object.X, Y: object.Y, Shape: object.Shape}
		if t := cmp.Or(o.input.source(drawn), o.world.exemplar(latent.Symbol(drawn).Class())); t != nil {
			mark.Glyph = t.glyph
		}
		marks = append(marks, mark)
	}
	if o.input.page == nil {
		return sketch.Look{}.Picture(placed, rand.New(rand.NewPCG(0, 0)))
	}
	return o.input.page.Draw(marks)
}

// exemplar returns the drawing in the examples' outputs that most surely shows
// a class, so that a converted shape looks as the task's author draws it.
func (w *world) exemplar(class int) *thing {
	var best *thing
	for _, e := range w.examples {
		for i := range e.output.things {
			t := &e.output.things[i]
			if t.sight != nil && t.symbol.Class() == class && (best == nil || t.sight.Odds[class] > best.sight.Odds[class]) {
				best = t
			}
		}
	}
	return best
}

// Frames yields pictures of the machine's memory and output: at the start,
// where memory is the input, and after each step.
func (o *Output) Frames(yield func(memory, output image.Image) bool) {
	machine := o.world.machine()
	state := func() []search.Memory { return []search.Memory{o.world.decode(machine.Memory[0])} }
	var outs []search.Memory
	memory, output := o.picture(state()), o.picture(outs)
	for _, primitive := range o.Program {
		if !yield(memory, output) {
			return
		}
		if machine.Run(primitive); primitive == program.Out {
			outs = append(outs, state()...)
			output = o.picture(outs)
		} else {
			memory = o.picture(state())
		}
	}
	yield(memory, output)
}

// Matches reports whether the output shows the same objects as truth, on the
// plain reading of both.
func (o *Output) Matches(ctx context.Context, truth Board) (bool, error) {
	boards := []Board{truth}
	if truth.Picture != nil && o.input.picture != nil {
		boards = append(boards, Board{Picture: o.input.picture}) // it helps to find the margin
	}
	views, err := read(ctx, o.world.model, boards)
	if err != nil {
		return false, err
	}
	check := *o.world
	check.examples = []example{{input: *o.input, output: views[0]}}
	check.problem.Targets = len(views[0].things)
	check.tolerate(sure)
	return check.fits(o.outs), nil
}
