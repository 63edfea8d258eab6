package local

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// inRole gives every cell the colour that has a role in the grid.
func inRole(role grid.Role) featureFunc {
	return func(sc *scene, _ image.Point) plane { return sc.everywhere(1 << role.In(sc.Grid)) }
}

func cornerColour(sc *scene, d image.Point) plane {
	return sc.everywhere(sc.colour(max(d.X, 0)*(sc.W-1), max(d.Y, 0)*(sc.H-1)))
}

func edgeColour(sc *scene, d image.Point) plane {
	return sc.each(func(x, y int) uint16 {
		return sc.colour(min(max(x+d.X*sc.W, 0), sc.W-1), min(max(y+d.Y*sc.H, 0), sc.H-1))
	})
}

// shifted gives the colour n steps away in a direction. Beyond the edges, that is the background.
func shifted(n int) featureFunc {
	return func(sc *scene, d image.Point) plane {
		return sc.each(func(x, y int) uint16 { return cmp.Or(sc.colour(x+n*d.X, y+n*d.Y), 1<<sc.background) })
	}
}

// neighbours tallies the cells at some steps from each cell.
func neighbours(steps []image.Point, value tally) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		var counts grid.Histogram
		return sc.each(func(x, y int) uint16 {
			clear(counts[:])
			for _, d := range steps {
				if sc.Has(x+d.X, y+d.Y) {
					counts[sc.At(x+d.X, y+d.Y)]++
				}
			}
			return value(&counts, sc.At(x, y), sc.background)
		})
	}
}

// line tallies the whole line through each cell.
func line(value tally) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p, counts := make(plane, len(sc.Cells)), grid.Histogram{}
		piece.Piece{Grid: sc.Grid}.Lines(d, func(cells []int) {
			counts = grid.Region{Cells: cells}.Histogram(sc.Grid)
			p.fill(cells, value(&counts, grid.None, sc.background))
		})
		return p
	}
}

func (p plane) fill(cells []int, set uint16) {
	for _, i := range cells {
		p[i] = set
	}
}

// lineRank ranks the lines that have any foreground by how much they have.
func lineRank(sc *scene, d image.Point) plane {
	p := line(func(n *grid.Histogram, _, background uint8) uint16 { return uint16(n.Total() - n[background]) })(sc, d)
	greatest := slices.Max(p)
	smallest := greatest
	for _, n := range p {
		smallest = min(smallest, cmp.Or(n, smallest))
	}
	for i, n := range p {
		p[i] = min(n, 1) * rank(int(n), int(greatest), int(smallest))
	}
	return p
}

// sweep computes a plane by recurrence along a direction. Value is given a cell's colour, and the colour and value of
// the cell one step ahead. A cell with none ahead gets 0.
func sweep(value func(here, ahead, background uint8, further uint16) uint16) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p, jump := make(plane, len(sc.Cells)), d.Y*sc.W+d.X
		for row := range sc.H {
			for column := range sc.W {
				x, y := column, row
				if jump > 0 {
					x, y = sc.W-1-x, sc.H-1-y
				}
				if i := y*sc.W + x; sc.Has(x+d.X, y+d.Y) {
					p[i] = value(sc.Cells[i], sc.Cells[i+jump], sc.background, p[i+jump])
				}
			}
		}
		return p
	}
}

// These give colours in a direction: the first foreground, the first that is not the cell's own, the first that is
// both, the last foreground, and all.
var (
	sees = sweep(func(_, ahead, background uint8, further uint16) uint16 {
		return grid.If(ahead == background, further, 1<<ahead)
	})
	meets    = sweep(func(here, ahead, _ uint8, further uint16) uint16 { return grid.If(ahead == here, further, 1<<ahead) })
	meetsInk = sweep(func(here, ahead, background uint8, further uint16) uint16 {
		return grid.If(ahead == here || ahead == background, further, 1<<ahead)
	})
	lastInk = sweep(func(_, ahead, background uint8, further uint16) uint16 {
		return grid.If(further != 0 || ahead == background, further, 1<<ahead)
	})
	ray = sweep(func(_, ahead, _ uint8, further uint16) uint16 { return further | 1<<ahead })
)

// These give plain numbers, not sets. In a direction, they count the steps to the first foreground (0 if there is none),
// the next cells that have the cell's colour, and the runs of foreground.
var (
	stepsToInk = sweep(func(_, ahead, background uint8, further uint16) uint16 {
		return grid.If(ahead == background, further+min(further, 1), 1)
	})
	runAhead  = sweep(func(here, ahead, _ uint8, further uint16) uint16 { return grid.If(here == ahead, further+1, 0) })
	inkedRuns = sweep(func(here, ahead, background uint8, further uint16) uint16 {
		return grid.If(ahead == background || ahead == here, further, further+1)
	})
)

// counted makes a feature of plain numbers, with [numbers].
func counted(count featureFunc, period uint16) featureFunc {
	return func(sc *scene, d image.Point) plane { return numbers(count(sc, d), period) }
}

// gap gives the steps to the first foreground in a direction, if there is any, modulo a period unless that is 0.
func gap(period uint16) featureFunc {
	return func(sc *scene, d image.Point) plane {
		steps := stepsToInk(sc, d)
		p := numbers(slices.Clone(steps), period)
		for i, n := range steps {
			p[i] *= min(n, 1)
		}
		return p
	}
}

// seen gives the value that another feature has at the first foreground cell in a direction.
func seen(other featureFunc) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p, values := stepsToInk(sc, d), other(sc, d)
		for i, n := range p {
			p[i] = min(n, 1) * values[i+int(n)*(d.Y*sc.W+d.X)]
		}
		return p
	}
}

// bothWays joins a feature's values in a direction and in the opposite one.
func bothWays(f featureFunc, join func(a, b uint16) uint16) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p := f(sc, d)
		for i, back := range f(sc, d.Mul(-1)) {
			p[i] = join(p[i], back)
		}
		return p
	}
}

// nearestInk gives each cell the colours of the nearest foreground, and its distance in steps as a plain number.
func (sc *scene) nearestInk(steps []image.Point) (colours, distances plane) {
	colours, distances = make(plane, len(sc.Cells)), make(plane, len(sc.Cells))
	queue := make([]int, 0, len(sc.Cells))
	for i, colour := range sc.Cells {
		if colour != sc.background {
			colours[i], queue = 1<<colour, append(queue, i)
		}
	}
	for next := 0; next < len(queue); next++ {
		i, at := queue[next], sc.Point(queue[next])
		for _, d := range steps {
			if j := i + d.Y*sc.W + d.X; sc.Has(at.X+d.X, at.Y+d.Y) {
				if colours[j] == 0 {
					distances[j], queue = distances[i]+1, append(queue, j)
				}
				if distances[j] == distances[i]+1 {
					colours[j] |= colours[i]
				}
			}
		}
	}
	return colours, distances
}

func distance(steps []image.Point, period uint16) featureFunc {
	return func(sc *scene, _ image.Point) plane {
		_, p := sc.nearestInk(steps)
		return numbers(p, period)
	}
}

// widest gives 1 in the largest rectangle of background, and 0 elsewhere.
func widest(sc *scene, _ image.Point) plane {
	box := sc.LargestBox(1<<sc.background, true)
	return sc.each(func(x, y int) uint16 { return bit(grid.OneIf(image.Pt(x, y).In(box))) })
}

// solidSquares gives the side, up to 4, of the largest square of one colour that holds the cell.
func solidSquares(sc *scene, _ image.Point) plane {
	ending, p := make([]int, len(sc.Cells)), make(plane, len(sc.Cells))
	for i, colour := range sc.Cells {
		side := 1
		if up := i - sc.W; i%sc.W > 0 && up > 0 && sc.Cells[i-1] == colour && sc.Cells[up] == colour && sc.Cells[up-1] == colour {
			side = min(4, 1+min(ending[i-1], ending[up], ending[up-1]))
		}
		ending[i] = side
		for y := range side {
			for x := range side {
				p[i-y*sc.W-x] = max(p[i-y*sc.W-x], bit(side))
			}
		}
	}
	return p
}

// reflected mirrors each foreground cell in the first other foreground colour in a direction, and gives its colour to
// the cell where it lands. The mirror is the near side of that obstacle's first cell if depth is 0, and its centre if
// depth is 1.
func reflected(depth int) featureFunc {
	return func(sc *scene, d image.Point) plane {
		p, jump := make(plane, len(sc.Cells)), d.Y*sc.W+d.X
		for i, colour := range sc.Cells {
			if colour == sc.background {
				continue
			}
			x, y, n := i%sc.W, i/sc.W, 1
			for sc.Has(x+n*d.X, y+n*d.Y) && (sc.Cells[i+n*jump] == colour || sc.Cells[i+n*jump] == sc.background) {
				n++
			}
			n = 2*n - 1 + depth
			if sc.Has(x+n*d.X, y+n*d.Y) {
				p[i+n*jump] |= 1 << colour
			}
		}
		return p
	}
}
