package pieces

import (
	"encoding/binary"
	"math/bits"
)

// A cellSet has one bit for each cell of the examples' outputs. Each example starts at a new word.
type cellSet []uint64

const wordCells = 64

func wordsFor(cells int) int { return (cells + wordCells - 1) / wordCells }

// compare sets shown to the cells of a that are not clear, and differ to those unlike b's.
func compare(shown, differ cellSet, a, b []cell) {
	for w := range shown {
		a, b := (*[wordCells]cell)(a[w*wordCells:]), (*[wordCells]cell)(b[w*wordCells:])
		var s, d uint64
		for i := 0; i < wordCells; i += 8 {
			x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
			s, d = s>>8|nonZero(x), d>>8|nonZero(x^y)
		}
		shown[w], differ[w] = s, d
	}
}

// nonZero returns, in its top byte, a bit for each of eight cells that is not 0.
func nonZero(cells uint64) uint64 {
	const gather = 0x0002040810204081
	return topBits(cells) * gather & (0xff << 56)
}

func (s cellSet) count() (n int) {
	for _, w := range s {
		n += bits.OnesCount64(w)
	}
	return n
}

// common counts the cells that are in both sets.
func (s cellSet) common(t cellSet) (n int) {
	t = t[:len(s)]
	for i, w := range s {
		n += bits.OnesCount64(w & t[i])
	}
	return n
}

func (s cellSet) within(t cellSet) bool {
	t = t[:len(s)]
	for i, w := range s {
		if w&^t[i] != 0 {
			return false
		}
	}
	return true
}

func (s cellSet) setAnd(a, b cellSet) cellSet {
	for i := range s {
		s[i] = a[i] & b[i]
	}
	return s
}

func (s cellSet) setAndNot(a, b cellSet) cellSet {
	for i := range s {
		s[i] = a[i] &^ b[i]
	}
	return s
}

func (s cellSet) setOr(a, b cellSet) cellSet {
	for i := range s {
		s[i] = a[i] | b[i]
	}
	return s
}

func (s cellSet) hash(h uint64) uint64 {
	for _, w := range s {
		hi, lo := bits.Mul64(h^w^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
		h = hi ^ lo
	}
	return h
}
