package puzzle

import (
	"fmt"
	"math"
	"slices"
)

// A trait is one way in which the figures of a design differ.
type trait struct {
	index int // in a state
	rule  Rule
	scale scale
	// subject is the part that has the trait, as "the inner shape", and name is the trait, as "the size of the inner shape".
	subject, name string
	// domain, if two traits share it, means that their levels can be compared. It is a plural noun, as "sizes".
	domain string
	// levels are its values, in increasing order.
	levels   []int
	moves    []move
	features []feature
	// reference marks a shape that a pose is measured from. Poses can be compared only where it is the same.
	reference bool
}

// A scale says what a trait's levels are.
type scale uint8

const (
	nominal scale = iota // indexes into a list that has no order
	ordinal              // indexes into a list that has one
	number               // how many there are of something
	cyclic               // steps round a circle
	set                  // a bit for each part that is present
)

// A move is a change of one trait. It does not apply where its result is not a level.
type move struct {
	rule   Rule
	clause string
	apply  func(level int) int
	// unit marks the least step round a circle.
	unit bool
	// hard marks a move that is difficult to follow by eye.
	hard bool
}

// points is what the move adds to the difficulty.
func (mv move) points() int {
	if mv.hard {
		return 2
	}
	return 1
}

// none is the result of a move that does not apply, and the class of a level that has no clear one.
const none = -1

// A feature sorts a trait's levels into classes that a person might notice.
type feature struct {
	rule   Rule
	points int
	class  func(level int) int
	// clause describes a figure of a class. It is empty if the class is only the lack of something.
	clause func(class int) string
}

// A state has a level for each trait of a design.
type state []int

func (s state) with(t *trait, level int) state {
	s = slices.Clone(s)
	s[t.index] = level
	return s
}

func (t *trait) in(s state) int { return s[t.index] }

func (t *trait) has(level int) bool {
	_, found := slices.BinarySearch(t.levels, level)
	return found
}

func (t *trait) addMove(rule Rule, clause string, apply func(int) int) {
	t.moves = append(t.moves, move{rule: rule, clause: clause, apply: apply})
}

// addFeature adds a feature whose classes are the indexes of the clauses.
func (t *trait) addFeature(rule Rule, points int, class func(int) int, clauses ...string) {
	t.features = append(t.features, feature{rule, points, class, func(c int) string { return clauses[c] }})
}

// addTest adds a feature that a level has or lacks.
func (t *trait) addTest(rule Rule, points int, test func(int) bool, lacks, has string) {
	t.addFeature(rule, points, func(level int) int {
		if test(level) {
			return 1
		}
		return 0
	}, lacks, has)
}

func itself(level int) int { return level }

func plus(n int) func(int) int { return func(level int) int { return level + n } }

// replace returns the function of a move that applies to one level only.
func replace(from, to int) func(int) int {
	return func(level int) int {
		if level != from {
			return none
		}
		return to
	}
}

// span returns the whole numbers from least to most.
func span(least, most int) (all []int) {
	for n := least; n <= most; n++ {
		all = append(all, n)
	}
	return all
}

// add gives the design a trait.
func (d *design) add(t trait) *trait {
	t.index = len(d.traits)
	d.traits = append(d.traits, &t)
	return &t
}

// nominal adds a trait whose levels have names that can follow "is", and any of which can become any other.
func (d *design) nominal(t trait, names []string) *trait {
	t.levels = span(0, len(names)-1)
	var clauses []string
	for from, name := range names {
		clauses = append(clauses, t.subject+" is "+name)
		for to, next := range names {
			if to != from {
				t.addMove(t.rule, t.subject+" changes from "+name+" to "+next, replace(from, to))
			}
		}
	}
	t.addFeature(t.rule, 1, itself, clauses...)
	return d.add(t)
}

// A side is one level of a trait that has two: how it is described, and the move that leads to it.
type side struct {
	rule        Rule
	is, becomes string
}

// either adds a trait that has two levels, and returns whether a state has the second.
func (d *design) either(name string, first, second side) func(state) bool {
	t := trait{rule: second.rule, name: name, levels: span(0, 1)}
	t.addMove(first.rule, first.becomes, replace(1, 0))
	t.addMove(second.rule, second.becomes, replace(0, 1))
	t.addFeature(t.rule, 1, itself, first.is, second.is)
	added := d.add(t)
	return func(s state) bool { return added.in(s) == 1 }
}

// A measure holds the words for a length.
type measure struct {
	rule                          Rule
	noun, least, most, less, more string
}

var (
	size   = measure{Size, "size", "small", "large", "smaller", "bigger"}
	width  = measure{Stretch, "width", "narrow", "wide", "narrower", "wider"}
	height = measure{Stretch, "height", "short", "tall", "shorter", "taller"}
)

// length adds a trait whose n levels are factors from smallest up to 1, each the same multiple of the last.
func (d *design) length(subject string, m measure, n int, smallest float64) func(state) float64 {
	t := trait{rule: m.rule, scale: ordinal, subject: subject, name: "the " + m.noun + " of " + subject, levels: span(0, n-1)}
	for i, degree := range []string{" gets ", " gets much "} {
		t.addMove(m.rule, subject+degree+m.more, plus(i+1))
		t.addMove(m.rule, subject+degree+m.less, plus(-i-1))
	}
	// Only the extremes can be told apart at a glance when the shapes differ too.
	extreme := func(level int) int { return slices.Index([]int{0, n - 1}, level) }
	t.addFeature(m.rule, 1, extreme, subject+" is "+m.least, subject+" is "+m.most)
	added := d.add(t)
	return func(s state) float64 { return math.Pow(smallest, 1-float64(added.in(s))/float64(n-1)) }
}

// numbers is the domain of traits that count something.
const numbers = "numbers"

// number adds a trait that counts things, which are named in the plural.
func (d *design) number(rule Rule, things string, least, most int) *trait {
	name := "the number of " + things
	t := trait{rule: rule, scale: number, name: name, domain: numbers, levels: span(least, most)}
	for n := 1; n <= 2; n++ {
		t.addMove(rule, fmt.Sprint(name, " goes up by ", n), plus(n))
		t.addMove(rule, fmt.Sprint(name, " goes down by ", n), plus(-n))
	}
	if rule == Count {
		t.addMove(Copy, name+" doubles", func(n int) int { return 2 * n })
		t.addMove(Copy, name+" triples", func(n int) int { return 3 * n })
	}
	t.features = []feature{{rule, 1, itself, func(n int) string { return fmt.Sprint(name, " is ", n) }}}
	t.addTest(rule, 3, func(n int) bool { return n%2 == 0 }, name+" is odd", name+" is even")
	return d.add(t)
}
