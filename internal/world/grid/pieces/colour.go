package pieces

// Operations that change colours and leave every cell in its place.

// A palette maps each value of a cell to another.
type palette [16]cell

var unchanged = palette{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}

func (s *stage) recoloured(p piece, to *palette) piece {
	q := s.blank(p.box())
	cells := q.cells[:len(p.cells)]
	for i, c := range p.cells {
		cells[i] = to[c&15]
	}
	return q
}

// A colourRule chooses a colour for a piece.
type colourRule func(s *stage, p piece) cell

func fixed(c cell) colourRule { return func(*stage, piece) cell { return c } }

func ownMost(_ *stage, p piece) cell      { return histogramOf(p).most() }
func ownLeast(_ *stage, p piece) cell     { return histogramOf(p).least() }
func inputMost(s *stage, _ piece) cell    { return s.colours.most() }
func inputLeast(s *stage, _ piece) cell   { return s.colours.least() }
func backgroundOf(s *stage, _ piece) cell { return s.background }

// inputOther chooses the input's commonest colour that p lacks.
func inputOther(s *stage, p piece) cell {
	h := s.colours
	for c, n := range histogramOf(p) {
		if n > 0 {
			h[c] = 0
		}
	}
	return h.most()
}

func keep(colour colourRule) transform {
	return func(s *stage, p piece) piece {
		var to palette
		c := colour(s, p)
		to[c] = c
		return s.recoloured(p, &to)
	}
}

func drop(colour colourRule) transform {
	return func(s *stage, p piece) piece {
		to := unchanged
		to[colour(s, p)] = 0
		return s.recoloured(p, &to)
	}
}

// behind treats a colour as the background, and the background as a colour.
func behind(colour colourRule) transform {
	return func(s *stage, p piece) piece {
		to := unchanged
		to[0] = s.background
		to[colour(s, p)] = 0
		return s.recoloured(p, &to)
	}
}

func paint(colour colourRule) transform {
	return func(s *stage, p piece) piece {
		c := colour(s, p)
		return s.recoloured(p, &palette{0, c, c, c, c, c, c, c, c, c, c})
	}
}

func opaque(s *stage, p piece) piece {
	to := unchanged
	to[0] = s.background
	return s.recoloured(p, &to)
}

// ink is the colour of what is drawn for a piece as a whole.
func (s *stage) ink(p piece) cell { return over(ownMost(s, p), s.background) }

func invert(s *stage, p piece) piece { return s.recoloured(p, &palette{0: s.ink(p)}) }

func swap(s *stage, p piece) piece {
	h, to := histogramOf(p), unchanged
	a, b := h.most(), h.least()
	to[a], to[b] = b, a
	return s.recoloured(p, &to)
}

func box(s *stage, p piece) piece { return s.solid(p.box(), s.ink(p)) }

func flood(s *stage, p piece) piece { return s.solid(s.frame, s.ink(p)) }

// outside returns the cells of the frame that memory leaves clear.
func outside(s *stage, list []piece) []piece { return s.only(invert(s, s.render(list, s.frame))) }
