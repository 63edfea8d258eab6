// Package local has the rules that decide each cell of a grid from its surroundings, and learns them from examples.
// Such a rule is a decision list over the features of a cell. This one paints colour 4 around each cell of colour 1:
//
//	local:4.if.self=ground+around=1
//
// Costs are counted in parameters, as in package whole.
package local

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// An operand is a constant (a number or a colour) up to topValue, or else firstFeature plus a featureID.
type operand int

const firstFeature operand = topValue + 1

func (f featureID) operand() operand { return firstFeature + operand(f) }

func (o operand) feature() (featureID, bool) { return featureID(o - firstFeature), o >= firstFeature }

func readOperand(r *syntax.Reader, most int) operand {
	if r.AtNumber() {
		return operand(r.Number(0, most))
	}
	return featureID(r.Index(featureNames...)).operand()
}

func (o operand) String() string {
	if f, ok := o.feature(); ok {
		return featureNames[f]
	}
	return strconv.Itoa(int(o))
}

func (o operand) turned() operand {
	if f, ok := o.feature(); ok {
		return features[f].turned.operand()
	}
	return o
}

// plane returns the operand's value at each cell.
func (o operand) plane(sc *scene) plane {
	if f, ok := o.feature(); ok {
		return sc.plane(f)
	}
	return sc.everywhere(1 << o)
}

func (o operand) paintCost() float64 {
	if f, ok := o.feature(); ok {
		return features[f].cost
	}
	return 0.6
}

// A relation compares a feature with an operand. Its lowest bit negates it.
type relation uint8

const (
	is relation = iota
	isNot
	atMost
	exceeds
)

var relationNames = []string{is: "=", isNot: "-not=", atMost: "-max=", exceeds: "-over="}

const negationCost = 0.05

// A test compares a feature of a cell with an operand.
type test struct {
	feature  featureID
	relation relation
	operand  operand
}

func readTest(r *syntax.Reader) test {
	return test{featureID(r.Index(featureNames...)), relation(r.Index(relationNames...)), readOperand(r, topValue)}
}

func (t test) String() string {
	return featureNames[t.feature] + relationNames[t.relation] + t.operand.String()
}

func (t test) turned() test { return test{features[t.feature].turned, t.relation, t.operand.turned()} }

// cost is the feature's cost plus the operand's. A comparison with the cell itself, the background or the foreground is free.
func (t test) cost() float64 {
	f := &features[t.feature]
	cost := f.cost + grid.CostIf(t.relation == isNot, negationCost)
	switch other, ok := t.operand.feature(); {
	case ok:
		return cost + grid.CostIf(other > anyInk, 0.4)
	case f.kind == aNumber:
		return cost + float64(0.06*float64(min(t.operand, 10))) // converted, or some machines would fuse it with the sum
	}
	return cost + grid.CostIf(f.kind != aLabel, 0.2)
}

// narrow clears the cells that fail the test.
func (t test) narrow(cells []bool, sc *scene) {
	others := t.operand.plane(sc)
	for i, set := range sc.plane(t.feature) {
		other := grid.If(t.relation >= atMost, others[i]<<1-1, others[i])
		cells[i] = cells[i] && (set&other != 0) == (t.relation&1 == 0)
	}
}

// A clause paints the cells that pass all its tests. Its paint is a colour, or a feature to copy; a cell where that
// feature does not have exactly one colour is skipped.
type clause struct {
	paint operand
	tests []test
}

func readClause(r *syntax.Reader) clause {
	c := clause{paint: readOperand(r, grid.Colours-1)}
	if r.Option(".if.") {
		c.tests = syntax.List(r, "+", readTest)
	}
	return c
}

func (c clause) String() string {
	return c.paint.String() + grid.If(len(c.tests) > 0, ".if.", "") + syntax.Join(c.tests, "+", test.String)
}

func (c clause) turned() clause {
	tests := make([]test, len(c.tests))
	for i, t := range c.tests {
		tests[i] = t.turned()
	}
	return clause{c.paint.turned(), tests}
}

func (c clause) cost() float64 {
	cost := c.paint.paintCost()
	for _, t := range c.tests {
		cost += t.cost()
	}
	return cost
}

// A Rule is a decision list: the first clause that paints a cell decides its colour, and other cells stay as they are.
type Rule struct {
	anyWay     bool // each clause also applies in its three rotations
	repeated   bool // the list is applied again until nothing changes
	Background grid.Role
	clauses    []clause
}

// Read takes the arguments of a rule's word: what follows "local:".
func Read(r *syntax.Reader) *Rule {
	l := &Rule{anyWay: r.Option("any-way:"), repeated: r.Option("repeated:"), Background: grid.Commonest}
	if r.Option("on=") {
		l.Background = r.Role()
		r.After(":")
	}
	l.clauses = syntax.List(r, "/", readClause)
	return l
}

// String returns the text that [Read] takes.
func (l *Rule) String() string {
	options := grid.If(l.anyWay, ":any-way", "") + grid.If(l.repeated, ":repeated", "") + syntax.On(l.Background)
	return (options + ":" + syntax.Join(l.clauses, "/", clause.String))[1:]
}

// Cost is the rule's description length.
func (l *Rule) Cost() float64 {
	cost := 1 + grid.CostIf(l.repeated, 0.5) - grid.CostIf(l.anyWay, 0.1)
	for _, c := range l.clauses {
		cost += c.cost()
	}
	return cost
}

// WorkPerCell is about what Apply takes, in the unit of [grid.Meter].
func (l *Rule) WorkPerCell() int { return 170 * len(l.clauses) * grid.If(l.repeated, 10, 1) }

const (
	// maxRounds is enough for a repeated rule to cross any grid of ARC's twice.
	maxRounds = 64
	// maxReads bounds the feature values that all the rounds read. It allows one round of the longest list that can be
	// learned, on the largest grid.
	maxReads = maxClauses * (1 + maxTests) * 4 * grid.MaxSide * grid.MaxSide
)

// turns is the number of rotations in which each clause applies.
func turns(anyWay bool) int { return grid.If(anyWay, 4, 1) }

// Apply implements [grid.Rule].
func (l *Rule) Apply(g grid.Grid) (grid.Grid, bool) {
	reads := 0 // in a round
	for _, c := range l.clauses {
		reads += (1 + len(c.tests)) * turns(l.anyWay) * len(g.Cells)
	}
	background := grid.Role(l.Background.In(g))
	for range min(maxRounds, maxReads/reads) {
		next := l.once(newScene(g, background))
		if !l.repeated || next.Equal(g) {
			return next, true
		}
		g = next
	}
	return g, false
}

func (l *Rule) once(sc *scene) grid.Grid {
	out, open := sc.Clone(), slices.Repeat([]bool{true}, len(sc.Cells))
	for _, c := range l.clauses {
		for range turns(l.anyWay) {
			passing := slices.Clone(open)
			for _, t := range c.tests {
				t.narrow(passing, sc)
			}
			for i, set := range c.paint.plane(sc) {
				if passing[i] && set&(set-1) == 0 && set&grid.AllColours != 0 {
					out.Cells[i], open[i] = uint8(bits.TrailingZeros16(set)), false
				}
			}
			c = c.turned()
		}
	}
	return out
}
