package arc

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/guide"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/synth"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/internal/world/grid/whole"
	"github.com/likewise/likewise/program"
)

const (
	// maxStages is the most proposals that are chained in one program.
	maxStages = 3
	// maxCandidates and maxCells bound the memory. The cells are enough for that many candidates of five 30×30 grids.
	maxCandidates, maxCells = 2000, 10 << 20
	// secondAttemptMargin is how many nats more than the best fit a program may cost, and still be worth finding.
	secondAttemptMargin = 8
	// maxCost is the cost in nats beyond which a program that fits is no likelier than chance to be right.
	maxCost = 85
	// Up to this size of a task, in cells, normalisers are tried. Each makes a copy of the task.
	maxNormalisedCells = 300_000
)

// The parts of the search, which [Options] may leave out.
const (
	piecesPart  = "pieces"  // croppings, and clauses on the whole grid or foreground
	objectsPart = "objects" // clauses on objects
	wholePart   = "whole"   // the rules of package whole
)

// Parts names the parts of the search that can be left out.
var Parts = []string{piecesPart, objectsPart, wholePart}

const stampsName, guideName = "stamp", "guide"

// CanLeaveOut reports whether [Options] may leave out what has a name: a part, a segmentation, a primitive of terms,
// stamps, the guide, or a whole-grid rule, whose name is followed by a colon.
func CanLeaveOut(name string) bool {
	return slices.Contains(Parts, name) || name == stampsName || name == guideName || term.Standard.Named(name) != nil ||
		slices.ContainsFunc(term.Segmentations, func(s *term.Segmentation) bool { return s.Name == name }) ||
		slices.ContainsFunc(whole.Families, func(f whole.Family) bool { return f.Name+":" == name })
}

type solver struct {
	examples   []grid.Pair
	queries    []grid.Grid
	size       int    // of the task, in cells
	shown      subset // what strategies see of the task itself
	invariants []invariant
	vocabulary term.Vocabulary
	without    []string
	strategies []*strategy

	start         time.Time
	effort, spent int64
	limited       bool             // the search ended for want of work or time
	limits        map[jobKey]int64 // the work that each job last had, or -1 if it finished
	validations   map[jobKey]validation

	candidates []*candidate          // the first copies the input
	tried      map[string]*candidate // by the text of their programs, without their grids
	byGrids    map[uint64]*candidate
	best       *candidate // the fit with the lowest score, if any
	cells      int        // in the grids of all candidates
}

// Search looks for programs until its effort is spent, ctx ends, or a program fits so cheaply that a better one is
// unlikely. With neither an effort nor a deadline, that can take minutes. There must be at least one example, and no
// grid may be empty or have a side above [grid.MaxSide].
//
// Search uses all cores, and keeps nothing. It does not recover from a panic in a strategy, since an answer found
// without that strategy would hide the fault.
func Search(ctx context.Context, t grid.Task, o Options) Result {
	s := newSolver(t, o)
	s.search(ctx)
	result := s.result()
	result.TimedOut = ctx.Err() != nil || s.limited && s.effort == 0
	result.Spent = s.limited && !result.TimedOut
	return result
}

func newSolver(t grid.Task, o Options) *solver {
	plain := newView(t, nil)
	root := &candidate{view: plain, steps: program.Program{program.Out}, grids: plain.inputs}
	s := &solver{
		examples: t.Examples, queries: t.Queries, size: cellsOf(plain.inputs), shown: root.remainder(),
		vocabulary: grid.If(o.Vocabulary == nil, term.Standard, o.Vocabulary), without: o.Without,
		start: time.Now(), effort: int64(math.Ceil(min(o.Effort, 1e6) * grid.WorkPerSecond)), limits: map[jobKey]int64{},
		validations: map[jobKey]validation{}, tried: map[string]*candidate{}, byGrids: map[uint64]*candidate{},
	}
	for _, e := range t.Examples {
		s.size += len(e.Output.Cells)
	}
	s.invariants = invariantsOf(s.shown.Examples)
	s.addStrategies()
	s.evaluate(root)
	s.add(root)
	return s
}

func (s *solver) uses(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(s.without, name) })
}

func (s *solver) addStrategies() {
	language := synth.Language{Stamps: s.uses(stampsName), Guide: grid.If(s.uses(guideName), guide.Default(), nil)}
	for _, by := range term.Segmentations {
		if s.uses(by.Name, grid.If(by == term.WholeGrid || by == term.Everything, piecesPart, objectsPart)) {
			language.Segmentations = append(language.Segmentations, by)
		}
	}
	language.Vocabulary = slices.DeleteFunc(slices.Clone(s.vocabulary), func(p *term.Primitive) bool { return !s.uses(p.Name) })
	cells := int64(min(s.size, shownExampleCells))
	if language.Segmentations != nil {
		s.strategies = append(s.strategies, &strategy{language.Induce, 100, 2*millisecond + 1000*cells, true})
	}
	for _, f := range whole.Families {
		st := &strategy{f.Induce, 100, millisecond/10 + 50*cells, false}
		if f.Name == "local" {
			st.percent, st.least = 50, 3*millisecond+7500*cells
		}
		if s.uses(wholePart, f.Name+":") {
			s.strategies = append(s.strategies, st)
		}
	}
}

func (s *solver) root() *candidate { return s.candidates[0] }

// croppings are steps that often come first when the outputs are of another size than the inputs.
var croppings = []string{"crop", "squeeze", "compact", "compact:lines", "crop squeeze", "split:panels first"}

// addStarts adds a candidate for each normaliser and cropping. They may be no nearer to the outputs, but easier to
// finish.
func (s *solver) addStarts(ctx context.Context) {
	const normaliserCost, croppingCost = 4, 3 // nats; the latter for each word, and one more
	meter := grid.Meter{Context: ctx, Spent: 1000 * int64(s.size)}
	if s.size <= maxNormalisedCells {
		for _, v := range normalisedViews(ctx, s.root().view) {
			c := &candidate{view: v, steps: program.Program{program.Out}, grids: v.inputs, cost: normaliserCost}
			s.evaluate(c)
			s.add(c)
		}
	}
	for _, cropping := range grid.If(s.uses(piecesPart) && !grid.All(s.examples, grid.SameSize), croppings, nil) {
		words := strings.Fields(cropping)
		for _, background := range []grid.Role{0, grid.Commonest} {
			p := slices.Concat(machine.BackgroundWords(background), words, program.Program{machine.Frame, program.Out})
			if c := s.extend(&meter, s.root(), grid.Proposal{Program: p, Cost: float64(croppingCost * (1 + len(words)))}); c != nil && c.grids != nil {
				s.add(c)
			}
		}
	}
	s.spent += meter.Spent
}

// extend returns a candidate with one more stage. It has no grids if it has been tried before. It is nil if it fails on
// some grid, or takes too much memory, or if a large task runs out of time.
func (s *solver) extend(m *grid.Meter, c *candidate, p grid.Proposal) *candidate {
	const (
		stageCost = 2 // nats, for each stage after the first
		// Up to this size of a task, in cells, a proposal is still tried after the deadline, which takes a few milliseconds.
		maxLateCells = 20_000
	)
	next := &candidate{view: c.view, steps: p.Program, cost: c.cost + p.Cost, stages: c.stages + 1}
	if c.stages > 0 {
		next.steps, next.cost = slices.Concat(c.steps, program.Program{machine.Then}, p.Program), next.cost+stageCost
	}
	if known := s.tried[next.program().String()]; known != nil {
		return known
	}
	room := maxCells + s.size
	for i, g := range c.grids {
		if s.size > maxLateCells && m.Context.Err() != nil {
			return nil
		}
		result, layers, err := runCounting(s.vocabulary, p.Program, g)
		m.Charge((2000 + 25*len(g.Cells)) * (2 + len(p.Program)))
		if room -= len(result.Cells); err != nil || room < 0 {
			return nil
		}
		if c.stages > 0 {
			layers |= c.layers[i] << len(p.Program)
		}
		next.grids, next.layers = append(next.grids, result), append(next.layers, layers)
	}
	s.evaluate(next)
	m.Charge(20*cellsOf(next.grids) + len(next.surprises)*(30_000+250*len(next.grids[len(next.grids)-1].Cells)))
	return next
}

// add keeps a candidate. Of those that make the same grids in the same view, only the cheapest is kept.
func (s *solver) add(c *candidate) {
	text, key := c.program().String(), c.hash()
	if s.tried[text] != nil {
		return
	}
	s.tried[text] = &candidate{view: c.view, steps: c.steps, cost: c.cost, wrong: c.wrong, right: c.right, missed: c.missed}
	switch same := s.byGrids[key]; {
	case same != nil:
		same.others = append(same.others, max(c.score, same.score))
		if c.score < same.score {
			c.others = same.others
			*same = *c
		}
		c = same
	case s.hasRoom(c) || c.fits() && c.score < s.bestScore()-secondAttemptMargin:
		s.byGrids[key], s.candidates, s.cells = c, append(s.candidates, c), s.cells+cellsOf(c.grids)
	default:
		return
	}
	if c.fits() && c.score < s.bestScore() {
		s.best = c
	}
}

func (s *solver) bestScore() float64 {
	if s.best == nil {
		return math.Inf(1)
	}
	return s.best.score
}

// hasRoom reports whether there is memory for a candidate. Fits have a higher limit, so that the others cannot crowd
// them out.
func (s *solver) hasRoom(c *candidate) bool {
	if c.fits() {
		return s.cells <= 2*maxCells
	}
	return s.cells <= maxCells && len(s.candidates) <= maxCandidates
}
