package vision

import (
	"cmp"
	"image"
	"slices"
)

// A plane holds one value for each pixel or tile, row by row.
type plane[T any] struct {
	w, h int
	pix  []T
}

func newPlane[T any](w, h int) plane[T] { return plane[T]{w, h, make([]T, w*h)} }

func (p plane[T]) row(y int) []T           { return p.pix[y*p.w:][:p.w] }
func (p plane[T]) at(x, y int) T           { return p.pix[y*p.w+x] }
func (p plane[T]) bounds() image.Rectangle { return image.Rect(0, 0, p.w, p.h) }

// The axes along which a line may run.
const (
	horizontal = iota
	vertical
)

// A view indexes a plane by s along one axis and t across it, so that the same
// code serves rows and columns.
type view struct {
	axis            int
	length, breadth int // the limits of s and t
	ds, dt          int
}

func (p plane[T]) view(axis int) view {
	if axis == horizontal {
		return view{axis, p.w, p.h, 1, p.w}
	}
	return view{axis, p.h, p.w, p.w, 1}
}

func (v view) index(s, t int) int { return s*v.ds + t*v.dt }

func (v view) point(s, t int) image.Point {
	if v.axis == horizontal {
		return image.Pt(s, t)
	}
	return image.Pt(t, s)
}

// An rgba is a colour with premultiplied alpha, so that transparency is one
// more channel in which ink can differ from paper. Red is the lowest byte.
type rgba uint32

// A sum holds an rgba's channels 16 bits apart, where one addition or
// multiplication works on all four. Its weights may total 256.
type sum uint64

const (
	sumOnes  sum = 0x0001_0001_0001_0001
	sumBytes     = 0xff * sumOnes
)

func (c rgba) spread() sum { return (sum(c) | sum(c)<<24) & sumBytes }

// over divides by 1<<shift, to the nearest.
func (s sum) over(shift uint) rgba {
	s = (s + sumOnes<<(shift-1)) >> shift & sumBytes
	return rgba(s | s>>24)
}

func (c rgba) channel(i int) int { return int(uint8(c >> (8 * i))) }

// mix goes share/256 of the way from a to b.
func mix(a, b rgba, share int) rgba {
	return (a.spread()*sum(256-share) + b.spread()*sum(share)).over(8)
}

// distance is the largest difference in any channel, so hue counts as much as
// brightness.
func distance(a, b rgba) int {
	x, y := a.spread(), b.spread()
	d := 2*larger(x, y) - x - y
	d = larger(d, d>>32)
	return int(max(uint8(d), uint8(d>>16)))
}

// larger takes the larger of each channel, without a branch for noise to confuse.
func larger(x, y sum) sum {
	wins := (x | sumOnes<<8 - y) >> 8 & sumOnes
	return y ^ (x^y)&(wins*0xff)
}

func smaller(x, y sum) sum { return x + y - larger(x, y) }

// within reports whether distance(a, b) <= limit, comparing all channels at once.
func within(a, b rgba, limit int) bool {
	const top = 0x8000 * sumOnes // a channel keeps this bit unless it goes below zero
	x, y, slack := a.spread(), b.spread(), top+sum(limit)*sumOnes
	return (slack+x-y)&(slack+y-x)&top == top
}

func abs(n int) int { return max(n, -n) }

func clamp[T cmp.Ordered](v, lo, hi T) T { return min(max(v, lo), hi) }

// zigzag counts outwards from zero: 0, -1, 1, -2, 2 and so on.
func zigzag(i int) int { return (i + 1) / 2 * (1 - i%2*2) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// quantile sorts values and returns the one that the given share lies below,
// or zero if there are none.
func quantile[T cmp.Ordered](values []T, share float64) T {
	if len(values) == 0 {
		var zero T
		return zero
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}

// A histogram counts 8-bit values.
type histogram [256]int

func (h *histogram) quantile(share float64) int {
	total := 0
	for _, n := range h {
		total += n
	}
	rest := int(share * float64(total))
	for v, n := range h {
		if rest -= n; rest < 0 {
			return v
		}
	}
	return 0
}

// sets is a union-find forest: each element holds its parent.
type sets []int32

func (s sets) find(i int) int {
	for int(s[i]) != i {
		s[i] = s[s[i]]
		i = int(s[i])
	}
	return i
}

// join leaves the lowest element of a set as its root.
func (s sets) join(i, j int) {
	i, j = s.find(i), s.find(j)
	s[max(i, j)] = int32(min(i, j))
}
