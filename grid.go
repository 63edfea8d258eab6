package likewise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/arc"
	"github.com/likewise/likewise/internal/figure"
	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// A Grid is ARC's kind of board: rows of equal length, of colours from 0 to 9.
// It has from 1 to 128 rows and columns.
type Grid [][]int

// Equal reports whether two grids have the same size and colours.
func (g Grid) Equal(other Grid) bool { return slices.EqualFunc(g, other, slices.Equal) }

// Picture draws a valid grid in ARC's colours, with its digit in each cell. It is nil for any other.
func (g Grid) Picture() image.Image {
	flat, err := g.internal("grid")
	if err != nil {
		return nil
	}
	return figure.Grid(flat)
}

func (g Grid) internal(place string) (grid.Grid, error) {
	if len(g) == 0 || len(g[0]) == 0 {
		return grid.Grid{}, fmt.Errorf("%s: the grid is empty (it needs at least one cell)", place)
	}
	if max(len(g), len(g[0])) > grid.MaxSide {
		return grid.Grid{}, fmt.Errorf("%s: the grid is %d×%d, over the limit of %d cells a side", place, len(g[0]), len(g), grid.MaxSide)
	}
	flat := grid.New(len(g[0]), len(g))
	for y, row := range g {
		if len(row) != flat.W {
			return grid.Grid{}, fmt.Errorf("%s[%d]: the row's length is %d, but the first row's is %d (make them equal)", place, y, len(row), flat.W)
		}
		for x, colour := range row {
			if colour < 0 || colour >= grid.Colours {
				return grid.Grid{}, fmt.Errorf("%s[%d][%d]: expected a colour from 0 to 9, found %d", place, y, x, colour)
			}
			flat.Set(x, y, uint8(colour))
		}
	}
	return flat, nil
}

func exportGrid(flat grid.Grid) Grid {
	return exportRows(slices.Collect(slices.Chunk(flat.Cells, max(flat.W, 1))))
}

func exportRows(rows [][]uint8) (g Grid) {
	for _, row := range rows {
		colours := make([]int, len(row))
		for x, colour := range row {
			colours[x] = int(colour)
		}
		g = append(g, colours)
	}
	return g
}

// grid returns the board as the grid world takes it, under the given name if it has none.
func (b Board) grid(name string) (grid.Grid, error) {
	if b.Grid == nil {
		return grid.Grid{}, fmt.Errorf("%s: not a grid (in the grid world every board is one, such as [[0, 3], [3, 0]])", cmp.Or(b.Name, name))
	}
	return b.Grid.internal(cmp.Or(b.Name, name))
}

// inGridWorld reports whether boards go to the grid world, and refuses grids with options that are not for them.
func (o *Options) inGridWorld(boards ...Board) (bool, error) {
	o = cmp.Or(o, &Options{})
	i := slices.IndexFunc(boards, func(b Board) bool { return b.Grid != nil })
	if i < 0 {
		return o.World != nil && o.World.grid, nil
	}
	if err := o.checkForGrids(); err != nil {
		return false, fmt.Errorf("%s: %w", cmp.Or(boards[i].Name, "a board"), err)
	}
	return true, nil
}

func (o *Options) checkForGrids() error {
	switch {
	case o.World != nil && !o.World.grid:
		return fmt.Errorf("the %s world takes pictures and lists of objects, not grids of colours (use the grid world, or name none)", o.World.Name())
	case o.Search != "" && !strings.EqualFold(o.Search, "cover") || o.Depth != 0 || o.Width != 0:
		return errors.New("grids of colours have only cover search (give no search, depth or width)")
	case o.Match != "" || o.Guide != nil || o.Columns != 0 || o.Rows != 0:
		return errors.New("a matcher, a guide and a scene's columns and rows are not for grids of colours (leave them out)")
	}
	return nil
}

// GridParts returns the parts of the grid world that [Options.Without] can name.
func GridParts() []string { return []string{"pieces", "objects", "whole"} }

// checkGridOptions reports what can be told before a board is seen.
func (o *Options) checkGridOptions() error {
	for _, part := range o.Without {
		if !slices.Contains(GridParts(), part) {
			return fmt.Errorf("the grid world has no part %q to leave out (use %s)", part, strings.Join(GridParts(), ", "))
		}
	}
	if o.World != nil && (o.World.grid || len(o.Without) > 0) {
		return o.checkForGrids()
	}
	return nil
}

// gridOutput is what a program made of a grid.
func gridOutput(p program.Program, input, output grid.Grid) Output {
	return Output{Grid: exportGrid(output), world: &World{grid: true}, replay: &replay{p, input}}
}

// A replay is all that is needed to run a program on a grid again.
type replay struct {
	program program.Program
	input   grid.Grid
}

// grids yields the machine's memory and output: at the start, and after each step.
func (r *replay) grids(yield func(memory, output grid.Grid) bool) {
	more := true
	_, _ = arc.Run(r.program, r.input, func(memory, output grid.Grid) { // it has run once without a fault
		more = more && yield(memory, output)
	})
}

func (r *replay) frames(yield func(memory, output image.Image) bool) {
	draw := func(g grid.Grid) image.Image {
		if len(g.Cells) == 0 { // shown as cells without a colour
			g = grid.Grid{W: r.input.W, H: r.input.H, Cells: slices.Repeat([]uint8{grid.Colours}, len(r.input.Cells))}
		}
		return figure.Grid(g)
	}
	r.grids(func(memory, output grid.Grid) bool { return yield(draw(memory), draw(output)) })
}

func (r *replay) trace() (image.Image, error) {
	var frames [][2]grid.Grid
	r.grids(func(memory, output grid.Grid) bool {
		frames = append(frames, [2]grid.Grid{memory.Clone(), output.Clone()})
		return len(frames) <= figure.MaxSteps
	})
	return figure.GridTrace(r.program, frames)
}

func applyToGrid(ctx context.Context, p program.Program, b Board) (_ Output, err error) {
	defer contain(&err)
	input, err := b.grid("board")
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return Output{}, err
	}
	output, err := arc.Run(p, input, nil)
	if err != nil {
		return Output{}, err
	}
	return gridOutput(p, input, output), nil
}

// contain turns a panic into an error, so that one task cannot lose a whole batch's answers.
func contain(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error in the grid world: %v", fault)
	}
}
