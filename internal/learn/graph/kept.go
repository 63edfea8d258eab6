package graph

import (
	"math"
	"slices"
	"strings"
)

// A summary is one thing that a greedy loop's test may know of the items kept so far.
type summary struct {
	Kind string `json:"kind"`
	Of   [2]int `json:"of"` // the inputs that it is about
}

// A summaryKind describes summaries. In its name, a and b stand for the inputs.
type summaryKind struct {
	operands     int
	nodes, edges bool // the items that have it
	name         string
	absent       string // what it means to be 0, for a count of conflicts
	value        func(k *kept, item int32, x []float64, a, b int) float64
}

// summaryOrder lists the kinds of summary, the simplest first.
var summaryOrder = []string{"cycle", "neighbours", "degree", "leaving", "entering", "count", "last", "key", "sum", "max", "min", "gap", "overlaps", "distance"}

var summaryKinds = map[string]summaryKind{
	"cycle": {edges: true, name: "[it closes a cycle]", absent: "it closes no cycle", value: func(k *kept, item int32, _ []float64, _, _ int) float64 {
		return indicator(k.component(k.edge(int(item)).from) == k.component(k.edge(int(item)).to))
	}},
	"neighbours": {nodes: true, name: "the number of its neighbours kept", absent: "none of its neighbours is kept", value: func(k *kept, item int32, _ []float64, _, _ int) float64 {
		return float64(k.entering[item])
	}},
	"degree": {edges: true, name: "the most kept edges at either of its ends", absent: "it shares no node with a kept edge", value: func(k *kept, item int32, _ []float64, _, _ int) float64 {
		e := k.edge(int(item))
		return float64(max(k.entering[e.from]+k.leaving[e.from], k.entering[e.to]+k.leaving[e.to]))
	}},
	"leaving": {edges: true, name: "the kept edges that leave its start", absent: "no kept edge leaves its start", value: func(k *kept, item int32, _ []float64, _, _ int) float64 {
		return float64(k.leaving[k.edge(int(item)).from])
	}},
	"entering": {edges: true, name: "the kept edges that enter its end", absent: "no kept edge enters its end", value: func(k *kept, item int32, _ []float64, _, _ int) float64 {
		return float64(k.entering[k.edge(int(item)).to])
	}},
	"count": {nodes: true, edges: true, name: "the number kept", absent: "it is the first", value: func(k *kept, _ int32, _ []float64, _, _ int) float64 {
		return float64(len(k.items))
	}},
	"last": {operands: 1, nodes: true, edges: true, name: "the {a} of the last one kept", value: func(k *kept, _ int32, _ []float64, a, _ int) float64 { return k.last[a] }},
	"key": {nodes: true, name: "that value for the last one kept", value: func(k *kept, _ int32, _ []float64, _, _ int) float64 {
		return k.loop.Order.At(k.last)
	}},
	"sum": {operands: 1, nodes: true, edges: true, name: "the total {a} kept", value: func(k *kept, _ int32, _ []float64, a, _ int) float64 { return k.sums[a] }},
	"max": {operands: 1, nodes: true, name: "the greatest {a} kept", value: func(k *kept, _ int32, _ []float64, a, _ int) float64 { return k.greatest[a] }},
	"min": {operands: 1, nodes: true, name: "the least {a} kept", value: func(k *kept, _ int32, _ []float64, a, _ int) float64 { return k.least[a] }},
	"gap": {operands: 1, nodes: true, name: "the distance in {a} to the nearest one kept", value: func(k *kept, _ int32, x []float64, a, _ int) float64 {
		return k.nearest(func(y []float64) float64 { return math.Abs(x[a] - y[a]) })
	}},
	"overlaps": {operands: 2, nodes: true, name: "its overlap from {a} to {b} with one kept", value: func(k *kept, _ int32, x []float64, a, b int) float64 {
		return -k.nearest(func(y []float64) float64 {
			return max(min(x[a], x[b]), min(y[a], y[b])) - min(max(x[a], x[b]), max(y[a], y[b]))
		})
	}},
	"distance": {operands: 2, nodes: true, name: "the distance in {a} and {b} to the nearest one kept", value: func(k *kept, _ int32, x []float64, a, b int) float64 {
		return math.Sqrt(k.nearest(func(y []float64) float64 { return (x[a]-y[a])*(x[a]-y[a]) + (x[b]-y[b])*(x[b]-y[b]) }))
	}},
}

func (s summary) operands() []int { return s.Of[:summaryKinds[s.Kind].operands] }

func (s summary) suits(ofEdges bool, width int) bool {
	kind := summaryKinds[s.Kind]
	return (ofEdges && kind.edges || !ofEdges && kind.nodes) && !slices.ContainsFunc(s.operands(), func(i int) bool { return i < 0 || i >= width })
}

func (s summary) name(inputs []string) string {
	name := summaryKinds[s.Kind].name
	for i, input := range s.operands() {
		name = strings.Replace(name, []string{"{a}", "{b}"}[i], inputs[input], 1)
	}
	return name
}

// mostPaired is the most inputs of which every two have summaries.
const mostPaired = 5

// summariesOf returns every summary of the given inputs.
func summariesOf(ofEdges bool, inputs []int) (list []summary) {
	for _, name := range summaryOrder {
		switch kind := summaryKinds[name]; {
		case ofEdges && !kind.edges, !ofEdges && !kind.nodes:
		case kind.operands == 0:
			list = append(list, summary{Kind: name})
		default:
			for i, a := range inputs {
				if kind.operands == 1 {
					list = append(list, summary{name, [2]int{a}})
					continue
				}
				for _, b := range inputs[i+1:] {
					if len(inputs) <= mostPaired {
						list = append(list, summary{name, [2]int{a, b}})
					}
				}
			}
		}
	}
	return list
}

// kept is the items that a greedy loop has kept, with what it takes to summarise them.
type kept struct {
	*sample
	loop  *greedy
	has   []bool
	items []int32
	rows  []float64 // the inputs of kept nodes

	last, sums, greatest, least []float64 // of each input; all but the sums start as NaN

	// For each node, the kept edges that leave and enter it; or in entering, its kept neighbours.
	leaving, entering []int32
	components        []int32 // a disjoint-set forest over the kept edges

	scratch []float64
}

func newKept(g *greedy, s *sample) *kept {
	undefined := func() []float64 { return slices.Repeat([]float64{math.NaN()}, g.width(s.encoding)) }
	k := &kept{
		sample: s, loop: g, has: make([]bool, g.count(s)),
		last: undefined(), sums: make([]float64, g.width(s.encoding)), greatest: undefined(), least: undefined(),
		leaving: make([]int32, s.size()), entering: make([]int32, s.size()), components: make([]int32, s.size()),
		scratch: make([]float64, g.width(s.encoding)+len(g.Summaries)),
	}
	for i := range k.components {
		k.components[i] = int32(i)
	}
	return k
}

// row returns an item's inputs and the wanted summaries, in memory that the next call reuses.
func (k *kept) row(item int32, wanted []int) []float64 {
	x := k.loop.appendItem(k.scratch[:0], k.sample, int(item))
	for _, i := range wanted {
		s := k.loop.Summaries[i]
		k.scratch[len(x)+i] = summaryKinds[s.Kind].value(k, item, x, s.Of[0], s.Of[1])
	}
	return k.scratch
}

func (k *kept) add(item int32) {
	k.last = k.loop.appendItem(k.last[:0], k.sample, int(item))
	if k.items == nil {
		copy(k.greatest, k.last)
		copy(k.least, k.last)
	}
	for i, v := range k.last {
		k.sums[i], k.greatest[i], k.least[i] = k.sums[i]+v, max(k.greatest[i], v), min(k.least[i], v)
	}
	k.has[item], k.items = true, append(k.items, item)
	if k.loop.OfEdges {
		k.addEdge(k.edge(int(item)))
		return
	}
	k.rows = append(k.rows, k.last...)
	adjacent := k.linked(bothWays)
	for i, end := adjacent.leaving(item); i < end; i++ {
		if to := adjacent.arcs[i].to; k.leaving[to] != item+1 { // which counts a neighbour once, however many edges lead to it
			k.leaving[to] = item + 1
			k.entering[to]++
		}
	}
}

func (k *kept) addEdge(e arc) {
	k.leaving[e.from]++
	k.entering[e.to]++
	k.components[k.component(e.from)] = k.component(e.to)
	if k.loop.Twins {
		if twin, _ := k.twinOf(e.edge); twin != none {
			k.has[twin] = true
		}
	}
}

func (k *kept) component(node int32) int32 {
	for k.components[node] != node {
		k.components[node] = k.components[k.components[node]]
		node = k.components[node]
	}
	return node
}

// nearest returns the least distance to a kept node, or NaN if there is none.
func (k *kept) nearest(distance func(inputs []float64) float64) float64 {
	least := math.NaN()
	for at := 0; at < len(k.rows); at += len(k.last) {
		if d := distance(k.rows[at:]); !(d >= least) {
			least = d
		}
	}
	return least
}
