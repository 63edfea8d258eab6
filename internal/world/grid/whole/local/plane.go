package local

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
)

// A plane holds a feature's values for every cell of a grid. Each cell has a set of values, with a bit for each. That
// is usually one value, or none if the feature looks off the grid.
type plane []uint16

// topValue is the greatest value in a plane. It stands for all greater numbers too.
const topValue = 15

// bit returns the set of one value.
func bit(n int) uint16 { return 1 << min(n, topValue) }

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

// A scene is a grid and its background. It computes each feature and segmentation on first use.
type scene struct {
	grid.Grid
	background uint8
	lattice    grid.Lattice // of its panels
	planes     []plane
	segmented  map[*region.Segmentation][]region.Region
}

func newScene(g grid.Grid, background grid.Role) *scene {
	return &scene{g, background.In(g), region.Ruled(g), make([]plane, len(features)), map[*region.Segmentation][]region.Region{}}
}

func (sc *scene) plane(f featureID) plane {
	if sc.planes[f] == nil {
		sc.planes[f] = features[f].make(sc, features[f].step)
	}
	return sc.planes[f]
}

func (sc *scene) regions(by *region.Segmentation) []region.Region {
	if sc.segmented[by] == nil {
		sc.segmented[by] = by.Of(sc.Grid, sc.background)
	}
	return sc.segmented[by]
}

func (sc *scene) each(value func(x, y int) uint16) plane {
	p := make(plane, len(sc.Cells))
	for y := range sc.H {
		for x := range sc.W {
			p[y*sc.W+x] = value(x, y)
		}
	}
	return p
}

func (sc *scene) everywhere(set uint16) plane { return slices.Repeat(plane{set}, len(sc.Cells)) }

// colour returns the set of the one colour at a place, or the empty set off the grid.
func (sc *scene) colour(x, y int) uint16 {
	if !sc.Has(x, y) {
		return 0
	}
	return 1 << sc.At(x, y)
}

// inks returns the set of all colours but the background.
func (sc *scene) inks() uint16 { return grid.AllColours &^ (1 << sc.background) }

// A tally gives a value for some counted colours, such as those of a cell's neighbours. It may change the counts. Own is
// the colour of the cell or shape that they surround, if there is one.
type tally func(n *grid.Histogram, own, background uint8) uint16

func colourSet(n *grid.Histogram, _, _ uint8) uint16      { return n.Palette() }
func otherColours(n *grid.Histogram, own, _ uint8) uint16 { return n.Palette() &^ (1 << own) }
func colourCount(n *grid.Histogram, _, _ uint8) uint16    { return bit(n.Colours()) }
func alike(n *grid.Histogram, own, _ uint8) uint16        { return bit(n[own]) }
func inked(n *grid.Histogram, _, background uint8) uint16 { return bit(n.Total() - n[background]) }

// speck gives the rarest colour, if there are several.
func speck(n *grid.Histogram, _, _ uint8) uint16 {
	return grid.If(n.Colours() > 1, bit(int(n.Rarest())), 0)
}

// commonest gives the commonest colour, unless there is a tie.
func commonest(n *grid.Histogram, _, _ uint8) (set uint16) {
	most := 0
	for colour, count := range n {
		if count > most {
			set, most = 1<<colour, count
		} else if count == most {
			set = 0
		}
	}
	return set
}

// mainInk gives the commonest foreground colour, unless there is a tie.
func mainInk(n *grid.Histogram, own, background uint8) uint16 {
	n[background] = 0
	return commonest(n, own, background)
}

// rank gives the value 0 if n is the greatest, 1 if it is the smallest, and otherwise 2.
func rank(n, greatest, smallest int) uint16 {
	return bit(grid.If(n == greatest, 0, grid.If(n == smallest, 1, 2)))
}
