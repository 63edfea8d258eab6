package scene

import (
	"context"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// An output is what a program makes of one board.
type output struct {
	t       *interpretation
	input   view
	program program.Program
	objects []object
}

func (t *interpretation) output(p program.Program, v view) *task.Output {
	o, objects := &output{t, v, p, t.run(p, v)}, []task.Object{}
	for _, object := range o.objects {
		objects = append(objects, t.object(object))
	}
	slices.SortStableFunc(objects, func(a, b task.Object) int { return (a.Y-b.Y)*MaxSide + a.X - b.X })
	return &task.Output{Program: p, Objects: objects, Drawing: o}
}

func (o *output) Picture() image.Image {
	return o.t.fork(context.Background()).draw(o.input, o.objects)
}

func (o *output) Frames(yield func(task.Frame) bool) { o.frames(o.input.scene.Draw)(yield) }

func (o *output) Trace() (image.Image, error) {
	return world.Trace(o.program, o.frames(o.input.scene.Previewer(world.TraceSide)))
}

func (o *output) frames(draw func([]sprite.Mark) image.Image) iter.Seq[task.Frame] {
	t := o.t.fork(context.Background())
	return world.Frames(t.machine(o.input), o.program, func(raws []raw) image.Image {
		return draw(t.allMarks(t.merge(nil, objectsOf(raws))))
	})
}

func (o *output) Matches(ctx context.Context, truth task.Board) (bool, error) {
	t := o.t.fork(ctx)
	views, _, err := t.readBoards(ctx, []task.Board{truth}, t.cells(), t.plain)
	if err != nil {
		return false, err
	}
	for _, seen := range views[0].observations {
		if truth.Picture != nil {
			t.locate(seen) // one picture alone may not show the task's margins
		}
	}
	if t.grouped {
		views[0] = t.groupView(t.cache, views[0])
	}
	return t.fits(o.objects, views[0].observations, closeMatch), ctx.Err()
}

func (t *interpretation) draw(v view, objects []object) image.Image {
	return v.scene.Draw(t.allMarks(objects))
}

func (t *interpretation) allMarks(objects []object) (marks []sprite.Mark) {
	for _, object := range objects {
		marks = append(marks, t.marks(object)...)
	}
	return marks
}

// marks returns an instruction to draw each copy of o.
func (t *interpretation) marks(o object) []sprite.Mark {
	a := t.appearance(o)
	mark := sprite.Mark{Sprite: a.sprite, Pose: o.pose(), Colour: a.tint}
	mark.Whole = mark.Pose != sprite.Pose{} || a.sprite != o.observation.sprite // it may now reach farther than it did
	if a.extent != 0 {
		mark.Sprite = a.sprite.Resized(a.extent)
	}
	if c := int(o.symbol[colourFactor]); c > 0 && o.observation.start[colourFactor] == 0 {
		mark.Colour = new(t.shade(c - 1))
		// An object that takes both the shape and the colour of another looks just like it.
		if form := t.shapeOf(o); form != o.observation && !form.listed {
			if own, _ := t.nearestColour(form.colour); own == c-1 {
				mark.Colour = nil
			}
		}
	}
	marks := slices.Repeat([]sprite.Mark{mark}, int(o.symbol[countFactor]))
	extent := mark.Sprite.Extent * math.Exp2(float64(mark.Pose.Size+mark.Pose.Stretch)/2)
	if o.observation.listed && len(marks) > 1 {
		x, y := o.cell()
		return tile(marks, extent, image.Pt(x, y), t.cells())
	}
	spread := t.layOut(o, mark, extent, len(marks))
	if spread == nil {
		return tile(marks, extent, image.Point{}, image.Pt(1, 1))
	}
	for i := range marks {
		marks[i].X, marks[i].Y = spread[i].X, spread[i].Y
		if mark.Sprite == o.observation.sprite && spread[i].Sprite != nil && o.observation.look == o.observation.sprite {
			marks[i].Sprite = spread[i].Sprite // each copy keeps its own pixels
		}
	}
	return marks
}

// tile arranges copies within one cell of a grid, and shrinks them if need be.
func tile(marks []sprite.Mark, extent float64, cell, grid image.Point) []sprite.Mark {
	const share = 0.85 // of a tile
	side := int(math.Ceil(math.Sqrt(float64(len(marks)))))
	shrunk := marks[0].Sprite.Resized(marks[0].Sprite.Extent * min(1, share/float64(side*min(grid.X, grid.Y))/extent))
	for i := range marks {
		marks[i].Sprite = shrunk
		marks[i].X = (float64(cell.X*side+i%side) + 0.5) / float64(grid.X*side)
		marks[i].Y = (float64(cell.Y*side+i/side) + 0.5) / float64(grid.Y*side)
	}
	return marks
}

// layOut places n copies of an object. The copies that it started with stay where
// they are, unless they have grown too large for that. New ones follow in rows, with
// the spacing that the task's pictures use. It returns nil if they do not fit on the board.
func (t *interpretation) layOut(o object, mark sprite.Mark, extent float64, n int) []sprite.Placed {
	const gap = 1.1 // the least spacing, as a multiple of the extent
	seen := o.observation
	wide, high := extent/max(seen.aspect, 1), extent*min(seen.aspect, 1)
	dx := 0.0
	// Copies that touch go on doing so.
	const overlap = 0.6 // the least spacing of those, as a multiple of the extent
	isTouching := len(seen.copies) > 1 && extent <= gap*seen.look.Extent && seen.copies[0].Touches(seen.copies[1].Sprite)
	if isTouching && seen.copies[1].X-seen.copies[0].X > overlap*wide {
		dx = seen.copies[1].X - seen.copies[0].X
		wide = 0.9 * dx
	}
	for _, v := range slices.Concat(t.Outputs, []view{{observations: []*observation{seen}}}, t.Inputs) {
		for _, other := range v.observations {
			if dx < wide && len(other.copies) > 1 {
				dx = other.copies[1].X - other.copies[0].X
			}
		}
	}
	// A narrow object, such as a bar, needs less room in a row than its extent.
	if narrow := wide * mark.Sprite.Width() / mark.Sprite.Extent; mark.Pose == (sprite.Pose{}) && dx < wide && dx >= gap*narrow {
		wide = narrow
	}
	if cell, _ := t.stride(); dx < wide && t.grid.Columns > 0 {
		dx = cell
	}
	if dx < wide {
		dx = gap * wide
	}
	places := slices.Clone(seen.copies[:min(n, len(seen.copies))])
	if extent > gap*seen.look.Extent {
		places = places[:1]
	}
	byX, byY := t.displacement(o)
	for i := range places {
		places[i].X, places[i].Y = places[i].X+byX, places[i].Y+byY
	}
	first, dy := places[0], max(dx*seen.aspect, gap*high)
	// The lattice passes through the first copy, and fills the board.
	before := func(at, size, step float64) int { return max(0, int((at-size/2)/step)) }
	left, above := before(first.X, wide, dx), before(first.Y, high, dy)
	columns, rows := left+1+before(1-first.X, wide, dx), above+1+before(1-first.Y, high, dy)
	for step := 1; len(places) < n; step++ {
		cell := (above*columns + left + step) % (columns * rows)
		p := sprite.Placed{X: first.X + float64(cell%columns-left)*dx, Y: first.Y + float64(cell/columns-above)*dy}
		taken := slices.ContainsFunc(places, func(q sprite.Placed) bool { return math.Abs(p.X-q.X) < wide && math.Abs(p.Y-q.Y) < high })
		if step >= columns*rows {
			return nil
		} else if !taken {
			places = append(places, p)
		}
	}
	return places
}
