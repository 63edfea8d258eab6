// Package gridtest makes grids and tasks for the tests of the grid world.
package gridtest

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// Grid reads a grid from rows of digits, with spaces between the rows. A dot is black.
func Grid(text string) grid.Grid {
	rows := strings.Fields(strings.ReplaceAll(text, ".", "0"))
	g, _ := grid.Draw(len(rows[0]), len(rows), func(x, y int) uint8 { return rows[y][x] - '0' })
	return g
}

// Noise returns a grid in which each cell has a random colour below colours.
func Noise(r *rand.Rand, w, h, colours int) grid.Grid { return Sparse(r, w, h, colours, 1) }

// Sparse is like Noise, but colours only about one cell in oneIn, and leaves the others black.
func Sparse(r *rand.Rand, w, h, colours, oneIn int) grid.Grid {
	g := grid.New(w, h)
	for i := range g.Cells {
		if colour := r.IntN(colours); r.IntN(oneIn) == 0 {
			g.Cells[i] = uint8(colour)
		}
	}
	return g
}

// Boxes draws the outlines of three small boxes, in colours 1 to 3, on a background of 9 to 13 cells a side.
func Boxes(r *rand.Rand, background uint8) grid.Grid {
	g := grid.Filled(9+r.IntN(5), 9+r.IntN(5), background)
	for colour := range uint8(3) {
		w, h := 2+r.IntN(3), 2+r.IntN(3)
		box := image.Rect(0, 0, w, h).Add(image.Pt(r.IntN(g.W-w), r.IntN(g.H-h)))
		for i := range g.Cells {
			if at := g.Point(i); at.In(box) && !at.In(box.Inset(1)) {
				g.Cells[i] = colour + 1
			}
		}
	}
	return g
}

// Variants are changes that should not make a task harder when they are made to all of its grids, by name.
var Variants = map[string]func(grid.Grid) grid.Grid{
	"as given":   grid.Same.Of,
	"transposed": grid.Transpose.Of,
	"recoloured": func(g grid.Grid) grid.Grid { return g.Mapped(grid.ColourMap{7, 3, 0, 9, 1, 8, 2, 5, 6, 4}) },
}

// Pairs reads examples, each written as two grids with > between them, and applies change to every grid.
func Pairs(change func(grid.Grid) grid.Grid, texts ...string) (pairs []grid.Pair) {
	for _, text := range texts {
		in, out, _ := strings.Cut(text, ">")
		pairs = append(pairs, grid.Pair{Input: change(Grid(in)), Output: change(Grid(out))})
	}
	return pairs
}

// Task is like Pairs, but returns the last pair apart, as a query and its answer.
func Task(change func(grid.Grid) grid.Grid, texts ...string) (examples []grid.Pair, query grid.Pair) {
	pairs := Pairs(change, texts...)
	return pairs[:len(pairs)-1], pairs[len(pairs)-1]
}

// Solves reports whether a rule gets every pair right.
func Solves(r grid.Rule, pairs ...grid.Pair) bool {
	return !slices.ContainsFunc(pairs, func(p grid.Pair) bool {
		got, ok := r.Apply(p.Input)
		return !ok || !got.Equal(p.Output)
	})
}
