package likewise

import (
	"slices"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

// A World says which objects and transforms exist, and holds their networks.
// [LoadWorld] makes one.
type World struct {
	world world.World
}

// LoadWorld returns an embedded world, or the one in a model file made by
// likewise train or likewise teach. The embedded ones are "paper", with shapes
// on a 3×3 board, "scene", with objects of any appearance, and "grid", with
// ARC's grids of colours and exact operations in place of networks.
func LoadWorld(name string) (*World, error) {
	w, err := builtin.Load(name)
	if err != nil {
		return nil, err
	}
	return &World{w}, nil
}

// Name returns "paper", "scene", "grid", or the name that a world's own file gave it.
func (w *World) Name() string { return w.world.Info().Name }

// Transforms returns the names of the world's transforms. A world of scenes has
// more in each task: those that name one of the task's shapes. The grid world
// has no fixed list, since each task's examples give its primitives their arguments.
func (w *World) Transforms() []string { return world.Names(w.world.Info().Primitives) }

// Shapes returns the shapes that the world has names for. Boards may hold others too.
func (w *World) Shapes() []string { return slices.Clone(w.world.Info().Shapes) }

// Size returns the columns and rows of the world's boards, or zeros if each task has its own.
func (w *World) Size() (columns, rows int) {
	info := w.world.Info()
	return info.Columns, info.Rows
}
