package pieces

import (
	"bytes"
	"image"
	"slices"
)

// Operations on a piece's outline and extent.

var (
	left, right = image.Pt(-1, 0), image.Pt(1, 0)
	up, down    = image.Pt(0, -1), image.Pt(0, 1)
)

// crop cuts p down to the bounding box of its coloured cells.
func crop(e *env, p piece) piece {
	x0, y0, x1, y1 := p.w, p.h, 0, 0
	for y := range p.h {
		row := p.row(y)
		if isClear(row, nil) {
			continue
		}
		y0, y1 = min(y0, y), y+1
		for x := 0; x < x0; x++ {
			if row[x] != 0 {
				x0 = x
			}
		}
		for x := p.w; x > x1; x-- {
			if row[x-1] != 0 {
				x1 = x
			}
		}
	}
	if y1 == 0 {
		return piece{}
	}
	return e.cut(p, image.Rect(p.x+x0, p.y+y0, p.x+x1, p.y+y1))
}

// inset takes n cells off each edge, or adds clear ones if n is negative.
func inset(n int) pieceFunc {
	return func(e *env, p piece) piece { return e.cut(p, p.box().Inset(n)) }
}

// half returns the half of p that lies in direction d, without any middle line.
func half(d image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		r := p.box()
		switch d {
		case left:
			r.Max.X = r.Min.X + p.w/2
		case right:
			r.Min.X = r.Max.X - p.w/2
		case up:
			r.Max.Y = r.Min.Y + p.h/2
		default:
			r.Min.Y = r.Max.Y - p.h/2
		}
		return e.cut(p, r)
	}
}

// centre returns the one, two or four cells in the middle of p's box.
func centre(e *env, p piece) piece {
	return e.solid(image.Rect((p.w-1)/2, (p.h-1)/2, p.w/2+1, p.h/2+1).Add(p.box().Min), e.mainColour(p))
}

func corners(e *env, p piece) piece {
	q, c := e.blank(p.box()), e.mainColour(p)
	q.cells[0], q.cells[p.w-1], q.cells[len(q.cells)-p.w], q.cells[len(q.cells)-1] = c, c, c, c
	return q
}

// holes returns the clear cells from which no path of clear cells leads to the edge of p.
func holes(e *env, p piece) piece {
	if p.w < 3 || p.h < 3 {
		return piece{}
	}
	q := invert(e, p)
	queue := e.queue[:0]
	drain := func(x, y int) {
		if q.at(x, y) != 0 {
			q.cells[y*q.w+x] = 0
			queue = append(queue, image.Pt(x, y))
		}
	}
	for x := range p.w {
		drain(x, 0)
		drain(x, p.h-1)
	}
	for y := range p.h {
		drain(0, y)
		drain(p.w-1, y)
	}
	for len(queue) > 0 {
		x, y := queue[len(queue)-1].X, queue[len(queue)-1].Y
		queue = queue[:len(queue)-1]
		drain(x-1, y)
		drain(x+1, y)
		drain(x, y-1)
		drain(x, y+1)
	}
	e.queue = queue
	return q
}

func fill(e *env, p piece) piece {
	q := e.copied(p, p.box())
	q.draw(holes(e, p))
	return q
}

// rim keeps the cells that have a clear neighbour or, if want is false, the others.
func rim(neighbours []image.Point, want bool) pieceFunc {
	return func(e *env, p piece) piece {
		padded := e.copied(p, p.box().Inset(-1))
		inner := e.copied(padded, padded.box())
		for _, d := range neighbours {
			to, from := shifted(inner, padded, d)
			maskCells(to, to, from, true)
		}
		return e.masked(p, e.cut(inner, p.box()), !want)
	}
}

// shifted returns slices of two pieces' cells in which each cell of to lines up with the cell of from that lies a step
// d before it. The pieces must have the same box, and from a clear margin, so that no cell wraps into another row.
func shifted(to, from piece, d image.Point) (toCells, fromCells []cell) {
	k := d.Y*to.w + d.X
	return to.cells[max(k, 0) : len(to.cells)+min(k, 0)], from.cells[max(-k, 0) : len(from.cells)+min(-k, 0)]
}

// halo returns the clear cells next to p's, each in its neighbour's colour.
func halo(neighbours []image.Point) pieceFunc {
	return func(e *env, p piece) piece {
		padded := e.copied(p, p.box().Inset(-1))
		q := e.blank(padded.box())
		for _, d := range slices.Backward(neighbours) {
			drawCells(shifted(q, padded, d))
		}
		maskCells(q.cells, q.cells, padded.cells, false)
		return q
	}
}

// blocks keeps the cells that lie in an n×n square of one colour.
func blocks(n int) pieceFunc {
	return func(e *env, p piece) piece {
		q := e.blank(p.box())
		for y := range p.h - n + 1 {
			for x := range p.w - n + 1 {
				c := p.cells[y*p.w+x]
				solid := c != 0
				for i := 1; solid && i < n*n; i++ {
					solid = p.cells[(y+i/n)*p.w+x+i%n] == c
				}
				for i := 0; solid && i < n*n; i++ {
					q.cells[(y+i/n)*p.w+x+i%n] = c
				}
			}
		}
		return q
	}
}

// withoutLines deletes the rows, and then the columns, for which unwanted is true. That function is given each line and
// the one before it, which is nil for the first.
func withoutLines(unwanted func(line, before []cell) bool) pieceFunc {
	rows := func(e *env, p piece) piece {
		q := e.blank(p.box())
		q.h = 0
		var before []cell
		for y := range p.h {
			if !unwanted(p.row(y), before) {
				copy(q.row(q.h), p.row(y))
				q.h++
			}
			before = p.row(y)
		}
		q.cells = q.cells[:q.w*q.h]
		return q
	}
	return func(e *env, p piece) piece {
		p = rows(e, p)
		if p.h == 0 {
			return piece{}
		}
		return transpose(e, rows(e, transpose(e, p)))
	}
}

func isClear(line, _ []cell) bool { return line[0] == 0 && isUniform(line, nil) }

func isUniform(line, _ []cell) bool { return bytes.Equal(line[1:], line[:len(line)-1]) }

// lines keeps the rows and columns that are all of one colour.
func lines(e *env, p piece) piece {
	q, t := e.blank(p.box()), transpose(e, p)
	for y := range p.h {
		if p.w > 1 && isUniform(p.row(y), nil) {
			copy(q.row(y), p.row(y))
		}
	}
	for x := range p.w {
		if p.h > 1 && isUniform(t.row(x), nil) {
			for y := range p.h {
				q.cells[y*p.w+x] = p.cells[x]
			}
		}
	}
	return q
}
