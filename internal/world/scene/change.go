package scene

// Transforms of different traits commute, so any sequence of transforms can be
// written as one change of each trait. This file lists the changes.

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/program"
)

// A change is a sequence of transforms, with the tables of their joint effect.
type change struct {
	words  program.Program
	cost   float64
	tables [factors][]uint8 // nil for a factor that stays as it is
}

// changesByTrait has a list for each trait, cheapest first. Changes of size are listed with those of pose.
type changesByTrait [stages][]*change

// changedTraits lists the traits in the order in which a program changes them, and
// the most steps that it spends on each. Four steps reach every pose of a halved,
// doubled or stretched object.
var changedTraits = []struct {
	stage
	steps int
}{{countStage, 3}, {shapeStage, 1}, {colourStage, 1}, {xStage, MaxSide - 1}, {yStage, MaxSide - 1}, {poseStage, 4}}

// then returns the change that makes c and then next.
func (c *change) then(next *change) *change {
	both := &change{words: slices.Concat(c.words, next.words), cost: c.cost + next.cost, tables: c.tables}
	for f, table := range next.tables {
		switch first := c.tables[f]; {
		case table == nil:
		case first == nil:
			both.tables[f] = table
		default:
			both.tables[f] = make([]uint8, len(first))
			for v, between := range first {
				both.tables[f][v] = table[between]
			}
		}
	}
	return both
}

// result returns what c makes of one value of a factor.
func (c *change) result(f factor, value uint8) uint8 {
	if c.tables[f] == nil {
		return value
	}
	return c.tables[f][value]
}

func (c *change) apply(o object) object {
	o.symbol = o.after(&c.tables)
	return o
}

// appendEffect appends bytes that are the same for two changes exactly if they do the same.
func (c *change) appendEffect(key []byte) []byte {
	for f, table := range c.tables {
		for v, result := range table {
			if int(result) != v {
				key = append(key, byte(f), byte(v), result)
			}
		}
	}
	return key
}

// oneStep returns a change for each primitive of a trait.
func (m *Model) oneStep(primitives []primitive, trait stage) (changes []*change) {
	for _, p := range primitives {
		if p.stage == trait {
			changes = append(changes, &change{program.Program{p.Name}, p.Cost, m.tables()[p.transform]})
		}
	}
	return changes
}

// shapeChanges lists the changes of shape among a task's primitives. A new shape undoes a stretch but keeps
// the area that it added, which no later step can do. So a stretch is also listed before each such change.
func (m *Model) shapeChanges(primitives []primitive) (all []*change) {
	resizes := m.oneStep(primitives, sizeStage)
	for _, shape := range m.oneStep(primitives, shapeStage) {
		all = append(all, shape)
		known := map[string]bool{string(shape.appendEffect(nil)): true}
		for _, resize := range resizes {
			known[string(shape.then(resize).appendEffect(nil))] = true
		}
		for _, resize := range resizes {
			both := resize.then(shape)
			if effect := string(both.appendEffect(nil)); !known[effect] {
				all, known[effect] = append(all, both), true
			}
		}
	}
	return all
}

// listChanges composes the networks' tables. It leaves out the changes of shape, which depend on the task.
func (m *Model) listChanges() (all changesByTrait) {
	primitives := m.primitives(nil, nil)
	for _, trait := range changedTraits {
		steps := m.oneStep(primitives, trait.stage)
		if trait.stage == poseStage {
			steps = append(m.oneStep(primitives, sizeStage), steps...)
		}
		all[trait.stage] = sequences(steps, trait.steps)
	}
	return all
}

// listPreludes returns the shifts and the changes of count that may come before a selector or relation. The first
// can push objects together at an edge, and the second can remove some. Any other change can as well come after.
func (m *Model) listPreludes() []*change {
	const mostShifts, mostCounts = 3, 2
	primitives := m.primitives(nil, nil)
	all := sequences(append(m.oneStep(primitives, xStage), m.oneStep(primitives, yStage)...), mostShifts)
	for _, c := range sequences(m.oneStep(primitives, countStage), mostCounts) {
		if c.result(countFactor, 1) == 0 {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, byCost)
	return all
}

// sequences returns the cheapest sequence of at most n steps for each effect that one can have, the cheapest first.
func sequences(steps []*change, n int) []*change {
	all, byEffect := []*change{{}}, map[string]int{"": 0}
	var effect []byte
	for from := 0; n > 0; n-- {
		shorter := slices.Clone(all[from:])
		from = len(all)
		for _, c := range shorter {
			for _, step := range steps {
				longer := c.then(step)
				effect = longer.appendEffect(effect[:0])
				if i, ok := byEffect[string(effect)]; !ok {
					byEffect[string(effect)], all = len(all), append(all, longer)
				} else if longer.cost < all[i].cost-rankCost {
					all[i] = longer
				}
			}
		}
	}
	slices.SortStableFunc(all, byCost)
	return all
}

func byCost(a, b *change) int { return cmp.Compare(a.cost, b.cost) }
