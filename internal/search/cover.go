package search

// A program's output is the union of the memories at which it ran out. So
// cover search explores memories, not programs. A memory is admissible if it
// draws only targets, and a program exists exactly when the admissible ones
// cover every target between them.

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/likewise/likewise/program"
)

// A workspace is the memory of one cover search. Batches solve a task in tens
// of microseconds, and would otherwise spend them on allocation.
type workspace struct {
	whole, shown graph
	router       router
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Cover finds a shortest program that fits every example whenever one exists,
// and says for each query whether all fitting programs agree. If ctx ends
// first, it returns the best program so far.
func Cover(ctx context.Context, w Domain) Result {
	ws := workspaces.Get().(*workspace)
	defer workspaces.Put(ws)

	res, admissible, exists := ws.survey(ctx, w)
	if !exists {
		return res
	}
	explored := res.Stop
	route, routed := ws.router.shortest(ctx, &ws.shown, admissible, cmp.Or(ws.shown.Budget, math.MaxInt))
	res.Found, res.Program, res.Nodes = true, ws.shown.program(route), ws.router.nodes
	res.Shortest = max(explored, routed) == Finished
	if routed == Deadline { // a spent budget is the world's own choice, and no bound to report
		res.Stop = max(explored, routed)
	}
	res.Verdicts = ws.verdicts(ctx, w, res.Program, explored)
	return res
}

// judged adds cover search's analysis to another search: the verdicts on its
// program, or the Miss of a task that no program fits. Such a task is not
// searched, as that could only end at a bound. Nothing else reaches the search.
func judged(find Searcher) Searcher {
	return func(ctx context.Context, w Domain) Result {
		ws := workspaces.Get().(*workspace)
		defer workspaces.Put(ws)

		survey, _, _ := ws.survey(ctx, w)
		if survey.Miss != nil {
			return survey
		}
		res := find(ctx, w)
		if res.Found {
			res.Verdicts = ws.verdicts(ctx, w, res.Program, survey.Stop)
		}
		return res
	}
}

// survey explores w, and reports whether the admissible states of its examples cover every target.
func (ws *workspace) survey(ctx context.Context, w Domain) (res Result, admissible []state, exists bool) {
	res.Stop = ws.whole.explore(ctx, w)
	res.States = ws.whole.states.count
	ws.shown.project(&ws.whole)
	admissible = ws.shown.admissible()
	left := ws.shown.uncovered(admissible)
	exists = left.first() < 0
	if !exists && res.Stop == Finished {
		res.Miss = ws.shown.miss(left)
	}
	return res, admissible, exists
}

// verdicts judges the answers of p, which fits, after a survey that ended as explored says.
func (ws *workspace) verdicts(ctx context.Context, w Domain, p program.Program, explored Stop) []Verdict {
	verdicts := make([]Verdict, ws.whole.Queries)
	route, ok := ws.whole.route(p)
	grace, admissible := NewGrace(ctx, rivalGrace), ws.whole.admissible()
	for q := 0; ok && q < len(verdicts) && !grace.Over(); q++ {
		rival := ws.rival(ctx, grace, w, q, route, admissible)
		verdicts[q] = Verdict{Determined: rival == nil && explored == Finished && !grace.Over(), Rival: rival}
	}
	return verdicts
}

// miss picks from the uncovered targets the one that is hardest to draw. One
// wrong object spoils the states that would explain its neighbours, but they
// are then a stray or two from a fit, and it is not.
func (g *graph) miss(uncovered Set) *Miss {
	var worst, via int
	most := -1
	for t := range g.Targets {
		if !uncovered.Has(t) {
			continue
		}
		nearest := -1
		for s, strays := range g.strays {
			if g.cover(state(s)).Has(t) && (nearest < 0 || strays < g.strays[nearest]) {
				nearest = s
			}
		}
		if nearest < 0 {
			return &Miss{Target: t}
		}
		if g.strays[nearest] > most {
			worst, via, most = t, nearest, g.strays[nearest]
		}
	}
	return &Miss{Target: worst, Nearest: g.program([]state{state(via)})}
}
