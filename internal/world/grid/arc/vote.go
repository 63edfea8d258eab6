package arc

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxAttempts is how many answers ARC's rules allow for each query.
const maxAttempts = 2

const (
	// Each candidate votes for its answers with the weight exp(-voteScore/temperature), so several programs that agree
	// can outweigh one that is slightly cheaper.
	temperature = 4
	// maxVoters is how many of the best candidates vote.
	maxVoters = 60
	// nearestErrorWeight is added for each unit of error rate when choosing the program to report if none fits.
	nearestErrorWeight = 30
)

// voteScore is the candidate's score plus penalties for its mistakes; lower is better. The penalties are finite, since
// a cheap program that misses one example is a better second attempt than a very costly one that fits.
func (c *candidate) voteScore() float64 {
	if c.fits() {
		return c.score
	}
	const (
		misfitPenalty          = 10    // for any mistake at all
		examplePenalty         = 25    // times the share of examples that are wrong
		errorPenalty, maxError = 15, 2 // times the error rate, which is capped
	)
	wrongShare := 1 - float64(c.right)/float64(len(c.view.examples))
	return c.score + misfitPenalty + examplePenalty*wrongShare + errorPenalty*min(c.errorRate, maxError)
}

// A tally is one answer to a query, and the candidates that give it, best first.
type tally struct {
	answer grid.Grid
	voters []*candidate
	votes  float64
}

// countVotes returns the answers to the i-th input, with most votes first. The voters must be sorted by voteScore.
func countVotes(voters []*candidate, i int) (tallies []*tally) {
	for _, c := range voters {
		answer := c.answer(i)
		at := slices.IndexFunc(tallies, func(t *tally) bool { return t.answer.Equal(answer) })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, &tally{answer: answer})
		}
		tallies[at].voters = append(tallies[at].voters, c)
		tallies[at].votes += math.Exp((voters[0].voteScore() - c.voteScore()) / temperature)
	}
	slices.SortStableFunc(tallies, func(a, t *tally) int { return cmp.Compare(t.votes, a.votes) })
	return tallies
}

// result takes every first attempt from one program: the fit whose answers have most votes or, if nothing fits, the
// nearest candidate. Each query's second attempt is the other answer with most votes.
func (s *solver) result() Result {
	ranked := slices.Clone(s.candidates)
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(a.voteScore(), b.voteScore()) })
	var voters, fits []*candidate
	for i, c := range ranked {
		if i < maxVoters || c.fits() && fits == nil {
			voters = append(voters, c)
			if c.fits() {
				fits = append(fits, c)
			}
		}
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
	distance := func(c *candidate) float64 { return c.voteScore() + nearestErrorWeight*c.errorRate }
	best := slices.MinFunc(ranked, func(a, b *candidate) int { return cmp.Compare(distance(a), distance(b)) })
	if fits != nil {
		best = slices.MaxFunc(fits, func(a, b *candidate) int { return cmp.Compare(support[a], support[b]) })
	}

	result := Result{Found: best.fits(), Program: best.program(), Nodes: len(s.candidates)}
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
		result.Answers = append(result.Answers, Answer{Attempts: attempts})
	}
	return result
}

// evaluate sets a candidate's errors on the examples, and its score.
func (s *solver) evaluate(c *candidate) {
	c.measure()
	c.score = c.cost
	for q, query := range grid.If(c.right > 0 && c.right >= len(s.examples)-1, s.shown.Queries, nil) {
		for _, v := range surprisesOf(s.invariants, query, c.answer(len(s.examples)+q)) {
			c.score += 0.7 * v / float64(len(s.shown.Queries))
		}
	}
}
