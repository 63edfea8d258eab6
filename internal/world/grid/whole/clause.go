package whole

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A clause is found by beam search, as in the rule learner FOIL. It starts with a paint, and gains tests until it paints
// no cell wrongly. Its positives are the cells that must change and that it paints rightly, and its negatives
// those that it paints wrongly. The clause with the most positives for its cost wins.
const (
	maxTests   = 3 // the most tests in a clause
	maxClauses = 8 // the most clauses in a list
	beamWidth  = 4
	maxLists   = 14  // the most lists that are learned for one background
	poolSize   = 300 // the tests that are tried as a clause's second of three, for each rotation
	paintsKept = 3   // the paints that are searched: this many colours, and this many features by each of two scores

	maxListCost         = 13.0 // a costlier list has probably memorised the examples
	trustedCost         = 8.0  // a costlier list must also get right an example that it was not learned from
	secondAttemptMargin = 1.5  // how much more than the best a list may cost, and still be worth finding
	maxStartCost        = 6.0  // the most for an incomplete list that other rules are to finish
	overhead            = 1.0  // added to the cost in a clause's score, so that tiny cheap clauses do not win
	unfinishedCost      = 4.0  // added to the cost of a clause that needs more tests
	oneExampleFactor    = 0.4  // multiplies the score of a clause whose positives are all in one example
	slack               = 2.0  // a clause may score this many times less than is needed to finish the list within its budget

	// maxLocalCells bounds the cells of the examples, whose training set takes about 2 kB for each.
	maxLocalCells = 40_000
)

// A learner learns one decision list, a clause at a time.
type learner struct {
	*trainingSet
	c                   *collector
	background          grid.Role
	banned              []featureID    // features that it must not use
	turns               int            // 4 if each clause also applies in its three rotations, and otherwise 1
	open                grid.Bits      // the cells that no clause has decided
	todo                grid.Bits      // those of them that must change
	allowed             []*literal     // those without a banned feature, cheapest first
	firsts, refinements []refinement   // the refinements of the clause without tests, and scratch
	best                *partialClause // the best finished clause so far
}

// A sparseWord holds 64 cells of a bit set. A clause selects few cells, so its sets are lists of these, without the
// words that are zero.
type sparseWord struct {
	at    int       // the word's index in a [grid.Bits]
	turns [4]uint64 // the cells that the clause selects when it is rotated by 0 to 3 quarter turns
}

// A partialClause is a clause being built, with the undecided cells that it paints rightly and wrongly.
type partialClause struct {
	clause
	action               *action
	literals             []*literal
	positives, negatives []sparseWord
	pos, neg             int // how many cells those have
	cost, score          float64
}

// pack returns the sparse form of some sets' cells within a mask, and how many cells are in any of them.
func (l *learner) pack(sets [4]grid.Bits, within grid.Bits) (words []sparseWord, n int) {
	words = make([]sparseWord, 0, len(within))
	l.c.meter.Charge(100 + 20*len(within))
	for at, mask := range within {
		w := sparseWord{at: at}
		for turn := range l.turns {
			w.turns[turn] = sets[turn][at] & mask
		}
		if some := w.turns[0] | w.turns[1] | w.turns[2] | w.turns[3]; some != 0 {
			words, n = append(words, w), n+bits.OnesCount64(some)
		}
	}
	return words, n
}

// split counts the cells of a sparse set that pass a literal in some rotation, and those that fail it in some rotation.
func (l *learner) split(words []sparseWord, lit *literal) (pass, fail int) {
	l.c.meter.Charge(18 + len(words)*(2+l.turns)*2/3)
	a, b, c, d := lit.cells[0], lit.cells[1], lit.cells[2], lit.cells[3]
	if l.turns == 1 {
		for i := range words {
			w := &words[i]
			pass += bits.OnesCount64(w.turns[0] & a[w.at])
			fail += bits.OnesCount64(w.turns[0] &^ a[w.at])
		}
		return pass, fail
	}
	for i := range words {
		t, at := &words[i].turns, words[i].at
		pass += bits.OnesCount64(t[0]&a[at] | t[1]&b[at] | t[2]&c[at] | t[3]&d[at])
		fail += bits.OnesCount64(t[0]&^a[at] | t[1]&^b[at] | t[2]&^c[at] | t[3]&^d[at])
	}
	return pass, fail
}

// narrowed returns the cells of a sparse set that pass a literal, or its negation.
func narrowed(words []sparseWord, lit *literal, negated bool) []sparseWord {
	kept := make([]sparseWord, 0, len(words))
	flip := -uint64(grid.OneIf(negated))
	for _, w := range words {
		for turn, set := range lit.cells {
			w.turns[turn] &= set[w.at] ^ flip
		}
		if w.turns != [4]uint64{} {
			kept = append(kept, w)
		}
	}
	return kept
}

// A refinement is a partial clause plus one test. It holds only the counts that result, which is enough to rank it.
type refinement struct {
	from     *partialClause
	literal  *literal
	negated  bool
	pos, neg int
	gain     float64 // information gain for each unit of cost
}

// build returns the partial clause with the test added.
func (r refinement) build() *partialClause {
	t, from := r.literal.test, r.from
	if r.literal.cost == 0 { // the literal that always holds adds no test
		return from
	}
	t.relation += relation(grid.OneIf(r.negated))
	return &partialClause{
		clause: clause{from.paint, append(slices.Clip(from.tests), t)}, action: from.action,
		literals:  append(slices.Clip(from.literals), r.literal),
		positives: narrowed(from.positives, r.literal, r.negated), negatives: narrowed(from.negatives, r.literal, r.negated),
		pos: r.pos, neg: r.neg, cost: from.cost + r.literal.cost + grid.CostIf(r.negated, negationCost),
	}
}

// score is the positives of a clause for each unit of its cost. Higher is better.
func score(pos int, cost float64) float64 { return float64(pos) / (cost + overhead) }

// offer keeps a refinement that has no negatives, if it scores higher than the best clause so far.
func (l *learner) offer(r refinement) {
	words, worth := r.from.positives, score(r.pos, r.from.cost+r.literal.cost+grid.CostIf(r.negated, negationCost))
	// Skip past the first example that has a positive, and see whether any other has one.
	first := l.next(words, &r, 0)
	example, _ := slices.BinarySearch(l.starts, words[first].at+1)
	for first < len(words) && words[first].at < l.starts[example] {
		first++
	}
	if l.next(words, &r, first) == len(words) {
		worth *= oneExampleFactor
	}
	if worth > l.best.score {
		l.best = r.build()
		l.best.score = worth
	}
}

// roots returns the clauses without tests that are worth refining: the best few paints.
func (l *learner) roots() (roots []*partialClause) {
	var constants, copies []*partialClause
	for i := range l.actions {
		a := &l.actions[i]
		f, isCopy := a.paint.feature()
		if isCopy && (l.turns > 1 && features[f].turn > 0 || l.bans(f)) {
			continue
		}
		pc := &partialClause{clause: clause{paint: a.paint}, action: a, cost: a.paint.paintCost()}
		pc.positives, pc.pos = l.pack(a.right, l.todo)
		if pc.pos == 0 {
			continue
		}
		pc.negatives, pc.neg = l.pack(a.wrong, l.open)
		switch {
		case pc.neg == 0:
			l.offer(refinement{from: pc, literal: l.always, pos: pc.pos})
		case isCopy:
			copies = append(copies, pc)
		default:
			constants = append(constants, pc)
		}
	}
	take := func(clauses []*partialClause, n int, score func(*partialClause) float64) {
		slices.SortStableFunc(clauses, func(a, b *partialClause) int { return cmp.Compare(score(b), score(a)) })
		for _, pc := range clauses[:min(n, len(clauses))] {
			if !slices.Contains(roots, pc) {
				roots = append(roots, pc)
			}
		}
	}
	const testsCost = 3 // a guess at what the tests to come will cost
	estimate := func(pc *partialClause) float64 { return score(pc.pos, pc.cost+testsCost) }
	take(copies, paintsKept, estimate)
	take(constants, paintsKept, estimate)
	take(copies, paintsKept, func(pc *partialClause) float64 { return estimate(pc) * float64(pc.pos) / float64(pc.pos+pc.neg) })
	slices.SortStableFunc(roots, func(a, b *partialClause) int { return cmp.Compare(estimate(b), estimate(a)) })
	return roots
}

// grow searches for clauses with one paint. Any test that keeps enough positives may be a clause's first or last, but
// only those that ranked well as a first test are tried in between.
func (l *learner) grow(root *partialClause) {
	l.firsts = l.refine(l.firsts[:0], root, root, l.allowed)
	pool := bestLiterals(l.firsts, poolSize*l.turns)
	for tests, list := 2, l.firsts; len(list) > 0 && !l.c.stopped(); tests++ {
		var beam []*partialClause
		for _, r := range shortlist(list) {
			beam = append(beam, r.build())
			l.finish(beam[len(beam)-1])
		}
		if tests == maxTests {
			return
		}
		l.refinements = l.refinements[:0]
		for _, pc := range beam {
			l.refinements = l.refine(l.refinements, root, pc, pool)
		}
		list = l.refinements
	}
}

// need is how many positives a clause of some cost must have to beat the best so far.
func (l *learner) need(cost float64) int { return int(l.best.score*(cost+overhead)) + 1 }

// refine appends the refinements of pc by each literal of a pool and by its negation, and offers those that have no
// negatives. Information gain is measured against the root.
func (l *learner) refine(list []refinement, root, pc *partialClause, pool []*literal) []refinement {
	chance := l.logs[root.pos] - l.logs[root.pos+root.neg]
	for i, lit := range pool {
		if i%256 == 0 && l.c.stopped() {
			break
		}
		cost := pc.cost + lit.cost
		need := l.need(cost)
		if pc.pos < need {
			continue
		}
		var pos, neg [2]int
		pos[0], pos[1] = l.split(pc.positives, lit)
		if max(pos[0], pos[1]) < need {
			continue
		}
		neg[0], neg[1] = l.split(pc.negatives, lit)
		for negated, m := range pos {
			switch n := neg[negated]; {
			case m < need || n == pc.neg && (l.turns == 1 || pc != root || !lit.directed):
			case n == 0:
				l.offer(refinement{pc, lit, negated == 1, m, 0, 0})
			default:
				gain := float64(m) * (l.logs[m] - l.logs[m+n] - chance)
				list = append(list, refinement{pc, lit, negated == 1, m, n, max(gain, 0) / (cost + unfinishedCost)})
			}
		}
	}
	return list
}

// finish offers each clause that has no negatives once one more test is added to pc.
func (l *learner) finish(pc *partialClause) {
	for i := range l.firsts {
		r := &l.firsts[i]
		l.c.meter.Charge(10)
		need := l.need(pc.cost + r.literal.cost)
		if pc.pos < need {
			return
		}
		if r.pos < need || l.next(pc.negatives, r, 0) < len(pc.negatives) {
			continue
		}
		var pos [2]int
		pos[0], pos[1] = l.split(pc.positives, r.literal)
		if pos[grid.OneIf(r.negated)] >= need {
			l.offer(refinement{pc, r.literal, r.negated, pos[grid.OneIf(r.negated)], 0, 0})
		}
	}
}

// next returns the index of the first word, at or after from, in which some cell passes a refinement's test. It is
// len(words) if there is none.
func (l *learner) next(words []sparseWord, r *refinement, from int) int {
	flip := -uint64(grid.OneIf(r.negated))
	for i := from; i < len(words); i++ {
		for turn, cells := range words[i].turns[:l.turns] {
			if cells&(r.literal.cells[turn][words[i].at]^flip) != 0 {
				return i
			}
		}
	}
	return len(words)
}

// shortlist returns the refinements with the highest gain. Those with equal counts are taken to be the same.
// It does what [grid.KeepBest] does without calling functions, since it sees thousands of refinements for each clause.
func shortlist(list []refinement) []*refinement {
	best, floor := make([]*refinement, 0, beamWidth+1), 0.0
	for i := range list {
		r := &list[i]
		if r.gain <= floor {
			continue
		}
		place := 0
		for place < len(best) && best[place].gain >= r.gain {
			place++
		}
		same := slices.IndexFunc(best, func(other *refinement) bool { return other.pos == r.pos && other.neg == r.neg })
		if same >= place {
			best = slices.Delete(best, same, same+1)
		} else if same >= 0 {
			continue
		}
		best = slices.Insert(best, place, r)
		if len(best) >= beamWidth {
			best, floor = best[:beamWidth], best[beamWidth-1].gain
		}
	}
	return best
}

// bestLiterals returns the literals of about the n refinements with the highest gain. A histogram finds them without
// sorting.
func bestLiterals(list []refinement, n int) (pool []*literal) {
	var counts [256]int
	top := 1e-9
	for i := range list {
		top = max(top, list[i].gain)
	}
	bin := func(i int) int { return int(list[i].gain / top * float64(len(counts)-1)) }
	for i := range list {
		counts[bin(i)]++
	}
	floor := len(counts)
	for kept := 0; kept < n && floor > 1; kept += counts[floor] {
		floor--
	}
	for i := range list {
		if bin(i) >= floor {
			pool = append(pool, list[i].literal)
		}
	}
	return pool
}
