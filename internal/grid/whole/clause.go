package whole

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Each clause comes from a beam search that adds tests until it paints no cell wrongly.
// The one that mends most cells for its cost wins.
const (
	maxTests   = 4
	maxClauses = 8
	beamWidth  = 4
	maxLists   = 8
	paintsKept = 3 // of each sort

	maxListCost = 15.0
	trustedCost = 6.0 // a dearer list must also predict an example that it was not shown
	rivalry     = 0.5 // how much dearer than the best a list may be
	overhead    = 1.0 // of a clause, beyond its paint and tests
	testDoubt   = 4.0 // added to the cost of an unfinished clause, which has more tests to come
	lonely      = 0.4 // the worth of a clause that works in only one example
	slack       = 2.0 // how far a clause may lag behind the pace that the budget sets

	// maxLocalCells bounds the memory for evidence, at about 1 kB a cell.
	maxLocalCells = 40_000
)

// A learner grows one decision list.
type learner struct {
	*evidence
	c      *contest
	ground role
	banned []featureID
	turns  int     // 4 if clauses hold any way, and otherwise 1
	open   cellSet // the cells that no clause has decided
	todo   cellSet // those of them that must change
	best   *draft
}

// A sparse word holds some cells of one word of a cellSet, for each turn.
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

func (l *learner) pack(sets [4]cellSet, within cellSet) (words []sparse, n int) {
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

func narrowed(words []sparse, lit *literal, negated bool) (kept []sparse) {
	flip := -uint64(one(negated))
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
	t.relation += relation(one(s.negated))
	return &draft{
		clause: clause{from.paint, append(slices.Clip(from.tests), t)}, action: from.action,
		literals: append(slices.Clip(from.literals), s.literal),
		mends:    narrowed(from.mends, s.literal, s.negated), spoils: narrowed(from.spoils, s.literal, s.negated),
		mended: s.mended, spoilt: s.spoilt, price: from.price + s.literal.price + 0.05*float64(one(s.negated)),
	}
}

func merit(mended int, price float64) float64 { return float64(mended) / (price + overhead) }

// offer takes a draft that spoils nothing. One that is seen at work in a single example may be a coincidence.
func (l *learner) offer(d *draft) {
	d.merit = merit(d.mended, d.price)
	first, _ := slices.BinarySearch(l.starts, d.mends[0].at+1)
	if d.mends[len(d.mends)-1].at < l.starts[first] {
		d.merit *= lonely
	}
	if d.merit > l.best.merit {
		l.best = d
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
		if d.mends, d.mended = l.pack(a.right, l.todo); d.mended == 0 {
			continue
		}
		switch d.spoils, d.spoilt = l.pack(a.wrong, l.open); {
		case d.spoilt == 0:
			l.offer(d)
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

// grow searches for clauses with one paint.
func (l *learner) grow(root *draft) {
	chance := math.Log(float64(root.mended) / float64(root.mended+root.spoilt))
	beam := []*draft{root}
	for depth := 0; depth < maxTests && !l.c.over(); depth++ {
		var steps []step
		for _, d := range beam {
			for _, lit := range l.literals[one(l.turns > 1)] {
				price := d.price + lit.price
				need := int(l.best.merit*(price+overhead)) + 1
				if d.mended < need {
					break
				}
				if l.turns > 1 && features[lit.feature].turn > 0 && !d.directed() {
					continue
				}
				pass, fail := l.split(d.mends, lit)
				if max(pass, fail) < need {
					continue
				}
				if l.bans(lit.feature) {
					continue
				}
				spoiltPass, spoiltFail := l.split(d.spoils, lit)
				for _, s := range [2]step{{d, lit, false, pass, spoiltPass, 0}, {d, lit, true, fail, spoiltFail, 0}} {
					switch {
					case s.mended < need || s.spoilt == d.spoilt && (l.turns == 1 || d.directed()):
					case s.spoilt == 0:
						l.offer(s.take())
					case len(steps) < beamWidth || float64(s.mended)*-chance/(price+testDoubt) > steps[beamWidth-1].promise:
						s.promise = float64(s.mended) * (math.Log(float64(s.mended)/float64(s.mended+s.spoilt)) - chance) / (price + testDoubt)
						steps = shortlist(steps, s)
					}
				}
			}
		}
		beam = beam[:0]
		for _, s := range steps {
			beam = append(beam, s.take())
		}
	}
}

// directed reports whether the draft tells one way from another. Until it does, turned copies of a test are all alike.
func (d *draft) directed() bool {
	for _, t := range d.tests {
		if features[t.feature].turned != t.feature {
			return true
		}
	}
	return d.paint.turned() != d.paint
}

// shortlist keeps the most promising steps, taking those with equal counts to be the same.
func shortlist(steps []step, s step) []step {
	if len(steps) == beamWidth && s.promise <= steps[beamWidth-1].promise {
		return steps
	}
	if i := slices.IndexFunc(steps, func(t step) bool { return t.mended == s.mended && t.spoilt == s.spoilt }); i >= 0 {
		if steps[i].promise >= s.promise {
			return steps
		}
		steps = slices.Delete(steps, i, i+1)
	}
	i, _ := slices.BinarySearchFunc(steps, s, func(a, b step) int { return cmp.Compare(b.promise, a.promise) })
	steps = slices.Insert(steps, i, s)
	return steps[:min(len(steps), beamWidth)]
}
