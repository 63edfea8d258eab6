package search

import "math/bits"

// A Set is a bit set of whole numbers from 0. A method that takes another set
// needs both to have the same length, as they do if [NewSet] made them with the same n.
type Set []uint64

// words returns the length of a Set that can hold 0 to n-1.
func words(n int) int { return (n + 63) / 64 }

// NewSet returns an empty set that can hold 0 to n-1.
func NewSet(n int) Set { return make(Set, words(n)) }

// fullSet returns the set of 0 to n-1.
func fullSet(n int) Set {
	s := NewSet(n)
	for i := range n {
		s.Add(i)
	}
	return s
}

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]&(1<<(i&63)) != 0 }

// Len returns the number of members.
func (s Set) Len() int { return s.common(s) }

func (s Set) addAll(t Set) {
	for i, w := range t {
		s[i] |= w
	}
}

func (s Set) removeAll(t Set) {
	for i, w := range t {
		s[i] &^= w
	}
}

// first returns the least member, or -1.
func (s Set) first() int {
	for i, w := range s {
		if w != 0 {
			return i*64 + bits.TrailingZeros64(w)
		}
	}
	return -1
}

// common counts the members that are also in t.
func (s Set) common(t Set) (n int) {
	for i, w := range s {
		n += bits.OnesCount64(w & t[i])
	}
	return n
}
