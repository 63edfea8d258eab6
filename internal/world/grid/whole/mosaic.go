package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A tile is a pose of the grid, its negative, or a blank of one colour.
type tile uint8

const (
	negativeTile = tile(grid.Poses)
	blankTile    = negativeTile + 1 // plus the role
)

var tileNames = slices.Concat(poseNames, []string{"negative"}, roleNames[:grid.Commonest+1])

func (t *tile) spell(s *speller) { choice(s, t, tileNames) }

func (t tile) of(g grid.Grid) grid.Grid {
	switch {
	case t < negativeTile:
		return grid.Pose(t).Of(g)
	case t == negativeTile:
		return negative(g)
	}
	return grid.Plain(g.W, g.H, grid.Role(t-blankTile).In(g))
}

// A mosaic lays copies of the grid side by side, repeating a pattern of tiles.
type mosaic struct {
	copies  size
	pattern [][]tile
}

func (m *mosaic) spell(s *speller) {
	s.text("mosaic:")
	m.copies.spell(s)
	s.text(":")
	list(s, &m.pattern, "/", func(row *[]tile, s *speller) { list(s, row, ".", (*tile).spell) })
}

func (m *mosaic) Cost() float64 {
	cost := 1 + m.copies.cost()
	for _, t := range slices.Concat(m.pattern...) {
		cost += 0.25 * float64(count(t != 0))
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

// nearestPattern chooses the tile that best fits each place of a pattern that repeats every w×h tiles.
func (c *contest) nearestPattern(w, h int) [][]tile {
	wrong := make([][]int, w*h)
	for i := range wrong {
		wrong[i] = make([]int, len(tileNames))
	}
	for _, e := range c.examples {
		in := e.Input
		for t := range tile(len(tileNames)) {
			if c.over() {
				break
			}
			made := t.of(in)
			for y := range e.Output.H / in.H {
				for x := range e.Output.W / in.W {
					n := len(in.Cells) + 1
					if want, _ := e.Output.Crop(in.Bounds().Add(image.Pt(x*in.W, y*in.H))); grid.SameSize(made, in) {
						n = grid.Differences(made, want)
					}
					// A blank that is not exact would throw away what a later rule needs.
					wrong[y%h*w+x%w][t] += n + count(n > 0 && t >= blankTile)*len(in.Cells)
				}
			}
		}
	}
	pattern := make([][]tile, h)
	for i, n := range wrong {
		pattern[i/w] = append(pattern[i/w], tile(slices.Index(n, slices.Min(n))))
	}
	return pattern
}

// A fractal puts one tile in place of each cell of a colour, and another in place of the rest.
type fractal struct {
	colour     grid.Role
	there, off tile
}

func (f *fractal) spell(s *speller) {
	s.text("fractal:")
	s.role(&f.colour)
	s.text("=")
	f.there.spell(s)
	s.text(":else=")
	f.off.spell(s)
}

func (f *fractal) Cost() float64 { return 2 }

func (f *fractal) Apply(g grid.Grid) (grid.Grid, bool) {
	colour, tiles := f.colour.In(g), [2]grid.Grid{f.off.of(g), f.there.of(g)}
	if !grid.SameSize(tiles[0], g) || !grid.SameSize(tiles[1], g) {
		return g, false
	}
	return grid.Draw(g.W*g.W, g.H*g.H, func(x, y int) uint8 { return tiles[count(g.At(x/g.W, y/g.H) == colour)].At(x%g.W, y%g.H) })
}

func induceMosaic(c *contest) {
	if c.sameSize {
		return
	}
	for _, copies := range c.sizes(ratio) {
		c.try(&mosaic{copies, [][]tile{{0}}})
		c.try(&mosaic{copies, c.nearestPattern(2, 2)})
		if copies.w.measure == constant && copies.h.measure == constant && copies.w.n*copies.h.n <= 25 {
			c.try(&mosaic{copies, c.nearestPattern(copies.w.n, copies.h.n)})
		}
	}
	if !c.all(func(in, out grid.Grid) bool { return out.W == in.W*in.W && out.H == in.H*in.H }) {
		return
	}
	first := c.examples[0].Output
	others := []tile{blankTile + tile(grid.Commonest), blankTile + tile(grid.Commonest.In(first)), blankTile + tile(grid.Second.In(first))}
	for _, colour := range append(c.shared(), grid.Commonest, grid.Second, grid.Rarest) {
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
	a, b, to := grid.Commonest.In(g), grid.Second.In(g), grid.SameColours()
	to[a], to[b] = b, a
	return g.Mapped(to)
}
