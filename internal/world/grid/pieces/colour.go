package pieces

// Operations that change colours and leave every cell in its place.

// A cellMap gives a new value for each value of a cell. It has 16 entries so that indexing needs no bounds check.
type cellMap [16]cell

var unchanged = cellMap{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}

func (s *env) recoloured(p piece, to *cellMap) piece {
	q := s.blank(p.box())
	cells := q.cells[:len(p.cells)]
	for i, c := range p.cells {
		cells[i] = to[c&15]
	}
	return q
}

// A colourRule chooses a colour for a piece.
type colourRule func(s *env, p piece) cell

func fixed(c cell) colourRule { return func(*env, piece) cell { return c } }

func ownMost(_ *env, p piece) cell      { return histogramOf(p).most() }
func ownLeast(_ *env, p piece) cell     { return histogramOf(p).least() }
func inputMost(s *env, _ piece) cell    { return s.colours.most() }
func inputLeast(s *env, _ piece) cell   { return s.colours.least() }
func backgroundOf(s *env, _ piece) cell { return s.background }

// inputOther chooses the input's commonest colour that p lacks.
func inputOther(s *env, p piece) cell {
	h := s.colours
	for c, n := range histogramOf(p) {
		if n > 0 {
			h[c] = 0
		}
	}
	return h.most()
}

func keep(colour colourRule) pieceFunc {
	return func(s *env, p piece) piece {
		var to cellMap
		c := colour(s, p)
		to[c] = c
		return s.recoloured(p, &to)
	}
}

func drop(colour colourRule) pieceFunc {
	return func(s *env, p piece) piece {
		to := unchanged
		to[colour(s, p)] = 0
		return s.recoloured(p, &to)
	}
}

// behind clears a colour, and paints the cells that were clear in the background's colour.
func behind(colour colourRule) pieceFunc {
	return func(s *env, p piece) piece {
		to := unchanged
		to[0] = s.background
		to[colour(s, p)] = 0
		return s.recoloured(p, &to)
	}
}

func paint(colour colourRule) pieceFunc {
	return func(s *env, p piece) piece {
		c := colour(s, p)
		return s.recoloured(p, &cellMap{0, c, c, c, c, c, c, c, c, c, c})
	}
}

func opaque(s *env, p piece) piece {
	to := unchanged
	to[0] = s.background
	return s.recoloured(p, &to)
}

// mainColour returns the commonest colour of p, or the background's if p is all clear.
func (s *env) mainColour(p piece) cell { return over(ownMost(s, p), s.background) }

func invert(s *env, p piece) piece { return s.recoloured(p, &cellMap{0: s.mainColour(p)}) }

func swap(s *env, p piece) piece {
	h, to := histogramOf(p), unchanged
	a, b := h.most(), h.least()
	to[a], to[b] = b, a
	return s.recoloured(p, &to)
}

func box(s *env, p piece) piece { return s.solid(p.box(), s.mainColour(p)) }

func flood(s *env, p piece) piece { return s.solid(s.frame, s.mainColour(p)) }

// outside returns the cells of the frame that memory leaves clear, in memory's commonest colour.
func outside(s *env, list []piece) []piece { return s.only(invert(s, s.render(list, s.frame))) }
