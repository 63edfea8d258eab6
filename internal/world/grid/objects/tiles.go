package objects

import (
	"context"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// Some grids are ruled into tiles of one colour each, and their objects are
// made of tiles. A tiled rule is a rule on the grid with one cell for each tile.

const tiledPrefix = "tiles:"

type tiled struct{ rule rule }

// rulingOf finds lines of one colour that leave at least 3×3 plain tiles, and returns a cell for each tile.
func rulingOf(g grid.Grid) (best grid.Lattice, tiles grid.Grid, ok bool) {
	columns, rows := g.PlainLines()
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

// Apply implements grid.Rule.
func (t tiled) Apply(g grid.Grid) (grid.Grid, bool) {
	r, tiles, ok := rulingOf(g)
	if !ok {
		return g, false
	}
	tiles, _ = t.rule.Apply(tiles)
	return r.Expand(tiles, g), true
}

// String implements grid.Rule.
func (t tiled) String() string { return tiledPrefix + strings.TrimPrefix(t.rule.String(), prefix) }

// Cost implements grid.Rule. Grids are seldom ruled by chance, so the ruling adds nothing.
func (t tiled) Cost() float64 { return t.rule.Cost() }

func induceTiled(ctx context.Context, examples []grid.Pair, queries []grid.Grid) (rules []grid.Rule) {
	if !repainted(examples) {
		return nil
	}
	var smallExamples []grid.Pair
	for _, e := range examples {
		r, in, ok := rulingOf(e.Input)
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
		_, tiles, ok := rulingOf(q)
		if !ok {
			return nil
		}
		smallQueries = append(smallQueries, tiles)
	}
	for _, r := range induceRules(ctx, smallExamples, smallQueries) {
		rules = append(rules, tiled{r})
	}
	return rules
}
