package arc

import (
	"math"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
)

func TestJobsHaveMemoryAtEveryLevel(t *testing.T) {
	for budget := int64(firstBudget); budget < 2*lastBudget; budget = budget * growthPercent / 100 {
		for _, j := range newSolver(noise(1, 3), Options{}).due(budget, math.MaxInt64/100) {
			if j.meter.Bytes < maxBytes*(rootPercent-1)/100 || j.meter.Bytes > maxBytes {
				t.Fatalf("at budget %d, the task itself gets %d bytes", budget, j.meter.Bytes)
			}
		}
	}
}

// A stage may leave larger grids than the task has, so that its strategy is shown fewer examples.
func TestValidationLeavesOutOnlyExamplesThatWereShown(t *testing.T) {
	s := solverWith(flips(5, grid.MaxSide/2), func(grid.Task) []grid.Proposal { return nil })
	meter := &grid.Meter{Context: t.Context()}
	enlarged := s.extend(meter, s.root(), proposal("scale:2 frame out", 1))
	s.best = &candidate{origin: &job{jobKey: jobKey{from: enlarged, strategy: s.strategies[0], leftOut: -1}}}
	jobs, shown := s.validating(math.MaxInt64), len(enlarged.remainder().Examples)
	if len(jobs) != shown || slices.ContainsFunc(jobs, func(j *job) bool { return j.leftOut >= shown }) {
		t.Errorf("%d jobs for %d examples", len(jobs), shown)
	}
}
