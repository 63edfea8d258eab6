package whole

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
)

// A plane holds a set of values for each cell, a bit for each. Most features have
// one value to a cell, or none, as when they look off the grid.
type plane []uint16

// topValue stands for itself and all greater numbers.
const topValue = 15

func bit(n int) uint16 { return 1 << min(n, topValue) }

// only returns the value in a set of just one.
func only(set uint16) (uint8, bool) {
	return uint8(bits.TrailingZeros16(set)), bits.OnesCount16(set) == 1
}

// A survey computes the features of a grid, each when it is first wanted.
type survey struct {
	grid.Grid
	ground  uint8
	planes  []plane
	regions [cuts][]grid.Region
	lattice *grid.Lattice
}

func newSurvey(g grid.Grid, ground grid.Role) *survey {
	return &survey{Grid: g, ground: ground.In(g), planes: make([]plane, len(features))}
}

func (v *survey) plane(f featureID) plane {
	if v.planes[f] == nil {
		v.planes[f] = features[f].make(v, features[f].step)
	}
	return v.planes[f]
}

func (v *survey) cut(k cut) []grid.Region {
	if v.regions[k] == nil {
		v.regions[k] = k.of(v.Grid, v.ground)
	}
	return v.regions[k]
}

func (v *survey) panels() grid.Lattice {
	if v.lattice == nil {
		l := ruled(v.Grid)
		v.lattice = &l
	}
	return *v.lattice
}

func (v *survey) each(value func(x, y int) uint16) plane {
	p := make(plane, len(v.Cells))
	for y := range v.H {
		for x := range v.W {
			p[y*v.W+x] = value(x, y)
		}
	}
	return p
}

func (v *survey) everywhere(set uint16) plane { return v.each(func(_, _ int) uint16 { return set }) }

// colour is the set of the colour at a place, which is empty off the grid.
func (v *survey) colour(x, y int) uint16 {
	if !v.Has(x, y) {
		return 0
	}
	return 1 << v.At(x, y)
}

// inks is the set of colours other than the background.
func (v *survey) inks() uint16 { return grid.AllColours &^ (1 << v.ground) }

// mainInk is the set of the commonest ink, which is empty if there is none or a tie.
func (v *survey) mainInk(counts grid.Histogram) uint16 {
	counts[v.ground] = 0
	return winner(&counts)
}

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

// sweep gives each cell a value from the cell a step ahead and that cell's value. At the edge the value is 0.
func (v *survey) sweep(d image.Point, value func(here, ahead uint8, further uint16) uint16) plane {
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

// gaps counts the steps to the first ink in a direction, as plain numbers: 0 if there is none.
func (v *survey) gaps(d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead != v.ground {
			return 1
		}
		return further + min(further, 1)
	})
}

// carry gives each cell the value that the first ink in a direction has in a plane.
func (v *survey) carry(d image.Point, values plane) plane {
	steps := v.gaps(d)
	for i, n := range steps {
		steps[i] = min(n, 1) * values[i+int(n)*(d.Y*v.W+d.X)]
	}
	return steps
}

// lines gives each cell a value from the colours on the whole line through it.
func (v *survey) lines(d image.Point, value func(counts grid.Histogram) uint16) plane {
	p := make(plane, len(v.Cells))
	for i := range p {
		start := v.Point(i)
		if v.Has(start.X-d.X, start.Y-d.Y) {
			continue
		}
		var counts grid.Histogram
		for q := start; v.Has(q.X, q.Y); q = q.Add(d) {
			counts[v.At(q.X, q.Y)]++
		}
		set := value(counts)
		for q := start; v.Has(q.X, q.Y); q = q.Add(d) {
			p[q.Y*v.W+q.X] = set
		}
	}
	return p
}

// around gives each cell a value from the colours some steps from it.
func (v *survey) around(steps []image.Point, value func(own uint8, counts *grid.Histogram) uint16) plane {
	var counts grid.Histogram
	return v.each(func(x, y int) uint16 {
		clear(counts[:])
		for _, d := range steps {
			if v.Has(x+d.X, y+d.Y) {
				counts[v.At(x+d.X, y+d.Y)]++
			}
		}
		return value(v.At(x, y), &counts)
	})
}

// within gives the cells of each region, or of its box, the region's value.
func (v *survey) within(k cut, wholeBox bool, value func(grid.Region) uint16) plane {
	p := make(plane, len(v.Cells))
	for _, r := range v.cut(k) {
		set := value(r)
		if r.Cells != nil && !wholeBox {
			for _, i := range r.Cells {
				p[i] = set
			}
			continue
		}
		for y := r.Box.Min.Y; y < r.Box.Max.Y; y++ {
			for x := r.Box.Min.X; x < r.Box.Max.X; x++ {
				p[y*v.W+x] |= set
			}
		}
	}
	return p
}

// border counts the colours that touch a region of one colour.
func (v *survey) border(r grid.Region) (counts grid.Histogram) {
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

// spread returns the colours of the nearest ink, and how many steps away that is.
func (v *survey) spread(steps []image.Point) (colours, distances plane) {
	colours, distances = make(plane, len(v.Cells)), make(plane, len(v.Cells))
	queue := make([]int, 0, len(v.Cells))
	for i, colour := range v.Cells {
		if colour != v.ground {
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

// numbers turns a plane of plain numbers into one of sets, modulo a period if that is not 0.
func numbers(p plane, period uint16) plane {
	for i, n := range p {
		if period > 0 {
			n %= period
		}
		p[i] = bit(int(n))
	}
	return p
}
