package synth

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// A goal is what the clauses must draw. Its sets have a bit for each cell of the outputs, and each example starts at a
// new word.
type goal struct {
	layout
	starts     []int   // the first word of each example, and then the number of words
	want       []uint8 // by cell
	byColour   [grid.Colours]grid.Bits
	everywhere grid.Bits
	needed     grid.Bits // the cells that the layout leaves wrong
	foreground grid.Bits // those where the input has foreground
	blank      grid.Bits // those that are background in the input and the output: no clause would correct a mistake there
	total      int       // the size of needed
	changing   []int     // the examples that have some of them
}

func (s *search) newGoal(l layout) *goal {
	g := &goal{layout: l, starts: []int{0}}
	for i, e := range s.Examples {
		g.starts = append(g.starts, g.starts[i]+grid.Words(len(e.Output.Cells)))
	}
	g.want, g.needed, g.foreground, g.blank = make([]uint8, 64*g.starts[len(s.Examples)]), g.newSet(), g.newSet(), g.newSet()
	g.everywhere = slices.Repeat(grid.Bits{^uint64(0)}, len(g.needed))
	for c := range g.byColour {
		g.byColour[c] = g.newSet()
	}
	for i, e := range s.Examples {
		background, before := s.background.In(e.Input), g.total
		for j, c := range piece.Render(l.frames[i], piece.Of(e.Input, background)).Cells {
			cell, want := 64*g.starts[i]+j, e.Output.Cells[j]
			g.want[cell] = want
			g.byColour[want].Add(cell)
			if c != piece.Clear {
				g.foreground.Add(cell)
			}
			if want != grid.If(l.shown && c != piece.Clear, c, background) {
				g.needed.Add(cell)
				g.total++
			} else if c == piece.Clear {
				g.blank.Add(cell)
			}
		}
		if g.total > before {
			g.changing = append(g.changing, i)
		}
	}
	s.meter.Charge(10 * len(g.want))
	return g
}

func (g *goal) newSet() grid.Bits { return make(grid.Bits, g.starts[len(g.starts)-1]) }

// within returns a word of the set of cells that a clip allows.
func (g *goal) within(clip term.Clip, at int) uint64 {
	return [...]uint64{term.Anywhere: ^uint64(0), term.OnBackground: ^g.foreground[at], term.OnForeground: g.foreground[at]}[clip]
}

// A stroke is what a shape draws for one subject, as the words of a set that are not zero.
type stroke []strokeWord

type strokeWord struct {
	at           int
	cells, wrong uint64 // wrong are those of cells whose own colour is not the output's
}

// An inkSet has a bit for each colour in which a stroke may be drawn, and one for its own colours.
type inkSet = uint16

const (
	ownInk = grid.Colours
	anyInk = 1<<(ownInk+1) - 1
)

// An effect is what a stroke would do to some cells.
type effect struct {
	gain int16  // how many of them are needed
	inks inkSet // those with which they would all be right
}

// effectOn returns the effect of a stroke on the open cells of the background, and on those of the foreground.
func (g *goal) effectOn(s stroke, open, needed grid.Bits) (effects [2]effect) {
	effects[0].inks, effects[1].inks = anyInk, anyInk
	for _, w := range s {
		cells := w.cells & open[w.at]
		for i, part := range [2]uint64{cells &^ g.foreground[w.at], cells & g.foreground[w.at]} {
			if part != 0 {
				c := g.want[64*w.at+bits.TrailingZeros64(part)]
				effects[i].gain += int16(bits.OnesCount64(part & needed[w.at]))
				effects[i].inks &= inkSet(grid.OneIf(part&w.wrong == 0)<<ownInk | grid.OneIf(part&^g.byColour[c][w.at] == 0)<<c)
			}
		}
	}
	return effects
}

// promise estimates how many needed cells a stroke would fix. A stroke with mistakes counts for half if they are few,
// and lie where later clauses could paint over them.
func (g *goal) promise(s stroke, effects [2]effect) (best int) {
	for i, e := range effects {
		if e.gain == 0 || e.inks != 0 {
			best = max(best, int(e.gain))
			continue
		}
		var size, wrong int        // wrong counts the mistakes in its own colours
		var colours grid.Histogram // of the outputs, at its needed cells
		fatal := false
		for _, w := range s {
			part := w.cells & (g.foreground[w.at] ^ uint64(i-1))
			size, wrong, fatal = size+bits.OnesCount64(part), wrong+bits.OnesCount64(part&w.wrong), fatal || part&g.blank[w.at] != 0
			if fatal {
				break
			}
			for needed := part & g.needed[w.at]; needed != 0; {
				c := g.want[64*w.at+bits.TrailingZeros64(needed)]
				colours[c], needed = colours[c]+bits.OnesCount64(part&g.byColour[c][w.at]), needed&^g.byColour[c][w.at]
			}
		}
		if !fatal && 2*max(size-wrong, colours[colours.Commonest()]) >= size {
			best = max(best, int(e.gain+1)/2)
		}
	}
	if effects[0].inks&effects[1].inks != 0 {
		return int(effects[0].gain + effects[1].gain)
	}
	return best
}

// A strokeID is an index of a table's strokes or, if it is negative, stands for a stroke that fixes nothing and is
// not kept. Its complement then holds the inks of the stroke's two effects.
type strokeID = int32

func idleStroke(effects [2]effect) strokeID {
	return ^(int32(effects[0].inks)<<16 | int32(effects[1].inks))
}

const emptyStroke = ^strokeID(anyInk<<16 | anyInk)

// A drawing is a term that gives a shape, with its stroke for each subject of the examples.
type drawing struct {
	node
	strokes []strokeID
	reach   grid.Bits // the cells of all those strokes
	rank    cost      // how good a first clause it promises to be; lower is better
	alike   []*node   // costlier terms with the same strokes
}

// A drawingSet is what a table has found for a goal.
type drawingSet struct {
	goal       *goal
	strokes    []stroke
	gains      [][2]int32 // by stroke: its needed cells, and its promise
	strokeIDs  map[uint64]strokeID
	drawings   []*drawing
	byStrokes  map[uint64]*drawing
	level      int   // the last that was begun
	order      []int // the examples, those with fewest subjects first
	conditions []condition
	inks       []ink

	cells, wrong grid.Bits // scratch
	stroke       stroke
	ids          []strokeID
}

// A condition is a term that some subjects of the examples meet, and others do not.
type condition struct {
	*node
	passed  grid.Bits
	penalty cost    // for holding for no subject of a query
	alike   []*node // costlier terms that the same subjects meet
}

// An ink is a term that gives each subject a colour. Its node is nil for a shape's own colours.
type ink struct {
	*node
	bits  []inkSet // by row: the bit of its colour, or 0 if it has none
	alike []*node
}

const (
	// Up to this level, a shape is kept if it meets any needed cell. A costlier one must promise more.
	cheapLevel = 9
	// stampLevel is about that of the simplest stamp.
	stampLevel = 12
	// Conditions and colours are enumerated up to so many levels below the shapes, and objects are tried as shapes likewise.
	conditionLag, inkLag, objectLag = 0, 2, 4
	// maxAlike is how many terms are kept that do the same as another in the examples. They may differ in a query.
	maxAlike = 5
)

// findDrawings enumerates shapes, and the conditions and colours to go with them, until the table's work is spent.
func (t *table) findDrawings(g *goal, stamps bool) {
	t.drawingSet = drawingSet{
		goal: g, strokeIDs: map[uint64]strokeID{}, byStrokes: map[uint64]*drawing{},
		cells: g.newSet(), wrong: g.newSet(), ids: make([]strokeID, t.rows()),
	}
	for i := range t.examples {
		t.order = append(t.order, i)
	}
	slices.SortStableFunc(t.order, func(i, j int) int { return len(t.scenes[i].Subjects) - len(t.scenes[j].Subjects) })
	subject := t.bank(term.ObjectType, 0)
	for level := 0; level <= maxLevel && !t.done(); level++ {
		t.level = level
		for _, n := range grid.If(level == 0, subject, t.bank(term.ObjectType, grid.If(level > objectLag, level-objectLag, -1))) {
			if (t.single || !n.uniform) && !t.done() {
				t.try(n.op, n.args, n.values)
			}
		}
		if stamps && level == stampLevel {
			for _, stamp := range t.stamps() {
				t.try(newOp(stamp.Primitive()), [3]*node{subject[0]}, nil)
			}
		}
		t.enumerate(term.ShapeType, level, func(o *op, args [3]*node) {
			if o.IsColumn() {
				t.try(o, args, t.evaluate(o, args))
			} else {
				t.try(o, args, nil)
			}
		})
		if len(t.drawings) > 0 {
			t.bank(term.ColourType, max(level-inkLag, min(level, 6)))
			t.bank(term.TruthType, grid.If(t.single && len(g.changing) == t.examples, min(level-conditionLag, 14), level-conditionLag))
		}
	}
	if t.context.Err() != nil {
		t.drawings = nil
		return
	}
	slices.SortStableFunc(t.drawings, func(a, b *drawing) int { return cmp.Compare(a.rank, b.rank) })
	t.listConditions()
	t.listInks()
	t.banks, t.seen, t.cache, t.strokeIDs, t.byStrokes = [term.Types][][]*node{}, nil, nil, nil, nil
}

// try keeps a shape if it may be of use. Its values may be nil, if its op is not a column.
func (t *table) try(o *op, args [3]*node, values []term.Value) {
	g, cheap := t.goal, t.level <= cheapLevel
	// The costlier a shape is, the fewer examples it may leave unhelped.
	misses := grid.If(cheap, len(g.changing)-1, len(g.changing)/(2+max(t.level-cheapLevel, 0)/7))
	promised, good, bad := 0, 0, 0
	for _, i := range t.order {
		sc, before := t.scenes[i], promised
		for row := t.starts[i]; row < t.starts[i+1]; row++ {
			var id strokeID
			if values != nil {
				id = t.strokeOf(i, sc.CellsOf(values[row]), cheap)
			} else {
				id = t.draw(o, i, argsAt(&args, row), cheap)
			}
			if t.ids[row] = id; id >= 0 {
				promised += int(t.gains[id][grid.OneIf(!cheap)])
				good += grid.OneIf(t.gains[id][1] > 0)
			} else {
				bad += grid.OneIf(id != emptyStroke)
			}
		}
		t.work += 40 + 12*int64(len(sc.Subjects))
		if misses -= grid.OneIf(promised == before && slices.Contains(g.changing, i)); misses < 0 {
			return
		}
	}
	const oneIn = 16 // a costly shape must promise one in this many of the needed cells
	if !cheap && oneIn*promised < g.total {
		return
	}
	var hash uint64
	for _, id := range t.ids {
		hash = grid.Combine(hash, uint64(id))
	}
	t.work += 150
	n := newNode(o, args)
	if o.Result == term.ObjectType && n.level > 0 {
		n.cost += objectLag * levelCost
	}
	switch first := t.byStrokes[hash]; {
	case first == nil:
		d := &drawing{node: n, strokes: slices.Clone(t.ids), reach: g.newSet(), rank: n.cost + remainder(max(g.total-promised, 0), g.total)/3}
		d.rank += min(bad, 1) * (4 + min(good, bad, 8)) * nat / 2 // a guess at its condition
		for _, id := range t.ids {
			for _, w := range grid.If(id >= 0, t.strokes[max(id, 0)], nil) {
				d.reach[w.at] |= w.cells
			}
		}
		t.drawings, t.byStrokes[hash], t.bytes, t.work = append(t.drawings, d), d, t.bytes+250+4*len(t.ids)+8*len(d.reach), t.work+int64(600+15*len(t.ids))
	case n.cost < first.cost:
		first.node, n = n, first.node
		fallthrough
	default:
		if len(first.alike) < maxAlike {
			first.alike, t.bytes = append(first.alike, new(n)), t.bytes+100
		}
	}
}

// draw returns the stroke of an op with some arguments, from the cache if it can.
func (t *table) draw(o *op, example int, args term.Args, keep bool) strokeID {
	key := keyOf(grid.Mix(o.hash), 2*example+grid.OneIf(keep), args)
	id, ok := t.cache.get(key)
	if ok {
		return id
	}
	// If no direction by itself is of use, then all together are not, and there is no need to draw them again.
	id = grid.If(o.ByDirection && args[1] > 0 && args[1]&(args[1]-1) != 0, emptyStroke, 0)
	for ways := args[1]; id < 0 && ways != 0; ways &= ways - 1 {
		one := t.draw(o, example, term.Args{args[0], ways & -ways, args[2]}, keep)
		id, t.work = grid.If(one < 0, id|one, 0), t.work+15
	}
	if id >= 0 {
		id = t.strokeOf(example, o.Draw(t.scenes[example], args), keep)
	}
	t.cache.put(key, id)
	return id
}

// strokeOf compares some cells with an example's output. Unless keep is set, a stroke without promise is not kept.
func (t *table) strokeOf(example int, cells []term.Cell, keep bool) strokeID {
	g := t.goal
	frame, base := g.frames[example], 64*g.starts[example]
	w, h := uint(frame.Dx()), uint(frame.Dy())
	low, high := len(t.cells), 0
	for _, c := range cells {
		if x, y := uint(int(c.X)-frame.Min.X), uint(int(c.Y)-frame.Min.Y); x < w && y < h {
			cell := base + int(y*w+x)
			at, bit := cell>>6, uint64(1)<<(cell&63)
			t.cells[at] |= bit
			t.wrong[at] = t.wrong[at]&^bit | bit*uint64(grid.OneIf(g.want[cell] != c.Colour))
			low, high = min(low, at), max(high, at)
		}
	}
	s, hash := t.stroke[:0], uint64(0)
	for at := low; at <= high; at++ {
		if t.cells[at] != 0 {
			s, hash = append(s, strokeWord{at, t.cells[at], t.wrong[at]}), grid.Bits{uint64(at), t.cells[at], t.wrong[at]}.Hash(hash)
			t.cells[at], t.wrong[at] = 0, 0
		}
	}
	t.stroke, t.work = s, t.work+int64(60+3*len(cells)+20*len(s))
	effects := g.effectOn(s, g.everywhere, g.needed)
	promise := g.promise(s, effects)
	if len(s) == 0 || promise == 0 && !keep {
		return idleStroke(effects)
	}
	id, ok := t.strokeIDs[hash]
	if !ok {
		id = strokeID(len(t.strokes))
		t.strokes, t.gains = append(t.strokes, slices.Clone(s)), append(t.gains, [2]int32{int32(effects[0].gain + effects[1].gain), int32(promise)})
		t.strokeIDs[hash], t.bytes, t.work = id, t.bytes+80+24*len(s), t.work+200
	}
	return id
}

// distinct returns the terms of a type, cheapest first, in groups that have the same values in the examples.
func (t *table) distinct(of term.Type, penalty func(*node) cost) (groups [][]*node) {
	nodes, places := slices.Concat(t.banks[of]...), map[uint64]int{}
	penalties := make(map[*node]cost, len(nodes))
	for _, n := range nodes {
		penalties[n] = penalty(n)
	}
	slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(a.cost+penalties[a], b.cost+penalties[b]) })
	for _, n := range nodes {
		var hash uint64
		for _, v := range n.values[:t.rows()] {
			hash = grid.Combine(hash, uint64(v))
		}
		if i, ok := places[hash]; !ok {
			groups, places[hash] = append(groups, []*node{n}), len(groups)
		} else if len(groups[i]) <= maxAlike {
			groups[i] = append(groups[i], n)
		}
	}
	t.work += int64(len(nodes) * (600 + 5*t.rows()))
	return groups
}

func (t *table) listConditions() {
	unmet := func(n *node) cost {
		for i := t.examples; i < len(t.scenes); i++ {
			if !slices.Contains(n.values[t.starts[i]:t.starts[i+1]], 1) {
				return 2 * nat
			}
		}
		return 0
	}
	for _, group := range t.distinct(term.TruthType, unmet) {
		c := condition{node: group[0], passed: grid.NewBits(t.rows()), penalty: unmet(group[0]), alike: group[1:]}
		for row, v := range c.values[:t.rows()] {
			c.passed[row>>6] |= uint64(v) << (row & 63)
		}
		if n := c.passed.Count(); n > 0 && n < t.rows() {
			t.conditions = append(t.conditions, c)
		}
	}
}

func (t *table) listInks() {
	t.inks = []ink{{bits: slices.Repeat([]inkSet{1 << ownInk}, t.rows())}}
	for _, group := range t.distinct(term.ColourType, func(*node) cost { return 0 }) {
		k := ink{node: group[0], alike: group[1:]}
		for _, v := range k.values[:t.rows()] {
			k.bits = append(k.bits, inkSet(1<<(v+1)>>1))
		}
		t.inks = append(t.inks, k)
	}
}

// stamps reads a stamp and a field off all the subjects, and off those of each colour and of each shape. Each has the
// slots for which one colour is right around every such subject, and is needed around at least two.
func (t *table) stamps() (stamps []term.Stamp) {
	type evidence [term.StampSlots]struct {
		wrong  inkSet
		needed int
	}
	g := t.goal
	for _, kind := range []term.Stamp{{}, {Endless: true}} {
		var classes []*evidence
		byKey := map[uint64]*evidence{}
		for i, sc := range t.scenes[:t.examples] {
			for _, o := range grid.If(t.done(), nil, sc.Subjects) {
				var own evidence
				kind.Visit(o, func(at image.Point, slot int) {
					// Foreground that stays as it is says nothing, since the stamp may be drawn behind it.
					cell := 64*g.starts[i] + (at.Y-sc.Frame.Min.Y)*sc.Frame.Dx() + at.X - sc.Frame.Min.X
					if !g.foreground.Has(cell) || g.needed.Has(cell) || at.In(o.Box()) {
						own[slot].wrong |= ^inkSet(1<<g.want[cell] | grid.OneIf(o.Major == g.want[cell])<<ownInk)
						own[slot].needed |= grid.OneIf(g.needed.Has(cell))
					}
				})
				for _, key := range []uint64{0, 1 + uint64(o.Major), o.Outline()} {
					if byKey[key] == nil {
						byKey[key] = new(evidence)
						classes = append(classes, byKey[key])
					}
					for e, slot := byKey[key], 0; slot < len(own); slot++ {
						e[slot].wrong, e[slot].needed = e[slot].wrong|own[slot].wrong, e[slot].needed+own[slot].needed
					}
				}
				t.work += 1000
			}
		}
		for _, e := range classes {
			some := false
			for slot, at := range e {
				kind.Slots[slot] = term.NoColour
				if right := anyInk &^ at.wrong; right != 0 && at.needed >= 2 {
					kind.Slots[slot], some = uint8(bits.Len16(right)-1), true
				}
			}
			if some {
				stamps = append(stamps, kind)
			}
		}
	}
	return stamps
}
