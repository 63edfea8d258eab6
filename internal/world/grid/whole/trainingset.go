package whole

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A literal is a test, and the cells that pass it in each of its four rotations.
type literal struct {
	test
	cost     float64
	directed bool // rotating it gives another test
	cells    [4]grid.Bits
}

// An action is a paint, and the cells that it would get right and wrong in each of its four rotations.
type action struct {
	paint        operand
	right, wrong [4]grid.Bits
}

// A trainingSet holds the result of every test and paint on every cell of the examples, as sets of cells. In a set,
// each example starts at a new word.
type trainingSet struct {
	starts       []int // the first word of each example, and then the number of words
	all, changed grid.Bits
	literals     [2][]*literal // cheapest first, without duplicates: for lists that do not rotate, and for those that do
	actions      []action
	always       *literal  // a literal that every cell passes
	logs         []float64 // logs[n] is the logarithm of n
	arena        grid.Bits // spare words for newSet
}

func (ts *trainingSet) newSet() grid.Bits {
	n := ts.starts[len(ts.starts)-1]
	if len(ts.arena) < n {
		ts.arena = make(grid.Bits, 256*n)
	}
	set := ts.arena[:n:n]
	ts.arena = ts.arena[n:]
	return set
}

// overlap returns the cells in which two planes have a value in common.
func (ts *trainingSet) overlap(a, b plane) grid.Bits {
	set := ts.newSet()
	for w := range set {
		var word uint64
		x, y := (*[64]uint16)(a[64*w:]), (*[64]uint16)(b[64*w:])
		for i := 0; i < 64; i += 4 { // four cells at once: set the top bit of each non-zero uint16, then gather those bits
			both := quad(x[i:]) & quad(y[i:])
			const low = 0x7fff7fff7fff7fff
			tops := (both&low + low | both) &^ low
			word |= tops >> 15 * 0x0001000200040008 >> 48 & 15 << i
		}
		set[w] = word
	}
	return set
}

// quad packs four values into a word.
func quad(p []uint16) uint64 {
	return uint64(p[0]) | uint64(p[1])<<16 | uint64(p[2])<<32 | uint64(p[3])<<48
}

// byValue returns, for each value, the cells of a plane that have it, or nil if none does.
func (ts *trainingSet) byValue(p plane) (sets [topValue + 1]grid.Bits) {
	for i, values := range p {
		for ; values != 0; values &= values - 1 {
			v := bits.TrailingZeros16(values) & topValue
			if sets[v] == nil {
				sets[v] = ts.newSet()
			}
			sets[v].Add(i)
		}
	}
	return sets
}

// everyWay returns the same set for each rotation.
func everyWay(set grid.Bits) [4]grid.Bits { return [4]grid.Bits{set, set, set, set} }

func (ts *trainingSet) without(a, b grid.Bits) grid.Bits { return ts.newSet().AndNot(a, b) }

// newTrainingSet computes every feature of the examples. It returns nil if the collector's context ends first.
func newTrainingSet(c *collector, background grid.Role) *trainingSet {
	ts := &trainingSet{starts: []int{0}}
	var caches []*featureCache
	for k, x := range c.examples {
		ts.starts = append(ts.starts, ts.starts[k]+grid.Words(len(x.Input.Cells)))
		caches = append(caches, newFeatureCache(x.Input, background))
	}
	join := func(of func(k int) plane) plane {
		p := make(plane, 64*ts.starts[len(caches)])
		for k := range caches {
			copy(p[64*ts.starts[k]:], of(k))
		}
		return p
	}
	planes := make([]plane, len(features))
	for f := range planes {
		if c.stopped() {
			return nil
		}
		planes[f] = join(func(k int) plane { return caches[k].plane(featureID(f)) })
	}
	target := join(func(k int) plane { return newFeatureCache(c.examples[k].Output, 0).plane(self) })
	ts.all = ts.overlap(target, target)
	ts.changed = ts.without(ts.all, ts.overlap(target, planes[self]))
	for n := range 2*len(target) + 1 { // a cell may count twice: right in one rotation, and wrong in another
		ts.logs = append(ts.logs, math.Log(float64(n)))
	}
	ts.always = &literal{cells: everyWay(ts.all)}
	ts.addActions(c, planes, target)
	ts.addLiterals(c, planes)
	if c.stopped() {
		return nil
	}
	return ts
}

// addActions adds a paint for each colour of the outputs, and for each feature whose value is a colour.
func (ts *trainingSet) addActions(c *collector, planes []plane, target plane) {
	for colour, right := range ts.byValue(target) {
		if right != nil && colour < grid.Colours {
			wrong := ts.without(ts.all, right)
			ts.actions = append(ts.actions, action{operand(colour), everyWay(right), everyWay(wrong)})
		}
	}
	right, wrong, single := make([]grid.Bits, len(planes)), make([]grid.Bits, len(planes)), make(plane, len(target))
	for f, p := range planes {
		if c.stopped() {
			return
		}
		if features[f].kind == aColour {
			for i, set := range p {
				single[i] = set * uint16(grid.OneIf(set&(set-1) == 0))
			}
			right[f] = ts.overlap(single, target)
			wrong[f] = ts.without(ts.overlap(single, single), right[f])
		}
	}
	for f := backgroundFeature; int(f) < len(features); f++ {
		if right[f] != nil {
			a := action{paint: f.operand()}
			for turn, g := 0, f; turn < 4; turn, g = turn+1, features[g].turned {
				a.right[turn], a.wrong[turn] = right[g], wrong[g]
			}
			ts.actions = append(ts.actions, a)
		}
	}
}

// addLiterals adds every test that some cell passes, and drops those that pass the same cells as a cheaper one.
func (ts *trainingSet) addLiterals(c *collector, planes []plane) {
	// A feature has a slot for each of its tests: equal to each value, at most each value, equal to each reference
	// feature, and equal to itself after a half and a quarter turn.
	const bounds, others = topValue + 1, 2 * (topValue + 1)
	slots := make([][others + references + 2]grid.Bits, len(planes))
	for f, p := range planes {
		if c.stopped() {
			return
		}
		values, s := ts.byValue(p), &slots[f]
		copy(s[:], values[:])
		switch features[f].kind {
		case aNumber:
			var below grid.Bits
			for v, set := range values {
				if set != nil {
					below = append(ts.newSet()[:0], below...)[:len(set)]
					for w := range set {
						below[w] |= set[w]
					}
				}
				s[bounds+v] = below
			}
		case aColour, someColours:
			for r := range references {
				s[others+r] = ts.overlap(p, planes[r])
			}
		}
		for n, g := range features[f].turns() {
			if g != featureID(f) {
				s[others+int(references)+n] = ts.overlap(p, planes[g])
			}
		}
	}
	nothing, penalties := ts.newSet(), c.colourPenalties()
	literals := make([]literal, 0, 4096)
	for f := range slots {
		for slot, set := range slots[f] {
			if set == nil {
				continue
			}
			t := test{featureID(f), is, operand(slot)}
			switch {
			case slot >= others+int(references):
				t.operand = features[f].turns()[slot-others-int(references)].operand()
			case slot >= others:
				t.operand = featureID(slot - others).operand()
			case slot >= bounds:
				t.relation, t.operand = atMost, operand(slot-bounds)
			}
			l := literal{test: t, cost: t.cost(), directed: features[f].turned != t.feature}
			if features[f].kind <= someColours && slot < grid.Colours {
				l.cost += penalties[slot]
			}
			for turn, g := 0, t.feature; turn < 4; turn, g = turn+1, features[g].turned {
				l.cells[turn] = slots[g][slot]
				if l.cells[turn] == nil {
					l.cells[turn] = nothing
				}
			}
			literals = append(literals, l)
		}
	}
	order := make([]*literal, len(literals))
	for i := range literals {
		order[i] = &literals[i]
	}
	slices.SortFunc(order, func(a, b *literal) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.feature, b.feature), cmp.Compare(a.operand, b.operand))
	})
	seen := [2]grid.HashSet{make(grid.HashSet, len(order)), make(grid.HashSet, len(order))}
	for _, l := range order {
		if c.stopped() {
			return
		}
		hashes := grid.Bits{l.cells[0].Hash(0), l.cells[1].Hash(0), l.cells[2].Hash(0), l.cells[3].Hash(0)}
		for mode, h := range [2]uint64{hashes[0], hashes.Hash(0)} {
			if seen[mode].Insert(h) {
				ts.literals[mode] = append(ts.literals[mode], l)
			}
		}
	}
}

// colourPenalties returns what is added to the cost of a test that names each colour. A colour that some inputs lack is
// probably incidental.
func (c *collector) colourPenalties() (penalties [grid.Colours]float64) {
	const examplePenalty, queryPenalty = 0.6, 0.8 // if all the examples lack it, and if all the queries do
	for _, e := range c.examples {
		for colour, n := range e.Input.Histogram() {
			penalties[colour] += grid.CostIf(n == 0, examplePenalty) / float64(len(c.examples))
		}
	}
	for _, q := range c.queries {
		for colour, n := range q.Histogram() {
			penalties[colour] += grid.CostIf(n == 0, queryPenalty) / float64(len(c.queries))
		}
	}
	return penalties
}
