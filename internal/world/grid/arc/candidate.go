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

func (d *candidate) fits() bool { return d.wrong == 0 }

func (d *candidate) program() program.Program { return slices.Concat(d.view.words, d.steps) }

// answer returns what the program makes of the i-th input.
func (d *candidate) answer(i int) grid.Grid { return d.view.mappings[i].undo(d.grids[i]) }

// priority orders the candidates that wait to be extended, lowest first.
func (d *candidate) priority() float64 {
	const (
		errorWeight, gainWeight = 8, 6
		unstartedError          = 0.5 // assumed for a candidate that only copies its input, and so has done no harm
	)
	errorRate := d.errorRate
	if d.stages == 0 {
		errorRate = unstartedError
	}
	return d.cost + errorWeight*math.Sqrt(errorRate) + float64(d.stages) - gainWeight*d.view.gain
}

// extended returns a candidate that adds a stage to this one. Each stage after the first costs one more choice.
func (d *candidate) extended(steps program.Program, cost float64, grids []grid.Grid) *candidate {
	return &candidate{view: d.view, steps: steps, grids: grids, cost: d.cost + cost + float64(min(d.stages, 1)), stages: d.stages + 1}
}

// andThen returns a program that runs next on the output of p.
func andThen(p, next program.Program) program.Program {
	if len(p) == 1 { // a lone out copies the input
		return next
	}
	return slices.Concat(p, program.Program{pieces.Then}, next)
}

// followedBy returns the candidate's steps with a rule added. Results are what the rule makes of its grids.
func (d *candidate) followedBy(rule grid.Rule, results []grid.Grid) program.Program {
	// If the steps end in their only "frame out", memory equals the output, so the rule can go before that ending.
	n := len(d.steps) - 2
	if n >= 0 && slices.Index(d.steps, pieces.Frame) == n && slices.Index(d.steps, program.Out) == n+1 {
		return slices.Concat(d.steps[:n], program.Program{rule.String(), pieces.Frame, program.Out})
	}
	if slices.EqualFunc(d.grids, results, grid.SameSize) {
		return andThen(d.steps, program.Program{rule.String(), program.Out})
	}
	return andThen(d.steps, program.Program{rule.String(), pieces.Frame, program.Out})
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
func (d *candidate) measure() {
	var confusion grid.Confusion
	misfits := 0 // the cells of outputs whose size it gets wrong
	for i, e := range d.view.examples {
		if !grid.SameSize(d.grids[i], e.Output) {
			misfits += len(e.Output.Cells)
			continue
		}
		confusion.Add(d.grids[i], e.Output)
		if d.grids[i].Equal(e.Output) {
			d.right++
		}
	}
	d.wrong = misfits + confusion.Wrong()
	d.errorRate = float64(d.wrong+misfits+confusion.WrongAfterRecolouring()) / float64(2*max(d.view.baseline, 1))
}

// hash is the same for candidates that make the same grids in the same view.
func (d *candidate) hash(seed maphash.Seed) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	h.WriteString(d.view.words.String())
	for _, g := range d.grids {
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
