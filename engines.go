package likewise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/grid/gridworld"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

type paperEngine struct{ model *latent.Model }

func (paperEngine) name() string { return paperWorld }

func (e paperEngine) transforms() []string { return slices.Clone(e.model.Transforms) }

func (e paperEngine) shapes() []string { return slices.Clone(e.model.Shapes) }

func (paperEngine) size() (columns, rows int) { return board.Size, board.Size }

func (e paperEngine) check(o *Options, boards []task.Board) error {
	if o.forScene() {
		return errors.New("a grid is for worlds of scenes; the paper world's is always 3×3")
	}
	return cmp.Or(paper.CheckMatcher(e.model, strings.ToLower(o.Match)), checkForObjects(e, o, boards))
}

func (e paperEngine) solve(ctx context.Context, t task.Task, o *Options) (task.Solution, error) {
	find, err := o.searcher()
	if err != nil {
		return task.Solution{}, err
	}
	return paper.Solve(ctx, e.model, t, paper.Method{Find: find, Match: strings.ToLower(o.Match)})
}

func (e paperEngine) apply(ctx context.Context, p program.Program, b task.Board, _ *Options) (*task.Output, error) {
	output, _, err := paper.Apply(ctx, e.model, p, b)
	return output, err
}

type sceneEngine struct{ model *scene.Model }

func (e sceneEngine) name() string { return e.model.Name }

func (e sceneEngine) transforms() []string { return e.model.Primitives() }

func (e sceneEngine) shapes() (names []string) {
	for _, shape := range e.model.Shapes {
		names = append(names, shape.Name)
	}
	return names
}

func (e sceneEngine) size() (columns, rows int) { return e.model.Columns, e.model.Rows }

func (e sceneEngine) check(o *Options, boards []task.Board) error {
	switch {
	case o.forScene() && (min(o.Columns, o.Rows) < 1 || max(o.Columns, o.Rows) > scene.MaxSide):
		return fmt.Errorf("a grid of %d×%d (each side must be 1 to %d)", o.Columns, o.Rows, scene.MaxSide)
	case o.forPaper():
		return errors.New("matchers and guides are for the paper world, not for scenes")
	}
	return checkForObjects(e, o, boards)
}

func (e sceneEngine) solve(ctx context.Context, t task.Task, o *Options) (task.Solution, error) {
	find, err := o.searcher()
	if err != nil {
		return task.Solution{}, err
	}
	return e.model.Solve(ctx, t, scene.Method{Find: find, Grid: o.grid()})
}

func (e sceneEngine) apply(ctx context.Context, p program.Program, b task.Board, o *Options) (*task.Output, error) {
	return e.model.Apply(ctx, p, b, o.grid())
}

// checkForObjects holds what the worlds of pictures and lists ask alike.
func checkForObjects(e engine, o *Options, boards []task.Board) error {
	if i := slices.IndexFunc(boards, isGrid); i >= 0 {
		return fmt.Errorf("%s: the %s world takes pictures and lists of objects, not grids of colours (use the grid world, or name none)", boards[i].Place, e.name())
	}
	if len(o.Without) > 0 && o.World != nil {
		return fmt.Errorf("the %s world has no parts to leave out (they are the grid world's)", e.name())
	}
	_, err := o.searcher()
	// With the world left open, grids may yet come.
	return cmp.Or(checkParts(o.Without), err)
}

func isGrid(b task.Board) bool { return b.Grid != nil }

type gridEngine struct{}

func (gridEngine) name() string { return gridWorld }

func (gridEngine) transforms() []string { return nil }

func (gridEngine) shapes() []string { return nil }

func (gridEngine) size() (columns, rows int) { return 0, 0 }

func (gridEngine) check(o *Options, boards []task.Board) error {
	var err error
	switch {
	case o.Search != "" && !strings.EqualFold(o.Search, "cover") || o.Depth != 0 || o.Width != 0:
		err = errors.New("grids of colours have only cover search (give no search, depth or width)")
	case o.forPaper() || o.forScene():
		err = errors.New("a matcher, a guide and a scene's columns and rows are not for grids of colours (leave them out)")
	default:
		return checkParts(o.Without)
	}
	if len(boards) > 0 { // so that a batch of mixed tasks says which is meant
		err = fmt.Errorf("%s: %w", boards[0].Place, err)
	}
	return err
}

func checkParts(parts []string) error {
	for _, part := range parts {
		if !slices.Contains(gridworld.Parts, part) {
			return fmt.Errorf("the grid world has no part %q to leave out (use %s)", part, strings.Join(gridworld.Parts, ", "))
		}
	}
	return nil
}

func (gridEngine) solve(ctx context.Context, t task.Task, o *Options) (task.Solution, error) {
	return gridworld.Solve(ctx, t, o.Without)
}

func (gridEngine) apply(ctx context.Context, p program.Program, b task.Board, _ *Options) (*task.Output, error) {
	return gridworld.Apply(ctx, p, b)
}
