package whole

import (
	"image"
	"math/bits"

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

func (v *featureCache) plane(f featureID) plane {
	if v.planes[f] == nil {
		v.planes[f] = features[f].make(v, features[f].step)
	}
	return v.planes[f]
}

func (v *featureCache) regionsOf(k segmentation) []grid.Region {
	if v.regions[k] == nil {
		v.regions[k] = k.of(v.Grid, v.background)
	}
	return v.regions[k]
}

func (v *featureCache) panels() grid.Lattice {
	if v.lattice == nil {
		l := ruled(v.Grid)
		v.lattice = &l
	}
	return *v.lattice
}

func (v *featureCache) each(value func(x, y int) uint16) plane {
	p := make(plane, len(v.Cells))
	for y := range v.H {
		for x := range v.W {
			p[y*v.W+x] = value(x, y)
		}
	}
	return p
}

func (v *featureCache) everywhere(set uint16) plane {
	return v.each(func(_, _ int) uint16 { return set })
}

// colour returns the set of the one colour at a place, or the empty set off the grid.
func (v *featureCache) colour(x, y int) uint16 {
	if !v.Has(x, y) {
		return 0
	}
	return 1 << v.At(x, y)
}

// foregroundColours returns the set of all colours but the background.
func (v *featureCache) foregroundColours() uint16 { return grid.AllColours &^ (1 << v.background) }

// mainColour returns the set of the commonest foreground colour. It is empty if there is none, or a tie.
func (v *featureCache) mainColour(counts grid.Histogram) uint16 {
	counts[v.background] = 0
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
func (v *featureCache) sweep(d image.Point, value func(here, ahead uint8, further uint16) uint16) plane {
	p := make(plane, len(v.Cells))
	jump := d.Y*v.W + d.X
	for row := range v.H {
		for column := range v.W {
			x, y := column, row
			if jump > 0 {
				x, y = v.W-1-x, v.H-1-y
			}
			if i := y*v.W + x; v.Has(x+d.X, y+d.Y) {
				p[i] = value(v.Cells[i], v.Cells[i+jump], p[i+jump])
			}
		}
	}
	return p
}

// gaps counts the steps to the first foreground in a direction, or 0 if there is none. The results are plain numbers,
// not sets.
func (v *featureCache) gaps(d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead != v.background {
			return 1
		}
		return further + min(further, 1)
	})
}

// carry gives each cell the value that a plane has at the first foreground cell in a direction.
func (v *featureCache) carry(d image.Point, values plane) plane {
	steps := v.gaps(d)
	for i, n := range steps {
		steps[i] = min(n, 1) * values[i+int(n)*(d.Y*v.W+d.X)]
	}
	return steps
}

// within gives a region's value to its cells or, if wholeBox is set, to all the cells of its box.
func (v *featureCache) within(k segmentation, wholeBox bool, value func(grid.Region) uint16) plane {
	p := make(plane, len(v.Cells))
	for _, r := range v.regionsOf(k) {
		set := value(r)
		if r.Cells != nil && !wholeBox {
			for _, i := range r.Cells {
				p[i] = set
			}
			continue
		}
		for at := range grid.Points(r.Box) {
			p[at.Y*v.W+at.X] |= set
		}
	}
	return p
}

// border counts the colours that touch a region of one colour.
func (v *featureCache) border(r grid.Region) (counts grid.Histogram) {
	for _, i := range r.Cells {
		for _, d := range grid.Sides {
			if x, y := i%v.W+d.X, i/v.W+d.Y; v.Has(x, y) {
				counts[v.At(x, y)]++
			}
		}
	}
	counts[v.Cells[r.Cells[0]]] = 0
	return counts
}

// nearest gives each cell the colours of the nearest foreground, and its distance in steps as a plain number.
func (v *featureCache) nearest(steps []image.Point) (colours, distances plane) {
	colours, distances = make(plane, len(v.Cells)), make(plane, len(v.Cells))
	queue := make([]int, 0, len(v.Cells))
	for i, colour := range v.Cells {
		if colour != v.background {
			colours[i], queue = 1<<colour, append(queue, i)
		}
	}
	for next := 0; next < len(queue); next++ {
		i := queue[next]
		for _, d := range steps {
			if j := i + d.Y*v.W + d.X; v.Has(i%v.W+d.X, i/v.W+d.Y) {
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
