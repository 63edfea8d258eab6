package arc

import (
	"math"
	"slices"
)

// confidence estimates how often a first attempt like a candidate's is right, given the tallies of a query's answers.
// The weights were chosen on the public tasks that docs/benchmarks.md lists as used in development.
func (s *solver) confidence(c *candidate, q int, tallies []*tally) float64 {
	const (
		// The log odds are base, plus each of these times a logarithm: of the program's cost, of the answer's surprise,
		// of its odds in the vote, and of the cells that a trivial program gets wrong.
		base, perCost, perSurprise, perOdds, perCells = 5, -1.85, -0.9, 0.7, 0.3
		// This is added if every example was predicted when it was left out, and subtracted if none was.
		validated = 1
		// This is added if the program gets one of several examples wrong. One that gets more wrong is hardly ever right.
		oneWrong, moreWrong = -3, 0.01
	)
	if !c.fits() && (c.right < len(s.examples)-1 || c.right < 2) {
		return moreWrong
	}
	var own, all, predicted, surprise float64
	for _, t := range tallies {
		if all += t.votes; slices.Contains(t.voters, c) {
			own = t.votes
			for _, voter := range slices.Backward(t.voters) {
				if v := s.validationOf(voter); v.tried > 0 {
					predicted = float64(2*v.passed-v.tried) / float64(v.tried)
				}
			}
		}
	}
	if q < len(c.surprises) {
		surprise = c.surprises[q]
	}
	logOdds := base + perCost*math.Log1p(c.cost) + perSurprise*math.Log1p(surprise/temperature) + validated*predicted +
		perOdds*math.Log((own/all+0.01)/(1.01-own/all)) + perCells*math.Log1p(float64(s.root().view.baseline))
	if !c.fits() {
		logOdds += oneWrong
	}
	return min(math.Round(1000/(1+math.Exp(-logOdds)))/1000, 0.99)
}
