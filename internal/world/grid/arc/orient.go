package arc

import (
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// orientations are the arguments of orient: ways to choose the pose of an input, by name.
var orientations = func() map[string]func(grid.Grid) mapping {
	transposeIf := func(test func(grid.Grid) bool) func(grid.Grid) mapping {
		return func(g grid.Grid) mapping {
			if test(g) {
				return posed(grid.Transpose)
			}
			return identity
		}
	}
	all := map[string]func(grid.Grid) mapping{
		"tall":  transposeIf(func(g grid.Grid) bool { return g.W > g.H }),
		"grain": transposeIf(func(g grid.Grid) bool { return stripiness(g) > 0 }),
		"long": transposeIf(func(g grid.Grid) bool {
			m := foregroundMoments(g)
			return m.varianceX > m.varianceY
		}),
		"ink": func(g grid.Grid) mapping {
			return facing(foregroundMoments(g), momentsOf(g, func(int) bool { return true }))
		},
		"rarest": func(g grid.Grid) mapping { return facingColour(g, grid.Rarest.In(g)) },
	}
	for c := range uint8(grid.Colours) {
		all[strconv.Itoa(int(c))] = func(g grid.Grid) mapping { return facingColour(g, c) }
	}
	return all
}()

// stripiness is from -1, if colours change only along rows (vertical stripes), to 1 for horizontal stripes.
func stripiness(g grid.Grid) float64 {
	var horizontal, vertical float64
	for i, c := range g.Cells {
		if i >= g.W && c != g.Cells[i-g.W] {
			horizontal++
		}
		if i%g.W > 0 && c != g.Cells[i-1] {
			vertical++
		}
	}
	return (horizontal - vertical) / max(horizontal+vertical, 1)
}

// moments are the number of some cells, and the mean and variance of their coordinates.
type moments struct{ n, x, y, varianceX, varianceY float64 }

// momentsOf measures the cells whose indices pass a test.
func momentsOf(g grid.Grid, counts func(i int) bool) (m moments) {
	for i := range g.Cells {
		if counts(i) {
			x, y := float64(i%g.W), float64(i/g.W)
			m = moments{m.n + 1, m.x + x, m.y + y, m.varianceX + x*x, m.varianceY + y*y}
		}
	}
	n := max(m.n, 1)
	return moments{m.n, m.x / n, m.y / n, (m.varianceX*n - m.x*m.x) / (n * n), (m.varianceY*n - m.y*m.y) / (n * n)}
}

func foregroundMoments(g grid.Grid) moments {
	background := grid.Commonest.In(g)
	return momentsOf(g, func(i int) bool { return g.Cells[i] != background })
}

// facing returns the pose in which the centre of m lies below that of from, and not to its left.
func facing(m, from moments) mapping {
	dx, dy := m.x-from.x, m.y-from.y
	switch {
	case m.n == 0:
		return identity
	case math.Abs(dx) > math.Abs(dy):
		return posed(grid.Transpose | grid.Flips(dy < 0, dx < 0))
	}
	return posed(grid.Flips(dx < 0, dy < 0))
}

func facingColour(g grid.Grid, colour uint8) mapping {
	return facing(momentsOf(g, func(i int) bool { return g.Cells[i] == colour }), foregroundMoments(g))
}
