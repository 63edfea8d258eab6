package pieces

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Operations that choose among pieces by a measure.

// A measure gives a number for a piece.
type measure func(e *env, p piece) int

// A ranking gives a number for each piece of a list. The result is valid only until the next ranking in that env.
type ranking func(e *env, list []piece) []int

func by(m measure) ranking {
	return func(e *env, list []piece) []int {
		e.values = e.values[:0]
		for _, p := range list {
			e.values = append(e.values, m(e, p))
		}
		return e.values
	}
}

// alike gives each piece the number of pieces that have the same measure, itself included.
func alike(m measure) ranking {
	return func(e *env, list []piece) []int {
		keys := by(m)(e, list)
		for _, key := range keys {
			n := 0
			for _, other := range keys {
				n += grid.OneIf(other == key)
			}
			e.values = append(e.values, n)
		}
		return e.values[len(keys):]
	}
}

func sizeOf(_ *env, p piece) int    { return p.size() }
func areaOf(_ *env, p piece) int    { return len(p.cells) }
func widthOf(_ *env, p piece) int   { return p.w }
func heightOf(_ *env, p piece) int  { return p.h }
func xOf(_ *env, p piece) int       { return 2*p.x + p.w }
func yOf(_ *env, p piece) int       { return 2*p.y + p.h }
func coloursOf(_ *env, p piece) int { return histogramOf(p).colours() }
func colourOf(e *env, p piece) int  { return int(ownMost(e, p)) }
func holesOf(e *env, p piece) int   { return min(holes(e, p).size(), 1) }
func solidOf(_ *env, p piece) int   { return grid.OneIf(p.size() == len(p.cells)) }
func squareOf(_ *env, p piece) int  { return grid.OneIf(p.w == p.h) }
func oddOf(_ *env, p piece) int     { return p.size() & 1 }
func edgeOf(e *env, p piece) int    { return grid.OneIf(!p.box().In(e.input.box().Inset(1))) }

// marksOf counts the cells that are not of the input's commonest colour.
func marksOf(e *env, p piece) int { return p.size() - int(histogramOf(p)[e.colours.most()]) }

func symmetryOf(e *env, p piece) int {
	return grid.OneIf(slices.Equal(p.cells, flipX(e, p).cells) || slices.Equal(p.cells, flipY(e, p).cells))
}

func shapeOf(_ *env, p piece) int { return hashCells(p, 1) }
func lookOf(_ *env, p piece) int  { return hashCells(p, cellValues) }

// hashCells is the FNV hash of a piece's width and cells. Values above limit count as limit, so 1 ignores colours.
func hashCells(p piece, limit cell) int {
	h := uint64(p.w) << 8
	for _, c := range p.cells {
		h = (h ^ uint64(min(c, limit))) * 1099511628211
	}
	return int(h)
}

// pick keeps the pieces whose rank equals extreme(ranks) or, if want is false, the others.
func pick(rank ranking, extreme func([]int) int, want bool) listFunc {
	return func(e *env, list []piece) []piece {
		values, result := rank(e, list), e.list(len(list))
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
func sortBy(m measure) listFunc {
	return func(e *env, list []piece) []piece {
		values, order := by(m)(e, list), make([]int, len(list))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
		result := e.list(len(list))
		for _, i := range order {
			result = append(result, list[i])
		}
		return result
	}
}

func amountOf(c cell) measure {
	return func(_ *env, p piece) int { return int(histogramOf(p)[c]) }
}
