package arc

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxAttempts is what ARC's rules allow.
const maxAttempts = 2

// Every draft votes for its answers, and each 2 of doubt divides its vote by e.
// So many programs that agree can outweigh one that is slightly cheaper.
const (
	temperature = 2
	maxVoters   = 60
)

// risk is a draft's doubt, and a price for its mistakes. A cheap program that
// misses one example is a better second attempt than a dear one that fits.
func (d *draft) risk() float64 {
	if d.fits() {
		return d.doubt
	}
	return d.doubt + 2 + 6*(1-float64(d.right)/float64(len(d.aspect.examples))) + 4*min(d.astray, 2)
}

// A ballot is one answer to a query, and the drafts that give it, least risky first.
type ballot struct {
	answer grid.Grid
	voters []*draft
	votes  float64
}

// poll returns the answers to the i-th input, with most votes first. Voters are in order of risk.
func poll(voters []*draft, i int) (ballots []*ballot) {
	for _, d := range voters {
		answer := d.answer(i)
		at := slices.IndexFunc(ballots, func(b *ballot) bool { return b.answer.Equal(answer) })
		if at < 0 {
			at, ballots = len(ballots), append(ballots, &ballot{answer: answer})
		}
		ballots[at].voters = append(ballots[at].voters, d)
		ballots[at].votes += math.Exp((voters[0].risk() - d.risk()) / temperature)
	}
	slices.SortStableFunc(ballots, func(a, b *ballot) int { return cmp.Compare(b.votes, a.votes) })
	return ballots
}

// solution gives the first attempts to the fit whose answers have most votes
// or, if nothing fits, to the nearest draft. The second go to the best other answers.
func (s *solver) solution() Solution {
	ranked := slices.Clone(s.drafts)
	slices.SortStableFunc(ranked, func(a, b *draft) int { return cmp.Compare(a.risk(), b.risk()) })
	var voters, fits []*draft
	for i, d := range ranked {
		if i < maxVoters || d.fits() && fits == nil {
			voters = append(voters, d)
			if d.fits() {
				fits = append(fits, d)
			}
		}
	}
	polls, support := make([][]*ballot, len(s.task.Queries)), map[*draft]float64{}
	for q := range polls {
		polls[q] = poll(voters, len(s.task.Examples)+q)
		for _, b := range polls[q] {
			for _, d := range b.voters {
				support[d] += b.votes
			}
		}
	}
	best := slices.MinFunc(ranked, func(a, b *draft) int { return cmp.Compare(a.risk()+8*a.astray, b.risk()+8*b.astray) })
	if fits != nil {
		best = slices.MaxFunc(fits, func(a, b *draft) int { return cmp.Compare(support[a], support[b]) })
	}

	solution := Solution{Found: best.fits(), Program: best.program(), Nodes: s.nodes + len(s.drafts)}
	for i, e := range s.task.Examples {
		solution.Wrong = append(solution.Wrong, wrongCells(best.answer(i), e.Output))
	}
	for q, ballots := range polls {
		attempts := []Attempt{{best.answer(len(s.task.Examples) + q), solution.Program, solution.Found}}
		if at := slices.IndexFunc(ballots, func(b *ballot) bool { return !b.answer.Equal(attempts[0].Grid) }); at >= 0 {
			b := ballots[at]
			d := b.voters[max(slices.IndexFunc(b.voters, (*draft).fits), 0)]
			attempts = append(attempts, Attempt{b.answer, d.program(), d.fits()})
		}
		solution.Attempts = append(solution.Attempts, attempts)
	}
	return solution
}

// judge measures a draft against the examples, and its answers against their habits.
func (s *solver) judge(d *draft) {
	d.measure()
	d.doubt = d.cost
	for q, query := range s.shown.Queries {
		d.doubt += surprise(s.habits, query, d.answer(len(s.task.Examples)+q)) / float64(len(s.shown.Queries))
	}
}
