package pieces

// Operations that change colours and leave every cell in its place.

// A cellMap gives a new value for each value of a cell. It has 16 entries so that indexing needs no bounds check.
type cellMap [16]cell

var unchanged = cellMap{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}

func (e *env) recoloured(p piece, to *cellMap) piece {
	q := e.blank(p.box())
	cells := q.cells[:len(p.cells)]
	for i, c := range p.cells {
		cells[i] = to[c&15]
	}
	return q
}

// A colourRule chooses a colour for a piece.
type colourRule func(e *env, p piece) cell

func fixed(c cell) colourRule { return func(*env, piece) cell { return c } }

func ownMost(_ *env, p piece) cell      { return histogramOf(p).most() }
func ownLeast(_ *env, p piece) cell     { return histogramOf(p).least() }
func inputMost(e *env, _ piece) cell    { return e.colours.most() }
func inputLeast(e *env, _ piece) cell   { return e.colours.least() }
func backgroundOf(e *env, _ piece) cell { return e.background }

// inputOther chooses the input's commonest colour that p lacks.
func inputOther(e *env, p piece) cell {
	h := e.colours
	for c, n := range histogramOf(p) {
		if n > 0 {
			h[c] = 0
		}
	}
	return h.most()
}

func keep(colour colourRule) pieceFunc {
	return func(e *env, p piece) piece {
		var to cellMap
		c := colour(e, p)
		to[c] = c
		return e.recoloured(p, &to)
	}
}

func drop(colour colourRule) pieceFunc {
	return func(e *env, p piece) piece {
		to := unchanged
		to[colour(e, p)] = 0
		return e.recoloured(p, &to)
	}
}

// behind clears a colour, and paints the cells that were clear in the background's colour.
func behind(colour colourRule) pieceFunc {
	return func(e *env, p piece) piece {
		to := unchanged
		to[0] = e.background
		to[colour(e, p)] = 0
		return e.recoloured(p, &to)
	}
}

func paint(colour colourRule) pieceFunc {
	return func(e *env, p piece) piece {
		c := colour(e, p)
		return e.recoloured(p, &cellMap{0, c, c, c, c, c, c, c, c, c, c})
	}
}

func opaque(e *env, p piece) piece {
	to := unchanged
	to[0] = e.background
	return e.recoloured(p, &to)
}

// mainColour returns the commonest colour of p, or the background's if p is all clear.
func (e *env) mainColour(p piece) cell { return over(ownMost(e, p), e.background) }

func invert(e *env, p piece) piece { return e.recoloured(p, &cellMap{0: e.mainColour(p)}) }

func swap(e *env, p piece) piece {
	h, to := histogramOf(p), unchanged
	a, b := h.most(), h.least()
	to[a], to[b] = b, a
	return e.recoloured(p, &to)
}

func box(e *env, p piece) piece { return e.solid(p.box(), e.mainColour(p)) }

func flood(e *env, p piece) piece { return e.solid(e.frame, e.mainColour(p)) }

// outside returns the cells of the frame that memory leaves clear, in memory's commonest colour.
func outside(e *env, list []piece) []piece { return e.only(invert(e, e.render(list, e.frame))) }
