// Package graphtask draws questions about graphs from a seed, and answers each by its textbook algorithm. Those share
// no code with the loops that learn them, so each checks the other.
package graphtask

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
)

const (
	// DefaultNodes is the size of a graph unless another is asked for.
	DefaultNodes = 16

	// maxNodes keeps a graph within 5 million edges, and so within what can be read back.
	maxNodes = 1_000_000
)

// A Task is a question, and a way to draw graphs for it.
type Task struct {
	Name, Question string

	kind         graphfile.Kind
	nodes, edges []feature
	links        func(rng *rand.Rand, nodes int) [][2]int // the pairs that edges join; nil if there are no edges
	directed     bool                                     // otherwise each edge is listed twice
	answer       func(g graphfile.Graph) []float64
}

// A feature draws the value of one column for node or edge i of n.
type feature struct {
	name string
	draw func(rng *rand.Rand, i, n int) float64
}

func uniform(name string, low, high float64) feature {
	return feature{name, func(rng *rand.Rand, _, _ int) float64 { return math.Round((low+(high-low)*rng.Float64())*1e6) / 1e6 }}
}

func whole(name string, low, high int) feature {
	return feature{name, func(rng *rand.Rand, _, _ int) float64 { return float64(low + rng.IntN(high-low+1)) }}
}

// marker is 1 at one node. The nodes are shuffled after their features are drawn.
func marker(name string, at int) feature {
	return feature{name, func(_ *rand.Rand, i, n int) float64 { return flag(i == at%n) }}
}

// rank numbers the nodes in an order that has nothing to do with their indexes.
var rank = feature{"rank", func(_ *rand.Rand, i, n int) float64 { return float64(i) / float64(n) }}

var (
	source = marker("source", 0) // the first feature of every task that has it
	idle   = uniform("noise", 0, 1)
)

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// All returns every task.
func All() []Task { return slices.Concat(Paths, classics) }

// Find returns the task of a name.
func Find(name string) (Task, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(t Task) bool { return t.Name == name }); i >= 0 {
		return all[i], true
	}
	return Task{}, false
}

// Schema describes the task's graphs.
func (t Task) Schema() graphfile.Schema {
	columns := func(features []feature) []graphfile.Column {
		list := make([]graphfile.Column, len(features))
		for i, f := range features {
			list[i].Name = f.name
		}
		return list
	}
	return graphfile.Schema{Kind: t.kind, Nodes: columns(t.nodes), Edges: columns(t.edges)}
}

// HasEdges is false of a task on a set of nodes alone.
func (t Task) HasEdges() bool { return t.links != nil }

// Generate returns count graphs of the given number of nodes, or of [DefaultNodes] for 0. Each pass over them gives
// the same graphs.
func (t Task) Generate(nodes, count int, seed uint64) (iter.Seq[graphfile.Graph], error) {
	if nodes = cmp.Or(nodes, DefaultNodes); nodes < 2 || nodes > maxNodes {
		return nil, fmt.Errorf("%s takes 2 to %d objects, not %d", t.Name, maxNodes, nodes)
	}
	return func(yield func(graphfile.Graph) bool) {
		for i := range count {
			if !yield(t.draw(rand.New(rand.NewPCG(seed, uint64(i))), nodes)) {
				return
			}
		}
	}, nil
}

func (t Task) draw(rng *rand.Rand, nodes int) graphfile.Graph {
	row := func(values []float64, features []feature, i, n int) []float64 {
		for _, f := range features {
			values = append(values, f.draw(rng, i, n))
		}
		return values
	}
	g := graphfile.Graph{Objects: make([][]float64, nodes)}
	for i, at := range rng.Perm(nodes) {
		g.Objects[at] = row(nil, t.nodes, i, nodes)
	}
	if t.links != nil {
		links, index := t.links(rng, nodes), rng.Perm(nodes)
		for i, link := range links {
			from, to := float64(index[link[0]]), float64(index[link[1]])
			edge := row([]float64{from, to}, t.edges, i, len(links))
			if g.Edges = append(g.Edges, edge); !t.directed {
				g.Edges = append(g.Edges, append([]float64{to, from}, edge[graphfile.Ends:]...))
			}
		}
		slices.SortFunc(g.Edges, func(a, b []float64) int { return slices.Compare(a[:graphfile.Ends], b[:graphfile.Ends]) })
	}
	g.Answers = t.answer(g)
	return g
}

// streets joins nodes as a square grid with some diagonals, so a path across n nodes has about √n edges. Every row and
// the first column are whole, which keeps the graph connected.
func streets(rng *rand.Rand, nodes int) (links [][2]int) {
	side := int(math.Ceil(math.Sqrt(float64(nodes))))
	for i := range nodes {
		inner := i%side > 0
		if inner {
			links = append(links, [2]int{i - 1, i})
		}
		if i >= side && (!inner || rng.Float64() < 0.8) {
			links = append(links, [2]int{i - side, i})
		}
		if i >= side && inner && rng.Float64() < 0.4 {
			links = append(links, [2]int{i - side - 1, i})
		}
	}
	return links
}

// scattered joins about twice as many pairs as there are nodes, at random. Paths are short, and a few nodes are cut off.
func scattered(rng *rand.Rand, nodes int) (links [][2]int) {
	joined := make(map[[2]int]bool)
	for range 2 * nodes {
		a, b := rng.IntN(nodes), rng.IntN(nodes)
		if pair := [2]int{min(a, b), max(a, b)}; a != b && !joined[pair] {
			joined[pair], links = true, append(links, [2]int{a, b})
		}
	}
	return links
}

// acyclic is [scattered], with every edge leading to a later node.
func acyclic(rng *rand.Rand, nodes int) [][2]int {
	links := scattered(rng, nodes)
	for i, link := range links {
		links[i] = [2]int{min(link[0], link[1]), max(link[0], link[1])}
	}
	return links
}

// leaving returns the edges that leave each node.
func leaving(g graphfile.Graph) [][][]float64 {
	lists := make([][][]float64, len(g.Objects))
	for _, edge := range g.Edges {
		lists[int(edge[0])] = append(lists[int(edge[0])], edge)
	}
	return lists
}

// marked returns the node at which a feature is 1.
func marked(g graphfile.Graph, feature int) int {
	return slices.IndexFunc(g.Objects, func(object []float64) bool { return object[feature] == 1 })
}
