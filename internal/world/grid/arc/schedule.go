package arc

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/world/grid"
)

// The search runs in rounds. Each has a budget of work, which it shares among the candidates by their rank. A job is run
// again, from the start, once its share has grown enough. The jobs of a round are chosen before any runs, and their
// results are taken in order, so that the number of cores makes no difference.
const (
	millisecond = grid.WorkPerSecond / 1000

	firstBudget = 8 * millisecond
	// lastBudget ends a search that has no other limit. Past it, the tables of package synth are full.
	lastBudget = 100 * grid.WorkPerSecond
	// degenerateBudget is the last for a task on which a long search could only waste time.
	degenerateBudget = 150 * millisecond
	// A budget is this many percent of the one before.
	growthPercent = 145
	// A job is run again when it can have this many times its last work.
	rerunFactor = 4
	// rootPercent of a budget goes to the task itself, and leftOutPercent to the task without each example.
	rootPercent, leftOutPercent = 45, 2
	// Any other candidate of rank r, from 0, gets otherPercent/(r+2). A very promising one gets half of rootPercent instead.
	otherPercent = 12
	// maxLeftOut is the most examples that are left out, one at a time.
	maxLeftOut = 5
	// A job gets the same part of maxBytes as of the budget. At most maxJobs run at once, each perhaps on several cores.
	maxBytes, maxJobs = 450 << 20, 8
)

// A strategy is a search that may extend any candidate.
type strategy struct {
	induce grid.Inducer
	// percent is its part of a candidate's share. Most strategies finish with far less, so the parts sum to over 100.
	percent int64
	// least is the work below which it is not worth starting.
	least int64
	// thorough is set if it uses all the work that it is given.
	thorough bool
}

// A jobKey names a strategy's search for stages to add to a candidate.
type jobKey struct {
	from     *candidate
	strategy *strategy
	leftOut  int // the one of the examples that the strategy would be shown that it is not, or -1
}

// A job is one run of such a search.
type job struct {
	jobKey
	meter     grid.Meter
	validates bool // it is a test of the search that found the best fit
	unseen    int  // the index in the whole task of the example that is left out
	found     []*candidate
}

// search runs rounds until the work or the time is spent, or more are unlikely to find a better program.
func (s *solver) search(ctx context.Context) {
	if s.root().fits() { // nothing is simpler than to change nothing
		return
	}
	s.addStarts(ctx)
	last := grid.If[int64](s.shown.degenerate(), degenerateBudget, lastBudget)
	// Larger grids need more work for each search.
	for budget := firstBudget + int64(s.size)*1500; ctx.Err() == nil; {
		left := s.workLeft(ctx)
		// The best fit is tested before the search ends, and sooner if that takes little work.
		enough := s.goodEnough()
		jobs := s.validating(grid.If(enough, left, min(left, budget)))
		if jobs == nil {
			if enough {
				return
			}
			budget = budget * growthPercent / 100
			jobs = s.due(budget, left)
		}
		grid.Parallel(jobs, maxJobs, func(j *job) { s.run(ctx, j) })
		for _, j := range jobs {
			s.spent += j.meter.Spent
			s.take(j)
		}
		if s.limited = len(jobs) == 0 && left < budget/4; s.limited || budget > last+int64(s.size)*20_000 {
			return
		}
	}
}

// workLeft returns the work that the effort allows. Without one, it estimates what the time allows.
func (s *solver) workLeft(ctx context.Context) int64 {
	if s.effort > 0 {
		return s.effort - s.spent
	}
	if deadline, ok := ctx.Deadline(); ok {
		elapsed := time.Since(s.start)
		return int64(float64(s.spent+millisecond) / float64(elapsed+time.Millisecond) * float64(time.Until(deadline)))
	}
	return math.MaxInt64 / 100
}

// due returns the jobs to run at a budget, within the work that is left.
func (s *solver) due(budget, left int64) (jobs []*job) {
	room := left * 4 / 5 // the rest is for what these jobs find
	offer := func(c *candidate, leftOut int, share int64) {
		for _, st := range s.strategies {
			key, limit := jobKey{c, st, leftOut}, share*st.percent/100
			main, before := st.thorough && c == s.root() && leftOut < 0, s.limits[key]
			limit = grid.If(main, limit, min(limit, room/3))
			due := before >= 0 && limit >= max(st.least, rerunFactor*before)
			if main && (due || before == 0) && limit*(3+rerunFactor) > left*2/3 {
				// There will be no room for a much longer run than this one, so it is made as long as can be.
				limit = left * 3 / 5
				due = limit > 2*before
			}
			if due {
				jobs = append(jobs, &job{jobKey: key, meter: grid.Meter{Limit: limit, Bytes: int(maxBytes>>10*share/budget) << 10}})
				room -= grid.If(st.thorough, limit, min(limit, 3*st.least))
			}
		}
	}
	open := slices.DeleteFunc(slices.Clone(s.candidates[1:]), func(c *candidate) bool { return !s.worthExtending(c) })
	slices.SortStableFunc(open, func(a, b *candidate) int { return cmp.Compare(a.priority(), b.priority()) })
	// A candidate that has done much of the task cheaply is as promising as the task itself.
	// That is below these priorities, of which the second is for tasks whose sizes change: there a right size is much.
	const promising, promisingSize = 30, 45
	rival := len(open) > 0 && open[0].stages > 0 && open[0].priority() < grid.If[float64](grid.All(s.examples, grid.SameSize), promising, promisingSize)
	if offer(s.root(), -1, budget*rootPercent/100); rival {
		offer(open[0], -1, budget*rootPercent/100/2)
	}
	for rank, c := range open[grid.OneIf(rival):] {
		offer(c, -1, budget*otherPercent/100/int64(rank+2))
	}
	// One example may be faulty. With two, there is no telling which.
	for i := range grid.If(len(s.examples) > 2, min(len(s.shown.Examples), maxLeftOut), 0) {
		offer(s.root(), i, budget*leftOutPercent/100)
	}
	return jobs
}

// run does a job. It changes nothing else, so that jobs can run at once.
func (s *solver) run(ctx context.Context, j *job) {
	j.meter.Context = ctx
	shown := j.from.remainder()
	if j.leftOut >= 0 {
		shown.Examples, j.unseen = slices.Delete(shown.Examples, j.leftOut, j.leftOut+1), shown.places[j.leftOut]
	}
	for i, p := range j.strategy.induce(&j.meter, shown.Task) {
		if i > 0 && ctx.Err() != nil {
			return
		}
		if next := s.extend(&j.meter, j.from, p); next != nil {
			j.found = append(j.found, next)
		}
	}
}

// take keeps what a job found.
func (s *solver) take(j *job) {
	if j.validates {
		s.validate(j)
	} else {
		s.limits[j.jobKey] = grid.If(j.meter.Unfinished, j.meter.Limit, -1)
	}
	for _, c := range j.found {
		// What is found without an example is of use only if it gets the others right.
		if c.grids != nil && (j.leftOut < 0 || c.right >= len(s.examples)-1) {
			c.origin = j
			s.add(c)
		}
	}
	j.found = nil
}

// worthExtending reports whether adding a stage to a candidate could give a program worth having.
func (s *solver) worthExtending(c *candidate) bool {
	const leastStage = 8 // nats
	return !c.fits() && c.stages < maxStages && c.cost+leastStage < min(s.bestScore()+secondAttemptMargin, maxCost)
}

// goodEnough reports whether more work is unlikely to find a better program than the best fit so far. The work that a
// search needs grows exponentially with the cost of what it finds, and a doubtful answer is worth more of it.
func (s *solver) goodEnough() bool {
	const (
		cheap, cheapWork = 12, 45 * millisecond // a fit of this score ends the search after this much work
		natsPerDoubling  = 4
		sure, doubtful   = 0.9, 4 // below this confidence, the work is doubled so many more times
	)
	doublings := int(min(max(s.bestScore()-cheap, 0)/natsPerDoubling, 20))
	return s.spent >= cheapWork<<(doublings+doubtful) ||
		s.spent >= cheapWork<<doublings && !slices.ContainsFunc(s.result().Answers, func(a Answer) bool { return a.Confidence < sure })
}
