package search

import (
	"math/bits"
	"slices"
)

// An index numbers distinct keys of one length in the order that it meets
// them. It keeps them in one flat slice, because searches spend most of their
// time here and a map of strings costs several times as much.
type index[T int32 | uint64] struct {
	width int
	count int
	keys  []T
	slots []int32 // open addressing: a key's number plus one, or zero
}

// reset empties the index for keys of the given length, and keeps its memory.
func (x *index[T]) reset(width int) {
	const firstSlots = 2048 // holds the paper world's 384 states with few collisions
	x.width, x.count, x.keys = width, 0, x.keys[:0]
	x.slots = zeroed(x.slots, firstSlots)
}

func (x *index[T]) key(id int32) []T { return x.keys[int(id)*x.width:][:x.width] }

// add returns the number of key, and whether it is new.
func (x *index[T]) add(key []T) (id int32, added bool) {
	slot := x.slot(key)
	if *slot != 0 {
		return *slot - 1, false
	}
	x.keys = append(x.keys, key...)
	x.count++
	*slot = int32(x.count)
	if 2*x.count > len(x.slots) {
		x.slots = zeroed(x.slots, 4*len(x.slots))
		for id := range int32(x.count) {
			*x.slot(x.key(id)) = id + 1
		}
	}
	return int32(x.count - 1), true
}

// find returns the number of key, or -1.
func (x *index[T]) find(key []T) int32 { return *x.slot(key) - 1 }

// slot returns where key is, or where it belongs.
func (x *index[T]) slot(key []T) *int32 {
	const golden = 0x9E3779B97F4A7C15
	var h uint64
	for _, k := range key {
		h = bits.RotateLeft64(h, 23) + uint64(k)*golden // the multiplications are independent, so the processor overlaps them
	}
	for i := int((h ^ h>>32) * golden >> 33); ; i++ {
		slot := &x.slots[i&(len(x.slots)-1)]
		if *slot == 0 || slices.Equal(x.key(*slot-1), key) {
			return slot
		}
	}
}

// zeroed returns n zeros, in the array of s if they fit.
func zeroed[S ~[]E, E any](s S, n int) S {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
