package edit

// Traits change independently, so each has its own menu of ways to explain the examples,
// and a program takes one from each menu.

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A menu lists the ways to explain one trait, or which items there are, the cheapest first.
type menu struct {
	trait role.Trait
	// values has, for each slot of a query, the different items that the options make of it.
	values  [][]role.Item
	options []option
	extras  [][]float64 // caches extraCosts
}

// An option is some edits of one trait.
type option struct {
	edits Program
	cost  world.Cost
	// outcome has, for each slot of a query, an index into its values. For presence, 1 is a change.
	outcome []byte
}

func cheapestFirst(a, b option) int { return cmp.Compare(a.cost.Total(), b.cost.Total()) }

// induce fills in the menus. It gives up, and returns false, if the cheapest program would cost more than limit.
func (h *hypothesis) induce(limit float64) bool {
	in := &induction{hypothesis: h}
	in.listTargets()
	h.presence = in.presence()
	h.least = h.fixed.Plus(h.presence.options[0].cost)
	starts := make([]*role.Item, len(h.slots))
	for i := range starts {
		starts[i] = h.slots[i].start
	}
	for t := role.Facing; t < role.Traits && h.least.Total() <= limit; t++ {
		m := menu{trait: t, values: make([][]role.Item, len(h.slots)-h.firstQuery)}
		if t == role.Facing {
			in.shapeAndFacing(&m, starts)
		} else {
			m.options = in.explain(t, &m, starts)
		}
		h.traits, h.least = append(h.traits, m), h.least.Plus(m.options[0].cost)
	}
	return h.least.Total() <= limit
}

// An induction is the work on one hypothesis.
type induction struct {
	*hypothesis
	aims []aim
}

// An aim is a target with the slots that it picks.
type aim struct {
	target
	picked slotSet
	// originals is the originals that it picks, and all the copies of them.
	originals slotSet
}

func (in *induction) listTargets() {
	const mostReferences = 10
	if in.selections == nil {
		boards := make([]role.Board, len(in.boards))
		for i, b := range in.boards {
			boards[i] = b.Board
		}
		in.selections = role.Selections(boards, pairLimit, 1)
	}
	var targets []target
	in.references = nil
	for _, s := range in.selections {
		for i, b := range in.boards {
			b.picks[s.Name] = s.Picked[i]
		}
		targets = append(targets, target{Selector: s.Selector})
		if len(in.references) < mostReferences && !slices.ContainsFunc(s.Picked, func(picked role.Set) bool { return picked.Len() != 1 }) {
			in.references = append(in.references, selectorReference(s.Selector))
		}
	}
	aligned := !slices.ContainsFunc(in.boards, func(b *board) bool { return !b.aligned })
	for n := range in.Inputs[0] {
		targets = append(targets, likeTarget(n+1, len(in.Inputs[0]), aligned))
	}
	for n := 1; n <= mostMade; n++ {
		if slices.ContainsFunc(in.slots, func(s slot) bool { return s.copy == n }) {
			targets = append(targets, copyTarget(n))
		}
		if n <= len(in.adds) {
			targets = append(targets, addedTarget(n))
		}
	}
	for _, t := range targets {
		a := aim{target: t}
		var on *board
		var originals role.Set
		for i := range in.slots {
			s := &in.slots[i]
			if s.board != on {
				on, originals = s.board, t.originals(s.board)
			}
			a.picked.set(i, t.picks(s, originals))
			a.originals.set(i, s.index >= 0 && originals.Has(s.index))
		}
		in.aims = append(in.aims, a)
	}
	slices.SortStableFunc(in.aims, func(a, b aim) int { return cmp.Compare(a.Cost, b.Cost) })
}

// presence explains which originals are gone from the outputs, and which copies are there.
func (in *induction) presence() menu {
	c := cover{firstQuery: in.firstQuery, start: make([]byte, len(in.slots)-in.firstQuery), leave: make([]float64, in.firstQuery)}
	var layers []slotSet
	for i, s := range in.slots {
		if s.added > 0 {
			continue
		}
		if s.copy == len(layers) {
			layers = append(layers, slotSet{})
		}
		layers[s.copy].set(i, true)
		if i < in.firstQuery && (in.targets[i] == nil) == (s.copy == 0) {
			c.wrong.set(i, true)
			c.leave[i] = role.AbsentCost
		}
	}
	changed := slices.Repeat([]byte{1}, len(c.start))
	for n, layer := range layers {
		word := "remove"
		if n > 0 {
			word = "copy:" + decimal(float64(n))
		}
		a, _ := in.action(word)
		for _, aim := range in.aims {
			if picked := aim.originals.and(layer); c.wrong.holds(picked.below(in.firstQuery)) {
				c.offer(Edit{a, aim.target}, picked, a.cost+aim.Cost, changed)
			}
		}
	}
	return menu{options: c.solve()}
}

// shapeAndFacing explains the facing of each shape that the edits of shapes may give.
func (in *induction) shapeAndFacing(m *menu, starts []*role.Item) {
	const mostShapes = 8
	shapes := in.explain(role.Shape, &menu{trait: m.trait, values: make([][]role.Item, len(m.values))}, starts)
	for _, shape := range shapes[:min(len(shapes), mostShapes)] {
		reshaped := make([]*role.Item, len(starts))
		for i := range reshaped {
			reshaped[i] = new(shape.edits.change(&in.slots[i]))
		}
		for _, facing := range in.explain(role.Facing, m, reshaped) {
			m.options = append(m.options, option{slices.Concat(shape.edits, facing.edits), shape.cost.Plus(facing.cost), facing.outcome})
		}
	}
	slices.SortStableFunc(m.options, cheapestFirst)
	m.options = m.options[:min(len(m.options), 2*beamWidth)]
}

// explain returns the cheap sets of edits that give each slot of the examples the trait of its target.
func (in *induction) explain(t role.Trait, m *menu, starts []*role.Item) []option {
	c := cover{firstQuery: in.firstQuery, leave: make([]float64, in.firstQuery), start: make([]byte, len(m.values))}
	var live slotSet
	for i, start := range starts {
		if i >= in.firstQuery {
			c.start[i-in.firstQuery] = m.intern(i-in.firstQuery, start, in.Kinds.Pixel)
		} else if in.targets[i] != nil {
			live.set(i, true)
			d := in.distance(t, start, i)
			c.leave[i] = role.Cost(d)
			c.wrong.set(i, d > 1 || in.slots[i].added > 0 && shownCost(t, start) > 0)
			if !c.wrong.has(i) {
				c.slight += c.leave[i]
			}
		}
	}
	in.offerAsShown(&c, t, starts, live)
	for _, a := range in.propose(t, starts, c.wrong) {
		in.offer(&c, a, m, starts, live)
	}
	return c.solve()
}

// offerAsShown lets an added part keep a trait as the first example shows it. That takes no edit, but is paid for.
func (in *induction) offerAsShown(c *cover, t role.Trait, starts []*role.Item, live slotSet) {
	for _, aim := range in.aims {
		if aim.added == 0 {
			continue
		}
		cost := shownCost(t, in.adds[aim.added-1].added)
		var fitting slotSet
		for i := range aim.picked.and(live).all() {
			fitting.set(i, in.distance(t, starts[i], i) <= role.Visible)
			c.leave[i] += cost
		}
		c.offer(Edit{}, fitting, cost, c.start)
	}
}

// shownCost is what an added part pays for having a trait as the example shows it.
func shownCost(t role.Trait, it *role.Item) float64 {
	switch {
	case t == role.Shape:
		return 2.5 + unnamedShapeCost(it.Kind)
	case t == role.Size, t == role.Place:
		return 2.5
	case t == role.Count && it.Count() > 1:
		return 3.5
	case t == role.Fill && it.Fill.Name() != "white":
		return 1.5
	}
	return 0
}

// propose returns the actions that might explain some of the wrong slots.
func (in *induction) propose(t role.Trait, starts []*role.Item, wrong slotSet) (actions []*action) {
	const mostSeeds = 8
	seeds := 0
	for i := range wrong.all() {
		if seeds++; seeds > mostSeeds {
			break
		}
		for _, v := range verbs {
			if v.trait != t {
				continue
			}
			for _, arguments := range v.propose(starts[i], in.targets[i], in.slots[i].site) {
				word := v.name
				if arguments != "" {
					word += ":" + arguments
				}
				if a, err := in.action(word); err == nil && !slices.Contains(actions, a) {
					actions = append(actions, a)
				}
			}
		}
	}
	return actions
}

// offer adds to c an edit for each target on all of whose slots an action is right.
func (in *induction) offer(c *cover, a *action, m *menu, starts []*role.Item, live slotSet) {
	var right slotSet
	var item role.Item
	try := func(slots slotSet) (residue float64) {
		for i := range slots.all() {
			item = *starts[i]
			a.apply(&item, in.slots[i].site)
			// An edit must fit, or else come near and take away most of the difference.
			d := in.distance(a.trait, &item, i)
			if cost := role.Cost(d); d <= 1 || d <= role.Visible && cost < c.leave[i]/2 {
				right.set(i, true)
				residue += cost
			}
		}
		return residue
	}
	residue := try(c.wrong)
	if right == (slotSet{}) {
		return
	}
	residue /= float64(right.len())
	try(live.without(c.wrong))
	outcome := make([]byte, len(c.start))
	for q := range outcome {
		item = *starts[in.firstQuery+q]
		a.apply(&item, in.slots[in.firstQuery+q].site)
		outcome[q] = m.intern(q, &item, in.Kinds.Pixel)
	}
	for _, aim := range in.aims {
		if picked := aim.picked.and(live); right.holds(picked) {
			c.offer(Edit{a, aim.target}, aim.picked, a.cost+aim.Cost+residue*float64(picked.and(c.wrong).len()), outcome)
		}
	}
}

// intern returns the index of a slot's value, which it adds if it is new.
func (m *menu) intern(q int, it *role.Item, pixel float64) byte {
	const same, most = 0.3, 255
	for i := range m.values[q] {
		other := &m.values[q][i]
		if (m.trait != role.Facing || other.Kind == it.Kind) && m.trait.Distance(it, other, pixel, false) < same &&
			(m.trait != role.Depth || it.Behind == other.Behind) || i == most {
			return byte(i)
		}
	}
	m.values[q] = append(m.values[q], *it)
	return byte(len(m.values[q]) - 1)
}
