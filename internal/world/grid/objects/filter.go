package objects

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A test compares an object's property with an argument, or with the same property of the other objects.
type test struct {
	term              // its name goes before the property's, as in most-size
	scales      scale // those of the properties that it applies to
	hasArgument bool
	// given returns the test as a predicate, given the property's values for all the objects of one grid (at least
	// one).
	given func(values []int, argument int) func(value int) bool
}

var tests = []*test{
	{term{"", 0}, flag, false, func([]int, int) func(int) bool { return equals(1) }},
	{term{"", 0.15}, label | amount, true, func(_ []int, n int) func(int) bool { return equals(n) }},
	{term{"most-", 0.1}, amount | position, false, func(all []int, _ int) func(int) bool { return equals(slices.Max(all)) }},
	{term{"least-", 0.12}, amount | position, false, func(all []int, _ int) func(int) bool { return equals(slices.Min(all)) }},
	{term{"min-", 0.4}, amount, true, func(_ []int, n int) func(int) bool { return func(v int) bool { return v >= n } }},
	{term{"unique-", 0.3}, label | amount | identity, false, func(all []int, _ int) func(int) bool {
		counts, _ := frequencies(all)
		return func(v int) bool { return counts[v] == 1 }
	}},
	{term{"usual-", 0.35}, label | amount | identity, false, func(all []int, _ int) func(int) bool {
		counts, most := frequencies(all)
		return func(v int) bool { return counts[v] == most }
	}},
}

func equals(n int) func(int) bool { return func(v int) bool { return v == n } }

// frequencies counts how often each value occurs, and returns the greatest count too.
func frequencies(values []int) (counts map[int]int, most int) {
	counts = map[int]int{}
	for _, v := range values {
		counts[v]++
		most = max(most, counts[v])
	}
	return counts, most
}

// A condition is a test of a property, such as colour=2 or not-most-size.
type condition struct {
	property *property
	test     *test
	argument int
	negated  bool
}

func (c condition) cost() float64 {
	const negationCost, costPerBit = 0.1, 0.05
	cost := c.property.cost + c.test.cost + grid.CostIf(c.negated, negationCost)
	if c.property.scale == amount && c.argument > 1 {
		cost += costPerBit * float64(bits.Len(uint(c.argument))) // a large number is likelier to be a coincidence
	}
	return cost
}

func (c condition) String() string {
	s := c.test.name + c.property.name
	if c.test.hasArgument {
		s += "=" + strconv.Itoa(c.argument)
	}
	if c.negated {
		return "not-" + s
	}
	return s
}

// mark adds to a set the objects of a partition that meet the condition, numbering them from first.
func (c condition) mark(s grid.Bits, first int, pt *partition) {
	if len(pt.objects) == 0 {
		return
	}
	values := c.property.in(pt)
	passes := c.test.given(values, c.argument)
	for i, value := range values {
		if passes(value) != c.negated {
			s.Add(first + i)
		}
	}
}

func parseCondition(word string) (condition, bool) {
	rest, negated := strings.CutPrefix(word, "not-")
	name, number, hasArgument := strings.Cut(rest, "=")
	argument, _ := strconv.Atoi(number) // a bad number fails the comparison with String
	for _, p := range properties {
		for _, ts := range tests {
			c := condition{p, ts, argument, negated}
			if ts.scales&p.scale != 0 && ts.hasArgument == hasArgument && ts.name+p.name == name && c.String() == word {
				return c, true
			}
		}
	}
	return condition{}, false
}
