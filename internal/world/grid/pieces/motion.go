package pieces

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// Operations that move, turn, scale and repeat a piece.

// rigid turns or mirrors a piece, and leaves its corner where it is.
func rigid(pose grid.Pose) pieceFunc {
	return func(e *env, p piece) piece {
		turned := pose.Into(e.blank(p.box()).cells, grid.Grid{W: p.w, H: p.h, Cells: p.cells})
		return piece{p.x, p.y, turned.W, turned.H, turned.Cells}
	}
}

var (
	flipX     = rigid(grid.FlipX)
	flipY     = rigid(grid.FlipY)
	transpose = rigid(grid.Transpose)
	turn      = rigid(grid.TurnRight)
)

// mirror applies each motion in turn to the result so far, and draws the moved copy behind that result.
func mirror(motions ...pieceFunc) pieceFunc {
	return func(e *env, p piece) piece {
		for _, motion := range motions {
			p = e.join(append(e.list(2), motion(e, p), p))
		}
		return p
	}
}

func move(d image.Point) pieceFunc {
	return func(_ *env, p piece) piece { return p.movedTo(p.x+d.X, p.y+d.Y) }
}

// step moves a piece by its own size.
func step(d image.Point) pieceFunc {
	return func(_ *env, p piece) piece { return p.movedTo(p.x+d.X*p.w, p.y+d.Y*p.h) }
}

// reflect mirrors a piece in its own edge or corner.
func reflect(d image.Point) pieceFunc {
	flip, beside := rigid(grid.Reversing(d)), step(d)
	return func(e *env, p piece) piece { return beside(e, flip(e, p)) }
}

// align moves a piece to an edge or corner of the frame.
func align(d image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		xs := [...]int{e.frame.Min.X, p.x, e.frame.Max.X - p.w}
		ys := [...]int{e.frame.Min.Y, p.y, e.frame.Max.Y - p.h}
		return p.movedTo(xs[d.X+1], ys[d.Y+1])
	}
}

func centredOn(p piece, r image.Rectangle) piece {
	return p.movedTo(r.Min.X+(r.Dx()-p.w)>>1, r.Min.Y+(r.Dy()-p.h)>>1)
}

func alignCentre(e *env, p piece) piece { return centredOn(p, e.frame) }

// enlarge scales p up to fill r, whose sides are multiples of p's.
func (e *env) enlarge(p piece, r image.Rectangle) piece {
	q := e.blank(r)
	kx, ky := q.w/p.w, q.h/p.h
	for y := range p.h {
		row := q.row(y * ky)
		for x, c := range p.row(y) {
			for i := range kx {
				row[x*kx+i] = c
			}
		}
		for i := 1; i < ky; i++ {
			copy(q.row(y*ky+i), row)
		}
	}
	return q
}

func scale(k int) pieceFunc {
	return func(e *env, p piece) piece {
		return e.enlarge(p, image.Rect(p.x, p.y, p.x+k*p.w, p.y+k*p.h))
	}
}

// stretch scales p to the frame: up by a whole factor, or down by about half or more. When it shrinks, each cell takes
// the commonest colour of those that it replaces. Clear cells count only if clearVotes is set.
func stretch(clearVotes bool) pieceFunc {
	return func(e *env, p piece) piece {
		w, h := e.frame.Dx(), e.frame.Dy()
		if w%p.w == 0 && h%p.h == 0 {
			return e.enlarge(p, e.frame)
		}
		uneven := w > p.w && w%p.w != 0 || h > p.h && h%p.h != 0
		halves := 2*w <= p.w+1 || 2*h <= p.h+1
		if uneven || !halves {
			return piece{}
		}
		q := e.blank(e.frame)
		for i := range q.cells {
			x0, y0 := i%w*p.w/w, i/w*p.h/h
			x1, y1 := max((i%w+1)*p.w/w, x0+1), max((i/w+1)*p.h/h, y0+1)
			var votes histogram
			for y := y0; y < y1; y++ {
				for _, c := range p.row(y)[x0:x1] {
					votes[c]++
				}
			}
			if !clearVotes {
				votes[0] = 0
			}
			q.cells[i] = votes.most()
		}
		return q
	}
}

// product puts a copy of inner at each coloured cell of outer.
func (e *env) product(outer, inner piece) piece {
	w, h := outer.w*inner.w, outer.h*inner.h
	if w > e.frame.Dx() || h > e.frame.Dy() {
		return piece{}
	}
	q := e.blank(image.Rect(0, 0, w, h).Add(e.frame.Min))
	for i, c := range outer.cells {
		if c != 0 {
			q.draw(inner.movedTo(q.x+i%outer.w*inner.w, q.y+i/outer.w*inner.h))
		}
	}
	return q
}

func nest(e *env, p piece) piece      { return e.product(p, p) }
func nestInput(e *env, p piece) piece { return e.product(p, e.input) }

// tile repeats p over the frame, starting from where it lies. Source is grid.Wrap, or grid.Reflect to mirror the
// copies.
func tile(source func(i, n int) int) pieceFunc {
	return func(e *env, p piece) piece {
		q := e.blank(e.frame)
		var columns [maxReach]uint8
		for x := range q.w {
			columns[x] = uint8(source(q.x+x-p.x, p.w))
		}
		for y := range q.h {
			from, to := p.row(source(q.y+y-p.y, p.h)), q.row(y)
			for x := range to {
				to[x] = from[columns[x]]
			}
		}
		return q
	}
}

// repeat copies each piece in some directions until it leaves the frame, with a gap between copies.
func repeat(gap int, directions ...image.Point) listFunc {
	return func(e *env, list []piece) []piece {
		q := e.blank(e.frame)
		for _, p := range list {
			for _, d := range directions {
				for c := p; c.box().Overlaps(e.frame); c = c.movedTo(c.x+d.X*(p.w+gap), c.y+d.Y*(p.h+gap)) {
					q.draw(c)
				}
			}
		}
		return e.only(q)
	}
}

// roll moves the cells of p one step, and brings those that fall off back at the other side.
func roll(d image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		q, k := e.blank(p.box()), grid.Wrap(d.X, p.w)
		for y := range p.h {
			to, from := q.row(grid.Wrap(y+d.Y, p.h)), p.row(y)
			copy(to[k:], from)
			copy(to, from[p.w-k:])
		}
		return q
	}
}
