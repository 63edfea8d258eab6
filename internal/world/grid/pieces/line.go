package pieces

import "image"

// Operations that work along rows, columns and diagonals.

// A scanLine is a row, column or diagonal of a piece: n indices of its cells, a stride apart.
type scanLine struct{ start, stride, n int }

// scanLines calls visit for each line that crosses p in direction d.
func scanLines(p piece, d image.Point, visit func(scanLine)) {
	from := func(x, y int) {
		n := p.w + p.h
		if d.X != 0 {
			n = max(d.X*(p.w-x), -d.X*(x+1))
		}
		if d.Y != 0 {
			n = min(n, max(d.Y*(p.h-y), -d.Y*(y+1)))
		}
		visit(scanLine{y*p.w + x, d.Y*p.w + d.X, n})
	}
	x0, y0 := max(-d.X, 0)*(p.w-1), max(-d.Y, 0)*(p.h-1)
	if d.X != 0 {
		for y := range p.h {
			from(x0, y)
		}
	}
	if d.Y != 0 {
		for x := range p.w {
			if d.X == 0 || x != x0 {
				from(x, y0)
			}
		}
	}
}

// smear drags each cell in some directions to the frame's edge. If blocked, it stops at the input's foreground.
func smear(blocked bool, directions ...image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		p = e.cut(p, e.frame)
		q, walls := e.blank(e.frame), p
		if blocked {
			walls = e.cut(e.input, e.frame)
		}
		from, stops, to := p.cells, walls.cells, q.cells
		for _, d := range directions {
			scanLines(p, d, func(t scanLine) {
				var c cell
				for i, n := t.start, t.n; n > 0; i, n = i+t.stride, n-1 {
					if stops[i]|from[i] != 0 {
						c = from[i]
					}
					if c != 0 {
						to[i] = c
					}
				}
			})
		}
		return q
	}
}

// connect paints the clear cells that lie on a line between two cells of one colour or, if mixed, of any colours.
func connect(mixed bool, directions ...image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		q := e.blank(p.box())
		for _, d := range directions {
			scanLines(p, d, func(t scanLine) {
				last := -1
				for i, n := t.start, t.n; n > 0; i, n = i+t.stride, n-1 {
					c := p.cells[i]
					if c == 0 {
						continue
					}
					if last >= 0 && (mixed || p.cells[last] == c) {
						for j := last + t.stride; j != i; j += t.stride {
							q.cells[j] = c
						}
					}
					last = i
				}
			})
		}
		return q
	}
}

// gravity lets every cell fall to one side of its piece.
func gravity(d image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		q := e.blank(p.box())
		scanLines(p, d.Mul(-1), func(t scanLine) {
			floor := t.start
			for i, n := t.start, t.n; n > 0; i, n = i+t.stride, n-1 {
				if c := p.cells[i]; c != 0 {
					q.cells[floor] = c
					floor += t.stride
				}
			}
		})
		return q
	}
}

// stripes keeps every other column or row, starting from the first or the second.
func stripes(d image.Point, phase int) pieceFunc {
	return func(e *env, p piece) piece {
		q := e.blank(p.box())
		for y := range p.h {
			for x, c := range p.row(y) {
				if (x*d.X+y*d.Y)&1 == phase {
					q.cells[y*p.w+x] = c
				}
			}
		}
		return q
	}
}
