package edit

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// finish settles what a program leaves open about an item that it has changed: where the parts of
// a new group stand, how large a new shape is, and which of the item's two centres stays in place.
func (p *Puzzle) finish(it role.Item, start *role.Item) role.Item {
	if len(it.Copies) > 1 && it.Copies[0] == it.Copies[1] {
		it.Copies = role.Arrange(&it, slices.Concat(p.Outputs, p.Inputs))
	}
	place := it.Box.Centre()
	if it.Kind != start.Kind && p.keepsBoxes() {
		it.Size *= extent(start) / extent(&it)
	}
	it.Box = it.Bounds()
	regular := it.Kind.Symmetry().Turns != 1 && start.Kind.Symmetry().Turns != 1
	centred := start.Centre.Distance(start.Anchor) < min(start.Box.Centre().Distance(start.Anchor), role.PlaceTolerance/2)
	if !regular && !centred {
		it = it.Moved(place.Sub(it.Box.Centre()))
	}
	if reach := max(-it.Box.Min.X, -it.Box.Min.Y, it.Box.Max.X, it.Box.Max.Y); it.Kind != start.Kind && it.Copies == nil && reach > edge {
		it = it.Moved(place.Sub(it.Box.Centre()))
	}
	return it
}

// edge is the farthest from the centre that a new shape should reach.
const edge = 0.49

// extent is the longer side of the box around one part, as a multiple of its size.
func extent(it *role.Item) float64 {
	box := geom.Bounds(it.Paths()...).Size()
	return max(box.X, box.Y) / it.Size
}

// keepsBoxes reports whether the first example draws its shapes to fill boxes of one size, and not circles.
func (p *Puzzle) keepsBoxes() bool {
	if len(p.Inputs) == 0 || len(p.Inputs[0]) == 0 || len(p.Outputs[0]) == 0 {
		return false
	}
	from, to := &p.Inputs[0][largest(p.Inputs[0])[0]], &p.Outputs[0][largest(p.Outputs[0])[0]]
	ratio := to.Size / from.Size
	return math.Abs(math.Log(ratio*extent(to)/extent(from))) < math.Abs(math.Log(ratio))
}
