package synth

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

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
	level      int   // the level of cost that the enumeration has reached
	order      []int // the examples, those with fewest subjects first
	conditions []condition
	inks       []ink

	cells, wrong grid.Bits // scratch
	stroke       stroke
	ids          []strokeID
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
