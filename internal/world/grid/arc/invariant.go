package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An invariant is a relation between input and output that may hold in every example, such as having the same size. An
// answer that then breaks it is less likely to be right.
type invariant struct {
	weight float64 // the penalty for breaking it, in fitted parameters
	holds  func(in, out *summary) bool
}

// A summary is a grid with statistics of its colours.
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

// invariantsOf returns the invariants that hold in all the examples.
func invariantsOf(examples []grid.Pair) []invariant {
	ins, outs := make([]*summary, len(examples)), make([]*summary, len(examples))
	var added, removed grid.Palette
	for i, e := range examples {
		ins[i], outs[i] = summarise(e.Input), summarise(e.Output)
		added |= outs[i].palette &^ ins[i].palette
		removed |= ins[i].palette &^ outs[i].palette
	}
	first, firstIn := outs[0], ins[0]
	invariants := []invariant{
		{6, func(in, out *summary) bool { return !in.Equal(out.Grid) }}, // something changes
		{4, func(_, out *summary) bool { return out.colours > 1 }},
		{6, func(in, out *summary) bool { return grid.SameSize(in.Grid, out.Grid) }},
		{2, func(_, out *summary) bool { return grid.SameSize(first.Grid, out.Grid) }},
		{2, func(in, out *summary) bool { return out.W <= in.W && out.H <= in.H }},
		{1, func(_, out *summary) bool { return out.W == out.H }},
		{2, func(in, out *summary) bool { return out.palette&^in.palette&^added == 0 }}, // no colour appears that no example adds
		{2, func(in, out *summary) bool { return in.palette&^out.palette == 0 }},        // no colour vanishes
		{1, func(_, out *summary) bool { return added&^out.palette == 0 }},              // every colour that an example adds is there
		{1, func(_, out *summary) bool { return removed&out.palette == 0 }},             // no colour that an example removes is there
		{2, func(_, out *summary) bool { return out.palette == first.palette }},
		{1, func(_, out *summary) bool { return out.colours == first.colours }},
		{1, func(in, out *summary) bool { return out.colours-in.colours == first.colours-firstIn.colours }},
		{3, func(in, out *summary) bool { return in.counts == out.counts }},
		{2, func(in, out *summary) bool {
			return in.counts[in.counts.Commonest()] == out.counts[in.counts.Commonest()]
		}},
		{2, onlyAdds},
		{2, func(_, out *summary) bool { return grid.FlipX.IsSymmetryOf(out.Grid) }},
		{2, func(_, out *summary) bool { return grid.FlipY.IsSymmetryOf(out.Grid) }},
		{1, func(_, out *summary) bool { return grid.HalfTurn.IsSymmetryOf(out.Grid) }},
	}
	return slices.DeleteFunc(invariants, func(inv invariant) bool {
		for i := range ins {
			if !inv.holds(ins[i], outs[i]) {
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

// violations sums the weights of the invariants that an answer breaks. It is 0 for a query of one colour, which would
// break most of them whatever its answer.
func violations(invariants []invariant, query, answer grid.Grid) (sum float64) {
	in, out := summarise(query), summarise(answer)
	if in.colours == 1 {
		return 0
	}
	for _, inv := range invariants {
		if !inv.holds(in, out) {
			sum += inv.weight
		}
	}
	return sum
}
