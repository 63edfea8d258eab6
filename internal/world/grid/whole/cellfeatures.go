package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// shifted gives the colour n steps away. The background goes on beyond the edges.
func shifted(n int) maker {
	return func(v *survey, d image.Point) plane {
		return v.each(func(x, y int) uint16 { return cmp.Or(v.colour(x+n*d.X, y+n*d.Y), 1<<v.ground) })
	}
}

func cornerColour(v *survey, d image.Point) plane {
	return v.everywhere(v.colour((v.W-1)*count(d.X > 0), (v.H-1)*count(d.Y > 0)))
}

func neighbours(steps []image.Point, value func(v *survey, own uint8, counts *grid.Histogram) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		return v.around(steps, func(own uint8, counts *grid.Histogram) uint16 { return value(v, own, counts) })
	}
}

func colourSet(_ *survey, _ uint8, n *grid.Histogram) uint16 { return n.Palette() }
func alike(_ *survey, own uint8, n *grid.Histogram) uint16   { return bit(n[own]) }
func inked(v *survey, _ uint8, n *grid.Histogram) uint16     { return bit(n.Total() - n[v.ground]) }

// solidSquares gives the side, up to 4, of the largest square of one colour that holds the cell.
func solidSquares(v *survey, _ image.Point) plane {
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

// sees gives the first ink in a direction.
func sees(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead == v.ground {
			return further
		}
		return 1 << ahead
	})
}

// meets gives the first colour in a direction that is not the cell's own.
func meets(v *survey, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here {
			return further
		}
		return 1 << ahead
	})
}

func lastInk(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if further != 0 {
			return further
		}
		return 1 << ahead & v.inks()
	})
}

func edgeColour(v *survey, d image.Point) plane {
	return v.each(func(x, y int) uint16 { return v.colour(min(max(x+d.X*v.W, 0), v.W-1), min(max(y+d.Y*v.H, 0), v.H-1)) })
}

func ray(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 { return further | 1<<ahead })
}

// gap gives the steps to the first ink in a direction, if there is any.
func gap(period uint16) maker {
	return func(v *survey, d image.Point) plane {
		p := v.gaps(d)
		sets := numbers(slices.Clone(p), period)
		for i, n := range p {
			sets[i] *= min(n, 1)
		}
		return sets
	}
}

func runAhead(v *survey, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 { return (further + 1) * uint16(count(here == ahead)) })
}

func run(v *survey, d image.Point) plane { return numbers(runAhead(v, d), 0) }

func runLength(v *survey, d image.Point) plane {
	p := runAhead(v, d)
	for i, n := range runAhead(v, d.Mul(-1)) {
		p[i] += n + 1
	}
	return numbers(p, 0)
}

// betweenInks gives the ink that is seen both ways.
func betweenInks(v *survey, d image.Point) plane {
	p := sees(v, d)
	for i, set := range sees(v, d.Mul(-1)) {
		p[i] &= set
	}
	return p
}

func line(value func(*survey, grid.Histogram) uint16) maker {
	return func(v *survey, d image.Point) plane {
		return v.lines(d, func(counts grid.Histogram) uint16 { return value(v, counts) })
	}
}

// rank is 0 for the greatest, 1 for the least and 2 for those between.
func rank(n, greatest, smallest int) uint16 {
	return bit(count(n != greatest) * (1 + count(n != smallest)))
}

// lineRank ranks the lines that have ink by how much.
func lineRank(v *survey, d image.Point) plane {
	p := v.lines(d, func(n grid.Histogram) uint16 { return uint16(n.Total() - n[v.ground]) })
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

func distance(steps []image.Point, period uint16) maker {
	return func(v *survey, _ image.Point) plane {
		_, p := v.spread(steps)
		return numbers(p, period)
	}
}

// toEdge counts the cells beyond (x, y) in a straight direction, on a grid of w×h.
func toEdge(x, y, w, h int, d image.Point) int {
	return max(d.X*(w-1), 0) + max(d.Y*(h-1), 0) - d.X*x - d.Y*y
}

func position(period uint16) maker {
	return func(v *survey, d image.Point) plane {
		return numbers(v.each(func(x, y int) uint16 { return uint16(toEdge(x, y, v.W, v.H, d)) }), period)
	}
}

// mirrored gives the cell's image along a direction, or through the centre if there
// is none, in the grid or else in the box of each region of some cuts.
func mirrored(within []cut) maker {
	return func(v *survey, d image.Point) plane {
		regions := []grid.Region{{Box: v.Bounds()}}
		for _, k := range within {
			regions = v.cut(k)
		}
		way := map[image.Point]grid.Pose{{}: grid.HalfTurn, {0, -1}: grid.FlipY, {1, 0}: grid.FlipX, {1, -1}: grid.Transpose, {1, 1}: grid.Antitranspose}[d]
		p := make(plane, len(v.Cells))
		for _, r := range regions {
			move, ok := way.About(grid.Middle(r.Box))
			for y := r.Box.Min.Y; ok && y < r.Box.Max.Y; y++ {
				for x := r.Box.Min.X; x < r.Box.Max.X; x++ {
					q := move.Move(image.Pt(x, y))
					p[y*v.W+x] = v.colour(q.X, q.Y)
				}
			}
		}
		return p
	}
}

// reflected gives the cell's image in the first thing that it meets in a direction, past any of its own colour
// and the background. The mirror is the near face of that thing, or else its first cell.
func reflected(depth int) maker {
	return func(v *survey, d image.Point) plane {
		p, jump := make(plane, len(v.Cells)), d.Y*v.W+d.X
		for i, colour := range v.Cells {
			if colour == v.ground {
				continue
			}
			x, y, n := i%v.W, i/v.W, 1
			for v.Has(x+n*d.X, y+n*d.Y) && (v.Cells[i+n*jump] == colour || v.Cells[i+n*jump] == v.ground) {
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

// behind gives the colour that follows the first ink in a direction, the background aside.
func behind(v *survey, d image.Point) plane {
	next := v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here || ahead == v.ground {
			return further
		}
		return 1 << ahead
	})
	return v.carry(d, next)
}

// seen gives another feature of the first ink in a direction.
func seen(m maker) maker {
	return func(v *survey, d image.Point) plane { return v.carry(d, m(v, d)) }
}

// crossings gives the parity of the runs of ink in a direction.
func crossings(v *survey, d image.Point) plane {
	return numbers(v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		return further + uint16(count(ahead != v.ground && ahead != here))
	}), 2)
}

// widest marks the largest box of background.
func widest(v *survey, _ image.Point) plane {
	box := v.LargestBox(1<<v.ground, true)
	return v.each(func(x, y int) uint16 { return bit(count(image.Pt(x, y).In(box))) })
}
