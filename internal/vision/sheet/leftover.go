package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/geom"
)

// leftovers returns the panels that are in no puzzle, and says what the page shows.
func (a analysis) leftovers() (strays []Panel, summary string) {
	v := a.likeliestView()
	if v == nil {
		return nil, "a picture that is too small to hold a puzzle"
	}
	var frames, figures, marks int
	for _, g := range a.strays(v) {
		switch {
		case g.blank() == questionMark:
			marks++
		case g.frame != nil:
			frames++
		default:
			figures++
		}
		strays = append(strays, Panel{Area: g.box})
	}
	var found []string
	note := func(n int, one, many string) {
		if n > 0 {
			found = append(found, fmt.Sprintf("%d %s", n, either(n == 1, one, many)))
		}
	}
	note(len(a.layouts), "puzzle", "puzzles")
	note(frames, "framed panel", "framed panels")
	note(figures+len(v.obstacles), "drawing without a frame", "drawings without frames")
	note(marks, "question mark", "question marks")
	note(count(v.lines, v.startsRow), "line of text", "lines of text")
	switch last := len(found) - 1; last {
	case -1:
		return strays, "nothing but blank paper"
	case 0:
		return strays, found[0]
	default:
		return strays, strings.Join(found[:last], ", ") + " and " + found[last]
	}
}

// startsRow reports whether no other line is to the left of one. A word that is not read parts a printed line in two.
func (v *view) startsRow(l line) bool {
	return !slices.ContainsFunc(v.lines, func(other line) bool {
		return other.box.Min.X < l.box.Min.X && gapAlong(vertical, l.box, other.box) < 0
	})
}

// strays returns the groups of a view that could be figures, and are in no puzzle.
func (a analysis) strays(v *view) []*group {
	return slices.DeleteFunc(slices.Clone(v.groups), func(g *group) bool {
		isUsed := func(b *block) bool { return b.box.Overlaps(g.box) }
		isSlight := geom.LongSide(g.box) < leastPanel*v.scale || mostAspect*geom.ShortSide(g.box) < leastPanel*v.scale
		return isSlight && g.blank() != questionMark ||
			slices.ContainsFunc(a.layouts, func(l layout) bool { return slices.ContainsFunc(l.blocks(), isUsed) })
	})
}

// likeliestView returns the view of the best puzzle or, without one, the first in which most of the page is figures.
func (a analysis) likeliestView() (best *view) {
	if len(a.layouts) > 0 {
		return a.layouts[0].view()
	}
	most := -1.0
	for _, v := range a.views {
		var area float64
		for _, g := range v.groups {
			area += width(g.box) * height(g.box) * either(g.frame != nil, 2.0, 1.0)
		}
		// A larger scale always joins more, so it must gain much.
		if area > 1.5*most {
			best, most = v, area
		}
	}
	return best
}
