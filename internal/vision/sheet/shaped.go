package sheet

// A frame need not be a rectangle: choices also stand in circles, or on tabs that fit a gap in their matrix.
// Any closed figure could be such a frame, so one counts only if all the panels of a block have it.

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A silhouette is what a mark covers or surrounds: the first and last pixel of each of its rows and columns.
type silhouette struct {
	box image.Rectangle
	// spans has, for each axis, the extent along it at each place across it.
	spans [2][]span
}

func silhouetteOf(c *raster.Component) *silhouette {
	unseen := func(n int) []span { return slices.Repeat([]span{{math.MaxInt32, -math.MaxInt32}}, n) }
	rows, columns := unseen(c.Box.Dy()), unseen(c.Box.Dx())
	for _, r := range c.Runs {
		row := &rows[r.Y-c.Box.Min.Y]
		*row = span{min(row.lo, r.X0), max(row.hi, r.X1)}
		for x := r.X0; x < r.X1; x++ {
			column := &columns[x-c.Box.Min.X]
			*column = span{min(column.lo, r.Y), max(column.hi, r.Y+1)}
		}
	}
	s := &silhouette{box: c.Box}
	s.spans[horizontal], s.spans[vertical] = rows, columns
	return s
}

// holds reports whether a pixel is inside, and at least a margin from the edge along both axes.
func (s *silhouette) holds(x, y, margin int) bool {
	if !image.Pt(x, y).In(s.box) {
		return false
	}
	row, column := s.spans[horizontal][y-s.box.Min.Y], s.spans[vertical][x-s.box.Min.X]
	return x >= row.lo+margin && x < row.hi-margin && y >= column.lo+margin && y < column.hi-margin
}

// shapedFrame returns the frame that a mark would be, or nil if it has no even rim of one colour inside its outline.
func (r *region) shapedFrame(m *mark) *frame {
	const (
		deepest   = 0.1 // of the shorter side: the depth of the rim, beyond any outline
		leastEven = 0.7 // of the rim
		places    = 8   // along each side
	)
	depth := int(deepest * geom.ShortSide(m.Box))
	if geom.ShortSide(m.Box) < 2*leastFrame {
		return nil
	}
	s := silhouetteOf(&m.Component)
	var paths [][]raster.Colour // each leads inwards from the edge
	for axis, spans := range s.spans {
		view := r.View(axis)
		for i := range places {
			across := len(spans) * (i + 3) / (places + 5)
			along := spans[across]
			if along.hi-along.lo < 3*depth {
				return nil
			}
			first, last := make([]raster.Colour, depth), make([]raster.Colour, depth)
			for d := range depth {
				at := spanOf(m.Box, 1-axis).lo + across
				first[d], last[d] = r.Pix[view.Index(along.lo+d, at)], r.Pix[view.Index(along.hi-1-d, at)]
			}
			paths = append(paths, first, last)
		}
	}
	var rim []raster.Colour
	for _, path := range paths {
		rim = append(rim, path[depth-1])
	}
	f := &frame{outer: m.Box, inner: m.Box, fill: raster.Commonest(rim), shape: s}
	if r.shareOf(f.fill, rim) < leastEven {
		return nil
	}
	// A slanted outline is wider along an axis, so the margin is twice its usual width.
	var widths []int
	for _, path := range paths {
		widths = append(widths, slices.IndexFunc(path[1:], func(c raster.Colour) bool { return !r.isInk(c, f.fill) })+1)
	}
	f.margin = 2*raster.Quantile(widths, 0.5) + blur
	f.contents = sync.OnceValue(func() *region { return r.inside(f) })
	return f
}

// outline returns the mark that goes round all the rest of a group, or nil.
func (g *group) outline() *mark {
	if i := slices.IndexFunc(g.marks, func(m *mark) bool { return g.box.Inset(blur).In(m.Box) }); i >= 0 {
		return g.marks[i]
	}
	return nil
}

// holdsFigure reports whether a mark is a shaped frame with something in it.
func (m *mark) holdsFigure() bool { return m.shaped() != nil && len(m.shaped().figure()) > 0 }

// isEmptyOutline reports whether a mark is an empty shaped frame, like those that several others have round a figure.
// Those are in its region or in one that holds that.
func (r *region) isEmptyOutline(m *mark) bool {
	const (
		leastOthers = 4
		// A gap in the shape of a tab may be larger than the tabs. A plain circle is more often a figure.
		leastAspect, largest = 1.2, 1.6
	)
	isLike := func(other image.Rectangle) bool {
		scale := width(m.Box) / width(other)
		isTab := width(m.Box) >= leastAspect*height(m.Box) && scale >= 1 && scale <= largest
		return sameSize(m.Box, other, 0.02) || isTab && math.Abs(scale*height(other)/height(m.Box)-1) < 0.04
	}
	var others []*mark
	for around := r; around != nil && m.frame == nil; around = around.parent {
		for _, other := range around.marks {
			if other != m && other.frame == nil && isLike(other.Box) {
				others = append(others, other)
			}
		}
	}
	return len(others) >= leastOthers && m.shaped() != nil && !m.holdsFigure() &&
		lightness(m.shaped().fill) >= lightness(r.paper)-darkFill && count(others, (*mark).holdsFigure) >= leastOthers
}

// shapedFrames returns the frame of each group, if they all have the same outline and no figure of the other block has it.
func (b *block) shapedFrames(other *block) (frames []*frame) {
	first := b.groups[0].outline()
	if b.framed || other == nil || first == nil || other.hasMark(func(m *mark, _ image.Rectangle) bool { return sameSize(first.Box, m.Box, 0.15) }) {
		return nil
	}
	holding := 0
	for _, g := range b.groups {
		m := g.outline()
		if m == nil || !sameSize(first.Box, g.box, 0.02) || m.shaped() == nil {
			return nil
		}
		frames, holding = append(frames, m.shaped()), holding+either(m.holdsFigure(), 1, 0)
	}
	return either(2*holding > len(b.groups), frames, nil)
}
