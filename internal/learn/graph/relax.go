package graph

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// A relaxation is the loop of Bellman and Ford: each node takes the best of its neighbours' values, joined with the
// cost of the arc between them, until nothing changes.
type relaxation struct {
	Links   linking `json:"links"`
	Sources marker  `json:"sources"`
	Join    join    `json:"join"`
	Most    bool    `json:"most,omitempty"` // the greatest value wins, and not the least

	// Monotone says that no arc makes a path better. A cost that would is taken to leave the path as it is.
	Monotone bool `json:"monotone,omitempty"`

	// Start is a source's answer, or nil for null. Paths begin with it too, unless they are Unbounded: then they begin
	// with the value of the empty path.
	Start     *regress.Function `json:"start"`
	Unbounded bool              `json:"unbounded,omitempty"`

	Cost      *regress.Function `json:"cost"`      // nil if arcs pass values on unchanged
	Unreached *float64          `json:"unreached"` // the answer where no path leads, or nil for null

	// For a graph's one answer, Goals picks the nodes, and Pool makes one value of theirs.
	Goals *marker `json:"goals,omitempty"`
	Pool  pool    `json:"pool,omitempty"`
}

// A join is how an arc's cost extends a path.
type join string

const (
	sum        join = "sum"
	product    join = "product"
	bottleneck join = "bottleneck" // a path is as good as its worst arc
)

type pool string

const (
	best  pool = "best"
	worst pool = "worst"
	total pool = "total"
)

// The loop works on keys, of which the least wins. A key is a value times sign, and +Inf where no path leads.

func (r *relaxation) sign() float64 { return 1 - 2*indicator(r.Most) }

// emptyKey returns the key of the empty path.
func (r *relaxation) emptyKey() float64 {
	switch r.Join {
	case product:
		return r.sign()
	case bottleneck:
		return math.Inf(-1)
	}
	return 0
}

// extend returns the key of a path with one more arc.
func (r *relaxation) extend(key, cost float64) float64 {
	var next float64
	switch r.Join {
	case sum:
		next = key + r.sign()*cost
	case product:
		next = key * max(cost, 0)
	default:
		next = max(key, r.sign()*cost)
	}
	if r.Monotone && next < key {
		return key
	}
	return next
}

// paths are the best paths that were found.
type paths struct {
	*adjacency
	keys []float64
	via  []int32 // the arc by which each node is reached, or none
}

// run relaxes arcs of the given costs, or of none. Sources begin with the given values, or with none.
func (r *relaxation) run(s *sample, starts, costs []float64) paths {
	p := paths{s.linked(r.Links), slices.Repeat([]float64{math.Inf(1)}, s.size()), slices.Repeat([]int32{none}, s.size())}
	for node := range p.keys {
		if r.Sources.picks(s, node) {
			if p.keys[node] = r.emptyKey(); starts != nil {
				p.keys[node] = r.sign() * starts[node]
			}
		}
	}
	relax := func(node int32, improved func(node int32)) {
		for i, end := p.leaving(node); i < end; i++ {
			key := p.keys[node]
			if costs != nil {
				key = r.extend(key, costs[i])
			}
			if to := p.arcs[i].to; key < p.keys[to] {
				p.keys[to], p.via[to] = key, i
				improved(to)
			}
		}
	}
	if r.Monotone {
		p.bestFirst(relax)
	} else {
		p.inRounds(relax)
	}
	return p
}

// bestFirst relaxes each node's arcs once, in Dijkstra's order, which suffices if no arc makes a path better.
func (p *paths) bestFirst(relax func(node int32, improved func(int32))) {
	var q queue
	push := func(node int32) { q.push(offer{priority: p.keys[node], node: node}) }
	for node, key := range p.keys {
		if key < math.Inf(1) {
			push(int32(node))
		}
	}
	for len(q) > 0 {
		if o := q.pop(); o.priority == p.keys[o.node] {
			relax(o.node, push)
		}
	}
}

// maxRounds ends the loop where a cycle makes paths better without end.
const maxRounds = 1000

// inRounds relaxes the arcs of the nodes that changed in the round before. The first round is in topological order, so
// it is the only one in a graph without cycles.
func (p *paths) inRounds(relax func(node int32, improved func(int32))) {
	round, _ := p.topologicalOrder()
	waiting := slices.Repeat([]bool{true}, len(round))
	var next []int32
	wait := func(node int32) {
		if !waiting[node] {
			waiting[node], next = true, append(next, node)
		}
	}
	for left := min(p.nodes(), maxRounds); left > 0 && len(round) > 0; left-- {
		for _, node := range round {
			if waiting[node] = false; p.keys[node] < math.Inf(1) {
				relax(node, wait)
			}
		}
		round, next = next, round[:0]
	}
}

// topologicalOrder returns all nodes by Kahn's algorithm, and last any that lie on or behind a cycle.
func (a *adjacency) topologicalOrder() (order []int32, acyclic bool) {
	entering := make([]int32, a.nodes())
	for _, arc := range a.arcs {
		entering[arc.to]++
	}
	appendIf := func(wanted func(count int32) bool) {
		for node, count := range entering {
			if wanted(count) {
				order = append(order, int32(node))
			}
		}
	}
	appendIf(func(count int32) bool { return count == 0 })
	for done := 0; done < len(order); done++ {
		for i, end := a.leaving(order[done]); i < end; i++ {
			if entering[a.arcs[i].to]--; entering[a.arcs[i].to] == 0 {
				order = append(order, a.arcs[i].to)
			}
		}
	}
	acyclic = len(order) == a.nodes()
	appendIf(func(count int32) bool { return count > 0 })
	return order, acyclic
}

// pooled returns the goals whose values add up to the graph's answer. There are none if no path reaches one.
func (r *relaxation) pooled(s *sample, p paths) (goals []int32) {
	for node, key := range p.keys {
		if r.Goals.picks(s, node) && !math.IsInf(key, 0) {
			goals = append(goals, int32(node))
		}
	}
	byKey := func(a, b int32) int { return cmp.Compare(p.keys[a], p.keys[b]) }
	switch {
	case goals == nil || r.Pool == total:
		return goals
	case r.Pool == worst:
		return []int32{slices.MaxFunc(goals, byKey)}
	}
	return []int32{slices.MinFunc(goals, byKey)}
}

func (r *relaxation) answer(_ context.Context, s *sample) []float64 {
	var own, starts, costs []float64
	if r.Start != nil {
		own = s.onNodes(r.Start)
	}
	if !r.Unbounded {
		starts = own
	}
	if r.Cost != nil {
		costs = s.onArcs(r.Cost, s.linked(r.Links).arcs)
	}
	p, unreached := r.run(s, starts, costs), orNull(r.Unreached)
	switch s.Kind {
	case graphfile.Parents:
		return parentsOf(p.adjacency, p.via)
	case graphfile.OfGraph:
		goals, answer := r.pooled(s, p), 0.0
		if goals == nil {
			return []float64{unreached}
		}
		for _, goal := range goals {
			answer += r.sign() * p.keys[goal]
		}
		return []float64{answer}
	}
	answers := p.keys
	for node, key := range p.keys {
		switch {
		case math.IsInf(key, 1):
			answers[node] = unreached
		case p.via[node] != none || !r.Sources.picks(s, node):
			answers[node] = r.sign() * key
		case own != nil:
			answers[node] = own[node]
		default:
			answers[node] = math.NaN()
		}
	}
	return answers
}

// parentsOf returns the node that each is reached from, or else itself.
func parentsOf(a *adjacency, via []int32) []float64 {
	parents := make([]float64, len(via))
	for node, i := range via {
		if parents[node] = float64(node); i != none {
			parents[node] = float64(a.arcs[i].from)
		}
	}
	return parents
}

func (r *relaxation) functions() []*regress.Function { return []*regress.Function{r.Start, r.Cost} }

func (r *relaxation) linking() linking { return r.Links }

func (r *relaxation) record(u *usage) {
	r.Sources.record(u)
	if r.Goals != nil {
		r.Goals.record(u)
	}
	u.nodeInputs(usesOf(r.Start)...)
	u.arcInputs(usesOf(r.Cost)...)
}

func (r *relaxation) check(e *encoding) error {
	if !slices.Contains([]join{sum, product, bottleneck}, r.Join) || e.Kind == graphfile.OfEdges || (r.Goals != nil) != (e.Kind == graphfile.OfGraph) {
		return errStructure
	}
	if r.Goals != nil {
		if err := r.Goals.check(e); err != nil {
			return err
		}
	}
	return errors.Join(r.Links.check(), r.Sources.check(e), checkFunction(r.Start, len(e.nodes)), checkFunction(r.Cost, e.arcWidth()))
}

func (r *relaxation) describe(e *encoding) string {
	if r.Cost == nil {
		return r.describeSpread(e)
	}
	words := map[join][2][2]string{
		sum:        {{"shortest paths", "an edge costs about"}, {"longest paths", "an edge adds about"}},
		product:    {{"paths of least product", "an edge's factor is about"}, {"safest paths (those of greatest product)", "an edge's factor is about"}},
		bottleneck: {{"minimax paths (those whose dearest edge is cheapest)", "an edge costs about"}, {"widest paths", "an edge's width is about"}},
	}[r.Join][int(indicator(r.Most))]
	text := words[0] + " from " + r.Sources.phrase(e)
	if r.Goals != nil {
		text += " to " + map[pool]string{best: r.Goals.phrase(e), worst: "the node whose best path is the worst", total: "all nodes, added up"}[r.Pool]
	}
	text += r.Links.phrase() + ", where " + words[1] + " " + r.Cost.Text(e.arcNames())
	if len(usesOf(r.Start)) > 0 {
		text += ", and a path begins with " + r.Start.Text(e.nodeNames())
	}
	return text
}

// describeSpread describes a relaxation whose arcs have no cost.
func (r *relaxation) describeSpread(e *encoding) string {
	if len(usesOf(r.Start)) == 0 {
		return "whether each node can be reached from " + r.Sources.phrase(e) + r.Links.phrase()
	}
	return "the " + map[bool]string{false: "least", true: "greatest"}[r.Most] + " " + r.Start.Text(e.nodeNames()) +
		" at " + r.Sources.phrase(e) + " from which a path leads to it" + r.Links.phrase()
}
