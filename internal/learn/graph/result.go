package graph

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/learn/fit"
)

// A Result is the outcome of [Select]. Its fields are those of a [fit.Result], but shares and errors are over all the
// answers of the graphs. An answer is right if it is exact, or if it is no whole number and within [Tolerance].
type Result struct {
	Model       *Model
	Score       Score          // on the test graphs, which chose nothing
	Leaderboard []fit.Standing // on the validation graphs, the winner first
	Suggests    string         // the algorithm in words, or empty if no wording passed its test
	Uses        []fit.Use
	Idle        []string
	Doubtful    bool

	Trained, Held int // graphs
}

func (s *selection) standing(c candidate) fit.Standing {
	uses, _ := s.usageOf(c.network).list()
	return fit.Standing{Network: nameOf(c.network), Right: c.right, Miss: c.miss, Features: len(uses)}
}

func (e *encoding) usageOf(net network) *usage {
	u := &usage{e, make([]bool, len(e.Nodes)), make([]bool, len(e.Edges))}
	net.record(u)
	return u
}

func (u *usage) list() (uses []fit.Use, idle []string) {
	add := func(flags []bool, name func(int) string, as string) {
		for f, used := range flags {
			if used {
				uses = append(uses, fit.Use{Feature: name(f), As: []string{as}})
			} else {
				idle = append(idle, name(f))
			}
		}
	}
	add(u.ofNodes, u.NodeName, "nodes")
	add(u.ofEdges, u.EdgeName, "edges")
	return uses, idle
}

const (
	// clearLead is the least lead over the constant answer, in standard errors, that is not put down to luck.
	clearLead = 3

	// convincing is the share of test answers that a loop must get right to be stated as the algorithm.
	convincing = 0.9
)

func (s *selection) result() *Result {
	ranking, ctx := s.ranking(), context.WithoutCancel(s.effort.ctx)
	winner := ranking[0].network
	r := &Result{
		Model:       &Model{s.encoding, s.judge.rounding, winner},
		Leaderboard: mapSlice(ranking, s.standing),
		Trained:     len(s.train),
		Held:        len(s.validation),
	}
	r.Uses, r.Idle = s.usageOf(winner).list()

	scores := mapSlice(s.test, func(g *sample) score { return s.judge.scoreOne(ctx, winner, g) })
	r.Score = summarise(scores, s.judge)
	r.Doubtful = nameOf(winner) != constantName && !s.leadsClearly(ctx, winner)

	// What is said is what was run: a formula is written with all its digits, and a longer function only by its inputs.
	switch worded := s.worded.network; {
	case r.Doubtful || r.Score.Right < convincing:
	case worded != nil && nameOf(worded) == nameOf(winner) && s.judge.score(ctx, worded, s.test).right >= max(convincing, r.Score.Right-(1-convincing)/2):
		r.Suggests = worded.describe(s.encoding)
	default:
		r.Suggests = winner.describe(s.encoding)
	}
	return r
}

// leadsClearly compares a network with the constant answer on the test graphs. A loop that is exact and short enough for
// words cannot have memorised the training graphs, so those count for it too.
func (s *selection) leadsClearly(ctx context.Context, net network) bool {
	samples := s.test
	if s.solved && isWorded(net) {
		samples = slices.Concat(s.test, s.review)
	}
	lead, leadError := meanAndError(mapSlice(samples, func(g *sample) score {
		gain := s.judge.scoreOne(ctx, s.bestNamed(constantName), g)
		gain.loss -= s.judge.scoreOne(ctx, net, g).loss
		return gain
	}), func(gain score) float64 { return gain.loss })
	return lead > clearLead*leadError
}

// summarise returns the score of the test graphs, with the range that as many new ones should fall in.
func summarise(scores []score, j *judge) Score {
	const width = 2 * math.Sqrt2 // standard errors: two, of the difference between two tests
	right, rightError := meanAndError(scores, func(s score) float64 { return s.right })
	miss, missError := meanAndError(scores, func(s score) float64 { return s.miss })
	var answers float64
	for _, s := range scores {
		answers += s.answers
	}
	unseen := 3 / answers // the rule of three: the rate of errors that a test without any does not rule out
	rightError, missError = min(max(width*rightError, unseen), 1), width*missError
	if j.named {
		missError = rightError
	}
	return Score{Right: right, RightError: rightError, Miss: miss, MissError: missError, Sets: len(scores), NewSets: len(scores)}
}

// A Score is measured on graphs that chose nothing.
type Score struct {
	Right, RightError, Miss, MissError float64
	Sets, NewSets                      int
}
