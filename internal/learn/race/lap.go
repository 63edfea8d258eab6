package race

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
)

// A run is a trained network with its score. It never changes: a lap makes a new one.
type run struct {
	*entrant
	net network
	score
}

// A lap is one entrant's turn: it trains under the lasso, drops the terms that it
// can do without, sharpens its gates, trains gently, and is scored. Each fall of the
// learning rate is fitted to the clock, so a slow machine costs steps, not the ending.
type lap struct {
	*entrant
	from *run  // the run to improve on, or nil to start afresh
	only []int // the features of a fresh start, or nil for all

	rng *rand.Rand
	*race
	net     network
	perSet  time.Duration // to train on one set, as last measured
	overdue time.Time     // when to give up
}

var errLate = errors.New("no time is left")

const (
	// maxEpochs ends a phase early on small data, where more would only learn it by heart.
	maxEpochs = 150

	// maxRows bounds the work between two looks at the clock to a few milliseconds, or one set.
	maxRows = 1 << 14

	// grace is how long an interrupted lap has to score what it has.
	grace = 500 * time.Millisecond
)

func (l *lap) run(ctx context.Context, end time.Time) (*run, error) {
	start := l.now()
	length := end.Sub(start)
	l.overdue = end.Add(length/2 + l.Budget/100)
	if l.overdue.After(l.cutoff) {
		l.overdue = l.cutoff
	}
	first, second := phase{pace: 1, lasso: 0.05, batch: 32}, phase{pace: 0.3, lasso: 0.01, batch: 48}
	if l.from != nil {
		l.net = l.from.net.without(func(term) bool { return false })
		first, second = phase{pace: 0.5, lasso: 0.02, batch: 64}, phase{pace: 0.1, lasso: 0.003, batch: 96}
	} else {
		net, err := l.build(l.entrant, l.only, l.rng)
		if err != nil {
			return nil, err
		}
		l.net = net
	}
	if err := l.train(ctx, first, start.Add(length*6/10)); err != nil {
		return nil, err
	}
	if ctx.Err() == nil {
		l.prune(ctx, start.Add(length*8/10))
		l.sharpen(ctx, start.Add(length*8/10))
		// Scoring a set takes less than half as long as training on it.
		if err := l.train(ctx, second, end.Add(-l.perSet*time.Duration(len(l.held))/2)); err != nil {
			return nil, err
		}
	}
	if soon := l.now().Add(grace); ctx.Err() != nil && soon.Before(l.overdue) {
		l.overdue = soon
	}
	s, err := l.judge(context.WithoutCancel(ctx), l.net, l.held, l.overdue)
	return &run{l.entrant, l.net, s}, err
}

// train warms the learning rate up, and lowers it along a cosine to reach zero at end.
func (l *lap) train(ctx context.Context, p phase, end time.Time) error {
	const warmUp = 0.04
	p.batch = min(p.batch, max(maxRows/max(l.net.rows(int(l.typical)), 1), 2), len(l.sets))
	if !l.now().Before(end) {
		return nil
	}
	step, err := l.net.trainer(&l.lesson, p, l.rng)
	start, most := l.now(), max(maxEpochs*len(l.sets)/p.batch, 500)
	for steps := 0; err == nil && ctx.Err() == nil; steps++ {
		elapsed := l.now().Sub(start)
		if steps > 0 {
			l.perSet = elapsed / time.Duration(steps*p.batch)
		}
		done := max(float64(elapsed)/float64(max(end.Sub(start), 1)), float64(steps)/float64(most))
		if done >= 1 {
			break
		}
		err = step(ctx, p.pace*float32(min(done/warmUp+0.01, 1)*(1+math.Cos(math.Pi*done))/2))
	}
	return err
}

// judge scores net on the first of the held-back sets, unless the time runs out.
func (l *lap) judge(ctx context.Context, net network, sets []setfile.Set, end time.Time) (score, error) {
	answers := make([]float64, len(sets))
	for from, to := range chunks(net, sets) {
		if ctx.Err() != nil || l.now().After(end) {
			return score{}, errLate
		}
		if err := answer(ctx, net, l.coding, answers[from:to], sets[from:to]); err != nil {
			return score{}, err
		}
	}
	return l.score(answers), nil
}

// prune drops whole features, and then single views of them, for as long as the
// held-back sets are answered about as well. The sizes of weights would be a
// poorer guide, for those behind a saturated gate can be large and do nothing.
func (l *lap) prune(ctx context.Context, end time.Time) {
	sets := l.sample()
	before, err := l.judge(ctx, l.net, sets, end)
	if err != nil {
		return
	}
	slack := l.spread / 100
	if l.whole {
		slack = min(slack, 0.05)
	}
	limit := 1.04*before.miss + slack
	for _, alike := range []func(a, b term) bool{sameFeature, sameView} {
		for _, t := range slices.CompactFunc(sortedTerms(l.net), alike) {
			net := l.net.without(func(u term) bool { return alike(t, u) })
			after, err := l.judge(ctx, net, sets, end)
			if err != nil {
				return
			}
			if after.miss <= limit {
				l.net = net
			}
		}
	}
}

// sharpen steepens the gates for as long as that helps. Training does so only
// slowly, since just the few rows beside a threshold pull that way.
func (l *lap) sharpen(ctx context.Context, end time.Time) {
	g, ok := l.net.(*gated)
	if !ok {
		return
	}
	before, err := l.judge(ctx, g, l.sample(), end)
	if err != nil {
		return
	}
	for {
		g = g.sharpened()
		after, err := l.judge(ctx, g, l.sample(), end)
		if err != nil || after.miss >= 0.98*before.miss {
			return
		}
		l.net, before = g, after
	}
}

// sample returns enough of the held-back sets to tell whether a change hurts.
func (l *lap) sample() []setfile.Set { return l.held[:min(len(l.held), 300)] }

func sameFeature(a, b term) bool { return a.Feature == b.Feature }

func sameView(a, b term) bool {
	return a.Feature == b.Feature && a.View == b.View && a.Paired == b.Paired && (a.Level == nil) == (b.Level == nil)
}

// sortedTerms returns the terms of net, with those of a feature and of a view together.
func sortedTerms(net network) []term {
	terms := slices.Clone(net.terms())
	slices.SortStableFunc(terms, func(a, b term) int { return a.Feature - b.Feature })
	return terms
}

// featuresOf returns the features that net still sees.
func featuresOf(net network) (features []int) {
	for _, t := range slices.CompactFunc(sortedTerms(net), sameFeature) {
		features = append(features, t.Feature)
	}
	return features
}
