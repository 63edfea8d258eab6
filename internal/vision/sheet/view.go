package sheet

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A view is the page as it would be if no figure were larger than a certain size, the scale. Larger frames then
// hold several figures, and smaller marks that lie close together make one.
type view struct {
	scale float64 // in pixels
	// groups has every mark that is small enough for a figure, and is neither print nor a connector.
	groups []*group
	// frames are those that may hold one figure. One that is a group by itself is in both lists.
	frames []*group
	// rules are the straight lines that are too long for a figure, and obstacles the other marks that are too large.
	rules, obstacles []image.Rectangle
	lines            []line
	// shortWords may be labels.
	shortWords []*word
	// tables is shared by the views of a page.
	tables map[image.Rectangle]*table
}

// A group is the marks that may make one figure.
type group struct {
	box image.Rectangle
	// region is the one that the group stands in.
	region *region
	marks  []*mark
	// frame is set if the group is one frame, with whatever that holds.
	frame *frame
	// spread is the widest gap that was bridged to join the marks, in pixels.
	spread float64
	blank  func() blankKind
	labels func() [positions]*word
}

// The limits of a frame that holds one figure.
const (
	leastPanel = 0.4 // its longer side, as a share of the scale
	mostAspect = 2.3
)

func (v *view) isPanel(f *frame) bool {
	if f == nil {
		return false
	}
	long := geom.LongSide(f.outer)
	return long <= v.scale && long >= leastPanel*v.scale && long <= mostAspect*geom.ShortSide(f.outer)
}

// isPrint reports whether a line is print at the view's scale. A few characters are not, if they are as large as a
// figure, or lie within one.
func (v *view) isPrint(r *region, l line) bool {
	const leastProse = 4 // width over height
	if width(l.box) >= leastProse*height(l.box) && len(l.text) > 2*len(l.words) && !l.inSequence {
		return true
	}
	return height(l.box) <= tallestLabel*v.scale && !slices.ContainsFunc(r.marks, func(m *mark) bool {
		return l.box.In(m.Box) && m.word.line == nil && geom.LongSide(m.Box) <= v.scale
	})
}

// mostLoose bounds the marks of a region that are joined into figures. The smallest are left out.
const mostLoose = 2000

// add adds the contents of a region.
func (v *view) add(r *region) {
	for _, l := range r.lines() {
		if v.isPrint(r, l) {
			v.lines = append(v.lines, l)
		}
	}
	for _, w := range r.words() {
		if w.isShort() && height(w.box) <= tallestLabel*v.scale {
			v.shortWords = append(v.shortWords, w)
		}
	}
	var loose []*mark
	var divided []image.Rectangle
	for _, m := range r.marks {
		switch {
		case m.word.line != nil && v.isPrint(r, *m.word.line), v.isTickBox(m.word):
		case geom.LongSide(m.Box) <= v.scale || v.isPanel(m.frame):
			loose = append(loose, m)
		case v.addLargeBlank(r, m):
		case m.frame != nil:
			v.open(r, m.frame)
		case m.isRule():
			v.rules = append(v.rules, m.Box)
		case v.addOpenTable(r, m):
			divided = append(divided, m.Box)
		default:
			v.obstacles = append(v.obstacles, m.Box)
		}
	}
	loose = slices.DeleteFunc(loose, func(m *mark) bool {
		return slices.ContainsFunc(divided, func(table image.Rectangle) bool { return m.Box.In(table) })
	})
	for _, g := range v.cluster(v.withoutConnectors(r, loose[:min(len(loose), mostLoose)])) {
		g.region = r
		if i := slices.IndexFunc(g.marks, func(m *mark) bool { return v.isPanel(m.frame) }); i >= 0 {
			m := g.marks[i]
			framed := v.finish(&group{box: m.frame.outer, region: r, marks: []*mark{m}, frame: m.frame})
			v.frames = append(v.frames, framed)
			if len(g.marks) == 1 {
				g = framed
			}
		}
		v.groups = append(v.groups, v.finish(g))
	}
}

// addLargeBlank adds a frame that marks the missing figure, even if it is somewhat larger than the scale, and reports
// whether m is one. The figures round it may have no frames.
func (v *view) addLargeBlank(r *region, m *mark) bool {
	const largest = 2 // scales, for its shorter side
	if geom.ShortSide(m.Box) > largest*v.scale || geom.LongSide(m.Box) > mostAspect*geom.ShortSide(m.Box) {
		return false
	}
	g := &group{box: m.Box, region: r, marks: []*mark{m}, frame: m.frame}
	if m.frame != nil {
		g.box = m.frame.outer
	}
	if m.frame != nil && !m.frame.dashed && len(m.frame.contents().marks) > 2 || !v.finish(g).isPlainBlank() {
		return false
	}
	v.groups = append(v.groups, g)
	return true
}

func (v *view) addCell(r *region, cell *frame) {
	g := v.finish(&group{box: cell.outer, region: r, frame: cell})
	v.groups, v.frames = append(v.groups, g), append(v.frames, g)
}

func (v *view) finish(g *group) *group {
	g.blank = sync.OnceValue(g.findBlank)
	g.labels = sync.OnceValue(func() [positions]*word { return v.labelsOf(g) })
	return g
}

func (v *view) table(r *region, outer image.Rectangle, fill raster.Colour) *table {
	if v.tables[outer] == nil {
		v.tables[outer] = r.newTable(outer, fill)
	}
	return v.tables[outer]
}

// open adds what a frame holds: its cells if it is a table, and otherwise its marks.
func (v *view) open(r *region, f *frame) {
	cells, _ := v.table(r, f.outer, f.fill).cells(v.scale)
	if cells == nil {
		v.add(f.contents())
	}
	for _, cell := range cells {
		if v.isPanel(cell) && !v.holdsOnlyPrint(cell) {
			v.addCell(r, cell)
		} else {
			v.open(r, cell)
		}
	}
}

func (v *view) holdsOnlyPrint(f *frame) bool {
	r := f.contents()
	return len(r.lines()) == 1 && v.isPrint(r, r.lines()[0]) && extent(r.marks) == r.lines()[0].box
}

// addOpenTable adds the cells of a table that lacks some or all of its outline, and reports whether m is one.
func (v *view) addOpenTable(r *region, m *mark) bool {
	cells, equal := v.table(r, m.Box, r.paper).cells(v.scale)
	if !equal || len(cells) < 3 || !v.isPanel(cells[0]) {
		return false
	}
	for _, cell := range cells {
		v.addCell(r, cell)
	}
	return true
}

// cluster joins marks into groups, the nearest first, as long as each group stays within the scale.
func (v *view) cluster(marks []*mark) (groups []*group) {
	const widestGap, widestToDust = 0.7, 0.12 // of the scale
	type pair struct {
		i, j int
		gap  float64
	}
	// Marks that all but touch are joined first, which leaves few pairs to sort.
	var parts []*group
	for _, touching := range chain(marks, 2, func(a, b *mark) bool {
		return gap(a.Box, b.Box) <= 2 && geom.LongSide(a.Box.Union(b.Box)) <= v.scale && !v.isPanel(a.frame) && !v.isPanel(b.frame)
	}) {
		parts = append(parts, &group{box: extent(touching), marks: touching})
	}
	hasPanel := func(g *group) bool {
		return slices.ContainsFunc(g.marks, func(m *mark) bool { return v.isPanel(m.frame) })
	}
	isDust := make([]bool, len(parts))
	for i, g := range parts {
		isDust[i] = v.isDust(g)
	}
	var pairs []pair
	for i, a := range parts {
		for j := i + 1; j < len(parts) && float64(parts[j].box.Min.X-a.box.Min.X) < v.scale; j++ {
			widest := either(isDust[i] || isDust[j], widestToDust, widestGap) * v.scale
			if d := gap(a.box, parts[j].box); d <= widest && geom.LongSide(a.box.Union(parts[j].box)) <= v.scale {
				pairs = append(pairs, pair{i, j, d})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q pair) int { return cmp.Or(cmp.Compare(p.gap, q.gap), p.i-q.i, p.j-q.j) })
	sets := raster.NewSets(len(parts))
	for _, p := range pairs {
		i, j := sets.Find(p.i), sets.Find(p.j)
		a, b := parts[min(i, j)], parts[max(i, j)]
		if both := a.box.Union(b.box); a != b && geom.LongSide(both) <= v.scale && (!hasPanel(a) || !hasPanel(b)) {
			a.box, a.marks, a.spread = both, append(a.marks, b.marks...), max(a.spread, b.spread, gap(a.box, b.box))
			sets.Join(i, j)
		}
	}
	for i, g := range parts {
		if sets.Find(i) == i && !v.isDust(g) {
			groups = append(groups, g)
		}
	}
	return groups
}

// isDust reports whether a group has too little ink to be a figure.
func (v *view) isDust(g *group) bool {
	const leastDot = 0.05 // the side of the least ink, as a share of the scale
	area := 0
	for _, m := range g.marks {
		area += m.Area
	}
	return float64(area) < leastDot*v.scale*leastDot*v.scale
}
