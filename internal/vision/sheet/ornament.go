package sheet

// An ornament is a mark that every panel of a block has, and that the other block lacks. So it is no part of the figures.

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// hasMark reports whether is holds for a mark of one of a block's figures. It is also given the figure's frame or box.
func (b *block) hasMark(is func(m *mark, around image.Rectangle) bool) bool {
	for i, g := range b.groups {
		marks := g.marks
		if b.framed && g.frame != nil {
			marks = g.frame.contents().marks
		}
		if i != b.blank() && slices.ContainsFunc(marks, func(m *mark) bool { return is(m, g.box) }) {
			return true
		}
	}
	return false
}

// badges returns, for each group, the box of a mark that all the frames have in one corner, such as a label on a
// disc or a box to tick. The boxes are empty if there is no such mark.
func (b *block) badges(other *block) []image.Rectangle {
	const corner = 0.3 // of the frame's shorter side
	boxes := make([]image.Rectangle, len(b.groups))
	if !b.framed || b.groups[0].frame == nil {
		return boxes
	}
	first := b.groups[0]
	middle := first.box.Inset(int(corner * geom.ShortSide(first.box)))
	for _, badge := range first.frame.contents().marks {
		place := badge.Box.Sub(first.box.Min)
		isBadge := func(m *mark, frame image.Rectangle) bool {
			return sameSize(place, m.Box, 0.1) && geom.Centre(place).Distance(geom.Centre(m.Box.Sub(frame.Min))) <= 2*blur
		}
		inCorner := gapAlong(horizontal, badge.Box, middle) >= 0 && gapAlong(vertical, badge.Box, middle) >= 0
		// A dot in a corner may be what the puzzle is about, unless it lies on the frame.
		isOwn := (other == nil || !other.hasMark(isBadge)) && (!badge.Box.In(first.frame.inner.Inset(1)) || other != nil && !badge.isDot())
		if !inCorner || !isOwn || slices.ContainsFunc(b.groups, func(g *group) bool {
			return g.frame == nil || !slices.ContainsFunc(g.frame.contents().marks, func(m *mark) bool { return isBadge(m, g.box) })
		}) {
			continue
		}
		for i, g := range b.groups {
			boxes[i] = place.Add(g.box.Min).Inset(-blur)
		}
	}
	return boxes
}
