package search

// A program's output is the union of the memories at which it ran out. So
// cover search explores memories, not programs. A memory is admissible if it
// draws only targets, and a program exists exactly when the admissible ones
// cover every target between them.

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/program"
)

// rivalBudget is the number of nodes spent on shortening a rival, which has to
// be readable but need not be shortest.
const rivalBudget = 8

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
func Cover(ctx context.Context, w World) Result {
	ws := workspaces.Get().(*workspace)
	defer workspaces.Put(ws)

	explored := ws.whole.explore(ctx, w)
	res := Result{Stop: explored, States: ws.whole.states.count}
	ws.shown.project(&ws.whole)
	admissible := ws.shown.admissible()
	if left := ws.shown.uncovered(admissible); left.first() >= 0 {
		if explored == Finished {
			res.Miss = ws.shown.miss(left)
		}
		return res
	}

	route, routed := ws.router.shortest(ctx, &ws.shown, admissible, math.MaxInt)
	res.Found, res.Program, res.Nodes = true, ws.shown.program(route), ws.router.nodes
	res.Stop = max(explored, routed)
	res.Shortest = res.Stop == Finished
	res.Verdicts = make([]Verdict, ws.whole.Queries)
	if route, ok := ws.whole.route(res.Program); ok {
		for q := range res.Verdicts {
			rival := ws.rival(ctx, w, q, route)
			res.Verdicts[q] = Verdict{Determined: rival == nil && explored == Finished, Rival: rival}
		}
	}
	return res
}

// rival returns a fitting program whose answer to the query differs from that
// of route, or nil if there is none. Either it avoids an object that route
// draws, or it draws one more.
func (ws *workspace) rival(ctx context.Context, w World, query int, route []state) program.Program {
	g := &ws.whole
	var answer, drawn []Object
	for _, s := range route {
		answer = w.Answer(answer, query, g.states.key(s))
	}
	slices.Sort(answer)
	answer = slices.Compact(answer)

	admissible := g.admissible()
	var without []state
	for _, o := range answer {
		without = without[:0]
		for _, s := range admissible {
			if drawn = w.Answer(drawn[:0], query, g.states.key(s)); !slices.Contains(drawn, o) {
				without = append(without, s)
			}
		}
		if g.uncovered(without).first() < 0 {
			other, _ := ws.router.shortest(ctx, g, without, rivalBudget)
			return g.program(other)
		}
	}
	for _, s := range admissible {
		for _, o := range w.Answer(drawn[:0], query, g.states.key(s)) {
			if !slices.Contains(answer, o) {
				return g.program(append(slices.Clip(route), s))
			}
		}
	}
	return nil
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
