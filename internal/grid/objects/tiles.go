package objects

import (
	"context"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/grid"
)

// Some grids are ruled into tiles of one colour each, and their objects are
// made of tiles. A tiled rule is a rule on the grid with one cell for each tile.

const tiledPrefix = "tiles:"

type tiled struct{ rule rule }

// A ruling gives the tile of each column and of each row, or -1 for a line.
type ruling struct{ columns, rows []int }

// rulingOf finds lines of one colour that leave at least 3×3 plain tiles, and returns the tiles.
func rulingOf(g grid.Grid) (best ruling, tiles grid.Grid, ok bool) {
	if len(g.Cells) == 0 {
		return best, tiles, false
	}
	for colour := range uint8(grid.Colours) {
		r := ruling{
			number(g.W, g.H, func(x, y int) bool { return g.At(x, y) == colour }),
			number(g.H, g.W, func(y, x int) bool { return g.At(x, y) == colour }),
		}
		if t, plain := r.shrink(g); plain && min(t.W, t.H) >= 3 && len(t.Cells) > len(tiles.Cells) {
			best, tiles, ok = r, t, true
		}
	}
	return best, tiles, ok
}

// number numbers the bands between those of n lines that are ruled from end to end.
func number(n, length int, ruled func(line, i int) bool) []int {
	bands, band := make([]int, n), -1
	for line := range bands {
		i := 0
		for i < length && ruled(line, i) {
			i++
		}
		if bands[line] = -1; i < length {
			band += count(line == 0 || bands[line-1] < 0)
			bands[line] = band
		}
	}
	return bands
}

// visit calls f for each cell of a tile.
func (r ruling) visit(f func(x, y, column, row int)) {
	for y, row := range r.rows {
		for x, column := range r.columns {
			if row >= 0 && column >= 0 {
				f(x, y, column, row)
			}
		}
	}
}

// shrink returns a cell for each tile, and whether each has one colour.
func (r ruling) shrink(g grid.Grid) (grid.Grid, bool) {
	tiles := grid.New(slices.Max(r.columns)+1, slices.Max(r.rows)+1)
	r.visit(func(x, y, column, row int) { tiles.Set(column, row, g.At(x, y)) })
	return tiles, r.repaint(g, tiles).Equal(g)
}

func (r ruling) repaint(g, tiles grid.Grid) grid.Grid {
	out := g.Clone()
	r.visit(func(x, y, column, row int) { out.Set(x, y, tiles.At(column, row)) })
	return out
}

// Apply implements grid.Rule.
func (t tiled) Apply(g grid.Grid) (grid.Grid, bool) {
	r, tiles, ok := rulingOf(g)
	if !ok {
		return g, false
	}
	tiles, _ = t.rule.Apply(tiles)
	return r.repaint(g, tiles), true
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
		out, _ := r.shrink(e.Output)
		if !r.repaint(e.Input, out).Equal(e.Output) {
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

func parseTiled(word string) (grid.Rule, error) {
	text, ok := strings.CutPrefix(word, tiledPrefix)
	if !ok {
		return nil, nil
	}
	r, err := parseRule(word, text)
	if err != nil {
		return nil, err
	}
	return tiled{r}, nil
}
