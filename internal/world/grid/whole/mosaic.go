package whole

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// A tile is what a mosaic or fractal puts in one place: the grid in a pose, its negative, or a block of one colour.
type tile uint8

const (
	negativeTile = tile(grid.Poses) // the two commonest colours are swapped; no search proposes it
	blankTile    = negativeTile + 1 // plus the grid.Role of its colour
)

var tileNames = slices.Concat(syntax.Poses, []string{"negative"}, syntax.Roles[:grid.Commonest+1])

func readTile(r *syntax.Reader) tile { return tile(r.Index(tileNames...)) }

func (t tile) String() string { return tileNames[t] }

func (t tile) phrase() string {
	if t >= blankTile {
		return "a block of " + rolePhrase(grid.Role(t-blankTile))
	}
	return "the grid" + []string{
		"", " mirrored", " upside down", " turned half round", " transposed", " turned right", " turned left",
		" mirrored in its rising diagonal", " with its two commonest colours swapped",
	}[t]
}

func (t tile) of(g grid.Grid) grid.Grid {
	switch {
	case t < negativeTile:
		return grid.Pose(t).Of(g)
	case t == negativeTile:
		a, b, to := grid.Commonest.In(g), grid.Second.In(g), grid.IdentityMap()
		to[a], to[b] = b, a
		return g.Mapped(to)
	}
	return grid.Filled(g.W, g.H, grid.Role(t-blankTile).In(g))
}

// lay draws w×h tiles of a grid, each of which is one of those used. It fails if any of those has another size.
func lay(g grid.Grid, w, h int, used []tile, at func(x, y int) tile) (grid.Grid, bool) {
	made := make([]grid.Grid, len(tileNames))
	for _, t := range used {
		if made[t].W == 0 {
			made[t] = t.of(g)
		}
		if !grid.SameSize(made[t], g) {
			return g, false
		}
	}
	return grid.Draw(w*g.W, h*g.H, func(x, y int) uint8 { return made[at(x/g.W, y/g.H)].At(x%g.W, y%g.H) })
}

// readMosaic reads a number of copies, and a pattern of tiles that repeats over them.
func readMosaic(r *syntax.Reader) rule {
	copies, pattern := readSize(r), syntax.Rows(r.After(":"), readTile)
	tiles := slices.Concat(pattern...)
	apply := func(g grid.Grid) (grid.Grid, bool) {
		w, h := copies.in(g)
		return lay(g, w, h, tiles, func(x, y int) tile { return cyclic(cyclic(pattern, y), x) })
	}
	changed := len(slices.DeleteFunc(slices.Clone(tiles), func(t tile) bool { return t == tile(grid.Same) }))
	rows := syntax.Join(pattern, "; below that, ", func(row []tile) string { return syntax.Join(row, ", then ", tile.phrase) })
	return rule{transform: apply, cost: 1 + copies.cost() + times(changed, 0.25), phrases: []string{copies.phrase(), grid.If(changed > 0, ": "+rows, "")}}
}

// cyclic returns item i of a list that repeats for ever.
func cyclic[T any](items []T, i int) T { return items[i%len(items)] }

func induceMosaic(c *collector) {
	const maxTiles = 25 // in a pattern that does not repeat
	period := func(copies quantity) int { return grid.If(copies.measure == nil, min(copies.n, 2), 2) }
	for _, copies := range c.sizes(ratio) {
		c.try("%v:same", copies)
		c.try("%v:%s", copies, c.nearestPattern(period(copies.w), period(copies.h)))
		if copies.w.measure == nil && copies.h.measure == nil && copies.w.n*copies.h.n <= maxTiles {
			c.try("%v:%s", copies, c.nearestPattern(copies.w.n, copies.h.n))
		}
	}
}

// nearestPattern returns the text of the pattern of w×h tiles that, repeated, best matches the outputs.
func (c *collector) nearestPattern(w, h int) string {
	wrong := make([][]int, w*h)
	for i := range wrong {
		wrong[i] = make([]int, len(tileNames))
		wrong[i][negativeTile] = math.MaxInt32
	}
	for _, e := range c.Examples {
		in := e.Input
		for t := tile(0); int(t) < len(tileNames) && !c.meter.Done(); t++ {
			c.meter.Charge(5 * len(e.Output.Cells))
			made := t.of(in)
			for at := range grid.Points(image.Rect(0, 0, e.Output.W/in.W, e.Output.H/in.H)) {
				n := len(in.Cells) + 1
				if want, _ := e.Output.Crop(in.Bounds().Add(image.Pt(at.X*in.W, at.Y*in.H))); grid.SameSize(made, in) {
					n = grid.Differences(made, want)
				}
				// Penalise a block of one colour unless it is exact: it leaves a later rule nothing to work from.
				wrong[at.Y%h*w+at.X%w][t] += n + grid.If(n > 0 && t >= blankTile, len(in.Cells), 0)
			}
		}
	}
	nearest := func(n []int) string { return tileNames[slices.Index(n, slices.Min(n))] }
	return syntax.Join(slices.Collect(slices.Chunk(wrong, w)), "/", func(row [][]int) string { return syntax.Join(row, ".", nearest) })
}

func readFractal(r *syntax.Reader) rule {
	role, on, off := r.Role(), readTile(r.After("=")), readTile(r.After(":else="))
	apply := func(g grid.Grid) (grid.Grid, bool) {
		colour := role.In(g)
		return lay(g, g.W, g.H, []tile{on, off}, func(x, y int) tile { return grid.If(g.At(x, y) == colour, on, off) })
	}
	return rule{transform: apply, cost: 2, phrases: []string{rolePhrase(role), on.phrase(), off.phrase()}}
}

func induceFractal(c *collector) {
	if c.sameSize || !c.all(func(in, out grid.Grid) bool { return out.W == in.W*in.W && out.H == in.H*in.H }) {
		return
	}
	first := c.Examples[0].Output
	for _, colour := range append(c.sharedColours(), grid.Commonest, grid.Second, grid.Rarest) {
		for _, blank := range []any{"commonest", grid.Commonest.In(first), grid.Second.In(first)} {
			c.try("%s=same:else=%v", syntax.Roles[colour], blank)
			c.try("%s=%v:else=same", syntax.Roles[colour], blank)
		}
	}
}
