package arc

import (
	"context"
	"hash/maphash"
	"math"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/pieces"
	"github.com/likewise/likewise/program"
)

const (
	// The deep search of package pieces runs in rounds. Its total work starts at firstWork, and grows by workGrowth
	// each round up to lastWork. Work is counted in cells, of which a core handles some hundreds of millions a second.
	firstWork, lastWork = 4e6, 4e9
	workGrowth          = 1.5
	// A brief search gets the deep one's work divided by this, or firstWork if that is more.
	briefDivisor = 30
	// maxStages is the most rules and searches that are chained in one program.
	maxStages = 3
	// maxCandidates and maxCells end a search that has no deadline, and bound its memory.
	// The cells are enough for that many candidates of five 30×30 grids.
	maxCandidates, maxCells = 2000, 10 << 20
	// A degenerate task gets these in place of lastWork and maxCandidates.
	degenerateWork, degenerateCandidates = 1e7, 6
	// The bytes that the deep search may keep, and those that a brief one may.
	deepBytes, briefBytes = 128 << 20, 32 << 20
	// secondAttemptMargin is how much more than the best fit a program may cost, and still be worth finding.
	secondAttemptMargin = 2
	// maxCost is the cost beyond which a program that fits is no likelier than chance to be right.
	maxCost = 20
	// The search ends once a fit scores at most goodScore, plus goodScorePerRound for each round of the deep search.
	// Higher values end it sooner, at the risk of missing a simpler program.
	goodScore, goodScorePerRound = 1.5, 0.3
)

// Sizes of a task, in cells, that decide what is too slow for it.
const (
	// Up to this size, a strategy's best finds are still tried after the deadline, which takes a few milliseconds.
	maxLateCells = 20_000
	// Up to this size, normalisers are tried. Each makes a copy of the task.
	maxNormalisedCells = 300_000
)

// The weights by which the searches of package pieces share the time with the families of rules.
const (
	deepShare  = 1
	briefShare = 0.5
)

type solver struct {
	examples   []grid.Pair
	queries    []grid.Grid
	size       int    // of the task, in cells
	shown      subset // what strategies see of the task itself
	invariants []invariant
	start      time.Time

	lastWork      float64
	maxCandidates int

	strategies []*strategy    // those that every candidate is offered to
	deep       *pieces.Search // the long search on the task itself; nil if pieces are left out
	work       float64        // the total that deep will have done after its next round
	round      int

	candidates []*candidate    // the first copies the input
	tried      map[string]bool // the text of each program of package pieces that has been run
	byGrids    map[uint64]*candidate
	seed       maphash.Seed
	bestScore  float64    // the lowest score of a candidate that fits
	bestFit    *candidate // the candidate with that score
	cells      int        // in the grids of all candidates
	nodes      int
}

// Search looks for programs until ctx ends, a cheap program fits, or it has nothing left to try, which can take many
// minutes: give ctx a deadline. There must be at least one example, and no grid may be empty or have a side above
// [grid.MaxSide]. Without names the languages to leave out: "pieces", "objects" or "whole".
//
// Search starts no goroutine and keeps nothing. It does not recover from a panic in a family of rules, since an answer
// found without that family would hide the fault.
func Search(ctx context.Context, grids task.Parts[grid.Grid], without []string) Result {
	s := newSolver(grids, without)
	s.search(ctx)
	result := s.result()
	result.TimedOut = ctx.Err() != nil
	return result
}

func newSolver(grids task.Parts[grid.Grid], without []string) *solver {
	var examples []grid.Pair
	for i, input := range grids.Inputs {
		examples = append(examples, grid.Pair{Input: input, Output: grids.Outputs[i]})
	}
	plain := newView(examples, grids.Queries, nil)
	root := &candidate{view: plain, steps: program.Program{program.Out}, grids: plain.inputs}
	shown := root.remainder()
	s := &solver{
		examples: examples, queries: grids.Queries, size: cellsOf(plain.inputs) + cellsOf(grids.Outputs),
		shown: shown, invariants: invariantsOf(shown.examples), start: time.Now(),
		work: firstWork, lastWork: lastWork, maxCandidates: maxCandidates,
		tried: map[string]bool{}, byGrids: map[uint64]*candidate{}, seed: maphash.MakeSeed(), bestScore: math.Inf(1),
	}
	if shown.degenerate() {
		s.lastWork, s.maxCandidates = degenerateWork, degenerateCandidates
	}
	for _, l := range languages {
		if slices.Contains(without, l.name) {
			continue
		}
		for _, f := range l.families {
			s.strategies = append(s.strategies, &strategy{weight: l.share, extend: func(ctx context.Context, c *candidate) { s.induce(ctx, f, c) }})
		}
	}
	if !slices.Contains(without, "pieces") {
		s.deep = pieces.NewSearch(shown.examples, shown.queries, deepBytes)
		s.strategies = append(s.strategies, &strategy{weight: briefShare, extend: s.searchBriefly})
	}
	s.add(root)
	return s
}

func (s *solver) root() *candidate { return s.candidates[0] }

func (s *solver) search(ctx context.Context) {
	if s.root().fits() { // nothing is simpler than to change nothing
		return
	}
	strategies := s.strategies
	if s.deep != nil {
		deep := &strategy{weight: deepShare, waiting: []*candidate{s.root()}}
		deep.extend = func(ctx context.Context, c *candidate) {
			s.deepen(ctx, s.deep, c, s.work)
			s.round, s.work = s.round+1, s.work*workGrowth
			if s.work < s.lastWork {
				deep.waiting = append(deep.waiting, c)
			}
		}
		strategies = append([]*strategy{deep}, strategies...)
		defer func() { s.nodes += s.deep.Nodes() }()
	}
	// Every strategy gets one turn on the task itself, even if an earlier one found a good fit.
	for _, st := range strategies {
		if ctx.Err() == nil {
			st.waiting = slices.DeleteFunc(st.waiting, func(c *candidate) bool { return c == s.root() })
			st.use(ctx, s.root())
		}
	}
	s.addStarts(ctx)
	for st := nextStrategy(strategies); st != nil && ctx.Err() == nil && !s.goodEnough(); st = nextStrategy(strategies) {
		// Extending a candidate adds at least 1 to its cost.
		if c := st.take(); c.cost+1 < min(s.bestScore+secondAttemptMargin, maxCost) {
			st.use(ctx, c)
		}
	}
}

// goodEnough reports whether more rounds are unlikely to find a better program than the best fit so far.
func (s *solver) goodEnough() bool {
	return s.bestScore <= goodScore+goodScorePerRound*float64(s.round)
}

// add keeps a candidate, and offers it to the strategies if it does not fit. Of those that make the same grids in the
// same view, only the cheapest is kept.
func (s *solver) add(c *candidate) {
	s.evaluate(c)
	key, isBest := c.hash(s.seed), c.fits() && c.score < s.bestScore
	same := s.byGrids[key]
	switch {
	case same != nil:
		if c.cost < same.cost {
			*same = *c
		}
		c = same
	case s.hasRoom(c) || isBest && s.bestFit == nil:
		s.byGrids[key], s.candidates, s.cells = c, append(s.candidates, c), s.cells+cellsOf(c.grids)
		if !c.fits() && c.stages < maxStages {
			for _, st := range s.strategies {
				st.waiting = append(st.waiting, c)
			}
		}
	case isBest: // memory is full, so it replaces the fit that it beats
		delete(s.byGrids, s.bestFit.hash(s.seed))
		*s.bestFit = *c
		c = s.bestFit
		s.byGrids[key] = c
	}
	if isBest {
		s.bestScore, s.bestFit = c.score, c
	}
}

// hasRoom reports whether there is memory for a candidate. Fits have a higher limit, so that the others cannot crowd
// them out.
func (s *solver) hasRoom(c *candidate) bool {
	if c.fits() {
		return s.cells <= 2*maxCells
	}
	return s.cells <= maxCells && len(s.candidates) <= s.maxCandidates
}
