package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A tile is what a mosaic or fractal puts in one place: the grid in a pose, its negative, or a block of one colour.
type tile uint8

const (
	negativeTile = tile(grid.Poses)
	blankTile    = negativeTile + 1 // plus the grid.Role of its colour
)

var tileNames = slices.Concat(poseNames, []string{"negative"}, roleNames[:grid.Commonest+1])

func (t *tile) describe(s *syntax) { enum(s, t, tileNames) }

func (t tile) of(g grid.Grid) grid.Grid {
	switch {
	case t < negativeTile:
		return grid.Pose(t).Of(g)
	case t == negativeTile:
		return negative(g)
	}
	return grid.Filled(g.W, g.H, grid.Role(t-blankTile).In(g))
}

// A mosaic lays copies of the grid side by side, repeating a pattern of tiles.
type mosaic struct {
	copies  size
	pattern [][]tile
}

func (m *mosaic) describe(s *syntax) {
	s.text("mosaic:")
	m.copies.describe(s)
	s.text(":")
	list(s, &m.pattern, "/", func(row *[]tile, s *syntax) { list(s, row, ".", (*tile).describe) })
}

func (m *mosaic) Cost() float64 {
	cost := 1 + m.copies.cost()
	for _, t := range slices.Concat(m.pattern...) {
		cost += grid.CostIf(t != 0, 0.25)
	}
	return cost
}

func (m *mosaic) Apply(g grid.Grid) (grid.Grid, bool) {
	made := make([]grid.Grid, len(tileNames))
	for _, t := range slices.Concat(m.pattern...) {
		if made[t].W == 0 {
			made[t] = t.of(g)
		}
		if !grid.SameSize(made[t], g) {
			return g, false
		}
	}
	return grid.Draw(g.W*m.copies.w.in(g), g.H*m.copies.h.in(g), func(x, y int) uint8 {
		row := m.pattern[y/g.H%len(m.pattern)]
		return made[row[x/g.W%len(row)]].At(x%g.W, y%g.H)
	})
}

// nearestPattern returns the pattern of w×h tiles that, repeated, best matches the outputs.
func (c *collector) nearestPattern(w, h int) [][]tile {
	wrong := make([][]int, w*h)
	for i := range wrong {
		wrong[i] = make([]int, len(tileNames))
	}
	for _, e := range c.examples {
		in := e.Input
		for t := range tile(len(tileNames)) {
			if c.stopped() {
				break
			}
			made := t.of(in)
			for at := range grid.Points(image.Rect(0, 0, e.Output.W/in.W, e.Output.H/in.H)) {
				n := len(in.Cells) + 1
				if want, _ := e.Output.Crop(in.Bounds().Add(image.Pt(at.X*in.W, at.Y*in.H))); grid.SameSize(made, in) {
					n = grid.Differences(made, want)
				}
				// Penalise a block of one colour unless it is exact: it leaves a later rule nothing to work from.
				wrong[at.Y%h*w+at.X%w][t] += n + grid.OneIf(n > 0 && t >= blankTile)*len(in.Cells)
			}
		}
	}
	pattern := make([][]tile, h)
	for i, n := range wrong {
		pattern[i/w] = append(pattern[i/w], tile(slices.Index(n, slices.Min(n))))
	}
	return pattern
}

// A fractal replaces each cell of a colour with one tile, and every other cell with another.
type fractal struct {
	colour  grid.Role
	on, off tile
}

func (f *fractal) describe(s *syntax) {
	s.text("fractal:")
	s.role(&f.colour)
	s.text("=")
	f.on.describe(s)
	s.text(":else=")
	f.off.describe(s)
}

func (f *fractal) Cost() float64 { return 2 }

func (f *fractal) Apply(g grid.Grid) (grid.Grid, bool) {
	colour, tiles := f.colour.In(g), [2]grid.Grid{f.off.of(g), f.on.of(g)}
	if !grid.SameSize(tiles[0], g) || !grid.SameSize(tiles[1], g) {
		return g, false
	}
	return grid.Draw(g.W*g.W, g.H*g.H, func(x, y int) uint8 { return tiles[grid.OneIf(g.At(x/g.W, y/g.H) == colour)].At(x%g.W, y%g.H) })
}

func induceMosaic(c *collector) {
	if c.sameSize {
		return
	}
	const maxTiles = 25 // in a pattern that does not repeat
	for _, copies := range c.sizes(ratio) {
		c.try(&mosaic{copies, [][]tile{{0}}})
		c.try(&mosaic{copies, c.nearestPattern(2, 2)})
		if copies.w.measure == constant && copies.h.measure == constant && copies.w.n*copies.h.n <= maxTiles {
			c.try(&mosaic{copies, c.nearestPattern(copies.w.n, copies.h.n)})
		}
	}
	if !c.all(func(in, out grid.Grid) bool { return out.W == in.W*in.W && out.H == in.H*in.H }) {
		return
	}
	first := c.examples[0].Output
	others := []tile{blankTile + tile(grid.Commonest), blankTile + tile(grid.Commonest.In(first)), blankTile + tile(grid.Second.In(first))}
	for _, colour := range append(c.sharedColours(), grid.Commonest, grid.Second, grid.Rarest) {
		for _, t := range []tile{0, negativeTile} {
			for _, other := range append(others, negativeTile-t) {
				c.try(&fractal{colour, t, other})
				c.try(&fractal{colour, other, t})
			}
		}
	}
}

// negative swaps the two commonest colours.
func negative(g grid.Grid) grid.Grid {
	a, b, to := grid.Commonest.In(g), grid.Second.In(g), grid.IdentityMap()
	to[a], to[b] = b, a
	return g.Mapped(to)
}
