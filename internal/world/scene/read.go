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

// maxObservations bounds the objects of a task. One from a picture has pixels and
// outlines of its own, and each is compared with every object of its board.
const maxObservations = 2000

// An observation is an object as it was read from a board, or a group of its copies.
type observation struct {
	// sprite is the object before the pose and colour of its symbol are applied,
	// and look is the result. They differ only for a listed object with traits.
	sprite, look *sprite.Sprite
	copies       []sprite.Placed // in reading order
	start        symbol          // before any transform
	colour       color.NRGBA     // its typical colour, which is compared with the named ones
	name         string          // of its shape, if the list or the world gives one
	class        int             // an index into the task's different shapes
	novelty      float64         // in an output: the distance from its shape to the nearest in the input
	aspect       float64         // its board's width over its height
	listed       bool
}

// A view is a board as it was read.
type view struct {
	observations []*observation
	scene        *sprite.Scene
	picture      image.Image // nil for a list
}

// A segmentation is one way to divide a task's boards into objects.
type segmentation struct {
	task.Parts[view]
	// grid is zero if objects are placed freely.
	grid sprite.Layout
	// grouped takes the copies of an object as one observation with a count.
	grouped bool
	// loosePlaces lets a new pose move an object a little, and lets copies stand anywhere.
	loosePlaces bool
	// plain says that the pictures were read by [sprite.ReadPlain].
	plain bool
}

// cells returns the grid that shifts move on. Without one, they move by a tenth of the board.
func (r *segmentation) cells() image.Point {
	return cmp.Or(image.Pt(r.grid.Columns, r.grid.Rows), image.Pt(MaxSide, MaxSide))
}

// read reads a task's boards, without grouping copies.
func (d *Design) read(ctx context.Context, given task.Task, grid image.Point, plain bool) (segmentation, error) {
	views, layout, err := d.readBoards(ctx, given.All(), cmp.Or(grid, image.Pt(d.Columns, d.Rows)), plain)
	if err != nil {
		return segmentation{}, err
	}
	r := segmentation{Parts: task.Split(given, views), grid: layout, plain: plain}
	r.discountTint()
	return r, nil
}

// readBoards also returns the grid, which it finds from the boards if none is given.
func (d *Design) readBoards(ctx context.Context, boards []task.Board, grid image.Point, plain bool) ([]view, sprite.Layout, error) {
	read := sprite.Read
	if plain {
		read = sprite.ReadPlain
	}
	scenes, err := world.ReadPictures(ctx, boards, read)
	if err == nil {
		err = checkSize(boards, scenes)
	}
	if err != nil {
		return nil, sprite.Layout{}, err
	}
	r, views, shapes := segmentation{grid: chooseLayout(boards, scenes, grid)}, make([]view, len(boards)), d.newCatalogue()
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
		if objects > maxObservations {
			return fmt.Errorf("%s: the task has more than a scene's limit of %d objects in all (use fewer examples)", b.Place, maxObservations)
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
	case max(grid.X, grid.Y) > MaxSide: // squared paper, whose lines are not cells
		return sprite.Layout{}
	case grid != found:
		return sprite.Layout{Columns: grid.X, Rows: grid.Y}
	}
	return layout
}

// see makes an observation of each object in a picture.
func (r *segmentation) see(s *sprite.Scene, picture image.Image) view {
	v := view{scene: s, picture: picture}
	for i, o := range s.Objects {
		t := &observation{sprite: o.Sprite, look: o.Sprite, colour: o.Colour, copies: s.Objects[i : i+1 : i+1], aspect: s.Aspect}
		t.start[countFactor], t.start[sizeFactor] = 1, sprite.MaxSize
		r.locate(t)
		v.observations = append(v.observations, t)
	}
	return v
}

// locate sets the cell of t from its centre.
func (r *segmentation) locate(t *observation) {
	at := func(centre, margin float64, n int) uint8 {
		return uint8(place(min(max(int((centre-margin)/(1-2*margin)*float64(n)), 0), n-1), n))
	}
	t.start[xFactor] = at(t.copies[0].X, r.grid.MarginX, r.cells().X)
	t.start[yFactor] = at(t.copies[0].Y, r.grid.MarginY, r.cells().Y)
}
