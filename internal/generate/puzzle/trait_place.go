package puzzle

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// A direction is a way round a circle.
type direction struct {
	name string
	sign int
}

var directions = []direction{{"clockwise", 1}, {"anticlockwise", -1}}

// A flip is a way to mirror, in the line at an angle in degrees.
type flip struct {
	name string
	axis float64
}

var flips = []flip{{"left to right", 90}, {"upside down", 0}}

func mod(a, n int) int { return (a%n + n) % n }

// isAwkward reports whether a turn is too large to follow, and yet is not half a turn.
func isAwkward(degrees int) bool { return degrees > 90 && degrees < 180 }

func turnWords(degrees int, way direction) string {
	switch degrees {
	case 90:
		return "a quarter turn " + way.name
	case 180:
		return "half a turn"
	}
	return fmt.Sprint(degrees, " degrees ", way.name)
}

// pose adds the trait of how a part is turned and mirrored. Levels below n are turns, and those above are the same
// turns of the mirror image. A part that is not chiral must be symmetrical from left to right, and has only the first.
func (d *design) pose(subject string, chiral bool) func(state) geom.Matrix {
	n, hands := pick(d.rng, []int{4, 4, 6, 8, 8, 8, 10, 12}), 1
	if d.Clear && 8%n != 0 {
		n = 4
	}
	if chiral {
		hands = 2
	}
	t := trait{rule: Turn, scale: cyclic, subject: subject, name: "the direction of " + subject, levels: span(0, hands*n-1)}
	for steps := 1; steps <= n/2; steps++ {
		for _, way := range directions {
			t.moves = append(t.moves, move{
				rule:   Turn,
				clause: subject + " turns " + turnWords(360*steps/n, way),
				apply:  func(level int) int { return level/n*n + mod(level+way.sign*steps, n) },
				unit:   steps == 1 && n <= 8, // smaller steps cannot be counted by eye
				hard:   isAwkward(360 * steps / n),
			})
		}
	}
	for _, f := range flips {
		t.addMove(Mirror, subject+" is flipped "+f.name, func(level int) int {
			return (level/n+1)%hands*n + mod(int(f.axis+90)*n/180-level, n)
		})
	}
	t.features = []feature{{Turn, 1, itself, func(int) string { return subject + " faces the same way" }}}
	if chiral {
		same := subject + " is the same shape turned round, and never its mirror image"
		t.addFeature(Mirror, 3, func(level int) int { return level / n }, same, same)
	}
	added := d.add(t)
	return func(s state) geom.Matrix {
		turn := geom.Rotation(360 * float64(added.in(s)%n) / float64(n))
		if added.in(s) >= n {
			return turn.Times(geom.Reflection(90))
		}
		return turn
	}
}

// place adds the trait of where a part is, among n places that run clockwise.
func (d *design) place(subject string, n int) *trait {
	t := trait{rule: Move, scale: cyclic, subject: subject, name: "the place of " + subject, levels: span(0, n-1)}
	for i, distance := range []string{"one place", "two places", "three places"}[:min(3, n/2)] {
		for _, way := range directions {
			t.moves = append(t.moves, move{
				rule:   Move,
				clause: subject + " moves " + distance + " " + way.name,
				apply:  func(level int) int { return mod(level+way.sign*(i+1), n) },
				unit:   i == 0,
			})
		}
	}
	t.features = []feature{{Move, 1, itself, func(int) string { return subject + " is in the same place" }}}
	return d.add(t)
}

// subset adds the trait of which of n things are present. The thing is named in the singular.
func (d *design) subset(thing string, n int) *trait {
	t := trait{rule: Parts, scale: set, subject: "the " + thing + "s", name: "the pattern of " + thing + "s", levels: span(1, 1<<n-2)}
	for i := range n {
		t.addMove(Add, "one "+thing+" is added, always in the same place", func(level int) int { return level | 1<<i })
		t.addMove(Remove, "one "+thing+" is taken away, always from the same place", func(level int) int { return level &^ (1 << i) })
	}
	count := func(level int) int { return bits.OnesCount(uint(level)) }
	t.features = []feature{{Count, 2, count, func(n int) string { return fmt.Sprint("the number of ", thing, "s is ", n) }}}
	return d.add(t)
}

// pattern is like subset, for things that have places. A turn by the angle in degrees maps the places onto each other.
func (d *design) pattern(thing string, places []geom.Vec, angle int) *trait {
	t := d.subset(thing, len(places))
	for degrees := angle; degrees <= 180; degrees += angle {
		for _, way := range directions {
			t.moves = append(t.moves, move{
				rule:   Move,
				clause: t.subject + " move round by " + turnWords(degrees, way),
				apply:  permutation(places, geom.Rotation(float64(way.sign*degrees))),
				hard:   isAwkward(degrees),
			})
		}
	}
	var mirrors []func(int) int
	for axis := 0.0; axis < 180; axis += float64(angle) / 2 {
		mirrors = append(mirrors, permutation(places, geom.Reflection(axis)))
	}
	for _, f := range flips {
		t.addMove(Mirror, t.name+" is flipped "+f.name, permutation(places, geom.Reflection(f.axis)))
	}
	symmetry := func(level int) int {
		keeps := func(f func(int) int) bool { return f(level) == level }
		if slices.ContainsFunc(mirrors, keeps) {
			return 1
		}
		return 0
	}
	t.addFeature(Symmetry, 3, symmetry, "", t.name+" has a line of symmetry")
	return t
}

// permutation returns what a linear map does to a set of places, each of which it must take to another.
func permutation(places []geom.Vec, m geom.Matrix) func(int) int {
	const rounding = 1e-6
	to := make([]int, len(places))
	for i, at := range places {
		to[i] = slices.IndexFunc(places, func(p geom.Vec) bool { return math.Abs(p.Distance(m.Apply(at))) < rounding })
	}
	return func(level int) (moved int) {
		for _, i := range members(level) {
			moved |= 1 << to[i]
		}
		return moved
	}
}

// members returns the indexes of the bits that are set in a level.
func members(level int) (indexes []int) {
	for ; level != 0; level &= level - 1 {
		indexes = append(indexes, bits.TrailingZeros(uint(level)))
	}
	return indexes
}

// order adds the trait of how four things of different sizes are ordered, and returns the rank of each.
func (d *design) order(things string) func(state) []int {
	var orders [][]int // the first rises, and the last falls
	for code := range 1 << 8 {
		ranks := []int{code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3}
		if distinct(ranks) {
			orders = append(orders, ranks)
		}
	}
	last := len(orders) - 1
	t := trait{rule: Order, name: "the order of " + things, levels: span(0, last)}
	t.addMove(Order, things+" are put in order from smallest to largest", func(int) int { return 0 })
	t.addMove(Order, things+" are put in order from largest to smallest", func(int) int { return last })
	t.addTest(Order, 2, func(level int) bool { return level == 0 }, "", things+" are in order from smallest to largest")
	t.addTest(Order, 2, func(level int) bool { return level == last }, "", things+" are in order from largest to smallest")
	added := d.add(t)
	return func(s state) []int { return orders[added.in(s)] }
}

func distinct(levels []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(levels)))) == len(levels)
}
