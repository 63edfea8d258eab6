package arc

import (
	"cmp"
	"context"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/internal/grid/pieces"
	"github.com/likewise/likewise/program"
)

// The solver keeps drafts: programs, with what they make of the task. A
// draft's grids are the inputs of a new task, so anything that solves tasks can
// finish it. Rounds alternate between a search of pieces on the input, which
// does more work each time, and finishing the most promising drafts.

const (
	// Work is counted in cells, of which a core handles some hundreds of millions a second.
	firstWork, lastWork = 4e6, 4e9
	workGrowth          = 1.7
	// A search that finishes a draft does this much.
	finishingWork = 3e6
	maxStages     = 3
	maxSeeds      = 8
	// maxCells bounds the grids of all drafts together.
	maxCells = 64 << 20
)

// now is the clock by which the solver shares out its time.
var now = time.Now

type solver struct {
	task       Task
	mechanisms []grid.Mechanism
	usePieces  bool
	habits     []habit
	gap        int

	drafts  []*draft // the first copies the input
	waiting []*draft // to be finished
	tried   map[string]bool
	byGrids map[uint64]*draft
	seed    maphash.Seed
	least   float64 // the lowest doubt of a draft that fits
	cells   int
	nodes   int
}

// Solve searches until ctx ends, a cheap program fits, or it has nothing left
// to try. It uses one goroutine.
func Solve(ctx context.Context, task Task, opts Options) Solution {
	s := newSolver(task, opts)
	s.search(ctx)
	solution := s.solution()
	solution.TimedOut = ctx.Err() != nil
	return solution
}

func newSolver(task Task, opts Options) *solver {
	s := &solver{
		task: task, usePieces: !slices.Contains(opts.Without, "pieces"), habits: habitsOf(task.Examples),
		tried: map[string]bool{}, byGrids: map[uint64]*draft{}, seed: maphash.MakeSeed(), least: math.Inf(1),
	}
	for _, f := range families {
		if !slices.Contains(opts.Without, f.part) {
			s.mechanisms = append(s.mechanisms, f.mechanisms...)
		}
	}
	var inputs []grid.Grid
	for _, e := range task.Examples {
		inputs = append(inputs, e.Input)
	}
	inputs = append(inputs, task.Queries...)
	s.gap = gap(inputs, task.Examples)
	s.add(&draft{program: program.Program{program.Out}, grids: inputs})
	s.waiting = nil
	return s
}

func (s *solver) search(ctx context.Context) {
	root := s.drafts[0]
	seeds := s.induce(ctx, root)
	if !s.usePieces {
		s.finishUntil(ctx, now().Add(time.Minute))
		return
	}
	s.addViews(ctx)
	slices.SortStableFunc(seeds, func(a, b pieces.Seed) int { return cmp.Compare(a.Rule.Cost(), b.Rule.Cost()) })
	search := pieces.NewSearch(s.task.Examples, s.task.Queries, seeds[:min(len(seeds), maxSeeds)])
	// Finishing gets as much time as the search; credit is what it is owed.
	var credit time.Duration
	for round, work := 0, firstWork; work < lastWork && ctx.Err() == nil; round, work = round+1, work*workGrowth {
		start := now()
		s.deepen(ctx, search, root, work)
		if s.sure(round) {
			break
		}
		until := now().Add(credit + now().Sub(start))
		s.finishUntil(ctx, until)
		credit = until.Sub(now())
	}
	s.nodes += search.Nodes()
}

// sure reports whether more rounds are unlikely to find a better program than one that fits.
func (s *solver) sure(round int) bool { return s.least <= 3+0.5*float64(round) }

// views are ways to look at an input that rules for outputs of another size often start from.
var views = []string{
	"crop", "squeeze", "compact", "compact:lines", "crop squeeze",
	"split:mixed-diagonal most:size", "keep:least crop window", "split:panels first",
}

func (s *solver) addViews(ctx context.Context) {
	if !slices.ContainsFunc(s.task.Examples, func(e grid.Pair) bool { return !sameSize(e.Input, e.Output) }) {
		return
	}
	for _, view := range views {
		if words := strings.Fields(view); ctx.Err() == nil {
			s.consider(s.drafts[0], pieces.Candidate{Program: append(words, frame, program.Out), Cost: 0.5 + 0.5*float64(len(words))})
		}
	}
}

// finishUntil builds on the most promising drafts.
func (s *solver) finishUntil(ctx context.Context, until time.Time) {
	for len(s.waiting) > 0 && ctx.Err() == nil && now().Before(until) {
		d := slices.MinFunc(s.waiting, func(a, b *draft) int { return cmp.Compare(a.promise(), b.promise()) })
		s.waiting = slices.DeleteFunc(s.waiting, func(other *draft) bool { return other == d })
		if d.cost+1 >= s.least+rivalry {
			continue
		}
		s.induce(ctx, d)
		if s.usePieces && ctx.Err() == nil {
			examples, queries := d.examples(s.task)
			search := pieces.NewSearch(examples, queries, nil)
			s.deepen(ctx, search, d, finishingWork)
			s.nodes += search.Nodes()
		}
	}
}

// rivalry is how much more than the best fit a program may cost, and still be worth finding for the second attempt.
const rivalry = 2

// induce extends a draft by each mechanism's rules, and returns those that do not finish it.
func (s *solver) induce(ctx context.Context, d *draft) (unfinished []pieces.Seed) {
	for _, m := range s.mechanisms {
		seeds, _ := s.rulesOf(ctx, m, d) // a mechanism that fails has no rules
		for _, seed := range seeds {
			next := &draft{
				program: d.followedBy(seed.Rule, seed.Grids), grids: seed.Grids,
				cost: d.cost + seed.Rule.Cost() + stageCost(d), stages: d.stages + 1,
			}
			if s.add(next); !next.fits() {
				unfinished = append(unfinished, seed)
			}
		}
	}
	return unfinished
}

// stageCost is the price of building on a draft: one of many was chosen.
func stageCost(d *draft) float64 { return float64(min(d.stages, 1)) }

// rulesOf returns the rules of a mechanism that apply to all of a draft's grids.
// No mechanism may take more than half of the time that remains.
func (s *solver) rulesOf(ctx context.Context, m grid.Mechanism, d *draft) (seeds []pieces.Seed, err error) {
	defer contain(&err)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	share := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		share, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	examples, queries := d.examples(s.task)
	for _, rule := range m.Induce(share, examples, queries) {
		var results []grid.Grid
		for _, g := range d.grids {
			if result, ok := rule.Apply(g); ok {
				results = append(results, result)
			}
		}
		if len(results) == len(d.grids) {
			seeds = append(seeds, pieces.Seed{Rule: rule, Grids: results})
		}
		if ctx.Err() != nil {
			break
		}
	}
	return seeds, nil
}

// deepen continues a search whose inputs are a draft's grids, and adds what it finds.
func (s *solver) deepen(ctx context.Context, search *pieces.Search, d *draft, work float64) {
	search.Deepen(ctx, int(work))
	for i, c := range slices.Concat(search.Fits(), search.Leads()) {
		if i >= maxAttempts && ctx.Err() != nil {
			break
		}
		s.consider(d, c)
	}
}

// consider extends a draft by a program, if that runs on all of its grids.
func (s *solver) consider(d *draft, c pieces.Candidate) {
	next := &draft{program: andThen(d.program, c.Program), cost: d.cost + c.Cost + stageCost(d), stages: d.stages + 1}
	text := next.program.String()
	if s.tried[text] {
		return
	}
	s.tried[text] = true
	for _, g := range d.grids {
		result, err := Run(c.Program, g, nil)
		if err != nil {
			return
		}
		next.grids = append(next.grids, result)
	}
	s.add(next)
}

// add keeps a draft unless one that is no dearer makes the same grids.
func (s *solver) add(d *draft) {
	s.judge(d)
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	cells := 0
	for _, g := range d.grids {
		maphash.WriteComparable(&hash, g.W)
		hash.Write(g.Cells)
		cells += len(g.Cells)
	}
	if d.fits() {
		s.least = min(s.least, d.doubt)
	}
	if twin := s.byGrids[hash.Sum64()]; twin != nil {
		if d.cost < twin.cost {
			*twin = *d
		}
		return
	}
	if s.cells += cells; s.cells > maxCells && len(s.drafts) > 0 && !d.fits() {
		return
	}
	s.byGrids[hash.Sum64()], s.drafts = d, append(s.drafts, d)
	if !d.fits() && d.stages < maxStages {
		s.waiting = append(s.waiting, d)
	}
}
