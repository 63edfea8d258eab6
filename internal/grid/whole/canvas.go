package whole

import (
	"image"

	"github.com/likewise/likewise/internal/grid"
)

func bounds(g grid.Grid) image.Rectangle { return image.Rect(0, 0, g.W, g.H) }

// draw makes a grid from a function, unless the size is out of range.
func draw(w, h int, colour func(x, y int) uint8) (grid.Grid, bool) {
	if w < 1 || h < 1 || w > grid.MaxSide || h > grid.MaxSide {
		return grid.Grid{}, false
	}
	g := grid.New(w, h)
	for y := range h {
		for x := range w {
			g.Cells[y*w+x] = colour(x, y)
		}
	}
	return g, true
}

// crop copies a box, unless it is empty or not wholly on the grid.
func crop(g grid.Grid, box image.Rectangle) (grid.Grid, bool) {
	if box.Empty() || !box.In(bounds(g)) {
		return grid.Grid{}, false
	}
	out := grid.New(box.Dx(), box.Dy())
	for y := range out.H {
		copy(out.Cells[y*out.W:][:out.W], g.Cells[(box.Min.Y+y)*g.W+box.Min.X:])
	}
	return out, true
}

// histogram counts the colours in a box.
func histogram(g grid.Grid, box image.Rectangle) (counts [grid.Colours]int) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, colour := range g.Cells[y*g.W:][box.Min.X:box.Max.X] {
			counts[colour]++
		}
	}
	return counts
}

func cell(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }

// boxOf returns the least box round the cells whose colour passes a test.
func boxOf(g grid.Grid, passes func(colour uint8) bool) (box image.Rectangle) {
	for i, colour := range g.Cells {
		if passes(colour) {
			box = box.Union(cell(i%g.W, i/g.W))
		}
	}
	return box
}

// A pose is one of the eight ways to turn or mirror a grid. Its bits say how to
// find a cell's source: mirror x, mirror y, and then swap the two.
type pose uint8

const (
	flipX pose = 1 << iota
	flipY
	transposed
	poses
)

var poseNames = []string{"same", "mirror", "flip", "half", "transpose", "right", "left", "antitranspose"}

func (p pose) of(g grid.Grid) grid.Grid {
	w, h := g.W, g.H
	if p&transposed != 0 {
		w, h = h, w
	}
	out, _ := draw(w, h, func(x, y int) uint8 {
		if p&flipX != 0 {
			x = w - 1 - x
		}
		if p&flipY != 0 {
			y = h - 1 - y
		}
		if p&transposed != 0 {
			x, y = y, x
		}
		return g.At(x, y)
	})
	return out
}

// negative swaps the two commonest colours.
func negative(g grid.Grid) grid.Grid {
	a, b, out := commonest.in(g), second.in(g), g.Clone()
	for i, colour := range g.Cells {
		switch colour {
		case a:
			out.Cells[i] = b
		case b:
			out.Cells[i] = a
		}
	}
	return out
}

// one is 1 for true and 0 for false.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
