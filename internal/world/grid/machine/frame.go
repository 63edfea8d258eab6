package machine

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// sideSyntax matches a side of a frame: a number, or else a quantity with a divisor, another quantity as a factor, or
// a number as a factor and one to add.
var sideSyntax = regexp.MustCompile(strings.ReplaceAll(
	`^(?:(\d{1,3})|(Q)(?:/([1-9]\d?)|\*(Q)|(?:\*([1-9]\d?))?([+-]\d{1,3})?))$`, "Q", "w|h|pieces|cells|colours"))

// setFrame runs frame, or a word such as frame:w*2+1:3. Along an axis where that only adds a margin to memory's own
// length, the frame is centred on memory; otherwise it starts at the input's edge.
func (m *Machine) setFrame(word string) error {
	errSyntax := errors.New("write a frame as in frame:w*2+1:3, from numbers and w, h, pieces, cells, colours")
	sides := strings.Split(grid.If(word == Frame, "frame:w:h", word), ":")[1:]
	if len(sides) != 2 {
		return errSyntax
	}
	box, counts := piece.Bounds(m.memory...), piece.Counts(m.memory...)
	quantities := map[string]int{"w": box.Dx(), "h": box.Dy(), "pieces": len(m.memory), "cells": counts.Total(), "colours": counts.Colours()}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // a missing number is 0
		return n
	}
	var start, length [2]int
	for axis, side := range sides {
		switch match := sideSyntax.FindStringSubmatch(side); {
		case match == nil:
			return errSyntax
		case match[1] != "":
			length[axis] = number(match[1])
		case match[3] != "":
			length[axis] = quantities[match[2]] / number(match[3])
		case match[4] != "":
			length[axis] = quantities[match[2]] * quantities[match[4]]
		default:
			times, plus := max(number(match[5]), 1), number(match[6])
			length[axis] = quantities[match[2]]*times + plus
			if times == 1 && match[2] == "wh"[axis:axis+1] {
				start[axis] = [2]int{box.Min.X, box.Min.Y}[axis] - plus/2
			}
		}
	}
	if min(length[0], length[1]) < 1 || max(length[0], length[1]) > grid.MaxSide {
		return fmt.Errorf("the frame's sides must be from 1 to %d on this grid", grid.MaxSide)
	}
	m.frame = image.Rect(0, 0, length[0], length[1]).Add(image.Pt(start[0], start[1]))
	m.output = piece.Solid(m.frame, m.background)
	return nil
}
