package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/scene/role"
)

// A matcher is one way to decide which item became which. It weighs a difference in each trait.
type matcher struct {
	shape, facing, size, place, fill float64
	// alone is the cost of leaving an item without a partner.
	alone float64
}

// always is a cost of being alone at which every item that can have a partner gets one.
const always = 100

var (
	balanced = matcher{shape: 3, facing: 0.7, size: 1.5, place: 2.5, fill: 1, alone: always}
	strict   = matcher{shape: 3, facing: 1.2, size: 1, place: 2, fill: 0.5, alone: 1.4}
	matchers = []matcher{
		balanced,
		strict,
		{shape: 8, facing: 0.3, size: 0.5, place: 0.7, fill: 0.5, alone: 3},    // by shape
		{shape: 0.6, facing: 0.1, size: 2, place: 5, fill: 0.2, alone: always}, // by place
		{shape: 2, facing: 0.1, size: 0.5, place: 0.8, fill: 5, alone: always}, // by fill
	}
)

func (m matcher) cost(a, b *role.Item, pixel float64) float64 {
	// Sizes and places count by how far apart they are, so that of two that differ, the nearer is taken.
	const farSize, farPlace = 0.8, 0.3
	cost := m.size*min(math.Abs(math.Log(a.Size/b.Size))/farSize, 1) +
		m.place*math.Sqrt(min(a.Centre.Distance(b.Centre), a.Box.Centre().Distance(b.Box.Centre()))/farPlace) +
		m.fill*min(role.FillDistance(a, b)/role.Visible, 1)
	switch {
	case a.Kind == b.Kind:
		return cost + m.facing*min(role.FacingDistance(a, b, pixel)/role.Visible, 1)
	case a.Shape.Closed() != b.Shape.Closed():
		return cost + 1.5*m.shape + m.facing
	}
	return cost + m.shape + m.facing
}

// pair returns, for each item of one board, the index of its partner on the other, or -1.
func (m matcher) pair(these, others role.Board, pixel float64) []int {
	return role.Assign(len(these), len(others), m.alone, func(i, j int) float64 { return m.cost(&these[i], &others[j], pixel) })
}

// An origin says where an item of an output came from. Its fields are those of a [slot].
type origin struct{ index, copy, added int }

// origins traces each item of an output back to the input. One without a partner is a copy
// of an item of its kind, if there is one and copies is set, and is otherwise added.
func (m matcher) origins(input, output role.Board, copies bool, pixel float64) []origin {
	origins, made := make([]origin, len(output)), make([]int, len(input))
	var rest []int
	for j, i := range m.pair(output, input, pixel) {
		if origins[j].index = i; i < 0 {
			rest = append(rest, j)
		}
	}
	slices.SortStableFunc(rest, func(i, j int) int { return cmp.Compare(rank(&output[j]), rank(&output[i])) })
	added := 0
	for _, j := range rest {
		source, least := -1, math.Inf(1)
		for i := range input {
			if cost := m.cost(&input[i], &output[j], pixel); copies && input[i].Kind == output[j].Kind && made[i] < mostMade && cost < least {
				source, least = i, cost
			}
		}
		if source >= 0 {
			made[source]++
			origins[j] = origin{index: source, copy: made[source]}
		} else {
			added++
			origins[j] = origin{index: -1, added: added}
		}
	}
	return origins
}

// rank orders new items in the same way in every example: roughly by size, and then by place.
func rank(it *role.Item) float64 {
	return math.Round(3*math.Log(it.Size)) - it.Centre.X/4 - it.Centre.Y/8
}
