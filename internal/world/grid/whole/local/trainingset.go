package local

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A literal is a test, and the cells that pass it.
type literal struct {
	test
	cost   float64
	cells  grid.Bits
	turned [][4]uint64 // for each word, its cells in the test's four rotations; nil if only cells matters
}

// passes returns the cells of a word that pass the test in each rotation or, if flip is all ones, that fail it.
func (lit *literal) passes(at int, flip uint64) [4]uint64 {
	if lit.turned == nil {
		cells := lit.cells[at] ^ flip
		return [4]uint64{cells, cells, cells, cells}
	}
	t := &lit.turned[at]
	return [4]uint64{t[0] ^ flip, t[1] ^ flip, t[2] ^ flip, t[3] ^ flip}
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
	literals     map[bool][]literal // cheapest first, without duplicates, by whether the list is any-way
	actions      []action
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

func (ts *trainingSet) without(a, b grid.Bits) grid.Bits { return ts.newSet().AndNot(a, b) }

// newTrainingSet computes every feature of the examples. The result is of no use if the meter is done.
func newTrainingSet(m *grid.Meter, t grid.Task, background grid.Role) *trainingSet {
	ts := &trainingSet{starts: []int{0}}
	for k, e := range t.Examples {
		ts.starts = append(ts.starts, ts.starts[k]+grid.Words(len(e.Input.Cells)))
	}
	size := 64 * ts.starts[len(t.Examples)]
	planes, target := slices.Collect(slices.Chunk(make(plane, len(features)*size), size)), make(plane, size)
	for k, e := range t.Examples {
		sc := newScene(e.Input, background)
		for f, p := range planes {
			if m.Done() {
				return nil
			}
			copy(p[64*ts.starts[k]:], sc.plane(featureID(f)))
		}
		for i, colour := range e.Output.Cells {
			target[64*ts.starts[k]+i] = 1 << colour
		}
	}
	ts.all = ts.overlap(target, target)
	ts.changed = ts.without(ts.all, ts.overlap(target, planes[self]))
	for n := range 2*size + 1 { // a cell may count twice: right in one rotation, and wrong in another
		ts.logs = append(ts.logs, float64(float32(math.Log(float64(n))))) // rounded, as the last bit varies between machines
	}
	ts.addActions(planes, target)
	ts.addLiterals(m, planes, colourPenalties(t))
	return ts
}

// rotations returns the sets of a feature after 0 to 3 quarter turns, given a set for each feature.
func rotations(f featureID, of []grid.Bits) (sets [4]grid.Bits) {
	for turn := range sets {
		sets[turn], f = of[f], features[f].turned
	}
	return sets
}

// addActions adds a paint for each colour of the outputs, and for each feature whose value is a colour.
func (ts *trainingSet) addActions(planes []plane, target plane) {
	for colour, right := range ts.byValue(target) {
		if right != nil {
			wrong := ts.without(ts.all, right)
			ts.actions = append(ts.actions, action{operand(colour), [4]grid.Bits{right, right, right, right}, [4]grid.Bits{wrong, wrong, wrong, wrong}})
		}
	}
	right, wrong, single := make([]grid.Bits, len(planes)), make([]grid.Bits, len(planes)), make(plane, len(target))
	for f, p := range planes {
		if features[f].kind == aColour {
			for i, set := range p {
				single[i] = grid.If(set&(set-1) == 0, set, 0)
			}
			right[f] = ts.overlap(single, target)
			wrong[f] = ts.without(ts.overlap(single, single), right[f])
		}
	}
	for f := backgroundFeature; int(f) < len(features); f++ {
		if right[f] != nil {
			ts.actions = append(ts.actions, action{f.operand(), rotations(f, right), rotations(f, wrong)})
		}
	}
}

// A feature has a slot for each of its tests: equal to each value, at most each value, equal to each reference feature,
// and equal to itself after a half and a quarter turn. These are the first of each kind, and the number of slots.
const (
	boundSlots     = topValue + 1
	referenceSlots = boundSlots + topValue + 1
	turnSlots      = referenceSlots + int(references)
	slots          = turnSlots + 2
)

func testIn(f featureID, slot int) test {
	switch {
	case slot >= turnSlots:
		return test{f, is, features[f].turns()[slot-turnSlots].operand()}
	case slot >= referenceSlots:
		return test{f, is, featureID(slot - referenceSlots).operand()}
	}
	return test{f, grid.If(slot >= boundSlots, atMost, is), operand(slot % boundSlots)}
}

// passing returns the cells that pass each test of a feature. It is nil for a test that is not worth trying.
func (ts *trainingSet) passing(f featureID, planes []plane) (sets [slots]grid.Bits) {
	below := ts.newSet()
	for v, set := range ts.byValue(planes[f]) {
		if sets[v] = set; features[f].kind == aNumber && set != nil {
			below = ts.newSet().Or(below, set)
		}
		sets[boundSlots+v] = grid.If(below.Intersects(ts.all), below, nil)
	}
	for slot := referenceSlots; slot < slots; slot++ {
		if other, _ := testIn(f, slot).operand.feature(); grid.If(slot < turnSlots, features[f].kind <= someColours, other != f) {
			sets[slot] = ts.overlap(planes[f], planes[other])
		}
	}
	return sets
}

// addLiterals adds every test, but drops those that pass the same cells as a cheaper one. The search reads the literals
// in order, so their cells are copied to lie in that order in memory.
func (ts *trainingSet) addLiterals(m *grid.Meter, planes []plane, penalties [grid.Colours]float64) {
	type candidate struct {
		cost float64
		f    featureID
		slot int
	}
	var candidates []candidate
	var sets [slots][]grid.Bits // by slot and feature
	nothing := ts.newSet()
	for f := range featureID(len(features)) {
		if m.Done() {
			return
		}
		for slot, set := range ts.passing(f, planes) {
			if sets[slot] = append(sets[slot], grid.If(set == nil, nothing, set)); set != nil {
				named := features[f].kind <= someColours && slot < grid.Colours
				candidates = append(candidates, candidate{testIn(f, slot).cost() + grid.CostIf(named, penalties[slot%grid.Colours]), f, slot})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.cost != b.cost {
			return cmp.Compare(a.cost, b.cost)
		}
		return cmp.Or(int(a.f-b.f), int(testIn(a.f, a.slot).operand-testIn(b.f, b.slot).operand), a.slot-b.slot)
	})
	fixed, anyWay := make([]literal, 0, len(candidates)), make([]literal, 0, len(candidates))
	seenFixed, seenAnyWay := make(grid.HashSet, len(candidates)), make(grid.HashSet, len(candidates))
	for _, c := range candidates {
		cells := rotations(c.f, sets[c.slot])
		hash := cells[0].Hash(0)
		if !seenAnyWay.Insert(cells[3].Hash(cells[2].Hash(cells[1].Hash(hash)))) {
			continue
		}
		lit := literal{test: testIn(c.f, c.slot), cost: c.cost, cells: ts.without(cells[0], nothing)}
		if seenFixed.Insert(hash) {
			fixed = append(fixed, lit)
		}
		if features[c.f].turned != c.f {
			lit.turned = make([][4]uint64, len(nothing))
			for at := range lit.turned {
				lit.turned[at] = [4]uint64{cells[0][at], cells[1][at], cells[2][at], cells[3][at]}
			}
		}
		anyWay = append(anyWay, lit)
	}
	ts.literals = map[bool][]literal{false: fixed, true: anyWay}
}

// colourPenalties returns what is added to the cost of a test that names each colour. A colour that some inputs lack is
// probably incidental.
func colourPenalties(t grid.Task) (penalties [grid.Colours]float64) {
	const examplePenalty, queryPenalty = 0.6, 0.8 // if all the examples lack it, and if all the queries do
	for _, e := range t.Examples {
		for colour, n := range e.Input.Histogram() {
			penalties[colour] += grid.CostIf(n == 0, examplePenalty) / float64(len(t.Examples))
		}
	}
	for _, q := range t.Queries {
		for colour, n := range q.Histogram() {
			penalties[colour] += grid.CostIf(n == 0, queryPenalty) / float64(len(t.Queries))
		}
	}
	return penalties
}
