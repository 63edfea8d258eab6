package arc

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/internal/grid/pieces"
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

// remainder returns the task that is left after d.
func (d *draft) remainder() (examples []grid.Pair, queries []grid.Grid) {
	for i, e := range d.aspect.examples {
		examples = append(examples, grid.Pair{Input: d.grids[i], Output: e.Output})
	}
	return examples, d.grids[len(examples):]
}

// extended returns a draft that adds a stage to d. Building on an earlier stage is itself a choice, with a cost.
func (d *draft) extended(steps program.Program, cost float64, grids []grid.Grid) *draft {
	return &draft{aspect: d.aspect, steps: steps, grids: grids, cost: d.cost + cost + float64(min(d.stages, 1)), stages: d.stages + 1}
}

const frame = "frame"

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
	if n >= 0 && slices.Index(d.steps, frame) == n && slices.Index(d.steps, program.Out) == n+1 {
		return slices.Concat(d.steps[:n], program.Program{rule.String(), frame, program.Out})
	}
	if slices.EqualFunc(d.grids, results, sameSize) {
		return andThen(d.steps, program.Program{rule.String(), program.Out})
	}
	return andThen(d.steps, program.Program{rule.String(), frame, program.Out})
}

func sameSize(a, b grid.Grid) bool { return a.W == b.W && a.H == b.H }

// wrongCells lists the cells of want that got lacks. If got is too large, they are all wrong.
func wrongCells(got, want grid.Grid) (cells []image.Point) {
	tooLarge := got.W > want.W || got.H > want.H
	for i, c := range want.Cells {
		if x, y := i%want.W, i/want.W; tooLarge || !got.Has(x, y) || got.At(x, y) != c {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

// distance counts the cells that got has wrong, and of those the ones that no colour map would mend.
func distance(got []grid.Grid, examples []grid.Pair) (wrong, unmapped, rightExamples int) {
	var pairs [grid.Colours][grid.Colours]int
	for i, e := range examples {
		if !sameSize(got[i], e.Output) {
			wrong += len(e.Output.Cells)
			unmapped += len(e.Output.Cells)
			continue
		}
		before := wrong
		for j, c := range got[i].Cells {
			pairs[c][e.Output.Cells[j]]++
			if c != e.Output.Cells[j] {
				wrong++
			}
		}
		unmapped += len(e.Output.Cells)
		if wrong == before {
			rightExamples++
		}
	}
	for _, row := range pairs {
		unmapped -= slices.Max(row[:])
	}
	return wrong, unmapped, rightExamples
}
