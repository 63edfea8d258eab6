package pieces

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Operations that cut a piece into several, and put several together.

// A splitter appends the parts of p to list.
type splitter func(e *env, list []piece, p piece) []piece

func split(cut splitter) listFunc {
	return func(e *env, list []piece) []piece {
		result := e.parts[:0]
		for _, p := range list {
			if len(result) <= maxPieces && !e.exhausted() {
				result = cut(e, result, p)
			}
		}
		e.parts = result
		return append(e.list(len(result)), result...)
	}
}

// components splits a piece into connected regions of one colour or, if mixed, of any colours. It does what
// [grid.Grid.Components] does without allocating, since the search splits most of its nodes.
func components(neighbours []image.Point, mixed bool) splitter {
	return func(e *env, list []piece, p piece) []piece {
		// A clear margin saves checking the edges.
		todo := e.copied(p, p.box().Inset(-1))
		for start, c := range todo.cells {
			if c == 0 {
				continue
			}
			if len(list) > maxPieces || e.exhausted() {
				break
			}
			todo.cells[start] = 0
			first := image.Pt(start%todo.w, start/todo.w)
			queue, lo, hi := e.queue[:0], first, first
			queue = append(queue, first)
			for i := 0; i < len(queue); i++ {
				at := queue[i]
				lo.X, hi.X, hi.Y = min(lo.X, at.X), max(hi.X, at.X), max(hi.Y, at.Y)
				for _, d := range neighbours {
					next := &todo.cells[(at.Y+d.Y)*todo.w+at.X+d.X]
					if *next == c || mixed && *next != 0 {
						*next = 0
						queue = append(queue, at.Add(d))
					}
				}
			}
			q := e.blank(image.Rect(lo.X, lo.Y, hi.X+1, hi.Y+1).Add(todo.box().Min))
			for _, at := range queue {
				q.cells[(at.Y-lo.Y)*q.w+at.X-lo.X] = p.cells[(at.Y-1)*p.w+at.X-1]
			}
			e.queue, list = queue, append(list, q)
		}
		return list
	}
}

var objects, parts = components(grid.Around, true), components(grid.Sides, false)

func gaps(e *env, list []piece, p piece) []piece {
	return parts(e, list, invert(e, p))
}

func byColour(e *env, list []piece, p piece) []piece {
	for c, n := range histogramOf(p) {
		if n > 0 {
			var to cellMap
			to[c] = cell(c)
			list = add(list, crop(e, e.recoloured(p, &to)))
		}
	}
	return list
}

// tiles cuts p into equal parts of a given size, which are adjacent or one cell apart. It adds nothing if they do not
// fit.
func tiles(size func(e *env, p piece) (w, h int)) splitter {
	pitch := func(whole, part int) int {
		switch {
		case part == 0:
			return 0
		case whole%part == 0:
			return part
		case (whole+1)%(part+1) == 0:
			return part + 1
		}
		return 0
	}
	return func(e *env, list []piece, p piece) []piece {
		w, h := size(e, p)
		dx, dy := pitch(p.w, w), pitch(p.h, h)
		for y := p.y; dx > 0 && dy > 0 && y < p.y+p.h; y += dy {
			for x := p.x; x < p.x+p.w; x += dx {
				list = append(list, e.cut(p, image.Rect(x, y, x+w, y+h)))
			}
		}
		return list
	}
}

func rowSize(_ *env, p piece) (w, h int)    { return p.w, 1 }
func columnSize(_ *env, p piece) (w, h int) { return 1, p.h }
func frameSize(e *env, _ piece) (w, h int)  { return e.frame.Dx(), e.frame.Dy() }

// panels cuts p along its dividing lines: the rows and columns that are filled with the colour that fills most of them
// or, if there are none, the clear ones.
func panels(e *env, list []piece, p piece) []piece {
	t := transpose(e, p)
	var votes histogram
	for _, q := range [...]piece{p, t} {
		for y := range q.h {
			if q.w > 1 && isUniform(q.row(y), nil) {
				votes[q.row(y)[0]]++
			}
		}
	}
	votes[0] = 0
	divider := votes.most()
	spans := func(q piece, spans [][2]int) [][2]int {
		start := 0
		for y := 0; y <= q.h; y++ {
			if y == q.h || q.row(y)[0] == divider && isUniform(q.row(y), nil) {
				if y > start {
					spans = append(spans, [2]int{start, y})
				}
				start = y + 1
			}
		}
		return spans
	}
	columns := spans(t, make([][2]int, 0, 16))
	for _, ys := range spans(p, make([][2]int, 0, 16)) {
		for _, xs := range columns {
			list = append(list, e.cut(p, image.Rect(p.x+xs[0], p.y+ys[0], p.x+xs[1], p.y+ys[1])))
		}
	}
	return list
}

func join(e *env, list []piece) []piece { return e.only(e.join(list)) }

func first(_ *env, list []piece) []piece { return list[:1] }

func reverse(e *env, list []piece) []piece {
	list = append(e.list(len(list)), list...)
	slices.Reverse(list)
	return list
}

// superpose draws all the pieces in the place of the first, and keeps each cell for which wanted is true of the number
// of pieces that are coloured there. The pieces must have one size.
func superpose(wanted func(coloured, all int) bool) listFunc {
	return func(e *env, list []piece) []piece {
		q := e.blank(list[0].box())
		e.spent += len(q.cells)
		e.values = append(e.values[:0], make([]int, len(q.cells))...)
		counts := e.values
		for _, p := range list {
			if p.w != q.w || p.h != q.h {
				return nil
			}
			for i, c := range p.cells {
				q.cells[i] = over(c, q.cells[i])
				counts[i] += int(min(c, 1))
			}
		}
		for i, n := range counts {
			if !wanted(n, len(list)) {
				q.cells[i] = 0
			}
		}
		return e.only(q)
	}
}

// spread superposes all the pieces, and puts a copy of the result behind each of them.
func spread(e *env, list []piece) []piece {
	all := e.blank(list[0].box())
	for _, p := range list {
		all.draw(p.movedTo(all.x, all.y))
	}
	result := e.list(len(list))
	for _, p := range list {
		result = append(result, all.movedTo(p.x, p.y))
	}
	return append(result, list...)
}

// pack sets the pieces side by side from the frame's corner, in their order.
func pack(d image.Point) listFunc {
	return func(e *env, list []piece) []piece {
		result, at := e.list(len(list)), e.frame.Min
		for _, p := range list {
			result = append(result, p.movedTo(at.X, at.Y))
			at = at.Add(image.Pt(d.X*p.w, d.Y*p.h))
		}
		return result
	}
}

// tally colours one cell of the frame for each piece, in reading order.
func tally(e *env, list []piece) []piece {
	q := e.blank(e.frame)
	for i, p := range list[:min(len(list), len(q.cells))] {
		q.cells[i] = e.mainColour(p)
	}
	return e.only(q)
}
