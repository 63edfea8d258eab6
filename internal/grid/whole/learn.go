package whole

import "slices"

// painted returns the open cells that a draft paints rightly and wrongly, among some cells.
func (l *learner) painted(d *draft, sets [4]cellSet, within cellSet) cellSet {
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
func (l *learner) learn(cells cellSet, budget float64) (drafts []*draft, complete bool) {
	l.open = cells
	for spent := 0.0; ; {
		l.todo = l.without(l.changed, l.without(l.all, l.open))
		left := l.todo.count()
		if left == 0 || len(drafts) == maxClauses {
			return drafts, left == 0
		}
		// A clause must keep a pace at which the rest could be mended within the budget.
		l.best = &draft{merit: float64(left) / max(budget-spent+overhead, 1) / slack}
		for _, root := range l.roots() {
			l.grow(root)
		}
		if spent += l.best.price; l.best.action == nil || spent > budget {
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
		if l.painted(d, d.action.wrong, open).count() > 0 {
			return false
		}
		open = l.without(open, l.painted(d, d.action.right, open))
	}
	return l.without(open, l.changed).count() == open.count()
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
		if l.changed[lo:hi].count() > 0 && !slices.ContainsFunc(d.mends, func(w sparse) bool { return lo <= w.at && w.at < hi }) {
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
	ground := c.grounds()[0]
	e := gather(c, ground)
	if e == nil {
		return
	}
	budget := maxListCost
	for _, turns := range []int{4, 1} {
		l := &learner{evidence: e, c: c, turns: turns}
		listOf := func(drafts []*draft) *local {
			rule := &local{anyWay: turns > 1, ground: ground}
			for _, d := range drafts {
				rule.clauses = append(rule.clauses, d.clause)
			}
			return rule
		}
		drafts, complete := l.learn(e.all, budget)
		if rule := listOf(drafts); complete && l.trusted(rule) {
			budget = min(budget, rule.Cost()+1)
			c.try(rule)
			continue
		}
		// The clauses that hold throughout may be a start for other rules, or for themselves again.
		n := 0
		for n < len(drafts)-one(complete) && l.general(drafts[n]) && listOf(drafts[:n+1]).Cost() <= trustedCost {
			n++
		}
		if n > 0 {
			c.try(listOf(drafts[:n]))
			again := listOf(drafts[:n])
			again.repeated = true
			c.try(again)
		}
	}
}
