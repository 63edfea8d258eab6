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
	const framePercent, maxCrops, maxPainted = 40, 6, 3
	tables := s.tables(s.bounds(), work*framePercent/100)
	found := make(map[*table]*[]layout)
	for _, t := range tables {
		found[t] = new([]layout)
	}
	grid.Parallel(tables, len(tables), func(t *table) { *found[t] = s.findLayouts(t) })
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
	distinct = slices.DeleteFunc(distinct, func(l layout) bool { return l.score > layouts[0].score+5*nat || l.wrong == 0 })
	for i, l := range distinct[:min(len(distinct), maxPainted)] {
		share := grid.If(i == min(len(distinct), maxPainted)-1, work, work*3/5)
		proposals, work = append(proposals, s.paint(l, share)...), work-share
	}
	return proposals
}

// findLayouts enumerates a table's terms, and returns the layouts of those that give the outputs' sizes: shapes by
// their boxes, and pairs of numbers.
func (s *search) findLayouts(t *table) (layouts []layout) {
	const maxSides, marginCost = 3, 3 * nat
	if slices.ContainsFunc(t.scenes, func(sc *term.Scene) bool { return len(sc.Subjects) == 0 }) {
		return nil
	}
	// fits reports whether a shape's boxes, made wider and taller by some cells, have the outputs' sizes.
	fits := func(n *node, by image.Point) bool {
		for i, sc := range t.scenes {
			box := sc.BoxOf(n.values[t.starts[i]])
			if size := box.Size().Add(by); box.Empty() || min(size.X, size.Y) < 1 || max(size.X, size.Y) > grid.MaxSide || i < t.examples && size != s.Examples[i].Output.Size() {
				return false
			}
		}
		return n.uniform
	}
	add := func(n *node) {
		if fits(n, image.Point{}) {
			layouts = append(layouts, s.layoutOf(t, n))
		}
	}
	named := term.Standard.Named
	t.framing = true
	for level := 0; level <= maxLevel && !t.done(); level++ {
		t.bank(term.NumberType, level-2)
		for _, n := range t.bank(term.ShapeType, level-2) {
			if n.op.Result == term.ShapeType {
				add(n)
			}
		}
		// An object's box is also tried without its rim, and with a margin, long before those terms are enumerated.
		for _, n := range t.bank(term.ObjectType, level) {
			var resized *node
			switch add(n); {
			case fits(n, image.Pt(-2, -2)):
				resized = t.apply(named("shrink"), n)
			case fits(n, image.Pt(2, 2)):
				resized = t.apply(named("halo"), n, t.apply(named("around")))
			case fits(n, image.Pt(2, 0)):
				resized = t.apply(named("halo"), n, t.apply(named("horizontal")))
			case fits(n, image.Pt(0, 2)):
				resized = t.apply(named("halo"), n, t.apply(named("vertical")))
			default:
				continue
			}
			resized.cost = n.cost + marginCost
			add(resized)
		}
	}
	var sides [2][]*node
	counts := t.counts()
	for axis := range sides {
		var lengths []int
		for _, e := range s.Examples {
			lengths = append(lengths, grid.If(axis == 0, e.Output.W, e.Output.H))
		}
		sides[axis] = t.numbersFor(lengths, counts)
		sides[axis] = sides[axis][:min(len(sides[axis]), maxSides)]
	}
	for _, w := range sides[0] {
		for _, h := range sides[1] {
			n := t.apply(named("canvas"), w, h)
			n.cost = nat + w.cost + usage{}.with(w).cost(h)
			add(n)
		}
	}
	return layouts
}

// apply returns a term that need not have been enumerated, of arguments that do not depend on the subject.
func (t *table) apply(p *term.Primitive, args ...*node) *node {
	var padded [3]*node
	copy(padded[:], args)
	n := newNode(newOp(p), padded)
	n.values, n.uniform = slices.Clone(t.evaluate(n.op, n.args)), true
	return &n
}

// counts returns the known numbers that depend on the input but not on the subject, and the sums and products of the
// cheapest few.
func (t *table) counts() []*node {
	const maxPaired = 6
	counts := slices.DeleteFunc(slices.Concat(t.banks[term.NumberType]...), func(n *node) bool { return !n.uniform || len(n.op.Args) == 0 && !n.op.IsColumn() })
	cheapest := counts[:min(len(counts), maxPaired)]
	for i, a := range cheapest {
		for _, b := range cheapest[:i+1] {
			counts = append(counts, t.apply(term.Standard.Named("plus"), a, b), t.apply(term.Standard.Named("times"), a, b))
		}
	}
	return counts
}

// numbersFor returns terms that give a number in each example, cheapest first: a constant, or one of some numbers times a
// small factor plus a small offset.
func (t *table) numbersFor(want []int, numbers []*node) (found []*node) {
	const maxFactor, maxOffset, fitCost = 6, 5, 3 * nat // a factor or an offset costs this much
	literal := func(n int) *node { return t.apply(term.Literal(term.NumberType, n)) }
	if slices.Min(want) == slices.Max(want) {
		found = append(found, literal(want[0]))
		found[0].cost = min(found[0].cost, fitCost)
	}
	for _, n := range numbers {
		for factor := 1; factor <= maxFactor; factor++ {
			offset := want[0] - factor*int(n.values[0])
			fits := grid.Abs(offset) <= maxOffset && !slices.Contains(n.values, term.None)
			for i := 1; fits && i < len(want); i++ {
				fits = factor*int(n.values[t.starts[i]])+offset == want[i]
			}
			if t.work += 10; !fits || len(found) > 0 && n.cost > found[0].cost+margin {
				continue
			}
			fitted := n
			if factor > 1 {
				fitted = t.apply(term.Standard.Named("times"), fitted, literal(factor))
			}
			if offset != 0 {
				fitted = t.apply(term.Standard.Named(grid.If(offset > 0, "plus", "difference")), fitted, literal(grid.Abs(offset)))
			}
			if fitted != n {
				fitted.cost = n.cost + fitCost*grid.OneIf(factor > 1) + (fitCost+nat*grid.Abs(offset)/2)*grid.OneIf(offset != 0)
			}
			found = append(found, fitted)
		}
	}
	slices.SortStableFunc(found, func(a, b *node) int { return cmp.Compare(a.cost, b.cost) })
	return found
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
