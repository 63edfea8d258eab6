package synth

import (
	"cmp"
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// Terms are enumerated by level: their cost in half nats, as the guide amends it (steer.go).
const (
	levelCost = nat / 2
	maxLevel  = 40
)

func levelOf(c cost) int { return (c + levelCost/2) / levelCost }

// A primitive's own cost compares it with the others of its type. These are added, so that the probabilities of all
// the primitives of a type sum to about 1.
var choiceCosts = [term.Types]cost{
	term.ObjectType: 10, term.ShapeType: 18, term.TruthType: 10, term.VectorType: 4, term.PosesType: 4,
	term.ColourType: 5, term.NumberType: 10, term.DirectionsType: 10,
}

// Some arguments are rarer than their own costs say. An op pays indirectLevels if its first argument is an object or
// shape other than the subject, and nestedLevels for each that is a drawn shape.
const indirectLevels, nestedLevels = 3, 2

// An op is a primitive that the search may use.
type op struct {
	*term.Primitive
	cost  cost
	level int
	hash  uint64
}

// newOp returns the op for a primitive. Its cost includes that of choosing among all of its type.
func newOp(p *term.Primitive) *op {
	c := costOf(min(p.Cost, maxLevel)) + grid.If(p.Name == "it", 0, choiceCosts[p.Result])
	return &op{p, c, levelOf(c), grid.Mix(grid.Grid{Cells: []byte(p.Name)}.Hash() + uint64(p.Result))}
}

// A node is a term, with its values.
type node struct {
	op      *op
	args    [3]*node
	cost    cost
	level   int
	hash    uint64
	values  []term.Value // for the subjects of all the scenes, one after another
	uniform bool         // the subjects of each scene have one value
}

func newNode(o *op, args [3]*node) node {
	n := node{op: o, args: args, cost: o.cost, level: o.level, hash: o.hash}
	for _, arg := range args[:len(o.Args)] {
		n.cost, n.level, n.hash = n.cost+arg.cost, n.level+arg.level, grid.Combine(n.hash, arg.hash)
	}
	n.cost, n.level = n.cost+n.surcharge()*levelCost, n.level+n.surcharge()
	return n
}

// surcharge returns the levels that a node pays for the kinds of its arguments.
func (n *node) surcharge() (levels int) {
	for i, arg := range n.args[:len(n.op.Args)] {
		levels += indirectLevels*grid.OneIf(i == 0 && arg.op.Result <= term.ShapeType && arg.level > 0) + nestedLevels*grid.OneIf(arg.op.Result == term.ShapeType)
	}
	return levels
}

// term returns the node as a term. It is nil for a nil node.
func (n *node) term() *term.Term {
	if n == nil {
		return nil
	}
	t := &term.Term{Primitive: n.op.Primitive}
	for _, arg := range n.args[:len(n.op.Args)] {
		t.Args = append(t.Args, arg.term())
	}
	return t
}

// A table holds the terms for one segmentation. Its rows are the subjects of the examples, and then of the queries.
type table struct {
	segmentation *term.Segmentation
	// alike lists costlier segmentations that split the examples in the same way. They may differ in a query.
	alike    []*term.Segmentation
	scenes   []*term.Scene
	examples int
	starts   []int // the first row of each scene, and then the number of rows
	single   bool  // no scene has several subjects
	framing  bool  // the table is searched for frames

	context          context.Context
	work, limit      int64
	bytes, byteLimit int
	stopped          bool

	ops     [term.Types][]*op
	banks   [term.Types][][]*node // by level
	seen    map[uint64]*node      // by a hash of the type and values
	cache   cache
	scratch []term.Value

	drawingSet
}

// tables returns a table for each segmentation that splits the examples in a way of its own. They share some work,
// of which cheaper segmentations get more.
func (s *search) tables(frames []image.Rectangle, work int64) (all []*table) {
	const minWorkPerCell = 150 // a table with less would do no more than segment the inputs
	weight := func(by *term.Segmentation) int64 { return int64(1000 * math.Exp(-by.Cost)) }
	inputs, cells := s.Inputs(), 0
	for _, g := range inputs {
		cells += len(g.Cells)
	}
	byHash, weights, total := map[uint64]*table{}, map[*table]int64{}, int64(0)
	for _, by := range s.segmentations() {
		if s.meter.Context.Err() != nil || total > 0 && work*weight(by)/total < int64(minWorkPerCell*cells) {
			break
		}
		t := &table{segmentation: by, examples: len(s.Examples), context: s.meter.Context, starts: []int{0}, single: true, seen: map[uint64]*node{}}
		var hash uint64
		for i, g := range inputs {
			if i == t.examples && (byHash[hash] != nil || t.starts[i] == 0) {
				break
			}
			sc := term.NewScene(g, s.background.In(g), frames[i], by)
			t.scenes, t.starts, t.single = append(t.scenes, sc), append(t.starts, t.starts[i]+len(sc.Subjects)), t.single && len(sc.Subjects) <= 1
			for _, o := range grid.If(i < t.examples, sc.Subjects, nil) {
				hash += grid.Mix(o.Hash() + uint64(i<<32|o.Corner.X<<16|o.Corner.Y))
			}
		}
		if first := byHash[hash]; first != nil {
			first.alike, weights[first], total = append(first.alike, by), weights[first]+weight(by)/4, total+weight(by)/4
			s.meter.Spent += t.spent()
		} else if t.rows() > 0 {
			all, byHash[hash], weights[t], total = append(all, t), t, weight(by), total+weight(by)
		}
	}
	ops := s.ops()
	for _, t := range all {
		t.ops = ops
	}
	if s.Guide != nil && grid.All(s.Examples, grid.SameSize) {
		var spent int64
		total, spent = s.steer(all, weights)
		work = max(work-spent, work/2)
	}
	for _, t := range all {
		t.limit, t.byteLimit = work*weights[t]/total, int(int64(s.meter.Bytes)*weights[t]/total)
		t.cache = newCache(t.limit)
	}
	return all
}

// segmentations returns the language's, cheapest first. Those that can ignore a colour also ignore each that every
// input has.
func (s *search) segmentations() []*term.Segmentation {
	all, shared := slices.Clone(s.Segmentations), grid.AllColours
	for _, g := range s.Inputs() {
		shared &= g.Histogram().Palette() &^ (1 << s.background.In(g))
	}
	for c := range uint8(grid.Colours) {
		for _, by := range grid.If(shared>>c&1 != 0, s.Segmentations, nil) {
			if by.Name == "groups8" || by.Name == "parts8" {
				all = append(all, by.Ignoring(c, 1+math.Log(float64(bits.OnesCount16(shared)))))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *term.Segmentation) int { return cmp.Compare(costOf(a.Cost), costOf(b.Cost)) })
	return all
}

// ops returns the vocabulary by type, with the numbers and colours that a term may name.
func (s *search) ops() (ops [term.Types][]*op) {
	const maxNumber = 12
	primitives := slices.DeleteFunc(slices.Clone(s.Vocabulary), func(p *term.Primitive) bool { return p.Cost == world.Impossible })
	var palette grid.Palette
	for _, e := range s.Examples {
		palette |= e.Input.Histogram().Palette() | e.Output.Histogram().Palette()
	}
	for n := range maxNumber + 1 {
		primitives = append(primitives, term.Literal(term.NumberType, n))
		if palette>>n&1 != 0 {
			primitives = append(primitives, term.Literal(term.ColourType, n))
		}
	}
	slices.SortStableFunc(primitives, func(a, b *term.Primitive) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, p := range primitives {
		ops[p.Result] = append(ops[p.Result], newOp(p))
	}
	return ops
}

// rows counts the subjects of the examples.
func (t *table) rows() int { return t.starts[t.examples] }

func (t *table) spent() int64 {
	work := t.work
	for _, sc := range t.scenes {
		work += int64(sc.Work)
	}
	return work
}

// done reports whether the table must stop growing.
func (t *table) done() bool {
	bytes := t.bytes
	for _, sc := range t.scenes {
		bytes += sc.Bytes
	}
	t.stopped = t.stopped || t.spent() >= t.limit || bytes > t.byteLimit || t.context.Err() != nil
	return t.stopped
}

// bank returns the terms of a level that may be an argument of a type. It enumerates them on first use.
func (t *table) bank(of term.Type, level int) []*node {
	for len(t.banks[of]) <= level && !t.stopped {
		next := len(t.banks[of])
		var nodes []*node
		for other := range term.LabelType {
			if other != of && of.Accepts(other) {
				nodes = append(nodes, t.bank(other, next)...)
			}
		}
		t.enumerate(of, next-nestedLevels*grid.OneIf(of == term.ShapeType), func(o *op, args [3]*node) { nodes = t.add(nodes, o, args) })
		t.banks[of] = append(t.banks[of], nodes)
	}
	if level < 0 || level >= len(t.banks[of]) {
		return nil
	}
	return t.banks[of][level]
}

// enumerate visits each way to apply an op of a type to known terms, at a level in all.
func (t *table) enumerate(of term.Type, level int, visit func(*op, [3]*node)) {
	var args [3]*node
	var choose func(o *op, i, left int)
	choose = func(o *op, i, left int) {
		if i < 0 {
			if left == 0 && !t.done() && !t.redundant(o, args) {
				visit(o, args)
			}
			return
		}
		// The arguments before this one need a level of 2 each, unless they can be the subject itself.
		most := left
		for _, before := range o.Args[:i] {
			most -= 2 * grid.OneIf(before > term.ShapeType)
		}
		for level := grid.If(i == 0, left, 0); level <= most && !t.stopped; level++ {
			t.work += 5
			own := level
			if i == 0 && o.Args[0] <= term.ShapeType && level > 0 {
				own = grid.If(level > indirectLevels, level-indirectLevels, -1)
			}
			for _, args[i] = range t.bank(o.Args[i], own) {
				choose(o, i-1, left-level)
			}
		}
	}
	for _, o := range t.ops[of] {
		if o.level <= level {
			args = [3]*node{}
			choose(o, len(o.Args)-1, level-o.level)
		}
	}
}

// redundant reports whether a term is of no use. Subjects are compared only by something in which they differ. A frame
// must not depend on the subject. A drawing must, or else a table with a single subject would make it too.
func (t *table) redundant(o *op, args [3]*node) bool {
	varies := slices.ContainsFunc(args[:len(o.Args)], func(arg *node) bool { return !arg.uniform })
	if o.Result != term.ShapeType {
		return o.IsColumn() && len(o.Args) > 0 && !varies
	}
	varies = varies || o.IsColumn()
	return grid.If(t.framing, varies, !varies && !t.single)
}

// add appends a term to those of its level, unless it has the values of a cheaper one, or none.
func (t *table) add(nodes []*node, o *op, args [3]*node) []*node {
	n, values := newNode(o, args), t.evaluate(o, args)
	hash, some := grid.Mix(uint64(o.Result)), false
	for i, v := range values {
		hash, some = grid.Combine(hash, uint64(v)), some || v != term.None && i < t.rows()
	}
	t.work += 120 + 3*int64(len(values))
	if first := t.seen[hash]; first != nil || !some {
		if some && n.cost < first.cost && first.level == n.level {
			n.values, n.uniform = first.values, first.uniform
			*first = n
		}
		return nodes
	}
	kept := n
	kept.values, kept.uniform = slices.Clone(values), true
	for i := range t.scenes {
		own := values[t.starts[i]:t.starts[i+1]]
		kept.uniform = kept.uniform && !slices.ContainsFunc(own, func(v term.Value) bool { return v != own[0] })
	}
	t.seen[hash], t.bytes, t.work = &kept, t.bytes+160+4*len(values), t.work+250
	return append(nodes, &kept)
}

// evaluate returns the values of an op for all rows. They are valid until it is called again.
func (t *table) evaluate(o *op, args [3]*node) []term.Value {
	values := slices.Grow(t.scratch[:0], t.starts[len(t.scenes)])[:t.starts[len(t.scenes)]]
	t.scratch = values
	for i, sc := range t.scenes {
		from, to := t.starts[i], t.starts[i+1]
		if o.IsColumn() {
			var columns [3][]term.Value
			for j := range o.Args {
				columns[j] = args[j].values[from:to]
			}
			o.Column(sc, values[from:to], columns)
			continue
		}
		for row := from; row < to; row++ {
			in := argsAt(&args, row)
			if !o.Slow {
				values[row] = o.Row(sc, in)
				continue
			}
			key := keyOf(o.hash, i, in)
			v, ok := t.cache.get(key)
			if !ok {
				v, t.work = int32(o.Row(sc, in)), t.work+40
				t.cache.put(key, v)
			}
			values[row] = term.Value(v)
		}
	}
	t.work += 12 * int64(len(values))
	return values
}

func argsAt(args *[3]*node, row int) (values term.Args) {
	for j, arg := range args {
		if arg == nil {
			break
		}
		values[j] = arg.values[row]
	}
	return values
}

func keyOf(hash uint64, scene int, args term.Args) uint64 {
	hash = grid.Combine(hash, uint64(uint32(args[0]))<<32|uint64(uint32(args[1])))
	return grid.Combine(hash, uint64(uint32(args[2]))<<32|uint64(scene))
}

// A cache remembers results by a hash of what they came from. Each has one slot, which a later result may take. Many
// terms give a subject the same value, so most applications of a primitive are found here.
type cache []struct {
	hash   uint64
	result int32
}

// newCache returns a cache that suits an amount of work.
func newCache(work int64) cache {
	const workPerSlot, maxSlots = 1500, 1 << 16
	return make(cache, 1<<bits.Len64(uint64(min(max(work/workPerSlot, 255), maxSlots-1))))
}

func (c cache) get(hash uint64) (int32, bool) {
	slot := &c[hash&uint64(len(c)-1)]
	return slot.result, slot.hash == hash
}

func (c cache) put(hash uint64, result int32) {
	slot := &c[hash&uint64(len(c)-1)]
	slot.hash, slot.result = hash, result
}
