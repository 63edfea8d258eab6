package scene

// The search is staged: it is run many times, each time with more programs on
// offer or a looser test of likeness. Selectors can memorise any examples, so
// they are offered only after plainer programs have failed.

import "slices"

// A scope says which programs a search is offered, and how closely their outputs must match.
type scope struct {
	// setSteps is the most selectors and relations after the start or a reset. They come before any transform.
	setSteps int
	// anyTransform also allows transforms that bring no object closer to its target,
	// as "out shift-left out" needs. If setSteps is not zero, it allows only such shifts.
	anyTransform bool
	// interleave allows relations after transforms too, but no selectors.
	interleave bool
	// tolerance is the greatest distance, in any trait, between an object and its target.
	tolerance float64
}

// Tolerances, in the units of [interpretation.distances].
const (
	closeMatch   = 1   // what copies of one object, rendered separately, stay within
	looseMatch   = 1.6 // enough for most objects that were drawn again
	loosestMatch = 2.5
)

// The scopes, from the plainest. The looser the match, the fewer selectors are allowed.
var (
	closeScopes = []scope{
		{tolerance: closeMatch},
		{tolerance: closeMatch, anyTransform: true},
		{tolerance: closeMatch, setSteps: 1},
		{tolerance: closeMatch, setSteps: 2},
		{tolerance: closeMatch, setSteps: 1, anyTransform: true},
		{tolerance: closeMatch, setSteps: 2, anyTransform: true, interleave: true},
	}
	lastScopes = []scope{
		{tolerance: looseMatch},
		{tolerance: looseMatch, anyTransform: true},
		{tolerance: looseMatch, setSteps: 1},
		{tolerance: closeMatch, setSteps: 3},
		{tolerance: looseMatch, setSteps: 2},
		{tolerance: loosestMatch},
		{tolerance: loosestMatch, anyTransform: true},
	}
)

// listReadings pairs interpretations with scopes, the plainest explanations first.
// Unlikely interpretations get only the first few scopes.
func listReadings(likely, unlikely []*interpretation) (all []*reading) {
	add := func(scopes []scope, interpretations []*interpretation) {
		for _, s := range scopes {
			for _, t := range interpretations {
				if s.setSteps == 0 || slices.ContainsFunc(t.Inputs, func(v view) bool { return len(v.observations) > 1 }) {
					all = append(all, &reading{interpretation: t, scope: s, boards: t.Parts})
				}
			}
		}
	}
	if len(likely[0].Inputs) == 1 { // otherwise selectors would explain nearly any single example first
		add(closeScopes, slices.Concat(likely, unlikely))
	} else {
		add(closeScopes, likely)
		add(closeScopes[:3], unlikely)
	}
	add(lastScopes, likely)
	add(lastScopes[:1], unlikely)
	return all
}

// alternatives returns the ways to interpret s, in which each object stands alone.
// They differ in whether copies are counted, and whether exact places matter.
func (s segmentation) alternatives(seen cache, interpret func(segmentation) *interpretation) (likely, unlikely []*interpretation) {
	// An object that turns about a point other than its centre seems to move.
	// One example cannot tell that from a shift.
	free := s.grid.Columns == 0
	s.loosePlaces = free && len(s.Inputs) == 1
	separate := interpret(s)
	likely = []*interpretation{separate}
	if free && !s.loosePlaces {
		loose := *separate
		loose.loosePlaces, unlikely = true, append(unlikely, &loose)
	}
	if slices.EqualFunc(s.Inputs, s.Outputs, func(in, out view) bool { return len(in.observations) == len(out.observations) }) {
		return likely, unlikely
	}
	grouped := s.group(seen, true)
	if !grouped.countsChange() {
		return likely, unlikely
	}
	var rows []*interpretation
	if !s.loosePlaces && grouped.inRows() {
		rows = append(rows, interpret(s.group(seen, false)))
		separate.mayBeCount = len(s.Inputs) > 1
	}
	if grouped.looksLikeCount() {
		return slices.Concat(rows, []*interpretation{interpret(grouped)}, likely), unlikely
	}
	return append(likely, rows...), append(unlikely, interpret(grouped))
}
