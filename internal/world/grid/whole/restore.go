package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// restore treats the cells of one colour as holes, and fills them from the grid's symmetries.
type restore struct {
	hole  grid.Role // or grid.Roles, for whichever colour works
	kind  motionKind
	block bool // the hole is only the largest box of its colour
	patch bool // the output is only the bounding box of the holes
}

func (r *restore) describe(s *syntax) {
	s.text("restore:")
	enum(s, &r.hole, append(slices.Clip(roleNames), "any"))
	s.flag(&r.block, "-block")
	s.text(":")
	enum(s, &r.kind, []string{"motions", "mirrors", "shifts"})
	s.flag(&r.patch, ":patch")
}

func (r *restore) Cost() float64 {
	return 1.5 + grid.CostIf(r.hole == grid.Roles, 0.2) + grid.CostIf(r.block, 0.5)
}

func (r *restore) Apply(g grid.Grid) (grid.Grid, bool) {
	holes := []uint8{r.hole.In(g)}
	if r.hole == grid.Roles { // try the three most solid colours
		regions := g.ByColour(grid.None)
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
		if ip := newInpainter(holed); !box.Empty() && ip.fill(ip.motions(r.kind)) {
			if r.patch {
				return ip.Crop(box)
			}
			return ip.Grid, true
		}
	}
	return g, false
}

// solidity is about the share of a colour's cells that have the same colour to the right and below, in 1,024ths. A
// solid rectangle gets a bonus of a half.
func solidity(g grid.Grid, layer grid.Region) (n int) {
	for _, i := range layer.Cells {
		n += grid.OneIf(i+g.W < len(g.Cells) && g.Cells[i+1] == g.Cells[i] && g.Cells[i+g.W] == g.Cells[i])
	}
	return n<<10/len(layer.Cells) + grid.OneIf(len(layer.Cells) == grid.Area(layer.Box))<<9
}

// changedColour returns the colour, in the first of two grids of one size, of all the cells that differ. It is
// grid.None if they have several colours, or none differs.
func changedColour(in, out grid.Grid) uint8 {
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

// holes has a 1 for each colour that could be the hole in an example: it is the only one that changes, or its box has
// the output's size.
func holes(e grid.Pair, block bool) (can grid.Histogram) {
	hole := uint8(grid.None)
	if grid.SameSize(e.Input, e.Output) {
		hole = changedColour(e.Input, e.Output)
		if hole == grid.None {
			return can
		}
	}
	for _, r := range e.Input.ByColour(grid.None) {
		colour := e.Input.Cells[r.Cells[0]]
		switch {
		case hole == grid.None && block:
			can[colour] = grid.OneIf(len(r.Cells) >= len(e.Output.Cells) && e.Input.LargestBox(1<<colour, true).Size() == e.Output.Size())
		case hole == grid.None:
			can[colour] = grid.OneIf(r.Box.Size() == e.Output.Size() && 2*len(r.Cells) > grid.Area(r.Box))
		case colour == hole:
			can[colour] = grid.OneIf(block && 2*len(r.Cells) < len(e.Input.Cells) || e.Output.Histogram()[hole] == 0)
		}
	}
	return can
}

func induceRestore(c *collector) {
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
		for _, kind := range []motionKind{anyMotion, mirrors, shifts} {
			if possible && !c.solved() {
				c.try(&restore{hole, kind, block, !c.sameSize})
			}
		}
	}
}
