package search

// A program's output is the union of the memories at which it ran out. So
// cover search explores memories, not programs. A memory is admissible if it
// draws only targets, and a program exists exactly when the admissible ones
// cover every target between them.

import (
	"context"
	"math"
	"sync"

	"github.com/likewise/likewise/program"
)

// A workspace holds the buffers of one cover search, for reuse. A small task is
// solved in tens of microseconds, and allocating them would take as long.
type workspace struct {
	all      graph // of the examples and the queries
	examples graph // of the examples alone
	router   router
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Cover finds a shortest program that fits every example whenever one exists,
// and says for each query whether all fitting programs agree. If ctx ends
// first, it returns the best program so far.
func Cover(ctx context.Context, w Domain) Result {
	if own, ok := w.(Covered); ok {
		return own.Covered()
	}
	ws := workspaces.Get().(*workspace)
	defer workspaces.Put(ws)

	res, admissible, exists := ws.analyse(ctx, w)
	if !exists {
		return res
	}
	explored := res.Stop
	route, routed := ws.router.shortest(ctx, &ws.examples, admissible, math.MaxInt)
	res.Found, res.Program, res.Nodes = true, ws.examples.program(route), ws.router.nodes
	res.Stop = max(explored, routed)
	res.Shortest = res.Stop == Finished
	res.Verdicts = ws.verdicts(ctx, w, res.Program, explored)
	return res
}

// withVerdicts adds cover search's analysis to another search: the verdicts on its
// program, or the Miss of a task that no program fits. Such a task is not searched,
// as the search could only run to its limit. The search gets no other help.
func withVerdicts(find Searcher) Searcher {
	return func(ctx context.Context, w Domain) Result {
		if _, ok := w.(Covered); ok {
			return find(ctx, w)
		}
		ws := workspaces.Get().(*workspace)
		defer workspaces.Put(ws)

		analyse, _, _ := ws.analyse(ctx, w)
		if analyse.Miss != nil {
			return analyse
		}
		res := find(ctx, w)
		if res.Found {
			res.Verdicts = ws.verdicts(ctx, w, res.Program, analyse.Stop)
		}
		return res
	}
}

// analyse explores w, and reports whether the admissible states of its examples cover every target.
func (ws *workspace) analyse(ctx context.Context, w Domain) (res Result, admissible []state, exists bool) {
	res.Stop = ws.all.explore(ctx, w)
	res.States = ws.all.states.count
	ws.examples.project(&ws.all)
	admissible = ws.examples.admissible()
	left := ws.examples.uncovered(admissible)
	exists = left.first() < 0
	if !exists && res.Stop == Finished {
		res.Miss = ws.examples.miss(left)
	}
	return res, admissible, exists
}

// verdicts says, for each query, whether the answer of the fitting program p is
// determined. None is unless explored is Finished, which means that every memory was seen.
func (ws *workspace) verdicts(ctx context.Context, w Domain, p program.Program, explored Stop) []Verdict {
	verdicts := make([]Verdict, ws.all.Queries)
	route, ok := ws.all.route(p)
	grace, admissible := NewGrace(ctx, rivalGrace), ws.all.admissible()
	for q := 0; ok && q < len(verdicts) && !grace.Over(); q++ {
		rival := ws.rival(ctx, grace, w, q, route, admissible)
		verdicts[q] = Verdict{Determined: rival == nil && explored == Finished && !grace.Over(), Rival: rival}
	}
	return verdicts
}

// miss picks the uncovered target to blame: the one that cannot be drawn without the
// most strays. One wrong object in an output also leaves the objects beside it
// uncovered, but those can be drawn with only a stray or two.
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
