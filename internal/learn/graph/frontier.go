package graph

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// A frontier is the loop of priority-first search: each visited node offers its neighbours a way in, and the offer of
// least priority is taken next.
type frontier struct {
	Links   linking `json:"links"`
	Sources marker  `json:"sources"`

	// Restart, unless nil, orders the nodes as further roots, for when the offers run out.
	Restart *regress.Function `json:"restart"`

	Memory memory            `json:"memory"`
	Key    *regress.Function `json:"key"` // of an arc; nil is 0

	// Offers of equal priority go by Tie, or else by TieRule, then by the index of their node, and then by age.
	Tie     *regress.Function `json:"tie"`
	TieRule tieRule           `json:"tieRule,omitempty"`

	Twins bool `json:"twins,omitempty"` // the reverse of an edge in the tree counts as in it too

	// Depths says that a node's answer is its depth in the tree, and not its place in the order of visits.
	Depths bool `json:"depths,omitempty"`
}

// A memory is what an offer's priority keeps of the search so far.
type memory string

const (
	oldest    memory = "oldest" // the step at which the parent was visited; the key breaks ties
	newest    memory = "newest" // the same, negated
	pathSum   memory = "sum"    // the parent's priority plus the key
	arcAlone  memory = "arc"    // the key alone
	pathWorst memory = "worst"  // the greater of the parent's priority and the key
)

var memories = []memory{oldest, newest, pathSum, arcAlone, pathWorst}

type tieRule string

const (
	byEdge   tieRule = "edge"   // the edge that is listed first
	byParent tieRule = "parent" // the parent of least index
	byAge    tieRule = "age"    // the parent that was visited first
)

var tieRules = []tieRule{byEdge, byParent, byAge}

// A search is one run of a frontier.
type search struct {
	*frontier
	*adjacency
	keys, ties []float64 // of the arcs, or nil

	queue   queue
	offers  []offer // the best that each node has had
	visited []bool
	order   []int32 // of the visits
}

func (f *frontier) run(s *sample) *search {
	r := &search{frontier: f, adjacency: s.linked(f.Links), visited: make([]bool, s.size())}
	if f.Key != nil {
		r.keys = s.onArcs(f.Key, r.arcs)
	}
	if f.Tie != nil {
		r.ties = s.onArcs(f.Tie, r.arcs)
	}
	r.offers = slices.Repeat([]offer{{priority: math.Inf(1), arc: none}}, s.size())
	for node := range s.size() {
		if f.Sources.picks(s, node) {
			r.root(int32(node))
		}
	}
	r.grow()
	if f.Restart != nil {
		for _, node := range sortedIndexes(s.onNodes(f.Restart)) {
			if !r.visited[node] {
				r.root(node)
				r.grow()
			}
		}
	}
	return r
}

func (r *search) root(node int32) {
	r.offers[node] = offer{priority: math.Inf(-1), node: node, arc: none}
	r.queue.push(r.offers[node])
}

func (r *search) grow() {
	for len(r.queue) > 0 {
		node := r.queue.pop().node
		if r.visited[node] {
			continue
		}
		r.visited[node], r.order = true, append(r.order, node)
		for i, end := r.leaving(node); i < end; i++ {
			if to := r.arcs[i].to; !r.visited[to] {
				if o := r.offerOf(i); o.before(&r.offers[to]) {
					r.offers[to] = o
					r.queue.push(o)
				}
			}
		}
	}
}

// offerOf returns the offer that the node just visited makes along an arc.
func (r *search) offerOf(i int32) offer {
	a, step := r.arcs[i], float64(len(r.order))
	o, parent := offer{node: a.to, arc: i}, r.offers[a.from]
	if r.keys != nil {
		o.priority = r.keys[i]
	}
	switch {
	case r.ties != nil:
		o.tie = r.ties[i]
	case r.TieRule == byEdge:
		o.tie = float64(a.edge)
	case r.TieRule == byParent:
		o.tie = float64(a.from)
	case r.TieRule == byAge:
		o.tie = step
	}
	switch r.Memory {
	case oldest, newest:
		if r.keys != nil {
			o.tie = o.priority
		}
		o.priority = step * (1 - 2*indicator(r.Memory == newest))
	case pathSum:
		if parent.arc != none {
			o.priority += parent.priority
		}
	case pathWorst:
		o.priority = max(o.priority, parent.priority)
	}
	return o
}

func (f *frontier) answer(_ context.Context, s *sample) []float64 {
	r := f.run(s)
	via := mapSlice(r.offers, func(o offer) int32 { return o.arc })
	switch s.Kind {
	case graphfile.Parents:
		return parentsOf(r.adjacency, via)
	case graphfile.OfEdges: // whether each is in the tree
		flags := make([]float64, s.edgeCount())
		for _, i := range via {
			if i != none {
				flags[r.arcs[i].edge] = 1
				if twin, _ := s.twinOf(r.arcs[i].edge); f.Twins && twin != none {
					flags[twin] = 1
				}
			}
		}
		return flags
	}
	answers := slices.Repeat([]float64{math.NaN()}, s.size())
	for step, node := range r.order {
		switch {
		case !f.Depths:
			answers[node] = float64(step)
		case via[node] == none:
			answers[node] = 0
		default:
			answers[node] = answers[r.arcs[via[node]].from] + 1
		}
	}
	return answers
}

func (f *frontier) functions() []*regress.Function {
	return []*regress.Function{f.Restart, f.Key, f.Tie}
}

func (f *frontier) linking() linking { return f.Links }

func (f *frontier) record(u *usage) {
	f.Sources.record(u)
	u.nodeInputs(usesOf(f.Restart)...)
	u.arcInputs(slices.Concat(usesOf(f.Key), usesOf(f.Tie))...)
}

func (f *frontier) check(e *encoding) error {
	if !slices.Contains(memories, f.Memory) || e.Kind == graphfile.OfGraph || e.Kind == graphfile.OfEdges && f.Links == allPairs {
		return errStructure
	}
	return errors.Join(f.Links.check(), f.Sources.check(e), checkFunction(f.Restart, len(e.nodes)), checkFunction(f.Key, e.arcWidth()), checkFunction(f.Tie, e.arcWidth()))
}

func (f *frontier) describe(e *encoding) string {
	key := "their index"
	if f.TieRule == byEdge {
		key = "their edges' place in the list"
	}
	if f.Key != nil {
		key = f.Key.Text(e.arcNames())
	}
	words := map[memory][2]string{
		oldest:    {"a breadth-first search", ", which takes neighbours in order of "},
		newest:    {"a depth-first search", ", which takes neighbours in order of "},
		pathSum:   {"shortest paths", ", where an edge costs about "},
		arcAlone:  {"a spanning tree grown", ", always by the edge with the least "},
		pathWorst: {"minimax paths (those whose dearest edge is cheapest)", ", where an edge costs about "},
	}[f.Memory]
	if opposite, ok := map[memory][2]string{
		oldest:    {words[0], ", which takes neighbours in falling order of "},
		newest:    {words[0], ", which takes neighbours in falling order of "},
		arcAlone:  {words[0], ", always by the edge with the greatest "},
		pathWorst: {"widest paths", ", where an edge's width is about "},
	}[f.Memory]; ok && isNegative(f.Key) {
		words, key = opposite, new(f.Key.Negated()).Text(e.arcNames())
	}
	text := words[0] + " from " + f.describeRoots(e) + f.Links.phrase() + words[1] + key
	switch {
	case f.Memory == oldest || f.Memory == newest:
	case f.Tie != nil:
		text += ", and a tie goes to the edge with the least " + f.Tie.Text(e.arcNames())
	case f.TieRule != "":
		text += ", and a tie goes to " + map[tieRule]string{byEdge: "the edge listed first", byParent: "the parent listed first", byAge: "the parent visited first"}[f.TieRule]
	}
	if e.Kind == graphfile.OfNodes {
		return map[bool]string{false: "the order of visits in ", true: "the depth in "}[f.Depths] + text
	}
	return text
}

func (f *frontier) describeRoots(e *encoding) string {
	if f.Restart == nil {
		return f.Sources.phrase(e)
	}
	rest := "each node not yet visited, " + orderPhrase(f.Restart, e.nodeNames())
	if f.Sources.Rule == noNode {
		return rest
	}
	return f.Sources.phrase(e) + ", and then from " + rest
}

// isNegative reports whether f is a brief formula that reads better negated.
func isNegative(f *regress.Function) bool {
	return f != nil && f.IsBrief() && !slices.ContainsFunc(f.Terms, func(t regress.Term) bool { return t.Weight > 0 })
}

// orderPhrase says in what order a key puts things.
func orderPhrase(key *regress.Function, names []string) string {
	if len(usesOf(key)) == 0 {
		return "in the order listed"
	}
	if isNegative(key) {
		return "in falling order of " + new(key.Negated()).Text(names)
	}
	return "in order of " + key.Text(names)
}
