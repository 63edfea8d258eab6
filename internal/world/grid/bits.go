package grid

import "math/bits"

// Bits is a set of small integers, such as the numbers of cells or objects. The sets in one operation must have the
// same length.
type Bits []uint64

// Words returns the number of 64-bit words in a set with room for n members.
func Words(n int) int { return (n + 63) / 64 }

// NewBits returns an empty set with room for n members.
func NewBits(n int) Bits { return make(Bits, Words(n)) }

// Add puts i in the set.
func (s Bits) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Has reports whether i is in the set.
func (s Bits) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Count counts the members.
func (s Bits) Count() (n int) {
	for _, w := range s {
		n += bits.OnesCount64(w)
	}
	return n
}

// CountCommon returns the size of the intersection of s and t.
func (s Bits) CountCommon(t Bits) (n int) {
	t = t[:len(s)]
	for i, w := range s {
		n += bits.OnesCount64(w & t[i])
	}
	return n
}

// SumCommon sums weights[i] over each i in the intersection of s and t.
func (s Bits) SumCommon(t Bits, weights []int) (sum int) {
	for i, w := range s {
		for w &= t[i]; w != 0; w &= w - 1 {
			sum += weights[i<<6+bits.TrailingZeros64(w)]
		}
	}
	return sum
}

// Intersects reports whether the sets share a member.
func (s Bits) Intersects(t Bits) bool {
	t = t[:len(s)]
	for i, w := range s {
		if w&t[i] != 0 {
			return true
		}
	}
	return false
}

// SubsetOf reports whether t has every member of s.
func (s Bits) SubsetOf(t Bits) bool {
	t = t[:len(s)]
	for i, w := range s {
		if w&^t[i] != 0 {
			return false
		}
	}
	return true
}

// And sets s to the intersection of a and b, and returns it.
func (s Bits) And(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] & b[i]
	}
	return s
}

// AndNot sets s to the members of a that are not in b, and returns it.
func (s Bits) AndNot(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] &^ b[i]
	}
	return s
}

// Or sets s to the union of a and b, and returns it.
func (s Bits) Or(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] | b[i]
	}
	return s
}

// Hash mixes the set into the hash h, and returns the result.
func (s Bits) Hash(h uint64) uint64 {
	for _, w := range s {
		h = Combine(h, w)
	}
	return h
}

// Combine mixes a word into the hash h, and returns the result.
func Combine(h, word uint64) uint64 {
	hi, lo := bits.Mul64(h^word^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return hi ^ lo
}

// A HashSet holds hashes of results, so that a search can skip candidates that give the same result as an earlier one.
type HashSet map[uint64]struct{}

// Insert adds h to the set, and reports whether it was new.
func (m HashSet) Insert(h uint64) bool {
	before := len(m)
	m[h] = struct{}{}
	return len(m) > before
}
