package local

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

	// maxCells bounds the cells of the examples, whose training set takes about 3 kB for each.
	maxCells = 40_000
)

// A learner learns decision lists, a clause at a time.
type learner struct {
	*trainingSet
	variant
	meter               *grid.Meter
	background          grid.Role
	open                grid.Bits      // the cells that no clause has decided
	todo                grid.Bits      // those of them that must change
	allowed             []*literal     // those without a banned feature, cheapest first
	firsts, refinements []refinement   // the refinements of the clause without tests, and scratch
	best                *partialClause // the best finished clause so far
	searches            []search       // all that have been made
}

// A selection is the cells that a clause selects. They are few, so it lists only the words of their bit set that are not
// zero.
type selection struct {
	words []sparseWord
	count int
}

type sparseWord struct {
	at    int       // the word's index in a [grid.Bits]
	any   uint64    // the union of turns
	turns [4]uint64 // the cells that the clause selects when it is rotated by 0 to 3 quarter turns
}

func (s *selection) add(at int, turns [4]uint64) {
	if cells := turns[0] | turns[1] | turns[2] | turns[3]; cells != 0 {
		s.words, s.count = append(s.words, sparseWord{at, cells, turns}), s.count+bits.OnesCount64(cells)
	}
}

// A partialClause is a clause being built, with the undecided cells that it paints rightly and wrongly.
type partialClause struct {
	clause
	action               *action
	literals             []*literal
	positives, negatives selection
	cost, score          float64
}

// pack selects the cells of a set for each rotation, within a mask.
func (l *learner) pack(sets [4]grid.Bits, within grid.Bits) selection {
	s := selection{words: make([]sparseWord, 0, len(within))}
	l.meter.Charge(80 + 15*len(within))
	for at, mask := range within {
		var cells [4]uint64
		for turn := range turns(l.anyWay) {
			cells[turn] = sets[turn][at] & mask
		}
		s.add(at, cells)
	}
	return s
}

// split counts the cells that pass a literal in some rotation, and those that fail it in some rotation.
func (l *learner) split(s *selection, lit *literal) (pass, fail int) {
	if lit.turned == nil {
		l.meter.Charge(14 + len(s.words))
		for i := range s.words {
			pass += bits.OnesCount64(s.words[i].any & lit.cells[s.words[i].at])
		}
		return pass, s.count - pass
	}
	l.meter.Charge(14 + 3*len(s.words))
	for i := range s.words {
		a, b := &s.words[i].turns, &lit.turned[s.words[i].at]
		pass += bits.OnesCount64(a[0]&b[0] | a[1]&b[1] | a[2]&b[2] | a[3]&b[3])
		fail += bits.OnesCount64(a[0]&^b[0] | a[1]&^b[1] | a[2]&^b[2] | a[3]&^b[3])
	}
	return pass, fail
}

// narrowed returns the cells that pass a literal, or its negation.
func (s selection) narrowed(lit *literal, negated bool) selection {
	kept := selection{words: make([]sparseWord, 0, len(s.words))}
	for _, w := range s.words {
		b := lit.passes(w.at, -uint64(grid.OneIf(negated)))
		kept.add(w.at, [4]uint64{w.turns[0] & b[0], w.turns[1] & b[1], w.turns[2] & b[2], w.turns[3] & b[3]})
	}
	return kept
}

// firstPassing returns the index of the first word in which some cell passes a refinement's test, or -1.
func firstPassing(words []sparseWord, r *refinement) int {
	lit, flip := r.literal, -uint64(grid.OneIf(r.negated))
	for i := range words {
		if w := &words[i]; lit.turned == nil {
			if w.any&(lit.cells[w.at]^flip) != 0 {
				return i
			}
		} else if a, b := &w.turns, &lit.turned[w.at]; a[0]&(b[0]^flip)|a[1]&(b[1]^flip)|a[2]&(b[2]^flip)|a[3]&(b[3]^flip) != 0 {
			return i
		}
	}
	return -1
}

// A refinement is a partial clause plus one test. It holds only the counts that result, which is enough to rank it.
type refinement struct {
	from     *partialClause
	literal  *literal
	negated  bool
	pos, neg int
	gain     float64 // information gain for each unit of cost
}

func (r refinement) cost() float64 {
	return r.from.cost + r.literal.cost + grid.CostIf(r.negated, negationCost)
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
		positives: from.positives.narrowed(r.literal, r.negated), negatives: from.negatives.narrowed(r.literal, r.negated),
		cost: r.cost(),
	}
}

// score is the positives of a clause for each unit of its cost. Higher is better.
func score(pos int, cost float64) float64 { return float64(pos) / (cost + overhead) }

// offer keeps a refinement that has no negatives, if it scores higher than the best clause so far.
func (l *learner) offer(r refinement) {
	words, worth := r.from.positives.words, score(r.pos, r.cost())
	l.meter.Charge(30 + len(words))
	// Skip past the first example that has a positive, and see whether any other has one.
	second, _ := slices.BinarySearch(l.starts, words[firstPassing(words, &r)].at+1)
	for len(words) > 0 && words[0].at < l.starts[second] {
		words = words[1:]
	}
	if firstPassing(words, &r) < 0 {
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
		if isCopy && (l.anyWay && features[f].turn > 0 || l.bans(f)) {
			continue
		}
		pc := &partialClause{clause: clause{paint: a.paint}, action: a, cost: a.paint.paintCost()}
		if pc.positives = l.pack(a.right, l.todo); pc.positives.count == 0 {
			continue
		}
		switch pc.negatives = l.pack(a.wrong, l.open); {
		case pc.negatives.count == 0:
			l.offer(refinement{from: pc, literal: &literal{cells: l.all}, pos: pc.positives.count})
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
	estimate := func(pc *partialClause) float64 { return score(pc.positives.count, pc.cost+testsCost) }
	take(copies, paintsKept, estimate)
	take(constants, paintsKept, estimate)
	take(copies, paintsKept, func(pc *partialClause) float64 {
		return estimate(pc) * float64(pc.positives.count) / float64(pc.positives.count+pc.negatives.count)
	})
	slices.SortStableFunc(roots, func(a, b *partialClause) int { return cmp.Compare(estimate(b), estimate(a)) })
	return roots
}

// grow searches for clauses with one paint. Any test that keeps enough positives may be a clause's first or last, but
// only those that ranked well as a first test are tried in between.
func (l *learner) grow(root *partialClause) {
	l.firsts = l.refine(l.firsts[:0], root, root, l.allowed)
	pool := bestLiterals(l.firsts, poolSize*turns(l.anyWay))
	for tests, list := 2, l.firsts; len(list) > 0 && !l.meter.Done(); tests++ {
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
	chance := l.logs[root.positives.count] - l.logs[root.positives.count+root.negatives.count]
	for i, lit := range pool {
		cost := pc.cost + lit.cost
		need := l.need(cost)
		if pc.positives.count < need || i%256 == 0 && l.meter.Done() { // the pool is cheapest first, so need only grows
			break
		}
		var pos, neg [2]int
		if pos[0], pos[1] = l.split(&pc.positives, lit); max(pos[0], pos[1]) < need {
			continue
		}
		neg[0], neg[1] = l.split(&pc.negatives, lit)
		for negated, m := range pos {
			// A test that removes no negatives is useless, unless it is the first and ties later ones to a direction.
			switch n := neg[negated]; {
			case m < need || n == pc.negatives.count && (pc != root || lit.turned == nil):
			case n == 0:
				l.offer(refinement{pc, lit, negated == 1, m, 0, 0})
			default:
				l.meter.Charge(20)
				gain := float64(m) * (l.logs[m] - l.logs[m+n] - chance)
				list = append(list, refinement{pc, lit, negated == 1, m, n, gain / (cost + unfinishedCost)})
			}
		}
	}
	return list
}

// finish offers each clause that has no negatives once one more test is added to pc.
func (l *learner) finish(pc *partialClause) {
	for i := range l.firsts {
		r := &l.firsts[i]
		l.meter.Charge(8)
		need := l.need(pc.cost + r.literal.cost)
		if pc.positives.count < need {
			return
		}
		if r.pos < need || firstPassing(pc.negatives.words, r) >= 0 {
			continue
		}
		if pass, fail := l.split(&pc.positives, r.literal); grid.If(r.negated, fail, pass) >= need {
			l.offer(refinement{pc, r.literal, r.negated, grid.If(r.negated, fail, pass), 0, 0})
		}
	}
}

// shortlist returns the refinements with the highest gain. Those with equal counts are taken to be the same.
func shortlist(list []refinement) (best []*refinement) {
	floor := 0.0
	for i := range list {
		if r := &list[i]; r.gain > floor {
			same := func(other *refinement) bool { return other.pos == r.pos && other.neg == r.neg }
			if best = grid.KeepBest(best, r, beamWidth, func(r *refinement) float64 { return -r.gain }, same); len(best) == beamWidth {
				floor = best[beamWidth-1].gain
			}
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
		top = grid.If(list[i].gain > top, list[i].gain, top)
	}
	scale := float64(len(counts)-1) / top
	bin := func(i int) int { return max(int(list[i].gain*scale), 0) }
	for i := range list {
		counts[bin(i)]++
	}
	floor := len(counts)
	for kept := 0; kept < n && floor > 1; kept += counts[floor] {
		floor--
	}
	for i := range list {
		if bin(i) >= floor && (pool == nil || pool[len(pool)-1] != list[i].literal) {
			pool = append(pool, list[i].literal)
		}
	}
	return pool
}
