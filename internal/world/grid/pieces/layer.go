package pieces

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A layer is a node as out would draw it, perhaps after a last change of colour.
type layer struct {
	id     nodeID
	finish program.Program
	cost   int
	shown  grid.Bits
	wrong  grid.Bits // shown in another colour than the target's
	// witness is the word of wrong with the most cells, where stacking looks first.
	witness int
}

// A ground is what lies beneath a stack, and the layers that help to mend it.
type ground struct {
	words  program.Program
	cost   int
	needed grid.Bits // the cells that it gets wrong
	total  int       // their number
	spread int       // the examples that have some
	// soft are the cells where a layer may be wrong, because one above can well hide it.
	soft   grid.Bits
	layers []*layer
}

// An ink is a colour that any node may be painted in.
type ink struct {
	inside, outside program.Program
	right           grid.Bits
}

// An easel is a graph whose frames are known, and the layers made of its nodes.
type easel struct {
	*graph
	setting

	starts  []int // the first word of each example, and the end
	target  []cell
	all     grid.Bits
	inks    []ink
	grounds []*ground
	// shields are cheap layers worth drawing only to hide mistakes beneath.
	shields []*layer
	twins   map[uint64]uint8 // how many layers look alike on the examples
	known   grid.Memo
	nearest shortlist

	canvas                        []cell
	shown, differ, other, scratch grid.Bits
}

const (
	// Each layer costs its out.
	layerCost = 2
	// Layers up to these costs are kept however little they seem to help.
	shieldCost, cheapCost = layerCost + 3, layerCost + 5
	maxTwins              = 3
)

var (
	noWords   = program.Program{}
	alignWord = program.Program{"align:up-left"}
)

func newEasel(g *graph, targets []piece, set setting) *easel {
	e := &easel{
		graph: g, setting: set, starts: []int{0},
		twins: map[uint64]uint8{}, known: grid.Memo{}, nearest: shortlist{limit: 6},
	}
	for i, t := range targets {
		e.starts = append(e.starts, e.starts[i]+grid.Words(len(t.cells)))
	}
	e.all, e.shown, e.differ, e.other, e.scratch = e.newSet(), e.newSet(), e.newSet(), e.newSet(), e.newSet()
	e.target, e.canvas = make([]cell, len(e.all)*wordCells), make([]cell, len(e.all)*wordCells)
	for i, t := range targets {
		copy(e.target[e.starts[i]*wordCells:], t.cells)
	}
	compare(e.all, e.differ, e.target, e.target)
	e.addInks(targets)
	e.addGrounds()
	g.visit = e.visit
	return e
}

func (e *easel) newSet() grid.Bits { return make(grid.Bits, e.starts[e.examples]) }

// sheet returns an example's part of the canvas.
func (e *easel) sheet(i int) piece {
	r := e.stages[i].frame
	return piece{r.Min.X, r.Min.Y, r.Dx(), r.Dy(), e.canvas[e.starts[i]*wordCells:][:r.Dx()*r.Dy()]}
}

// rightCells returns where a picture of each example has the target's colour.
func (e *easel) rightCells(picture func(s *stage) piece) grid.Bits {
	for i, s := range e.stages[:e.examples] {
		copy(e.sheet(i).cells, picture(s).cells)
	}
	compare(e.shown, e.differ, e.canvas, e.target)
	return e.newSet().AndNot(e.all, e.differ)
}

// spread counts the examples in which two sets meet.
func (e *easel) spread(a, b grid.Bits) (n int) {
	for i := range e.examples {
		lo, hi := e.starts[i], e.starts[i+1]
		n += count(a[lo:hi].Common(b[lo:hi]) > 0)
	}
	return n
}

// addInks adds the background, and then each colour that most outputs have, by name or by its part in the input.
func (e *easel) addInks(targets []piece) {
	add := func(word string, colour colourRule) {
		right := e.rightCells(func(s *stage) piece { return s.solid(s.frame, colour(s, piece{})) })
		known := slices.ContainsFunc(e.inks, func(k ink) bool { return slices.Equal(right, k.right) })
		if len(e.inks) == 0 || !known && 2*e.spread(right, right) > e.examples {
			e.inks = append(e.inks, ink{program.Program{word}, program.Program{"outside", word}, right})
		}
	}
	add("erase", backgroundOf)
	for c, n := range histogramOf(targets...) {
		if n > 0 {
			add("paint:"+colourName(cell(c)), fixed(cell(c)))
		}
	}
	if !slices.ContainsFunc(e.stages, func(s *stage) bool { return s.colours.most() == 0 }) {
		add("paint:input-most", inputMost)
		add("paint:input-least", inputLeast)
	}
}

// addGrounds adds those of the input, the bare background and a flat colour that are worth building on.
func (e *easel) addGrounds() {
	blank := e.inks[0].right
	input := e.rightCells(func(s *stage) piece { return opaque(s, s.cut(s.input, s.frame)) })
	add := func(words program.Program, cost int, right grid.Bits) {
		needed := e.newSet().AndNot(e.all, right)
		plain := e.newSet().And(right, blank)
		e.grounds = append(e.grounds, &ground{
			words: words, cost: cost, needed: needed, total: needed.Count(),
			spread: e.spread(needed, needed), soft: plain.AndNot(e.all, plain),
		})
	}
	if 2*(e.all.Count()-input.Count()) < 3*(e.all.Count()-blank.Count()) {
		add(program.Program{program.Out}, 1, input)
	}
	if len(e.grounds) == 0 || !blank.Within(input) {
		add(nil, 0, blank)
	}
	flat := slices.MaxFunc(e.inks, func(a, b ink) int { return a.right.Count() - b.right.Count() })
	if flat.right.Count() > max(blank.Count(), input.Count()) {
		add(program.Program{"flood", flat.inside[0], program.Out}, layerCost+1, flat.right)
	}
}

// visit offers a node as layers: where it lies and, if it has the frame's size, on the frame.
func (e *easel) visit(id nodeID, memories [][]piece) int {
	lead := e.offerNode(id, memories, noWords)
	astray := false
	for i, memory := range memories[:e.examples] {
		if len(memory) != 1 || memory[0].box().Size() != e.stages[i].frame.Size() {
			return lead
		}
		astray = astray || memory[0].box() != e.stages[i].frame
	}
	if astray {
		aligned := make([][]piece, len(memories))
		for i, s := range e.stages {
			aligned[i], _ = s.apply(opNamed[alignWord[0]], memories[i]) // moving onto the frame passes no limit
		}
		lead = max(lead, e.offerNode(id, aligned, alignWord))
	}
	return lead
}

// offerNode offers a node in its own colours, and its inside and outside in each ink.
func (e *easel) offerNode(id nodeID, memories [][]piece, placing program.Program) (lead int) {
	clear(e.canvas)
	for i, memory := range memories[:e.examples] {
		sheet := e.sheet(i)
		if len(memory) == 1 && memory[0].box() == sheet.box() {
			copy(sheet.cells, memory[0].cells)
			continue
		}
		for _, p := range memory {
			sheet.draw(p)
		}
	}
	e.work += len(e.canvas)
	compare(e.shown, e.differ, e.canvas, e.target)
	cost := int(e.nodes[id].cost) + layerCost

	// Most nodes look like an earlier one on the frame.
	queries, shape := e.hashQueries(memories)
	if !e.known.Fresh(maphash.Bytes(hashSeed, e.canvas) ^ queries) {
		return 0
	}
	offer := func(shown, wrong grid.Bits, finish program.Program) {
		l := layer{id: id, cost: cost + len(finish), shown: shown, wrong: wrong}
		lead = max(lead, e.offer(&l, placing, finish))
	}
	e.noteNearness(id, placing)
	offer(e.shown, e.scratch.And(e.shown, e.differ), noWords)
	if !e.known.Fresh(e.shown.Hash(shape)) {
		return lead
	}
	// A node with nearly the shape of what is needed may lack only its colours.
	for _, g := range e.grounds {
		if hit := e.shown.Common(g.needed); 4*hit > 3*max(g.total, e.shown.Count()) {
			lead = 2
		}
	}
	// Like any op, outside makes nothing of an empty memory.
	hasOutside := !slices.ContainsFunc(memories, func(memory []piece) bool { return len(memory) == 0 })
	e.other.AndNot(e.all, e.shown)
	for _, k := range e.inks {
		offer(e.shown, e.scratch.AndNot(e.shown, k.right), k.inside)
		if hasOutside {
			offer(e.other, e.scratch.AndNot(e.other, k.right), k.outside)
		}
	}
	e.work += len(e.canvas) * len(e.inks) / 4
	return lead
}

// hashQueries hashes what memories draw on the queries, with and without their colours.
func (e *easel) hashQueries(memories [][]piece) (look, shape uint64) {
	for i := e.examples; i < len(memories); i++ {
		s := e.stages[i]
		p := s.render(memories[i], s.frame)
		look = look*31 + maphash.Bytes(hashSeed, p.cells)
		shape = shape*31 + maphash.Bytes(hashSeed, s.recoloured(p, &silhouette).cells)
	}
	return look, shape
}

var silhouette = palette{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

// noteNearness lists the node if, drawn alone, it is among the nearest to the targets.
func (e *easel) noteNearness(id nodeID, placing program.Program) {
	wrong := 0
	for i, blank := range e.inks[0].right {
		wrong += bits.OnesCount64(e.differ[i] & (e.shown[i] | ^blank))
	}
	cost := e.cost + int(e.nodes[id].cost) + layerCost
	if score := nearness(cost, wrong, e.grounds[0].total); wrong > 0 && wrong < e.grounds[0].total && e.nearest.wants(score) {
		e.nearest.add(score, cost, e.program(&ground{}, []*layer{{id: id, finish: placing}}))
	}
}

// offer keeps a copy of a layer for each ground that it may help to mend, and
// returns how promising that makes its node.
func (e *easel) offer(l *layer, placing, finish program.Program) (lead int) {
	var kept *layer
	keep := func() bool {
		if kept == nil {
			kept = e.keep(l, slices.Concat(placing, finish))
		}
		return kept != nil
	}
	wrong := l.wrong.Count()
	for _, g := range e.grounds {
		mended := l.shown.Common(g.needed) - l.wrong.Common(g.needed)
		var helps bool
		switch cheap := l.cost <= cheapCost; {
		case mended == 0:
		case wrong == 0:
			helps = cheap || 16*mended >= g.total
		case cheap:
			helps = 8*mended >= g.total
		default:
			helps = 4*mended >= g.total && wrong <= 2*mended && l.wrong.Within(g.soft)
		}
		// A layer that mends one example of several has only memorised it.
		if !helps || e.spread(e.differ.AndNot(l.shown, l.wrong), g.needed) < min(g.spread, 2) || !keep() {
			continue
		}
		g.layers = append(g.layers, kept)
		if g == e.grounds[0] && 2*mended >= g.total && 2*wrong <= mended {
			lead = 1
		}
	}
	if l.cost <= shieldCost && wrong < l.shown.Count() && (wrong == 0 || l.cost == layerCost) && keep() {
		e.shields = append(e.shields, kept)
	}
	return lead
}

// keep returns a lasting copy of a layer, or nil if there are enough like it.
func (e *easel) keep(l *layer, finish program.Program) *layer {
	key := l.wrong.Hash(l.shown.Hash(0))
	if e.store.layers <= 0 || e.twins[key] == maxTwins {
		return nil
	}
	e.twins[key]++
	n := len(l.shown)
	e.store.layers -= 16*n + layerSize
	sets := slices.Concat(l.shown, l.wrong)
	kept := &layer{id: l.id, finish: finish, cost: l.cost, shown: sets[:n], wrong: sets[n:]}
	for i, w := range l.wrong {
		if bits.OnesCount64(w) > bits.OnesCount64(l.wrong[kept.witness]) {
			kept.witness = i
		}
	}
	return kept
}
