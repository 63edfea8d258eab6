package search

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/program"
)

// A state numbers a distinct memory. State 0 is the input.
type state = int32

const (
	// maxStates and maxObjects bound a graph to some 100 MB. Accurate networks
	// of the paper world
	// make 384 states; only faulty ones come near.
	maxStates  = 1 << 16
	maxObjects = 1 << 24

	// checkEvery is the number of steps between checks of the deadline. It is above
	// the paper world's 384 states, so even a deadline long past leaves a program to return.
	checkEvery = 512

	unreachable = math.MaxInt32 / 2
)

// A graph holds the memories that transforms can reach, and what each draws.
type graph struct {
	Problem
	states index[ObjectID]
	next   []state // for each expanded state, where each transform leads
	covers Set     // for each state, the targets that it draws
	strays []int

	// Distances from a state are worked out when first asked for.
	rows  []int // for each state, the end of its row in dists, or zero
	dists []int32
	queue []state
}

func (g *graph) reset(p Problem, width int) {
	g.Problem = p
	g.states.reset(width)
	g.next, g.covers, g.strays, g.dists = g.next[:0], g.covers[:0], g.strays[:0], g.dists[:0]
}

func (g *graph) size() state { return state(g.states.count) }

func (g *graph) cover(s state) Set {
	n := words(g.Targets)
	return g.covers[int(s)*n:][:n]
}

// edges returns where each transform leads from s, or nothing if s was never expanded.
func (g *graph) edges(s state) []state {
	n := len(g.Transforms)
	if int(s)*n >= len(g.next) {
		return nil
	}
	return g.next[int(s)*n:][:n]
}

// explore fills the graph breadth first, so a graph cut short holds the nearest states.
func (g *graph) explore(ctx context.Context, w Domain) Stop {
	p := w.Problem()
	g.reset(p, len(p.Input))
	g.states.add(p.Input)
	stop, next := Finished, make(Memory, len(p.Input))
	for s := state(0); s < g.size() && stop == Finished; s++ {
		memory := g.states.key(s)
		for t := range p.Transforms {
			w.Apply(next, t, memory)
			to, _ := g.states.add(next)
			g.next = append(g.next, to)
		}
		if g.size() > maxStates || len(g.states.keys) > maxObjects {
			stop = Limit
		} else if s%checkEvery == checkEvery-1 && ctx.Err() != nil {
			stop = Deadline
		}
	}
	g.covers = zeroed(g.covers, g.states.count*words(p.Targets))
	for s := range g.size() {
		g.strays = append(g.strays, w.Cover(g.cover(s), g.states.key(s)))
	}
	g.rows = zeroed(g.rows, g.states.count)
	return stop
}

// project fills g with a copy of whole that omits the queries. States that differ
// only in a query then merge, so a route need not try each of them.
func (g *graph) project(whole *graph) {
	g.reset(whole.Problem, whole.ExampleSlots)
	merged := make([]state, whole.size())
	var firsts []state
	for s := range whole.size() {
		id, added := g.states.add(whole.states.key(s)[:whole.ExampleSlots])
		merged[s] = id
		if added {
			firsts = append(firsts, s)
		}
	}
	for _, s := range firsts {
		g.covers = append(g.covers, whole.cover(s)...)
		g.strays = append(g.strays, whole.strays[s])
		for _, to := range whole.edges(s) {
			g.next = append(g.next, merged[to])
		}
	}
	g.rows = zeroed(g.rows, g.states.count)
}

// admissible returns the states that draw nothing but targets, nearest first.
func (g *graph) admissible() []state {
	var states []state
	for s, strays := range g.strays {
		if strays == 0 {
			states = append(states, state(s))
		}
	}
	return states
}

// uncovered returns the targets that none of states draws.
func (g *graph) uncovered(states []state) Set {
	left := fullSet(g.Targets)
	for _, s := range states {
		left.removeAll(g.cover(s))
	}
	return left
}

// distances returns, for each state, the fewest transforms and resets that lead there from s.
func (g *graph) distances(s state) []int32 {
	n := g.states.count
	if g.rows[s] != 0 {
		return g.dists[g.rows[s]-n : g.rows[s]]
	}
	if len(g.dists) > maxObjects {
		g.dists = nil // callers may still hold the old rows
		clear(g.rows)
	}
	g.dists = slices.Grow(g.dists, n)[:len(g.dists)+n]
	g.rows[s] = len(g.dists)
	dist := g.dists[g.rows[s]-n:]
	for i := range dist {
		dist[i] = unreachable
	}
	queue := g.queue[:0]
	queue, dist[s] = append(queue, s), 0
	if s != 0 {
		queue, dist[0] = append(queue, 0), 1
	}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for _, to := range g.edges(from) {
			if dist[to] == unreachable {
				queue, dist[to] = append(queue, to), dist[from]+1
			}
		}
	}
	g.queue = queue
	return dist
}

// program returns the shortest program that runs out at each state of route in turn.
func (g *graph) program(route []state) program.Program {
	p := program.Program{}
	var from state
	for _, to := range route {
		// Walk back from to, always by the first edge that comes from one step nearer.
		dist, start := g.distances(from), len(p)
		for s := to; s != from; {
			if s == 0 {
				p = append(p, program.Reset)
				break
			}
			n := len(g.Transforms)
			edge := 0
			for g.next[edge] != s || dist[edge/n] != dist[s]-1 {
				edge++
			}
			p, s = append(p, g.Transforms[edge%n]), state(edge/n)
		}
		slices.Reverse(p[start:])
		p, from = append(p, program.Out), to
	}
	return p
}

// route returns the states at which p runs out. It reports false if p leaves the graph.
func (g *graph) route(p program.Program) (route []state, ok bool) {
	ok = true
	route = machine.New([]state{0}, func(name string, at []state) []state {
		edges, t := g.edges(at[0]), slices.Index(g.Transforms, name)
		if edges == nil {
			ok = false
			return at
		}
		return edges[t : t+1]
	}).Run(p...)
	return route, ok
}
