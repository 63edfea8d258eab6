package pieces

import (
	"errors"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A frameRule computes the frame, which is the output's size and place, from a memory. It has a rule for the width and
// one for the height. It prints as in frame:w*2:3, or as frame alone if it takes memory's own box.
type frameRule [2]sideRule

var ownBox = frameRule{{quantity: width, times: 1}, {quantity: height, times: 1}}

// The quantities of a memory that a side of the frame may depend on.
const (
	width = iota
	height
	pieceCount
	cellCount
	colourCount
	quantities
)

var quantityNames = [quantities]string{"w", "h", "pieces", "cells", "colours"}

// An extent is the top left corner of a memory's box, and the memory's quantities.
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

// A sideRule computes a width or height: quantity/over if over is set, quantity times another quantity if by is set,
// and otherwise quantity*times + plus.
type sideRule struct {
	quantity, times, plus int
	over                  int // 0 for none
	by                    int // one more than the other quantity; 0 for none
}

func (s sideRule) of(e extent) int {
	v := e.values[s.quantity]
	switch {
	case s.over > 0:
		return v / s.over
	case s.by > 0:
		return v * e.values[s.by-1]
	}
	return v*s.times + s.plus
}

func (s sideRule) String() string {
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

// of returns the frame for a memory, and whether its size is valid. Along an axis where the rule only adds a margin to
// memory's own length, the frame is centred on memory; otherwise it starts at the input's edge.
func (f frameRule) of(e extent) (image.Rectangle, bool) {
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

func (f frameRule) String() string {
	if f == ownBox {
		return Frame
	}
	return Frame + ":" + f[0].String() + ":" + f[1].String()
}

var sideSyntax = regexp.MustCompile(`^(?:(\d{1,3})|([a-z]+)(?:/([1-9]\d?)|\*([a-z]+)|(?:\*([1-9]\d?))?([+-]\d{1,3})?))$`)

func parseFrameRule(word string) (f frameRule, err error) {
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
		q := slices.Index(quantityNames[:], name)
		if q < 0 {
			err = errSyntax
		}
		return q
	}
	for axis, part := range parts {
		switch m := sideSyntax.FindStringSubmatch(part); {
		case m == nil:
			return f, errSyntax
		case m[1] != "":
			f[axis] = sideRule{plus: number(m[1])}
		case m[3] != "":
			f[axis] = sideRule{quantity: quantity(m[2]), over: number(m[3])}
		case m[4] != "":
			f[axis] = sideRule{quantity: quantity(m[2]), by: quantity(m[4]) + 1}
		default:
			f[axis] = sideRule{quantity: quantity(m[2]), times: max(number(m[5]), 1), plus: number(m[6])}
		}
	}
	return f, err
}

// fitSide returns the cheapest rule that gives each example's length along an axis, and its cost in points.
func fitSide(extents []extent, lengths []int, axis int) (best sideRule, cost int, ok bool) {
	const maxFactor, maxMargin = 5, 2 // larger ones would match sizes by chance
	try := func(s sideRule, c int) {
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
		base := grid.OneIf(q != axis) + grid.OneIf(q > height)
		for times := 1; times <= maxFactor; times++ {
			plus := n - v*times
			if grid.Abs(plus) <= maxMargin || grid.Abs(plus) == times-1 { // the latter allows for lines between copies
				try(sideRule{quantity: q, times: times, plus: plus}, base+grid.OneIf(times > 1)+2*grid.OneIf(plus != 0))
			}
		}
		if over := v / n; over > 1 && over <= maxFactor {
			try(sideRule{quantity: q, over: over}, base+2)
		}
		for by := 0; q == axis && by < quantities; by++ {
			try(sideRule{quantity: q, by: by + 1}, 2+grid.OneIf(by != axis))
		}
	}
	try(sideRule{plus: n}, 1+grid.OneIf(len(lengths) < 3))
	return best, cost, ok
}
