// Package graph learns questions about graphs, with networks that have the structure of an algorithm.
//
// Many graph algorithms are one of three loops around a small step. relax.go, frontier.go and greedy.go each run one
// loop, and the files beside them, named *_learn.go, find its step from inputs and final answers alone. passing.go is a
// plain message-passing network, for what no loop expresses. [Select] compares them all on validation data.
package graph

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// A linking says which arcs a network follows.
type linking string

const (
	forward  linking = "forward"  // the edges, as they are listed
	backward linking = "backward" // against their direction
	bothWays linking = "both"
	allPairs linking = "pairs" // where the data has no edges, every node is joined to every other
)

// maxPaired is the most nodes that are joined by [allPairs], which then make a million arcs.
const maxPaired = 1000

func (l linking) check() error {
	if !slices.Contains([]linking{forward, backward, bothWays, allPairs}, l) {
		return fmt.Errorf("%q is no way to follow edges", l)
	}
	return nil
}

func (l linking) phrase() string {
	return map[linking]string{backward: ", against the edges' direction", bothWays: ", along edges in either direction", allPairs: ", between all pairs of nodes"}[l]
}

// An arc is an edge in the direction in which it is followed.
type arc struct {
	from, to int32
	edge     int32 // its index among the graph's edges, or none
}

const none = -1

// An adjacency is a graph's arcs, in order of the node that they leave, and otherwise of their edges.
type adjacency struct {
	arcs   []arc
	starts []int32 // the first arc of each node, and then their number
}

func (a *adjacency) nodes() int { return len(a.starts) - 1 }

// leaving returns the range of the arcs that leave a node.
func (a *adjacency) leaving(node int32) (first, end int32) { return a.starts[node], a.starts[node+1] }

// A sample is a graph, with what has been worked out about it. It is for one goroutine.
type sample struct {
	graphfile.Graph
	*encoding
	adjacencies map[linking]*adjacency
	reached     map[origin][]bool
}

func (e *encoding) sample(g graphfile.Graph) *sample {
	return &sample{g, e, make(map[linking]*adjacency), make(map[origin][]bool)}
}

func (s *sample) size() int { return len(s.Objects) }

func (s *sample) edge(i int) arc {
	return arc{int32(s.Edges[i][0]), int32(s.Edges[i][1]), int32(i)}
}

func (s *sample) edgeCount() int { return len(s.Edges) }

// eachArc visits the arcs of a linking, in order of their edges.
func (s *sample) eachArc(l linking, visit func(arc)) {
	if l == allPairs {
		for i := range int32(s.size() * s.size()) {
			if from, to := i/int32(s.size()), i%int32(s.size()); from != to {
				visit(arc{from, to, none})
			}
		}
		return
	}
	for i := range s.edgeCount() {
		a := s.edge(i)
		if l != backward {
			visit(a)
		}
		if l != forward {
			visit(arc{a.to, a.from, a.edge})
		}
	}
}

// linked returns the adjacency of a linking, by a counting sort.
func (s *sample) linked(l linking) *adjacency {
	if a, ok := s.adjacencies[l]; ok {
		return a
	}
	starts := make([]int32, s.size()+2)
	s.eachArc(l, func(a arc) { starts[a.from+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	arcs := make([]arc, starts[len(starts)-1])
	s.eachArc(l, func(a arc) {
		arcs[starts[a.from+1]] = a
		starts[a.from+1]++
	})
	s.adjacencies[l] = &adjacency{arcs, starts[:s.size()+1]}
	return s.adjacencies[l]
}

func (s *sample) appendNode(row []float64, node int) []float64 {
	return appendInputs(row, s.nodes, s.Objects[node])
}

func (s *sample) appendEdge(row []float64, edge int32) []float64 {
	if edge == none {
		return append(row, make([]float64, len(s.edges))...)
	}
	return appendInputs(row, s.edges, s.Edges[edge][graphfile.Ends:])
}

func (s *sample) appendArc(row []float64, a arc) []float64 {
	return s.appendNode(s.appendNode(s.appendEdge(row, a.edge), int(a.from)), int(a.to))
}

// onArcs returns the value of f on each arc.
func (s *sample) onArcs(f *regress.Function, arcs []arc) []float64 {
	// Only the inputs that f reads are fetched: in a large graph, each node and edge is a miss of the cache.
	used, width := f.Uses(), s.arcWidth()
	return apply(f, len(arcs), func(row []float64, i int) []float64 {
		row = slices.Grow(row, width)[:width]
		for _, place := range used {
			row[place] = s.arcInput(arcs[i], place)
		}
		return row
	})
}

// arcInput returns one of the inputs that [sample.appendArc] appends.
func (s *sample) arcInput(a arc, place int) float64 {
	switch ofNode := place - len(s.edges); {
	case ofNode >= len(s.nodes):
		return s.nodes[ofNode-len(s.nodes)].of(s.Objects[a.to])
	case ofNode >= 0:
		return s.nodes[ofNode].of(s.Objects[a.from])
	case a.edge == none:
		return 0
	}
	return s.edges[place].of(s.Edges[a.edge][graphfile.Ends:])
}

func (s *sample) onNodes(f *regress.Function) []float64 { return apply(f, s.size(), s.appendNode) }

// apply returns the value of f on each of n rows of inputs.
func apply(f *regress.Function, n int, appendRow func(row []float64, i int) []float64) []float64 {
	values := make([]float64, n)
	inParallel(n, leastRows, func(from, to int) {
		row := make([]float64, 0, 16)
		for i := from; i < to; i++ {
			row = appendRow(row[:0], i)
			values[i] = f.At(row)
		}
	})
	return values
}

// leastRows is the fewest rows, about a millisecond's work, for which another core is worth waking.
const leastRows = 8192

// inParallel divides n jobs among the cores, with at least the given number for each.
func inParallel(n, least int, do func(from, to int)) {
	if n < 2*least {
		do(0, n)
		return
	}
	var group sync.WaitGroup
	parts := min(n/least, runtime.GOMAXPROCS(0))
	for part := range parts {
		group.Go(func() { do(n*part/parts, n*(part+1)/parts) })
	}
	group.Wait()
}

// sortedIndexes returns the indexes of keys, least first, and equal ones in their own order.
func sortedIndexes(keys []float64) []int32 {
	type keyed struct {
		key   float64
		index int32
	}
	list := make([]keyed, len(keys))
	for i, key := range keys {
		list[i] = keyed{key, int32(i)}
	}
	slices.SortFunc(list, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), int(a.index-b.index)) })
	return mapSlice(list, func(k keyed) int32 { return k.index })
}

// sortedBy returns the items, least key first, and equal ones in their own order.
func sortedBy[T any](items []T, key func(T) float64) []T {
	return mapSlice(sortedIndexes(mapSlice(items, key)), func(i int32) T { return items[i] })
}

func mapSlice[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// twinOf returns the reverse of an edge, by preference one with the same features, or none.
func (s *sample) twinOf(edge int32) (twin int32, alike bool) {
	own, adjacent := s.edge(int(edge)), s.linked(forward)
	first, end := adjacent.leaving(own.to)
	if from, to := adjacent.leaving(own.from); to-from < end-first { // search the shorter list, so that hubs cost little
		adjacent = s.linked(backward)
		first, end = adjacent.leaving(own.from)
		own.from, own.to = own.to, own.from
	}
	twin = none
	for _, a := range adjacent.arcs[first:end] {
		if a.to != own.from {
			continue
		}
		if twin = a.edge; slices.EqualFunc(s.Edges[twin][graphfile.Ends:], s.Edges[edge][graphfile.Ends:], same) {
			return twin, true
		}
	}
	return twin, false
}
