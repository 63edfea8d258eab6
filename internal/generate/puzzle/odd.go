package puzzle

import (
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// A property sorts whole figures into classes, by a feature of one trait or by whether two traits agree.
type property struct {
	statement
	traits []*trait
	class  func(state) int
	// describe is as a feature's clause.
	describe func(class int) string
}

// properties lists all that could set one figure of the design apart.
func (d *design) properties() (all []property) {
	for _, t := range d.traits {
		for _, f := range t.features {
			class := func(s state) int { return f.class(t.in(s)) }
			all = append(all, property{statement{rules: []Rule{f.rule}, points: f.points}, []*trait{t}, class, f.clause})
		}
	}
	for _, p := range d.comparable() {
		a, b := p[0], p[1]
		s := statement{rules: []Rule{Link}, points: 2}
		if a.domain == numbers || len(d.comparable()) > 2 {
			s.points = 3
		}
		agree := func(s state) int { return min(1, max(a.in(s)-b.in(s), b.in(s)-a.in(s))) }
		clauses := []string{a.name + " is the same as " + b.name, ""}
		all = append(all, property{s, p[:], agree, func(class int) string { return clauses[class] }})
	}
	return all
}

// odd makes an odd one out. Until they are shuffled, the odd figure is the first.
func (m *maker) odd() (p Puzzle, ok bool) {
	all := m.properties()
	candidates := where(all, func(q property) bool { return q.points == m.difficulty && m.allows(q.statement, m.difficulty) })
	if candidates == nil {
		return p, false
	}
	rule := pickByRule(m.rng, candidates)
	common := rule.class(m.likely(rule))
	if common == none || rule.describe(common) == "" {
		return p, false
	}
	states := m.oddStates(rule, common, all)
	if states == nil {
		return p, false
	}
	figures, ok := m.figures(states...)
	if !ok || !allDiffer(figures) || !m.showsOddness(rule, states) {
		return p, false
	}
	if m.Clear && rule.rules[0] == Mirror && slices.ContainsFunc(figures, isSmall) {
		return p, false
	}
	rule.scope, rule.clause = "in all the other figures", rule.describe(common)
	p.explain([]statement{rule.statement})
	p.Form, p.Choice = task.Odd, m.rng.IntN(m.choices)
	p.Choices = [][]figure.Figure{slices.Insert(shuffled(m.rng, figures[1:]), p.Choice, figures[0])}
	return p, true
}

// isSmall reports whether a figure's main part is too small for a person to turn it in the mind, and tell it from its mirror image.
func isSmall(f figure.Figure) bool { return f[0].Size < 0.3 }

// likely returns a random state, if possible one whose class can be described.
func (m *maker) likely(rule property) (s state) {
	const tries = 50
	for range tries {
		s = m.random()
		if class := rule.class(s); class != none && rule.describe(class) != "" {
			break
		}
	}
	return s
}

// oddStates returns states of which all but the first are in the common class, and which no other property
// divides in that way. It returns nil if it finds none.
func (m *maker) oddStates(rule property, common int, all []property) []state {
	const tries = 20
	for range tries {
		states := m.varied(rule)
		if !m.classify(rule, common, states) {
			return nil
		}
		misleads := func(q property) bool {
			lone := loner(states, q.class)
			return lone > 0 || lone == 0 && !slices.Contains(rule.traits, q.traits[0]) && len(q.traits) == 1
		}
		unique := func(t *trait) bool { return loner(states, t.in) > 0 }
		if !slices.ContainsFunc(all, misleads) && !slices.ContainsFunc(m.traits, unique) {
			return states
		}
	}
	return nil
}

// varied returns states in which a few traits that the rule ignores either differ in every figure, or have
// each of their levels at least twice.
func (m *maker) varied(rule property) []state {
	states := slices.Repeat([]state{m.random()}, m.choices)
	// An outline that has a pose stays the same, or else the poses could not be compared.
	others := where(m.except(rule.traits), func(t *trait) bool { return !t.reference })
	for _, t := range shuffled(m.rng, others)[:min(len(others), 1+m.rng.IntN(3))] {
		levels := shuffled(m.rng, t.levels)
		if len(levels) < m.choices || chance(m.rng, 0.3) {
			levels = levels[:min(len(levels), m.choices/2)]
		}
		for i, at := range m.rng.Perm(m.choices) {
			states[at] = states[at].with(t, levels[i%len(levels)])
		}
	}
	return states
}

// classify sets the rule's traits so that only the first state is outside the common class. It prefers levels
// that no other state has.
func (m *maker) classify(rule property, common int, states []state) bool {
	const tries, fussy = 200, 100
	for i := range states {
		for try := 0; ; try++ {
			if try == tries {
				return false
			}
			for _, t := range rule.traits {
				states[i] = states[i].with(t, pick(m.rng, t.levels))
			}
			class, t := rule.class(states[i]), rule.traits[0]
			repeated := try < fussy && slices.Contains(column(t, states[:i]), t.in(states[i]))
			if class != none && (class == common) == (i > 0) && !repeated {
				break
			}
		}
	}
	return true
}

// loner returns the index of the only state that is alone in its class, or else none.
func loner(states []state, class func(state) int) int {
	counts := map[int]int{}
	for _, s := range states {
		counts[class(s)]++
	}
	alone := func(s state) bool { return counts[class(s)] == 1 }
	if len(where(states, alone)) != 1 {
		return none
	}
	return slices.IndexFunc(states, alone)
}

// showsOddness reports whether the odd figure would look different with the rule's traits of any of the others.
func (m *maker) showsOddness(rule property, states []state) bool {
	odd := newProof(m.draw(states[0]))
	return !slices.ContainsFunc(states[1:], func(other state) bool {
		mended := states[0]
		for _, t := range rule.traits {
			mended = mended.with(t, t.in(other))
		}
		return odd.resembles(newProof(m.draw(mended)))
	})
}
