package synth

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// A layout is what a program sets up before its clauses draw: the output's frame, and perhaps the input within it.
type layout struct {
	frames []image.Rectangle // for the examples, then the queries
	words  program.Program
	shown  bool // the output starts as the input, and not as background
	used   usage
	cost   cost
	wrong  int  // the cells that it leaves wrong if it shows the input
	score  cost // the cost, and a guess at the rest; lower is better
}

// reframe returns programs for outputs that are not of the inputs' sizes: those that only crop, and those that draw
// clauses in the likeliest frames.
func (s *search) reframe(work int64) (proposals []grid.Proposal) {
	const framePercent, maxCrops, maxPainted = 30, 6, 3
	tables := s.tables(s.bounds(), work*framePercent/100)
	found := make(map[*table]*[]layout)
	for _, t := range tables {
		found[t] = new([]layout)
	}
	grid.Parallel(tables, func(t *table) { *found[t] = s.findLayouts(t) })
	work -= s.charge(tables)
	var layouts []layout
	for _, t := range tables {
		layouts = append(layouts, *found[t]...)
	}
	slices.SortStableFunc(layouts, func(a, b layout) int { return cmp.Compare(a.score, b.score) })
	var distinct []layout
	for _, l := range layouts[:min(len(layouts), 4*maxCrops)] {
		// Other terms for the same frames are proposed only if they fit, as votes for the same answer.
		known := slices.ContainsFunc(distinct, func(other layout) bool { return slices.Equal(l.frames, other.frames) })
		if l.wrong == 0 || !known && len(distinct) < maxCrops && l.frames[0].In(s.Examples[0].Input.Bounds()) {
			proposals = append(proposals, s.propose(l.cost, l.words[:2], program.Program{program.Out}))
		}
		if !known {
			distinct = append(distinct, l)
		}
	}
	distinct = slices.DeleteFunc(distinct, func(l layout) bool { return l.score > layouts[0].score+margin || l.wrong == 0 })
	for i, l := range distinct[:min(len(distinct), maxPainted)] {
		share := grid.If(i == min(len(distinct), maxPainted)-1, work, work*3/5)
		proposals, work = append(proposals, s.paint(l, share)...), work-share
	}
	return proposals
}

// findLayouts enumerates a table's terms, and returns the layouts of those that give the outputs' sizes: shapes by
// their boxes, and pairs of numbers.
func (s *search) findLayouts(t *table) (layouts []layout) {
	const shapeLag, maxNumbers = 3, 3
	if slices.ContainsFunc(t.scenes, func(sc *term.Scene) bool { return len(sc.Subjects) == 0 }) {
		return nil
	}
	// gives reports whether a term has one value in each scene, which gives the length of each output along an axis.
	gives := func(n *node, length func(sc *term.Scene, v term.Value) image.Point, mask image.Point) bool {
		for i, sc := range grid.If(n.uniform, t.scenes, nil) {
			size := length(sc, n.values[t.starts[i]])
			if min(size.X, size.Y) < 1 || max(size.X, size.Y) > grid.MaxSide {
				return false
			}
			if i < t.examples {
				if d := size.Sub(s.Examples[i].Output.Size()); d.X*mask.X != 0 || d.Y*mask.Y != 0 {
					return false
				}
			}
		}
		return n.uniform
	}
	add := func(n *node) {
		if gives(n, func(sc *term.Scene, v term.Value) image.Point { return sc.BoxOf(v).Size() }, image.Pt(1, 1)) {
			layouts = append(layouts, s.layoutOf(t, n))
		}
	}
	var sides [2][]*node
	t.framing = true
	for level := 0; level <= maxLevel && !t.done(); level++ {
		for _, n := range t.bank(term.ObjectType, level) {
			add(n)
		}
		for _, n := range t.bank(term.ShapeType, level-shapeLag) {
			if n.op.Result == term.ShapeType {
				add(n)
			}
		}
		for _, n := range t.bank(term.NumberType, level) {
			for axis, mask := range []image.Point{{1, 0}, {0, 1}} {
				if len(sides[axis]) < maxNumbers && !slices.Contains(sides[axis], n) && gives(n, func(_ *term.Scene, v term.Value) image.Point { return image.Pt(int(v), int(v)) }, mask) {
					sides[axis] = append(sides[axis], n)
				}
			}
		}
	}
	for axis := range sides { // a constant may be larger than those that are enumerated
		length := func(g grid.Grid) int { return [2]int{g.W, g.H}[axis] }
		if n := length(s.Examples[0].Output); grid.All(s.Examples, func(_, out grid.Grid) bool { return length(out) == n }) {
			literal := newNode(newOp(term.Literal(term.NumberType, n)), [3]*node{})
			literal.values = slices.Repeat([]term.Value{term.Value(n)}, t.starts[len(t.scenes)])
			sides[axis] = append(sides[axis], &literal)
		}
	}
	canvas := *term.Standard.Named("canvas")
	canvas.Cost = 1
	for _, w := range sides[0] {
		for _, h := range sides[1] {
			n := newNode(newOp(&canvas), [3]*node{w, h})
			n.values, n.cost = t.evaluate(n.op, n.args), n.op.cost+w.cost+usage{}.with(w).cost(h)
			layouts = append(layouts, s.layoutOf(t, &n))
		}
	}
	return layouts
}

// layoutOf returns the layout whose frames are the boxes of a shape. It shows the input if that is nearer to the
// outputs than the background is.
func (s *search) layoutOf(t *table, n *node) layout {
	crop := term.Clause{Segmentation: t.segmentation, Shape: n.term(), Crops: true}
	l := layout{words: program.Program{crop.String(), machine.Frame}, used: usage{}.with(n), cost: clauseCost + costOf(t.segmentation.Cost) + n.cost}
	var shown, blank grid.Confusion
	for i, sc := range t.scenes {
		l.frames = append(l.frames, sc.BoxOf(n.values[t.starts[i]]))
		if i < t.examples {
			out := s.Examples[i].Output
			shown.Add(piece.Render(l.frames[i], piece.Piece{Grid: sc.Input}).Replaced(piece.Clear, sc.Background), out)
			blank.Add(grid.Filled(out.W, out.H, sc.Background), out)
			t.work += int64(1000 + 10*len(out.Cells))
		}
	}
	if l.wrong, l.shown = shown.Wrong(), shown.Wrong() <= blank.Wrong(); l.shown {
		l.words = append(l.words, program.Out)
	}
	// A frame with wrong cells may be right all the same, so they count for less than in a stack.
	l.score = l.cost + remainder(min(l.wrong, blank.Wrong()), max(blank.Wrong(), 1))/3
	return l
}
