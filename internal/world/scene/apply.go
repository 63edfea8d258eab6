package scene

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// Apply runs a program on a board. An object can become only a shape that has a name.
func (m *Model) Apply(ctx context.Context, p program.Program, b task.Board, grid image.Point) (*task.Output, error) {
	r, err := m.read(ctx, task.Task{Queries: []task.Board{b}}, grid)
	if err != nil {
		return nil, err
	}
	shown, shapes, counts := []*thing{}, m.newShapes(), false
	for i, name := range p {
		counts = counts || slices.ContainsFunc(m.moves, func(mv move) bool { return mv.name == name && mv.stage == countStage })
		_, shape, _ := strings.Cut(name, "-")
		if !changesShape(name) || slices.ContainsFunc(shown, func(th *thing) bool { return th.name == shape }) {
			continue
		}
		if !slices.Contains(clipart.Names, shape) && !slices.ContainsFunc(m.Shapes, func(s Shape) bool { return s.Name == shape }) {
			return nil, fmt.Errorf("step %d: the world has no shape called %q (one that only a task's examples show cannot be applied alone)", i+1, shape)
		}
		th, err := shapes.thing(task.Object{Shape: shape}, cmp.Or(image.Pt(r.grid.Columns, r.grid.Rows), image.Pt(2, 2)))
		if err != nil {
			return nil, err
		}
		shown = append(shown, th)
	}
	seen := newMemo(ctx)
	if counts && b.Picture != nil {
		r = r.group(seen, false)
	}
	t := m.newTask(m.dynamics, seen, r, shown)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := p.Check(names(t.primitives)); err != nil {
		return nil, err
	}
	output := m.output(t, p, t.Queries[0])
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return output, nil
}

// changesShape reports whether a primitive turns objects into a given shape.
func changesShape(primitive string) bool {
	return strings.HasPrefix(primitive, "become-") || strings.HasPrefix(primitive, "reshape-")
}

// Speaks reports whether each step of p could be a primitive of the world, given the right shapes.
func (m *Model) Speaks(p program.Program) bool {
	others := slices.DeleteFunc(slices.Clone(p), func(name string) bool {
		return changesShape(name) || strings.HasPrefix(name, "keep-") || strings.HasPrefix(name, "drop-")
	})
	return others.Check(m.Primitives()) == nil
}
