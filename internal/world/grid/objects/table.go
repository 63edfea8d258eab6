package objects

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An induction is one search for rules: the examples and queries, seen against one background.
type induction struct {
	background grid.Role
	examples   []grid.Pair
	boards     []*board // the examples' inputs, then the queries
	cells      []target // of all the examples, one after another
	changed    int      // the number of cells that differ between input and output
	repaints   bool     // some foreground cell changes to another foreground colour
	writes     int      // kept in drawings so far; see maxWrites
	work       int      // see maxWork
	// These list, for an action or condition, costlier ones that do the same in the examples. They may differ in a
	// query.
	sameActions    map[*action][]*action
	sameConditions map[condition][]condition
}

// A target is what an example requires of one cell.
type target struct {
	want                uint8 // the output's colour
	background, changed bool  // the input has background here; the output differs from it
}

// inks returns the inks that make a write right here, given its own colour: a bit for each colour, and one for asDrawn.
func (c target) inks(drawn uint8) uint16 {
	return 1<<c.want | uint16(grid.OneIf(drawn == c.want))<<asDrawn
}

func newInduction(background grid.Role, examples []grid.Pair, queries []grid.Grid) *induction {
	t := &induction{background: background, examples: examples, sameActions: map[*action][]*action{}, sameConditions: map[condition][]condition{}}
	for _, e := range examples {
		s := newBoard(e.Input, background)
		t.boards = append(t.boards, s)
		for i, want := range e.Output.Cells {
			t.cells = append(t.cells, target{want, s.Cells[i] == s.background, s.Cells[i] != want})
			t.repaints = t.repaints || s.Cells[i] != want && s.Cells[i] != s.background && want != s.background
			t.changed += grid.OneIf(s.Cells[i] != want)
		}
	}
	for _, q := range queries {
		t.boards = append(t.boards, newBoard(q, background))
	}
	return t
}

// A table holds what the search computes once for a segmentation: what each action draws for each object, each ink's
// colours, and the objects that meet each condition. The objects of all examples are numbered in one sequence.
type table struct {
	*induction
	segmentation *segmentation
	partitions   []*partition // by board
	objects      []*object
	bases        []int32 // by object: the index at which its example starts in cells
	drawings     []drawing
	inks         []inkColours
	matches      []match
}

// inkColours is an ink, and the colour that it gives each object.
type inkColours struct {
	ink     *ink
	colours []uint8
}

// A match is a condition, and the objects that meet it.
type match struct {
	condition condition
	passed    grid.Bits
	// penalty is added to the cost of a condition that no object of some query meets.
	penalty float64
}

// Examples with many objects are slow to draw for, so fewer actions are tried on them.
const (
	// Above this mean number of objects in an example, no relations are tried, and only headings up to this cost.
	crowded, crowdedHeadingCost = 40, 0.45
	// Above this number, actions with a heading are tried only up to this cost.
	veryCrowded, veryCrowdedActionCost = 120, 0.8
)

// tables returns a table for each segmentation that splits the grids differently from those before it, and has some
// useful action.
func (t *induction) tables(ctx context.Context) (all []*table) {
	var k renderer
	seen := grid.HashSet{}
	for _, by := range segmentations {
		if ctx.Err() != nil {
			break
		}
		s := &table{induction: t, segmentation: by}
		var h uint64
		base := 0
		for i, sc := range t.boards {
			v := sc.segment(by)
			s.partitions = append(s.partitions, v)
			for _, o := range v.objects {
				h += mix(o.shape + hashCell(o.box.Min, uint8(i)))
				if i < len(t.examples) {
					s.objects, s.bases = append(s.objects, o), append(s.bases, int32(base))
				}
			}
			base += len(sc.Cells)
		}
		if len(s.objects) == 0 || !seen.Insert(h) {
			continue
		}
		k.drawAll(ctx, s, s.actions(ctx))
		if len(s.drawings) > 0 && ctx.Err() == nil {
			s.addInks()
			all = append(all, s)
		}
	}
	return all
}

// signature hashes a value of each object, in the examples and the queries. It is 0 if the value is 0 throughout the
// examples.
func (s *table) signature(value func(*object) int) (h uint64) {
	for i, v := range s.partitions {
		if i == len(s.examples) && h == 0 {
			break
		}
		for _, o := range v.objects {
			if n := value(o); n != 0 {
				h += mix(mix(uint64(n)) + uint64(i)<<16 + uint64(o.id))
			}
		}
	}
	return h
}

// actions returns those worth trying, cheapest first. It skips a heading or relation that gives every object the same
// as an earlier one does, or nothing at all.
func (s *table) actions(ctx context.Context) []*action {
	actions := slices.Clone(localActions)
	if !s.segmentation.localOnly {
		few := len(s.objects) <= crowded*len(s.examples)
		actions = slices.Concat(actions, s.stamps(), templateActions)
		seen := grid.HashSet{0: {}}
		for i, h := range headings {
			if ctx.Err() != nil {
				return nil
			}
			if (few || h.cost <= crowdedHeadingCost) && seen.Insert(s.signature(func(o *object) int { return int(h.of(o)) })) {
				actions = append(actions, headingActions()[i]...)
			}
		}
		seen = grid.HashSet{0: {}}
		for i, r := range relations {
			if few && seen.Insert(s.signature(func(o *object) int {
				if p := r.of(o); p != nil {
					return 1 + o.index(p.cells[0]) + len(p.cells)<<16
				}
				return 0
			})) {
				actions = append(actions, relationActions()[i]...)
			}
		}
	}
	if len(s.objects) > veryCrowded*len(s.examples) {
		actions = slices.DeleteFunc(actions, func(a *action) bool { return a.cost > veryCrowdedActionCost && a.heading != nil })
	}
	slices.SortStableFunc(actions, func(a, b *action) int { return cmp.Compare(a.cost, b.cost) })
	return actions
}

// addInks computes each ink's colours, and skips an ink that gives the same as an earlier one.
func (s *table) addInks() {
	seen := grid.HashSet{}
	for _, k := range inks {
		if seen.Insert(s.signature(func(o *object) int { return 1 + int(k.of(o)) })) {
			colours := make([]uint8, len(s.objects))
			for i, o := range s.objects {
				colours[i] = k.of(o)
			}
			s.inks = append(s.inks, inkColours{k, colours})
		}
	}
}

// maxArguments is how many values of one property, the lowest, are tried as arguments of conditions.
const maxArguments = 10

// conditions returns the conditions that some objects meet and others do not, cheapest first. It computes them on first
// use, since many tables never need a filter. It returns none once ctx ends.
func (s *table) conditions(ctx context.Context) []match {
	if s.matches != nil {
		return s.matches
	}
	all := make([]condition, 0, 4*len(properties))
	var values []int
	for _, p := range properties {
		if ctx.Err() != nil {
			return nil
		}
		values = values[:0]
		for _, v := range s.partitions[:len(s.examples)] {
			values = append(values, p.in(v)...)
		}
		slices.Sort(values)
		values = slices.Compact(values)
		if len(values) < 2 {
			continue
		}
		for _, t := range tests {
			arguments := []int{0}
			if t.hasArgument {
				arguments = values[:min(len(values), maxArguments)]
			}
			for _, n := range arguments {
				if t.scales&p.scale != 0 && n >= 0 {
					all = append(all, condition{p, t, n, false})
				}
			}
		}
	}
	matches := make([]match, 0, 2*len(all))
	for _, c := range all {
		if ctx.Err() != nil {
			return nil
		}
		yes, no := s.evaluate(c)
		matches = append(matches, yes, no)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.condition.cost()+a.penalty, b.condition.cost()+b.penalty) })
	// Of conditions that select the same objects, keep the cheapest two: conditionCost may discount the second.
	s.matches = []match{}
	alike := map[uint64][]condition{}
	for _, v := range matches {
		if n := v.passed.Count(); n == 0 || n == len(s.objects) {
			continue
		}
		h := v.passed.Hash(0)
		alike[h] = append(alike[h], v.condition)
		if len(alike[h]) <= 2 {
			s.matches = append(s.matches, v)
		}
		if first := alike[h][0]; first != v.condition {
			addEquivalent(s.sameConditions, first, v.condition)
		}
	}
	return s.matches
}

// evaluate returns the objects that meet a condition, and those that meet its negation.
func (s *table) evaluate(c condition) (yes, no match) {
	const unmet = 0.4 // the penalty for selecting nothing in a query
	yes = match{condition: c, passed: grid.NewBits(len(s.objects))}
	no = match{condition: c, passed: grid.NewBits(len(s.objects))}
	no.condition.negated = true
	first := 0
	for _, v := range s.partitions[:len(s.examples)] {
		c.mark(yes.passed, first, v)
		first += len(v.objects)
	}
	for i := range s.objects {
		if !yes.passed.Has(i) {
			no.passed.Add(i)
		}
	}
	for _, v := range s.partitions[len(s.examples):] {
		passed := grid.NewBits(len(v.objects))
		c.mark(passed, 0, v)
		if n := passed.Count(); n == 0 {
			yes.penalty = unmet
		} else if n == len(v.objects) {
			no.penalty = unmet
		}
	}
	return yes, no
}
