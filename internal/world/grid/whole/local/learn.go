package local

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// painted returns the cells, of those within a mask, that pass a clause's tests and are in sets: its action's right
// cells, or its wrong ones.
func (l *learner) painted(pc *partialClause, sets [4]grid.Bits, within grid.Bits) grid.Bits {
	selected, set := l.pack(sets, within), l.newSet()
	for i, lit := range pc.literals {
		selected = selected.narrowed(lit, pc.tests[i].relation&1 == 1)
	}
	for _, w := range selected.words {
		set[w.at] = w.any
	}
	return set
}

// A search records the best clause for some open cells.
type search struct {
	variant
	open  grid.Bits
	floor float64 // the score that it had to beat
	best  *partialClause
}

// findClause sets best to the best clause that scores more than a floor, or to one with no action. Lists often differ in
// their first clause but leave the same cells open, so an earlier search serves if it was no more restricted than this
// one, and its clause has no feature that is now banned.
func (l *learner) findClause(floor float64) {
	l.best = &partialClause{score: floor}
	for _, s := range l.searches {
		if s.anyWay == l.anyWay && slices.Equal(s.open, l.open) && (s.best.action != nil || s.floor <= floor) &&
			!slices.ContainsFunc(s.banned, func(f featureID) bool { return !l.bans(f) }) && !slices.ContainsFunc(s.best.features(), l.bans) {
			l.best = grid.If(s.best.score > floor, s.best, l.best)
			return
		}
	}
	for _, root := range l.roots() {
		l.grow(root)
	}
	l.searches = append(l.searches, search{l.variant, l.open, floor, l.best})
}

// learn adds clauses until every one of the given cells that must change is painted. It reports whether it got that far
// within a budget of cost.
func (l *learner) learn(cells grid.Bits, budget float64) (clauses []*partialClause, complete bool) {
	l.open = cells
	for spent := 0.0; ; {
		l.todo = l.newSet().And(l.changed, l.open)
		left := l.todo.Count()
		if left == 0 || len(clauses) == maxClauses {
			return clauses, left == 0
		}
		// The score is what a clause must beat for the list to have a chance of finishing within the budget.
		l.findClause(float64(left) / max(budget-spent+overhead, 1) / slack)
		spent += l.best.cost
		if l.meter.Done() || l.best.action == nil || spent > budget {
			return clauses, false
		}
		clauses = append(clauses, l.best)
		l.open = l.without(l.open, l.painted(l.best, l.best.action.right, l.open))
	}
}

// predicts reports whether a list that is learned from the other examples gets this one right.
func (l *learner) predicts(example int, budget float64) bool {
	others := slices.Clone(l.all)
	clear(others[l.starts[example]:l.starts[example+1]])
	clauses, _ := l.learn(others, budget)
	open := l.without(l.all, others)
	for _, pc := range clauses {
		if l.painted(pc, pc.action.wrong, open).Count() > 0 {
			return false
		}
		open = l.without(open, l.painted(pc, pc.action.right, open))
	}
	return !open.Intersects(l.changed)
}

// trusted reports whether a list that fits is likely to generalise: it is cheap, or passes leave-one-out validation on
// some example.
func (l *learner) trusted(rule *Rule) bool {
	for k := range len(l.starts) - 1 {
		if rule.Cost() <= trustedCost || l.predicts(k, rule.Cost()) {
			return true
		}
	}
	return false
}

// general reports whether a clause has positives in every example that changes.
func (l *learner) general(pc *partialClause) bool {
	for k := range len(l.starts) - 1 {
		lo, hi := l.starts[k], l.starts[k+1]
		if l.changed[lo:hi].Count() > 0 && !slices.ContainsFunc(pc.positives.words, func(w sparseWord) bool { return lo <= w.at && w.at < hi }) {
			return false
		}
	}
	return true
}

// A variant is one way to learn a list.
type variant struct {
	anyWay bool        // each clause also applies in its three rotations
	banned []featureID // features that it must not use
}

// Learn proposes rules for a task whose outputs have their inputs' sizes. They fit its examples, or are a start.
func Learn(m *grid.Meter, t grid.Task, background grid.Role, propose func(*Rule)) {
	cells := 0
	for _, e := range t.Examples {
		cells += len(e.Input.Cells)
	}
	setUp := 1_000_000 + 7000*cells // the work of a training set
	if cells > maxCells || m.Spent+3*int64(setUp) > m.Limit {
		m.Unfinished = m.Unfinished || cells <= maxCells
		return
	}
	m.Charge(setUp)
	l := &learner{trainingSet: newTrainingSet(m, t, background), meter: m, background: background}
	// Greedy learning can miss the best list, and other lists give second attempts. So each list is learned again
	// without each feature of its first clause.
	budget, variants := maxListCost, []variant{{anyWay: true}, {}}
	for i := 0; i < min(len(variants), maxLists) && !m.Done(); i++ {
		l.variant, l.allowed = variants[i], l.allowed[:0]
		for k, literals := 0, l.literals[l.anyWay]; k < len(literals); k++ {
			if !l.bans(literals[k].feature) {
				l.allowed = append(l.allowed, &literals[k])
			}
		}
		clauses, complete := l.learn(l.all, budget)
		if rule := l.list(clauses); complete && l.trusted(rule) {
			budget = min(budget, rule.Cost()+secondAttemptMargin)
			propose(rule)
		} else if l.banned == nil {
			l.proposeStart(clauses[:len(clauses)-grid.OneIf(complete)], propose)
		}
		if len(clauses) > 0 && (complete || l.general(clauses[0])) {
			for _, f := range clauses[0].features() {
				variants = append(variants, variant{l.anyWay, append(slices.Clip(l.banned), f)})
			}
		}
	}
}

func (l *learner) list(clauses []*partialClause) *Rule {
	rule := &Rule{anyWay: l.anyWay, Background: l.background}
	for _, pc := range clauses {
		rule.clauses = append(rule.clauses, pc.clause)
	}
	return rule
}

// proposeStart proposes the first clauses of a list, as far as they work in every example: applied once, for other rules to
// finish, and repeated until nothing changes.
func (l *learner) proposeStart(clauses []*partialClause, propose func(*Rule)) {
	n := 0
	for n < len(clauses) && l.general(clauses[n]) && l.list(clauses[:n+1]).Cost() <= maxStartCost {
		n++
	}
	if rule := l.list(clauses[:n]); n > 0 {
		propose(rule)
		propose(&Rule{rule.anyWay, true, rule.Background, rule.clauses})
	}
}

// features lists those that a clause reads, other than the cell's own colour and a paint of the background.
func (c clause) features() (read []featureID) {
	if f, ok := c.paint.feature(); ok && f > anyInk {
		read = append(read, f)
	}
	for _, t := range c.tests {
		if t.feature != self && !slices.Contains(read, t.feature) {
			read = append(read, t.feature)
		}
	}
	return read
}

// bans reports whether a feature is a rotation of a banned one.
func (l *learner) bans(f featureID) bool {
	return slices.ContainsFunc(l.banned, func(b featureID) bool {
		return int(b)-features[b].turn == int(f)-features[f].turn
	})
}
