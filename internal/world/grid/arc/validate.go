package arc

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// The search that found the best fit is run again without each example, to see whether it then predicts that example.
// If it does not, the fit may have been made to measure.

// A validation counts the examples that a search was run without, and those of them that its best program got right.
type validation struct{ tried, passed int }

// validationOf returns what is known of the search that gave a candidate its last stage. The candidate may be nil.
func (s *solver) validationOf(c *candidate) validation {
	if c == nil || c.origin == nil {
		return validation{}
	}
	return s.validations[c.origin.jobKey]
}

// validating returns the jobs that repeat the search that found the best fit, each without one example. There are none
// if that has been done, or would take more than some work.
func (s *solver) validating(work int64) (jobs []*job) {
	if s.best == nil || s.best.origin == nil || s.best.origin.leftOut >= 0 || s.validationOf(s.best).tried > 0 {
		return nil
	}
	origin := s.best.origin
	n := min(len(origin.from.remainder().Examples), maxLeftOut)
	limit := min(origin.meter.Limit, 3*origin.meter.Spent+origin.strategy.least)
	for i := range grid.If(n > 1 && limit*int64(n) < work, n, 0) {
		jobs = append(jobs, &job{jobKey: jobKey{origin.from, origin.strategy, i}, validates: true, meter: grid.Meter{Limit: limit, Bytes: maxBytes / n}})
	}
	return jobs
}

// validate records whether such a job predicted its example. Its prediction is that of the first program that it found
// that gets the others right.
func (s *solver) validate(j *job) {
	i := slices.IndexFunc(j.found, func(c *candidate) bool { return c.fits() || c.right == len(s.examples)-1 && c.missed == j.unseen })
	key := jobKey{j.from, j.strategy, -1}
	s.validations[key] = validation{s.validations[key].tried + 1, s.validations[key].passed + grid.OneIf(i >= 0 && j.found[i].fits())}
}
