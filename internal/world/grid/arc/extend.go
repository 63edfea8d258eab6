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

// croppings are steps of package pieces that often come first when the outputs are of another size than the inputs.
var croppings = []string{
	"crop", "squeeze", "compact", "compact:lines", "crop squeeze",
	"split:mixed-diagonal most:size", "keep:least crop window", "split:panels first",
}

// addStarts adds a candidate for each normaliser and cropping. They may be no nearer to the outputs, but easier to
// finish.
func (s *solver) addStarts(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	if s.size <= maxNormalisedCells {
		for _, v := range normalisedViews(ctx, s.root().view) {
			s.add(&candidate{view: v, steps: program.Program{program.Out}, grids: v.inputs, cost: 1})
		}
	}
	if s.deep == nil || grid.All(s.examples, grid.SameSize) {
		return
	}
	for _, cropping := range croppings {
		if words := strings.Fields(cropping); ctx.Err() == nil {
			s.consider(ctx, s.root(), pieces.Candidate{Program: append(words, pieces.Frame, program.Out), Cost: 0.5 * float64(1+len(words))})
		}
	}
}

// timeLimit bounds one induction, to leave time for the other strategies. On the task itself it allows two thirds of
// the time left; on any other candidate, half of the time spent so far, or at least 100 ms.
func (s *solver) timeLimit(ctx context.Context, c *candidate) (context.Context, context.CancelFunc) {
	if c != s.root() {
		return context.WithTimeout(ctx, max(time.Since(s.start)/2, 100*time.Millisecond))
	}
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)*2/3)
	}
	return context.WithCancel(ctx)
}

// induce extends a candidate by each rule that a family induces, if the rule applies to all of its grids.
func (s *solver) induce(ctx context.Context, f grid.Family, c *candidate) {
	allowed, cancel := s.timeLimit(ctx, c)
	defer cancel()
	sub := c.remainder()
	for i, rule := range f.Induce(allowed, sub.examples, sub.queries) {
		if i > 0 && ctx.Err() != nil {
			return
		}
		results, ok := s.applyAll(ctx, c, rule.Apply)
		if !ok {
			continue
		}
		next := c.extended(c.followedBy(rule, results), rule.Cost(), results)
		s.add(next)
		if c == s.root() && !next.fits() && s.deep != nil && ctx.Err() == nil {
			s.deep.AddSeed(pieces.Seed{Rule: rule, Grids: pick(results, sub.places)})
		}
	}
}

// applyAll applies a function to each of a candidate's grids. It reports false if the function fails on one, if the
// results take too much memory, or if ctx ends in a large task.
func (s *solver) applyAll(ctx context.Context, c *candidate, apply func(grid.Grid) (grid.Grid, bool)) (results []grid.Grid, ok bool) {
	room := maxCells + s.size
	for _, g := range c.grids {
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

// searchBriefly extends a candidate by a short search of package pieces, whose work grows with that of the deep search.
func (s *solver) searchBriefly(ctx context.Context, c *candidate) {
	if c == s.root() {
		return
	}
	sub := c.remainder()
	search := pieces.NewSearch(sub.examples, sub.queries, briefBytes)
	s.deepen(ctx, search, c, max(min(firstWork, s.work), s.work/briefDivisor))
	s.nodes += search.Nodes()
}

// deepen continues a search whose inputs are a candidate's grids, and adds the programs that it finds.
func (s *solver) deepen(ctx context.Context, search *pieces.Search, c *candidate, work float64) {
	search.Deepen(ctx, int(work))
	for i, found := range slices.Concat(search.Fits(), search.NearMisses()) {
		if i >= maxAttempts && ctx.Err() != nil {
			break
		}
		s.consider(ctx, c, found)
	}
}

// consider extends a candidate by a program of package pieces, if that is new and runs on all of its grids.
func (s *solver) consider(ctx context.Context, c *candidate, found pieces.Candidate) {
	next := c.extended(andThen(c.steps, found.Program), found.Cost, nil)
	text := next.program().String()
	if s.tried[text] {
		return
	}
	s.tried[text] = true
	grids, ok := s.applyAll(ctx, c, func(g grid.Grid) (grid.Grid, bool) {
		result, err := Run(found.Program, g, nil)
		return result, err == nil
	})
	if ok {
		next.grids = grids
		s.add(next)
	}
}
