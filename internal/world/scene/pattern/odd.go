package pattern

import (
	"context"
	"math"
	"slices"
)

// oddRules returns the features that are the same in all the figures but one.
func (p *Puzzle) oddRules(ctx context.Context) (rules []*Rule) {
	features := p.features(ctx, p.choices())
	for _, f := range append(features, distinct(relations(features, p.choices()), p.choices())...) {
		if r := p.oddRule(f); r != nil && f.scale != pair {
			rules = append(rules, r)
		}
	}
	return rules
}

// oddRule returns the rule that all the figures but one agree in a feature, or nil if they do not. The odd one
// is the choice that obeys it, as the answer is in every other form.
func (p *Puzzle) oddRule(f *feature) *Rule {
	// noValueCost is paid if the odd figure has no value at all, which is a weaker sign than a different value.
	const noValueCost = 0.7
	// absentChance is how often a figure lacks a role that another has. That is a weak likeness.
	const absentChance = 0.8
	for odd := range f.values {
		others := slices.Delete(slices.Clone(f.values), odd, odd+1)
		if !others[0].known || f.varies(others) || !f.standsOut(&f.values[odd], others) {
			continue
		}
		steady := func(g *feature) bool { return !g.varies(slices.Delete(slices.Clone(g.values), odd, odd+1)) }
		if f.other != nil && (steady(f.first) || steady(f.other)) && f.measure != gapBetween {
			return nil // one of the two features says as much alone
		}
		r := &Rule{feature: f, law: laws[0], course: courses(p.Layout)[0], Obeyed: 1 << odd}
		chance := f.chance
		if f.other == nil && f.picked[(odd+1)%len(f.picked)] == 0 {
			if f.name != "count" {
				return nil
			}
			chance = absentChance
		}
		f.fullPrice = f.price + p.oddness(f)
		r.Odds = p.odds(r, -float64(len(others)-1)*math.Log(chance))
		if !f.values[odd].known {
			r.Odds -= noValueCost
		}
		return r
	}
	return nil
}

// standsOut reports whether a value differs from the others by clearly more than measuring could be out.
func (f *feature) standsOut(v *value, others []value) bool {
	const clearly = 2.5
	wider := *v
	wider.tolerance *= clearly
	return !v.known || !slices.ContainsFunc(others, func(w value) bool { return f.equal(&wider, &w) })
}
