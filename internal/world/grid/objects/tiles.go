package objects

import (
	"context"

	"github.com/likewise/likewise/internal/world/grid"
)

// Some grids are ruled into tiles of one colour each, and their objects are made of tiles. A tiled rule works on a
// smaller grid that has one cell for each tile.

// findTiles looks for lines of one colour that divide g into at least 3×3 uniform tiles. It returns the finest such
// lattice, and a grid with a cell for each tile.
func findTiles(g grid.Grid) (best grid.Lattice, tiles grid.Grid, ok bool) {
	columns, rows := g.UniformLines()
	for colour := range uint8(grid.Colours) {
		l := grid.Lattice{Columns: grid.Between(columns, colour), Rows: grid.Between(rows, colour)}
		size := l.Size()
		if min(size.X, size.Y) < 3 || size.X*size.Y <= len(tiles.Cells) {
			continue
		}
		if cells := l.Shrink(g); l.Expand(cells, g).Equal(g) {
			best, tiles, ok = l, cells, true
		}
	}
	return best, tiles, ok
}

func induceTiled(ctx context.Context, examples []grid.Pair, queries []grid.Grid) (rules []grid.Rule) {
	if !repainted(examples) {
		return nil
	}
	var smallExamples []grid.Pair
	for _, e := range examples {
		r, in, ok := findTiles(e.Input)
		if !ok {
			return nil
		}
		out := r.Shrink(e.Output)
		if !r.Expand(out, e.Input).Equal(e.Output) {
			return nil
		}
		smallExamples = append(smallExamples, grid.Pair{Input: in, Output: out})
	}
	var smallQueries []grid.Grid
	for _, q := range queries {
		_, tiles, ok := findTiles(q)
		if !ok {
			return nil
		}
		smallQueries = append(smallQueries, tiles)
	}
	rules = induce(ctx, smallExamples, smallQueries)
	for i, found := range rules {
		r := found.(rule)
		r.tiled = true
		rules[i] = r
	}
	return rules
}
