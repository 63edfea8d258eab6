package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// painted returns the cells, of those within a mask, that pass a clause's tests and are in sets: its action's right
// cells, or its wrong ones.
func (l *learner) painted(pc *partialClause, sets [4]grid.Bits, within grid.Bits) grid.Bits {
	words, _ := l.pack(sets, within)
	for i, lit := range pc.literals {
		words = narrowed(words, lit, pc.tests[i].relation&1 == 1)
	}
	set := l.newSet()
	for _, w := range words {
		set[w.at] = w.turns[0] | w.turns[1] | w.turns[2] | w.turns[3]
	}
	return set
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
		// Start with the score that a clause must beat for the list to have a chance of finishing within the budget.
		l.best = &partialClause{score: float64(left) / max(budget-spent+overhead, 1) / slack}
		for _, root := range l.roots() {
			l.grow(root)
		}
		spent += l.best.cost
		if l.c.stopped() || l.best.action == nil || spent > budget {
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
func (l *learner) trusted(rule *local) bool {
	for k := range l.c.examples {
		if rule.Cost() <= trustedCost || l.predicts(k, rule.Cost()) {
			return true
		}
	}
	return false
}

// general reports whether a clause has positives in every example that changes.
func (l *learner) general(pc *partialClause) bool {
	for k := range l.c.examples {
		lo, hi := l.starts[k], l.starts[k+1]
		if l.changed[lo:hi].Count() > 0 && !slices.ContainsFunc(pc.positives, func(w sparseWord) bool { return lo <= w.at && w.at < hi }) {
			return false
		}
	}
	return true
}

func induceLocal(c *collector) {
	if !c.sameSize || c.cells > maxLocalCells {
		return
	}
	setUp := 1_000_000 + 7000*c.cells // the work of a training set
	for _, background := range c.backgrounds() {
		if c.meter.Spent+3*int64(setUp) > c.meter.Limit {
			c.meter.Unfinished = true
		} else if !c.solved() {
			c.meter.Charge(setUp)
			induceLists(c, background)
		}
	}
}

func induceLists(c *collector, background grid.Role) {
	ts := newTrainingSet(c, background)
	if ts == nil {
		return
	}
	budget := maxListCost
	var learners []*learner
	for _, turns := range []int{4, 1} {
		learners = append(learners, &learner{trainingSet: ts, c: c, background: background, turns: turns})
	}
	// Greedy learning can miss the best list, and other lists give second attempts. So each list is learned again
	// without each feature of its first clause.
	for i := 0; i < min(len(learners), maxLists) && !c.stopped(); i++ {
		l := learners[i]
		l.allowed = slices.DeleteFunc(slices.Clone(ts.literals[grid.OneIf(l.turns > 1)]), func(lit *literal) bool { return l.bans(lit.feature) })
		clauses, complete := l.learn(ts.all, budget)
		if rule := l.list(clauses); complete && l.trusted(rule) {
			budget = min(budget, rule.Cost()+secondAttemptMargin)
			c.try(rule)
		} else if l.banned == nil {
			l.tryStart(clauses[:len(clauses)-grid.OneIf(complete)])
		}
		if len(clauses) > 0 && (complete || l.general(clauses[0])) {
			for _, f := range clauses[0].features() {
				variant := *l
				variant.banned = append(slices.Clip(l.banned), f)
				learners = append(learners, &variant)
			}
		}
	}
}

func (l *learner) list(clauses []*partialClause) *local {
	rule := &local{anyWay: l.turns > 1, background: l.background}
	for _, pc := range clauses {
		rule.clauses = append(rule.clauses, pc.clause)
	}
	return rule
}

// tryStart proposes the first clauses of a list, as far as they work in every example: applied once, for other rules to
// finish, and repeated until nothing changes.
func (l *learner) tryStart(clauses []*partialClause) {
	n := 0
	for n < len(clauses) && l.general(clauses[n]) && l.list(clauses[:n+1]).Cost() <= maxStartCost {
		n++
	}
	if n == 0 {
		return
	}
	once, again := l.list(clauses[:n]), l.list(clauses[:n])
	again.repeated = true
	l.c.try(once)
	l.c.try(again)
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
