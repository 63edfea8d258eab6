package whole

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A clause is found by beam search, as in FOIL: it starts with a paint, and gains tests until it paints no cell wrongly.
// Its positives are the cells that must change and that it paints rightly, and its negatives those that it paints
// wrongly. The clause with the most positives for its cost wins.
const (
	maxTests   = 3 // in a clause
	maxClauses = 8 // in a list
	beamWidth  = 4
	maxLists   = 14  // that are learned for one background
	poolSize   = 300 // the tests that are tried as a clause's second of three, for each turn
	paintsKept = 3   // the paints that are searched: this many colours, and this many features by each of two scores

	maxListCost         = 13.0 // a costlier list has probably memorised the examples
	trustedCost         = 8.0  // a costlier list must also get right an example that it was not learned from
	secondAttemptMargin = 1.5  // how much more than the best a list may cost, and still be worth finding
	maxStartCost        = 6.0  // of an incomplete list, for other rules to finish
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

// A sparseWord is one non-zero word of a set of cells, for each rotation of a clause. A list of them holds a sparse
// set.
type sparseWord struct {
	at    int
	turns [4]uint64
}

// A partialClause is a clause being built, with the undecided cells that it paints rightly and wrongly.
type partialClause struct {
	clause
	action               *action
	literals             []*literal
	positives, negatives []sparseWord
	pos                  int
	neg                  int
	cost, score          float64
}

// pack returns the sparse form of some sets' cells within a mask, and how many cells are in any of them.
func (l *learner) pack(sets [4]grid.Bits, within grid.Bits) (words []sparseWord, n int) {
	words = make([]sparseWord, 0, len(within))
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
func (s refinement) build() *partialClause {
	t, from := s.literal.test, s.from
	if s.literal.cost == 0 { // the literal that always holds adds no test
		return from
	}
	t.relation += relation(grid.OneIf(s.negated))
	return &partialClause{
		clause: clause{from.paint, append(slices.Clip(from.tests), t)}, action: from.action,
		literals:  append(slices.Clip(from.literals), s.literal),
		positives: narrowed(from.positives, s.literal, s.negated), negatives: narrowed(from.negatives, s.literal, s.negated),
		pos: s.pos, neg: s.neg, cost: from.cost + s.literal.cost + negationCost*float64(grid.OneIf(s.negated)),
	}
}

func score(pos int, cost float64) float64 { return float64(pos) / (cost + overhead) }

// offer keeps a refinement that has no negatives, if it scores higher than the best clause so far.
func (l *learner) offer(s refinement) {
	words, worth := s.from.positives, score(s.pos, s.from.cost+s.literal.cost+negationCost*float64(grid.OneIf(s.negated)))
	first := l.next(words, &s, 0)
	example, _ := slices.BinarySearch(l.starts, words[first].at+1)
	for first < len(words) && words[first].at < l.starts[example] {
		first++
	}
	if l.next(words, &s, first) == len(words) {
		worth *= oneExampleFactor
	}
	if worth > l.best.score {
		l.best = s.build()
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
		d := &partialClause{clause: clause{paint: a.paint}, action: a, cost: a.paint.paintCost()}
		d.positives, d.pos = l.pack(a.right, l.todo)
		if d.pos == 0 {
			continue
		}
		d.negatives, d.neg = l.pack(a.wrong, l.open)
		switch {
		case d.neg == 0:
			l.offer(refinement{from: d, literal: l.always, pos: d.pos})
		case isCopy:
			copies = append(copies, d)
		default:
			constants = append(constants, d)
		}
	}
	take := func(clauses []*partialClause, n int, score func(*partialClause) float64) {
		slices.SortStableFunc(clauses, func(a, b *partialClause) int { return cmp.Compare(score(b), score(a)) })
		for _, d := range clauses[:min(n, len(clauses))] {
			if !slices.Contains(roots, d) {
				roots = append(roots, d)
			}
		}
	}
	const testsCost = 3 // a guess at what the tests to come will cost
	reach := func(d *partialClause) float64 { return score(d.pos, d.cost+testsCost) }
	take(copies, paintsKept, reach)
	take(constants, paintsKept, reach)
	take(copies, paintsKept, func(d *partialClause) float64 { return reach(d) * float64(d.pos) / float64(d.pos+d.neg) })
	slices.SortStableFunc(roots, func(a, b *partialClause) int { return cmp.Compare(reach(b), reach(a)) })
	return roots
}

// grow searches for clauses with one paint. Any test that keeps enough positives may be a clause's first or last, but
// only those that ranked well as a first test are tried in between.
func (l *learner) grow(root *partialClause) {
	l.firsts = l.refine(l.firsts[:0], root, root, l.allowed)
	pool := bestLiterals(l.firsts, poolSize*l.turns)
	for tests, steps := 2, l.firsts; len(steps) > 0 && !l.c.stopped(); tests++ {
		var beam []*partialClause
		for _, s := range shortlist(steps) {
			beam = append(beam, s.build())
			l.finish(beam[len(beam)-1])
		}
		if tests == maxTests {
			return
		}
		l.refinements = l.refinements[:0]
		for _, d := range beam {
			l.refinements = l.refine(l.refinements, root, d, pool)
		}
		steps = l.refinements
	}
}

// need is how many positives a clause of some cost must have to beat the best so far.
func (l *learner) need(cost float64) int { return int(l.best.score*(cost+overhead)) + 1 }

// refine appends the refinements of d by each literal of a pool and by its negation, and offers those that have no
// negatives. Information gain is measured against the root.
func (l *learner) refine(steps []refinement, root, d *partialClause, pool []*literal) []refinement {
	chance := l.logs[root.pos] - l.logs[root.pos+root.neg]
	for i, lit := range pool {
		if i%256 == 0 && l.c.stopped() {
			break
		}
		cost := d.cost + lit.cost
		need := l.need(cost)
		if d.pos < need {
			continue
		}
		var pos, neg [2]int
		pos[0], pos[1] = l.split(d.positives, lit)
		if max(pos[0], pos[1]) < need {
			continue
		}
		neg[0], neg[1] = l.split(d.negatives, lit)
		for negated, m := range pos {
			switch n := neg[negated]; {
			case m < need || n == d.neg && (l.turns == 1 || d != root || !lit.directed):
			case n == 0:
				l.offer(refinement{d, lit, negated == 1, m, 0, 0})
			default:
				gain := float64(m) * (l.logs[m] - l.logs[m+n] - chance)
				steps = append(steps, refinement{d, lit, negated == 1, m, n, max(gain, 0) / (cost + unfinishedCost)})
			}
		}
	}
	return steps
}

// finish offers each clause that has no negatives once one more test is added to d.
func (l *learner) finish(d *partialClause) {
	for i := range l.firsts {
		s := &l.firsts[i]
		need := l.need(d.cost + s.literal.cost)
		if d.pos < need {
			return
		}
		if s.pos < need || l.next(d.negatives, s, 0) < len(d.negatives) {
			continue
		}
		var pos [2]int
		pos[0], pos[1] = l.split(d.positives, s.literal)
		if pos[grid.OneIf(s.negated)] >= need {
			l.offer(refinement{d, s.literal, s.negated, pos[grid.OneIf(s.negated)], 0, 0})
		}
	}
}

// next returns the index of the first word, at or after from, in which some cell passes a refinement's test. It is
// len(words) if there is none.
func (l *learner) next(words []sparseWord, s *refinement, from int) int {
	flip := -uint64(grid.OneIf(s.negated))
	for i := from; i < len(words); i++ {
		for turn, cells := range words[i].turns[:l.turns] {
			if cells&(s.literal.cells[turn][words[i].at]^flip) != 0 {
				return i
			}
		}
	}
	return len(words)
}

// shortlist returns the refinements with the highest gain. Those with equal counts are taken to be the same.
func shortlist(steps []refinement) []refinement {
	best, floor := make([]refinement, 0, beamWidth+1), 0.0
	for i := range steps {
		if s := &steps[i]; s.gain > floor {
			same := func(t refinement) bool { return t.pos == s.pos && t.neg == s.neg }
			best = grid.KeepBest(best, *s, beamWidth, func(t refinement) float64 { return -t.gain }, same)
			if len(best) == beamWidth {
				floor = best[beamWidth-1].gain
			}
		}
	}
	return best
}

// bestLiterals returns the literals of about the n refinements with the highest gain. A histogram finds them without
// sorting.
func bestLiterals(steps []refinement, n int) (pool []*literal) {
	var counts [256]int
	top := 1e-9
	for i := range steps {
		top = max(top, steps[i].gain)
	}
	bin := func(i int) int { return int(steps[i].gain / top * float64(len(counts)-1)) }
	for i := range steps {
		counts[bin(i)]++
	}
	floor := len(counts)
	for kept := 0; kept < n && floor > 1; kept += counts[floor] {
		floor--
	}
	for i := range steps {
		if bin(i) >= floor {
			pool = append(pool, steps[i].literal)
		}
	}
	return pool
}
