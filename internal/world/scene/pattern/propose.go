package pattern

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/scene/role"
)

// A Proposal is a figure for the missing cell, and the rules that it was made by.
type Proposal struct {
	Reading *Reading
	Board   role.Board
	Rules   []*Rule
	merit   float64
}

// A prediction is the value that a rule gives the missing cell.
type prediction struct {
	*Rule
	value *value
}

// A plan is the predictions for one role.
type plan struct {
	picked      []role.Set
	predictions []prediction
	merit       float64
}

// Propose builds figures that obey the likelier rules. For each reading, it divides the items into roles in
// the few best ways, takes each role from the cell that is most nearly right, and mends what is not.
func (p *Puzzle) Propose(rules []*Rule) (all []Proposal) {
	const perReading = 3
	for _, r := range p.Readings {
		var found []Proposal
		for _, roles := range partitions(r, p.plans(r, rules)) {
			for _, useParts := range []bool{false, true} {
				found = append(found, p.build(r, roles, useParts))
			}
		}
		slices.SortStableFunc(found, func(a, b Proposal) int { return cmp.Compare(b.merit, a.merit) })
		first := len(all)
		for _, next := range found {
			repeat := slices.ContainsFunc(all[first:], func(other Proposal) bool { return role.Compare(next.Board, other.Board, 0, r.Kinds.Pixel) == nil })
			if len(all) < first+perReading && !repeat && len(next.Board) <= role.MaxItems {
				all = append(all, next)
			}
		}
	}
	return all
}

// plans returns, for each role of a reading, what the likeliest rule of each feature predicts.
func (p *Puzzle) plans(reading *Reading, rules []*Rule) (plans []*plan) {
	const unlikely = -1.5
	t := p.newTester()
	rules = slices.SortedStableFunc(slices.Values(rules), func(a, b *Rule) int { return cmp.Compare(b.Odds, a.Odds) })
	done := map[string]bool{}
	for _, r := range rules {
		if r.ink != nil || r.Reading != reading || r.set == nil || r.Odds < unlikely || done[r.word()] {
			continue
		}
		v := t.predict(r)
		if v == nil {
			continue
		}
		done[r.word()] = true
		i := slices.IndexFunc(plans, func(other *plan) bool { return slices.Equal(other.picked, r.picked) })
		if i < 0 {
			i, plans = len(plans), append(plans, &plan{picked: r.picked})
		}
		plans[i].predictions = append(plans[i].predictions, prediction{r, v})
		plans[i].merit += max(r.Odds, 0)
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return cmp.Compare(b.merit, a.merit) })
	return plans
}

// partitions returns ways to divide the items among a few roles. Each starts from one plan, and takes the best
// that share no item with it. The items that are left over make a last role.
func partitions(r *Reading, plans []*plan) (all [][]*plan) {
	const mostStarts = 8
	for _, first := range plans[:min(len(plans), mostStarts)] {
		rest := &plan{picked: make([]role.Set, len(r.Boards))}
		for i, b := range r.Boards {
			rest.picked[i] = b.All()
		}
		var roles []*plan
		for _, next := range slices.Concat([]*plan{first}, plans) {
			free := true
			for i, picked := range next.picked {
				free = free && picked&^rest.picked[i] == 0
			}
			if free {
				roles = append(roles, next)
				for i, picked := range next.picked {
					rest.picked[i] &^= picked
				}
			}
		}
		all = append(all, append(roles, rest))
	}
	return all
}

// build makes a figure of some roles. If useParts is set, a role whose very parts are predicted is made of those.
func (p *Puzzle) build(r *Reading, roles []*plan, useParts bool) Proposal {
	const unpredictedCost = 4
	proposal := Proposal{Reading: r}
	for _, plan := range roles {
		predictions := slices.DeleteFunc(slices.Clone(plan.predictions), func(pr prediction) bool { return pr.name == "parts" })
		if i := slices.IndexFunc(plan.predictions, func(pr prediction) bool { return pr.name == "parts" }); useParts && i >= 0 {
			predictions = plan.predictions[i : i+1]
		}
		cell := p.bestCell(plan, predictions)
		var items role.Board
		for i := range plan.picked[cell].All() {
			items = append(items, r.Boards[cell][i])
		}
		// A likelier rule overrides a less likely one, and a new shape would undo a new facing.
		slices.Reverse(predictions)
		first := []string{"count", "sides", "shape"}
		slices.SortStableFunc(predictions, func(a, b prediction) int { return slices.Index(first, b.name) - slices.Index(first, a.name) })
		for _, pr := range predictions {
			if !pr.holdsOf(items) {
				items = pr.set(pr.feature, items, pr.value)
			}
			if pr.varies(pr.values) {
				proposal.Rules = append(proposal.Rules, pr.Rule)
			}
		}
		if proposal.Board = append(proposal.Board, items...); plan.predictions == nil {
			proposal.merit -= unpredictedCost * float64(len(items))
		}
		proposal.merit += plan.merit
	}
	proposal.merit /= math.Sqrt(float64(len(roles)))
	proposal.Board = proposal.Board.InDrawingOrder()
	return proposal
}

// holdsOf reports whether some items, as a role, have the predicted value.
func (pr prediction) holdsOf(items role.Board) bool {
	if len(items) > role.MaxItems {
		return true
	}
	v := pr.of(pr.feature, slices.Clone(items), items.All())
	return v.known && pr.equal(&v, pr.value)
}

// bestCell returns the board in which a role has the most of its predicted values, and of those the nearest to the missing cell.
func (p *Puzzle) bestCell(plan *plan, predictions []prediction) (best int) {
	most := math.Inf(-1)
	for i := range p.given() {
		merit := -math.Abs(float64(i-p.Missing)+0.6) / 100
		for _, pr := range predictions {
			if pr.values[i].known && pr.equal(&pr.values[i], pr.value) {
				merit += 1 + max(pr.Odds, 0)
			}
		}
		if plan.picked[i] == 0 && len(predictions) > 0 {
			merit -= 1000
		}
		if merit > most {
			best, most = i, merit
		}
	}
	return best
}

// predict returns the value that a rule gives the missing cell, or nil if it allows several.
func (t *tester) predict(r *Rule) *value {
	t.load(r.feature)
	c := slices.IndexFunc(t.courses, func(c *course) bool { return c.name == r.course.name })
	missing := t.places[c][t.Missing]
	var allowed []*value
	for _, v := range t.candidates() {
		if *missing = v; r.law.holds(t.f, t.lines[c]) {
			allowed = append(allowed, v)
		}
	}
	if *missing = nil; allowed == nil {
		return nil
	}
	wide := *allowed[0]
	wide.tolerance *= 4
	if slices.ContainsFunc(allowed, func(v *value) bool { return !t.f.equal(&wide, v) }) && t.f.scale != pose {
		return nil
	}
	if t.f.scale&lengths != 0 {
		slices.SortStableFunc(allowed, func(a, b *value) int { return cmp.Compare(a.number, b.number) })
		return allowed[len(allowed)/2]
	}
	return allowed[0]
}

// candidates lists the feature's values, and those that the laws can make of them.
func (t *tester) candidates() []*value {
	const mostCount, mostPool = 64, 9
	all, pool := slices.Clone(t.pool), t.pool[:min(len(t.pool), mostPool)]
	add := func(like *value, change func(*value)) {
		v := *like
		v.item = nil
		change(&v)
		all = append(all, &v)
	}
	for _, a := range pool {
		switch t.f.scale {
		case whole:
			for n := 0; n <= mostCount && a == pool[0]; n++ {
				add(a, func(v *value) { v.number = float64(n) })
			}
		case cyclic:
			for _, step := range []int{45, 15, 3} { // the roundest first
				for degrees := 0; degrees < 360 && a == pool[0]; degrees += step {
					add(a, func(v *value) { v.number, v.tolerance = float64(degrees), 1.5 })
				}
			}
		case pose:
			for i := range turns + reflections {
				if m := poseMove(i); math.Mod(math.Round(m.Angle()), 15) == 0 {
					add(a, func(v *value) { v.item = new(a.item.Posed(m)) })
				}
			}
		case places:
			for _, s := range t.f.universe.allShifts() {
				if image, ok := s.image(a.set); ok {
					add(a, func(v *value) { v.set = image })
				}
			}
		}
		for _, b := range pool {
			if t.f.scale&sets != 0 {
				for _, op := range []func(a, b bitSet) bitSet{bitSet.or, bitSet.and, bitSet.xor, bitSet.without} {
					add(a, func(v *value) { v.set = op(a.set, b.set) })
				}
			}
			for _, c := range pool {
				if t.f.scale&lengths != 0 {
					add(a, func(v *value) { v.number += b.number - c.number })
				} else if t.f.scale&sets != 0 {
					add(a, func(v *value) { v.set = a.set.xor(b.set).xor(c.set) })
				}
			}
		}
	}
	return all
}
