package whole

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A literal is a test with the cells that pass it, turned each way.
type literal struct {
	test
	price    float64
	directed bool // turning changes it
	cells    [4]grid.Bits
}

// An action is a paint with the cells that it would get right and wrong, turned each way.
type action struct {
	paint        operand
	right, wrong [4]grid.Bits
}

// evidence is the examples as sets of cells, in which each example starts a new word.
type evidence struct {
	starts       []int // the first word of each example, and then the number of words
	all, changed grid.Bits
	literals     [2][]*literal // those that differ as they stand, and those that differ turned any way; cheapest first
	actions      []action
	always       *literal  // the test that is no test
	logs         []float64 // of the numbers of cells
	arena        grid.Bits
}

func (e *evidence) newSet() grid.Bits {
	n := e.starts[len(e.starts)-1]
	if len(e.arena) < n {
		e.arena = make(grid.Bits, 256*n)
	}
	set := e.arena[:n:n]
	e.arena = e.arena[n:]
	return set
}

// meet returns the cells where two planes share a value.
func (e *evidence) meet(a, b plane) grid.Bits {
	set := e.newSet()
	for w := range set {
		var word uint64
		x, y := (*[64]uint16)(a[64*w:]), (*[64]uint16)(b[64*w:])
		for i := 0; i < 64; i += 4 { // four cells at once
			both := quad(x[i:]) & quad(y[i:])
			const low = 0x7fff7fff7fff7fff
			tops := (both&low + low | both) &^ low
			word |= tops >> 15 * 0x0001000200040008 >> 48 & 15 << i
		}
		set[w] = word
	}
	return set
}

func quad(p []uint16) uint64 {
	return uint64(p[0]) | uint64(p[1])<<16 | uint64(p[2])<<32 | uint64(p[3])<<48
}

// spread returns the cells that have each value; nil for a value that none has.
func (e *evidence) spread(p plane) (sets [topValue + 1]grid.Bits) {
	for i, values := range p {
		for ; values != 0; values &= values - 1 {
			v := bits.TrailingZeros16(values) & topValue
			if sets[v] == nil {
				sets[v] = e.newSet()
			}
			sets[v].Add(i)
		}
	}
	return sets
}

func (e *evidence) without(a, b grid.Bits) grid.Bits { return e.newSet().AndNot(a, b) }

// gather returns nil if the contest ends first.
func gather(c *contest, ground grid.Role) *evidence {
	e := &evidence{starts: []int{0}}
	var surveys []*survey
	for k, x := range c.examples {
		e.starts = append(e.starts, e.starts[k]+grid.Words(len(x.Input.Cells)))
		surveys = append(surveys, newSurvey(x.Input, ground))
	}
	join := func(of func(k int) plane) plane {
		p := make(plane, 64*e.starts[len(surveys)])
		for k := range surveys {
			copy(p[64*e.starts[k]:], of(k))
		}
		return p
	}
	planes := make([]plane, len(features))
	for f := range planes {
		if c.over() {
			return nil
		}
		planes[f] = join(func(k int) plane { return surveys[k].plane(featureID(f)) })
	}
	target := join(func(k int) plane { return newSurvey(c.examples[k].Output, 0).plane(self) })
	e.all = e.meet(target, target)
	e.changed = e.without(e.all, e.meet(target, planes[self]))
	for n := range 2*len(target) + 1 { // a cell may be right one way and wrong another
		e.logs = append(e.logs, math.Log(float64(n)))
	}
	e.always = &literal{cells: [4]grid.Bits{e.all, e.all, e.all, e.all}}
	e.gatherActions(c, planes, target)
	e.gatherLiterals(c, planes)
	if c.over() {
		return nil
	}
	return e
}

func (e *evidence) gatherActions(c *contest, planes []plane, target plane) {
	for colour, right := range e.spread(target) {
		if right != nil && colour < grid.Colours {
			wrong := e.without(e.all, right)
			e.actions = append(e.actions, action{operand(colour), [4]grid.Bits{right, right, right, right}, [4]grid.Bits{wrong, wrong, wrong, wrong}})
		}
	}
	right, wrong, single := make([]grid.Bits, len(planes)), make([]grid.Bits, len(planes)), make(plane, len(target))
	for f, p := range planes {
		if c.over() {
			return
		}
		if features[f].kind == aColour {
			for i, set := range p {
				single[i] = set * uint16(count(set&(set-1) == 0))
			}
			right[f] = e.meet(single, target)
			wrong[f] = e.without(e.meet(single, single), right[f])
		}
	}
	for f := background; int(f) < len(features); f++ {
		if right[f] != nil {
			a := action{paint: f.operand()}
			for turn, g := 0, f; turn < 4; turn, g = turn+1, features[g].turned {
				a.right[turn], a.wrong[turn] = right[g], wrong[g]
			}
			e.actions = append(e.actions, a)
		}
	}
}

func (e *evidence) gatherLiterals(c *contest, planes []plane) {
	// Each feature has a slot for each value, each bound, each reference, and itself turned once and twice.
	const bounds, others = topValue + 1, 2 * (topValue + 1)
	slots := make([][others + references + 2]grid.Bits, len(planes))
	for f, p := range planes {
		if c.over() {
			return
		}
		values, s := e.spread(p), &slots[f]
		copy(s[:], values[:])
		switch features[f].kind {
		case aNumber:
			var below grid.Bits
			for v, set := range values {
				if set != nil {
					below = append(e.newSet()[:0], below...)[:len(set)]
					for w := range set {
						below[w] |= set[w]
					}
				}
				s[bounds+v] = below
			}
		case aColour, someColours:
			for r := range references {
				s[others+r] = e.meet(p, planes[r])
			}
		}
		for n, g := range features[f].turns() {
			if g != featureID(f) {
				s[others+int(references)+n] = e.meet(p, planes[g])
			}
		}
	}
	nothing, doubts := e.newSet(), c.colourDoubts()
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
			l := literal{test: t, price: t.cost(), directed: features[f].turned != t.feature}
			if features[f].kind <= someColours && slot < grid.Colours {
				l.price += doubts[slot]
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
		return cmp.Or(cmp.Compare(a.price, b.price), cmp.Compare(a.feature, b.feature), cmp.Compare(a.operand, b.operand))
	})
	seen := [2]grid.Memo{make(grid.Memo, len(order)), make(grid.Memo, len(order))}
	for _, l := range order {
		if c.over() {
			return
		}
		hashes := grid.Bits{l.cells[0].Hash(0), l.cells[1].Hash(0), l.cells[2].Hash(0), l.cells[3].Hash(0)}
		for mode, h := range [2]uint64{hashes[0], hashes.Hash(0)} {
			if seen[mode].Fresh(h) {
				e.literals[mode] = append(e.literals[mode], l)
			}
		}
	}
}

// colourDoubts prices the mention of each colour: one that comes and goes is probably incidental.
func (c *contest) colourDoubts() (doubts [grid.Colours]float64) {
	for _, e := range c.examples {
		for colour, n := range e.Input.Histogram() {
			doubts[colour] += 0.6 * float64(count(n == 0)) / float64(len(c.examples))
		}
	}
	for _, q := range c.queries {
		for colour, n := range q.Histogram() {
			doubts[colour] += 0.8 * float64(count(n == 0)) / float64(len(c.queries))
		}
	}
	return doubts
}
