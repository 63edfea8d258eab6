package search

// A guide can be trained on what cover search knows: how far each branch is
// from a program that fits.

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
)

const (
	// wander is the chance that a walk takes any step rather than a best one,
	// since a guide must also find its way back from mistakes.
	wander = 0.3
	// lessonBudget is the number of nodes, about a millisecond's worth, past
	// which an exact distance is not worth the wait.
	lessonBudget = 2000
)

// A Lesson is one choice of a primitive. For each transform, then out and
// reset, it has the branch that results and the fewest primitives that remain
// after it. An out that would draw a stray leaves the machine as it is.
type Lesson struct {
	Branches  []Branch // without Applied
	Remaining []int
}

// Lessons yields the choices along a random walk toward a program that fits, if
// there is one. A lesson lasts until the next. The walk ends early where
// distances are too costly to prove.
func Lessons(ctx context.Context, w Domain, rng *rand.Rand) iter.Seq[Lesson] {
	return func(yield func(Lesson) bool) {
		ws := workspaces.Get().(*workspace)
		defer workspaces.Put(ws)

		survey, admissible, exists := ws.survey(ctx, w)
		if !exists || survey.Stop != Finished {
			return
		}
		g := &ws.shown
		ws.router.prepare(g, admissible, lessonBudget)
		var lesson Lesson
		for at, drawn := state(0), NewSet(g.Targets); drawn.Len() < g.Targets; {
			lesson.Branches, lesson.Remaining = lesson.Branches[:0], lesson.Remaining[:0]
			next := append(slices.Clip(g.edges(at)), at, 0)
			for step, to := range next {
				b, left := Branch{Memory: g.states.key(to), Drawn: drawn}, fullSet(g.Targets)
				if primitive(step) == g.out() && g.strays[at] == 0 {
					b.Drawn = slices.Clone(drawn)
					b.Drawn.addAll(g.cover(at))
				}
				left.removeAll(b.Drawn)
				lesson.Branches = append(lesson.Branches, b)
				lesson.Remaining = append(lesson.Remaining, int(ws.router.finish(ctx, to, left)))
				if ws.router.stop != Finished {
					return
				}
			}
			step := lesson.Best(rng)
			if rng.Float64() < wander {
				step = rng.IntN(len(next))
			}
			at, drawn = next[step], lesson.Branches[step].Drawn
			if !yield(lesson) {
				return
			}
		}
	}
}

// Best draws one of the choices after which least remains.
func (l Lesson) Best(rng *rand.Rand) int {
	least := slices.Min(l.Remaining)
	for {
		if i := rng.IntN(len(l.Remaining)); l.Remaining[i] == least {
			return i
		}
	}
}
