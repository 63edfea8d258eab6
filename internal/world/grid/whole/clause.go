package whole

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Each clause comes from a beam search that adds tests until it paints no cell wrongly.
// The one that mends most cells for its cost wins.
const (
	maxTests   = 3
	maxClauses = 8
	beamWidth  = 4
	maxLists   = 14  // learned for one background
	poolSize   = 300 // tests weighed for the middle of a clause, for each turn
	paintsKept = 3   // constants, and copies by each of two measures

	maxListCost  = 13.0
	trustedCost  = 8.0 // a dearer list must also predict an example that it was not shown
	rivalry      = 1.5 // how much dearer than the best a list may be
	maxStartCost = 6.0 // of a list that other rules are to finish
	overhead     = 1.0 // of a clause, beyond its paint and tests
	testDoubt    = 4.0 // added to the cost of an unfinished clause, which has more tests to come
	lonely       = 0.4 // the worth of a clause that works in only one example
	slack        = 2.0 // how far a clause may lag behind the pace that the budget sets

	// maxLocalCells bounds the memory for evidence, at about 2 kB a cell.
	maxLocalCells = 40_000
)

// A learner grows one decision list.
type learner struct {
	*evidence
	c             *contest
	ground        grid.Role
	banned        []featureID
	turns         int        // 4 if clauses hold any way, and otherwise 1
	open          grid.Bits  // the cells that no clause has decided
	todo          grid.Bits  // those of them that must change
	allowed       []*literal // cheapest first
	firsts, steps []step     // the steps from the root, and scratch
	best          *draft
}

// A sparse word holds some cells of one word of a set, for each turn.
type sparse struct {
	at    int
	turns [4]uint64
}

// A draft is a clause in the making.
type draft struct {
	clause
	action        *action
	literals      []*literal
	mends, spoils []sparse
	mended        int
	spoilt        int
	price, merit  float64
}

func (l *learner) pack(sets [4]grid.Bits, within grid.Bits) (words []sparse, n int) {
	words = make([]sparse, 0, len(within))
	for at, mask := range within {
		w := sparse{at: at}
		for turn := range l.turns {
			w.turns[turn] = sets[turn][at] & mask
		}
		if some := w.turns[0] | w.turns[1] | w.turns[2] | w.turns[3]; some != 0 {
			words, n = append(words, w), n+bits.OnesCount64(some)
		}
	}
	return words, n
}

// split counts the cells that pass a literal some way, and those that fail it some way.
func (l *learner) split(words []sparse, lit *literal) (pass, fail int) {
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

func narrowed(words []sparse, lit *literal, negated bool) []sparse {
	kept := make([]sparse, 0, len(words))
	flip := -uint64(count(negated))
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

// A step is a draft with one more test, not yet worked out.
type step struct {
	from           *draft
	literal        *literal
	negated        bool
	mended, spoilt int
	promise        float64
}

func (s step) take() *draft {
	t, from := s.literal.test, s.from
	if s.literal.price == 0 { // the literal that always holds adds no test
		return from
	}
	t.relation += relation(count(s.negated))
	return &draft{
		clause: clause{from.paint, append(slices.Clip(from.tests), t)}, action: from.action,
		literals: append(slices.Clip(from.literals), s.literal),
		mends:    narrowed(from.mends, s.literal, s.negated), spoils: narrowed(from.spoils, s.literal, s.negated),
		mended: s.mended, spoilt: s.spoilt, price: from.price + s.literal.price + negationCost*float64(count(s.negated)),
	}
}

func merit(mended int, price float64) float64 { return float64(mended) / (price + overhead) }

// offer takes a step that spoils nothing. A clause that is seen at work in a single example may be a coincidence.
func (l *learner) offer(s step) {
	words, worth := s.from.mends, merit(s.mended, s.from.price+s.literal.price+negationCost*float64(count(s.negated)))
	first := l.next(words, &s, 0)
	example, _ := slices.BinarySearch(l.starts, words[first].at+1)
	for first < len(words) && words[first].at < l.starts[example] {
		first++
	}
	if l.next(words, &s, first) == len(words) {
		worth *= lonely
	}
	if worth > l.best.merit {
		l.best = s.take()
		l.best.merit = worth
	}
}

// roots returns the paints that are worth a search.
func (l *learner) roots() (roots []*draft) {
	var constants, copies []*draft
	for i := range l.actions {
		a := &l.actions[i]
		f, isCopy := a.paint.feature()
		if isCopy && (l.turns > 1 && features[f].turn > 0 || l.bans(f)) {
			continue
		}
		d := &draft{clause: clause{paint: a.paint}, action: a, price: a.paint.paintCost()}
		d.mends, d.mended = l.pack(a.right, l.todo)
		if d.mended == 0 {
			continue
		}
		d.spoils, d.spoilt = l.pack(a.wrong, l.open)
		switch {
		case d.spoilt == 0:
			l.offer(step{from: d, literal: l.always, mended: d.mended})
		case isCopy:
			copies = append(copies, d)
		default:
			constants = append(constants, d)
		}
	}
	take := func(drafts []*draft, n int, score func(*draft) float64) {
		slices.SortStableFunc(drafts, func(a, b *draft) int { return cmp.Compare(score(b), score(a)) })
		for _, d := range drafts[:min(n, len(drafts))] {
			if !slices.Contains(roots, d) {
				roots = append(roots, d)
			}
		}
	}
	reach := func(d *draft) float64 { return merit(d.mended, d.price+3) }
	take(copies, paintsKept, reach)
	take(constants, paintsKept, reach)
	take(copies, paintsKept, func(d *draft) float64 { return reach(d) * float64(d.mended) / float64(d.mended+d.spoilt) })
	slices.SortStableFunc(roots, func(a, b *draft) int { return cmp.Compare(reach(b), reach(a)) })
	return roots
}

// grow searches for clauses with one paint. Any test that keeps enough cells may finish
// a clause, but only those that did well as a first test are weighed for the middle of one.
func (l *learner) grow(root *draft) {
	l.firsts = l.weigh(l.firsts[:0], root, root, l.allowed)
	pool := promising(l.firsts, poolSize*l.turns)
	for tests, steps := 2, l.firsts; len(steps) > 0 && !l.c.over(); tests++ {
		var beam []*draft
		for _, s := range shortlist(steps) {
			beam = append(beam, s.take())
			l.finish(beam[len(beam)-1])
		}
		if tests == maxTests {
			return
		}
		l.steps = l.steps[:0]
		for _, d := range beam {
			l.steps = l.weigh(l.steps, root, d, pool)
		}
		steps = l.steps
	}
}

// need is how many cells a clause of some price must mend to be the best so far.
func (l *learner) need(price float64) int { return int(l.best.merit*(price+overhead)) + 1 }

// weigh appends the steps from a draft with their information gain, and offers any that finish it.
func (l *learner) weigh(steps []step, root, d *draft, pool []*literal) []step {
	chance := l.logs[root.mended] - l.logs[root.mended+root.spoilt]
	for i, lit := range pool {
		if i%256 == 0 && l.c.over() {
			break
		}
		price := d.price + lit.price
		need := l.need(price)
		if d.mended < need {
			continue
		}
		var mended, spoilt [2]int
		mended[0], mended[1] = l.split(d.mends, lit)
		if max(mended[0], mended[1]) < need {
			continue
		}
		spoilt[0], spoilt[1] = l.split(d.spoils, lit)
		for negated, m := range mended {
			switch n := spoilt[negated]; {
			case m < need || n == d.spoilt && (l.turns == 1 || d != root || !lit.directed):
			case n == 0:
				l.offer(step{d, lit, negated == 1, m, 0, 0})
			default:
				gain := float64(m) * (l.logs[m] - l.logs[m+n] - chance)
				steps = append(steps, step{d, lit, negated == 1, m, n, max(gain, 0) / (price + testDoubt)})
			}
		}
	}
	return steps
}

// finish offers the clauses that one more test would leave with nothing spoilt.
func (l *learner) finish(d *draft) {
	for i := range l.firsts {
		s := &l.firsts[i]
		need := l.need(d.price + s.literal.price)
		if d.mended < need {
			return
		}
		if s.mended < need || l.next(d.spoils, s, 0) < len(d.spoils) {
			continue
		}
		var mended [2]int
		mended[0], mended[1] = l.split(d.mends, s.literal)
		if mended[count(s.negated)] >= need {
			l.offer(step{d, s.literal, s.negated, mended[count(s.negated)], 0, 0})
		}
	}
}

// next returns the place of the first word, from some place on, in which a cell passes a step's test.
func (l *learner) next(words []sparse, s *step, from int) int {
	flip := -uint64(count(s.negated))
	for i := from; i < len(words); i++ {
		for turn, cells := range words[i].turns[:l.turns] {
			if cells&(s.literal.cells[turn][words[i].at]^flip) != 0 {
				return i
			}
		}
	}
	return len(words)
}

// shortlist returns the most promising steps, taking those with equal counts to be the same.
func shortlist(steps []step) []step {
	best, floor := make([]step, 0, beamWidth+1), 0.0
	for i := range steps {
		s := &steps[i]
		if s.promise <= floor {
			continue
		}
		place := 0
		for place < len(best) && best[place].promise >= s.promise {
			place++
		}
		twin := slices.IndexFunc(best, func(t step) bool { return t.mended == s.mended && t.spoilt == s.spoilt })
		if twin >= place {
			best = slices.Delete(best, twin, twin+1)
		} else if twin >= 0 {
			continue
		}
		best = slices.Insert(best, place, *s)
		if len(best) >= beamWidth {
			best, floor = best[:beamWidth], best[beamWidth-1].promise
		}
	}
	return best
}

// promising returns the literals of about the n best steps. A histogram finds them without sorting.
func promising(steps []step, n int) (pool []*literal) {
	var counts [256]int
	top := 1e-9
	for i := range steps {
		top = max(top, steps[i].promise)
	}
	bin := func(i int) int { return int(steps[i].promise / top * float64(len(counts)-1)) }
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
