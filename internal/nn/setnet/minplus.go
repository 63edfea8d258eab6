package setnet

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// minPlus is Bellman-Ford with a learned cost of each move: the square of an
// MLP on the difference of the two objects' features, signed and absolute.
//
// The gradient of a minimum flows to its least term alone, so only the moves on
// the cheapest route get any. The relaxation therefore runs off the tape, and
// those few moves are costed again on it, which spares the backward pass all the rest.
type minPlus struct {
	cost              nn.MLP
	rounds, key, goal int
}

func newMinPlus(p *nn.Params, d Design) network {
	return &minPlus{d.mlp(p, "cost", 2*d.Features, 1), d.Rounds, d.Key, d.Goal}
}

// initialise keeps the MLP small and on one side of zero. One of both signs
// crosses zero somewhere, and the moves there would be free.
func (n *minPlus) initialise() {
	weights := n.cost[len(n.cost)-1].Weights().Data
	for i, w := range weights {
		weights[i] = max(w, -w) / 4
	}
}

func (n *minPlus) forward(t *nn.Tape, b *batch) *nn.Value {
	moves := t.Input(b.group(pairRows), b.objects.Cols)
	move := 0
	for i, set := range b.Owners {
		from, to := b.span(set)
		for j := from; j < to; j++ {
			step, origin := moves.Row(move), b.objects.Row(i)
			for f, x := range b.objects.Row(j) {
				step[f] = x - origin[f]
			}
			move++
		}
	}
	costs := n.price(t, moves).Data

	b.rows, b.others = b.rows[:0], b.others[:0] // the routes' moves, and where each route's end
	for set, sample := range b.samples {
		size := sample.Objects.Rows
		first, taken := b.groups[set]-size*size, len(b.rows)
		source, target := n.terminals(sample.Objects)
		b.rows = cheapestRoute(b.rows, t.Input(n.rounds+1, size).Matrix, costs[first:], source, target)
		for i := taken; i < len(b.rows); i++ {
			b.rows[i] += first
		}
		b.others = append(b.others, len(b.rows))
	}
	return t.Pool(n.price(t, t.Gather(moves, b.rows)), b.others, nn.Sum)
}

// price returns the cost of each move. Under a square, two short moves start out
// cheaper than one long one, so long routes are tried. Under a magnitude they do
// not, and training often settles on guessing the answer as the cost of one move.
func (n *minPlus) price(t *nn.Tape, moves *nn.Value) *nn.Value {
	root := t.MLP(t.Concat(moves, t.Abs(moves)), n.cost)
	return t.Mul(root, root)
}

// terminals returns the object whose key is least, and the one whose key is closest to its goal.
func (n *minPlus) terminals(set nn.Matrix) (source, target int) {
	miss := func(i int) float64 { return math.Abs(float64(set.Row(i)[n.key] - set.Row(i)[n.goal])) }
	for i := range set.Rows {
		if set.Row(i)[n.key] < set.Row(source)[n.key] {
			source = i
		}
		if miss(i) < miss(target) {
			target = i
		}
	}
	return source, target
}

// cheapestRoute appends, last first, the moves of a cheapest route that has
// fewer moves than reach has rows. The move from i to j is i×reach.Cols + j, in
// costs and in the result. Row k of reach is set to the least costs in k moves.
func cheapestRoute(route []int, reach nn.Matrix, costs []float32, source, target int) []int {
	n, k := reach.Cols, 0
	for j := range n {
		reach.Data[j] = float32(math.Inf(1))
	}
	reach.Data[source] = 0
	for settled := false; !settled && k+1 < reach.Rows; k++ {
		last, next := reach.Row(k), reach.Row(k+1)
		copy(next, last)
		for i, sofar := range last {
			for j, cost := range costs[i*n:][:n] {
				next[j] = min(next[j], sofar+cost)
			}
		}
		settled = slices.Equal(last, next)
	}
	for at := target; at != source && k > 0; k-- {
		last, before := reach.Row(k-1), source
		// Costs that overflowed must still give a route, or the answer would be a plausible zero.
		if last[at] == reach.Row(k)[at] && finite(float64(last[at])) {
			continue
		}
		for i := range n {
			if last[i]+costs[i*n+at] < last[before]+costs[before*n+at] {
				before = i
			}
		}
		route, at = append(route, before*n+at), before
	}
	return route
}

func (n *minPlus) readers() []nn.Dense { return n.cost[:1] }
