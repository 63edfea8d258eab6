// Package pieces is the machine that runs the grid world's programs, and a search for programs made of its operations.
//
// The machine's memory is a list of pieces: small grids with a position, whose background cells are clear
// (transparent). An operation rewrites memory, and out draws memory on the output. This program draws the input, and
// then its enclosed cells in colour 4:
//
//	out holes paint:4 out
//
// The search has three parts:
//
//  1. It enumerates chains of operations, cheapest first, on all examples and queries at once (graph.go).
//  2. If the outputs differ in size from the inputs, it looks for a rule that gives their size (size.go).
//  3. It takes the result of each chain as a layer (layer.go), and looks for a stack of layers in which
//     the upper ones hide all the mistakes of the lower ones (stack.go).
//
// Costs within the package are whole numbers of points. See [Candidate] for those that it reports.
package pieces

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
)

// A cell is 0 where a piece is clear, and otherwise one more than its colour.
type cell = uint8

const cellValues = grid.Colours + 1

// A piece is w×h cells whose top left is at (x, y) of the input. Operations share cells, so a piece is never changed
// once made. The zero piece stands for no piece.
type piece struct {
	x, y, w, h int
	cells      []cell
}

func (p *piece) box() image.Rectangle {
	return image.Rectangle{image.Pt(p.x, p.y), image.Pt(p.x+p.w, p.y+p.h)}
}

func (p *piece) row(y int) []cell { return p.cells[y*p.w : (y+1)*p.w] }

func (p *piece) has(x, y int) bool { return uint(x) < uint(p.w) && uint(y) < uint(p.h) }

// at returns the cell at (x, y) from the piece's own corner. Cells beyond its edges are clear.
func (p *piece) at(x, y int) cell {
	if !p.has(x, y) {
		return 0
	}
	return p.cells[y*p.w+x]
}

func (p piece) movedTo(x, y int) piece {
	p.x, p.y = x, y
	return p
}

// size counts the cells that are not clear.
func (p piece) size() (n int) {
	cells := p.cells
	for ; len(cells) >= 8; cells = cells[8:] {
		n += bits.OnesCount64(topBits(binary.LittleEndian.Uint64(cells)))
	}
	for _, c := range cells {
		n += int(min(c, 1))
	}
	return n
}

// draw paints the cells of top that are not clear onto p.
func (p *piece) draw(top piece) {
	if p.box() == top.box() {
		drawCells(p.cells, top.cells)
		return
	}
	x0, x1 := max(p.x, top.x), min(p.x+p.w, top.x+top.w)
	for y := max(p.y, top.y); x0 < x1 && y < min(p.y+p.h, top.y+top.h); y++ {
		drawCells(p.cells[(y-p.y)*p.w+x0-p.x:], top.cells[(y-top.y)*top.w+x0-top.x:][:x1-x0])
	}
}

// over returns what shows when top is drawn over bottom.
func over(top, bottom cell) cell {
	if top != 0 {
		return top
	}
	return bottom
}

// grid converts p to a grid, with the background's colour in its clear cells.
func (p piece) grid(background cell) grid.Grid {
	g := grid.New(p.w, p.h)
	for i, c := range p.cells {
		g.Cells[i] = over(c, background) - 1
	}
	return g
}

// pieceOf converts a grid to a piece, in which the cells of the background's colour are clear.
func pieceOf(g grid.Grid, background cell) piece {
	p := piece{w: g.W, h: g.H, cells: make([]cell, len(g.Cells))}
	for i, c := range g.Cells {
		if c+1 != background {
			p.cells[i] = c + 1
		}
	}
	return p
}

func bounds(list []piece) (r image.Rectangle) {
	for _, p := range list {
		r = r.Union(p.box())
	}
	return r
}

// A histogram counts cells by value.
type histogram [cellValues]int32

// histogramOf counts the coloured cells of some pieces. It skips runs of eight clear cells at once.
func histogramOf(list ...piece) (h histogram) {
	for i := range list {
		for cells := list[i].cells; len(cells) > 0; {
			n := min(len(cells), 8)
			if n < 8 || binary.LittleEndian.Uint64(cells) != 0 {
				for _, c := range cells[:n] {
					h[c]++
				}
			}
			cells = cells[n:]
		}
	}
	h[0] = 0
	return h
}

// most returns the commonest colour, or a clear cell if there is none.
func (h histogram) most() (best cell) {
	for c := cell(1); c < cellValues; c++ {
		if h[c] > h[best] {
			best = c
		}
	}
	return best
}

// least returns the rarest colour present. It breaks ties the opposite way to most, so that the two differ whenever
// there are two colours.
func (h histogram) least() (best cell) {
	for c := cell(1); c < cellValues; c++ {
		if h[c] > 0 && (best == 0 || h[c] <= h[best]) {
			best = c
		}
	}
	return best
}

func (h histogram) colours() (n int) {
	for _, count := range h {
		n += int(min(count, 1))
	}
	return n
}

// An arena hands out zeroed slices that last until it is reset.
type arena[T any] struct {
	block []T
	used  int
}

func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.block) {
		a.block, a.used = make([]T, max(2*len(a.block), 4*n, 64)), 0
	}
	s := a.block[a.used : a.used+n : a.used+n]
	a.used += n
	clear(s)
	return s
}

func (a *arena[T]) reset() { a.used = 0 }
