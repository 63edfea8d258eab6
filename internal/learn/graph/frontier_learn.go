package graph

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// singleInputs returns the simplest keys: each input that varies, and its negative.
func singleInputs(varying []int) (keys []*regress.Function) {
	for _, sign := range []float64{1, -1} {
		for _, i := range varying {
			keys = append(keys, new(regress.Function{}.Plus(sign, i)))
		}
	}
	return keys
}

// maxStarts is how many ways to choose the links and roots are searched further, and maxRefined how many frontiers of
// each memory are given tie-breaks.
const maxStarts, maxRefined = 12, 3

// simpleFrontiers tries the frontiers whose key and tie-break are single inputs, and offers the best.
func (s *selection) simpleFrontiers() {
	if s.Kind == graphfile.OfGraph || s.Kind != graphfile.Parents && !s.judge.whole {
		return
	}
	keys := singleInputs(s.varyingOnArcs)
	var plain []*frontier
	for _, start := range s.frontierStarts() {
		for _, start.Memory = range memories {
			for _, start.Key = range s.simpleKeys(start.Memory) {
				plain = append(plain, new(start))
			}
		}
	}
	// Where every training graph is connected, the textbook decides: a depth-first search restarts, and no other does.
	plain = sortedBy(plain, func(f *frontier) float64 { return indicator(f.Memory != newest || f.Sources.Rule != noNode) })
	var refined []*frontier
	// The right frontier may score badly until it has its tie-break, above all if its key is the same for every arc.
	taken := make(map[memory]int)
	for _, f := range bestOf(s, plain, s.glimpse, len(plain)) {
		if taken[f.Memory]++; taken[f.Memory] <= maxRefined || len(usesOf(f.Key)) == 0 {
			refined = append(refined, bestOf(s, f.withTies(keys), s.glimpse, 1)...)
		}
	}
	for _, f := range bestOf(s, bestOf(s, refined, s.glimpse, 2*maxRefined), s.review, 1) {
		s.offer(bestOf(s, f.withTies(keys), s.review, 1)[0]) // ties may be too rare to show in a glimpse
	}
}

// simpleKeys returns the keys to try with a memory, the likeliest first.
func (s *selection) simpleKeys(m memory) []*regress.Function {
	switch m {
	case pathSum:
		return slices.Insert(singleInputs(s.varyingOnArcs), 0, new(regress.Constant(1)))
	case oldest, newest:
		// The key compares one parent's offers, so the parent's inputs are no use. Having none comes last, since a feature
		// still holds if the nodes are listed in another order.
		ofParent := func(i int) bool { return i >= len(s.edges) && i < len(s.edges)+len(s.nodes) }
		return append(singleInputs(slices.DeleteFunc(slices.Clone(s.varyingOnArcs), ofParent)), nil)
	}
	return singleInputs(s.varyingOnArcs)
}

// withTies returns f with no tie-break, and then with each in turn.
func (f frontier) withTies(keys []*regress.Function) []*frontier {
	f.Tie, f.TieRule = nil, ""
	list := []*frontier{new(f)}
	byStep := f.Memory == oldest || f.Memory == newest
	if byStep && f.Key != nil { // the key is the tie-break
		return list
	}
	for _, key := range keys {
		if f.Tie = key; !byStep {
			list = append(list, new(f))
		}
	}
	f.Tie = nil
	for _, f.TieRule = range tieRules {
		list = append(list, new(f))
	}
	return list
}

// frontierStarts returns the choices of links and roots that the answers do not rule out.
func (s *selection) frontierStarts() (starts []frontier) {
	orders := []*regress.Function{new(regress.Function)}
	if s.Kind == graphfile.Parents {
		orders = slices.Concat(singleInputs(s.varyingOnNodes), orders)
	}
	add := func(f frontier) {
		if f.Memory, f.Twins = oldest, s.twinsAgree(); s.Kind != graphfile.Parents || s.effort.spend() && s.rootsAgree(&f) {
			starts = append(starts, f)
		}
	}
	for _, restart := range slices.Concat([]*regress.Function{nil}, orders) {
		for _, links := range s.linkings {
			if restart != nil {
				add(frontier{Links: links, Sources: marker{Rule: noNode}, Restart: restart})
			}
			for _, sources := range s.markers {
				add(frontier{Links: links, Sources: sources, Restart: restart})
			}
		}
	}
	if s.Kind == graphfile.Parents { // it may take many graphs to show a second root
		starts = sortedBy(starts, func(f frontier) float64 { return float64(s.wrongRoots(&f, s.review)) })
	}
	starts = starts[:min(len(starts), maxStarts)]
	if s.Kind == graphfile.OfNodes {
		for _, f := range starts {
			f.Depths = true
			starts = append(starts, f)
		}
	}
	return starts
}

// rootsAgree reports whether f has the true parents' roots, and arcs from those parents, in nearly every graph. Neither
// depends on the priority, so this rules out most structures at once.
func (s *selection) rootsAgree(f *frontier) bool {
	return 4*s.wrongRoots(f, s.glimpse) <= len(s.glimpse)
}

func (s *selection) wrongRoots(f *frontier, samples []*sample) (wrong int) {
	for _, g := range samples {
		via := g.treeArcs(g.linked(f.Links))
		for node, parent := range f.answer(context.Background(), g) {
			if isRoot := g.Answers[node] == float64(node); isRoot != (parent == float64(node)) || !isRoot && via[node] == none {
				wrong++
				break
			}
		}
	}
	return wrong
}

// treeArcs returns the arc from each node's true parent, or none.
func (s *sample) treeArcs(a *adjacency) []int32 {
	via := slices.Repeat([]int32{none}, s.size())
	for i, arc := range a.arcs {
		if arc.from != arc.to && s.Answers[arc.to] == float64(arc.from) {
			via[arc.to] = int32(i)
		}
	}
	return via
}

// frontiers returns a hypothesis for each memory, whose key is to be learned from parents.
func (s *selection) frontiers() (list []hypothesis) {
	if s.Kind != graphfile.Parents {
		return nil
	}
	starts := s.frontierStarts()
	for i, start := range starts {
		if slices.ContainsFunc(starts[:i], func(f frontier) bool { return f.Links == start.Links }) {
			continue // it has the same roots
		}
		for _, start.Memory = range memories {
			f := start
			list = append(list, hypothesis{
				problem: func(_ regress.Link, items int) *regress.Problem { return s.treeRanking(f.Links, f.Memory, items) },
				with: func(key regress.Function) network {
					keyed := f
					keyed.Key = &key
					return &keyed
				},
			})
		}
	}
	return list
}

// treeRanking returns the problem of finding a key under which, at each node, the offer of the true parent would have
// won over every other.
func (s *selection) treeRanking(links linking, m memory, items int) *regress.Problem {
	p, graphs, firsts := s.arcProblem(links, 2*items) // an inequality tells less than an equation
	contests := ranking{worst: m == pathWorst}
	for i, g := range graphs {
		adjacent := g.linked(links)
		via := g.treeArcs(adjacent)
		pathTo := func(node int32) (path []int) {
			for ; via[node] != none && len(path) < min(g.size(), maxPathArcs); node = adjacent.arcs[via[node]].from {
				path = append(path, firsts[i]+int(via[node]))
			}
			slices.Reverse(path)
			return path
		}
		for j, a := range adjacent.arcs[:min(len(adjacent.arcs), 2*items)] {
			if via[a.to] == none || g.Answers[a.to] == float64(a.from) || via[a.from] == none && !adjacent.hasChild(via, a.from) {
				continue // no tree enters a.to, or a is in the tree or as good as, or a.from may never be visited
			}
			if right, wrong := pathTo(a.to), append(pathTo(a.from), firsts[i]+j); max(len(right), len(wrong)) < maxPathArcs {
				contests.addOffers(m, right, wrong)
			}
		}
	}
	return contests.pose(p)
}

// maxPathArcs bounds the paths that are compared, so that the time to learn does not grow with the graphs.
const maxPathArcs = 64

func (a *adjacency) hasChild(via []int32, node int32) bool {
	first, end := a.leaving(node)
	return slices.ContainsFunc(a.arcs[first:end], func(out arc) bool { return via[out.to] >= first && via[out.to] < end })
}

// addOffers adds what follows from a node's being reached by the right path, and not by the wrong one.
func (r *ranking) addOffers(m memory, right, wrong []int) {
	shared := 0
	for shared < min(len(right), len(wrong)) && right[shared] == wrong[shared] {
		shared++
	}
	switch descends := shared == len(right); {
	case m == pathSum: // if the wrong path passes through the node, this asks that its cycle cost something
		r.add(right[shared:], wrong[shared:])
	case descends:
	case m == pathWorst:
		r.add(right, wrong)
	case m == arcAlone:
		r.add(right[len(right)-1:], wrong[len(wrong)-1:])
	case m == oldest && len(right) == len(wrong), m == newest && len(wrong) == shared+1: // it was settled where they part
		r.add(right[shared:shared+1], wrong[shared:shared+1])
	}
}
