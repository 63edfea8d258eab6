package objects

import (
	"image"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A property is a number that an object has.
type property struct {
	term
	scale scale
	of    func(*object) int
}

// A scale says which comparisons of a property make sense.
type scale uint8

const (
	flag     scale = 1 << iota // 0 or 1
	label                      // a name, such as a colour
	amount                     // ordered
	identity                   // a hash, only ever compared between objects
	position                   // ordered, but only ever compared between objects
)

var properties = append([]*property{
	{term{"colour", 0.4}, label, func(o *object) int { return int(o.major) }},
	{term{"size", 0.45}, amount, func(o *object) int { return len(o.cells) }},
	{term{"colours", 0.6}, amount, (*object).colours},
	{term{"on-border", 0.55}, flag, func(o *object) int { return count(!o.box.In(inner(o.scene))) }},
	{term{"solid", 0.65}, flag, func(o *object) int { return count(o.solid()) }},
	{term{"square", 0.7}, flag, func(o *object) int { return count(o.solid() && o.box.Dx() == o.box.Dy()) }},
	{term{"holes", 0.6}, amount, func(o *object) int { return len(o.holes()) }},
	{term{"shape", 0.6}, identity, func(o *object) int { return int(o.shape) }},
	{term{"pattern", 0.7}, identity, func(o *object) int { return int(o.hash(turns[0], true)) }},
	{term{"form", 0.8}, identity, form},
	{term{"colour-area", 0.6}, position, func(o *object) int { return o.counts[o.major] }},
	{term{"width", 0.8}, amount, func(o *object) int { return o.box.Dx() }},
	{term{"height", 0.8}, amount, func(o *object) int { return o.box.Dy() }},
	{term{"length", 0.8}, amount, func(o *object) int { return max(o.box.Dx(), o.box.Dy()) }},
	{term{"thickness", 0.8}, amount, func(o *object) int { return min(o.box.Dx(), o.box.Dy()) }},
	{term{"box", 0.8}, position, func(o *object) int { return o.box.Dx() * o.box.Dy() }},
	{term{"wide", 0.9}, flag, func(o *object) int { return count(o.box.Dx() > o.box.Dy()) }},
	{term{"tall", 0.9}, flag, func(o *object) int { return count(o.box.Dx() < o.box.Dy()) }},
	{term{"spanning", 0.8}, flag, func(o *object) int { return count(o.box.Dx() == o.W || o.box.Dy() == o.H) }},
	{term{"odd-size", 0.7}, flag, func(o *object) int { return len(o.cells) % 2 }},
	{term{"symmetric", 0.9}, flag, func(o *object) int {
		return count(o.hash(turns[1], false) == o.shape || o.hash(turns[2], false) == o.shape)
	}},
	{term{"minor", 0.9}, label, func(o *object) int { return int(o.minor) }},
	{term{"marks", 0.8}, amount, marks},
	{term{"corners", 1.1}, amount, corners},
	{term{"neighbours", 0.9}, amount, neighbours},
	{term{"size-rank", 0.6}, label, sizeRank},
	{term{"largest-of-colour", 0.9}, flag, func(o *object) int {
		return count(!slices.ContainsFunc(o.objects, func(p *object) bool { return p.major == o.major && len(p.cells) > len(o.cells) }))
	}},
	{term{"x", 0.9}, position, func(o *object) int { return o.centre().X }},
	{term{"y", 0.9}, position, func(o *object) int { return o.centre().Y }},
	{term{"central", 1}, flag, func(o *object) int { return count(centre(o.area()).Div(2).In(o.box)) }},
	{term{"odd-x", 1.2}, flag, func(o *object) int { return o.box.Min.X % 2 }},
	{term{"odd-y", 1.2}, flag, func(o *object) int { return o.box.Min.Y % 2 }},
	{term{"odd-place", 1.1}, flag, func(o *object) int { return o.id % 2 }},
	{term{"odd-from-end", 1.2}, flag, func(o *object) int { return (len(o.objects) - o.id) % 2 }},
}, relationalProperties()...)

func relationalProperties() (all []*property) {
	for _, r := range relations {
		add := func(prefix string, cost float64, s scale, of func(o, p *object) int) {
			all = append(all, &property{term{prefix + r.name, cost + r.cost}, s, func(o *object) int {
				if p := r.of(o); p != nil {
					return of(o, p)
				}
				return -count(s == label)
			}})
		}
		switch r.name {
		case "host", "neighbour", "container", "content", "facing", "nearest":
			add("colour-of-", 0.7, label, func(_, p *object) int { return int(p.major) })
			fallthrough
		case "twin", "fellow":
			add("has-", 0.4, flag, func(_, _ *object) int { return 1 })
		case "largest", "smallest":
			add("coloured-like-", 0.8, flag, func(o, p *object) int { return count(o.major == p.major) })
		}
		if strings.HasPrefix(r.name, "colour") {
			add("touching-", 0.4, flag, func(o, p *object) (touches int) {
				o.contacts(compass[:], func(q *object) { touches |= count(q.major == p.major) })
				return touches
			})
		}
	}
	return all
}

// inner returns the grid without its border. A single row has only ends.
func inner(s *scene) image.Rectangle {
	margin := image.Pt(count(s.W > 1), count(s.H > 1))
	return image.Rectangle{Min: margin, Max: s.area().Max.Sub(margin)}
}

func (o *object) solid() bool { return len(o.cells) == o.box.Dx()*o.box.Dy() }

// form is the same for shapes that are turns of each other.
func form(o *object) int {
	least := o.shape
	for _, t := range turns[1:] {
		least = min(least, o.hash(t, false))
	}
	return int(least)
}

// marks counts the figures' cells in the object's box that are not of its main colour.
func marks(o *object) (n int) {
	for y := o.box.Min.Y; y < o.box.Max.Y; y++ {
		for x := o.box.Min.X; x < o.box.Max.X; x++ {
			n += count(o.At(x, y) != o.major && o.At(x, y) != o.ground)
		}
	}
	return n
}

// corners counts the outline's convex corners.
func corners(o *object) (n int) {
	for _, p := range o.cells {
		for _, d := range compass[4:] {
			n += count(!o.holds(image.Pt(p.X+d.X, p.Y)) && !o.holds(image.Pt(p.X, p.Y+d.Y)))
		}
	}
	return n
}

func neighbours(o *object) int {
	var seen []*object
	o.contacts(compass[:4], func(p *object) {
		if !slices.Contains(seen, p) {
			seen = append(seen, p)
		}
	})
	return len(seen)
}

// sizeRank is 1 for the largest objects, 2 for the next size, and so on up to 9.
func sizeRank(o *object) int {
	var larger []int
	for _, p := range o.objects {
		if n := len(p.cells); n > len(o.cells) && len(larger) < 8 && !slices.Contains(larger, n) {
			larger = append(larger, n)
		}
	}
	return len(larger) + 1
}

// in returns the property of each object of a view.
func (p *property) in(v *view) []int {
	values, ok := v.values[p]
	if !ok {
		values = make([]int, len(v.objects))
		for i, o := range v.objects {
			values[i] = p.of(o)
		}
		v.values[p] = values
	}
	return values
}

// A test compares each object's property with an argument, or with the other objects'.
type test struct {
	term        // the name is a prefix to the property's
	scales      scale
	hasArgument bool
	// given returns the test for one view's values, of which there is at least one.
	given func(values []int, argument int) func(value int) bool
}

var tests = []*test{
	{term{"", 0}, flag, false, func([]int, int) func(int) bool { return equals(1) }},
	{term{"", 0.15}, label | amount, true, func(_ []int, n int) func(int) bool { return equals(n) }},
	{term{"most-", 0.1}, amount | position, false, func(all []int, _ int) func(int) bool { return equals(slices.Max(all)) }},
	{term{"least-", 0.12}, amount | position, false, func(all []int, _ int) func(int) bool { return equals(slices.Min(all)) }},
	{term{"min-", 0.4}, amount, true, func(_ []int, n int) func(int) bool { return func(v int) bool { return v >= n } }},
	{term{"unique-", 0.3}, label | amount | identity, false, func(all []int, _ int) func(int) bool {
		counts, _ := tally(all)
		return func(v int) bool { return counts[v] == 1 }
	}},
	{term{"usual-", 0.35}, label | amount | identity, false, func(all []int, _ int) func(int) bool {
		counts, most := tally(all)
		return func(v int) bool { return counts[v] == most }
	}},
}

func equals(n int) func(int) bool { return func(v int) bool { return v == n } }

func tally(values []int) (counts map[int]int, most int) {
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
	cost := c.property.cost + c.test.cost + 0.1*float64(count(c.negated))
	if c.property.scale == amount && c.argument > 1 {
		cost += 0.05 * float64(bits.Len(uint(c.argument))) // a large number is likelier to be an accident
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

// mark adds the objects of v that meet the condition to a set, in which v's first has the given number.
func (c condition) mark(s set, first int, v *view) {
	if len(v.objects) == 0 {
		return
	}
	values := c.property.in(v)
	passes := c.test.given(values, c.argument)
	for i, value := range values {
		if passes(value) != c.negated {
			s.add(first + i)
		}
	}
}

func parseCondition(word string) (condition, bool) {
	rest, negated := strings.CutPrefix(word, "not-")
	name, number, hasArgument := strings.Cut(rest, "=")
	argument, _ := strconv.Atoi(number) // a bad number fails the comparison with String
	for _, p := range properties {
		for _, t := range tests {
			c := condition{p, t, argument, negated}
			if t.scales&p.scale != 0 && t.hasArgument == hasArgument && t.name+p.name == name && c.String() == word {
				return c, true
			}
		}
	}
	return condition{}, false
}
