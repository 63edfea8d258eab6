package arc

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A candidate is a program and the grids that it makes of the task's inputs, whether or not they are right.
type candidate struct {
	view   *view
	steps  program.Program // those after the view's normaliser
	cost   float64
	grids  []grid.Grid // for the examples, then the queries, before the view's mappings are undone
	layers []uint64    // for each of those grids, a bit for each out that changed it
	stages int         // how many proposals were chained to make it
	origin *job        // that proposed the last stage
	others []float64   // the scores of costlier programs that make the same grids

	wrong     int       // cells, over all examples
	right     int       // how many examples it gets wholly right
	missed    int       // the index of the last example that it gets wrong, if any
	errorRate float64   // 0 for a fit, and 1 for no better than a trivial program
	surprises []float64 // by query: how unlike the outputs its answer is, in nats
	score     float64   // its cost, and penalties for its surprises and mistakes
}

func (c *candidate) fits() bool { return c.wrong == 0 }

func (c *candidate) program() program.Program { return slices.Concat(c.view.words, c.steps) }

// answer returns what the program makes of the i-th input.
func (c *candidate) answer(i int) grid.Grid { return c.view.mappings[i].undo(c.grids[i]) }

// priority orders the candidates that wait to be extended, lowest first. It is their cost, and a guess at the rest.
func (c *candidate) priority() float64 {
	const (
		costOfAll, gainWeight, stageCost = 35, 25, 3 // nats
		unstartedError                   = 0.5       // assumed for a candidate that only copies its input, and so has done no harm
	)
	errorRate := grid.If(c.stages == 0, unstartedError, c.errorRate)
	return c.cost + float64(costOfAll*math.Sqrt(errorRate)) + float64(stageCost*c.stages) - float64(gainWeight*c.view.gain)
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
			misfits, c.missed = misfits+len(e.Output.Cells), i
			continue
		}
		confusion.Add(c.grids[i], e.Output)
		if c.grids[i].Equal(e.Output) {
			c.right++
		} else {
			c.missed = i
		}
	}
	c.wrong = misfits + confusion.Wrong()
	c.errorRate = float64(c.wrong+misfits+confusion.WrongAfterRecolouring()) / float64(2*max(c.view.baseline, 1))
}

// hash is the same for candidates that make the same grids in the same view.
func (c *candidate) hash() uint64 {
	h := grid.Grid{Cells: []byte(c.view.words.String())}.Hash()
	for _, g := range c.grids {
		h = grid.Combine(h, g.Hash())
	}
	return h
}

func cellsOf(grids []grid.Grid) (n int) {
	for _, g := range grids {
		n += len(g.Cells)
	}
	return n
}
