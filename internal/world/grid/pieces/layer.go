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
	// A node is expanded this many levels early if a layer of it fixes half of the likeliest base's wrong cells with few
	// mistakes, and if it has nearly the shape of those cells.
	fixBoost, shapeBoost = 1, 2
	// maxDuplicates is how many layers are kept that look alike on the examples. They may differ on the queries.
	maxDuplicates = 3
	// maxNearest is how many near misses a canvas reports.
	maxNearest = 6
)

var (
	noWords   = program.Program{}
	alignWord = program.Program{"align:up-left"}
)

func newCanvas(g *graph, targets []piece, l layout) *canvas {
	cv := &canvas{
		graph: g, layout: l, starts: []int{0},
		duplicates: map[uint64]uint8{}, known: grid.HashSet{}, nearest: shortlist{limit: maxNearest},
	}
	for i, t := range targets {
		cv.starts = append(cv.starts, cv.starts[i]+grid.Words(len(t.cells)))
	}
	cv.all, cv.shown, cv.differ, cv.other, cv.scratch = cv.newSet(), cv.newSet(), cv.newSet(), cv.newSet(), cv.newSet()
	cv.target, cv.drawn = make([]cell, len(cv.all)*wordCells), make([]cell, len(cv.all)*wordCells)
	for i, t := range targets {
		copy(cv.target[cv.starts[i]*wordCells:], t.cells)
	}
	compare(cv.all, cv.differ, cv.target, cv.target)
	cv.addColourings(targets)
	cv.addBases()
	g.visit = cv.visit
	return cv
}

func (cv *canvas) newSet() grid.Bits { return make(grid.Bits, cv.starts[cv.examples]) }

// drawnPiece returns the i-th example's part of the scratch cells, as a piece that can be drawn on.
func (cv *canvas) drawnPiece(i int) piece {
	r := cv.envs[i].frame
	return piece{r.Min.X, r.Min.Y, r.Dx(), r.Dy(), cv.drawn[cv.starts[i]*wordCells:][:r.Dx()*r.Dy()]}
}

// rightCells returns the cells where a piece that is made for each example, and fills its frame, matches the target.
func (cv *canvas) rightCells(picture func(e *env) piece) grid.Bits {
	for i, e := range cv.envs[:cv.examples] {
		copy(cv.drawnPiece(i).cells, picture(e).cells)
	}
	compare(cv.shown, cv.differ, cv.drawn, cv.target)
	return cv.newSet().AndNot(cv.all, cv.differ)
}

// examplesWithBoth counts the examples in which two sets share a cell.
func (cv *canvas) examplesWithBoth(a, b grid.Bits) (n int) {
	for i := range cv.examples {
		lo, hi := cv.starts[i], cv.starts[i+1]
		n += grid.OneIf(a[lo:hi].CountCommon(b[lo:hi]) > 0)
	}
	return n
}

// addColourings adds the background, and then each colour that most outputs have: by number, or as the input's
// commonest or rarest.
func (cv *canvas) addColourings(targets []piece) {
	add := func(word string, colour colourRule) {
		right := cv.rightCells(func(e *env) piece { return e.solid(e.frame, colour(e, piece{})) })
		known := slices.ContainsFunc(cv.colourings, func(col colouring) bool { return slices.Equal(right, col.right) })
		if len(cv.colourings) == 0 || !known && 2*cv.examplesWithBoth(right, right) > cv.examples {
			cv.colourings = append(cv.colourings, colouring{program.Program{word}, program.Program{"outside", word}, right})
		}
	}
	add("erase", backgroundOf)
	for c, n := range histogramOf(targets...) {
		if n > 0 {
			add("paint:"+colourName(cell(c)), fixed(cell(c)))
		}
	}
	if !slices.ContainsFunc(cv.envs, func(e *env) bool { return e.colours.most() == 0 }) {
		add("paint:input-most", inputMost)
		add("paint:input-least", inputLeast)
	}
}

// addBases adds the bases that are worth building on, of three: the input, the empty background, and one flat colour.
func (cv *canvas) addBases() {
	blank := cv.colourings[0].right
	input := cv.rightCells(func(e *env) piece { return opaque(e, e.cut(e.input, e.frame)) })
	add := func(words program.Program, cost int, right grid.Bits) {
		needed := cv.newSet().AndNot(cv.all, right)
		plain := cv.newSet().And(right, blank)
		cv.bases = append(cv.bases, &base{
			words: words, cost: cost, needed: needed, total: needed.Count(),
			examples: cv.examplesWithBoth(needed, needed), coverable: plain.AndNot(cv.all, plain),
		})
	}
	// Build on the input unless it has 1.5 times as many wrong cells as the empty background, or more.
	if 2*(cv.all.Count()-input.Count()) < 3*(cv.all.Count()-blank.Count()) {
		add(program.Program{program.Out}, 1, input)
	}
	if len(cv.bases) == 0 || !blank.SubsetOf(input) {
		add(nil, 0, blank)
	}
	flat := slices.MaxFunc(cv.colourings, func(a, b colouring) int { return a.right.Count() - b.right.Count() })
	if flat.right.Count() > max(blank.Count(), input.Count()) {
		add(program.Program{"flood", flat.inside[0], program.Out}, layerCost+1, flat.right)
	}
}

// visit offers a node as layers: where it lies and, if it has the frame's size but lies elsewhere, moved onto the
// frame.
func (cv *canvas) visit(id nodeID, memories [][]piece) int {
	boost := cv.offerNode(id, memories, noWords)
	displaced := false
	for i, memory := range memories[:cv.examples] {
		if len(memory) != 1 || memory[0].box().Size() != cv.envs[i].frame.Size() {
			return boost
		}
		displaced = displaced || memory[0].box() != cv.envs[i].frame
	}
	if displaced {
		aligned := make([][]piece, len(memories))
		for i, e := range cv.envs {
			aligned[i], _ = e.apply(opNamed[alignWord[0]], memories[i]) // a move onto the frame cannot fail
		}
		boost = max(boost, cv.offerNode(id, aligned, alignWord))
	}
	return boost
}

// offerNode offers a node as layers: in its own colours, and with its cells or all the others painted in each
// colouring. Placing is the words that moved it, if any. The result is the node's boost.
func (cv *canvas) offerNode(id nodeID, memories [][]piece, placing program.Program) (boost int) {
	clear(cv.drawn)
	for i, memory := range memories[:cv.examples] {
		drawn := cv.drawnPiece(i)
		if len(memory) == 1 && memory[0].box() == drawn.box() {
			copy(drawn.cells, memory[0].cells)
			continue
		}
		for _, p := range memory {
			drawn.draw(p)
		}
	}
	cv.work += len(cv.drawn)
	compare(cv.shown, cv.differ, cv.drawn, cv.target)
	cost := int(cv.nodes[id].cost) + layerCost

	// Most nodes draw the same within the frame as an earlier one, and can be skipped.
	queries, shape := cv.hashQueries(memories)
	if !cv.known.Insert(maphash.Bytes(hashSeed, cv.drawn) ^ queries) {
		return 0
	}
	offer := func(shown, wrong grid.Bits, finish program.Program) {
		l := layer{id: id, cost: cost + len(finish), shown: shown, wrong: wrong}
		boost = max(boost, cv.offer(&l, placing, finish))
	}
	cv.recordNearMiss(id, placing)
	offer(cv.shown, cv.scratch.And(cv.shown, cv.differ), noWords)
	if !cv.known.Insert(cv.shown.Hash(shape)) {
		return boost
	}
	// Boost a node whose cells are over three quarters the same as those that a base gets wrong: it may lack only its
	// colours.
	for _, b := range cv.bases {
		if hit := cv.shown.CountCommon(b.needed); 4*hit > 3*max(b.total, cv.shown.Count()) {
			boost = shapeBoost
		}
	}
	// Like any op, outside leaves an empty memory empty, so it cannot stand for the whole frame there.
	hasOutside := !slices.ContainsFunc(memories, func(memory []piece) bool { return len(memory) == 0 })
	cv.other.AndNot(cv.all, cv.shown)
	for _, col := range cv.colourings {
		offer(cv.shown, cv.scratch.AndNot(cv.shown, col.right), col.inside)
		if hasOutside {
			offer(cv.other, cv.scratch.AndNot(cv.other, col.right), col.outside)
		}
	}
	cv.work += len(cv.drawn) * len(cv.colourings) / 4
	return boost
}

// hashQueries hashes what memories draw on the queries, with and without their colours.
func (cv *canvas) hashQueries(memories [][]piece) (look, shape uint64) {
	for i := cv.examples; i < len(memories); i++ {
		e := cv.envs[i]
		p := e.render(memories[i], e.frame)
		look = look*31 + maphash.Bytes(hashSeed, p.cells)
		shape = shape*31 + maphash.Bytes(hashSeed, e.recoloured(p, &silhouette).cells)
	}
	return look, shape
}

var silhouette = cellMap{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

// recordNearMiss lists the node if, drawn alone on the background, it is among the nearest to the targets.
func (cv *canvas) recordNearMiss(id nodeID, placing program.Program) {
	wrong := 0
	for i, blank := range cv.colourings[0].right {
		wrong += bits.OnesCount64(cv.differ[i] & (cv.shown[i] | ^blank))
	}
	cost := cv.cost + int(cv.nodes[id].cost) + layerCost
	if score := missScore(cost, wrong, cv.bases[0].total); wrong > 0 && wrong < cv.bases[0].total && cv.nearest.wants(score) {
		cv.nearest.add(score, cost, cv.program(&base{}, []*layer{{id: id, finish: placing}}))
	}
}

// offer adds a copy of a layer to each base that it may help to fix, and returns the boost that this earns its node.
// The more a layer costs or gets wrong, the larger the share of the base's wrong cells that it must fix.
func (cv *canvas) offer(l *layer, placing, finish program.Program) (boost int) {
	const exactDivisor, cheapDivisor, costlyDivisor = 16, 8, 4 // it must fix the wrong cells divided by this
	var kept *layer
	keep := func() bool {
		if kept == nil {
			kept = cv.keep(l, slices.Concat(placing, finish))
		}
		return kept != nil
	}
	wrong := l.wrong.Count()
	for _, b := range cv.bases {
		fixes := l.shown.CountCommon(b.needed) - l.wrong.CountCommon(b.needed)
		var helps bool
		switch cheap := l.cost <= cheapCost; {
		case fixes == 0:
		case wrong == 0:
			helps = cheap || exactDivisor*fixes >= b.total
		case cheap:
			helps = cheapDivisor*fixes >= b.total
		default:
			helps = costlyDivisor*fixes >= b.total && wrong <= 2*fixes && l.wrong.SubsetOf(b.coverable)
		}
		// A layer that fixes cells in only one of several examples is probably a coincidence.
		if !helps || cv.examplesWithBoth(cv.differ.AndNot(l.shown, l.wrong), b.needed) < min(b.examples, 2) || !keep() {
			continue
		}
		b.layers = append(b.layers, kept)
		if b == cv.bases[0] && 2*fixes >= b.total && 2*wrong <= fixes {
			boost = fixBoost
		}
	}
	if l.cost <= coverCost && wrong < l.shown.Count() && (wrong == 0 || l.cost == layerCost) && keep() {
		cv.covers = append(cv.covers, kept)
	}
	return boost
}

// keep returns a copy of a layer that owns its sets, or nil if memory is full or enough layers like it are kept.
func (cv *canvas) keep(l *layer, finish program.Program) *layer {
	key := l.wrong.Hash(l.shown.Hash(0))
	if cv.store.layers <= 0 || cv.duplicates[key] == maxDuplicates {
		return nil
	}
	cv.duplicates[key]++
	n := len(l.shown)
	cv.store.layers -= 16*n + layerSize
	sets := slices.Concat(l.shown, l.wrong)
	kept := &layer{id: l.id, finish: finish, cost: l.cost, shown: sets[:n], wrong: sets[n:]}
	for i, w := range l.wrong {
		if bits.OnesCount64(w) > bits.OnesCount64(l.wrong[kept.worstWord]) {
			kept.worstWord = i
		}
	}
	return kept
}
