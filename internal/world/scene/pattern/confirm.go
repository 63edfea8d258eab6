package pattern

// An author divides each figure into a few roles, and gives most basic traits of each a rule. So once some rules
// confirm a role, other rules for it are likelier, and rules that divide the figure in another way are less so.

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/world/scene/role"
)

// basicTraits gives the trait that each of the basic measures is of.
var basicTraits = map[string]role.Trait{
	"shape": role.Shape, "sides": role.Shape, "size": role.Size, "size-level": role.Size,
	"fill": role.Fill, "darkness": role.Fill, "count": role.Count, "places": role.Count,
}

// Changes to the odds on a rule, in nats.
const (
	// A basic trait of a confirmed role gains confirmedGain, and is repaid a share of the role's cost.
	confirmedGain, repaidShare = 1.9, 0.7
	// Once a role is confirmed, less is left to explain, and every rule loses explainedCost. It loses
	// more if its role is not a confirmed one, or its reading is another.
	explainedCost, otherRoleCost, otherReadingCost = 0.45, 0.6, 0.9
	// A feature may agree in the same cells as a cheaper one, and so obey the same laws for no reason of its
	// own. It loses copyShare of the difference in price, up to mostCopyCost.
	copyShare, mostCopyCost = 0.8, 3.2
	// traitEvidence is the most that one trait adds to a role's standing. Twice as much confirms it fully.
	traitEvidence = 3
)

// A standing is how well rules bear out one role of one reading.
type standing struct {
	*feature  // any of the role's
	traits    [role.Traits]float64
	confirmed bool
}

func (s *standing) total() (sum float64) {
	for _, t := range s.traits {
		sum += t
	}
	return sum
}

type roleKey struct {
	reading *Reading
	name    string
}

func (f *feature) roleKey() roleKey {
	if f.other != nil {
		return roleKey{f.Reading, ""}
	}
	return roleKey{f.Reading, f.on.Name}
}

// confirm adjusts the odds on each rule by the others.
func (p *Puzzle) confirm(rules []*Rule) {
	standings, best := p.standings(rules)
	if best != nil {
		p.explained = min(best.total()/(2*traitEvidence), 1)
	}
	cheapest := map[string]float64{} // the price of a likely rule, by the cells in which its feature agrees
	for _, r := range rules {
		if price, ok := cheapest[r.agreement]; r.Odds > 0 && (!ok || r.fullPrice < price) {
			cheapest[r.agreement] = r.fullPrice
		}
	}
	for _, r := range rules {
		if price, ok := cheapest[r.agreement]; ok && r.changes {
			r.Odds -= min(copyShare*max(r.fullPrice-price, 0), mostCopyCost)
		}
		if best == nil {
			continue
		}
		r.Odds -= p.explained * explainedCost
		trait, basic := basicTraits[r.name]
		switch s := standings[r.roleKey()]; {
		case r.Reading != best.Reading:
			r.Odds -= p.explained * otherReadingCost
		case s == nil || !s.confirmed:
			r.Odds -= p.explained * otherRoleCost
		case basic:
			r.Odds += min((s.total()-s.traits[trait])/traitEvidence, 1) * (confirmedGain + repaidShare*r.on.Cost)
		}
	}
}

// standings returns those of the roles, and the best, which may be nil. The best role is confirmed,
// and then in turn each of its reading that shares no item with one that is.
func (p *Puzzle) standings(rules []*Rule) (all map[roleKey]*standing, best *standing) {
	all = map[roleKey]*standing{}
	var ranked []*standing
	for _, r := range rules {
		trait, basic := basicTraits[r.name]
		if !basic || !r.changes || r.Odds <= -1 {
			continue
		}
		s := all[r.roleKey()]
		if s == nil {
			s = &standing{feature: r.feature}
			all[r.roleKey()], ranked = s, append(ranked, s)
		}
		s.traits[trait] = max(s.traits[trait], min(r.Odds+1, traitEvidence))
	}
	if ranked == nil {
		return all, nil
	}
	slices.SortStableFunc(ranked, func(a, b *standing) int { return cmp.Compare(b.total(), a.total()) })
	for i, s := range ranked {
		s.confirmed = s.Reading == ranked[0].Reading && !slices.ContainsFunc(ranked[:i], func(other *standing) bool {
			return other.confirmed && overlaps(s.picked[:p.given()], other.picked)
		})
	}
	return all, ranked[0]
}

// findAgreement returns, for each given cell, the first with the same value.
func (f *feature) findAgreement(given int) string {
	firsts := make([]byte, given)
	for i := range firsts {
		for v := &f.values[i]; int(firsts[i]) < i; firsts[i]++ {
			if w := &f.values[firsts[i]]; v.known && w.known && f.equal(v, w) {
				break
			}
		}
	}
	return string(firsts)
}
