package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// relaxations returns a hypothesis for each structure of the loop that the answers do not rule out.
func (s *selection) relaxations() (list []hypothesis) {
	if s.Kind == graphfile.OfEdges {
		return nil
	}
	for _, links := range s.linkings {
		sources := slices.Clip(s.markers)
		if s.Kind == graphfile.OfNodes {
			sources = append(sources, marker{Rule: everyNode})
		}
		cyclic := slices.ContainsFunc(s.glimpse, func(g *sample) bool {
			_, acyclic := g.linked(links).topologicalOrder()
			return !acyclic
		})
		for _, from := range sources {
			for _, r := range s.structures(relaxation{Links: links, Sources: from}, cyclic) {
				if s.solved || !s.effort.spend() {
					return list
				}
				list = append(list, s.relaxationsLike(r)...)
			}
		}
	}
	return list
}

// structures returns r with each join and each winner that suits the kind of answer.
func (s *selection) structures(r relaxation, cyclic bool) (list []relaxation) {
	if s.Kind == graphfile.Parents { // a cost of either sign, and its logarithm, stand in for the other joins
		r.Join, r.Monotone = sum, cyclic
		return []relaxation{r}
	}
	for _, r.Join = range []join{sum, bottleneck, product} {
		for _, r.Most = range []bool{false, true} {
			r.Monotone = true
			list = append(list, r)
			// An edge that leads both ways is a cycle, so it cannot make a path better.
			if r.Monotone = false; r.Join != bottleneck && !s.symmetric && (r.Links == forward || r.Links == backward) {
				list = append(list, r)
			}
		}
	}
	return list
}

func (s *selection) relaxationsLike(r relaxation) (list []hypothesis) {
	switch s.Kind {
	case graphfile.OfNodes:
		return s.nodeHypothesis(r)
	case graphfile.OfGraph:
		for _, goals := range append(slices.Clip(s.markers), marker{Rule: lastNode}) {
			if r.Goals, r.Pool = &goals, best; goals != r.Sources {
				list = append(list, s.graphHypothesis(r))
			}
		}
		r.Goals, r.Pool = &marker{Rule: everyNode}, worst
		if list = append(list, s.graphHypothesis(r)); r.Join == sum {
			r.Pool = total
			list = append(list, s.graphHypothesis(r))
		}
	case graphfile.Parents:
		if s.rootsAgree(&frontier{Links: r.Links, Sources: r.Sources, Memory: oldest}) {
			list = append(list, hypothesis{
				problem: func(_ regress.Link, items int) *regress.Problem { return s.treeRanking(r.Links, pathSum, items) },
				with:    r.withCost,
			})
		}
	}
	return list
}

func (r relaxation) withCost(cost regress.Function) network {
	r.Cost = &cost
	return &r
}

// An origin is all that decides which nodes paths reach.
type origin struct {
	linking
	marker
}

// reached returns the nodes to which any path leads from a source.
func (r relaxation) reached(g *sample) []bool {
	from := origin{r.Links, r.Sources}
	if g.reached[from] == nil {
		r.Monotone = true
		g.reached[from] = mapSlice(r.run(g, nil, nil).keys, func(key float64) bool { return key < math.Inf(1) })
	}
	return g.reached[from]
}

// unreachedAnswer returns the commonest answer where no path leads, or nil for null.
func (s *selection) unreachedAnswer(missed func(g *sample) []float64) *float64 {
	var answers []float64
	for _, g := range s.train {
		if answers = append(answers, missed(g)...); len(answers) > glimpseRows {
			break
		}
	}
	return nullable(commonest(answers))
}

// nodeHypothesis returns the hypothesis that answers on nodes come from a relaxation like r, unless they rule it out.
//
// The true answers are a fixed point of the loop. So one round, started from them, must give them back, and nothing is
// unrolled: see [bag].
func (s *selection) nodeHypothesis(r relaxation) []hypothesis {
	r.Unbounded = r.Sources.Rule != everyNode && slices.ContainsFunc(s.glimpse, r.outdoesSources)
	starts, _, unexplained := s.bags(&r, screenItems)
	if unexplained > mostUnexplained {
		return nil
	}
	if len(starts.list) > 0 {
		start, _ := starts.problem(regress.Identity, r.sign(), s.effort).Formula()
		r.Start = &start
	}
	r.Unreached = s.unreachedAnswer(func(g *sample) (answers []float64) {
		for node, reached := range r.reached(g) {
			if !reached {
				answers = append(answers, g.Answers[node])
			}
		}
		return answers
	})
	if _, costs, _ := s.bags(&r, screenItems); len(costs.list) == 0 {
		s.offer(&r)
		return nil
	}
	links := regress.Links
	if r.Join == product { // the root of a factor near 1 is almost linear
		links = links[:len(links)-1]
	}
	return []hypothesis{{links: links, with: r.withCost, problem: func(link regress.Link, items int) *regress.Problem {
		_, costs, _ := s.bags(&r, items)
		return costs.problem(link, r.sign(), s.effort)
	}}}
}

// outdoesSources reports whether the sources' answers cannot be what paths begin with: they are null, or under a
// bottleneck, which never improves a path, another node has a better one.
func (r relaxation) outdoesSources(g *sample) bool {
	ofSources, ofOthers := math.Inf(1), math.Inf(1)
	for node, reached := range r.reached(g) {
		if key := r.sign() * g.Answers[node]; r.Sources.picks(g, node) {
			ofSources = min(ofSources, key)
		} else if reached {
			ofOthers = min(ofOthers, key)
		}
	}
	return math.IsNaN(ofSources) || r.Join == bottleneck && ofOthers < ofSources
}

// mostUnexplained is the greatest share of answers that no arc could have given, in a structure that is still tried.
// It leaves room for noise.
const mostUnexplained = 0.1

// A bag is the ways in which one answer could have come about, each with the value that its item would need for that.
// One of them is right, and the others would have given a worse answer. This is multiple-instance regression.
type bag struct {
	first   int // its first item; the others follow
	targets []float64
	weight  float64
}

type bags struct {
	list   []bag
	inputs []float64
	width  int
	pairs  [][2]int
	items  int
}

// A way is a source's own start, or an arc, with the value that it would need.
type way struct {
	arc
	target float64
}

func (b *bags) add(ways []way, weight float64, appendInputs func([]float64, arc) []float64) {
	b.list = append(b.list, bag{b.items, mapSlice(ways, func(w way) float64 { return w.target }), weight})
	for _, w := range ways {
		b.inputs, b.items = appendInputs(b.inputs, w.arc), b.items+1
	}
}

// bags collects about the given number of ways, into bags for the sources' starts and for the arcs' costs. It also
// returns the share of answers that neither could have given. While the start is unknown, arcs get every answer that
// they could have given.
func (s *selection) bags(r *relaxation, items int) (starts, costs *bags, unexplained float64) {
	starts, costs = &bags{width: len(s.nodes)}, &bags{width: s.arcWidth(), pairs: s.arcPairs()}
	var answers, lost float64
	for _, g := range s.train {
		var own []float64
		if r.Start != nil {
			own = g.onNodes(r.Start)
		}
		for _, group := range r.groups(g) {
			if starts.items+costs.items >= items {
				return starts, costs, lost / answers
			}
			answers++
			y := g.Answers[group.node]
			started := func(w way) bool { return own != nil && s.judge.isExact(own[w.to], y) }
			switch {
			case math.IsNaN(y):
				lost += indicator(group.sources == nil)
			case group.sources != nil && (r.Sources.Rule != everyNode || group.arcs == nil || slices.ContainsFunc(group.sources, started)):
				starts.add(group.sources, 1, func(row []float64, a arc) []float64 { return g.appendNode(row, int(a.to)) })
			case group.arcs == nil:
				lost++
			case r.Join == product: // the ratio of two small answers is mostly their rounding
				costs.add(group.arcs, min(math.Abs(y)/(1e4*s.judge.unit+math.SmallestNonzeroFloat64), 1), g.appendArc)
			default:
				costs.add(group.arcs, 1, g.appendArc)
			}
		}
	}
	return starts, costs, lost / max(answers, 1)
}

// A group is the nodes that got their answer in one step: a single node, or under a bottleneck all that have that
// answer, since it passes unchanged from one to the next.
type group struct {
	node          int // any of them
	sources, arcs []way
}

// groups returns the groups of the nodes that are reached, with the ways in which each could have got its answer.
func (r *relaxation) groups(g *sample) (groups []group) {
	reached, groupOf, byAnswer := r.reached(g), make([]int, g.size()), make(map[float64]int)
	keys := mapSlice(g.Answers, func(y float64) float64 { return r.sign() * y })
	for node, y := range g.Answers {
		if !reached[node] {
			continue
		}
		isSource := r.Sources.picks(g, node)
		if isSource && r.Unbounded {
			keys[node] = r.emptyKey()
		}
		at, ok := byAnswer[keys[node]]
		if !ok || r.Join != bottleneck {
			at, byAnswer[keys[node]], groups = len(groups), len(groups), append(groups, group{node: node})
		}
		if groupOf[node] = at; isSource {
			groups[at].sources = append(groups[at].sources, way{arc{to: int32(node)}, y})
		}
	}
	for _, a := range g.linked(r.Links).arcs {
		if !reached[a.from] || groupOf[a.from] == groupOf[a.to] || r.Monotone && keys[a.from] > keys[a.to] {
			continue
		}
		target := r.sign() * keys[a.to]
		switch r.Join {
		case sum:
			target -= r.sign() * keys[a.from]
		case product:
			target = keys[a.to] / keys[a.from]
		}
		if to := &groups[groupOf[a.to]]; !math.IsNaN(target+keys[a.from]) && !math.IsInf(target, 0) {
			to.arcs = append(to.arcs, way{a, target})
		}
	}
	return groups
}

// problem asks that in each bag the least of sign × (value − target) be zero.
func (b *bags) problem(link regress.Link, sign float64, e *effort) *regress.Problem {
	targets := make([]float64, 0, b.items)
	for _, bag := range b.list {
		for _, y := range bag.targets {
			target, ok := link.Invert(y)
			if !ok {
				target = math.NaN() // which no comparison below selects
			}
			targets = append(targets, target)
		}
	}
	p := &regress.Problem{Inputs: b.inputs, Width: b.width, Items: b.items, Pairs: b.pairs, Proceed: e.spend}
	p.Residuals = func(values []float64, r *regress.Residuals) {
		add := func(item int, weight float64) {
			r.Add(item, weight)
			r.End(weight * targets[item])
		}
		for _, bag := range b.list {
			end := bag.first + len(bag.targets)
			if values == nil { // any way may be the right one, so trust the bags that have few
				for item := bag.first; item < end; item++ {
					if !math.IsNaN(targets[item]) {
						add(item, bag.weight/float64(len(bag.targets)*len(bag.targets)))
					}
				}
				continue
			}
			nearest, least := none, math.Inf(1)
			for item := bag.first; item < end; item++ {
				slack := sign * (values[item] - targets[item])
				if slack < 0 {
					add(item, bag.weight)
				}
				if slack < least {
					nearest, least = item, slack
				}
			}
			if nearest != none && least >= 0 {
				add(nearest, bag.weight)
			}
		}
	}
	return p
}

// graphHypothesis returns the hypothesis that each graph's one answer comes from a relaxation like r. The loop is run in
// full, and the costs along the paths that it finds must make up the answer, as in Viterbi training.
func (s *selection) graphHypothesis(r relaxation) hypothesis {
	r.Unbounded = true
	r.Unreached = s.unreachedAnswer(func(g *sample) []float64 {
		for node, reached := range r.reached(g) {
			if reached && r.Goals.picks(g, node) {
				return nil
			}
		}
		return g.Answers
	})
	h := hypothesis{with: r.withCost}
	if r.Join == product { // the logarithms add up
		h.links = []regress.Link{regress.Exponential}
	}
	h.problem = func(link regress.Link, items int) *regress.Problem {
		// A graph has many arcs but only one answer, so it takes more of them to learn from.
		p, graphs, firsts := s.arcProblem(r.Links, 4*items)
		p.Residuals = func(values []float64, residuals *regress.Residuals) {
			if values == nil {
				values = slices.Repeat([]float64{r.sign()}, p.Items) // the paths of fewest arcs
			}
			costs := mapSlice(values, link.Apply)
			for i, g := range graphs {
				if target, ok := link.Invert(g.Answers[0]); ok && !math.IsNaN(target) {
					r.addPaths(residuals, g, costs, firsts[i], target)
				}
			}
		}
		return p
	}
	return h
}

// addPaths adds the residual of a graph, whose arcs are the items from first on.
func (r *relaxation) addPaths(residuals *regress.Residuals, g *sample, costs []float64, first int, target float64) {
	costs = costs[first:]
	p := r.run(g, nil, costs)
	goals := r.pooled(g, p)
	for _, node := range goals {
		var path []int32
		for ; p.via[node] != none && len(path) < g.size(); node = p.arcs[p.via[node]].from {
			path = append(path, p.via[node])
		}
		if r.Join == bottleneck && path != nil {
			path = []int32{slices.MaxFunc(path, func(a, b int32) int { return cmp.Compare(r.sign()*costs[a], r.sign()*costs[b]) })}
		}
		for _, i := range path {
			residuals.Add(first+int(i), 1)
		}
	}
	if goals != nil {
		residuals.End(target)
	}
}

// arcProblem returns a problem, still without residuals, whose items are the arcs of the first training graphs. It also
// returns those graphs, and the first item of each.
func (s *selection) arcProblem(links linking, items int) (p *regress.Problem, graphs []*sample, firsts []int) {
	p = &regress.Problem{Width: s.arcWidth(), Pairs: s.arcPairs(), Proceed: s.effort.spend}
	for _, g := range s.train {
		if p.Items >= items {
			break
		}
		graphs, firsts = append(graphs, g), append(firsts, p.Items)
		for _, a := range g.linked(links).arcs {
			p.Inputs, p.Items = g.appendArc(p.Inputs, a), p.Items+1
		}
	}
	return p, graphs, firsts
}
