package pieces

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// Limits on memory. An operation that would pass one fails.
const (
	// A 30×30 grid of noise has about this many components.
	maxPieces = 400
	// A piece may hang over any edge of the largest grid.
	maxReach = 2 * grid.MaxSide
	// An operation may use this many times the cells of the input or the frame.
	maxGrowth = 24
)

// A stage is what operations know of one example or query, and their scratch space.
type stage struct {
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

func newStage(input grid.Grid, b grid.Role) *stage {
	background := b.In(input) + 1
	p := pieceOf(input, background)
	return &stage{input: p, colours: histogramOf(p), background: background, frame: p.box()}
}

// release lets the stage reuse every piece and list that it has made.
func (s *stage) release() {
	s.cells.reset()
	s.lists.reset()
}

func (s *stage) budget() int {
	return maxGrowth * max(len(s.input.cells), s.frame.Dx()*s.frame.Dy(), 64)
}

// apply runs an operation, and reports whether its result is within the limits.
func (s *stage) apply(o *op, memory []piece) ([]piece, bool) {
	s.spent = 0
	if len(memory) == 0 {
		return nil, true
	}
	memory = o.run(s, memory)
	if s.exhausted() || len(memory) > maxPieces {
		return nil, false
	}
	for _, p := range memory {
		if max(p.w, p.h, abs(p.x), abs(p.y)) > maxReach {
			return nil, false
		}
	}
	return memory, true
}

// exhausted reports whether the current operation has already failed.
func (s *stage) exhausted() bool { return s.spent > s.budget() }

func (s *stage) blank(r image.Rectangle) piece {
	w, h := r.Dx(), r.Dy()
	s.spent += w * h
	return piece{r.Min.X, r.Min.Y, w, h, s.cells.take(w * h)}
}

func (s *stage) solid(r image.Rectangle, c cell) piece {
	q := s.blank(r)
	for i := range q.cells {
		q.cells[i] = c
	}
	return q
}

// cut returns what lies of p within r.
func (s *stage) cut(p piece, r image.Rectangle) piece {
	if r == p.box() {
		return p
	}
	return s.copied(p, r)
}

// copied is like cut, but its result may be changed.
func (s *stage) copied(p piece, r image.Rectangle) piece {
	q := s.blank(r)
	r = r.Intersect(p.box())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(q.row(y - q.y)[r.Min.X-q.x:], p.row(y - p.y)[r.Min.X-p.x:r.Max.X-p.x])
	}
	return q
}

// render draws a list within r, later pieces over earlier ones.
func (s *stage) render(list []piece, r image.Rectangle) piece {
	if len(list) == 1 {
		return s.cut(list[0], r)
	}
	q := s.blank(r)
	for _, p := range list {
		q.draw(p)
	}
	return q
}

func (s *stage) join(list []piece) piece { return s.render(list, bounds(list)) }

// list returns an empty list with room for n pieces.
func (s *stage) list(n int) []piece { return s.lists.take(n)[:0] }

func (s *stage) only(p piece) []piece { return add(s.list(1), p) }

// add appends p unless it is nothing.
func add(list []piece, p piece) []piece {
	if len(p.cells) == 0 {
		return list
	}
	return append(list, p)
}

func abs(n int) int { return max(n, -n) }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
