package arc

import (
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// orientations are the ways to turn an input, by name.
var orientations = func() map[string]func(grid.Grid) change {
	transposeIf := func(test func(grid.Grid) bool) func(grid.Grid) change {
		return func(g grid.Grid) change {
			if test(g) {
				return posed(grid.Transpose)
			}
			return noChange
		}
	}
	all := map[string]func(grid.Grid) change{
		"tall":  transposeIf(func(g grid.Grid) bool { return g.W > g.H }),
		"grain": transposeIf(func(g grid.Grid) bool { return grain(g) > 0 }),
		"long": transposeIf(func(g grid.Grid) bool {
			m := inkOf(g)
			return m.spreadX > m.spreadY
		}),
		"ink": func(g grid.Grid) change {
			return facing(inkOf(g), massOf(g, func(int) bool { return true }))
		},
		"rarest": func(g grid.Grid) change { return facingColour(g, grid.Rarest.In(g)) },
	}
	for c := range uint8(grid.Colours) {
		all[strconv.Itoa(int(c))] = func(g grid.Grid) change { return facingColour(g, c) }
	}
	return all
}()

// grain is from -1 for upright stripes to 1 for level ones.
func grain(g grid.Grid) float64 {
	var level, upright float64
	for i, c := range g.Cells {
		if i >= g.W && c != g.Cells[i-g.W] {
			level++
		}
		if i%g.W > 0 && c != g.Cells[i-1] {
			upright++
		}
	}
	return (level - upright) / max(level+upright, 1)
}

// A mass is the number, centre and variance of some cells.
type mass struct{ n, x, y, spreadX, spreadY float64 }

func massOf(g grid.Grid, counts func(i int) bool) (m mass) {
	for i := range g.Cells {
		if counts(i) {
			x, y := float64(i%g.W), float64(i/g.W)
			m = mass{m.n + 1, m.x + x, m.y + y, m.spreadX + x*x, m.spreadY + y*y}
		}
	}
	n := max(m.n, 1)
	return mass{m.n, m.x / n, m.y / n, (m.spreadX*n - m.x*m.x) / (n * n), (m.spreadY*n - m.y*m.y) / (n * n)}
}

func inkOf(g grid.Grid) mass {
	background := grid.Commonest.In(g)
	return massOf(g, func(i int) bool { return g.Cells[i] != background })
}

// facing puts one mass below another, and not to its left.
func facing(m, from mass) change {
	dx, dy := m.x-from.x, m.y-from.y
	switch {
	case m.n == 0:
		return noChange
	case math.Abs(dx) > math.Abs(dy):
		return posed(grid.Transpose | grid.Flips(dy < 0, dx < 0))
	}
	return posed(grid.Flips(dx < 0, dy < 0))
}

func facingColour(g grid.Grid, colour uint8) change {
	return facing(massOf(g, func(i int) bool { return g.Cells[i] == colour }), inkOf(g))
}
