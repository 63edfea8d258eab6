package graph

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// greedies returns the greedy loops that suit the answers, still without an order or a test.
func (s *selection) greedies() (list []greedy) {
	g, levels := greedy{OfEdges: s.Kind == graphfile.OfEdges}, s.judge.levels
	switch {
	case s.Kind == graphfile.OfGraph:
		list = []greedy{{}, {OfEdges: true, Twins: s.twoWay}}
	case s.Kind == graphfile.Parents:
		return []greedy{g}
	case len(levels) == 2:
		g.Twins = s.twinsAgree()
		for _, g.Flags = range []*[2]float64{{levels[0], levels[1]}, {levels[1], levels[0]}} {
			list = append(list, g)
		}
	case s.judge.whole && len(levels) > 2:
		g.First = levels[0]
		return []greedy{g}
	}
	for i, g := range list {
		inputs := s.varyingOnNodes
		if g.OfEdges {
			inputs = slices.DeleteFunc(slices.Clone(s.varyingOnArcs), func(i int) bool { return i >= len(s.edges) })
		}
		list[i].Summaries = summariesOf(g.OfEdges, inputs)
	}
	return list
}

// twinsAgree reports whether the answers are on undirected edges.
func (s *selection) twinsAgree() bool {
	if s.Kind != graphfile.OfEdges || !s.twoWay {
		return false
	}
	for _, g := range s.glimpse {
		for edge, y := range g.Answers {
			if twin, _ := g.twinOf(int32(edge)); twin != none && g.Answers[twin] != y {
				return false
			}
		}
	}
	return true
}

func (s *selection) varyingOnItems(g *greedy) []int {
	if g.OfEdges {
		return s.varyingOnArcs
	}
	return s.varyingOnNodes
}

// simpleGreedies tries the greedy loops whose order is a single input, and whose test is one comparison.
func (s *selection) simpleGreedies() {
	for _, g := range s.greedies() {
		var list []*greedy
		for _, order := range append(singleInputs(s.varyingOnItems(&g)), new(regress.Function)) {
			switch g.Order = *order; {
			case s.Kind == graphfile.OfGraph:
				list = append(list, s.totals(g)...)
			case g.Flags == nil:
				list = append(list, new(g))
			default:
				list = append(list, s.withComparison(g, s.glimpse))
			}
		}
		finalists := bestOf(s, list, s.glimpse, 3)
		if g.Flags != nil {
			finalists = mapSlice(finalists, func(g *greedy) *greedy { return s.withComparison(*g, s.review) })
		}
		for _, g := range bestOf(s, finalists, s.review, 1) {
			if s.offer(g); s.solved {
				return
			}
		}
	}
}

// totals returns g with each test that needs no threshold, and each input to add up.
func (s *selection) totals(g greedy) (list []*greedy) {
	worths := singleInputs(s.varyingOnItems(&g))
	worths = append(worths[:len(worths)/2], new(regress.Constant(1)))
	for i, summary := range g.Summaries {
		if summaryKinds[summary.Kind].absent != "" {
			g.Test = new(regress.Function{}.Plus(-1, g.width(s.encoding)+i))
			for _, g.Worth = range worths {
				list = append(list, new(g))
			}
		}
	}
	return list
}

// decisions are what a test would see and should decide, if all before it had been decided rightly.
type decisions struct {
	rows  [][]float64
	keeps []bool
}

// maxDecided bounds the decisions that are taken from one graph, since a summary may look at every item kept.
const maxDecided = 2000

// maxDecisions is about how many are taken from all graphs. They place a threshold to a thousandth of its range.
const maxDecisions = 5000

func (g *greedy) decisions(samples []*sample) (d decisions) {
	all := make([]int, len(g.Summaries))
	for i := range all {
		all[i] = i
	}
	for _, s := range samples {
		if len(d.rows) > maxDecisions {
			break
		}
		k, order := newKept(g, s), sortedIndexes(g.onItems(&g.Order, s))
		for _, item := range order[:min(len(order), maxDecided)] {
			if keep := s.Answers[item] == g.Flags[1]; !k.has[item] {
				if d.rows, d.keeps = append(d.rows, slices.Clone(k.row(item, all))), append(d.keeps, keep); keep {
					k.add(item)
				}
			}
		}
	}
	return d
}

// withComparison returns g with the test that makes the fewest wrong decisions, among those that compare a summary, or
// its sum with or difference from an input, with a threshold.
func (s *selection) withComparison(g greedy, samples []*sample) *greedy {
	if s.finished() {
		return &g
	}
	d, width, fewest := g.decisions(samples), g.width(s.encoding), math.MaxInt
	var keeps, drops []float64
	owns := slices.Concat([]*regress.Function{{}}, singleInputs(s.varyingOnItems(&g)))
	for i := range g.Summaries {
		if i%trialsPerStep == 0 && !s.effort.spend() || fewest == 0 {
			break
		}
		for _, own := range owns {
			f := own.Plus(-1, width+i)
			keeps, drops = keeps[:0], drops[:0]
			var undecided [2]int // by the right decision
			for j, row := range d.rows {
				switch v := f.At(row); {
				case math.IsNaN(v):
					undecided[int(indicator(d.keeps[j]))]++
				case d.keeps[j]:
					keeps = append(keeps, v)
				default:
					drops = append(drops, v)
				}
			}
			slices.Sort(keeps)
			slices.Sort(drops)
			for _, sign := range []float64{1, -1} {
				if threshold, wrong := bestThreshold(keeps, drops); wrong+undecided[0] < fewest {
					fewest, g.Test = wrong+undecided[0], comparison(f, sign, threshold)
				}
				negate(keeps)
				negate(drops)
			}
		}
	}
	return &g
}

// negate changes the signs of sorted numbers, and keeps them sorted.
func negate(sorted []float64) {
	slices.Reverse(sorted)
	for i, v := range sorted {
		sorted[i] = -v
	}
}

// comparison returns sign × f − threshold.
func comparison(f regress.Function, sign, threshold float64) *regress.Function {
	if sign < 0 {
		f = f.Negated()
	}
	terms := slices.Clip(f.Terms)
	if threshold != 0 {
		terms = append(terms, regress.Term{Weight: -threshold})
	}
	return &regress.Function{Terms: terms}
}

// bestThreshold returns the threshold that the most of keeps reach and the fewest of drops do, and how many are on its
// wrong side. Both lists are sorted.
func bestThreshold(keeps, drops []float64) (threshold float64, wrong int) {
	low, high, below := math.Inf(-1), 0.0, 0
	wrong = math.MaxInt32
	for i, v := range keeps {
		for below < len(drops) && drops[below] < v-slack {
			below++
		}
		if n := i + len(drops) - below; n < wrong {
			if wrong, high = n, v; below > 0 {
				low = drops[below-1]
			}
		}
	}
	return roundest(low+2*slack, high+slack), wrong
}

// roundest returns the number of fewest digits from low to high, and of those the greatest.
func roundest(low, high float64) float64 {
	if low <= 0 && high >= 0 {
		return 0
	}
	for digits := -math.Ceil(math.Log10(math.Abs(high) + slack)); digits < -math.Log10(slack); digits++ {
		if v := math.Floor(high*math.Pow(10, digits)) / math.Pow(10, digits); v >= low {
			return v
		}
	}
	return high
}

// orderings returns the hypothesis that parents or places come from sorting by a key that is to be learned.
func (s *selection) orderings() []hypothesis {
	list := s.greedies()
	if s.Kind == graphfile.OfGraph || len(list) != 1 {
		return nil
	}
	g := list[0]
	if slices.ContainsFunc(s.glimpse, func(sample *sample) bool { return !g.isChain(sample) }) {
		return nil
	}
	return []hypothesis{{with: g.withOrder, problem: func(_ regress.Link, items int) *regress.Problem {
		return s.itemRanking(&g, items, func(sample *sample, precedes func(a, b int32)) {
			if s.Kind == graphfile.Parents {
				for item, parent := range sample.Answers {
					precedes(int32(parent), int32(item))
				}
				return
			}
			order := sortedIndexes(sample.Answers)
			for i := 1; i < len(order); i++ {
				precedes(order[i-1], order[i])
			}
		})
	}}}
}

// isChain reports whether the answers could be an order: all are different, but that the first item is its own parent.
func (g *greedy) isChain(s *sample) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(s.Answers)))) >= g.count(s)-1
}

func (g greedy) withOrder(order regress.Function) network {
	g.Order = order
	return &g
}

// itemRanking returns the problem of ordering items as constrain says for each graph.
func (s *selection) itemRanking(g *greedy, items int, constrain func(_ *sample, precedes func(a, b int32))) *regress.Problem {
	p := &regress.Problem{Width: g.width(s.encoding), Proceed: s.effort.spend}
	if g.OfEdges {
		p.Pairs = s.arcPairs()
	}
	var contests ranking
	for _, sample := range s.train {
		if p.Items >= items {
			break
		}
		constrain(sample, func(a, b int32) {
			if a != b {
				contests.add([]int{p.Items + int(a)}, []int{p.Items + int(b)})
			}
		})
		for item := range g.count(sample) {
			p.Inputs = g.appendItem(p.Inputs, sample, item)
		}
		p.Items += g.count(sample)
	}
	return contests.pose(p)
}

// alternations is how often the order and the test are each learned again, given the other.
const alternations = 5

// learnGreedies learns formulas for the order and the test behind flags. Each depends on the other, so it starts from
// the best simple loop, and from the best whose order combines two inputs or puts kept items first, and alternates.
func (s *selection) learnGreedies() {
	var starts []*greedy
	for _, g := range s.greedies() {
		if g.Flags != nil {
			g.Order = s.itemRanking(&g, screenItems, g.keptFirst).Linear()
			list := []*greedy{s.withComparison(g, s.glimpse)}
			for _, g.Order = range regress.Combinations(s.varyingOnItems(&g)) {
				list = append(list, s.withComparison(g, s.glimpse))
			}
			starts = append(starts, s.withComparison(*bestOf(s, list, s.glimpse, 1)[0], s.review))
		}
	}
	if simple, ok := s.bestNamed(Greedy).(*greedy); ok && simple.Flags != nil {
		starts = append(starts, simple)
	}
	for _, g := range bestOf(s, starts, s.review, 2) {
		s.offer(g)
		for range alternations {
			if s.finished() || g.Test == nil {
				return
			}
			ordered := *g
			ordered.Order, _ = s.itemRanking(g, formulaItems, g.blockersFirst).Formula()
			tests := []*greedy{g, &ordered, s.withComparison(ordered, s.review)}
			if s.offer(tests[2]); !s.finished() {
				tests = append(tests, s.withFormula(ordered))
			}
			next := bestOf(s, tests, s.review, 1)[0]
			if s.offer(next); next == g {
				break
			}
			g = next
		}
	}
}

// keptFirst puts each dropped item after a kept one, which is only roughly so.
func (g *greedy) keptFirst(s *sample, precedes func(a, b int32)) {
	var sides [2][]int32
	for item, y := range s.Answers {
		side := int(indicator(y == g.Flags[1]))
		sides[side] = append(sides[side], int32(item))
	}
	for i := 0; min(len(sides[0]), len(sides[1])) > 0 && i < max(len(sides[0]), len(sides[1])); i++ {
		precedes(sides[1][i%len(sides[1])], sides[0][i%len(sides[0])])
	}
}

// blockersFirst keeps the right items in the present order, and puts each dropped item after the kept one with which it
// first fails the test.
func (g *greedy) blockersFirst(s *sample, precedes func(a, b int32)) {
	order := sortedIndexes(g.onItems(&g.Order, s))
	order = order[:min(len(order), maxDecided)]
	k, wanted := newKept(g, s), g.tested(s.encoding)
	waiting := slices.DeleteFunc(slices.Clone(order), func(item int32) bool { return s.Answers[item] == g.Flags[1] || !g.passes(k.row(item, wanted)) })
	for _, item := range order {
		if s.Answers[item] != g.Flags[1] || k.has[item] {
			continue
		}
		k.add(item)
		waiting = slices.DeleteFunc(waiting, func(dropped int32) bool {
			blocked := !g.passes(k.row(dropped, wanted))
			if blocked {
				precedes(item, dropped)
			}
			return blocked
		})
	}
}

// withFormula returns g with a test that is learned as a formula.
func (s *selection) withFormula(g greedy) *greedy {
	d := g.decisions(s.review)
	p := &regress.Problem{Width: g.width(s.encoding) + len(g.Summaries), Ordinal: true, Proceed: s.effort.spend}
	var signs []float64
	for i, row := range d.rows {
		if !slices.ContainsFunc(row, math.IsNaN) {
			p.Inputs, p.Items, signs = append(p.Inputs, row...), p.Items+1, append(signs, 2*indicator(d.keeps[i])-1)
		}
	}
	p.Residuals = func(values []float64, r *regress.Residuals) {
		for item, sign := range signs {
			if values == nil || sign*values[item] < 1 {
				r.Add(item, sign)
				r.End(1)
			}
		}
	}
	test, _ := p.Formula()
	g.Test = &test
	return &g
}

// trialsPerStep is how many runs of a loop on a glimpse count as one step of work.
const trialsPerStep = 8

// bestOf returns the n networks that do best on some training graphs, the best first. Of equals, the earlier wins.
// Those that there is no time to try come last.
func bestOf[N network](s *selection, networks []N, samples []*sample, n int) []N {
	losses := slices.Repeat([]float64{math.Inf(1)}, len(networks))
	for i, net := range networks {
		if i%trialsPerStep == 0 && !s.effort.spend() {
			break
		}
		losses[i] = s.judge.score(context.Background(), net, samples).loss
	}
	return mapSlice(sortedIndexes(losses)[:min(n, len(networks))], func(i int32) N { return networks[i] })
}
