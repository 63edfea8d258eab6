package puzzle

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
	"github.com/likewise/likewise/program"
)

// A drawing implements [task.Drawing].
type drawing struct {
	words program.Program
	input figure.Panel
	// ofObjects reports that the answer was drawn from the pictures of objects, and not from traced lines.
	ofObjects bool
	// after draws the answer as it is after a number of the program's words.
	after func(words int) image.Image
}

// changed returns what a program of edits makes of the board with an index.
func (p *puzzle) changed(c change, index int) *task.Output {
	words, input, board := c.words(), p.All()[index], c.All()[index]
	steps := sync.OnceValue(func() (figures []figure.Figure) {
		p.mu.Lock()
		defer p.mu.Unlock()
		for n := range len(c.Program) + 1 {
			figures = append(figures, c.edits.Run(c.Program[:n], board).Figure())
		}
		return figures
	})
	after := func(n int) image.Image {
		preamble := len(words) - 1 - len(c.Program)
		return input.Draw(steps()[min(max(n-preamble, 0), len(c.Program))])
	}
	return &task.Output{Program: words, Objects: objects(c.edits.Run(c.Program, board).Board), Drawing: &drawing{words, input, c.reading == figure.Objects, after}}
}

// chosen returns a choice as the output of the rules that pick it.
func (p *puzzle) chosen(words program.Program, q, choice int) *task.Output {
	return p.shown(words, len(p.All())-len(slices.Concat(p.Choices[q:]...))+choice)
}

// shown returns the board with an index as an output.
func (p *puzzle) shown(words program.Program, index int) *task.Output {
	picture := p.pictures.All()[index].Picture
	o := &task.Output{Program: words, Objects: []task.Object{}}
	o.Drawing = &drawing{words, p.All()[index], false, func(n int) image.Image {
		if n < len(words)-1 { // the rules have not all been applied
			return p.All()[index].Draw(nil)
		}
		return picture
	}}
	if v := p.cheapestView(); v != nil {
		o.Objects = objects(v.All()[index])
	}
	return o
}

func (d *drawing) Picture() image.Image { return d.after(len(d.words)) }

func (d *drawing) Frames(yield func(task.Frame) bool) {
	frame := task.Frame{Input: d.after(0), Output: d.input.Draw(nil)}
	for n := range len(d.words) + 1 {
		if frame.Memory = d.after(n); n > 0 && d.words[n-1] == program.Out {
			frame.Output = frame.Memory
		}
		if !yield(frame) {
			return
		}
	}
}

func (d *drawing) Trace() (image.Image, error) { return world.Trace(d.words, d.Frames) }

// Matches reads the drawing and the truth together, and compares them under the reading that suits them best.
func (d *drawing) Matches(ctx context.Context, truth task.Board) (bool, error) {
	if !truth.IsPicture() {
		return false, nil
	}
	both, err := read(ctx, task.Task{Inputs: []task.Board{{Place: "the answer", Picture: d.Picture()}}, Outputs: []task.Board{truth}})
	if err != nil {
		return false, err
	}
	v := both.cheapestView()
	if i := slices.IndexFunc(both.views, func(v *view) bool { return v.reading == figure.Objects }); d.ofObjects && i >= 0 {
		v = both.sorted(both.views[i])
	}
	return v != nil && role.Compare(v.Inputs[0], v.Outputs[0], 0, v.kinds.Pixel) == nil, nil
}

// objects lists a board's items in reading order.
func objects(b role.Board) []task.Object {
	all := make([]task.Object, len(b))
	for i := range b {
		all[i] = object(&b[i])
	}
	slices.SortStableFunc(all, func(a, b task.Object) int { return (a.Y-b.Y)*cellsASide + a.X - b.X })
	return all
}

// cellsASide is the number of columns and rows in which an item's place is reported.
const cellsASide = 3

func object(it *role.Item) task.Object {
	cell := func(v float64) int { return min(max(int((v+0.5)*cellsASide), 0), cellsASide-1) }
	o := task.Object{Shape: it.Noun(), X: cell(it.Centre.X), Y: cell(it.Centre.Y)}
	if it.Shape.Closed() {
		o.Colour = it.Fill.Name()
	}
	if it.Count() > 1 {
		o.Count = it.Count()
	}
	return o
}

// sightings lists the parts that a view finds in each picture.
func (p *puzzle) sightings(v *view) task.Parts[[]task.Sighting] {
	all := make([][]task.Sighting, len(p.All()))
	for i, panel := range p.All() {
		all[i] = []task.Sighting{}
		if v == nil {
			continue
		}
		_, missed := panel.Figure(v.reading)
		for _, it := range v.All()[i] {
			all[i] = append(all[i], task.Sighting{Object: object(&it), Bounds: panel.Bounds(it.Box), Confidence: 1 - missed})
		}
	}
	return task.Split(p.Parts, all)
}
