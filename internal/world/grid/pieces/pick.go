package pieces

import (
	"cmp"
	"slices"
)

// Operations that choose among pieces by a measure.

// A measure gives a number for a piece.
type measure func(s *stage, p piece) int

// A ranking gives a number for each piece of a list, in a slice that lasts until the next one.
type ranking func(s *stage, list []piece) []int

func by(m measure) ranking {
	return func(s *stage, list []piece) []int {
		s.values = s.values[:0]
		for _, p := range list {
			s.values = append(s.values, m(s, p))
		}
		return s.values
	}
}

// alike counts the pieces that share each one's measure.
func alike(m measure) ranking {
	return func(s *stage, list []piece) []int {
		keys := by(m)(s, list)
		for _, key := range keys {
			n := 0
			for _, other := range keys {
				n += count(other == key)
			}
			s.values = append(s.values, n)
		}
		return s.values[len(keys):]
	}
}

func sizeOf(_ *stage, p piece) int    { return p.size() }
func areaOf(_ *stage, p piece) int    { return len(p.cells) }
func widthOf(_ *stage, p piece) int   { return p.w }
func heightOf(_ *stage, p piece) int  { return p.h }
func xOf(_ *stage, p piece) int       { return 2*p.x + p.w }
func yOf(_ *stage, p piece) int       { return 2*p.y + p.h }
func coloursOf(_ *stage, p piece) int { return histogramOf(p).colours() }
func colourOf(s *stage, p piece) int  { return int(ownMost(s, p)) }
func holesOf(s *stage, p piece) int   { return min(holes(s, p).size(), 1) }
func solidOf(_ *stage, p piece) int   { return count(p.size() == len(p.cells)) }
func squareOf(_ *stage, p piece) int  { return count(p.w == p.h) }
func oddOf(_ *stage, p piece) int     { return p.size() & 1 }
func edgeOf(s *stage, p piece) int    { return count(!p.box().In(s.input.box().Inset(1))) }

// marksOf counts the cells that are not of the input's commonest colour.
func marksOf(s *stage, p piece) int { return p.size() - int(histogramOf(p)[s.colours.most()]) }

func symmetryOf(s *stage, p piece) int {
	return count(slices.Equal(p.cells, flipX(s, p).cells) || slices.Equal(p.cells, flipY(s, p).cells))
}

func shapeOf(_ *stage, p piece) int { return digest(p, 1) }
func lookOf(_ *stage, p piece) int  { return digest(p, cellValues) }

// digest is the FNV hash of a piece's width and its cells, capped at a value.
func digest(p piece, limit cell) int {
	h := uint64(p.w) << 8
	for _, c := range p.cells {
		h = (h ^ uint64(min(c, limit))) * 1099511628211
	}
	return int(h)
}

// pick keeps the pieces whose rank is the extreme one or, if want is false, the others.
func pick(rank ranking, extreme func([]int) int, want bool) listTransform {
	return func(s *stage, list []piece) []piece {
		values, result := rank(s, list), s.list(len(list))
		best := extreme(values)
		for i, p := range list {
			if (values[i] == best) == want {
				result = append(result, p)
			}
		}
		return result
	}
}

func exactly(n int) func([]int) int { return func([]int) int { return n } }

// sortBy puts the pieces with the greatest measure first.
func sortBy(m measure) listTransform {
	return func(s *stage, list []piece) []piece {
		values, order := by(m)(s, list), make([]int, len(list))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
		result := s.list(len(list))
		for _, i := range order {
			result = append(result, list[i])
		}
		return result
	}
}

func amountOf(c cell) measure {
	return func(_ *stage, p piece) int { return int(histogramOf(p)[c]) }
}
