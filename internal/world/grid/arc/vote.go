package arc

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxAttempts is what ARC's rules allow.
const maxAttempts = 2

const (
	// Each candidate votes for its answers with the weight exp(-voteScore/temperature), so several programs that agree
	// can outweigh one that is slightly cheaper.
	temperature = 2
	// maxVoters is how many of the best candidates vote.
	maxVoters = 60
	// nearestErrorWeight is added for each unit of error rate when choosing the program to report if none fits.
	nearestErrorWeight = 8
)

// voteScore is the candidate's score plus penalties for its mistakes; lower is better. The penalties are finite, since
// a cheap program that misses one example is a better second attempt than a very costly one that fits.
func (d *candidate) voteScore() float64 {
	if d.fits() {
		return d.score
	}
	const (
		misfitPenalty          = 2    // for any mistake at all
		examplePenalty         = 6    // times the share of examples that are wrong
		errorPenalty, maxError = 4, 2 // times the error rate, which is capped
	)
	wrongShare := 1 - float64(d.right)/float64(len(d.view.examples))
	return d.score + misfitPenalty + examplePenalty*wrongShare + errorPenalty*min(d.errorRate, maxError)
}

// A tally is one answer to a query, and the candidates that give it, best first.
type tally struct {
	answer grid.Grid
	voters []*candidate
	votes  float64
}

// countVotes returns the answers to the i-th input, with most votes first. The voters must be sorted by voteScore.
func countVotes(voters []*candidate, i int) (tallies []*tally) {
	for _, d := range voters {
		answer := d.answer(i)
		at := slices.IndexFunc(tallies, func(b *tally) bool { return b.answer.Equal(answer) })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, &tally{answer: answer})
		}
		tallies[at].voters = append(tallies[at].voters, d)
		tallies[at].votes += math.Exp((voters[0].voteScore() - d.voteScore()) / temperature)
	}
	slices.SortStableFunc(tallies, func(a, b *tally) int { return cmp.Compare(b.votes, a.votes) })
	return tallies
}

// result takes every first attempt from one program: the fit whose answers have most votes or, if nothing fits, the
// nearest candidate. Each query's second attempt is the other answer with most votes.
func (s *solver) result() Result {
	ranked := slices.Clone(s.candidates)
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(a.voteScore(), b.voteScore()) })
	var voters, fits []*candidate
	for i, d := range ranked {
		if i < maxVoters || d.fits() && fits == nil {
			voters = append(voters, d)
			if d.fits() {
				fits = append(fits, d)
			}
		}
	}
	byQuery, support := make([][]*tally, len(s.queries)), map[*candidate]float64{}
	for q := range byQuery {
		byQuery[q] = countVotes(voters, len(s.examples)+q)
		for _, b := range byQuery[q] {
			for _, d := range b.voters {
				support[d] += b.votes
			}
		}
	}
	distance := func(d *candidate) float64 { return d.voteScore() + nearestErrorWeight*d.errorRate }
	best := slices.MinFunc(ranked, func(a, b *candidate) int { return cmp.Compare(distance(a), distance(b)) })
	if fits != nil {
		best = slices.MaxFunc(fits, func(a, b *candidate) int { return cmp.Compare(support[a], support[b]) })
	}

	result := Result{Found: best.fits(), Program: best.program(), Nodes: s.nodes + len(s.candidates)}
	for i, e := range s.examples {
		result.Wrong = append(result.Wrong, wrongCells(best.answer(i), e.Output))
	}
	for q, tallies := range byQuery {
		attempts := []Attempt{{best.answer(len(s.examples) + q), result.Program, result.Found}}
		if at := slices.IndexFunc(tallies, func(b *tally) bool { return !b.answer.Equal(attempts[0].Grid) }); at >= 0 {
			b := tallies[at]
			d := b.voters[max(slices.IndexFunc(b.voters, (*candidate).fits), 0)]
			attempts = append(attempts, Attempt{b.answer, d.program(), d.fits()})
		}
		result.Attempts = append(result.Attempts, attempts)
	}
	return result
}

// evaluate sets a candidate's errors on the examples, and its score.
func (s *solver) evaluate(d *candidate) {
	d.measure()
	d.score = d.cost
	for q, query := range s.shown.queries {
		d.score += violations(s.invariants, query, d.answer(len(s.examples)+q)) / float64(len(s.shown.queries))
	}
}
