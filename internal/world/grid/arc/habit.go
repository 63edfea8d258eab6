package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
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
	counts  grid.Histogram
	palette grid.Palette
	colours int
}

func summarise(g grid.Grid) *summary {
	h := g.Histogram()
	return &summary{g, h, h.Palette(), h.Colours()}
}

// habitsOf returns the habits that all the examples have.
func habitsOf(examples []grid.Pair) []habit {
	ins, outs := make([]*summary, len(examples)), make([]*summary, len(examples))
	var added, removed grid.Palette
	for i, e := range examples {
		ins[i], outs[i] = summarise(e.Input), summarise(e.Output)
		added |= outs[i].palette &^ ins[i].palette
		removed |= ins[i].palette &^ outs[i].palette
	}
	first, firstIn := outs[0], ins[0]
	habits := []habit{
		{6, func(in, out *summary) bool { return !in.Equal(out.Grid) }},
		{4, func(_, out *summary) bool { return out.colours > 1 }},
		{6, func(in, out *summary) bool { return grid.SameSize(in.Grid, out.Grid) }},
		{2, func(_, out *summary) bool { return grid.SameSize(first.Grid, out.Grid) }},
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
		{2, func(in, out *summary) bool {
			return in.counts[in.counts.Commonest()] == out.counts[in.counts.Commonest()]
		}},
		{2, onlyAdds},
		{2, func(_, out *summary) bool { return grid.FlipX.Keeps(out.Grid) }},
		{2, func(_, out *summary) bool { return grid.FlipY.Keeps(out.Grid) }},
		{1, func(_, out *summary) bool { return grid.HalfTurn.Keeps(out.Grid) }},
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

// onlyAdds reports whether only cells of the input's commonest colour change.
func onlyAdds(in, out *summary) bool {
	if !grid.SameSize(in.Grid, out.Grid) {
		return false
	}
	background := in.counts.Commonest()
	for i, c := range in.Cells {
		if c != background && c != out.Cells[i] {
			return false
		}
	}
	return true
}

// surprise sums the weights of the habits that an answer breaks. A blank query
// among examples that are not breaks most of them whatever its answer, so it is no guide.
func surprise(habits []habit, query, answer grid.Grid) (sum float64) {
	in, out := summarise(query), summarise(answer)
	if in.colours == 1 {
		return 0
	}
	for _, h := range habits {
		if !h.holds(in, out) {
			sum += h.weight
		}
	}
	return sum
}
