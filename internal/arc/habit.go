package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A habit is something that may hold between every example's input and output.
// An answer that breaks such a habit is less likely to be right.
type habit struct {
	weight float64 // on the scale of a rule's cost
	holds  func(in, out *summary) bool
}

// A summary is a grid with its histogram.
type summary struct {
	grid.Grid
	counts  [grid.Colours]int
	palette uint16 // a bit for each colour present
	colours int
}

func summarise(g grid.Grid) *summary {
	s := &summary{Grid: g, counts: g.Histogram()}
	for c, n := range s.counts {
		if n > 0 {
			s.palette |= 1 << c
			s.colours++
		}
	}
	return s
}

// habitsOf returns the habits that all the examples have.
func habitsOf(examples []grid.Pair) []habit {
	ins, outs := make([]*summary, len(examples)), make([]*summary, len(examples))
	var added, removed uint16
	for i, e := range examples {
		ins[i], outs[i] = summarise(e.Input), summarise(e.Output)
		added |= outs[i].palette &^ ins[i].palette
		removed |= ins[i].palette &^ outs[i].palette
	}
	first, firstIn := outs[0], ins[0]
	habits := []habit{
		{6, func(in, out *summary) bool { return !in.Equal(out.Grid) }},
		{4, func(_, out *summary) bool { return out.colours > 1 }},
		{6, func(in, out *summary) bool { return sameSize(in.Grid, out.Grid) }},
		{2, func(_, out *summary) bool { return sameSize(first.Grid, out.Grid) }},
		{2, func(in, out *summary) bool { return out.W <= in.W && out.H <= in.H }},
		{1, func(_, out *summary) bool { return out.W == out.H }},
		{2, func(in, out *summary) bool { return out.palette&^in.palette&^added == 0 }},
		{2, func(in, out *summary) bool { return in.palette&^out.palette == 0 }},
		{1, func(_, out *summary) bool { return added&^out.palette == 0 }},
		{1, func(_, out *summary) bool { return removed&out.palette == 0 }},
		{2, func(_, out *summary) bool { return out.palette == first.palette }},
		{1, func(_, out *summary) bool { return out.colours == first.colours }},
		{1, func(in, out *summary) bool { return out.colours-in.colours == first.colours-firstIn.colours }},
		{3, func(in, out *summary) bool { return in.counts == out.counts }},
		{2, func(in, out *summary) bool { return in.counts[in.commonest()] == out.counts[in.commonest()] }},
		{2, onlyAdds},
		{2, func(_, out *summary) bool { return out.mirrors(true, false) }},
		{2, func(_, out *summary) bool { return out.mirrors(false, true) }},
		{1, func(_, out *summary) bool { return out.mirrors(true, true) }},
	}
	return slices.DeleteFunc(habits, func(h habit) bool {
		for i := range ins {
			if !h.holds(ins[i], outs[i]) {
				return true
			}
		}
		return false
	})
}

func (s *summary) commonest() int { return slices.Index(s.counts[:], slices.Max(s.counts[:])) }

// onlyAdds reports whether only cells of the input's commonest colour change.
func onlyAdds(in, out *summary) bool {
	if !sameSize(in.Grid, out.Grid) {
		return false
	}
	background := uint8(in.commonest())
	for i, c := range in.Cells {
		if c != background && c != out.Cells[i] {
			return false
		}
	}
	return true
}

func (s *summary) mirrors(inX, inY bool) bool {
	for i, c := range s.Cells {
		x, y := i%s.W, i/s.W
		if inX {
			x = s.W - 1 - x
		}
		if inY {
			y = s.H - 1 - y
		}
		if s.At(x, y) != c {
			return false
		}
	}
	return true
}

// surprise sums the weights of the habits that an answer breaks.
func surprise(habits []habit, query, answer grid.Grid) (sum float64) {
	in, out := summarise(query), summarise(answer)
	for _, h := range habits {
		if !h.holds(in, out) {
			sum += h.weight
		}
	}
	return sum
}

func (s *summary) rarest() int {
	rarest := s.commonest()
	for c, n := range s.counts {
		if n > 0 && n < s.counts[rarest] {
			rarest = c
		}
	}
	return rarest
}
