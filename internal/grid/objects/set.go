package objects

import "math/bits"

// A set has a bit for each object or cell. Sets that meet in one operation have the same length.
type set []uint64

func newSet(n int) set { return make(set, (n+63)/64) }

func (s set) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s set) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

func (s set) intersect(other set) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s set) meets(other set) bool {
	for i, word := range s {
		if word&other[i] != 0 {
			return true
		}
	}
	return false
}

// shared counts the members of both sets.
func (s set) shared(other set) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// weigh sums the weights of the members of both sets.
func (s set) weigh(other set, weights []int) (sum int) {
	for i, word := range s {
		for word &= other[i]; word != 0; word &= word - 1 {
			sum += weights[i<<6+bits.TrailingZeros64(word)]
		}
	}
	return sum
}

func (s set) hash() (h uint64) {
	for _, word := range s {
		h = mix(h ^ word)
	}
	return h
}

// A memo remembers hashes, to drop the dearer of two entries that behave alike.
type memo map[uint64]struct{}

// fresh reports whether h is new, and remembers it.
func (m memo) fresh(h uint64) bool {
	before := len(m)
	m[h] = struct{}{}
	return len(m) > before
}
