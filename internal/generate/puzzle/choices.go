package puzzle

import (
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/task/figure"
)

// offer gives a puzzle its choices. They are the leaves of a full binary tree, as in I-RAVEN (Hu and others, 2021):
// a few traits each take two or four levels, in every combination, so no choice is more typical than another. Wrong
// leaves are then dropped at random, which leaves the answer equally likely to be any of the rest.
//
// The ruled traits vary first, and then the others. Wrong levels come from the question's panels where they can.
// No choice is one of the arguable states, which another reading of the question would give.
func (m *maker) offer(p *Puzzle, answer state, question, arguable []state, ruled, others []*trait) bool {
	const tries = 4
	for range tries {
		leaves := m.tree(answer, question, m.branches(ruled, others))
		// Every leaf is checked, since to drop only the unfit ones would make the answer stand out.
		figures, ok := m.figures(leaves...)
		if !ok || len(figures) < m.choices || slices.ContainsFunc(arguable, among(leaves[1:])) || !allDiffer(figures) {
			continue
		}
		choices := shuffled(m.rng, figures[1:])[:m.choices-1]
		p.Choice = m.rng.IntN(m.choices)
		p.Choices = [][]figure.Figure{slices.Insert(choices, p.Choice, figures[0])}
		return true
	}
	return false
}

func among(states []state) func(state) bool {
	return func(s state) bool {
		return slices.ContainsFunc(states, func(other state) bool { return slices.Equal(s, other) })
	}
}

// branches returns how many levels each trait takes among the choices, by the trait's index.
func (m *maker) branches(ruled, others []*trait) []int {
	counts, depth := slices.Repeat([]int{1}, len(m.traits)), bits.Len(uint(m.choices-1))
	ruled, others = shuffled(m.rng, ruled), shuffled(m.rng, others)
	// An outline that is in no panel is too plainly wrong, so the ruled traits take a second turn before the others.
	for _, t := range slices.Concat(ruled, ruled[:1], others, others, ruled[1:], ruled) {
		if depth > 0 && 2*counts[t.index] <= len(t.levels) {
			counts[t.index] *= 2
			depth--
		}
	}
	return counts
}

// tree returns every combination of levels, the answer first.
func (m *maker) tree(answer state, question []state, counts []int) []state {
	leaves := []state{answer}
	for _, t := range m.traits {
		if counts[t.index] == 1 {
			continue
		}
		parents := leaves
		for _, level := range m.wrongLevels(t, t.in(answer), column(t, question), counts[t.index]-1) {
			if !t.has(level) {
				return nil
			}
			for _, s := range parents {
				leaves = append(leaves, s.with(t, level))
			}
		}
	}
	return leaves
}

// wrongLevels returns n levels that could be mistaken for the right one, and among which it does not stand out.
func (m *maker) wrongLevels(t *trait, right int, seen []int, n int) []int {
	wrong := func(level int) bool { return level != right }
	switch t.scale {
	case ordinal, number: // a run of neighbours, in which the right one may be anywhere
		first := min(max(slices.Index(t.levels, right)-m.rng.IntN(n+1), 0), len(t.levels)-n-1)
		return where(t.levels[first:first+n+1], wrong)
	case set: // each branch toggles some parts
		levels := []int{right}
		for len(levels) <= n {
			toggled := 1 << m.rng.IntN(bits.Len(uint(len(t.levels))))
			if other := pick(m.rng, seen); len(levels) == 1 && other != right {
				toggled = other ^ right
			}
			for _, level := range levels {
				levels = append(levels, level^toggled)
			}
		}
		return levels[1:]
	}
	var levels []int
	for _, level := range append(shuffled(m.rng, seen), shuffled(m.rng, t.levels)...) {
		if wrong(level) && !slices.Contains(levels, level) {
			levels = append(levels, level)
		}
	}
	return levels[:n]
}

// column returns a trait's level in each state.
func column(t *trait, states []state) (levels []int) {
	for _, s := range states {
		levels = append(levels, t.in(s))
	}
	return levels
}

// except returns the design's traits but for some.
func (d *design) except(some []*trait) []*trait {
	return where(d.traits, func(t *trait) bool { return !slices.Contains(some, t) })
}
