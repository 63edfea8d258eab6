// Package scene is the world of everyday objects: of any appearance, on a grid
// or placed freely, which move, turn, grow, change colour and multiply.
//
// An object carries its own pixels, and a latent that says how they are to be
// drawn. MLPs transform that latent, and the networks of package relate select
// objects and relate them. Package sprite compares appearances.
//
// The boards are turned into objects by read.go, list.go and group.go, and
// interpret.go names their shapes. alternatives.go and reread.go hand the
// interpretations to the solver. search.go finds a program, comparing objects by match.go.
// run.go runs a program through the networks, and cost.go prices it.
//
// The transforms are declared in transform.go, and the other primitives in primitive.go.
package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// BuiltIn offers the world of the embedded model.
var BuiltIn = world.Entry{Name: builtInName, Prior: prior, Load: func() (world.World, error) { return Default() }}

// prior is a little above the paper world's, so that this world is tried second,
// and only if the paper world leaves something unexplained. A list without
// traits holds nothing that the paper world could overlook.
func prior(t task.Task, o world.Options) float64 {
	hasList := t.WithoutChoices().Any(func(b task.Board) bool { return !b.IsPicture() })
	if t.Form != task.Analogy || t.Any(task.Board.IsGrid) || hasList && !t.Any(task.Board.HasTraits) && o.Grid == (image.Point{}) {
		return world.Impossible
	}
	return math.Ln2
}

// Info implements [world.World].
func (m *Model) Info() world.Info { return m.info() }

func (m *Model) describe() world.Info {
	info := world.Info{Name: m.Name, Primitives: m.Primitives(), Columns: m.Columns, Rows: m.Rows}
	for _, shape := range m.Shapes {
		info.Shapes = append(info.Shapes, shape.Name)
	}
	return info
}

// Check implements [world.World].
func (m *Model) Check(o world.Options, boards []task.Board) error {
	switch grid := o.Grid; {
	case grid != (image.Point{}) && (min(grid.X, grid.Y) < 1 || max(grid.X, grid.Y) > MaxSide):
		return fmt.Errorf("a grid of %d×%d (each side must be 1 to %d)", grid.X, grid.Y, MaxSide)
	case o.Match != "" || o.Search.Guide != nil:
		return errors.New("matchers and guides are for the paper world, not for scenes")
	}
	return cmp.Or(world.RefuseGrids(m.Name, boards), m.checkWords(o.Program))
}

// checkWords reports a step of p that is no primitive of the world, whatever shapes a task has.
func (m *Model) checkWords(p program.Program) error {
	if len(p) == 0 {
		return nil
	}
	namingShapes := slices.DeleteFunc(slices.Clone(p), func(word string) bool { return !mayNameShape(word) })
	return p.Check(append(world.Names(m.Info().Primitives), namingShapes...))
}

// Read implements [world.World]. It returns a reading for each tolerance, and for each way to find the objects.
func (m *Model) Read(ctx context.Context, t task.Task, o world.Options) ([]world.Reading, error) {
	if len(t.Inputs) > 0 && t.Any(task.Board.IsPicture) { // without examples, nothing would show which way is right
		if plain, err := m.read(ctx, t, o.Grid, true); err == nil {
			return m.readTwice(ctx, t, o, plain)
		}
	}
	placed, err := m.read(ctx, t, o.Grid, false)
	if err != nil {
		return nil, err
	}
	return m.readings(ctx, t, o, placed)
}

// readings returns a reading of a segmentation for each tolerance.
func (m *Model) readings(ctx context.Context, t task.Task, o world.Options, placed segmentation) ([]world.Reading, error) {
	named, err := m.shapesNamedIn(o.Program, placed.grid)
	if err != nil {
		return nil, err
	}
	seen := newCache(ctx)
	if len(t.Inputs) == 0 && m.changesCounts(o.Program) && t.Any(task.Board.IsPicture) {
		placed = placed.group(seen, false) // with no examples, only the program shows that copies are to be counted
	}
	interpretations := placed.interpretations(seen, func(s segmentation) *interpretation { return m.interpret(seen, s, named) })
	readings := listReadings(interpretations)
	if o.Program != nil {
		err = ctx.Err()
	}
	return readings, err
}
