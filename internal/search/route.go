package search

// A route is the list of states at which a program runs out. Finding the shortest
// route that covers every target combines set cover with the travelling salesman
// problem, so it is done by branch and bound. The first descent always takes
// the best-looking step, which makes it the greedy answer; the rest improves
// on it until nothing can, or time is up.

import (
	"cmp"
	"context"
	"slices"
)

// maxRemembered bounds the table of partial routes, and that of companions, in
// 64-bit words: some 60 MB. Past it the search goes on, and may repeat work.
const maxRemembered = 1 << 22

// A router holds the buffers of a search for a route.
type router struct {
	g       *graph
	allowed []state
	// companions holds a row for each target that has been asked about: the
	// targets that one out can draw together with it. A row for every target could take gigabytes.
	companions Set
	rows       []int // for each target, the end of its row, or zero
	scratch    Set

	// A partial route matters only by its last state and the targets left.
	seen    index[uint64]
	lengths []int32 // of the shortest program that reached each entry of seen

	route, best []state
	bestLength  int32
	steps       []step // a stack: the choices at each depth
	lefts       Set    // a stack: the targets left at each depth, and the state

	nodes, budget int
	stop          Stop
}

// A step extends a route to another state.
type step struct {
	to           state
	length, gain int32
}

// shortest returns the shortest route through allowed states, which must cover
// every target. It expands at most budget nodes once it has some route.
func (r *router) shortest(ctx context.Context, g *graph, allowed []state, budget int) ([]state, Stop) {
	r.prepare(g, allowed, budget)
	r.finish(ctx, 0, fullSet(g.Targets))
	return r.best, r.stop
}

func (r *router) prepare(g *graph, allowed []state, budget int) {
	r.g, r.allowed, r.budget = g, allowed, budget
	r.scratch, r.companions, r.rows = zeroed(r.scratch, words(g.Targets)), r.companions[:0], zeroed(r.rows, g.Targets)
}

// companionsOf returns the targets that one out can draw together with target. The set is valid until the next call.
func (r *router) companionsOf(target int) Set {
	n := len(r.scratch)
	if r.rows[target] == 0 {
		if len(r.companions) > maxRemembered {
			r.companions = r.companions[:0]
			clear(r.rows)
		}
		r.companions = append(r.companions, make(Set, n)...)
		r.rows[target] = len(r.companions)
		for _, s := range r.allowed {
			if cover := r.g.cover(s); cover.Has(target) {
				r.companions[r.rows[target]-n:].addAll(cover)
			}
		}
	}
	return r.companions[r.rows[target]-n : r.rows[target]]
}

// finish finds the best route that starts at a state and draws left, and returns its program's length.
func (r *router) finish(ctx context.Context, at state, left Set) int32 {
	r.nodes, r.stop = 0, Finished
	r.best, r.bestLength, r.lengths = nil, unreachable, r.lengths[:0]
	if left.first() < 0 {
		return 0
	}
	r.seen.reset(len(left) + 1)
	r.extend(ctx, at, 0, left)
	return r.bestLength
}

// extend tries every useful step from a program of the given length that ends at a state.
func (r *router) extend(ctx context.Context, at state, length int32, left Set) {
	r.nodes++
	switch {
	case r.best == nil: // no limit applies until there is some route to return
	case r.nodes > r.budget:
		r.stop = Limit
	case r.nodes%max(1, checkEvery/len(left)) == 0 && ctx.Err() != nil: // a node costs more, the more targets there are
		r.stop = Deadline
	}
	stepsBefore, leftsBefore := len(r.steps), len(r.lefts)
	steps := r.choices(at, length, left)
	r.lefts = append(append(r.lefts, left...), 0)
	key := r.lefts[leftsBefore:]
	after := key[:len(left)]

	for _, s := range steps {
		if r.stop != Finished {
			break
		}
		copy(after, left)
		after.removeAll(r.g.cover(s.to))
		key[len(left)] = uint64(s.to)
		rest := r.lowerBound(after)
		if length+s.length+rest >= r.bestLength || r.dominated(key, length+s.length) {
			continue
		}
		r.route = append(r.route, s.to)
		if rest == 0 {
			r.best, r.bestLength = slices.Clone(r.route), length+s.length
		} else {
			r.extend(ctx, s.to, length+s.length, after)
		}
		r.route = r.route[:len(r.route)-1]
	}
	r.steps, r.lefts = r.steps[:stepsBefore], r.lefts[:leftsBefore]
}

// choices pushes the steps that draw something new, best first by new targets per primitive.
func (r *router) choices(at state, length int32, left Set) []step {
	start, dist := len(r.steps), r.g.distances(at)
	for _, to := range r.allowed {
		cost := dist[to] + 1
		if gain := left.common(r.g.cover(to)); gain > 0 && length+cost < r.bestLength {
			r.steps = append(r.steps, step{to, cost, int32(gain)})
		}
	}
	steps := r.steps[start:]
	slices.SortFunc(steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(b.gain*a.length, a.gain*b.length), cmp.Compare(a.to, b.to))
	})
	return steps
}

// lowerBound returns a lower bound on the primitives that it takes to draw left.
// Targets of which no two can be drawn together each need a transform and an out.
func (r *router) lowerBound(left Set) (length int32) {
	copy(r.scratch, left)
	for t := r.scratch.first(); t >= 0; t = r.scratch.first() {
		r.scratch.removeAll(r.companionsOf(t))
		length += 2
	}
	return length
}

// dominated reports whether a program no longer than length already reached key,
// and otherwise remembers this one.
func (r *router) dominated(key Set, length int32) bool {
	id := r.seen.find(key)
	switch {
	case id >= 0 && r.lengths[id] <= length:
		return true
	case id >= 0:
		r.lengths[id] = length
	case len(r.seen.keys) < maxRemembered:
		r.seen.add(key)
		r.lengths = append(r.lengths, length)
	}
	return false
}
