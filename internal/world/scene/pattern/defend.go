package pattern

import (
	"slices"

	"github.com/likewise/likewise/internal/task"
)

// A plain rule is one that a person would think of unprompted. These are the most that its measure and its selector
// are declared to cost, in nats: those of "has a line of symmetry" and of "the inner shape".
const mostPlainMeasure, mostPlainSelector = 1.2, 1.6

func (r *Rule) isPlain() bool {
	return r.ink == nil && r.other == nil && r.cost <= mostPlainMeasure && r.on.Cost <= mostPlainSelector &&
		!slices.ContainsFunc(r.values, func(v value) bool { return !v.known })
}

// Defence returns plain rules by which a person could argue for a choice, or nil.
//
// In an odd one out, one rule that sets the choice apart is enough. Otherwise the choice must obey a likely rule,
// and for each plain and likely one that it breaks, another law of the same feature that is nearly as likely.
// So after 1, 2, 4, a 7 has a defence against 8, if the shading is right too.
func (p *Puzzle) Defence(rules []*Rule, choice int) []*Rule {
	const likely, nearly = 1, 1.5 // the logarithms of odds
	const loose = 0.5             // the share of all figures that obey a rule such as "it changes each time"
	obeyed := slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return !r.ObeyedBy(choice) || !r.isPlain() || r.Odds < 0 })
	if p.Form == task.Odd {
		// The centres of unlike shapes differ anyway.
		return p.Decisive(slices.DeleteFunc(obeyed, func(r *Rule) bool { return r.scale == position }), choice)
	}
	for _, r := range rules {
		replaces := func(other *Rule) bool { return other.feature == r.feature && other.Odds > r.Odds-nearly }
		if r.isPlain() && r.Odds > likely && !r.ObeyedBy(choice) && !slices.ContainsFunc(obeyed, replaces) {
			return nil
		}
	}
	if !slices.ContainsFunc(obeyed, func(r *Rule) bool { return r.Odds > likely && r.chance < loose }) {
		return nil
	}
	return p.Decisive(obeyed, choice)
}
