package setnet

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// minPlus is Bellman-Ford with a learned cost of each move: the square of an
// MLP on the difference of the two objects' features, signed and absolute.
//
// The gradient of a minimum flows only to its least term, so only the moves on
// the cheapest route get any. The route is therefore found outside the tape, and
// only its few moves are priced again for the backward pass.
type minPlus struct {
	cost              nn.MLP
	rounds, key, goal int
}

func newMinPlus(p *nn.Params, d Design) layers {
	return &minPlus{d.mlp(p, "cost", 2*d.Features, 1), d.Rounds, d.Key, d.Goal}
}

// initialise makes the MLP's output small and positive. An output of both signs
// would cross zero somewhere, and the moves there would be free.
func (n *minPlus) initialise() {
	weights := n.cost[len(n.cost)-1].Weights().Data
	for i, w := range weights {
		weights[i] = max(w, -w) / 4
	}
}

func (n *minPlus) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	pairs := b.PairUp(AllPairs)
	moves := t.Sub(t.Gather(x, pairs.To), t.Gather(x, pairs.From))
	costs := n.price(t, moves).Data

	routes, routeEnds := b.rows[:0], b.groups[:0] // routes holds rows of moves
	first := 0                                    // the row of the set's first move
	for set := range b.Ends {
		objects, start := b.Set(set), len(routes)
		source, target := n.terminals(objects)
		routes = cheapestRoute(routes, t.Input(n.rounds+1, objects.Rows).Matrix, costs[first:], source, target)
		for i := start; i < len(routes); i++ {
			routes[i] += first
		}
		routeEnds = append(routeEnds, len(routes))
		first += pairRows(objects.Rows)
	}
	b.rows, b.groups = routes, routeEnds
	return t.Pool(n.price(t, t.Gather(moves, routes)), routeEnds, nn.Sum)
}

// price returns the cost of each move. Squaring makes two short moves start out
// cheaper than one long one, so that training tries long routes. With an absolute
// value it often gets stuck guessing the answer as the cost of a single move.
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
	for converged := false; !converged && k+1 < reach.Rows; k++ {
		last, next := reach.Row(k), reach.Row(k+1)
		copy(next, last)
		for i, sofar := range last {
			for j, cost := range costs[i*n:][:n] {
				next[j] = min(next[j], sofar+cost)
			}
		}
		converged = slices.Equal(last, next)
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

func (n *minPlus) inputLayers() []nn.Dense { return n.cost[:1] }
