package pattern

import (
	"iter"

	"github.com/likewise/likewise/internal/task/figure"
)

// A bitmap has a bit for each sample of a panel's ink, a row at a time.
type bitmap [figure.InkSide]bitSet

func newBitmap(on func(i int) bool) *bitmap {
	b := new(bitmap)
	for i := range figure.InkSide * figure.InkSide {
		if on(i) {
			b[i/figure.InkSide].add(i % figure.InkSide)
		}
	}
	return b
}

func lineBitmap(ink *figure.Ink) *bitmap { return newBitmap(func(i int) bool { return ink.Lines[i] }) }

func darkBitmap(ink *figure.Ink) *bitmap {
	const paper = 3 * 0xf0
	return newBitmap(func(i int) bool { c := ink.Colours[i]; return int(c.R)+int(c.G)+int(c.B) < paper })
}

func (b *bitmap) at(x, y int) bool { return b[y][x/64]>>(x%64)&1 != 0 }

func (b *bitmap) add(other *bitmap) {
	for y := range b {
		b[y] = b[y].or(other[y])
	}
}

func (b *bitmap) all() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := range b {
			for x := range b[y].all() {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// widened returns a row with the samples to the left and right of each of its own.
func widened(s bitSet) bitSet {
	return bitSet{s[0] | s[0]<<1 | s[0]>>1 | s[1]<<63, s[1] | s[1]<<1 | s[1]>>1 | s[0]>>63}
}

// grownOnce adds the four neighbours of each sample.
func (b *bitmap) grownOnce() *bitmap {
	next := new(bitmap)
	for y := range b {
		next[y] = widened(b[y]).or(b[max(y-1, 0)]).or(b[min(y+1, len(b)-1)])
	}
	return next
}

// grown adds the eight neighbours of each sample.
func (b *bitmap) grown() *bitmap {
	next := new(bitmap)
	for y := range b {
		next[y] = widened(b[y].or(b[max(y-1, 0)]).or(b[min(y+1, len(b)-1)]))
	}
	return next
}

func (b *bitmap) inverse() *bitmap {
	next := new(bitmap)
	for y := range b {
		next[y] = everyBit.without(b[y])
	}
	return next
}

// shrunk keeps the samples whose eight neighbours are all set.
func (b *bitmap) shrunk() *bitmap { return b.inverse().grown().inverse() }
