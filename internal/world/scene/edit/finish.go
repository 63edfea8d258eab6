package edit

import (
	"slices"

	"github.com/likewise/likewise/internal/world/scene/role"
)

// finish settles what a program leaves open about an item that it has changed: where the parts of
// a new group stand, and which of the item's two centres stays in place.
func (p *Puzzle) finish(it role.Item, start *role.Item) role.Item {
	if len(it.Copies) > 1 && it.Copies[0] == it.Copies[1] {
		it.Copies = role.Arrange(&it, slices.Concat(p.Outputs, p.Inputs))
	}
	place := it.Box.Centre()
	it.Box = it.Bounds()
	regular := it.Kind.Symmetry().Turns != 1 && start.Kind.Symmetry().Turns != 1
	if !regular {
		it = it.Moved(place.Sub(it.Box.Centre()))
	}
	return it
}
