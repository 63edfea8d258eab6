package scene

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/relate"
	"github.com/likewise/likewise/internal/sprite"
)

// A thing is an object of a board as it was read: one, or a group of copies.
type thing struct {
	// sprite is what its symbol's pose and colour apply to, and look is the
	// result. They differ only for a listed object with traits.
	sprite, look *sprite.Sprite
	copies       []sprite.Placed // in reading order
	start        symbol
	colour       color.NRGBA // that it is named by
	name         string      // of its shape, if the list or the world gives one
	kind         int         // numbers its shape among the task's
	aspect       float64     // of its board
	listed       bool
}

// A view is a board as it was read.
type view struct {
	things  []*thing
	scene   *sprite.Scene
	picture image.Image // nil for a list
}

// A reading is one way to see a task's boards.
type reading struct {
	analogy.Parts[view]
	// grid is zero if objects are placed freely.
	grid sprite.Layout
	// grouped takes the copies of an object as one thing with a count.
	grouped bool
	// adrift lets a new pose move an object a little, and lays copies out anywhere.
	adrift bool
}

// A task is a reading, with the primitives that it calls for.
type task struct {
	*Design
	dynamics
	reading
	memo
	shown      []*thing // whose shapes objects can become
	kinds      []*thing // one of each shape
	primitives []primitive
	// slips holds, for each number of shifts, how much further than that the examples' objects move.
	slips map[image.Point][2]float64
}

// fork returns the task with a memo of its own, so that a solution is safe for concurrent use.
func (t *task) fork(ctx context.Context) *task {
	forked := *t
	forked.memo = newMemo(ctx)
	return &forked
}

// cells returns the grid that shifts move on. Without one, they move by a tenth of the board.
func (r *reading) cells() image.Point {
	return cmp.Or(image.Pt(r.grid.Columns, r.grid.Rows), image.Pt(MaxSide, MaxSide))
}

// read reads a task's boards, with each object a thing of its own.
func (d *Design) read(ctx context.Context, given analogy.Task, grid image.Point) (reading, error) {
	views, layout, err := d.readBoards(ctx, given.All(), cmp.Or(grid, image.Pt(d.Columns, d.Rows)))
	if err != nil {
		return reading{}, err
	}
	r := reading{Parts: analogy.Split(given, views), grid: layout}
	r.discountTint()
	return r, nil
}

// readBoards returns views of boards, and their grid if none is given.
func (d *Design) readBoards(ctx context.Context, boards []analogy.Board, grid image.Point) ([]view, sprite.Layout, error) {
	byBoard, err := analogy.ReadPictures(ctx, boards, sprite.Read)
	if err != nil {
		return nil, sprite.Layout{}, err
	}
	scenes := slices.DeleteFunc(slices.Clone(byBoard), func(s *sprite.Scene) bool { return s == nil })
	r, views := reading{grid: sprite.FindLayout(scenes)}, make([]view, len(boards))
	found := image.Pt(r.grid.Columns, r.grid.Rows)
	if grid = cmp.Or(grid, found); grid == (image.Point{}) && len(scenes) < len(boards) {
		grid = listGrid(boards)
	}
	if max(grid.X, grid.Y) > MaxSide {
		r.grid = sprite.Layout{} // ruled finely, as squared paper is
	} else if grid != found {
		r.grid = sprite.Layout{Columns: grid.X, Rows: grid.Y}
	}
	shapes := d.newShapes()
	for i, b := range boards {
		if err := ctx.Err(); err != nil {
			return nil, sprite.Layout{}, err
		}
		if b.Picture != nil {
			views[i] = r.see(byBoard[i], b.Picture)
			continue
		}
		views[i], err = shapes.readList(b, r.cells())
		if err != nil {
			return nil, sprite.Layout{}, err
		}
	}
	return views, r.grid, nil
}

func (r *reading) see(s *sprite.Scene, picture image.Image) view {
	v := view{scene: s, picture: picture}
	for i, o := range s.Objects {
		t := &thing{sprite: o.Sprite, look: o.Sprite, colour: o.Colour, copies: s.Objects[i : i+1 : i+1], aspect: s.Aspect}
		t.start[countFactor], t.start[sizeFactor] = 1, sprite.MaxSize
		r.locate(t)
		v.things = append(v.things, t)
	}
	return v
}

// locate sets the cell of t from its centre.
func (r *reading) locate(t *thing) {
	at := func(centre, margin float64, n int) uint8 {
		return uint8(place(min(max(int((centre-margin)/(1-2*margin)*float64(n)), 0), n-1), n))
	}
	t.start[xFactor] = at(t.copies[0].X, r.grid.MarginX, r.cells().X)
	t.start[yFactor] = at(t.copies[0].Y, r.grid.MarginY, r.cells().Y)
}

// group returns the reading in which the copies of an object in a picture are one thing.
func (r reading) group(m memo, adrift bool) reading {
	if r.grouped, r.adrift = true, adrift; adrift {
		r.grid = sprite.Layout{}
	}
	r.Parts = analogy.Map(r.Parts, func(v view) view { return r.groupView(m, v) })
	return r
}

func (r *reading) groupView(m memo, v view) view {
	if v.picture == nil {
		return v
	}
	var groups []*thing
	for _, t := range v.things {
		i := slices.IndexFunc(groups, func(g *thing) bool { return len(g.copies) < MaxCount && m.isCopy(g.look, t.look) })
		if i >= 0 {
			groups[i].copies = append(groups[i].copies, t.copies[0])
			groups[i].start[countFactor]++
			continue
		}
		first := *t
		r.locate(&first)
		groups = append(groups, &first)
	}
	v.things = groups
	return v
}

// countsChange reports whether some example's pictures differ in their number of objects, and show copies.
func (r *reading) countsChange() bool {
	objects := func(v view) (n int) {
		for _, t := range v.things {
			n += len(t.copies)
		}
		return n
	}
	for i, in := range r.Inputs {
		if out := r.Outputs[i]; objects(in) != objects(out) && objects(in)+objects(out) > len(in.things)+len(out.things) {
			return true
		}
	}
	return false
}

// tallies reports whether each example shows copies of one object, set out in
// rows from the same start or around the same middle. They are then a count
// more likely than they are objects that were moved or picked.
func (r *reading) tallies() bool {
	const near = 0.06
	middle := func(t *thing) (x float64) {
		for _, c := range t.copies {
			x += c.X / float64(len(t.copies))
		}
		return x
	}
	for i, in := range r.Inputs {
		if len(in.things) != 1 || len(r.Outputs[i].things) != 1 {
			return false
		}
		a, b := in.things[0], r.Outputs[i].things[0]
		anchored := math.Hypot(a.copies[0].X-b.copies[0].X, a.copies[0].Y-b.copies[0].Y) < near
		if !anchored && math.Abs(middle(a)-middle(b)) > near {
			return false
		}
	}
	return r.inRows()
}

// inRows reports whether the examples set each second copy beside the first.
func (r *reading) inRows() bool {
	astray := func(t *thing) bool {
		return len(t.copies) > 1 && math.Abs(t.copies[1].Y-t.copies[0].Y) > t.look.Extent/2
	}
	return !slices.ContainsFunc(slices.Concat(r.Inputs, r.Outputs), func(v view) bool { return slices.ContainsFunc(v.things, astray) })
}

// newTask names the shapes of a reading. Objects can become those of shown, or
// if that is nil, those that the examples show to be new.
func (d *Design) newTask(dyn dynamics, m memo, r reading, shown []*thing) *task {
	t := &task{Design: d, dynamics: dyn, reading: r, memo: m, shown: shown}
	if shown == nil {
		t.shown = t.newShapesShown()
	}
	shapes := d.newShapes()
	for _, v := range slices.Concat(r.Queries, r.Inputs, []view{{things: t.shown}}, r.Outputs) {
		for _, th := range v.things {
			t.classify(th, shapes)
		}
	}
	var shownNames, kindNames []string
	for _, th := range t.shown {
		shownNames = append(shownNames, t.kindName(th.kind))
	}
	for kind := range t.kinds {
		kindNames = append(kindNames, t.kindName(kind))
	}
	t.primitives = d.primitives(shownNames, kindNames)
	return t
}

// classify gives th its kind. Past what selectors can tell apart, all are of the last.
func (t *task) classify(th *thing, shapes *shapes) {
	th.kind = slices.IndexFunc(t.kinds, func(k *thing) bool {
		if th.name != "" && k.name != "" {
			return th.name == k.name
		}
		return t.late() || sprite.Alike(k.sprite, th.sprite)
	})
	switch {
	case th.kind >= 0:
	case len(t.kinds) >= relate.Categories && th.name == "":
		th.kind = len(t.kinds) - 1
	default:
		if th.name == "" {
			th.name = shapes.recognise(th.sprite)
		}
		th.kind, t.kinds = len(t.kinds), append(t.kinds, th)
	}
}

func (t *task) kindName(kind int) string {
	if name := t.kinds[kind].name; CheckName(name) == nil {
		return name
	}
	return fmt.Sprint(anonymous, kind+1)
}

// newShapesShown returns the outputs' shapes that their inputs lack. Offering
// any other would let "become what the example shows" explain every lone example.
func (t *task) newShapesShown() (shown []*thing) {
	for i, out := range t.Outputs {
		for _, target := range out.things {
			explains := func(th *thing) bool { return t.liken(th.sprite, 0, target.look).form <= 1 }
			if t.late() || slices.ContainsFunc(t.Inputs[i].things, explains) {
				continue
			}
			j := slices.IndexFunc(shown, func(th *thing) bool { return sprite.Alike(th.sprite, target.sprite) })
			if j < 0 && len(shown) < maxShown {
				shown = append(shown, target)
			} else if j >= 0 && shown[j].sprite.Flat >= flat && target.sprite.Flat < flat {
				shown[j] = target // many colours can be made one, but not one many
			}
		}
	}
	return shown
}
