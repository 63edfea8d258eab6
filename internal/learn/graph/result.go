package graph

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/learn/fit"
)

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

	// convincing is the share of the constant answer's errors that a loop must avoid, to be stated as the algorithm.
	convincing = 0.9
)

func (s *selection) result() (*Model, *fit.Result) {
	ranking, ctx := s.ranking(), context.WithoutCancel(s.effort.ctx)
	winner := ranking[0].network
	r := &fit.Result{
		Leaderboard: mapSlice(ranking, s.standing),
		Trained:     len(s.train),
		Held:        len(s.validation),
	}
	r.Uses, r.Idle = s.usageOf(winner).list()

	scores := mapSlice(s.test, func(g *sample) score { return s.judge.scoreOne(ctx, winner, g) })
	r.Score = summarise(scores, s.judge)
	r.Doubtful = nameOf(winner) != constantName && !s.leadsClearly(ctx, winner)

	// What is said is what was run: a formula is written with all its digits, and a longer function only by its inputs.
	baseline := s.judge.score(ctx, s.bestNamed(constantName), s.test)
	enough := 1 - (1-convincing)*(1-baseline.right) - slack
	switch worded := s.worded.network; {
	case r.Doubtful:
	case r.Score.Right < enough:
		// Noise in the answers leaves few within the tolerance, even of the right loop. Their distance still tells.
		if words := winner.describe(s.encoding); words != "" && !s.judge.named && r.Score.Miss+r.Score.MissError <= (1-convincing)*baseline.miss {
			r.Suggests = words + "; but only roughly, as the answers have noise or depend on something more"
		}
	case worded != nil && nameOf(worded) == nameOf(winner) && s.judge.score(ctx, worded, s.test).right >= max(enough, r.Score.Right-(1-convincing)/2):
		r.Suggests = worded.describe(s.encoding)
	default:
		r.Suggests = winner.describe(s.encoding)
	}
	return &Model{s.encoding, s.judge.rounding, winner}, r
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
func summarise(scores []score, j *judge) fit.Estimate {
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
	return fit.Estimate{Right: right, RightError: rightError, Miss: miss, MissError: missError, Sets: len(scores), NewSets: len(scores)}
}
