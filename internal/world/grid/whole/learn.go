package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// painted returns the open cells that a draft paints rightly and wrongly, among some cells.
func (l *learner) painted(d *draft, sets [4]grid.Bits, within grid.Bits) grid.Bits {
	words, _ := l.pack(sets, within)
	for i, lit := range d.literals {
		words = narrowed(words, lit, d.tests[i].relation&1 == 1)
	}
	set := l.newSet()
	for _, w := range words {
		set[w.at] = w.turns[0] | w.turns[1] | w.turns[2] | w.turns[3]
	}
	return set
}

// learn covers the changes among some cells, and reports whether it covered them all within a budget.
func (l *learner) learn(cells grid.Bits, budget float64) (drafts []*draft, complete bool) {
	l.open = cells
	for spent := 0.0; ; {
		l.todo = l.newSet().And(l.changed, l.open)
		left := l.todo.Count()
		if left == 0 || len(drafts) == maxClauses {
			return drafts, left == 0
		}
		// A clause must keep a pace at which the rest could be mended within the budget.
		l.best = &draft{merit: float64(left) / max(budget-spent+overhead, 1) / slack}
		for _, root := range l.roots() {
			l.grow(root)
		}
		spent += l.best.price
		if l.c.over() || l.best.action == nil || spent > budget {
			return drafts, false
		}
		drafts = append(drafts, l.best)
		l.open = l.without(l.open, l.painted(l.best, l.best.action.right, l.open))
	}
}

// predicts reports whether a list learned without an example gets that example right.
func (l *learner) predicts(example int, budget float64) bool {
	others := slices.Clone(l.all)
	clear(others[l.starts[example]:l.starts[example+1]])
	drafts, _ := l.learn(others, budget)
	open := l.without(l.all, others)
	for _, d := range drafts {
		if l.painted(d, d.action.wrong, open).Count() > 0 {
			return false
		}
		open = l.without(open, l.painted(d, d.action.right, open))
	}
	return !open.Meets(l.changed)
}

// trusted reports whether a list that fits is more than a memory of the examples.
func (l *learner) trusted(rule *local) bool {
	for k := range l.c.examples {
		if rule.Cost() <= trustedCost || l.predicts(k, rule.Cost()) {
			return true
		}
	}
	return false
}

// general reports whether a clause mends cells in every example that has any to mend.
func (l *learner) general(d *draft) bool {
	for k := range l.c.examples {
		lo, hi := l.starts[k], l.starts[k+1]
		if l.changed[lo:hi].Count() > 0 && !slices.ContainsFunc(d.mends, func(w sparse) bool { return lo <= w.at && w.at < hi }) {
			return false
		}
	}
	return true
}

func induceLocal(c *contest) {
	cells := 0
	for _, e := range c.examples {
		cells += len(e.Input.Cells)
	}
	if !c.sameSize || cells > maxLocalCells {
		return
	}
	for _, ground := range c.grounds() {
		if !c.solved() {
			induceLists(c, ground)
		}
	}
}

func induceLists(c *contest, ground grid.Role) {
	e := gather(c, ground)
	if e == nil {
		return
	}
	budget := maxListCost
	var learners []*learner
	for _, turns := range []int{4, 1} {
		learners = append(learners, &learner{evidence: e, c: c, ground: ground, turns: turns})
	}
	// Greed can mislead, and rivals make second attempts, so each list is learned again without some feature of it.
	for i := 0; i < min(len(learners), maxLists) && !c.over(); i++ {
		l := learners[i]
		l.allowed = slices.DeleteFunc(slices.Clone(e.literals[count(l.turns > 1)]), func(lit *literal) bool { return l.bans(lit.feature) })
		drafts, complete := l.learn(e.all, budget)
		if rule := l.list(drafts); complete && l.trusted(rule) {
			budget = min(budget, rule.Cost()+rivalry)
			c.try(rule)
		} else if i < 2 {
			l.tryStart(drafts[:len(drafts)-count(complete)])
		}
		if len(drafts) > 0 && (complete || l.general(drafts[0])) {
			for _, f := range drafts[0].features() {
				rival := *l
				rival.banned = append(slices.Clip(l.banned), f)
				learners = append(learners, &rival)
			}
		}
	}
}

func (l *learner) list(drafts []*draft) *local {
	rule := &local{anyWay: l.turns > 1, ground: l.ground}
	for _, d := range drafts {
		rule.clauses = append(rule.clauses, d.clause)
	}
	return rule
}

// tryStart enters the first clauses, if they hold throughout, for other rules to finish or to be repeated.
func (l *learner) tryStart(drafts []*draft) {
	n := 0
	for n < len(drafts) && l.general(drafts[n]) && l.list(drafts[:n+1]).Cost() <= maxStartCost {
		n++
	}
	if n == 0 {
		return
	}
	once, again := l.list(drafts[:n]), l.list(drafts[:n])
	again.repeated = true
	l.c.try(once)
	l.c.try(again)
}

// features lists those that a clause reads, other than the cell's own colour.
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

// bans reports whether a feature, turned any way, is one that the learner must do without.
func (l *learner) bans(f featureID) bool {
	return slices.ContainsFunc(l.banned, func(b featureID) bool {
		return int(b)-features[b].turn == int(f)-features[f].turn
	})
}
