package objects

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// The search is a beam over stacks of clauses, built from the top down. A new
// clause goes under the others, so it must be right wherever they do not paint.

const (
	beamWidth = 4
	branching = 6
	// maxCost is the dearest rule worth finding: beyond it, a fit is memorised.
	maxCost = 12
	// slack is how much dearer than the best a rule may be, and still make a second attempt.
	slack = 1
	// minPromise is the least that makes an unfinished rule worth handing on.
	minPromise = 0.15
	// maxWork bounds a search by the strokes, objects and words of sets that it
	// looks at. Unlike a deadline, it gives the same result on every machine.
	maxWork = 40_000_000
)

// A cover is a rule that spoils nothing.
type cover struct {
	rule    rule
	painted grid.Bits // of cells
	mended  int
	share   float64 // of the changed cells that are mended
}

// promise is the share mended for each unit of cost.
func (c cover) promise() float64 { return c.share / c.rule.Cost() }

// search returns the rules that fit, and the cheap ones that mend a good share.
func (t *task) search(ctx context.Context) (fits []rule, partial []cover) {
	sheets := t.sheets(ctx)
	beam := []cover{{rule: rule{ground: t.ground}, painted: grid.NewBits(len(t.cells))}}
	limit := float64(maxCost)
	for depth := 0; depth < maxClauses && len(beam) > 0; depth++ {
		var next []cover
		for _, c := range beam {
			for _, longer := range t.extend(ctx, c, sheets, limit) {
				if longer.mended < t.changed {
					next = append(next, longer)
					continue
				}
				r := t.simplify(ctx, longer.rule)
				fits = append(fits, r)
				limit = min(limit, r.Cost()+slack)
			}
		}
		slices.SortStableFunc(next, byPromise)
		beam = nil
		seen := grid.Memo{}
		for _, c := range next {
			if len(beam) < t.width() && c.rule.Cost()+reuse*clauseCost < limit && seen.Fresh(c.painted.Hash(0)) {
				beam = append(beam, c)
				if c.promise() >= minPromise {
					partial = append(partial, c)
				}
			}
		}
	}
	return fits, partial
}

// width narrows the beam as the work runs out.
func (t *task) width() int { return (beamWidth*(maxWork-t.work) + maxWork - 1) / maxWork }

func byPromise(a, b cover) int { return cmp.Compare(b.promise(), a.promise()) }
