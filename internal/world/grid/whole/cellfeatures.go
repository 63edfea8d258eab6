package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// shifted gives the colour n steps away in a direction. Beyond the edges, that is the background.
func shifted(n int) featureFunc {
	return func(fc *featureCache, d image.Point) plane {
		return fc.each(func(x, y int) uint16 { return cmp.Or(fc.colour(x+n*d.X, y+n*d.Y), 1<<fc.background) })
	}
}

func cornerColour(fc *featureCache, d image.Point) plane {
	return fc.everywhere(fc.colour((fc.W-1)*grid.OneIf(d.X > 0), (fc.H-1)*grid.OneIf(d.Y > 0)))
}

// neighbours makes a feature with [featureCache.around].
func neighbours(steps []image.Point, value func(fc *featureCache, own uint8, counts *grid.Histogram) uint16) featureFunc {
	return func(fc *featureCache, _ image.Point) plane { return fc.around(steps, value) }
}

// These are values for neighbours: the colours among them, how many have the cell's colour, and how many are foreground.
func colourSet(_ *featureCache, _ uint8, n *grid.Histogram) uint16   { return n.Palette() }
func sameCount(_ *featureCache, own uint8, n *grid.Histogram) uint16 { return bit(n[own]) }
func foregroundCount(fc *featureCache, _ uint8, n *grid.Histogram) uint16 {
	return bit(n.Total() - n[fc.background])
}

// solidSquares gives the side, up to 4, of the largest square of one colour that holds the cell.
func solidSquares(fc *featureCache, _ image.Point) plane {
	ending, p := make([]int, len(fc.Cells)), make(plane, len(fc.Cells))
	for i, colour := range fc.Cells {
		side := 1
		if up := i - fc.W; i%fc.W > 0 && up > 0 && fc.Cells[i-1] == colour && fc.Cells[up] == colour && fc.Cells[up-1] == colour {
			side = min(4, 1+min(ending[i-1], ending[up], ending[up-1]))
		}
		ending[i] = side
		for y := range side {
			for x := range side {
				p[i-y*fc.W-x] = max(p[i-y*fc.W-x], bit(side))
			}
		}
	}
	return p
}

// sees gives the first foreground colour in a direction.
func sees(fc *featureCache, d image.Point) plane {
	return fc.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead == fc.background {
			return further
		}
		return 1 << ahead
	})
}

// meets gives the first colour in a direction that is not the cell's own.
func meets(fc *featureCache, d image.Point) plane {
	return fc.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here {
			return further
		}
		return 1 << ahead
	})
}

// lastForeground gives the furthest foreground colour in a direction.
func lastForeground(fc *featureCache, d image.Point) plane {
	return fc.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if further != 0 {
			return further
		}
		return 1 << ahead & fc.foregroundColours()
	})
}

func edgeColour(fc *featureCache, d image.Point) plane {
	return fc.each(func(x, y int) uint16 {
		return fc.colour(min(max(x+d.X*fc.W, 0), fc.W-1), min(max(y+d.Y*fc.H, 0), fc.H-1))
	})
}

// ray gives all the colours in a direction.
func ray(fc *featureCache, d image.Point) plane {
	return fc.sweep(d, func(_, ahead uint8, further uint16) uint16 { return further | 1<<ahead })
}

// gap gives the steps to the first foreground in a direction, if there is any, modulo a period unless that is 0.
func gap(period uint16) featureFunc {
	return func(fc *featureCache, d image.Point) plane {
		p := fc.gaps(d)
		sets := numbers(slices.Clone(p), period)
		for i, n := range p {
			sets[i] *= min(n, 1)
		}
		return sets
	}
}

// runAhead counts the next cells in a direction that have the cell's colour, as plain numbers.
func runAhead(fc *featureCache, d image.Point) plane {
	return fc.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		return (further + 1) * uint16(grid.OneIf(here == ahead))
	})
}

func run(fc *featureCache, d image.Point) plane { return numbers(runAhead(fc, d), 0) }

// runLength gives the length of the run of one colour that the cell is part of, along a direction.
func runLength(fc *featureCache, d image.Point) plane {
	p := runAhead(fc, d)
	for i, n := range runAhead(fc, d.Mul(-1)) {
		p[i] += n + 1
	}
	return numbers(p, 0)
}

// seenBothWays gives the first foreground colour in a direction, if the opposite direction has the same.
func seenBothWays(fc *featureCache, d image.Point) plane {
	p := sees(fc, d)
	for i, set := range sees(fc, d.Mul(-1)) {
		p[i] &= set
	}
	return p
}

// line makes a feature with [featureCache.lines].
func line(value func(*featureCache, grid.Histogram) uint16) featureFunc {
	return func(fc *featureCache, d image.Point) plane { return fc.lines(d, value) }
}

// rank gives the value 0 if n is the greatest, 1 if it is the smallest, and otherwise 2.
func rank(n, greatest, smallest int) uint16 {
	return bit(grid.OneIf(n != greatest) * (1 + grid.OneIf(n != smallest)))
}

// lineRank ranks the lines that have any foreground by how much they have.
func lineRank(fc *featureCache, d image.Point) plane {
	p := fc.lines(d, func(fc *featureCache, n grid.Histogram) uint16 { return uint16(n.Total() - n[fc.background]) })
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
	return func(fc *featureCache, _ image.Point) plane {
		_, p := fc.nearest(steps)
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
	return func(fc *featureCache, d image.Point) plane {
		regions := []grid.Region{{Box: fc.Bounds()}}
		for _, seg := range within {
			regions = fc.regionsOf(seg)
		}
		way := map[image.Point]grid.Pose{
			{}: grid.HalfTurn, {0, -1}: grid.FlipY, {1, 0}: grid.FlipX, {1, -1}: grid.Transpose, {1, 1}: grid.Antitranspose,
		}[d]
		p := make(plane, len(fc.Cells))
		for _, r := range regions {
			move, exact := way.About(grid.DoubledCentre(r.Box))
			for y := r.Box.Min.Y; exact && y < r.Box.Max.Y; y++ {
				for x := r.Box.Min.X; x < r.Box.Max.X; x++ {
					q := move.Move(image.Pt(x, y))
					p[y*fc.W+x] = fc.colour(q.X, q.Y)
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
	return func(fc *featureCache, d image.Point) plane {
		p, jump := make(plane, len(fc.Cells)), d.Y*fc.W+d.X
		for i, colour := range fc.Cells {
			if colour == fc.background {
				continue
			}
			x, y, n := i%fc.W, i/fc.W, 1
			for fc.Has(x+n*d.X, y+n*d.Y) && (fc.Cells[i+n*jump] == colour || fc.Cells[i+n*jump] == fc.background) {
				n++
			}
			n = 2*n - 1 + depth
			if fc.Has(x+n*d.X, y+n*d.Y) {
				p[i+n*jump] |= 1 << colour
			}
		}
		return p
	}
}

// behind gives the second foreground colour in a direction: the first that differs from the first.
func behind(fc *featureCache, d image.Point) plane {
	next := fc.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here || ahead == fc.background {
			return further
		}
		return 1 << ahead
	})
	return fc.carry(d, next)
}

// seen gives the value that another feature has at the first foreground cell in a direction.
func seen(m featureFunc) featureFunc {
	return func(fc *featureCache, d image.Point) plane { return fc.carry(d, m(fc, d)) }
}

// crossings gives the parity of the number of foreground runs in a direction.
func crossings(fc *featureCache, d image.Point) plane {
	return numbers(fc.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		return further + uint16(grid.OneIf(ahead != fc.background && ahead != here))
	}), 2)
}

// widest gives 1 in the largest rectangle of background, and 0 elsewhere.
func widest(fc *featureCache, _ image.Point) plane {
	box := fc.LargestBox(1<<fc.background, true)
	return fc.each(func(x, y int) uint16 { return bit(grid.OneIf(image.Pt(x, y).In(box))) })
}
