package pieces

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// Limits on memory. An operation that would exceed one fails.
const (
	// A 30×30 grid of noise has about this many components.
	maxPieces = 400
	// maxReach bounds a piece's sides and coordinates. It lets a piece hang over any edge of the largest grid.
	maxReach = 2 * grid.MaxSide
	// An operation may use this many times the cells of the input or the frame.
	maxGrowth = 24
)

// An env is the environment of operations on one example or query: what they know of it, and their scratch space.
type env struct {
	input      piece
	colours    histogram // of the input
	background cell
	frame      image.Rectangle // the output's place

	cells  arena[cell]
	lists  arena[piece]
	spent  int // cells taken by the current operation
	queue  []image.Point
	parts  []piece
	values []int
}

func newEnv(input grid.Grid, b grid.Role) *env {
	background := b.In(input) + 1
	p := pieceOf(input, background)
	return &env{input: p, colours: histogramOf(p), background: background, frame: p.box()}
}

// release frees the env's arenas for reuse. The pieces and lists that it has made become invalid.
func (e *env) release() {
	e.cells.reset()
	e.lists.reset()
}

// budget is the most cells that one operation may allocate. A tiny grid counts as 8×8.
func (e *env) budget() int {
	return maxGrowth * max(len(e.input.cells), e.frame.Dx()*e.frame.Dy(), 64)
}

// apply runs an operation, and reports whether its result is within the limits.
func (e *env) apply(o *op, memory []piece) ([]piece, bool) {
	e.spent = 0
	if len(memory) == 0 {
		return nil, true
	}
	memory = o.run(e, memory)
	if e.exhausted() || len(memory) > maxPieces {
		return nil, false
	}
	for _, p := range memory {
		if max(p.w, p.h, grid.Abs(p.x), grid.Abs(p.y)) > maxReach {
			return nil, false
		}
	}
	return memory, true
}

// exhausted reports whether the current operation has exceeded its budget, and so will fail.
func (e *env) exhausted() bool { return e.spent > e.budget() }

// blank returns a clear piece that fills r, and charges its cells to the current operation.
func (e *env) blank(r image.Rectangle) piece {
	w, h := r.Dx(), r.Dy()
	e.spent += w * h
	return piece{r.Min.X, r.Min.Y, w, h, e.cells.take(w * h)}
}

func (e *env) solid(r image.Rectangle, c cell) piece {
	q := e.blank(r)
	for i := range q.cells {
		q.cells[i] = c
	}
	return q
}

// cut returns the part of p that lies in r, padded with clear cells. It may share cells with p.
func (e *env) cut(p piece, r image.Rectangle) piece {
	if r == p.box() {
		return p
	}
	return e.copied(p, r)
}

// copied is like cut, but its result may be changed.
func (e *env) copied(p piece, r image.Rectangle) piece {
	q := e.blank(r)
	r = r.Intersect(p.box())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(q.row(y - q.y)[r.Min.X-q.x:], p.row(y - p.y)[r.Min.X-p.x:r.Max.X-p.x])
	}
	return q
}

// render draws a list within r, later pieces over earlier ones.
func (e *env) render(list []piece, r image.Rectangle) piece {
	if len(list) == 1 {
		return e.cut(list[0], r)
	}
	q := e.blank(r)
	for _, p := range list {
		q.draw(p)
	}
	return q
}

func (e *env) join(list []piece) piece { return e.render(list, bounds(list)) }

// list returns an empty list with room for n pieces.
func (e *env) list(n int) []piece { return e.lists.take(n)[:0] }

func (e *env) only(p piece) []piece { return add(e.list(1), p) }

// add appends p, unless it is the zero piece.
func add(list []piece, p piece) []piece {
	if len(p.cells) == 0 {
		return list
	}
	return append(list, p)
}
