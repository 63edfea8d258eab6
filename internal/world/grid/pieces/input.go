package pieces

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Operations that relate memory to the input.

// window returns the part of the input that lies in p's box.
func window(e *env, p piece) piece { return e.cut(e.input, p.box()) }

// masked keeps the cells of p where mask, which has the same box, is coloured or, if want is false, clear.
func (e *env) masked(p, mask piece, want bool) piece {
	q := e.blank(p.box())
	maskCells(q.cells, p.cells, mask.cells, want)
	return q
}

func under(e *env, p piece) piece { return e.masked(window(e, p), p, true) }

func bare(e *env, p piece) piece { return e.masked(p, window(e, p), false) }

// remainder returns the input without the cells that memory covers.
func (e *env) remainder(list []piece) piece {
	return e.masked(e.input, e.render(list, e.input.box()), false)
}

func rest(e *env, list []piece) []piece { return e.only(e.remainder(list)) }

// others returns the input's objects outside memory, or none if there are too many to compare with each piece.
func (e *env) others(list []piece) []piece {
	const maxPairs = 1000
	others := split(objects)(e, rest(e, list))
	if len(others)*len(list) > maxPairs {
		return nil
	}
	return others
}

// withNearest applies f to each piece and the nearest of the input's other objects.
func withNearest(f func(e *env, p, other piece) piece) listFunc {
	return func(e *env, list []piece) []piece {
		others, result := e.others(list), e.list(len(list))
		if len(others) == 0 {
			return nil
		}
		for _, p := range list {
			nearest := slices.MinFunc(others, func(a, b piece) int {
				return grid.Manhattan(grid.Gap(a.box(), p.box())) - grid.Manhattan(grid.Gap(b.box(), p.box()))
			})
			result = append(result, f(e, p, nearest))
		}
		return result
	}
}

func nearest(_ *env, _, other piece) piece { return other }

func tint(e *env, p, other piece) piece { return paint(fixed(e.mainColour(other)))(e, p) }

func onto(_ *env, p, other piece) piece { return centredOn(p, other.box()) }

// approach moves p along a row or column until its box meets the other's.
func approach(_ *env, p, other piece) piece {
	a, b := p.box(), other.box()
	dx := max(b.Min.X-a.Max.X, 0) - max(a.Min.X-b.Max.X, 0)
	dy := max(b.Min.Y-a.Max.Y, 0) - max(a.Min.Y-b.Max.Y, 0)
	return p.movedTo(p.x+dx, p.y+dy)
}

// stamp puts a copy of memory on each other object, in that object's colour if tinted.
func stamp(tinted bool) listFunc {
	return func(e *env, list []piece) []piece {
		p := crop(e, e.join(list))
		others := e.others(list)
		result := e.list(len(others))
		for _, other := range others {
			q := p
			if tinted {
				q = tint(e, p, other)
			}
			result = add(result, onto(e, q, other))
			if e.exhausted() {
				break
			}
		}
		return result
	}
}

// touching returns the input's regions of one colour that are next to a cell of memory, without the cells under memory.
func touching(e *env, list []piece) []piece {
	mask := e.render(list, e.input.box())
	q := e.blank(e.input.box())
	queue := e.colouredPoints(mask)
	seeds := len(queue)
	for i := 0; i < len(queue); i++ {
		for _, d := range grid.Sides {
			at := queue[i].Add(d)
			c := e.input.at(at.X, at.Y)
			if c != 0 && q.at(at.X, at.Y) == 0 && mask.at(at.X, at.Y) == 0 && (i < seeds || c == q.at(queue[i].X, queue[i].Y)) {
				q.cells[at.Y*q.w+at.X] = c
				queue = append(queue, at)
			}
		}
	}
	e.queue = queue
	return e.only(q)
}

// colouredPoints starts the queue of a flood fill with the cells of p that are not clear.
func (e *env) colouredPoints(p piece) []image.Point {
	queue := e.queue[:0]
	for i, c := range p.cells {
		if c != 0 {
			queue = append(queue, image.Pt(i%p.w, i/p.w))
		}
	}
	return queue
}

// pour flood-fills the input's clear cells, starting from the coloured cells of p.
func pour(e *env, p piece) piece {
	q := e.copied(p, e.input.box())
	queue := e.colouredPoints(q)
	for i := 0; i < len(queue); i++ {
		for _, d := range grid.Sides {
			at := queue[i].Add(d)
			if j := at.Y*q.w + at.X; q.has(at.X, at.Y) && q.cells[j]|e.input.cells[j] == 0 {
				q.cells[j] = q.at(queue[i].X, queue[i].Y)
				queue = append(queue, at)
			}
		}
	}
	e.queue = queue
	return q
}

// across mirrors a piece in the input's middle column, middle row or both, as d says.
func across(d image.Point) pieceFunc {
	flip := rigid(grid.Reversing(d))
	return func(e *env, p piece) piece {
		return flip(e, p).movedTo(p.x+d.X*(e.input.w-p.w-2*p.x), p.y+d.Y*(e.input.h-p.h-2*p.y))
	}
}
