package sheet

import (
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const thickestDash = 7 // pixels

// joinDashes replaces the pieces of each dashed line, and each dashed or broken rectangle, by one mark.
func (r *region) joinDashes() {
	const (
		leastCover = 0.25
		mostBent   = 0.12
	)
	for _, chain := range chainsOfDashes(r.marks) {
		// The chain may take in a sign at the end of a line, such as scissors.
		dashes := slices.DeleteFunc(slices.Clone(chain), func(m *mark) bool { return geom.ShortSide(m.Box) > thickestDash })
		if box := extent(dashes); 5*len(dashes) >= 4*len(chain) && isBrokenLine(dashes) {
			r.marks = append(slices.DeleteFunc(r.marks, func(m *mark) bool { return m.Box.In(box) }), r.newMark(union(dashes), nil))
			continue
		}
		if len(chain) < 2 || geom.ShortSide(extent(chain)) < 2*leastFrame {
			continue
		}
		all := union(chain)
		outer, edges := outline(&all)
		if slices.ContainsFunc(edges[:], func(e edge) bool { return e.cover < leastCover || e.bent > mostBent }) {
			continue
		}
		// The chain may take in an arrow or a label beside the frame.
		isWithin := func(m *mark) bool { return m.Box.In(outer.Inset(-2)) }
		if all = union(slices.DeleteFunc(chain, func(m *mark) bool { return !isWithin(m) })); all.Area == 0 {
			continue
		}
		f := r.newFrame(outer, radiusOf(&all, outer))
		f.dashed = true
		r.marks = slices.DeleteFunc(r.marks, isWithin)
		r.marks = append(r.marks, r.newMark(all, f))
	}
	slices.SortStableFunc(r.marks, func(a, b *mark) int { return raster.LargestFirst(a.Component, b.Component) })
}

// isBrokenLine reports whether marks are the dashes of a straight line, or what shows of a faint one.
// Small print is as narrow, but its marks are neither that thin nor alike.
func isBrokenLine(marks []*mark) bool {
	const (
		leastMarks = 6
		slope      = 0.01 // of a page that is not quite straight
	)
	box := extent(marks)
	if len(marks) < leastMarks || geom.ShortSide(box) > thickestDash+slope*geom.LongSide(box) {
		return false
	}
	dash := marks[1] // the first may be cut short
	return 5*count(marks, func(m *mark) bool {
		return geom.ShortSide(m.Box) < leastPrint-1 || sameSize(dash.Box, m.Box, 0) && 3*raster.Abs(dash.Area-m.Area) < dash.Area
	}) >= 4*len(marks)
}

// chainsOfDashes groups the thin marks that follow one another closely.
func chainsOfDashes(marks []*mark) [][]*mark {
	const (
		widestGap = 32  // pixels
		cornerGap = 0.7 // of the longer dash
	)
	dashes := slices.DeleteFunc(slices.Clone(marks), func(m *mark) bool {
		return m.frame != nil || float64(m.Area) > thickestDash*(width(m.Box)+height(m.Box))
	})
	return chain(dashes, widestGap, func(a, b *mark) bool {
		// A dash may be cut short at a corner, so the longer one sets the gap, unless it is a whole line.
		short, long := min(geom.LongSide(a.Box), geom.LongSide(b.Box)), max(geom.LongSide(a.Box), geom.LongSide(b.Box))
		reach := 2 + either(long < 2*widestGap, max(1.5*short, long), min(short, widestGap/4))
		inLine := min(gapAlong(horizontal, a.Box, b.Box), gapAlong(vertical, a.Box, b.Box)) < 0
		return gap(a.Box, b.Box) <= min(reach, widestGap) && (inLine || gap(a.Box, b.Box) <= 2+cornerGap*long)
	})
}
