package graph

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// A greedy is the loop of greedy choice: it takes the nodes or the edges in order, and keeps those that pass a test
// against what it has kept.
type greedy struct {
	OfEdges bool `json:"ofEdges,omitempty"`
	Twins   bool `json:"twins,omitempty"` // an edge and its reverse are one item

	Order regress.Function `json:"order"` // the least first

	// An item is dropped if Test, of its inputs and then of the Summaries, is negative. Without a test, all are kept.
	Test      *regress.Function `json:"test"`
	Summaries []summary         `json:"summaries,omitempty"`

	// Flags are the answers of dropped and kept items. Without them, an item's answer is its place in the order,
	// counted from First, or as a parent the item before it.
	Flags *[2]float64 `json:"flags,omitempty"`
	First float64     `json:"first,omitempty"`

	Worth *regress.Function `json:"worth,omitempty"` // what a kept item adds to a graph's one answer
}

func (g *greedy) width(e *encoding) int {
	if g.OfEdges {
		return e.arcWidth()
	}
	return len(e.nodes)
}

func (g *greedy) count(s *sample) int {
	if g.OfEdges {
		return s.edgeCount()
	}
	return s.size()
}

func (g *greedy) appendItem(row []float64, s *sample, item int) []float64 {
	if g.OfEdges {
		return s.appendArc(row, s.edge(item))
	}
	return s.appendNode(row, item)
}

func (g *greedy) onItems(f *regress.Function, s *sample) []float64 {
	return apply(f, g.count(s), func(row []float64, i int) []float64 { return g.appendItem(row, s, i) })
}

// run takes the items in order, and keeps those that decide accepts. It gives decide the item's inputs, followed by the
// summaries, of which it works out only the wanted ones.
func (g *greedy) run(ctx context.Context, s *sample, wanted []int, decide func(item int32, row []float64) bool) *kept {
	k := newKept(g, s)
	for _, item := range sortedIndexes(g.onItems(&g.Order, s)) {
		if len(k.items) > maxPaired && ctx.Err() != nil { // summaries over pairs may take long
			break
		}
		if !k.has[item] && decide(item, k.row(item, wanted)) {
			k.add(item)
		}
	}
	return k
}

// slack is by how much a test may be negative and still pass, so that rounding cannot decide an exact fit.
const slack = 1e-9

// passes applies the test. That against a summary which is still NaN, such as the last item kept, is passed.
func (g *greedy) passes(row []float64) bool { return g.Test == nil || !(g.Test.At(row) < -slack) }

// tested returns the summaries that the test reads.
func (g *greedy) tested(e *encoding) (summaries []int) {
	for _, i := range usesOf(g.Test) {
		if i >= g.width(e) {
			summaries = append(summaries, i-g.width(e))
		}
	}
	return summaries
}

func (g *greedy) answer(ctx context.Context, s *sample) []float64 {
	k := g.run(ctx, s, g.tested(s.encoding), func(_ int32, row []float64) bool { return g.passes(row) })
	if g.Worth != nil {
		worths, total := g.onItems(g.Worth, s), 0.0
		for _, item := range k.items {
			total += worths[item]
		}
		return []float64{total}
	}
	if g.Flags != nil {
		return mapSlice(k.has, func(has bool) float64 { return g.Flags[int(indicator(has))] })
	}
	answers := slices.Repeat([]float64{math.NaN()}, len(k.has))
	for place, item := range k.items {
		if answers[item] = g.First + float64(place); s.Kind == graphfile.Parents {
			answers[item] = float64(k.items[max(place-1, 0)])
		}
	}
	return answers
}

func (g *greedy) functions() []*regress.Function {
	return []*regress.Function{&g.Order, g.Test, g.Worth}
}

func (g *greedy) linking() linking { return forward }

func (g *greedy) record(u *usage) {
	inputs := slices.Concat(usesOf(&g.Order), usesOf(g.Worth), usesOf(g.Test))
	inputs = slices.DeleteFunc(inputs, func(i int) bool { return i >= g.width(u.encoding) })
	for _, i := range g.tested(u.encoding) {
		inputs = append(inputs, g.Summaries[i].operands()...)
	}
	if g.OfEdges {
		u.arcInputs(inputs...)
	} else {
		u.nodeInputs(inputs...)
	}
}

func (g *greedy) check(e *encoding) error {
	width := g.width(e)
	switch {
	case (g.Worth != nil) != (e.Kind == graphfile.OfGraph), g.Worth == nil && g.OfEdges != (e.Kind == graphfile.OfEdges),
		e.Kind == graphfile.Parents && (g.Flags != nil || g.Test != nil), g.Twins && !g.OfEdges,
		slices.ContainsFunc(g.Summaries, func(s summary) bool { return !s.suits(g.OfEdges, width) }):
		return errStructure
	}
	return errors.Join(g.Order.Check(width), checkFunction(g.Test, width+len(g.Summaries)), checkFunction(g.Worth, width))
}

func (g *greedy) describe(e *encoding) string {
	names, items := e.nodeNames(), "nodes"
	if g.OfEdges {
		names, items = e.arcNames(), "edges"
	}
	text := "taking the " + items + " " + orderPhrase(&g.Order, names)
	if g.Test != nil {
		text += ", and keeping each if " + g.describeTest(names)
	}
	if g.Worth != nil {
		text += ", and adding up " + g.Worth.Text(names) + " for each that is kept"
	}
	return text
}

// describeTest writes the test as a comparison, with its positive terms on the left.
func (g *greedy) describeTest(names []string) string {
	all := append(slices.Clip(names), mapSlice(g.Summaries, func(s summary) string { return s.name(names) })...)
	if !g.Test.IsBrief() {
		return g.Test.Text(all) + " is not negative"
	}
	if used := usesOf(g.Test); len(used) == 1 && used[0] >= len(names) {
		row := make([]float64, len(all))
		passesAtZero := g.passes(row)
		row[used[0]] = 1
		if absent := summaryKinds[g.Summaries[used[0]-len(names)].Kind].absent; absent != "" && passesAtZero && !g.passes(row) {
			return absent
		}
	}
	var left, right regress.Function
	for _, t := range g.Test.Terms {
		if t.Weight > 0 {
			left.Terms = append(left.Terms, t)
		} else if t.Weight < 0 {
			right.Terms = append(right.Terms, regress.Term{Weight: -t.Weight, Factors: t.Factors})
		}
	}
	return left.Text(all) + " is at least " + right.Text(all)
}
