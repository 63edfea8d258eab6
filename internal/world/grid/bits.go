package grid

import "math/bits"

// Bits is a set of cells or objects, by their numbers. Sets that meet in one operation have the same length.
type Bits []uint64

// Words returns the length of a set with room for n members.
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

// Common counts the members of both sets.
func (s Bits) Common(t Bits) (n int) {
	t = t[:len(s)]
	for i, w := range s {
		n += bits.OnesCount64(w & t[i])
	}
	return n
}

// Weigh sums the weights of the members of both sets.
func (s Bits) Weigh(t Bits, weights []int) (sum int) {
	for i, w := range s {
		for w &= t[i]; w != 0; w &= w - 1 {
			sum += weights[i<<6+bits.TrailingZeros64(w)]
		}
	}
	return sum
}

// Meets reports whether the sets share a member.
func (s Bits) Meets(t Bits) bool {
	t = t[:len(s)]
	for i, w := range s {
		if w&t[i] != 0 {
			return true
		}
	}
	return false
}

// Within reports whether t has every member of s.
func (s Bits) Within(t Bits) bool {
	t = t[:len(s)]
	for i, w := range s {
		if w&^t[i] != 0 {
			return false
		}
	}
	return true
}

// And makes s the members of both a and b, and returns it.
func (s Bits) And(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] & b[i]
	}
	return s
}

// AndNot makes s the members of a that b lacks, and returns it.
func (s Bits) AndNot(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] &^ b[i]
	}
	return s
}

// Or makes s the members of either a or b, and returns it.
func (s Bits) Or(a, b Bits) Bits {
	for i := range s {
		s[i] = a[i] | b[i]
	}
	return s
}

// Hash continues a hash with the set.
func (s Bits) Hash(h uint64) uint64 {
	for _, w := range s {
		hi, lo := bits.Mul64(h^w^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
		h = hi ^ lo
	}
	return h
}

// A Memo remembers hashes, so that a search keeps only the first of those things that behave alike.
type Memo map[uint64]struct{}

// Fresh reports whether h is new, and remembers it.
func (m Memo) Fresh(h uint64) bool {
	before := len(m)
	m[h] = struct{}{}
	return len(m) > before
}
