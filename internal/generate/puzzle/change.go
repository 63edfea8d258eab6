package puzzle

import "slices"

// A change is what an analogy does to one trait, or between several.
type change struct {
	statement
	// traits are those that it reads or sets.
	traits []*trait
	// levels gives their new levels from their old ones.
	levels func(old []int) []int
}

// apply returns the changed state, or nil if the change does not apply to it.
func (c change) apply(s state) state {
	next := slices.Clone(s)
	for i, level := range c.levels(c.read(s)) {
		if !c.traits[i].has(level) {
			return nil
		}
		next[c.traits[i].index] = level
	}
	return next
}

func (c change) read(s state) (levels []int) {
	for _, t := range c.traits {
		levels = append(levels, t.in(s))
	}
	return levels
}

// changes lists all that an analogy could do in the design.
func (d *design) changes() (all []change) {
	for _, t := range d.traits {
		for _, mv := range t.moves {
			levels := func(old []int) []int { return []int{mv.apply(old[0])} }
			all = append(all, change{statement{rules: []Rule{mv.rule}, points: mv.points(), clause: mv.clause}, []*trait{t}, levels})
		}
	}
	pairs := d.comparable()
	for i, p := range pairs {
		a, b := p[0], p[1]
		all = append(all, link(a, b), link(b, a))
		if a.domain != numbers {
			all = append(all, rearrange(Exchange, 1, a.subject+" and "+b.subject+" swap "+a.domain, p[:], 1, 0))
		}
		for _, q := range pairs[i+1:] {
			switch {
			case q[0] == b:
				all = append(all, cycle(a, b, q[1]), cycle(q[1], b, a))
			case a.domain == outlines && q[0].subject == a.subject && q[1].subject == b.subject:
				clause := a.subject + " and " + b.subject + " change places"
				all = append(all, rearrange(Exchange, 1, clause, []*trait{a, b, q[0], q[1]}, 1, 0, 3, 2))
			}
		}
	}
	return all
}

// comparable returns each pair of traits that share a domain.
func (d *design) comparable() (pairs [][2]*trait) {
	for i, a := range d.traits {
		for _, b := range d.traits[i+1:] {
			if a.domain != "" && a.domain == b.domain {
				pairs = append(pairs, [2]*trait{a, b})
			}
		}
	}
	return pairs
}

// rearrange returns the change that gives trait i the old level of trait from[i].
func rearrange(rule Rule, points int, clause string, traits []*trait, from ...int) change {
	s := statement{rules: []Rule{rule}, points: points, clause: clause}
	return change{s, traits, func(old []int) (levels []int) {
		for _, i := range from {
			levels = append(levels, old[i])
		}
		return levels
	}}
}

func link(to, from *trait) change {
	return rearrange(Link, 2, to.name+" becomes the same as "+from.name, []*trait{to, from}, 1, 1)
}

func cycle(a, b, c *trait) change {
	clause := a.name + " passes to " + b.subject + ", from there to " + c.subject + ", and from there back round"
	return rearrange(Cycle, 2, clause, []*trait{a, b, c}, 2, 0, 1)
}
