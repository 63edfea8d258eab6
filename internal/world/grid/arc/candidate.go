package arc

import (
	"hash/maphash"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/pieces"
	"github.com/likewise/likewise/program"
)

// A candidate is a program and the grids that it makes of the task's inputs, whether or not they are right.
type candidate struct {
	view   *view
	steps  program.Program // those after the view's normaliser
	cost   float64
	grids  []grid.Grid // for the examples, then the queries, before the view's mappings are undone
	stages int         // how many rules and searches were chained to make it

	wrong     int     // cells, over all examples
	right     int     // the examples that it gets wholly right
	errorRate float64 // 0 for a fit, and 1 for no better than a trivial program
	score     float64 // cost, plus the weights of the invariants that its answers break
}

func (c *candidate) fits() bool { return c.wrong == 0 }

func (c *candidate) program() program.Program { return slices.Concat(c.view.words, c.steps) }

// answer returns what the program makes of the i-th input.
func (c *candidate) answer(i int) grid.Grid { return c.view.mappings[i].undo(c.grids[i]) }

// priority orders the candidates that wait to be extended, lowest first.
func (c *candidate) priority() float64 {
	const (
		errorWeight, gainWeight = 8, 6
		unstartedError          = 0.5 // assumed for a candidate that only copies its input, and so has done no harm
	)
	errorRate := c.errorRate
	if c.stages == 0 {
		errorRate = unstartedError
	}
	return c.cost + errorWeight*math.Sqrt(errorRate) + float64(c.stages) - gainWeight*c.view.gain
}

// extended returns a candidate that adds a stage to this one. Each stage after the first costs one more parameter.
func (c *candidate) extended(steps program.Program, cost float64, grids []grid.Grid) *candidate {
	return &candidate{view: c.view, steps: steps, grids: grids, cost: c.cost + cost + float64(min(c.stages, 1)), stages: c.stages + 1}
}

// andThen returns a program that runs next on the output of p.
func andThen(p, next program.Program) program.Program {
	if len(p) == 1 { // a lone out copies the input
		return next
	}
	return slices.Concat(p, program.Program{pieces.Then}, next)
}

// followedBy returns the candidate's steps with a rule added. Results are what the rule makes of its grids.
func (c *candidate) followedBy(rule grid.Rule, results []grid.Grid) program.Program {
	// If the steps end in their only "frame out", memory equals the output, so the rule can go before that ending.
	n := len(c.steps) - 2
	if n >= 0 && slices.Index(c.steps, pieces.Frame) == n && slices.Index(c.steps, program.Out) == n+1 {
		return slices.Concat(c.steps[:n], program.Program{rule.String(), pieces.Frame, program.Out})
	}
	if slices.EqualFunc(c.grids, results, grid.SameSize) {
		return andThen(c.steps, program.Program{rule.String(), program.Out})
	}
	return andThen(c.steps, program.Program{rule.String(), pieces.Frame, program.Out})
}

// wrongCells lists the cells of want that got does not match. If got is wider or taller, that is all of them.
func wrongCells(got, want grid.Grid) []image.Point {
	tooLarge, n := got.W > want.W || got.H > want.H, len(want.Cells)
	if grid.SameSize(got, want) {
		n = grid.Differences(got, want)
	}
	cells := slices.Grow([]image.Point(nil), n)
	for at := range grid.Points(want.Bounds()) {
		if tooLarge || !got.Has(at.X, at.Y) || got.At(at.X, at.Y) != want.At(at.X, at.Y) {
			cells = append(cells, at)
		}
	}
	return cells
}

// measure compares the candidate's grids with the outputs. The error rate counts a cell as half wrong if recolouring
// would fix it.
func (c *candidate) measure() {
	var confusion grid.Confusion
	misfits := 0 // the cells of outputs whose size it gets wrong
	for i, e := range c.view.examples {
		if !grid.SameSize(c.grids[i], e.Output) {
			misfits += len(e.Output.Cells)
			continue
		}
		confusion.Add(c.grids[i], e.Output)
		if c.grids[i].Equal(e.Output) {
			c.right++
		}
	}
	c.wrong = misfits + confusion.Wrong()
	c.errorRate = float64(c.wrong+misfits+confusion.WrongAfterRecolouring()) / float64(2*max(c.view.baseline, 1))
}

// hash is the same for candidates that make the same grids in the same view.
func (c *candidate) hash(seed maphash.Seed) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	h.WriteString(c.view.words.String())
	for _, g := range c.grids {
		maphash.WriteComparable(&h, g.Size())
		h.Write(g.Cells)
	}
	return h.Sum64()
}

func cellsOf(grids []grid.Grid) (n int) {
	for _, g := range grids {
		n += len(g.Cells)
	}
	return n
}
