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

// A draft is a program and what it makes of the task, right or not.
type draft struct {
	aspect *aspect
	steps  program.Program // after the lens
	cost   float64
	grids  []grid.Grid // of the examples, then the queries, as seen in the aspect
	stages int         // how many rules and searches were chained to make it

	wrong  int     // cells, over all examples
	right  int     // examples
	astray float64 // from 0 for a fit, through 1 for no nearer than the input
	doubt  float64 // cost, and what is implausible about its answers
}

func (d *draft) fits() bool { return d.wrong == 0 }

func (d *draft) program() program.Program { return slices.Concat(d.aspect.words, d.steps) }

// answer returns what the program makes of the i-th input.
func (d *draft) answer(i int) grid.Grid { return d.aspect.changes[i].undo(d.grids[i]) }

// promise orders the drafts that wait to be finished. Less is better.
func (d *draft) promise() float64 {
	astray := d.astray
	if d.stages == 0 { // it has done nothing wrong yet
		astray = 0.5
	}
	return d.cost + 8*math.Sqrt(astray) + float64(d.stages) - 6*d.aspect.gain
}

// extended returns a draft that adds a stage to d. Building on an earlier stage is itself a choice, with a cost.
func (d *draft) extended(steps program.Program, cost float64, grids []grid.Grid) *draft {
	return &draft{aspect: d.aspect, steps: steps, grids: grids, cost: d.cost + cost + float64(min(d.stages, 1)), stages: d.stages + 1}
}

// andThen returns a program that runs next on the output of p.
func andThen(p, next program.Program) program.Program {
	if len(p) == 1 { // a lone out copies the input
		return next
	}
	return slices.Concat(p, program.Program{pieces.Then}, next)
}

// followedBy returns a program that applies a rule to d's grids, given what the rule makes of them.
func (d *draft) followedBy(rule grid.Rule, results []grid.Grid) program.Program {
	// After a single chain that frames itself, memory is the output, and the rule can join the chain.
	n := len(d.steps) - 2
	if n >= 0 && slices.Index(d.steps, pieces.Frame) == n && slices.Index(d.steps, program.Out) == n+1 {
		return slices.Concat(d.steps[:n], program.Program{rule.String(), pieces.Frame, program.Out})
	}
	if slices.EqualFunc(d.grids, results, grid.SameSize) {
		return andThen(d.steps, program.Program{rule.String(), program.Out})
	}
	return andThen(d.steps, program.Program{rule.String(), pieces.Frame, program.Out})
}

// wrongCells lists the cells of want that got lacks. If got is too large, they are all wrong.
func wrongCells(got, want grid.Grid) []image.Point {
	tooLarge, n := got.W > want.W || got.H > want.H, len(want.Cells)
	if grid.SameSize(got, want) {
		n = grid.Differences(got, want)
	}
	cells := slices.Grow([]image.Point(nil), n)
	for y := range want.H {
		for x, c := range want.Row(y) {
			if tooLarge || !got.Has(x, y) || got.At(x, y) != c {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// measure compares the draft with the examples. Cells that a colour map would mend are only half astray.
func (d *draft) measure() {
	var confusion grid.Confusion
	misfits := 0 // the cells of outputs whose size it gets wrong
	for i, e := range d.aspect.examples {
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
	d.astray = float64(d.wrong+misfits+confusion.Unmapped()) / float64(2*max(d.aspect.gap, 1))
}

// hash is the same for drafts that make the same grids in the same aspect.
func (d *draft) hash(seed maphash.Seed) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	h.WriteString(d.aspect.words.String())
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
