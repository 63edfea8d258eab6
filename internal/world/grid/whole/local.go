package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An operand is a constant (a number or a colour) up to topValue, or else firstFeature plus a featureID.
type operand int

const firstFeature operand = topValue + 1

func (f featureID) operand() operand { return firstFeature + operand(f) }

func (o operand) feature() (featureID, bool) { return featureID(o - firstFeature), o >= firstFeature }

func (o *operand) describe(s *syntax, most int) {
	f, isFeature := o.feature()
	if s.atNumber(!isFeature) {
		number(s, o, 0, most)
		return
	}
	enum(s, &f, featureNames)
	if s.parsing {
		*o = f.operand()
	}
}

func (o operand) turned() operand {
	if f, ok := o.feature(); ok {
		return features[f].turned.operand()
	}
	return o
}

// plane returns the operand's value at each cell.
func (o operand) plane(fc *featureCache) plane {
	if f, ok := o.feature(); ok {
		return fc.plane(f)
	}
	return fc.everywhere(1 << o)
}

// A relation compares a feature with an operand. Its lowest bit negates it.
type relation uint8

const (
	is relation = iota
	isNot
	atMost
	exceeds
)

const negationCost = 0.05

// A test compares a feature of a cell with an operand.
type test struct {
	feature  featureID
	relation relation
	operand  operand
}

func (t *test) describe(s *syntax) {
	enum(s, &t.feature, featureNames)
	enum(s, &t.relation, []string{"=", "-not=", "-max=", "-over="})
	t.operand.describe(s, topValue)
}

func (t test) turned() test { return test{features[t.feature].turned, t.relation, t.operand.turned()} }

// cost is the feature's cost plus the operand's. A comparison with the cell itself, the background or the foreground is free.
func (t test) cost() float64 {
	f := &features[t.feature]
	cost := f.cost + grid.CostIf(t.relation == isNot, negationCost)
	switch other, ok := t.operand.feature(); {
	case ok && other <= anyInk:
		return cost
	case ok:
		return cost + 0.4
	case f.kind == aNumber:
		return cost + 0.06*float64(min(t.operand, 10))
	case f.kind == aLabel:
		return cost
	}
	return cost + 0.2
}

// narrow clears the cells that fail the test.
func (t test) narrow(cells []bool, fc *featureCache) {
	others := t.operand.plane(fc)
	for i, set := range fc.plane(t.feature) {
		other := others[i]
		if t.relation >= atMost {
			other = other<<1 - 1
		}
		cells[i] = cells[i] && (set&other != 0) == (t.relation&1 == 0)
	}
}

// A clause paints the cells that pass all its tests. Its paint is a colour, or a feature to copy; a cell where that
// feature does not have exactly one colour is skipped.
type clause struct {
	paint operand
	tests []test
}

func (c *clause) describe(s *syntax) {
	c.paint.describe(s, grid.Colours-1)
	if s.option(len(c.tests) > 0, ".if.") {
		list(s, &c.tests, "+", (*test).describe)
	}
}

func (c clause) turned() clause {
	tests := make([]test, len(c.tests))
	for i, t := range c.tests {
		tests[i] = t.turned()
	}
	return clause{c.paint.turned(), tests}
}

func (o operand) paintCost() float64 {
	if f, ok := o.feature(); ok {
		return features[f].cost
	}
	return 0.6
}

func (c clause) cost() float64 {
	cost := c.paint.paintCost()
	for _, t := range c.tests {
		cost += t.cost()
	}
	return cost
}

// local is a decision list: the first clause that paints a cell decides its colour, and other cells stay as they are.
type local struct {
	anyWay     bool // each clause also applies in its three rotations
	repeated   bool // the list is applied again until nothing changes
	background grid.Role
	clauses    []clause
}

func (l *local) describe(s *syntax) {
	s.text("local")
	s.flag(&l.anyWay, ":any-way")
	s.flag(&l.repeated, ":repeated")
	s.background(&l.background)
	s.text(":")
	list(s, &l.clauses, "/", (*clause).describe)
}

func (l *local) Cost() float64 {
	cost := 1 + grid.CostIf(l.repeated, 0.5) - grid.CostIf(l.anyWay, 0.1)
	for _, c := range l.clauses {
		cost += c.cost()
	}
	return cost
}

const (
	// maxRounds is enough for a repeated rule to cross any grid of ARC's twice.
	maxRounds = 64
	// maxReads bounds the feature values that all the rounds read. It allows one round of the longest list that can be
	// learned, on the largest grid.
	maxReads = maxClauses * (1 + maxTests) * 4 * grid.MaxSide * grid.MaxSide
)

// turns is the number of rotations in which each clause applies.
func (l *local) turns() int { return 1 + 3*grid.OneIf(l.anyWay) }

func (l *local) Apply(g grid.Grid) (grid.Grid, bool) {
	reads := 0 // in a round
	for _, c := range l.clauses {
		reads += (1 + len(c.tests)) * l.turns() * len(g.Cells)
	}
	background := grid.Role(l.background.In(g))
	for range min(maxRounds, maxReads/reads) {
		next := l.once(newFeatureCache(g, background))
		if !l.repeated || next.Equal(g) {
			return next, true
		}
		g = next
	}
	return g, false
}

func (l *local) once(fc *featureCache) grid.Grid {
	out, open := fc.Clone(), slices.Repeat([]bool{true}, len(fc.Cells))
	for _, c := range l.clauses {
		for range l.turns() {
			passing := slices.Clone(open)
			for _, t := range c.tests {
				t.narrow(passing, fc)
			}
			for i, set := range c.paint.plane(fc) {
				if colour, ok := only(set); ok && passing[i] && colour < grid.Colours {
					out.Cells[i], open[i] = colour, false
				}
			}
			c = c.turned()
		}
	}
	return out
}
