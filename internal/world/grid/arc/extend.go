package arc

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/pieces"
	"github.com/likewise/likewise/program"
)

// views are ways to look at an input that rules for outputs of another size often start from.
var views = []string{
	"crop", "squeeze", "compact", "compact:lines", "crop squeeze",
	"split:mixed-diagonal most:size", "keep:least crop window", "split:panels first",
}

// addViews adds drafts that may be no nearer to the outputs, but easier to finish.
func (s *solver) addViews(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	if s.size <= maxLensCells {
		for _, a := range otherAspects(ctx, s.task, s.root().aspect) {
			s.add(&draft{aspect: a, steps: program.Program{program.Out}, grids: a.inputs, cost: 1})
		}
	}
	if s.deep == nil || !slices.ContainsFunc(s.task.Examples, func(e grid.Pair) bool { return !grid.SameSize(e.Input, e.Output) }) {
		return
	}
	for _, view := range views {
		if words := strings.Fields(view); ctx.Err() == nil {
			s.consider(ctx, s.root(), pieces.Candidate{Program: append(words, pieces.Frame, program.Out), Cost: 0.5 * float64(1+len(words))})
		}
	}
}

// allowance ends early enough to leave time for other tools. On the task itself a
// mechanism may take most of the time left; on a draft, a part of the time so far.
func (s *solver) allowance(ctx context.Context, d *draft) (context.Context, context.CancelFunc) {
	if d != s.root() {
		return context.WithTimeout(ctx, max(time.Since(s.start)/2, 100*time.Millisecond))
	}
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)*2/3)
	}
	return context.WithCancel(ctx)
}

// induce extends a draft by the rules of a mechanism that apply to all of its grids.
func (s *solver) induce(ctx context.Context, m grid.Mechanism, d *draft) {
	allowed, cancel := s.allowance(ctx, d)
	defer cancel()
	x := d.remainder()
	for i, rule := range m.Induce(allowed, x.Examples, x.Queries) {
		if i > 0 && ctx.Err() != nil {
			return
		}
		results, ok := s.applyAll(ctx, d, rule.Apply)
		if !ok {
			continue
		}
		next := d.extended(d.followedBy(rule, results), rule.Cost(), results)
		s.add(next)
		if d == s.root() && !next.fits() && s.deep != nil && ctx.Err() == nil {
			s.deep.Sow(pieces.Seed{Rule: rule, Grids: pick(results, x.places)})
		}
	}
}

// applyAll returns what a function makes of each of a draft's grids, unless
// it fails on one, they grow far too large, or ctx ends in a task that is large.
func (s *solver) applyAll(ctx context.Context, d *draft, apply func(grid.Grid) (grid.Grid, bool)) (results []grid.Grid, ok bool) {
	room := maxCells + s.size
	for _, g := range d.grids {
		if s.size > maxLateCells && ctx.Err() != nil {
			return nil, false
		}
		result, ok := apply(g)
		room -= len(result.Cells)
		if !ok || room < 0 {
			return nil, false
		}
		results = append(results, result)
	}
	return results, true
}

// searchBriefly extends a draft by a small search of pieces, which grows with the deep one.
func (s *solver) searchBriefly(ctx context.Context, d *draft) {
	if d == s.root() {
		return
	}
	x := d.remainder()
	search := pieces.NewSearch(x.Examples, x.Queries, briefRoom)
	s.deepen(ctx, search, d, max(min(firstWork, s.work), s.work/30))
	s.nodes += search.Nodes()
}

// deepen continues a search whose inputs are a draft's grids, and adds what it finds.
func (s *solver) deepen(ctx context.Context, search *pieces.Search, d *draft, work float64) {
	search.Deepen(ctx, int(work))
	for i, c := range slices.Concat(search.Fits(), search.Leads()) {
		if i >= maxAttempts && ctx.Err() != nil {
			break
		}
		s.consider(ctx, d, c)
	}
}

// consider extends a draft by a program, if that runs on all of its grids.
func (s *solver) consider(ctx context.Context, d *draft, c pieces.Candidate) {
	next := d.extended(andThen(d.steps, c.Program), c.Cost, nil)
	text := next.program().String()
	if s.tried[text] {
		return
	}
	s.tried[text] = true
	grids, ok := s.applyAll(ctx, d, func(g grid.Grid) (grid.Grid, bool) {
		result, err := Run(c.Program, g, nil)
		return result, err == nil
	})
	if ok {
		next.grids = grids
		s.add(next)
	}
}
