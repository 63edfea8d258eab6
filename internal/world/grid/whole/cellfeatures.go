package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// shifted gives the colour n steps away in a direction. Beyond the edges, that is the background.
func shifted(n int) featureFunc {
	return func(v *featureCache, d image.Point) plane {
		return v.each(func(x, y int) uint16 { return cmp.Or(v.colour(x+n*d.X, y+n*d.Y), 1<<v.background) })
	}
}

func cornerColour(v *featureCache, d image.Point) plane {
	return v.everywhere(v.colour((v.W-1)*grid.OneIf(d.X > 0), (v.H-1)*grid.OneIf(d.Y > 0)))
}

// neighbours gives each cell a value computed from its own colour and the colours of its neighbours.
func neighbours(steps []image.Point, value func(v *featureCache, own uint8, counts *grid.Histogram) uint16) featureFunc {
	return func(v *featureCache, _ image.Point) plane {
		var counts grid.Histogram
		return v.each(func(x, y int) uint16 {
			clear(counts[:])
			for _, d := range steps {
				if v.Has(x+d.X, y+d.Y) {
					counts[v.At(x+d.X, y+d.Y)]++
				}
			}
			return value(v, v.At(x, y), &counts)
		})
	}
}

// These are values for neighbours: the colours among them, how many have the cell's colour, and how many are foreground.
func colourSet(_ *featureCache, _ uint8, n *grid.Histogram) uint16   { return n.Palette() }
func sameCount(_ *featureCache, own uint8, n *grid.Histogram) uint16 { return bit(n[own]) }
func foregroundCount(v *featureCache, _ uint8, n *grid.Histogram) uint16 {
	return bit(n.Total() - n[v.background])
}

// solidSquares gives the side, up to 4, of the largest square of one colour that holds the cell.
func solidSquares(v *featureCache, _ image.Point) plane {
	ending, p := make([]int, len(v.Cells)), make(plane, len(v.Cells))
	for i, colour := range v.Cells {
		side := 1
		if up := i - v.W; i%v.W > 0 && up > 0 && v.Cells[i-1] == colour && v.Cells[up] == colour && v.Cells[up-1] == colour {
			side = min(4, 1+min(ending[i-1], ending[up], ending[up-1]))
		}
		ending[i] = side
		for y := range side {
			for x := range side {
				p[i-y*v.W-x] = max(p[i-y*v.W-x], bit(side))
			}
		}
	}
	return p
}

// sees gives the first foreground colour in a direction.
func sees(v *featureCache, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead == v.background {
			return further
		}
		return 1 << ahead
	})
}

// meets gives the first colour in a direction that is not the cell's own.
func meets(v *featureCache, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here {
			return further
		}
		return 1 << ahead
	})
}

// lastForeground gives the furthest foreground colour in a direction.
func lastForeground(v *featureCache, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if further != 0 {
			return further
		}
		return 1 << ahead & v.foregroundColours()
	})
}

func edgeColour(v *featureCache, d image.Point) plane {
	return v.each(func(x, y int) uint16 { return v.colour(min(max(x+d.X*v.W, 0), v.W-1), min(max(y+d.Y*v.H, 0), v.H-1)) })
}

// ray gives all the colours in a direction.
func ray(v *featureCache, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 { return further | 1<<ahead })
}

// gap gives the steps to the first foreground in a direction, if there is any, modulo a period unless that is 0.
func gap(period uint16) featureFunc {
	return func(v *featureCache, d image.Point) plane {
		p := v.gaps(d)
		sets := numbers(slices.Clone(p), period)
		for i, n := range p {
			sets[i] *= min(n, 1)
		}
		return sets
	}
}

// runAhead counts the next cells in a direction that have the cell's colour, as plain numbers.
func runAhead(v *featureCache, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		return (further + 1) * uint16(grid.OneIf(here == ahead))
	})
}

func run(v *featureCache, d image.Point) plane { return numbers(runAhead(v, d), 0) }

// runLength gives the length of the run of one colour that the cell is part of, along a direction.
func runLength(v *featureCache, d image.Point) plane {
	p := runAhead(v, d)
	for i, n := range runAhead(v, d.Mul(-1)) {
		p[i] += n + 1
	}
	return numbers(p, 0)
}

// seenBothWays gives the first foreground colour in a direction, if the opposite direction has the same.
func seenBothWays(v *featureCache, d image.Point) plane {
	p := sees(v, d)
	for i, set := range sees(v, d.Mul(-1)) {
		p[i] &= set
	}
	return p
}

// line gives each cell a value computed from the colours of the whole line through it.
func line(value func(*featureCache, grid.Histogram) uint16) featureFunc {
	return func(v *featureCache, d image.Point) plane {
		p := make(plane, len(v.Cells))
		for start := range grid.Points(v.Bounds()) {
			if v.Has(start.X-d.X, start.Y-d.Y) {
				continue
			}
			var counts grid.Histogram
			for q := start; v.Has(q.X, q.Y); q = q.Add(d) {
				counts[v.At(q.X, q.Y)]++
			}
			set := value(v, counts)
			for q := start; v.Has(q.X, q.Y); q = q.Add(d) {
				p[q.Y*v.W+q.X] = set
			}
		}
		return p
	}
}

// rank gives the value 0 if n is the greatest, 1 if it is the smallest, and otherwise 2.
func rank(n, greatest, smallest int) uint16 {
	return bit(grid.OneIf(n != greatest) * (1 + grid.OneIf(n != smallest)))
}

// lineRank ranks the lines that have any foreground by how much they have.
func lineRank(v *featureCache, d image.Point) plane {
	p := line(func(v *featureCache, n grid.Histogram) uint16 { return uint16(n.Total() - n[v.background]) })(v, d)
	greatest := slices.Max(p)
	smallest := greatest
	for _, n := range p {
		if n > 0 {
			smallest = min(smallest, n)
		}
	}
	for i, n := range p {
		p[i] = min(n, 1) * rank(int(n), int(greatest), int(smallest))
	}
	return p
}

func distance(steps []image.Point, period uint16) featureFunc {
	return func(v *featureCache, _ image.Point) plane {
		_, p := v.nearest(steps)
		return numbers(p, period)
	}
}

// toEdge counts the cells beyond (x, y) along a row or column, in direction d, on a grid of w×h.
func toEdge(x, y, w, h int, d image.Point) int {
	return max(d.X*(w-1), 0) + max(d.Y*(h-1), 0) - d.X*x - d.Y*y
}

// mirrored gives the colour of the cell's mirror image along a direction or, with no direction, through the centre. It
// mirrors within the whole grid or, if a segmentation is given, within the box of each region.
func mirrored(within []segmentation) featureFunc {
	return func(v *featureCache, d image.Point) plane {
		regions := []grid.Region{{Box: v.Bounds()}}
		for _, k := range within {
			regions = v.regionsOf(k)
		}
		way := map[image.Point]grid.Pose{{}: grid.HalfTurn, {0, -1}: grid.FlipY, {1, 0}: grid.FlipX, {1, -1}: grid.Transpose, {1, 1}: grid.Antitranspose}[d]
		p := make(plane, len(v.Cells))
		for _, r := range regions {
			if move, exact := way.About(grid.DoubledCentre(r.Box)); exact {
				for at := range grid.Points(r.Box) {
					q := move.Move(at)
					p[at.Y*v.W+at.X] = v.colour(q.X, q.Y)
				}
			}
		}
		return p
	}
}

// reflected mirrors each foreground cell in the first other foreground colour in a direction, and gives its colour to
// the cell where it lands. The mirror is the near side of that obstacle's first cell if depth is 0, and its centre if
// depth is 1.
func reflected(depth int) featureFunc {
	return func(v *featureCache, d image.Point) plane {
		p, jump := make(plane, len(v.Cells)), d.Y*v.W+d.X
		for i, colour := range v.Cells {
			if colour == v.background {
				continue
			}
			x, y, n := i%v.W, i/v.W, 1
			for v.Has(x+n*d.X, y+n*d.Y) && (v.Cells[i+n*jump] == colour || v.Cells[i+n*jump] == v.background) {
				n++
			}
			n = 2*n - 1 + depth
			if v.Has(x+n*d.X, y+n*d.Y) {
				p[i+n*jump] |= 1 << colour
			}
		}
		return p
	}
}

// behind gives the second foreground colour in a direction: the first that differs from the first.
func behind(v *featureCache, d image.Point) plane {
	next := v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here || ahead == v.background {
			return further
		}
		return 1 << ahead
	})
	return v.carry(d, next)
}

// seen gives the value that another feature has at the first foreground cell in a direction.
func seen(m featureFunc) featureFunc {
	return func(v *featureCache, d image.Point) plane { return v.carry(d, m(v, d)) }
}

// crossings gives the parity of the number of foreground runs in a direction.
func crossings(v *featureCache, d image.Point) plane {
	return numbers(v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		return further + uint16(grid.OneIf(ahead != v.background && ahead != here))
	}), 2)
}

// widest gives 1 in the largest rectangle of background, and 0 elsewhere.
func widest(v *featureCache, _ image.Point) plane {
	box := v.LargestBox(1<<v.background, true)
	return v.each(func(x, y int) uint16 { return bit(grid.OneIf(image.Pt(x, y).In(box))) })
}
