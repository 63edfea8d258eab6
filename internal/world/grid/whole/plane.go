package whole

import (
	"image"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A plane holds a feature's values for every cell of a grid. Each cell has a set of values, with a bit for each. That
// is usually one value, or none if the feature looks off the grid.
type plane []uint16

// topValue is the greatest value in a plane. It stands for all greater numbers too.
const topValue = 15

// bit returns the set of one value.
func bit(n int) uint16 { return 1 << min(n, topValue) }

// only returns the value in a set, and whether there is exactly one.
func only(set uint16) (uint8, bool) {
	return uint8(bits.TrailingZeros16(set)), bits.OnesCount16(set) == 1
}

// A featureCache computes the features of a grid, each on first use.
type featureCache struct {
	grid.Grid
	background uint8
	planes     []plane
	regions    [segmentations][]grid.Region
	lattice    *grid.Lattice
}

func newFeatureCache(g grid.Grid, background grid.Role) *featureCache {
	return &featureCache{Grid: g, background: background.In(g), planes: make([]plane, len(features))}
}

func (fc *featureCache) plane(f featureID) plane {
	if fc.planes[f] == nil {
		fc.planes[f] = features[f].make(fc, features[f].step)
	}
	return fc.planes[f]
}

func (fc *featureCache) regionsOf(seg segmentation) []grid.Region {
	if fc.regions[seg] == nil {
		fc.regions[seg] = seg.of(fc.Grid, fc.background)
	}
	return fc.regions[seg]
}

func (fc *featureCache) panels() grid.Lattice {
	if fc.lattice == nil {
		l := ruled(fc.Grid)
		fc.lattice = &l
	}
	return *fc.lattice
}

func (fc *featureCache) each(value func(x, y int) uint16) plane {
	p := make(plane, len(fc.Cells))
	for y := range fc.H {
		for x := range fc.W {
			p[y*fc.W+x] = value(x, y)
		}
	}
	return p
}

func (fc *featureCache) everywhere(set uint16) plane { return slices.Repeat(plane{set}, len(fc.Cells)) }

// colour returns the set of the one colour at a place, or the empty set off the grid.
func (fc *featureCache) colour(x, y int) uint16 {
	if !fc.Has(x, y) {
		return 0
	}
	return 1 << fc.At(x, y)
}

// foregroundColours returns the set of all colours but the background.
func (fc *featureCache) foregroundColours() uint16 { return grid.AllColours &^ (1 << fc.background) }

// mainColour returns the set of the commonest foreground colour. It is empty if there is none, or a tie.
func (fc *featureCache) mainColour(counts grid.Histogram) uint16 {
	counts[fc.background] = 0
	return winner(&counts)
}

// winner returns the set of the commonest colour. It is empty if there is a tie.
func winner(counts *grid.Histogram) (set uint16) {
	most := 0
	for colour, n := range counts {
		if n > most {
			set, most = 1<<colour, n
		} else if n == most {
			set = 0
		}
	}
	return set
}

// sweep computes a plane by recurrence along a direction. Value is given a cell's colour, and the colour and value of
// the cell one step ahead. A cell with none ahead gets 0.
func (fc *featureCache) sweep(d image.Point, value func(here, ahead uint8, further uint16) uint16) plane {
	p := make(plane, len(fc.Cells))
	jump := d.Y*fc.W + d.X
	for row := range fc.H {
		for column := range fc.W {
			x, y := column, row
			if jump > 0 {
				x, y = fc.W-1-x, fc.H-1-y
			}
			if i := y*fc.W + x; fc.Has(x+d.X, y+d.Y) {
				p[i] = value(fc.Cells[i], fc.Cells[i+jump], p[i+jump])
			}
		}
	}
	return p
}

// gaps counts the steps to the first foreground in a direction, or 0 if there is none. The results are plain numbers,
// not sets.
func (fc *featureCache) gaps(d image.Point) plane {
	return fc.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead != fc.background {
			return 1
		}
		return further + min(further, 1)
	})
}

// carry gives each cell the value that a plane has at the first foreground cell in a direction.
func (fc *featureCache) carry(d image.Point, values plane) plane {
	steps := fc.gaps(d)
	for i, n := range steps {
		steps[i] = min(n, 1) * values[i+int(n)*(d.Y*fc.W+d.X)]
	}
	return steps
}

// lines gives each cell a value computed from the colours of the whole line through it.
func (fc *featureCache) lines(d image.Point, value func(*featureCache, grid.Histogram) uint16) plane {
	p := make(plane, len(fc.Cells))
	for start := range grid.Points(fc.Bounds()) {
		if fc.Has(start.X-d.X, start.Y-d.Y) {
			continue
		}
		var counts grid.Histogram
		for q := start; fc.Has(q.X, q.Y); q = q.Add(d) {
			counts[fc.At(q.X, q.Y)]++
		}
		set := value(fc, counts)
		for q := start; fc.Has(q.X, q.Y); q = q.Add(d) {
			p[q.Y*fc.W+q.X] = set
		}
	}
	return p
}

// around gives each cell a value computed from its own colour and the colours of its neighbours.
func (fc *featureCache) around(steps []image.Point, value func(fc *featureCache, own uint8, counts *grid.Histogram) uint16) plane {
	var counts grid.Histogram
	return fc.each(func(x, y int) uint16 {
		clear(counts[:])
		for _, d := range steps {
			if fc.Has(x+d.X, y+d.Y) {
				counts[fc.At(x+d.X, y+d.Y)]++
			}
		}
		return value(fc, fc.At(x, y), &counts)
	})
}

// within gives a region's value to its cells or, if wholeBox is set, to all the cells of its box.
func (fc *featureCache) within(seg segmentation, wholeBox bool, value func(grid.Region) uint16) plane {
	p := make(plane, len(fc.Cells))
	for _, r := range fc.regionsOf(seg) {
		set := value(r)
		if r.Cells != nil && !wholeBox {
			for _, i := range r.Cells {
				p[i] = set
			}
			continue
		}
		for at := range grid.Points(r.Box) {
			p[at.Y*fc.W+at.X] |= set
		}
	}
	return p
}

// border counts the colours that touch a region of one colour.
func (fc *featureCache) border(r grid.Region) (counts grid.Histogram) {
	for _, i := range r.Cells {
		for _, d := range grid.Sides {
			if x, y := i%fc.W+d.X, i/fc.W+d.Y; fc.Has(x, y) {
				counts[fc.At(x, y)]++
			}
		}
	}
	counts[fc.Cells[r.Cells[0]]] = 0
	return counts
}

// nearest gives each cell the colours of the nearest foreground, and its distance in steps as a plain number.
func (fc *featureCache) nearest(steps []image.Point) (colours, distances plane) {
	colours, distances = make(plane, len(fc.Cells)), make(plane, len(fc.Cells))
	queue := make([]int, 0, len(fc.Cells))
	for i, colour := range fc.Cells {
		if colour != fc.background {
			colours[i], queue = 1<<colour, append(queue, i)
		}
	}
	for next := 0; next < len(queue); next++ {
		i := queue[next]
		for _, d := range steps {
			if j := i + d.Y*fc.W + d.X; fc.Has(i%fc.W+d.X, i/fc.W+d.Y) {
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

// numbers converts a plane of plain numbers, in place, to sets of one value. It takes them modulo a period unless that
// is 0.
func numbers(p plane, period uint16) plane {
	for i, n := range p {
		if period > 0 {
			n %= period
		}
		p[i] = bit(int(n))
	}
	return p
}
