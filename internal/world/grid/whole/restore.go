package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// restore fills in the cells of one colour from the pattern round them.
type restore struct {
	hole  grid.Role // or grid.Roles, for whichever colour works
	group group
	block bool // the hole is only the largest box of its colour
	patch bool // show only the box round the holes
}

func (r *restore) spell(s *speller) {
	s.text("restore:")
	choice(s, &r.hole, append(slices.Clip(roleNames), "any"))
	s.flag(&r.block, "-block")
	s.text(":")
	choice(s, &r.group, []string{"motions", "mirrors", "shifts"})
	s.flag(&r.patch, ":patch")
}

func (r *restore) Cost() float64 {
	return 1.5 + 0.2*float64(count(r.hole == grid.Roles)) + 0.5*float64(count(r.block))
}

func (r *restore) Apply(g grid.Grid) (grid.Grid, bool) {
	holes := []uint8{r.hole.In(g)}
	if r.hole == grid.Roles { // the most solid first
		regions := g.Layers(grid.None)
		slices.SortStableFunc(regions, func(a, b grid.Region) int { return solidity(g, b) - solidity(g, a) })
		holes = nil
		for _, layer := range regions[:min(len(regions), 3)] {
			holes = append(holes, g.Cells[layer.Cells[0]])
		}
	}
	for _, hole := range holes {
		box := g.BoxOf(1 << hole)
		if r.block {
			box = g.LargestBox(1<<hole, true)
		}
		holed := g.Clone()
		for i, colour := range g.Cells {
			if colour == hole && g.Point(i).In(box) {
				holed.Cells[i] = grid.None
			}
		}
		if p := newRepair(holed); !box.Empty() && p.fill(p.motions(r.group)) {
			if r.patch {
				return p.Crop(box)
			}
			return p.Grid, true
		}
	}
	return g, false
}

// solidity is the share of a layer's cells that have their own colour to the right and below, scaled.
func solidity(g grid.Grid, layer grid.Region) (n int) {
	for _, i := range layer.Cells {
		n += count(i+g.W < len(g.Cells) && g.Cells[i+1] == g.Cells[i] && g.Cells[i+g.W] == g.Cells[i])
	}
	return n<<10/len(layer.Cells) + count(len(layer.Cells) == grid.Area(layer.Box))<<9
}

// changed returns the one colour whose cells differ between two grids of a size, or grid.None.
func changed(in, out grid.Grid) uint8 {
	hole := uint8(grid.None)
	for i, colour := range in.Cells {
		if colour != out.Cells[i] && colour != hole {
			if hole != grid.None {
				return grid.None
			}
			hole = colour
		}
	}
	return hole
}

// holes says of each colour whether it can be the hole in an example: it vanishes, or its box has the output's size.
func holes(e grid.Pair, block bool) (can grid.Histogram) {
	hole := uint8(grid.None)
	if grid.SameSize(e.Input, e.Output) {
		hole = changed(e.Input, e.Output)
		if hole == grid.None {
			return can
		}
	}
	for _, r := range e.Input.Layers(grid.None) {
		colour := e.Input.Cells[r.Cells[0]]
		switch {
		case hole == grid.None && block:
			can[colour] = count(len(r.Cells) >= len(e.Output.Cells) && e.Input.LargestBox(1<<colour, true).Size() == e.Output.Size())
		case hole == grid.None:
			can[colour] = count(r.Box.Size() == e.Output.Size() && 2*len(r.Cells) > grid.Area(r.Box))
		case colour == hole:
			can[colour] = count(block && 2*len(r.Cells) < len(e.Input.Cells) || e.Output.Histogram()[hole] == 0)
		}
	}
	return can
}

func induceRestore(c *contest) {
	if !c.sameSize && !c.shrinks() {
		return
	}
	for _, block := range []bool{false, true} {
		var votes grid.Histogram
		possible := c.all(func(in, out grid.Grid) bool {
			can := holes(grid.Pair{Input: in, Output: out}, block)
			for colour, n := range can {
				votes[colour] += n
			}
			return can.Total() > 0
		})
		hole := grid.Roles
		if i := slices.Index(votes[:], len(c.examples)); i >= 0 {
			hole = grid.Role(i)
		}
		for _, kind := range []group{anyMotion, mirrors, shifts} {
			if possible && !c.solved() {
				c.try(&restore{hole, kind, block, !c.sameSize})
			}
		}
	}
}
