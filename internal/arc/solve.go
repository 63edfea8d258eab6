package arc

import (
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

// The solver keeps drafts: programs, with what they make of the task. A draft's
// grids are the inputs of a new task, so any tool that solves tasks can finish
// it. One deep search of pieces works on the task itself all the while.

const (
	// Work is counted in cells, of which a core handles some hundreds of millions a second.
	firstWork, lastWork = 4e6, 4e9
	workGrowth          = 1.5
	maxStages           = 3
	// maxDrafts and maxCells end a search that has no deadline, and bound its memory.
	maxDrafts, maxCells = 2000, 64 << 20
	// rivalry is how much dearer than the best fit a program may be, and still be worth finding as a second attempt.
	rivalry = 2
	// maxCost is where fits are no longer likelier than chance to be right.
	maxCost = 20
)

// Shares of the time.
const (
	deepShare    = 1
	shallowShare = 0.5
)

type solver struct {
	task   Task
	habits []habit
	start  time.Time

	tools []*tool        // that every draft is given to
	deep  *pieces.Search // nil if pieces are left out
	work  float64        // that deep will have done after its next round
	round int

	drafts  []*draft // the first copies the input
	tried   map[string]bool
	byGrids map[uint64]*draft
	seed    maphash.Seed
	least   float64 // the lowest doubt of a draft that fits
	cells   int
	nodes   int
}

// Solve searches until ctx ends, a cheap program fits, or it has nothing left
// to try, which can take many minutes: give ctx a deadline. It uses one goroutine.
func Solve(ctx context.Context, task Task, opts Options) Solution {
	s := newSolver(task, opts)
	s.search(ctx)
	solution := s.solution()
	solution.TimedOut = ctx.Err() != nil
	return solution
}

func newSolver(task Task, opts Options) *solver {
	plain := newAspect(task, nil)
	s := &solver{
		task: task, habits: habitsOf(task.Examples), start: time.Now(), work: firstWork,
		tried: map[string]bool{}, byGrids: map[uint64]*draft{}, seed: maphash.MakeSeed(), least: math.Inf(1),
	}
	for _, f := range families {
		if slices.Contains(opts.Without, f.part) {
			continue
		}
		for _, m := range f.mechanisms {
			s.tools = append(s.tools, &tool{weight: f.share, extend: func(ctx context.Context, d *draft) { s.induce(ctx, m, d) }})
		}
	}
	if !slices.Contains(opts.Without, "pieces") {
		s.deep = pieces.NewSearch(task.Examples, task.Queries)
		s.tools = append(s.tools, &tool{weight: shallowShare, extend: s.searchBriefly})
	}
	s.add(&draft{aspect: plain, steps: program.Program{program.Out}, grids: plain.inputs})
	return s
}

func (s *solver) root() *draft { return s.drafts[0] }

func (s *solver) search(ctx context.Context) {
	tools := s.tools
	if s.deep != nil {
		deep := &tool{weight: deepShare, waiting: []*draft{s.root()}}
		deep.extend = func(ctx context.Context, d *draft) {
			s.deepen(ctx, s.deep, d, s.work)
			if s.round, s.work = s.round+1, s.work*workGrowth; s.work < lastWork {
				deep.waiting = append(deep.waiting, d)
			}
		}
		tools = append([]*tool{deep}, tools...)
		defer func() { s.nodes += s.deep.Nodes() }()
	}
	// Every tool sees the task itself before the search may stop.
	for _, t := range tools {
		if ctx.Err() == nil && len(t.waiting) > 0 {
			t.waiting = slices.DeleteFunc(t.waiting, func(d *draft) bool { return d == s.root() })
			_ = t.use(ctx, s.root()) // the other tools carry on
		}
	}
	s.addViews(ctx)
	for t := nextTool(tools); t != nil && ctx.Err() == nil && !s.sure(); t = nextTool(tools) {
		if d := t.take(); d.cost+1 < min(s.least+rivalry, maxCost) {
			_ = t.use(ctx, d)
		}
	}
}

// sure reports whether more rounds are unlikely to find a better program than one that fits.
func (s *solver) sure() bool { return s.least <= 1.5+0.3*float64(s.round) }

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
	for _, a := range otherAspects(s.task, s.root().aspect) {
		s.add(&draft{aspect: a, steps: program.Program{program.Out}, grids: a.inputs, cost: 1})
	}
	if s.deep == nil || !slices.ContainsFunc(s.task.Examples, func(e grid.Pair) bool { return !sameSize(e.Input, e.Output) }) {
		return
	}
	for _, view := range views {
		if words := strings.Fields(view); ctx.Err() == nil {
			s.consider(s.root(), pieces.Candidate{Program: append(words, frame, program.Out), Cost: 0.5 * float64(1+len(words))})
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
	examples, queries := d.remainder()
	for i, rule := range m.Induce(allowed, examples, queries) {
		if i > 0 && ctx.Err() != nil {
			return
		}
		var results []grid.Grid
		for _, g := range d.grids {
			if result, ok := rule.Apply(g); ok {
				results = append(results, result)
			}
		}
		if len(results) < len(d.grids) {
			continue
		}
		next := d.extended(d.followedBy(rule, results), rule.Cost(), results)
		if s.add(next); d == s.root() && !next.fits() && s.deep != nil {
			s.deep.Sow(pieces.Seed{Rule: rule, Grids: results})
		}
	}
}

// searchBriefly extends a draft by a small search of pieces, which grows with the deep one.
func (s *solver) searchBriefly(ctx context.Context, d *draft) {
	if d == s.root() {
		return
	}
	search := pieces.NewSearch(d.remainder())
	s.deepen(ctx, search, d, max(firstWork, s.work/30))
	s.nodes += search.Nodes()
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
	next := d.extended(andThen(d.steps, c.Program), c.Cost, nil)
	text := next.program().String()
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

// add keeps a draft, unless one that is no dearer makes the same grids in the same aspect.
func (s *solver) add(d *draft) {
	s.judge(d)
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	hash.WriteString(d.aspect.words.String())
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
	if !d.fits() && (s.cells > maxCells || len(s.drafts) > maxDrafts) {
		return
	}
	s.byGrids[hash.Sum64()], s.drafts, s.cells = d, append(s.drafts, d), s.cells+cells
	if !d.fits() && d.stages < maxStages {
		for _, t := range s.tools {
			t.waiting = append(t.waiting, d)
		}
	}
}
