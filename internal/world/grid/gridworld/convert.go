package gridworld

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/cells"
	"github.com/likewise/likewise/internal/world/grid"
)

var errNotGrid = errors.New("not a grid (in the grid world every board is one, such as [[0, 3], [3, 0]], or a picture of one)")

// ReadPictures returns the boards of one task with a grid in place of each picture, and the look of each that was one.
func ReadPictures(ctx context.Context, given []task.Board) (boards []task.Board, looks []*cells.Look, _ error) {
	var pictured []int
	var grids []*cells.Grid
	for i, b := range given {
		if b.IsPicture() {
			g, err := cells.Read(ctx, b.Picture)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", b.Place, err)
			}
			pictured, grids = append(pictured, i), append(grids, &g)
		}
	}
	cells.Harmonise(grids)
	boards, looks = slices.Clone(given), make([]*cells.Look, len(given))
	for j, i := range pictured {
		boards[i].Grid, looks[i] = grids[j].Rows, &grids[j].Look
	}
	return boards, looks, nil
}

// read checks that a board is a valid grid.
func read(b task.Board) (grid.Grid, error) {
	g, place := b.Grid, b.Place
	if g == nil {
		return grid.Grid{}, fmt.Errorf("%s: %w", place, errNotGrid)
	}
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

func rowsOf(g grid.Grid) (rows [][]int) {
	colours := make([]int, len(g.Cells))
	for i, colour := range g.Cells {
		colours[i] = int(colour)
	}
	return slices.Collect(slices.Chunk(colours, max(g.W, 1)))
}
