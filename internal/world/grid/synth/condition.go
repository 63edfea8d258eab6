package synth

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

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
			if v != 0 {
				c.passed.Add(row)
			}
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
