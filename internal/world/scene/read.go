package scene

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
)

// maxThings bounds the objects of a task. One from a picture has pixels and
// outlines of its own, and each is compared with every object of its board.
const maxThings = 2000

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
	task.Parts[view]
	// grid is zero if objects are placed freely.
	grid sprite.Layout
	// grouped takes the copies of an object as one thing with a count.
	grouped bool
	// adrift lets a new pose move an object a little, and lays copies out anywhere.
	adrift bool
}

// cells returns the grid that shifts move on. Without one, they move by a tenth of the board.
func (r *reading) cells() image.Point {
	return cmp.Or(image.Pt(r.grid.Columns, r.grid.Rows), image.Pt(MaxSide, MaxSide))
}

// read reads a task's boards, with each object a thing of its own.
func (d *Design) read(ctx context.Context, given task.Task, grid image.Point) (reading, error) {
	views, layout, err := d.readBoards(ctx, given.All(), cmp.Or(grid, image.Pt(d.Columns, d.Rows)))
	if err != nil {
		return reading{}, err
	}
	r := reading{Parts: task.Split(given, views), grid: layout}
	r.discountTint()
	return r, nil
}

// readBoards returns views of boards, and their grid if none is given.
func (d *Design) readBoards(ctx context.Context, boards []task.Board, grid image.Point) ([]view, sprite.Layout, error) {
	scenes, err := world.ReadPictures(ctx, boards, sprite.Read)
	if err == nil {
		err = checkSize(boards, scenes)
	}
	if err != nil {
		return nil, sprite.Layout{}, err
	}
	r, views, shapes := reading{grid: chooseLayout(boards, scenes, grid)}, make([]view, len(boards)), d.newShapes()
	cells := r.cells()
	blank := sync.OnceValue(func() *sprite.Scene { return sprite.Blank(cells.X*cellPixels, cells.Y*cellPixels, cells.X, cells.Y) })
	for i, b := range boards {
		if scenes[i] != nil {
			views[i] = r.see(scenes[i], b.Picture)
			continue
		}
		views[i], err = shapes.readList(ctx, b, blank(), cells)
		if err != nil {
			return nil, sprite.Layout{}, err
		}
	}
	return views, r.grid, nil
}

func checkSize(boards []task.Board, scenes []*sprite.Scene) error {
	objects := 0
	for i, b := range boards {
		if scenes[i] != nil {
			objects += len(scenes[i].Objects)
		} else {
			objects += len(b.Objects)
		}
		if objects > maxThings {
			return fmt.Errorf("%s: the task has more than a scene's limit of %d objects in all (use fewer examples)", b.Place, maxThings)
		}
	}
	return nil
}

// chooseLayout takes the given grid, or else that of the pictures, or else that of the lists.
func chooseLayout(boards []task.Board, scenes []*sprite.Scene, grid image.Point) sprite.Layout {
	layout := sprite.FindLayout(slices.DeleteFunc(slices.Clone(scenes), func(s *sprite.Scene) bool { return s == nil }))
	found := image.Pt(layout.Columns, layout.Rows)
	grid = cmp.Or(grid, found)
	if grid == (image.Point{}) && slices.Contains(scenes, nil) {
		grid = listGrid(boards)
	}
	switch {
	case max(grid.X, grid.Y) > MaxSide: // ruled finely, as squared paper is
		return sprite.Layout{}
	case grid != found:
		return sprite.Layout{Columns: grid.X, Rows: grid.Y}
	}
	return layout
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
