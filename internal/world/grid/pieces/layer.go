package pieces

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A layer is what out would draw for a node, perhaps after a few finishing words such as paint:4. Its sets have a bit
// for each cell of the examples' outputs.
type layer struct {
	id     nodeID
	finish program.Program
	cost   int
	shown  grid.Bits // the cells that it draws
	wrong  grid.Bits // those of them that differ from the target
	// worstWord indexes the word of wrong with the most cells. Stacking tests it first, to reject the layer quickly.
	worstWord int
}

// A base is what a program draws first, beneath all of its layers, and the layers that fix some of its wrong cells.
type base struct {
	words    program.Program
	cost     int
	needed   grid.Bits // the cells that it gets wrong
	total    int       // their number
	examples int       // the number of examples that have some
	// coverable are the cells where a layer may be wrong, because another layer above it is likely to draw there: all
	// but those that are background in both the base and the target.
	coverable grid.Bits
	layers    []*layer
}

// A colouring is a colour that any node may be painted in.
type colouring struct {
	inside, outside program.Program // the words that paint the node's cells, or all the other cells
	right           grid.Bits       // the cells where the target has this colour
}

// A canvas is the search for one layout: a graph whose frames are known, and the layers made from its nodes.
type canvas struct {
	*graph
	layout

	starts     []int  // the first word of each example in a set of cells, and then the number of words
	target     []cell // the cells of all outputs; each example starts at a multiple of wordCells
	all        grid.Bits
	colourings []colouring
	bases      []*base
	// covers are covering layers: cheap ones that may fix nothing in the base, but can hide another layer's mistakes.
	covers     []*layer
	duplicates map[uint64]uint8 // how many layers are kept with each hash of shown and wrong
	known      grid.HashSet     // of what the nodes draw
	nearest    shortlist        // the best programs that do not fit

	drawn                         []cell // scratch, laid out like target
	shown, differ, other, scratch grid.Bits
}

const (
	// layerCost is the cost in points of the out that draws a layer.
	layerCost = 2
	// A layer that costs up to coverCost may be a covering layer. One up to cheapCost is kept even if it fixes little.
	coverCost, cheapCost = layerCost + 3, layerCost + 5
	// maxDuplicates is how many layers are kept that look alike on the examples. They may differ on the queries.
	maxDuplicates = 3
	// maxNearest is how many programs that do not fit a canvas reports.
	maxNearest = 6
)

var (
	noWords   = program.Program{}
	alignWord = program.Program{"align:up-left"}
)

func newCanvas(g *graph, targets []piece, l layout) *canvas {
	e := &canvas{
		graph: g, layout: l, starts: []int{0},
		duplicates: map[uint64]uint8{}, known: grid.HashSet{}, nearest: shortlist{limit: maxNearest},
	}
	for i, t := range targets {
		e.starts = append(e.starts, e.starts[i]+grid.Words(len(t.cells)))
	}
	e.all, e.shown, e.differ, e.other, e.scratch = e.newSet(), e.newSet(), e.newSet(), e.newSet(), e.newSet()
	e.target, e.drawn = make([]cell, len(e.all)*wordCells), make([]cell, len(e.all)*wordCells)
	for i, t := range targets {
		copy(e.target[e.starts[i]*wordCells:], t.cells)
	}
	compare(e.all, e.differ, e.target, e.target)
	e.addColourings(targets)
	e.addBases()
	g.visit = e.visit
	return e
}

func (e *canvas) newSet() grid.Bits { return make(grid.Bits, e.starts[e.examples]) }

// drawnPiece returns the i-th example's part of the scratch cells, as a piece that can be drawn on.
func (e *canvas) drawnPiece(i int) piece {
	r := e.envs[i].frame
	return piece{r.Min.X, r.Min.Y, r.Dx(), r.Dy(), e.drawn[e.starts[i]*wordCells:][:r.Dx()*r.Dy()]}
}

// rightCells returns the cells where a piece that is made for each example, and fills its frame, matches the target.
func (e *canvas) rightCells(picture func(s *env) piece) grid.Bits {
	for i, s := range e.envs[:e.examples] {
		copy(e.drawnPiece(i).cells, picture(s).cells)
	}
	compare(e.shown, e.differ, e.drawn, e.target)
	return e.newSet().AndNot(e.all, e.differ)
}

// examplesWithBoth counts the examples in which two sets share a cell.
func (e *canvas) examplesWithBoth(a, b grid.Bits) (n int) {
	for i := range e.examples {
		lo, hi := e.starts[i], e.starts[i+1]
		n += grid.OneIf(a[lo:hi].CountCommon(b[lo:hi]) > 0)
	}
	return n
}

// addColourings adds the background, and then each colour that most outputs have: by number, or as the input's
// commonest or rarest.
func (e *canvas) addColourings(targets []piece) {
	add := func(word string, colour colourRule) {
		right := e.rightCells(func(s *env) piece { return s.solid(s.frame, colour(s, piece{})) })
		known := slices.ContainsFunc(e.colourings, func(k colouring) bool { return slices.Equal(right, k.right) })
		if len(e.colourings) == 0 || !known && 2*e.examplesWithBoth(right, right) > e.examples {
			e.colourings = append(e.colourings, colouring{program.Program{word}, program.Program{"outside", word}, right})
		}
	}
	add("erase", backgroundOf)
	for c, n := range histogramOf(targets...) {
		if n > 0 {
			add("paint:"+colourName(cell(c)), fixed(cell(c)))
		}
	}
	if !slices.ContainsFunc(e.envs, func(s *env) bool { return s.colours.most() == 0 }) {
		add("paint:input-most", inputMost)
		add("paint:input-least", inputLeast)
	}
}

// addBases adds the bases that are worth building on, of three: the input, the empty background, and one flat colour.
func (e *canvas) addBases() {
	blank := e.colourings[0].right
	input := e.rightCells(func(s *env) piece { return opaque(s, s.cut(s.input, s.frame)) })
	add := func(words program.Program, cost int, right grid.Bits) {
		needed := e.newSet().AndNot(e.all, right)
		plain := e.newSet().And(right, blank)
		e.bases = append(e.bases, &base{
			words: words, cost: cost, needed: needed, total: needed.Count(),
			examples: e.examplesWithBoth(needed, needed), coverable: plain.AndNot(e.all, plain),
		})
	}
	// The input is worth it unless it gets half as many cells again wrong as the empty background does.
	if 2*(e.all.Count()-input.Count()) < 3*(e.all.Count()-blank.Count()) {
		add(program.Program{program.Out}, 1, input)
	}
	if len(e.bases) == 0 || !blank.SubsetOf(input) {
		add(nil, 0, blank)
	}
	flat := slices.MaxFunc(e.colourings, func(a, b colouring) int { return a.right.Count() - b.right.Count() })
	if flat.right.Count() > max(blank.Count(), input.Count()) {
		add(program.Program{"flood", flat.inside[0], program.Out}, layerCost+1, flat.right)
	}
}

// visit offers a node as layers: where it lies and, if it has the frame's size but lies elsewhere, moved onto the
// frame.
func (e *canvas) visit(id nodeID, memories [][]piece) int {
	boost := e.offerNode(id, memories, noWords)
	displaced := false
	for i, memory := range memories[:e.examples] {
		if len(memory) != 1 || memory[0].box().Size() != e.envs[i].frame.Size() {
			return boost
		}
		displaced = displaced || memory[0].box() != e.envs[i].frame
	}
	if displaced {
		aligned := make([][]piece, len(memories))
		for i, s := range e.envs {
			aligned[i], _ = s.apply(opNamed[alignWord[0]], memories[i]) // a move onto the frame cannot fail
		}
		boost = max(boost, e.offerNode(id, aligned, alignWord))
	}
	return boost
}

// offerNode offers a node as layers: in its own colours, and with its cells or all the others painted in each
// colouring. Placing is the words that moved it, if any. The result is the node's boost.
func (e *canvas) offerNode(id nodeID, memories [][]piece, placing program.Program) (boost int) {
	clear(e.drawn)
	for i, memory := range memories[:e.examples] {
		drawn := e.drawnPiece(i)
		if len(memory) == 1 && memory[0].box() == drawn.box() {
			copy(drawn.cells, memory[0].cells)
			continue
		}
		for _, p := range memory {
			drawn.draw(p)
		}
	}
	e.work += len(e.drawn)
	compare(e.shown, e.differ, e.drawn, e.target)
	cost := int(e.nodes[id].cost) + layerCost

	// Most nodes draw the same within the frame as an earlier one, and can be skipped.
	queries, shape := e.hashQueries(memories)
	if !e.known.Insert(maphash.Bytes(hashSeed, e.drawn) ^ queries) {
		return 0
	}
	offer := func(shown, wrong grid.Bits, finish program.Program) {
		l := layer{id: id, cost: cost + len(finish), shown: shown, wrong: wrong}
		boost = max(boost, e.offer(&l, placing, finish))
	}
	e.recordNearMiss(id, placing)
	offer(e.shown, e.scratch.And(e.shown, e.differ), noWords)
	if !e.known.Insert(e.shown.Hash(shape)) {
		return boost
	}
	// Boost a node whose cells are over three quarters the same as those that a base gets wrong: it may lack only its
	// colours.
	for _, g := range e.bases {
		if hit := e.shown.CountCommon(g.needed); 4*hit > 3*max(g.total, e.shown.Count()) {
			boost = 2
		}
	}
	// Like any op, outside leaves an empty memory empty, so it cannot stand for the whole frame there.
	hasOutside := !slices.ContainsFunc(memories, func(memory []piece) bool { return len(memory) == 0 })
	e.other.AndNot(e.all, e.shown)
	for _, k := range e.colourings {
		offer(e.shown, e.scratch.AndNot(e.shown, k.right), k.inside)
		if hasOutside {
			offer(e.other, e.scratch.AndNot(e.other, k.right), k.outside)
		}
	}
	e.work += len(e.drawn) * len(e.colourings) / 4
	return boost
}

// hashQueries hashes what memories draw on the queries, with and without their colours.
func (e *canvas) hashQueries(memories [][]piece) (look, shape uint64) {
	for i := e.examples; i < len(memories); i++ {
		s := e.envs[i]
		p := s.render(memories[i], s.frame)
		look = look*31 + maphash.Bytes(hashSeed, p.cells)
		shape = shape*31 + maphash.Bytes(hashSeed, s.recoloured(p, &silhouette).cells)
	}
	return look, shape
}

var silhouette = cellMap{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

// recordNearMiss lists the node if, drawn alone on the background, it is among the nearest to the targets.
func (e *canvas) recordNearMiss(id nodeID, placing program.Program) {
	wrong := 0
	for i, blank := range e.colourings[0].right {
		wrong += bits.OnesCount64(e.differ[i] & (e.shown[i] | ^blank))
	}
	cost := e.cost + int(e.nodes[id].cost) + layerCost
	if score := missScore(cost, wrong, e.bases[0].total); wrong > 0 && wrong < e.bases[0].total && e.nearest.wants(score) {
		e.nearest.add(score, cost, e.program(&base{}, []*layer{{id: id, finish: placing}}))
	}
}

// offer adds a copy of a layer to each base that it may help to fix, and returns the boost that this earns its node.
// The more a layer costs or gets wrong, the larger the share of the base's wrong cells that it must fix.
func (e *canvas) offer(l *layer, placing, finish program.Program) (boost int) {
	const exactShare, cheapShare, costlyShare = 16, 8, 4 // one wrong cell in so many
	var kept *layer
	keep := func() bool {
		if kept == nil {
			kept = e.keep(l, slices.Concat(placing, finish))
		}
		return kept != nil
	}
	wrong := l.wrong.Count()
	for _, g := range e.bases {
		fixes := l.shown.CountCommon(g.needed) - l.wrong.CountCommon(g.needed)
		var helps bool
		switch cheap := l.cost <= cheapCost; {
		case fixes == 0:
		case wrong == 0:
			helps = cheap || exactShare*fixes >= g.total
		case cheap:
			helps = cheapShare*fixes >= g.total
		default:
			helps = costlyShare*fixes >= g.total && wrong <= 2*fixes && l.wrong.SubsetOf(g.coverable)
		}
		// A layer that fixes cells in only one of several examples is probably a coincidence.
		if !helps || e.examplesWithBoth(e.differ.AndNot(l.shown, l.wrong), g.needed) < min(g.examples, 2) || !keep() {
			continue
		}
		g.layers = append(g.layers, kept)
		if g == e.bases[0] && 2*fixes >= g.total && 2*wrong <= fixes {
			boost = 1
		}
	}
	if l.cost <= coverCost && wrong < l.shown.Count() && (wrong == 0 || l.cost == layerCost) && keep() {
		e.covers = append(e.covers, kept)
	}
	return boost
}

// keep returns a copy of a layer that owns its sets, or nil if memory is full or enough layers like it are kept.
func (e *canvas) keep(l *layer, finish program.Program) *layer {
	key := l.wrong.Hash(l.shown.Hash(0))
	if e.store.layers <= 0 || e.duplicates[key] == maxDuplicates {
		return nil
	}
	e.duplicates[key]++
	n := len(l.shown)
	e.store.layers -= 16*n + layerSize
	sets := slices.Concat(l.shown, l.wrong)
	kept := &layer{id: l.id, finish: finish, cost: l.cost, shown: sets[:n], wrong: sets[n:]}
	for i, w := range l.wrong {
		if bits.OnesCount64(w) > bits.OnesCount64(l.wrong[kept.worstWord]) {
			kept.worstWord = i
		}
	}
	return kept
}
