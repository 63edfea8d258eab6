package fit

// This file shares out the time among the networks, by successive halving.

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A round is a group of training runs that share a part of the budget.
type round struct {
	share     float64 // of the budget
	continued int     // how many of the best networks train further
	narrowed  int     // how many of the best candidates restart, on only the features that the best network kept
	restarted int     // how many of the best candidates restart, on all features
}

// Later rounds still have restarts, because a network that starts to use its
// gates wrongly seldom recovers, and one with few features learns far faster.
var rounds = []round{
	{share: 0.32, restarted: math.MaxInt},
	{share: 0.24, continued: 4, narrowed: 12},
	{share: 0.18, continued: 3, narrowed: 3, restarted: 2},
	{share: 0.14, continued: 2, narrowed: 1, restarted: 1},
	{share: 0.12, continued: 2},
}

// These are percentages of the budget.
const (
	overrunPercent  = 2.5 // by which scoring may exceed it
	minRoundPercent = 2   // with less left, no round starts, as its runs would be too short to learn
	lastRunPercent  = 5   // for the run in which a perfect network drops the useless features that it still has
)

// trainNetworks runs rounds until the budget ends, or until only the time is left that the leader needs to be finished.
func (s *selection) trainNetworks(ctx context.Context, rng *rand.Rand) {
	// On small data, runs end early (see maxEpochs), and the rounds repeat in the time left.
	for i := 0; ctx.Err() == nil && !s.perfect(s.leader().score); i = (i + 1) % len(rounds) {
		now := s.now()
		left := s.end.Sub(now)
		if len(s.ranking) > 0 { // any network may yet take the lead in the first round
			left -= s.timeToFinish()
		}
		if left <= s.part(minRoundPercent) {
			return
		}
		sharesLeft := 0.0
		for _, later := range rounds[i:] {
			sharesLeft += later.share
		}
		s.runAll(ctx, s.plan(rounds[i], rng), now.Add(time.Duration(float64(left)*rounds[i].share/sharesLeft)))
	}
	if now := s.now(); len(s.ranking) > 0 && s.perfect(s.ranking[0].score) && s.end.Sub(now) > s.part(lastRunPercent) {
		best := s.ranking[0]
		s.runAll(ctx, []*run{{selection: s, candidate: best.candidate, from: best, rng: rng, clock: s.clock}}, now.Add(s.part(lastRunPercent)))
	}
}

// bestOfEach returns the best network of each candidate that has one, best first.
func (s *selection) bestOfEach() []*trained {
	seen := make(map[*candidate]bool)
	return slices.DeleteFunc(slices.Clone(s.ranking), func(t *trained) bool {
		again := seen[t.candidate]
		seen[t.candidate] = true
		return again
	})
}

// plan returns the training runs of a round: at least one for each core, unless steps are counted.
func (s *selection) plan(r round, rng *rand.Rand) []*run {
	var runs []*run
	add := func(c *candidate, from *trained, only []int) {
		runs = append(runs, &run{selection: s, candidate: c, from: from, only: only, rng: rand.New(rand.NewPCG(rng.Uint64(), 0)), clock: s.clock})
	}
	candidates, features := s.candidates, []int(nil)
	if len(s.ranking) > 0 {
		candidates, features = nil, featuresOf(s.ranking[0].net)
		for _, t := range s.bestOfEach() {
			candidates = append(candidates, t.candidate)
		}
	} else {
		r.restarted = len(candidates)
	}
	for _, t := range s.ranking[:min(r.continued, len(s.ranking))] {
		add(t.candidate, t, nil)
	}
	for _, c := range candidates[:min(r.narrowed, len(candidates))] {
		add(c, nil, features)
	}
	for _, c := range candidates[:min(r.restarted, len(candidates))] {
		add(c, nil, nil)
	}
	for i := 0; len(runs) == 0 || len(runs) < s.workers && !s.counts(); i++ {
		add(candidates[i%len(candidates)], nil, features)
	}
	return runs
}

// runAll does the runs on all cores, by the given time. One that diverges or runs out of time is simply not ranked.
func (s *selection) runAll(ctx context.Context, runs []*run, end time.Time) {
	if s.counts() {
		s.runCounted(ctx, runs, end)
	} else {
		s.runTimed(ctx, runs, end)
	}
}

// runCounted gives each run its share of the steps. It ranks them in the order
// given, so that the number of cores changes nothing.
func (s *selection) runCounted(ctx context.Context, runs []*run, end time.Time) {
	start, weights := s.now(), totalWeight(runs)
	results := make([]*trained, len(runs))
	var group errgroup.Group
	group.SetLimit(s.workers)
	for i, r := range runs {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			t, err := r.do(ctx, start.Add(time.Duration(float64(end.Sub(start))*r.weight()/weights)))
			if err == nil {
				results[i] = t
			}
			return err
		})
	}
	_ = group.Wait() // a run that failed has no result
	for i, t := range results {
		if t != nil {
			s.record(t, runs[i].from)
		}
	}
	s.steps += max(int(end.Sub(start)/stepTime), 1)
}

// runTimed gives each run its share of the time that is left when it starts, so the
// later ones make up for one that overruns.
func (s *selection) runTimed(ctx context.Context, runs []*run, end time.Time) {
	busyUntil := make([]time.Time, s.workers)
	next := func(worker int) (*run, time.Time) {
		s.mu.Lock()
		defer s.mu.Unlock()
		now := s.now()
		if len(runs) == 0 || !now.Before(end) || ctx.Err() != nil {
			return nil, now
		}
		busyUntil[worker] = now
		var freeTime float64
		for _, until := range busyUntil {
			freeTime += float64(min(end.Sub(until), end.Sub(now)))
		}
		r, weights := runs[0], totalWeight(runs)
		runs = runs[1:]
		busyUntil[worker] = now.Add(min(time.Duration(freeTime*r.weight()/weights), end.Sub(now)))
		return r, busyUntil[worker]
	}
	var wg sync.WaitGroup
	for worker := range s.workers {
		wg.Go(func() {
			for r, until := next(worker); r != nil; r, until = next(worker) {
				if t, err := r.do(ctx, until); err == nil {
					s.record(t, r.from)
				}
			}
		})
	}
	wg.Wait()
}

// weight is a run's share of its round's time, relative to the other runs'.
// Slower architectures get more only when they start from nothing, on all features.
func (r *run) weight() float64 {
	if r.from == nil && r.only == nil {
		return r.share
	}
	return 2
}

func totalWeight(runs []*run) (total float64) {
	for _, r := range runs {
		total += r.weight()
	}
	return total
}

// record ranks a network. If it was trained further from another, only the better of the two stays.
func (s *selection) record(t, from *trained) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if from != nil && t.loss > from.loss {
		return
	}
	s.ranking = append(slices.DeleteFunc(s.ranking, func(old *trained) bool { return old == from }), t)
	slices.SortStableFunc(s.ranking, func(a, b *trained) int {
		return cmp.Or(cmp.Compare(a.loss, b.loss), a.order-b.order, cmp.Compare(a.meanError, b.meanError))
	})
	s.reportProgress()
}
