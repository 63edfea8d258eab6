package arc

import (
	"context"
	"hash/maphash"
	"math"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/world/grid/pieces"
	"github.com/likewise/likewise/program"
)

const (
	// Work is counted in cells, of which a core handles some hundreds of millions a second.
	firstWork, lastWork = 4e6, 4e9
	workGrowth          = 1.5
	maxStages           = 3
	// maxDrafts and maxCells end a search that has no deadline, and bound its memory.
	// The cells are enough for that many drafts of five 30×30 grids.
	maxDrafts, maxCells = 2000, 10 << 20
	// A barren task gets these in place of lastWork and maxDrafts.
	barrenWork, barrenDrafts = 1e7, 6
	// The bytes that the deep search of pieces may keep, and a brief one.
	deepRoom, briefRoom = 128 << 20, 32 << 20
	// rivalry is how much dearer than the best fit a program may be, and still be worth finding as a second attempt.
	rivalry = 2
	// maxCost is where fits are no longer likelier than chance to be right.
	maxCost = 20
)

// Sizes of a task, in cells, that decide what is too slow for it.
const (
	// Up to this, a tool that has run out of time still has its best finds tried, in a few milliseconds.
	maxLateCells = 20_000
	// Up to this, lenses are tried. Each makes a copy of the task.
	maxLensCells = 300_000
)

// Shares of the time.
const (
	deepShare  = 1
	briefShare = 0.5
)

type solver struct {
	task   Task
	size   int     // of the task, in cells
	shown  excerpt // what tools see of the task itself
	habits []habit
	start  time.Time

	lastWork  float64
	maxDrafts int

	tools []*tool        // that every draft is given to
	deep  *pieces.Search // nil if pieces are left out
	work  float64        // that deep will have done after its next round
	round int

	drafts  []*draft // the first copies the input
	tried   map[string]bool
	byGrids map[uint64]*draft
	seed    maphash.Seed
	least   float64 // the lowest doubt of a draft that fits
	surest  *draft  // the one that has it
	cells   int     // in the drafts
	nodes   int
}

// Solve searches until ctx ends, a cheap program fits, or it has nothing left
// to try, which can take many minutes: give ctx a deadline. It starts no
// goroutine and keeps nothing. It does not recover from a mechanism's panic, since
// an answer found without that mechanism would hide the fault.
func Solve(ctx context.Context, task Task, opts Options) Solution {
	s := newSolver(task, opts)
	s.search(ctx)
	solution := s.solution()
	solution.TimedOut = ctx.Err() != nil
	return solution
}

func newSolver(task Task, opts Options) *solver {
	plain := newAspect(task, nil)
	root := &draft{aspect: plain, steps: program.Program{program.Out}, grids: plain.inputs}
	shown := root.remainder()
	s := &solver{
		task: task, size: cellsOf(plain.inputs), shown: shown, habits: habitsOf(shown.Examples), start: time.Now(),
		work: firstWork, lastWork: lastWork, maxDrafts: maxDrafts,
		tried: map[string]bool{}, byGrids: map[uint64]*draft{}, seed: maphash.MakeSeed(), least: math.Inf(1),
	}
	for _, e := range task.Examples {
		s.size += len(e.Output.Cells)
	}
	if shown.barren() {
		s.lastWork, s.maxDrafts = barrenWork, barrenDrafts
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
		s.deep = pieces.NewSearch(shown.Examples, shown.Queries, deepRoom)
		s.tools = append(s.tools, &tool{weight: briefShare, extend: s.searchBriefly})
	}
	s.add(root)
	return s
}

func (s *solver) root() *draft { return s.drafts[0] }

func (s *solver) search(ctx context.Context) {
	if s.root().fits() { // nothing is simpler than to change nothing
		return
	}
	tools := s.tools
	if s.deep != nil {
		deep := &tool{weight: deepShare, waiting: []*draft{s.root()}}
		deep.extend = func(ctx context.Context, d *draft) {
			s.deepen(ctx, s.deep, d, s.work)
			s.round, s.work = s.round+1, s.work*workGrowth
			if s.work < s.lastWork {
				deep.waiting = append(deep.waiting, d)
			}
		}
		tools = append([]*tool{deep}, tools...)
		defer func() { s.nodes += s.deep.Nodes() }()
	}
	// Every tool sees the task itself before the search may stop.
	for _, t := range tools {
		if ctx.Err() == nil {
			t.waiting = slices.DeleteFunc(t.waiting, func(d *draft) bool { return d == s.root() })
			t.use(ctx, s.root())
		}
	}
	s.addViews(ctx)
	for t := nextTool(tools); t != nil && ctx.Err() == nil && !s.sure(); t = nextTool(tools) {
		if d := t.take(); d.cost+1 < min(s.least+rivalry, maxCost) {
			t.use(ctx, d)
		}
	}
}

// sure reports whether more rounds are unlikely to find a better program than one that fits.
func (s *solver) sure() bool { return s.least <= 1.5+0.3*float64(s.round) }

// add keeps a draft, unless one that is no dearer makes the same grids in the same aspect.
func (s *solver) add(d *draft) {
	s.judge(d)
	key, surest := d.hash(s.seed), d.fits() && d.doubt < s.least
	twin := s.byGrids[key]
	switch {
	case twin != nil:
		if d.cost < twin.cost {
			*twin = *d
		}
		d = twin
	case s.hasRoom(d) || surest && s.surest == nil:
		s.byGrids[key], s.drafts, s.cells = d, append(s.drafts, d), s.cells+cellsOf(d.grids)
		if !d.fits() && d.stages < maxStages {
			for _, t := range s.tools {
				t.waiting = append(t.waiting, d)
			}
		}
	case surest: // it takes the place of the fit that it beats
		delete(s.byGrids, s.surest.hash(s.seed))
		*s.surest = *d
		d = s.surest
		s.byGrids[key] = d
	}
	if surest {
		s.least, s.surest = d.doubt, d
	}
}

// hasRoom keeps room for fits after the other drafts have used up theirs.
func (s *solver) hasRoom(d *draft) bool {
	if d.fits() {
		return s.cells <= 2*maxCells
	}
	return s.cells <= maxCells && len(s.drafts) <= s.maxDrafts
}
