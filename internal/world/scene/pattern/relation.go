package pattern

import (
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// relationLaws names the laws that are tried on such a feature.
var relationLaws = []string{"same", "step", "sum", "passes"}

// The measures that relate two features. Their nouns take the two features' own.
var (
	differenceOf = &measure{noun: "the difference between %s and %s", scale: whole, chance: 0.2, show: showNumber}
	angleBetween = &measure{noun: "the angle between %s and %s", scale: cyclic, chance: 0.2}
	agreementOf  = &measure{noun: "whether %s is the same as %s", scale: nominal, chance: 0.3, show: showTruth}
	handedOn     = &measure{noun: "%s is what %s was in the figure before", scale: pair}
	gapBetween   = &measure{noun: "the distance between %s and %s", scale: amount, chance: 0.3}
)

// relate returns the feature that compares two others in each panel, or nil if they cannot be compared.
func relate(f, g *feature) *feature {
	var m *measure
	switch {
	case f.Reading != g.Reading || f.scale != g.scale:
	case f.scale == whole:
		m = differenceOf
	case f.scale == cyclic:
		m = angleBetween
	case f.measure != g.measure:
	case f.scale == nominal:
		m = agreementOf
	case f.name == "parts":
		m = gapBetween
	}
	if m == nil {
		return nil
	}
	return relateBy(m, f, g)
}

// paired returns the feature that has the values of two others, or nil if they are not classes of one measure.
func paired(f, g *feature) *feature {
	if f.Reading != g.Reading || f.measure != g.measure || f.scale != nominal {
		return nil
	}
	return relateBy(handedOn, f, g)
}

func relateBy(m *measure, f, g *feature) *feature {
	related := &feature{Reading: f.Reading, measure: m, on: f.on, picked: f.picked, first: f, other: g, values: make([]value, len(f.values))}
	related.price = f.price + g.price - f.Cost + relationCost
	if f.measure == g.measure {
		related.price -= measureShare * f.cost
	}
	for i := range related.values {
		switch a, b := &f.values[i], &g.values[i]; {
		case m == gapBetween:
			related.values[i] = gap(f, g, i)
		case !a.known || !b.known:
		case m == handedOn:
			related.values[i] = value{known: true, number: a.number, second: b.number}
		case m == agreementOf:
			related.values[i] = truth(f.equal(a, b))
		default:
			related.values[i] = a.plus(-1, b)
			related.values[i].item = nil
		}
	}
	return related
}

// gap measures from the centre of one role's items to the nearest line of the other's.
func gap(f, g *feature, panel int) value {
	b, from, to := f.Boards[panel], f.picked[panel], g.picked[panel]
	if from == 0 || to == 0 || from&to != 0 {
		return value{}
	}
	centre, least := centreOf(b, from), 1.0
	for i := range to.All() {
		least = min(least, b[i].Centre.Distance(centre))
		if !b[i].Shape.Closed() {
			least = min(least, slices.MinFunc(b[i].Paths(), func(p, q geom.Path) int { return int(1000 * (p.Distance(centre) - q.Distance(centre))) }).Distance(centre))
		}
	}
	return measured(least, placeTolerance+0.05*least)
}

// relations returns the features that compare two of the cheapest of those that vary.
func relations(features []*feature, given int) (all []*feature) {
	const mostPrice, mostFeatures = 6.5, 90
	var varied []*feature
	for _, f := range features {
		if len(varied) < mostFeatures && (f.scale&(whole|cyclic|nominal) != 0 || f.name == "parts") && !f.levelled && f.varies(f.values[:given]) {
			varied = append(varied, f)
		}
	}
	for i, f := range varied {
		for _, g := range varied[:i] {
			if f.Reading != g.Reading || f.price+g.price-f.Cost > mostPrice || !worthComparing(f, g) {
				continue
			}
			for _, related := range []*feature{relate(g, f), reversed(f, g), paired(f, g), paired(g, f)} {
				if related != nil {
					all = append(all, related)
				}
			}
		}
	}
	return all
}

// worthComparing reports whether two features measure different items in the same way, are both angles, or are counts of parts and of sides.
func worthComparing(f, g *feature) bool {
	isSides := func(f *feature) bool { return f.name == "sides" || f.name == "straight-lines" }
	switch {
	case f.measure == g.measure:
		return !overlaps(f.picked, g.picked)
	case f.scale == cyclic:
		return true
	}
	return f.name == "count" && isSides(g) || isSides(f) && g.name == "count"
}

// reversed returns the relation from f to g, if it is not just the opposite of that from g to f.
func reversed(f, g *feature) *feature {
	if f.name != "parts" {
		return nil
	}
	return relate(f, g)
}

// overlaps reports whether two roles share an item in some panel.
func overlaps(a, b []role.Set) bool {
	for i := range a {
		if a[i]&b[i] != 0 {
			return true
		}
	}
	return false
}
