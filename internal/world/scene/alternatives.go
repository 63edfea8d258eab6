package scene

// A task can be interpreted in several ways: with its copies counted or not, and with
// exact places or loose ones. They are searched side by side, so that a cheap program
// under one soon ends the search of the others.

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// interpretations returns the ways to interpret s, in which each object stands alone.
func (s segmentation) interpretations(seen cache, interpret func(segmentation) *interpretation) []*interpretation {
	// An object that turns about a point other than its centre seems to move.
	// One example cannot tell that from a shift.
	free := s.grid.Columns == 0
	s.loosePlaces = free && len(s.Inputs) == 1
	all := []*interpretation{interpret(s)}
	if free && !s.loosePlaces {
		loose := *all[0]
		loose.loosePlaces, loose.unlikely = true, true
		all = append(all, &loose)
	}
	if slices.EqualFunc(s.Inputs, s.Outputs, func(in, out view) bool { return len(in.observations) == len(out.observations) }) {
		return all
	}
	grouped := s.group(seen, true)
	if !grouped.countsChange() {
		return all
	}
	if !s.loosePlaces && grouped.inRows() {
		all = append(all, interpret(s.group(seen, false)))
	}
	anywhere := interpret(grouped)
	anywhere.unlikely = !s.loosePlaces || !grouped.looksLikeCount()
	return append(all, anywhere)
}

// alternatives has a reading for each interpretation, all with one tolerance. It implements [world.Reading].
type alternatives struct {
	readings []*reading
	// withoutChoice is set if a choice has been added to its examples.
	withoutChoice *alternatives

	// These are set by a search.
	best  *reading
	least float64 // the cost of the cheapest program, with that of its reading
	work  int     // that it took to find that program
}

// listReadings returns the interpretations at each tolerance, the closest first.
func listReadings(interpretations []*interpretation) (all []world.Reading) {
	for _, tolerance := range []float64{closeMatch, looseMatch, loosestMatch} {
		a := new(alternatives)
		for _, t := range interpretations {
			a.readings = append(a.readings, &reading{t, tolerance, t.Parts})
		}
		all = append(all, a)
	}
	return all
}

func (a *alternatives) WithChoice(query, choice int) world.Reading {
	with := &alternatives{withoutChoice: a}
	for _, r := range a.readings {
		with.readings = append(with.readings, &reading{r.interpretation, r.tolerance, r.boards.WithChoice(query, choice)})
	}
	return with
}

func (a *alternatives) Cost() world.Cost {
	least := a.readings[0].cost()
	for _, r := range a.readings[1:] {
		if cost := r.cost(); cost.Total() < least.Total() {
			least = cost
		}
	}
	return least
}

func (a *alternatives) Search(ctx context.Context, find search.Searcher) (task.Solution, error) {
	solution := a.search().solution(ctx, find)
	if a.withoutChoice == nil {
		solution.Sightings = a.best.sightings
	}
	return solution, nil
}

// search returns the searcher that found the cheapest program, or else the first.
func (a *alternatives) search() (best *searcher) {
	limit := a.limit()
	searchers := make([]*searcher, len(a.readings))
	for i, r := range a.readings {
		searchers[i] = r.newSearcher()
		if s := searchers[i]; a.withoutChoice != nil {
			// A choice may need the examples' program, and it takes more work to find that with one more example.
			s.budget = max(s.budget/lesserShare, min(s.budget, 2*a.withoutChoice.work))
		}
	}
	best, a.least = searchers[0], world.Impossible
	for work, busy := firstWork, true; busy; work *= 2 {
		busy = false
		for _, s := range searchers {
			base := s.cost().Total()
			busy = s.advance(work, min(limit, a.least+rivalMargin)-base) || busy
			if len(s.covers) > 0 && base+s.covers[0].cost < a.least {
				best, a.least, a.work = s, base+s.covers[0].cost, s.work
			}
		}
	}
	a.best = best.reading
	return best
}

// limit is what a program must cost less than, if a choice has been added.
func (a *alternatives) limit() float64 {
	examples := a.withoutChoice
	if examples == nil {
		return world.Impossible
	}
	if examples.best == nil {
		examples.search()
	}
	if examples.least == world.Impossible {
		return 0 // what fits one more example would fit these too
	}
	return examples.least + choiceMargin
}

// Run runs p under the reading that a search found best, or else under the one in which it costs least.
func (a *alternatives) Run(p program.Program) (best world.Run, err error) {
	if a.best != nil {
		return a.best.runAll(p)
	}
	least := world.Impossible
	for _, r := range a.readings {
		run, failure := r.runAll(p)
		cost := run.Cost.Total()
		for _, fits := range run.Fits {
			if !fits {
				cost += world.BoardCost
			}
		}
		if failure == nil && cost < least {
			best, least, err = run, cost, nil
		} else if least == world.Impossible {
			err = failure
		}
	}
	return best, err
}
