package paper

// The reader sees neither size nor colour, nor where in its cell a drawing is.
// So a program can fit pictures whose real subject is one of those. This file
// charges for what the reader overlooks, so that the scene world wins such a task.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// How far handwriting varies without meaning anything by it.
const (
	maxSize      = 0.95 // in cells; the lines of a finer grid would fill the whole cell
	maxOffCentre = 0.2  // in cells
	maxMove      = 0.2  // in cells, between a drawing and its copy
	maxGrowth    = 1.5  // as a ratio of sizes, between a drawing and its copy
	// maxBoardOffset is how far the board's centre may be from the picture's, as a share of the picture.
	maxBoardOffset = 0.1
)

// Shares of a task's drawings that break those bounds.
const (
	handwritingShare    = 0.3 // up to this, the task is plainly handwriting
	notHandwritingShare = 0.6 // from this on, it plainly is not
)

// Costs, in nats.
const (
	// overlookedCost is paid for an example with a change that the reader does not see. It is
	// above the cost of a scene's program that changes some objects and keeps the rest.
	overlookedCost = 2 * world.PictureCost
	// maxExampleCost caps the cost of one example. Even with notHandwritingCost, it
	// stays under [world.BoardCost], so that a program that fits beats having none.
	maxExampleCost = 45
	// atypicalCost is paid for each drawing that is unlike handwriting in a cell.
	// It is enough to give the scene world a turn.
	atypicalCost = 1
	// boardOffsetCost is paid for a picture whose board is off centre. Any short
	// row of copies can be taken for a small board in a corner.
	boardOffsetCost = 2 * world.StepCost
	// noChangeFactor multiplies the cost of what the reader cannot see, for a program that
	// changes nothing. The task is then likely to be about just that, so such a program
	// can cost more than having none.
	noChangeFactor = 3
	// notHandwritingCost is paid for each example of a task that is plainly not handwriting.
	notHandwritingCost = 40
)

func (e example) pictured() bool { return e.page != nil || e.output.page != nil }

func (t observation) hasTraits() bool { return t.traits != task.Traits{} }

// readingCost charges for ink that is in no drawing, and for pictures that are
// plainly not handwriting on a 3×3 board.
func readingCost(views task.Parts[view]) (cost float64) {
	var pictures, drawings, atypical float64
	for _, v := range slices.Concat(views.Inputs, views.Queries) {
		if v.page == nil {
			continue
		}
		pictures++
		cost += world.IgnoredInkCost(v.page.Ignored())
		for i := range v.observations {
			drawings++
			if v.observations[i].atypical() {
				atypical++
			}
		}
	}
	for _, v := range views.Outputs {
		if v.page != nil {
			cost += world.IgnoredInkCost(v.page.Ignored())
		}
	}
	share := atypical / max(1, drawings)
	if pictures > 0 && drawings == 0 && len(views.Inputs) > 0 {
		share = 1
	}
	excess := min(max(0, share-handwritingShare)/(notHandwritingShare-handwritingShare), 1)
	return cost + notHandwritingCost*excess*float64(max(1, len(views.Inputs)))
}

// atypical reports whether t is a drawing that is too large or too far off
// centre for handwriting, or is filled in without being a polygon.
func (t *observation) atypical() bool {
	g := t.glyph()
	if g == nil {
		return false
	}
	x, y := g.Offset()
	return g.Size() > maxSize || max(math.Abs(x), math.Abs(y)) > maxOffCentre || g.Solid() && !slices.Contains(board.Polygons, t.Shape)
}

// offCentre reports whether v is a picture whose board was found away from its middle.
func (v view) offCentre() bool {
	if v.page == nil {
		return false
	}
	cell, whole := v.page.CellBounds(board.Size/2, board.Size/2), v.picture.Bounds()
	twice := cell.Min.Add(cell.Max).Sub(whole.Min.Add(whole.Max))
	return max(math.Abs(float64(twice.X))/float64(whole.Dx()), math.Abs(float64(twice.Y))/float64(whole.Dy())) > 2*maxBoardOffset
}

// runCost returns the whole cost of a program, given the memories that it puts out.
func (r *reading) runCost(p program.Program, outs []search.Memory) world.Cost {
	cost, unseen := world.Cost{Rule: world.ProgramCost(p, r.primitives), Exceptions: r.boardsCost}, r.boardsCost
	for i := range r.examples {
		e := &r.examples[i]
		if !e.pictured() && !slices.ContainsFunc(e.output.observations, observation.hasTraits) {
			continue
		}
		exceptions := r.matchesCost(e, outs)
		if e.output.offCentre() {
			exceptions += boardOffsetCost
		}
		if e.overlooksChange(outs) {
			exceptions, unseen = exceptions+overlookedCost, unseen+overlookedCost
		}
		cost.Exceptions += min(exceptions, maxExampleCost)
	}
	if len(p) <= 1 && len(r.examples) > 0 {
		cost.Exceptions += (noChangeFactor - 1) * unseen
	}
	return cost
}

// matchesCost charges for an example's atypical drawings, and for the unlikely matches that outs rely on.
func (w *domain) matchesCost(e *example, outs []search.Memory) (cost float64) {
	paid := map[*match]bool{}
	for j, slot := range e.slots {
		cost += e.observations[j].classCost(symbolOf(w.problem.Input[slot]).Class())
		if e.observations[j].atypical() {
			cost += atypicalCost
		}
		for _, m := range outs {
			if match := e.match(m[slot]); match != nil && match.cost > plainTolerance && !paid[match] {
				cost, paid[match] = cost+match.cost, true
			}
		}
	}
	return cost
}

// overlooksChange reports whether the example's pictures differ in a way that the reader
// does not see: in marks too small for a drawing, or between two drawings that outs match.
func (e *example) overlooksChange(outs []search.Memory) bool {
	if e.page != nil && e.output.page != nil && e.page.IgnoredMarks() != e.output.page.IgnoredMarks() {
		return true
	}
	for j, slot := range e.slots {
		for _, m := range outs {
			if match := e.match(m[slot]); match != nil && differ(&e.observations[j], &e.output.observations[match.target], tagOf(m[slot]) != 0) {
				return true
			}
		}
	}
	return false
}

// differ reports whether two drawings differ in colour or, if the program kept the
// shape, in size or in their place within the cell. Listed objects differ in their traits.
func differ(from, to *observation, keptShape bool) bool {
	if from.detection == nil && to.hasTraits() {
		return from.traits != to.traits
	}
	a, b := from.glyph(), to.glyph()
	if a == nil || b == nil {
		return false
	}
	ax, ay := a.Offset()
	bx, by := b.Offset()
	moved := max(math.Abs(ax-bx), math.Abs(ay-by)) > maxMove
	resized := max(a.Size()/b.Size(), b.Size()/a.Size()) > maxGrowth
	return !a.SameColour(b) || keptShape && (moved || resized)
}
