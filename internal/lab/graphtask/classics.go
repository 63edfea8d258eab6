package graphtask

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
)

var (
	weighted = []feature{uniform("weight", 0.01, 1), idle}
	cabled   = []feature{uniform("length", 0.1, 1), uniform("price", 1, 3)}
)

func lengthTimesPrice(edge, _, _ []float64) float64 { return edge[0] * edge[1] }

// classics are the textbook's algorithms.
var classics = []Task{
	{
		Name: "trip", Question: "The length of the shortest path between two marked nodes", kind: graphfile.OfGraph,
		nodes: []feature{source, marker("goal", 1)}, edges: cabled, links: streets,
		answer: func(g graphfile.Graph) []float64 {
			values, _ := dijkstra(g, shortest, lengthTimesPrice)
			return rounded([]float64{values[marked(g, 1)]})
		},
	},
	{
		Name: "path-tree", Question: "Each node's parent on its cheapest path from the source", kind: graphfile.Parents,
		nodes: []feature{source, idle}, edges: cabled, links: scattered,
		answer: func(g graphfile.Graph) []float64 {
			_, parents := dijkstra(g, shortest, lengthTimesPrice)
			return parents
		},
	},
	{
		Name: "project", Question: "When each job ends, if it must wait for those before it", kind: graphfile.OfNodes,
		nodes: []feature{idle, uniform("duration", 1, 9)}, links: acyclic, directed: true, answer: finishTimes,
	},
	{
		Name: "components", Question: "The least rank in each node's connected component", kind: graphfile.OfNodes,
		nodes: []feature{rank, idle}, answer: leastRanks,
		links: func(rng *rand.Rand, nodes int) [][2]int {
			links := scattered(rng, nodes)
			return links[:min(len(links), nodes/2)]
		},
	},
	{
		Name: "breadth-first", Question: "Each node's parent in a search with a queue, neighbours by rank", kind: graphfile.Parents,
		nodes: []feature{source, idle, rank}, links: scattered, answer: breadthFirst,
	},
	{
		Name: "depth-first", Question: "Each node's parent in a depth-first search, roots and neighbours by rank", kind: graphfile.Parents,
		nodes: []feature{idle, rank}, links: scattered, directed: true, answer: depthFirst,
	},
	{
		Name: "prim", Question: "Each node's parent in the cheapest spanning tree, rooted at the source", kind: graphfile.Parents,
		nodes: []feature{source, idle}, edges: cabled, links: streets, answer: rootedSpanningTree,
	},
	{
		Name: "kruskal", Question: "Whether each edge is in the lightest spanning forest", kind: graphfile.OfEdges,
		nodes: []feature{idle}, edges: weighted, links: scattered,
		answer: func(g graphfile.Graph) []float64 { return spanningForest(g, firstFeature) },
	},
	{
		Name: "matching", Question: "Whether each edge is in the greedy matching, heaviest first", kind: graphfile.OfEdges,
		nodes: []feature{idle}, edges: weighted, links: scattered, answer: greedyMatching,
	},
	{
		Name: "sorting", Question: "The item before each, in order of key", kind: graphfile.Parents,
		nodes: []feature{idle, uniform("key", 0, 1)}, answer: predecessors,
	},
	{
		Name: "meetings", Question: "The most meetings that one room can hold, earliest end first", kind: graphfile.OfNodes,
		nodes: []feature{uniform("start", 0, 10), idle, uniform("duration", 0.2, 3)}, answer: meetings,
	},
	{
		Name: "packing", Question: "The items that fit in a bag, best value for weight first", kind: graphfile.OfNodes,
		nodes: []feature{whole("weight", 1, 9), uniform("value", 1, 9), idle}, answer: packing,
	},
}

// sortedBy returns the indexes of rows, in order of a key.
func sortedBy(rows [][]float64, key func(row []float64) float64) []int {
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(rows[a]), key(rows[b])) })
	return order
}

// neighboursBy returns the nodes that each node's edges enter, in order of a feature.
func neighboursBy(g graphfile.Graph, feature int) [][]int {
	lists := make([][]int, len(g.Objects))
	for _, i := range sortedBy(g.Edges, func(edge []float64) float64 { return g.Objects[int(edge[1])][feature] }) {
		from := int(g.Edges[i][0])
		lists[from] = append(lists[from], int(g.Edges[i][1]))
	}
	return lists
}

func finishTimes(g graphfile.Graph) []float64 {
	times := make([]float64, len(g.Objects))
	for i, job := range g.Objects {
		times[i] = job[1]
	}
	for changed := true; changed; {
		changed = false
		for _, edge := range g.Edges {
			from, to := int(edge[0]), int(edge[1])
			if end := times[from] + g.Objects[to][1]; end > times[to] {
				times[to], changed = end, true
			}
		}
	}
	return rounded(times)
}

func leastRanks(g graphfile.Graph) []float64 {
	least, sets := make([]float64, len(g.Objects)), newDisjointSets(len(g.Objects))
	for _, edge := range g.Edges {
		a, b := sets.find(int(edge[0])), sets.find(int(edge[1]))
		if g.Objects[a][0] < g.Objects[b][0] {
			a, b = b, a
		}
		sets[a] = b
	}
	for i := range least {
		least[i] = g.Objects[sets.find(i)][0]
	}
	return least
}

func breadthFirst(g graphfile.Graph) []float64 { return searchFrom(g, neighboursBy(g, 2)) }

// searchFrom returns the parents that a breadth-first search from the source finds.
func searchFrom(g graphfile.Graph, neighbours [][]int) []float64 {
	parents, seen, queue := ownParents(g), make([]bool, len(g.Objects)), []int{marked(g, 0)}
	for seen[queue[0]] = true; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if !seen[next] {
				seen[next], parents[next], queue = true, float64(queue[0]), append(queue, next)
			}
		}
	}
	return parents
}

func depthFirst(g graphfile.Graph) []float64 {
	parents, seen, neighbours := ownParents(g), make([]bool, len(g.Objects)), neighboursBy(g, 1)
	var visit func(node int)
	visit = func(node int) {
		seen[node] = true
		for _, next := range neighbours[node] {
			if !seen[next] {
				parents[next] = float64(node)
				visit(next)
			}
		}
	}
	for _, root := range sortedBy(g.Objects, func(object []float64) float64 { return object[1] }) {
		if !seen[root] {
			visit(root)
		}
	}
	return parents
}

type disjointSets []int

func newDisjointSets(n int) disjointSets {
	sets := make(disjointSets, n)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (s disjointSets) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// keepEdges flags both directions of each edge that keep accepts, when asked in order of cost.
func keepEdges(g graphfile.Graph, c cost, keep func(from, to int) bool) []float64 {
	flags, kept := make([]float64, len(g.Edges)), make(map[[2]int]bool)
	for _, i := range sortedBy(g.Edges, func(edge []float64) float64 { return c(edge[graphfile.Ends:], nil, nil) }) {
		from, to := int(g.Edges[i][0]), int(g.Edges[i][1])
		if kept[[2]int{to, from}] || keep(from, to) {
			kept[[2]int{from, to}], flags[i] = true, 1
		}
	}
	return flags
}

func spanningForest(g graphfile.Graph, c cost) []float64 {
	sets := newDisjointSets(len(g.Objects))
	return keepEdges(g, c, func(from, to int) bool {
		a, b := sets.find(from), sets.find(to)
		sets[a] = b
		return a != b
	})
}

func rootedSpanningTree(g graphfile.Graph) []float64 {
	neighbours := make([][]int, len(g.Objects))
	for i, kept := range spanningForest(g, lengthTimesPrice) {
		if from := int(g.Edges[i][0]); kept == 1 {
			neighbours[from] = append(neighbours[from], int(g.Edges[i][1]))
		}
	}
	return searchFrom(g, neighbours)
}

func greedyMatching(g graphfile.Graph) []float64 {
	matched := make([]bool, len(g.Objects))
	return keepEdges(g, func(edge, _, _ []float64) float64 { return -edge[0] }, func(from, to int) bool {
		free := !matched[from] && !matched[to]
		if free {
			matched[from], matched[to] = true, true
		}
		return free
	})
}

func predecessors(g graphfile.Graph) []float64 {
	parents, order := ownParents(g), sortedBy(g.Objects, func(item []float64) float64 { return item[1] })
	for i, item := range order[1:] {
		parents[item] = float64(order[i])
	}
	return parents
}

func meetings(g graphfile.Graph) []float64 {
	end := func(meeting []float64) float64 { return meeting[0] + meeting[2] }
	flags, free := make([]float64, len(g.Objects)), 0.0
	for _, i := range sortedBy(g.Objects, end) {
		if g.Objects[i][0] >= free {
			flags[i], free = 1, end(g.Objects[i])
		}
	}
	return flags
}

func packing(g graphfile.Graph) []float64 {
	flags, room := make([]float64, len(g.Objects)), 30.0
	for _, i := range sortedBy(g.Objects, func(item []float64) float64 { return -item[1] / item[0] }) {
		if weight := g.Objects[i][0]; weight <= room {
			flags[i], room = 1, room-weight
		}
	}
	return flags
}
