package synth

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

const (
	maxClauses = 7
	// maxBaseDepth is how many of the first clauses to be chosen may be bases.
	maxBaseDepth = 2
	// maxCost is the most that a program may cost. A costlier one that fits has probably memorised the examples.
	maxCost = 90 * nat
	// margin is how much more than the best fit a program may cost, and still be worth finding.
	margin = 8 * nat
	// The beam holds from minWidth to maxWidth stacks, as the work allows. Each adds at most maxBranching to the next.
	minWidth, maxWidth, maxBranching = 6, 48, 8
	// The search proposes this many fits, and variations of the first few. If none fits, it proposes maxPartial stacks.
	maxFits, variedFits, maxPartial = 10, 3, 3

	// clauseCost is that of a clause before its terms, and leastClause about the least that one costs in all.
	clauseCost, leastClause = 2 * nat, 5 * nat
	// reuseCost is the most that a term costs if the program has it already.
	reuseCost = nat
)

var clipCosts = [term.Clips]cost{term.OnBackground: nat / 2, term.OnForeground: 3 * nat}

// remainder guesses the cost of the clauses that are still to come, when some of the needed cells are left. The last
// few cells cost most.
func remainder(left, total int) cost {
	const costOfAll = 50 * nat
	return grid.OneIf(left > 0)*leastClause + cost(costOfAll*math.Sqrt(float64(left)/float64(total)))
}

// A clause is a [term.Clause] made of a table's terms.
type clause struct {
	table      *table
	drawing    *drawing
	ink        *ink
	conditions []*condition // all must hold
	clip       term.Clip
}

// A stack is a list of clauses. All but its bases paint no cell wrongly.
type stack struct {
	clauses []clause  // in the order in which they are drawn
	bases   int       // how many of them, the first, are bases
	open    grid.Bits // the cells that none of its exact clauses paints
	needed  grid.Bits // those of them that are still wrong
	left    int       // how many those are
	used    usage
	cost    cost
	score   cost   // the cost, and a guess at the rest; lower is better
	key     uint64 // the same for stacks that are as good a start
}

// A usage lists the hashes of the terms and ops that a program has. They cost less when it has them again.
type usage []uint64

// with appends the hashes of a term.
func (u usage) with(n *node) usage {
	if n == nil {
		return u
	}
	u = append(u, n.hash, n.op.hash)
	for _, arg := range n.args {
		u = u.with(arg)
	}
	return u
}

func (u usage) cost(n *node) cost {
	switch {
	case n == nil:
		return 0
	case len(u) == 0 || n.cost <= reuseCost:
		return n.cost
	case slices.Contains(u, n.hash):
		return reuseCost
	}
	c := grid.If(slices.Contains(u, n.op.hash), min(n.op.cost, reuseCost), n.op.cost)
	return c + n.surcharge()*levelCost + u.cost(n.args[0]) + u.cost(n.args[1]) + u.cost(n.args[2])
}

func byScore(a, b *stack) int { return cmp.Compare(a.score, b.score) }

// stack is a beam search over lists of clauses, built from the last clause to the first. A new clause is painted
// beneath those already chosen, so it must be right wherever they do not paint.
func (s *search) stack(g *goal, tables []*table, work int64) (proposals []grid.Proposal) {
	start := &stack{open: g.everywhere, needed: g.needed, left: g.total, used: g.used, cost: g.cost}
	start.score = start.cost + remainder(g.total, g.total)
	const workPerStack = 1_500_000 // for each place in the beam
	beam, width, limit := []*stack{start}, int(min(max(work/workPerStack, minWidth), maxWidth)), maxCost
	var fits, partial []*stack
	for depth := 0; depth < maxClauses && len(beam) > 0 && work > 0; depth++ {
		extenders := make([]*extender, len(beam))
		for i, from := range beam {
			extenders[i] = &extender{goal: g, from: from, limit: limit, width: grid.If(depth == 0, width, maxBranching)}
			// A depth gets about half of the work that is left, of which better stacks get more.
			extenders[i].meter = grid.Meter{Context: s.meter.Context, Limit: work / int64(grid.If(depth == 0, 4, 4*(i+2)))}
		}
		grid.Parallel(extenders, len(extenders), func(x *extender) { x.extend(tables) })
		var next []*stack
		var spent int64
		for _, x := range extenders {
			next, fits, spent = append(next, x.partial...), append(fits, x.fits...), spent+x.meter.Spent
		}
		s.meter.Spent, work = s.meter.Spent+spent, work-spent
		for _, fit := range fits {
			limit = min(limit, fit.cost+margin)
		}
		slices.SortStableFunc(next, byScore)
		seen := grid.HashSet{}
		beam = slices.DeleteFunc(next, func(st *stack) bool { return st.cost+leastClause > limit || len(seen) >= width || !seen.Insert(st.key) })
		partial = append(partial, beam...)
	}

	slices.SortStableFunc(fits, byScore)
	for i, fit := range fits[:min(len(fits), maxFits)] {
		if fit.cost <= limit {
			proposals = append(proposals, s.variations(g, fit, i < variedFits)...)
		}
	}
	// A fit that costs more than the partial stacks promise is doubtful, so those are proposed as well.
	slices.SortStableFunc(partial, byScore)
	for _, st := range partial[:min(len(partial), maxPartial)] {
		if st.score < start.score+leastClause && st.cost+2*leastClause < limit {
			proposals = append(proposals, s.variations(g, st, false)...)
		}
	}
	return proposals
}

// variations returns the program of a stack. If vary is set, it adds those that do the same in the examples, but may
// differ in a query: each has another segmentation or term in place of one. It also adds those in which one clause keeps
// to the background. These are unchecked, and may not fit.
func (s *search) variations(g *goal, st *stack, vary bool) (proposals []grid.Proposal) {
	propose := func(extra cost, segmentation func(*table) *term.Segmentation, replace func(*node) *node, clip func(i int) term.Clip) {
		words := slices.Clone(g.words)
		for i, c := range st.clauses {
			written := term.Clause{Segmentation: segmentation(c.table), Shape: replace(&c.drawing.node).term(), Colour: replace(c.ink.node).term(), Clip: clip(i)}
			for _, cond := range c.conditions {
				if next := replace(cond.node).term(); written.Condition == nil {
					written.Condition = next
				} else {
					written.Condition = &term.Term{Primitive: term.Standard.Named("and"), Args: []*term.Term{written.Condition, next}}
				}
			}
			words = append(words, written.String(), program.Out)
		}
		proposals = append(proposals, s.propose(st.cost+extra, words))
	}
	ownSegmentation := func(t *table) *term.Segmentation { return t.segmentation }
	ownNode := func(n *node) *node { return n }
	ownClip := func(i int) term.Clip { return st.clauses[i].clip }
	propose(0, ownSegmentation, ownNode, ownClip)

	seen := map[any]bool{}
	replacing := func(old *node, others []*node) {
		for _, with := range grid.If(seen[old], nil, others) {
			propose(max(with.cost-old.cost, 0), ownSegmentation, func(n *node) *node { return grid.If(n == old, with, n) }, ownClip)
		}
		seen[old] = true
	}
	for i, c := range grid.If(vary, st.clauses, nil) {
		for _, other := range grid.If(seen[c.table], nil, c.table.alike) {
			propose(costOf(other.Cost-c.table.segmentation.Cost), func(t *table) *term.Segmentation { return grid.If(t == c.table, other, t.segmentation) }, ownNode, ownClip)
		}
		seen[c.table] = true
		replacing(&c.drawing.node, c.drawing.alike)
		replacing(c.ink.node, c.ink.alike)
		for _, cond := range c.conditions {
			replacing(cond.node, cond.alike)
		}
		if c.clip == term.Anywhere && !g.newSet().And(c.drawing.reach, g.foreground).Intersects(g.needed) {
			propose(clipCosts[term.OnBackground], ownSegmentation, ownNode, func(j int) term.Clip { return grid.If(j == i, term.OnBackground, ownClip(j)) })
		}
	}
	return proposals
}
