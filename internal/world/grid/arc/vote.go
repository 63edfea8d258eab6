package arc

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// The constants of this file were chosen on the public tasks that docs/benchmarks.md lists as used in development.
const (
	// Each program votes for its answers with the weight exp(-score/temperature), so several that agree can outweigh
	// one that is cheaper. At 1, costs would be exact logarithms of probabilities; they overstate their differences.
	temperature = 4
	// maxVoters is how many of the best candidates vote.
	maxVoters = 60
	// idleCost is paid for each clause that draws something in every example, and nothing in a query.
	idleCost = 2
	// A program that does not fit pays misfitCost, exampleCost for the share of the examples that it gets wrong, and
	// errorCost for its error rate. They are finite, since an example may be faulty.
	misfitCost, exampleCost, errorCost = 10, 25, 15
	// faultyCost is the most that it pays for a single example that several others speak against.
	faultyCost = 15
)

// evaluate sets a candidate's errors on the examples, and its score.
func (s *solver) evaluate(c *candidate) {
	c.measure()
	n := len(s.examples)
	c.score = c.cost
	if !c.fits() {
		penalty := misfitCost + exampleCost*float64(n-c.right)/float64(n) + float64(errorCost*min(c.errorRate, 2))
		c.score += grid.If(s.blamesOne(c), min(penalty, faultyCost), penalty)
	}
	if c.right < max(n-1, 1) || c.stages == 0 {
		return
	}
	always := ^uint64(0)
	for _, layers := range c.layers[:n] {
		always &= layers
	}
	for q, query := range s.shown.Queries {
		surprise := surpriseOf(s.invariants, query, c.answer(n+q)) + float64(idleCost*bits.OnesCount64(always&^c.layers[n+q]))
		c.surprises, c.score = append(c.surprises, surprise), c.score+surprise/float64(len(s.shown.Queries))
	}
}

// blamesOne reports whether a candidate gets just one example wrong, and so many right that this one may be faulty.
func (s *solver) blamesOne(c *candidate) bool { return c.right == len(s.examples)-1 && c.right >= 3 }

// weight is the candidate's vote, with those of the costlier programs that make the same grids, relative to a score.
func (c *candidate) weight(relativeTo float64) (weight float64) {
	for _, score := range append(slices.Clip(c.others), c.score) {
		weight += math.Exp((relativeTo - score) / temperature)
	}
	return math.Round(weight*1e9) / 1e9 // so that the last digit of exp, which differs among machines, breaks no tie
}

// A tally is one answer to a query, and the candidates that give it, best first.
type tally struct {
	answer grid.Grid
	voters []*candidate
	votes  float64
}

// countVotes returns the answers to the i-th input, with most votes first. The voters must be sorted by score.
func countVotes(voters []*candidate, i int) (tallies []*tally) {
	for _, c := range voters {
		answer := c.answer(i)
		at := slices.IndexFunc(tallies, func(t *tally) bool { return t.answer.Equal(answer) })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, &tally{answer: answer})
		}
		tallies[at].voters = append(tallies[at].voters, c)
		tallies[at].votes += c.weight(voters[0].score)
	}
	slices.SortStableFunc(tallies, func(a, t *tally) int { return cmp.Compare(t.votes, a.votes) })
	return tallies
}

// result takes every first attempt from one program: the fit whose answers have most votes or, if nothing fits, the
// nearest candidate. Each query's second attempt is the other answer with most votes.
func (s *solver) result() Result {
	ranked := slices.SortedStableFunc(slices.Values(s.candidates), func(a, b *candidate) int { return cmp.Compare(a.score, b.score) })
	voters := ranked[:min(len(ranked), maxVoters):min(len(ranked), maxVoters)]
	// The program to report if none fits should be near, more than cheap.
	distance := func(c *candidate) float64 { return c.score + float64(2*errorCost*c.errorRate) }
	best := cmp.Or(s.best, slices.MinFunc(ranked, func(a, b *candidate) int { return cmp.Compare(distance(a), distance(b)) }))
	if s.blamesOne(ranked[0]) && ranked[0].score+temperature < best.score { // a faulty example is the better explanation
		best = ranked[0]
	}
	if !slices.Contains(voters, best) {
		voters = append(voters, best)
	}
	byQuery, support := make([][]*tally, len(s.queries)), map[*candidate]float64{}
	for q := range byQuery {
		byQuery[q] = countVotes(voters, len(s.examples)+q)
		for _, t := range byQuery[q] {
			for _, c := range t.voters {
				support[c] += t.votes
			}
		}
	}
	if best.fits() {
		fits := slices.DeleteFunc(slices.Clone(voters), func(c *candidate) bool { return !c.fits() })
		best = slices.MaxFunc(fits, func(a, b *candidate) int { return cmp.Compare(support[a], support[b]) })
	}

	result := Result{Found: best.fits(), Program: best.program(), Nodes: len(s.tried)}
	for i, e := range s.examples {
		result.Wrong = append(result.Wrong, wrongCells(best.answer(i), e.Output))
	}
	for q, tallies := range byQuery {
		attempts := []Attempt{{best.answer(len(s.examples) + q), result.Program, result.Found}}
		if at := slices.IndexFunc(tallies, func(t *tally) bool { return !t.answer.Equal(attempts[0].Grid) }); at >= 0 {
			t := tallies[at]
			c := t.voters[max(slices.IndexFunc(t.voters, (*candidate).fits), 0)]
			attempts = append(attempts, Attempt{t.answer, c.program(), c.fits()})
		}
		result.Answers = append(result.Answers, Answer{attempts, s.confidence(best, q, tallies)})
	}
	return result
}
