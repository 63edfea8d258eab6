package graphtask

import (
	"container/heap"
	"math"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/format/graphfile"
)

// Paths are the questions on the best path from a source to each node, where an edge's cost is a hidden function of
// its features and of its nodes'. The learners were designed on the first three, and corrected once after a run
// on the next three. The last three only measure them.
var Paths = []Task{
	pathTask("hilly-roads", "The shortest path, where a road costs length × (1 + slope)", shortest,
		[]feature{source, idle}, []feature{uniform("length", 0.1, 1), uniform("slope", 0, 1), uniform("age", 0, 50)},
		func(edge, _, _ []float64) float64 { return edge[0] * (1 + edge[1]) }),
	pathTask("pipes", "The widest path, where a pipe's capacity depends on its bore and length, and on a pump", widest,
		[]feature{source, uniform("pump", 0, 2), idle}, []feature{uniform("length", 1, 5), uniform("bore", 0.5, 1.5)},
		func(edge, from, _ []float64) float64 {
			return edge[1] * edge[1] * math.Tanh((1+from[1])/math.Sqrt(edge[0]))
		}),
	pathTask("convoy", "The safest path, where both roads and towns are dangerous", safest,
		[]feature{source, idle, uniform("unrest", 0, 1)}, []feature{uniform("hazard", 0, 0.3), uniform("length", 0.1, 1)},
		func(edge, _, to []float64) float64 { return math.Exp(-edge[0]*edge[1]) * (1 - 0.1*to[2]*to[2]) }),
	pathTask("commute", "The quickest path, where traffic slows a road and some junctions have lights", shortest,
		[]feature{source, whole("lights", 0, 1), uniform("wait", 0.2, 1), idle},
		[]feature{uniform("traffic", 0, 1), uniform("length", 0.5, 3), whole("speed", 1, 4)},
		func(edge, _, to []float64) float64 { return edge[1]/edge[2]*(1+0.8*math.Pow(edge[0], 4)) + to[1]*to[2] }),
	pathTask("hike", "The quickest path, where pace falls with the gradient and in mud", shortest,
		[]feature{source, idle, uniform("height", 0, 0.3)}, []feature{uniform("length", 0.5, 2), uniform("mud", 0, 1)},
		func(edge, from, to []float64) float64 {
			return edge[0] * math.Exp(2*math.Abs((to[2]-from[2])/edge[0]+0.05)) * (1 + 0.5*edge[1])
		}),
	pathTask("exposure", "The path whose worst stretch is least exposed to wind and cold", mildest,
		[]feature{source, uniform("shelter", 0, 1), idle}, []feature{uniform("wind", 0, 3), uniform("width", 1, 2), uniform("cold", 1, 2)},
		func(edge, from, to []float64) float64 { return math.Hypot(edge[0], edge[2]) / (1 + (from[1]+to[1])/2) }),
	pathTask("ferries", "The quickest path, by road or ferry, with waits between timetables", shortest,
		[]feature{source, idle, uniform("phase", 0, 1)}, []feature{uniform("swell", 0, 1), uniform("length", 0.2, 2)},
		func(edge, from, to []float64) float64 {
			return min(2*edge[1], 1+0.5*edge[1]*edge[0]) + 0.3*math.Abs(math.Sin(math.Pi*(to[2]-from[2])))
		}),
	pathTask("radio", "The widest path, where a link carries what Shannon's law allows", widest,
		[]feature{source, uniform("power", 0.5, 3), idle}, []feature{uniform("length", 0.2, 2), uniform("age", 0, 9), uniform("band", 1, 2)},
		func(edge, from, _ []float64) float64 { return edge[2] * math.Log2(1+from[1]/(0.2+edge[0]*edge[0])) }),
	pathTask("relay", "The safest path, where long links to busy nodes lose packets", safest,
		[]feature{source, uniform("load", 0, 1), idle}, []feature{uniform("quality", 0, 1), uniform("length", 0.2, 1.5)},
		func(edge, _, to []float64) float64 { return 1 - 0.15/(1+math.Exp(-4*(to[1]*edge[1]-edge[0]))) }),
}

// A measure says how good a path is.
type measure struct {
	start  float64 // the value of the empty path
	join   func(path, edge float64) float64
	better func(a, b float64) bool
}

func less(a, b float64) bool { return a < b }
func more(a, b float64) bool { return a > b }

var (
	shortest = measure{0, func(path, edge float64) float64 { return path + edge }, less}
	safest   = measure{1, func(path, edge float64) float64 { return path * edge }, more}
	widest   = measure{10, math.Min, more}
	mildest  = measure{0, math.Max, less}
)

// A cost is a function of the features of an edge and of its two nodes.
type cost func(edge, from, to []float64) float64

func firstFeature(edge, _, _ []float64) float64 { return edge[0] }

func pathTask(name, question string, m measure, nodes, edges []feature, c cost) Task {
	return Task{
		Name: name, Question: question, kind: graphfile.OfNodes, nodes: nodes, edges: edges, links: streets,
		answer: func(g graphfile.Graph) []float64 {
			values, _ := dijkstra(g, m, c)
			return rounded(values)
		},
	}
}

// A label is the value of some path to a node.
type label struct {
	node  int
	value float64
}

// labels is a [heap.Interface], with the best label first.
type labels struct {
	list   []label
	better func(a, b float64) bool
}

func (l *labels) Len() int           { return len(l.list) }
func (l *labels) Less(i, j int) bool { return l.better(l.list[i].value, l.list[j].value) }
func (l *labels) Swap(i, j int)      { l.list[i], l.list[j] = l.list[j], l.list[i] }
func (l *labels) Push(x any)         { l.list = append(l.list, x.(label)) }

func (l *labels) Pop() any {
	last := l.list[len(l.list)-1]
	l.list = l.list[:len(l.list)-1]
	return last
}

// dijkstra returns the value of the best path to each node from the source, or NaN, and each node's parent on it.
func dijkstra(g graphfile.Graph, m measure, c cost) (values, parents []float64) {
	values, parents = slices.Repeat([]float64{math.NaN()}, len(g.Objects)), ownParents(g)
	out, open := leaving(g), &labels{[]label{{marked(g, 0), m.start}}, m.better}
	for values[marked(g, 0)] = m.start; open.Len() > 0; {
		from := heap.Pop(open).(label)
		if from.value != values[from.node] {
			continue
		}
		for _, edge := range out[from.node] {
			to := int(edge[1])
			v := m.join(from.value, c(edge[graphfile.Ends:], g.Objects[from.node], g.Objects[to]))
			if math.IsNaN(values[to]) || m.better(v, values[to]) {
				values[to], parents[to] = v, float64(from.node)
				heap.Push(open, label{to, v})
			}
		}
	}
	return values, parents
}

func ownParents(g graphfile.Graph) []float64 {
	parents := make([]float64, len(g.Objects))
	for i := range parents {
		parents[i] = float64(i)
	}
	return parents
}

// rounded keeps 7 significant digits, which hides how processors differ in the last of 16.
func rounded(values []float64) []float64 {
	for i, v := range values {
		values[i], _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 7, 64), 64) // what was just formatted parses
	}
	return values
}
