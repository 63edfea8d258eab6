package search

// A guide can be trained on what cover search knows: how many steps each partial
// program is from one that fits.

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
)

const (
	// explorationRate is the chance that a walk takes any step rather than a best one,
	// since a guide must also find its way back from mistakes.
	explorationRate = 0.3
	// distanceBudget is the most nodes spent on proving one distance: about a millisecond.
	distanceBudget = 2000
)

// A Decision is a training example for a guide: the choice of the next primitive.
// For each transform, then out and
// reset, it has the branch that results and the fewest primitives that remain
// after it. An out that would draw a stray leaves the machine as it is.
type Decision struct {
	Branches  []Branch // without Applied
	Remaining []int
}

// Decisions yields the decisions along a random walk toward a program that fits, if
// there is one. Each is valid only until the next. The walk ends early where
// distances are too costly to prove.
func Decisions(ctx context.Context, w Domain, rng *rand.Rand) iter.Seq[Decision] {
	return func(yield func(Decision) bool) {
		ws := workspaces.Get().(*workspace)
		defer workspaces.Put(ws)

		analyse, admissible, exists := ws.analyse(ctx, w)
		if !exists || analyse.Stop != Finished {
			return
		}
		g := &ws.examples
		ws.router.prepare(g, admissible, distanceBudget)
		var decision Decision
		for at, drawn := state(0), NewSet(g.Targets); drawn.Len() < g.Targets; {
			decision.Branches, decision.Remaining = decision.Branches[:0], decision.Remaining[:0]
			next := append(slices.Clip(g.edges(at)), at, 0)
			for step, to := range next {
				b, left := Branch{Memory: g.states.key(to), Drawn: drawn}, fullSet(g.Targets)
				if primitive(step) == g.out() && g.strays[at] == 0 {
					b.Drawn = slices.Clone(drawn)
					b.Drawn.addAll(g.cover(at))
				}
				left.removeAll(b.Drawn)
				decision.Branches = append(decision.Branches, b)
				decision.Remaining = append(decision.Remaining, int(ws.router.finish(ctx, to, left)))
				if ws.router.stop != Finished {
					return
				}
			}
			step := decision.Best(rng)
			if rng.Float64() < explorationRate {
				step = rng.IntN(len(next))
			}
			at, drawn = next[step], decision.Branches[step].Drawn
			if !yield(decision) {
				return
			}
		}
	}
}

// Best returns the index of a branch with the fewest primitives remaining, breaking ties at random.
func (l Decision) Best(rng *rand.Rand) int {
	least := slices.Min(l.Remaining)
	for {
		if i := rng.IntN(len(l.Remaining)); l.Remaining[i] == least {
			return i
		}
	}
}
