// Package race finds, within a time budget, the network that best answers a
// question about sets which it knows only from examples.
//
// A network learns quickly when its structure matches the question's, so a
// moment's training tells the architectures apart. All get a short lap, and
// then ever fewer of the best get ever longer ones: successive halving.
package race

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
)

// Settings say how to race.
type Settings struct {
	Budget   time.Duration
	Network  string // the only architecture to try, unless empty
	Seed     uint64
	Progress func(leader Standing) // if set, is called after each lap, by one goroutine at a time

	// Tests put their own clock and count of cores here.
	now     func() time.Time
	workers int
}

// A round is a set of laps that share a part of the budget.
type round struct {
	share    float64
	improved int // how many of the best runs train on
	narrowed int // how many of the best entrants start afresh on the leader's features
	renewed  int // and how many on all features
}

const everyone = 1 << 10

// Fresh starts stay in the race, since a network that settles early on the wrong
// use of its gates seldom recovers, and one with few features learns far faster.
var rounds = []round{
	{share: 0.32, renewed: everyone},
	{share: 0.24, improved: 4, narrowed: 12},
	{share: 0.18, improved: 3, narrowed: 3, renewed: 2},
	{share: 0.14, improved: 2, narrowed: 1, renewed: 1},
	{share: 0.12, improved: 2},
}

// enoughHeld is the fewest held-back sets on which a perfect score ends the race.
const enoughHeld = 100

type race struct {
	Settings
	*course
	field       []*entrant
	end, cutoff time.Time // of the budget, and of the last scoring

	mu   sync.Mutex
	runs []*run // best first
}

// Fit races networks on d. If ctx ends first, the result has the best so far.
func Fit(ctx context.Context, d *setfile.Data, s Settings) (*Result, error) {
	if s.now == nil {
		s.now, s.workers = time.Now, runtime.GOMAXPROCS(0)
	}
	r := &race{Settings: s, end: s.now().Add(s.Budget)}
	r.cutoff = r.end.Add(s.Budget / 40)
	rng := rand.New(rand.NewPCG(s.Seed, 0))
	var err error
	if r.course, err = newCourse(d, rng); err != nil {
		return nil, err
	}
	if r.field, err = r.entrants(s.Network); err != nil {
		return nil, err
	}
	baseline := r.baseline()
	if !r.varied && s.Network == "" {
		return r.result(baseline), nil
	}
	r.spread = baseline.miss
	// On small data laps end early, and the rounds come round again.
	for i := 0; ctx.Err() == nil && r.end.Sub(r.now()) > s.Budget/50 && !r.perfect(); i = (i + 1) % len(rounds) {
		left := 0.0
		for _, later := range rounds[i:] {
			left += later.share
		}
		now := r.now()
		r.hold(ctx, r.laps(rounds[i], rng), now.Add(time.Duration(float64(r.end.Sub(now))*rounds[i].share/left)))
	}
	if now := r.now(); r.perfect() && r.end.Sub(now) > s.Budget/20 {
		// One more lap lets an early winner shed the idle features that it still carries.
		best := r.runs[0]
		r.hold(ctx, []*lap{{entrant: best.entrant, from: best, race: r, rng: rng}}, now.Add(s.Budget/20))
	}
	if len(r.runs) == 0 {
		return nil, cmp.Or(ctx.Err(), errors.New("no network could be trained and scored in the time (raise the budget)"))
	}
	return r.result(baseline), nil
}

// baseline returns the run of a network with no weights, whose coding gives the usual answer.
func (r *race) baseline() *run {
	e := &entrant{constant, -1, &task{coding: coding{Mean: r.usual}}}
	if r.named() {
		e.coding = coding{Values: []float64{r.usual}}
	}
	net := newGated(shape{Width: 1, Channels: 1, Outputs: 1, Size: 1})
	return &run{e, net, r.score(slices.Repeat([]float64{r.usual}, len(r.held)))}
}

func (r *race) perfect() bool {
	return len(r.runs) > 0 && r.runs[0].loss == 0 && len(r.held) >= enoughHeld
}

// leaders returns the best run of each entrant that has one, best first.
func (r *race) leaders() []*run {
	seen := make(map[*entrant]bool)
	return slices.DeleteFunc(slices.Clone(r.runs), func(u *run) bool {
		again := seen[u.entrant]
		seen[u.entrant] = true
		return again
	})
}

// laps plans a round, with at least a lap for each core.
func (r *race) laps(plan round, rng *rand.Rand) []*lap {
	var laps []*lap
	add := func(e *entrant, from *run, only []int) {
		laps = append(laps, &lap{entrant: e, from: from, only: only, race: r, rng: rand.New(rand.NewPCG(rng.Uint64(), 0))})
	}
	field, features := r.field, []int(nil)
	if len(r.runs) > 0 {
		field, features = nil, featuresOf(r.runs[0].net)
		for _, u := range r.leaders() {
			field = append(field, u.entrant)
		}
	} else {
		plan.renewed = everyone
	}
	for _, u := range r.runs[:min(plan.improved, len(r.runs))] {
		add(u.entrant, u, nil)
	}
	for _, e := range field[:min(plan.narrowed, len(field))] {
		add(e, nil, features)
	}
	for _, e := range field[:min(plan.renewed, len(field))] {
		add(e, nil, nil)
	}
	for i := 0; len(laps) < r.workers; i++ {
		add(field[i%len(field)], nil, features)
	}
	return laps
}

// hold runs laps on all cores. Each takes its share of the time that is left
// when it starts, so that one which runs over is made up for by the rest.
func (r *race) hold(ctx context.Context, laps []*lap, end time.Time) {
	busy := make([]time.Time, r.workers) // until when
	next := func(worker int) (*lap, time.Time) {
		r.mu.Lock()
		defer r.mu.Unlock()
		now := r.now()
		if len(laps) == 0 || !now.Before(end) || ctx.Err() != nil {
			return nil, now
		}
		busy[worker] = now
		var free, weights float64
		for _, until := range busy {
			free += float64(min(end.Sub(until), end.Sub(now)))
		}
		for _, l := range laps {
			weights += l.weight()
		}
		l := laps[0]
		laps = laps[1:]
		busy[worker] = now.Add(min(time.Duration(free*l.weight()/weights), end.Sub(now)))
		return l, busy[worker]
	}
	var wg sync.WaitGroup
	for worker := range r.workers {
		wg.Go(func() {
			for l, until := next(worker); l != nil; l, until = next(worker) {
				// A lap that diverges or runs out of time merely leaves no run.
				if u, err := l.run(ctx, until); err == nil {
					r.record(u, l.from)
				}
			}
		})
	}
	wg.Wait()
}

// weight is a lap's claim on a round. Only at first do dearer networks get longer.
func (l *lap) weight() float64 {
	if l.from == nil && l.only == nil {
		return l.share
	}
	return 2
}

// record adds a run. Of it and the one that it started from, only the better stays.
func (r *race) record(u, from *run) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if from != nil && u.loss > from.loss {
		return
	}
	r.runs = append(slices.DeleteFunc(r.runs, func(old *run) bool { return old == from }), u)
	slices.SortStableFunc(r.runs, func(a, b *run) int {
		return cmp.Or(cmp.Compare(a.loss, b.loss), a.rank-b.rank, cmp.Compare(a.miss, b.miss))
	})
	if r.Progress != nil {
		r.Progress(r.standing(r.runs[0]))
	}
}
