package pieces

import (
	"errors"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A framing gives the output's size and place from the extent of a memory.
// It prints as frame, which takes memory's own box, or as in frame:w*2:3.
type framing [2]side

var ownBox = framing{{quantity: width, times: 1}, {quantity: height, times: 1}}

// Quantities that a side may depend on.
const (
	width = iota
	height
	pieceCount
	cellCount
	colourCount
	quantities
)

var quantityNames = [quantities]string{"w", "h", "pieces", "cells", "colours"}

// An extent is a memory's corner and its quantities.
type extent struct {
	corner image.Point
	values [quantities]int
}

func extentOf(memory []piece) extent {
	r, h := bounds(memory), histogramOf(memory...)
	cells := 0
	for _, n := range h {
		cells += int(n)
	}
	return extent{r.Min, [...]int{r.Dx(), r.Dy(), len(memory), cells, h.colours()}}
}

// A side is quantity*times + plus, or quantity/over, or the quantity times another.
type side struct {
	quantity, times, plus int
	over                  int // 0 for none
	by                    int // one more than the other quantity; 0 for none
}

func (s side) of(e extent) int {
	v := e.values[s.quantity]
	switch {
	case s.over > 0:
		return v / s.over
	case s.by > 0:
		return v * e.values[s.by-1]
	}
	return v*s.times + s.plus
}

func (s side) String() string {
	text := quantityNames[s.quantity]
	switch {
	case s.over > 0:
		return text + "/" + strconv.Itoa(s.over)
	case s.by > 0:
		return text + "*" + quantityNames[s.by-1]
	case s.times == 0:
		return strconv.Itoa(s.plus)
	case s.times > 1:
		text += "*" + strconv.Itoa(s.times)
	}
	if s.plus > 0 {
		text += "+"
	}
	if s.plus != 0 {
		text += strconv.Itoa(s.plus)
	}
	return text
}

// of centres the frame on memory along each axis where it only adds a margin,
// and otherwise starts it at the input's edge.
func (f framing) of(e extent) (image.Rectangle, bool) {
	corner := [2]int{e.corner.X, e.corner.Y}
	for axis, s := range f {
		if s.quantity == axis && s.times == 1 {
			corner[axis] -= s.plus / 2
		} else {
			corner[axis] = 0
		}
	}
	w, h := f[0].of(e), f[1].of(e)
	return image.Rect(0, 0, w, h).Add(image.Pt(corner[0], corner[1])), min(w, h) > 0 && max(w, h) <= grid.MaxSide
}

func (f framing) String() string {
	if f == ownBox {
		return Frame
	}
	return Frame + ":" + f[0].String() + ":" + f[1].String()
}

var sideSyntax = regexp.MustCompile(`^(?:(\d{1,3})|([a-z]+)(?:/([1-9]\d?)|\*([a-z]+)|(?:\*([1-9]\d?))?([+-]\d{1,3})?))$`)

func parseFraming(word string) (f framing, err error) {
	if word == Frame {
		return ownBox, nil
	}
	errSyntax := errors.New("write a frame as in frame:w*2+1:3, from numbers and " + strings.Join(quantityNames[:], ", "))
	parts := strings.Split(word, ":")[1:]
	if len(parts) != len(f) {
		return f, errSyntax
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // a missing number is 0
		return n
	}
	quantity := func(name string) int {
		for q, known := range quantityNames {
			if name == known {
				return q
			}
		}
		err = errSyntax
		return 0
	}
	for axis, part := range parts {
		switch m := sideSyntax.FindStringSubmatch(part); {
		case m == nil:
			return f, errSyntax
		case m[1] != "":
			f[axis] = side{plus: number(m[1])}
		case m[3] != "":
			f[axis] = side{quantity: quantity(m[2]), over: number(m[3])}
		case m[4] != "":
			f[axis] = side{quantity: quantity(m[2]), by: quantity(m[4]) + 1}
		default:
			f[axis] = side{quantity: quantity(m[2]), times: max(number(m[5]), 1), plus: number(m[6])}
		}
	}
	return f, err
}

// fitSide returns the cheapest side that gives each example's length along an axis.
func fitSide(extents []extent, lengths []int, axis int) (best side, cost int, ok bool) {
	try := func(s side, c int) {
		if ok && c >= cost {
			return
		}
		for i, n := range lengths {
			if s.of(extents[i]) != n {
				return
			}
		}
		best, cost, ok = s, c, true
	}
	n := lengths[0]
	for q, v := range extents[0].values {
		if v == 0 {
			continue
		}
		base := count(q != axis) + count(q > height)
		for times := 1; times <= 5; times++ {
			plus := n - v*times
			if abs(plus) <= 2 || abs(plus) == times-1 {
				try(side{quantity: q, times: times, plus: plus}, base+count(times > 1)+2*count(plus != 0))
			}
		}
		if over := v / n; over > 1 && over < 6 {
			try(side{quantity: q, over: over}, base+2)
		}
		for by := 0; q == axis && by < quantities; by++ {
			try(side{quantity: q, by: by + 1}, 2+count(by != axis))
		}
	}
	try(side{plus: n}, 1+count(len(lengths) < 3))
	return best, cost, ok
}
