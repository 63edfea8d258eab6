package objects

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// The search is a beam search over lists of clauses, built from the last clause to the first. A new clause is painted
// beneath those already chosen, so it must be right wherever they do not paint.

const (
	beamWidth = 4 // partial rules kept at each depth
	branching = 6 // extensions kept for each of them
	// maxCost is the most that a rule may cost. A costlier one that fits has probably memorised the examples.
	maxCost = 12
	// secondAttemptMargin is how much more than the best fit a rule may cost, and still be worth finding.
	secondAttemptMargin = 1
	// minYield is the least yield at which a partial rule is returned, for other rules to finish.
	minYield = 0.15
	// maxWork bounds a search by the writes, objects and words of sets that it reads. Unlike a deadline, it gives the
	// same result on every machine.
	maxWork = 40_000_000
)

// A partialRule paints no cell of the examples wrongly, but may leave some that must change.
type partialRule struct {
	rule    rule
	painted grid.Bits // the cells that it decides
	fixed   int       // how many of them must change
	share   float64   // fixed, as a share of all that must change
}

// yield is the share of the changes that the rule makes, for each unit of its cost.
func (pr partialRule) yield() float64 { return pr.share / pr.rule.Cost() }

// search returns the rules that fit, and the partial rules with a good yield.
func (in *induction) search(ctx context.Context) (fits []rule, partial []partialRule) {
	tables := in.tables(ctx)
	beam := []partialRule{{rule: rule{background: in.background}, painted: grid.NewBits(len(in.cells))}}
	limit := float64(maxCost)
	for depth := 0; depth < maxClauses && len(beam) > 0; depth++ {
		var next []partialRule
		for _, pr := range beam {
			for _, longer := range in.extend(ctx, pr, tables, limit) {
				if longer.fixed < in.changed {
					next = append(next, longer)
					continue
				}
				r := in.simplify(ctx, longer.rule)
				fits = append(fits, r)
				limit = min(limit, r.Cost()+secondAttemptMargin)
			}
		}
		slices.SortStableFunc(next, byYield)
		beam = nil
		seen := grid.HashSet{}
		for _, pr := range next {
			if len(beam) < in.width() && pr.rule.Cost()+reuse*clauseCost < limit && seen.Insert(pr.painted.Hash(0)) {
				beam = append(beam, pr)
				if pr.yield() >= minYield {
					partial = append(partial, pr)
				}
			}
		}
	}
	return fits, partial
}

// width is the beam's width, which falls to 0 as the work nears maxWork.
func (in *induction) width() int { return (beamWidth*(maxWork-in.work) + maxWork - 1) / maxWork }

func byYield(a, b partialRule) int { return cmp.Compare(b.yield(), a.yield()) }
