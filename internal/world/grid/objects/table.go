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
	in := &induction{background: background, examples: examples, sameActions: map[*action][]*action{}, sameConditions: map[condition][]condition{}}
	for _, e := range examples {
		b := newBoard(e.Input, background)
		in.boards = append(in.boards, b)
		for i, want := range e.Output.Cells {
			in.cells = append(in.cells, target{want, b.Cells[i] == b.background, b.Cells[i] != want})
			in.repaints = in.repaints || b.Cells[i] != want && b.Cells[i] != b.background && want != b.background
			in.changed += grid.OneIf(b.Cells[i] != want)
		}
	}
	for _, q := range queries {
		in.boards = append(in.boards, newBoard(q, background))
	}
	return in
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
func (in *induction) tables(ctx context.Context) (all []*table) {
	var r renderer
	seen := grid.HashSet{}
	for _, by := range segmentations {
		if ctx.Err() != nil {
			break
		}
		t := &table{induction: in, segmentation: by}
		var h uint64
		base := 0
		for i, b := range in.boards {
			pt := b.segment(by)
			t.partitions = append(t.partitions, pt)
			for _, o := range pt.objects {
				h += mix(o.shape + hashCell(o.box.Min, uint8(i)))
				if i < len(in.examples) {
					t.objects, t.bases = append(t.objects, o), append(t.bases, int32(base))
				}
			}
			base += len(b.Cells)
		}
		if len(t.objects) == 0 || !seen.Insert(h) {
			continue
		}
		r.drawAll(ctx, t, t.actions(ctx))
		if len(t.drawings) > 0 && ctx.Err() == nil {
			t.addInks()
			all = append(all, t)
		}
	}
	return all
}

// signature hashes a value of each object, in the examples and the queries. It is 0 if the value is 0 throughout the
// examples.
func (t *table) signature(value func(*object) int) (h uint64) {
	for i, pt := range t.partitions {
		if i == len(t.examples) && h == 0 {
			break
		}
		for _, o := range pt.objects {
			if n := value(o); n != 0 {
				h += mix(mix(uint64(n)) + uint64(i)<<16 + uint64(o.id))
			}
		}
	}
	return h
}

// actions returns those worth trying, cheapest first. It skips a heading or relation that gives every object the same
// as an earlier one does, or nothing at all.
func (t *table) actions(ctx context.Context) []*action {
	actions := slices.Clone(localActions)
	if !t.segmentation.localOnly {
		few := len(t.objects) <= crowded*len(t.examples)
		actions = slices.Concat(actions, t.stamps(), templateActions)
		seen := grid.HashSet{0: {}}
		for i, h := range headings {
			if ctx.Err() != nil {
				return nil
			}
			if (few || h.cost <= crowdedHeadingCost) && seen.Insert(t.signature(func(o *object) int { return int(h.of(o)) })) {
				actions = append(actions, headingActions()[i]...)
			}
		}
		seen = grid.HashSet{0: {}}
		for i, r := range relations {
			if few && seen.Insert(t.signature(func(o *object) int {
				if p := r.of(o); p != nil {
					return 1 + o.index(p.cells[0]) + len(p.cells)<<16
				}
				return 0
			})) {
				actions = append(actions, relationActions()[i]...)
			}
		}
	}
	if len(t.objects) > veryCrowded*len(t.examples) {
		actions = slices.DeleteFunc(actions, func(a *action) bool { return a.cost > veryCrowdedActionCost && a.heading != nil })
	}
	slices.SortStableFunc(actions, func(a, b *action) int { return cmp.Compare(a.cost, b.cost) })
	return actions
}

// addInks computes each ink's colours, and skips an ink that gives the same as an earlier one.
func (t *table) addInks() {
	seen := grid.HashSet{}
	for _, k := range inks {
		if seen.Insert(t.signature(func(o *object) int { return 1 + int(k.of(o)) })) {
			colours := make([]uint8, len(t.objects))
			for i, o := range t.objects {
				colours[i] = k.of(o)
			}
			t.inks = append(t.inks, inkColours{k, colours})
		}
	}
}

// maxArguments is how many values of one property, the lowest, are tried as arguments of conditions.
const maxArguments = 10

// conditions returns the conditions that some objects meet and others do not, cheapest first. It computes them on first
// use, since many tables never need a filter. It returns none once ctx ends.
func (t *table) conditions(ctx context.Context) []match {
	if t.matches != nil {
		return t.matches
	}
	all := make([]condition, 0, 4*len(properties))
	var values []int
	for _, p := range properties {
		if ctx.Err() != nil {
			return nil
		}
		values = values[:0]
		for _, pt := range t.partitions[:len(t.examples)] {
			values = append(values, p.in(pt)...)
		}
		slices.Sort(values)
		values = slices.Compact(values)
		if len(values) < 2 {
			continue
		}
		for _, ts := range tests {
			arguments := []int{0}
			if ts.hasArgument {
				arguments = values[:min(len(values), maxArguments)]
			}
			for _, n := range arguments {
				if ts.scales&p.scale != 0 && n >= 0 {
					all = append(all, condition{p, ts, n, false})
				}
			}
		}
	}
	matches := make([]match, 0, 2*len(all))
	for _, c := range all {
		if ctx.Err() != nil {
			return nil
		}
		yes, no := t.evaluate(c)
		matches = append(matches, yes, no)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.condition.cost()+a.penalty, b.condition.cost()+b.penalty) })
	// Of conditions that select the same objects, keep the cheapest two: conditionCost may discount the second.
	t.matches = []match{}
	alike := map[uint64][]condition{}
	for _, m := range matches {
		if n := m.passed.Count(); n == 0 || n == len(t.objects) {
			continue
		}
		h := m.passed.Hash(0)
		alike[h] = append(alike[h], m.condition)
		if len(alike[h]) <= 2 {
			t.matches = append(t.matches, m)
		}
		if first := alike[h][0]; first != m.condition {
			addEquivalent(t.sameConditions, first, m.condition)
		}
	}
	return t.matches
}

// evaluate returns the objects that meet a condition, and those that meet its negation.
func (t *table) evaluate(c condition) (yes, no match) {
	const unmet = 0.4 // the penalty for selecting nothing in a query
	yes = match{condition: c, passed: grid.NewBits(len(t.objects))}
	no = match{condition: c, passed: grid.NewBits(len(t.objects))}
	no.condition.negated = true
	first := 0
	for _, pt := range t.partitions[:len(t.examples)] {
		c.mark(yes.passed, first, pt)
		first += len(pt.objects)
	}
	for i := range t.objects {
		if !yes.passed.Has(i) {
			no.passed.Add(i)
		}
	}
	for _, pt := range t.partitions[len(t.examples):] {
		passed := grid.NewBits(len(pt.objects))
		c.mark(passed, 0, pt)
		if n := passed.Count(); n == 0 {
			yes.penalty = unmet
		} else if n == len(pt.objects) {
			no.penalty = unmet
		}
	}
	return yes, no
}
