package sheet

// An ornament is a mark that every panel of a block has, and that the other block lacks. So it is no part of the figures.

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// outline returns the mark that goes round all the rest of a group, or nil.
func (g *group) outline() *mark {
	if i := slices.IndexFunc(g.marks, func(m *mark) bool { return g.box.Inset(blur).In(m.Box) }); i >= 0 {
		return g.marks[i]
	}
	return nil
}

// isEmptyOutline reports whether a group is only an outline, of the size that several others have round a figure.
func (v *view) isEmptyOutline(g *group) bool {
	const (
		leastOthers = 4
		thickest    = 0.07 // of the side: the width of a line that would have as much ink
	)
	if len(g.marks) != 1 || float64(g.marks[0].Area) > thickest*geom.ShortSide(g.box)*2*(width(g.box)+height(g.box)) {
		return false
	}
	return count(v.groups, func(other *group) bool {
		return len(other.marks) > 1 && sameSize(g.box, other.box, 0.02) && other.outline() != nil
	}) >= leastOthers
}

// A roundFrame is a frame of any convex shape, such as a circle.
type roundFrame struct {
	hides    func(x, y int) bool
	contents image.Rectangle
}

// outlines returns the frame of each group, if they all have the same outline and no figure of the other block has it.
func (b *block) outlines(other *block) (frames []roundFrame) {
	first := b.groups[0].outline()
	if b.framed || other == nil || first == nil || other.hasMark(func(m *mark, _ image.Rectangle) bool { return sameSize(first.Box, m.Box, 0.15) }) {
		return nil
	}
	least := math.MaxInt
	for _, g := range b.groups {
		if g.outline() == nil || !sameSize(first.Box, g.box, 0.02) {
			return nil
		}
		least = min(least, g.outline().Area)
	}
	if 2*count(b.groups, func(g *group) bool { return len(g.marks) > 1 }) <= len(b.groups) {
		return nil
	}
	for _, g := range b.groups {
		var corners []geom.Vec
		for _, r := range g.outline().Runs {
			corners = append(corners, geom.PixelCentre(r.X0, r.Y), geom.PixelCentre(r.X1-1, r.Y))
		}
		hull := geom.Hull(corners).Simplify(0.5)
		pen := float64(least)/hull.Length() + blur
		frames = append(frames, roundFrame{
			hides: func(x, y int) bool {
				at := geom.PixelCentre(x, y)
				return !hull.Contains(at) || hull.Distance(at) < pen
			},
			contents: extent(slices.DeleteFunc(slices.Clone(g.marks), func(m *mark) bool { return m == g.outline() })),
		})
	}
	return frames
}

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
