package scene

// Objects that touch take longer to find, and a search for them may cut a whole object in two. So
// pictures are first read as if there were none. They are read again only if that leaves something unexplained.

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/panel"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

var errSameObjects = errors.New("a second reading of the pictures finds the same objects")

// readTwice returns the readings of a plain segmentation, each followed by a rereading.
func (m *Model) readTwice(ctx context.Context, t task.Task, o world.Options, plain segmentation) (all []world.Reading, _ error) {
	first, err := m.readings(ctx, t, o, plain)
	if err != nil {
		return nil, err
	}
	if !t.Any(func(b task.Board) bool { return b.IsPicture() && !panel.IsGreyDrawing(b.Picture) }) {
		return first, nil // lines that touch are read as figures
	}
	second := sync.OnceValues(func() ([]world.Reading, error) {
		placed, err := m.read(ctx, t, o.Grid, false)
		if err != nil {
			return nil, err
		}
		if slices.EqualFunc(placed.All(), plain.All(), view.hasSameObjects) {
			return nil, errSameObjects
		}
		return m.readings(ctx, t, o, placed)
	})
	for i, r := range first {
		// Other cuts may remove some of the new shapes that a reading pays for, but seldom most of them.
		all = append(all, r, &rereading{readings: second, index: i, estimate: max(rereadCost, r.Cost().Rule/2)})
	}
	return all, nil
}

func (v view) hasSameObjects(other view) bool {
	return slices.EqualFunc(v.observations, other.observations, func(a, b *observation) bool {
		return a.copies[0].X == b.copies[0].X && a.copies[0].Y == b.copies[0].Y && a.sprite.Area == b.sprite.Area
	})
}

// A rereading is a reading that is not made until it is used. It implements [world.Reading].
type rereading struct {
	readings func() ([]world.Reading, error)
	index    int
	estimate float64 // of its cost
	made     world.Reading
}

func (r *rereading) make() error {
	readings, err := r.readings()
	if err == nil {
		r.made = readings[r.index]
	}
	return err
}

// Cost is only an estimate until the reading has been made.
func (r *rereading) Cost() world.Cost {
	if r.made == nil {
		return world.Cost{Rule: r.estimate}
	}
	return r.made.Cost()
}

// Search finds nothing if the pictures cannot be read again.
func (r *rereading) Search(ctx context.Context, find search.Searcher) (s task.Solution, _ error) {
	if r.make() == nil {
		return r.made.Search(ctx, find)
	}
	if ctx.Err() != nil {
		s.Stop = search.Deadline
	}
	return s, nil
}

func (r *rereading) Run(p program.Program) (world.Run, error) {
	if err := r.make(); err != nil {
		return world.Run{}, err
	}
	return r.made.Run(p)
}

func (r *rereading) WithChoice(query, choice int) world.Reading {
	if r.make() != nil {
		return nil
	}
	return r.made.WithChoice(query, choice)
}
