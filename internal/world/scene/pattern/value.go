package pattern

import (
	"iter"
	"math"
	"math/bits"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A scale is a type of value, which decides the laws that it can follow. Scales can be combined as a set.
type scale uint16

const (
	nominal  scale = 1 << iota // classes, which are equal or not
	whole                      // whole numbers
	amount                     // measured numbers
	position                   // measured numbers with no natural zero, which cannot be added
	cyclic                     // measured numbers that repeat after a period, as angles do
	members                    // sets
	places                     // sets of places, which can also move
	pose                       // the facings of a shape
	pair                       // two classes

	numeric  = whole | amount | position | cyclic
	lengths  = amount | position
	sets     = members | places
	anyScale = nominal | numeric | sets | pose
)

// A value is what one feature is in one panel.
type value struct {
	// known is false if the feature has no single value there, as the size of parts of several sizes.
	known bool
	// number is also the number of a class.
	number float64
	// second is the other class of a pair.
	second float64
	// period is that of a cyclic value, and tolerance how far a measured one may be out.
	period, tolerance float64
	set               bitSet
	// item has the value. It may be nil.
	item *role.Item
}

func number(n float64) value { return value{known: true, number: n} }

func count(n int) value { return number(float64(n)) }

func truth(yes bool) value {
	if yes {
		return number(1)
	}
	return number(0)
}

func measured(n, tolerance float64) value { return value{known: true, number: n, tolerance: tolerance} }

func angle(degrees, period, tolerance float64) value {
	return value{known: true, number: degrees, period: period, tolerance: tolerance}
}

// plus returns v + k·w. Errors add as independent ones do, and the shorter period holds.
func (v value) plus(k float64, w *value) value {
	v.number += k * w.number
	v.tolerance = math.Sqrt(v.tolerance*v.tolerance + k*k*w.tolerance*w.tolerance)
	if v.period == 0 || w.period != 0 && w.period < v.period {
		v.period = w.period
	}
	return v
}

func (v value) isZero() bool {
	if v.period != 0 {
		return math.Abs(math.Remainder(v.number, v.period)) <= v.tolerance
	}
	return math.Abs(v.number) <= v.tolerance
}

// equal compares two values of a feature.
func (f *feature) equal(a, b *value) bool {
	switch {
	case f.scale&sets != 0:
		return a.set == b.set
	case f.scale == pair:
		return a.number == b.number && a.second == b.second
	case f.scale == pose:
		return a.item != nil && b.item != nil && a.item.Kind == b.item.Kind && role.FacingDistance(a.item, b.item, f.Kinds.Pixel) <= 1
	}
	return a.plus(-1, b).isZero()
}

// A bitSet holds numbers below setSize.
type bitSet [2]uint64

const setSize = 128

var everyBit = bitSet{math.MaxUint64, math.MaxUint64}

func (s *bitSet) add(i int)              { s[i/64] |= 1 << (i % 64) }
func (s bitSet) and(t bitSet) bitSet     { return bitSet{s[0] & t[0], s[1] & t[1]} }
func (s bitSet) or(t bitSet) bitSet      { return bitSet{s[0] | t[0], s[1] | t[1]} }
func (s bitSet) xor(t bitSet) bitSet     { return bitSet{s[0] ^ t[0], s[1] ^ t[1]} }
func (s bitSet) without(t bitSet) bitSet { return bitSet{s[0] &^ t[0], s[1] &^ t[1]} }
func (s bitSet) empty() bool             { return s == bitSet{} }

func (s bitSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A pose's moves are the turns by each multiple of turnStep degrees, and then the reflections in lines at those angles.
const (
	turnStep    = 5
	turns       = 360 / turnStep
	reflections = 180 / turnStep
)

// poseMove returns the map that is a pose's move.
func poseMove(i int) geom.Matrix {
	if i < turns {
		return geom.Rotation(float64(i * turnStep))
	}
	return geom.Reflection(float64((i - turns) * turnStep))
}

// moves returns those of a feature's moves that take one value to another.
func (f *feature) moves(a, b *value) (found bitSet) {
	key := [2]*value{a, b}
	found, ok := f.moveCache[key]
	if ok {
		return found
	}
	if f.scale == places {
		found = f.universe.moves(a.set, b.set)
	} else if a.item != nil && b.item != nil && a.item.Kind == b.item.Kind {
		found = poseMoves(a.item, b.item, f.Kinds.Pixel)
	}
	if f.moveCache == nil {
		f.moveCache = map[[2]*value]bitSet{}
	}
	f.moveCache[key] = found
	return found
}

func poseMoves(a, b *role.Item, pixel float64) (found bitSet) {
	symmetry, tolerance := a.Kind.Symmetry(), role.AngleTolerance(min(a.Size, b.Size), pixel)
	if symmetry.Turns == 0 {
		return everyBit
	}
	for _, m := range symmetry.Changes(a.Facing, b.Facing) {
		first, n, slack := 0, turns, tolerance
		if m.Determinant() < 0 {
			first, n, slack = turns, reflections, max(tolerance/2, turnStep/2.0)
		}
		for i := math.Ceil((m.Angle() - slack) / turnStep); i*turnStep <= m.Angle()+slack; i++ {
			found.add(first + (int(i)+n)%n)
		}
	}
	return found
}
