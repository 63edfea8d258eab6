package fit

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
	"github.com/likewise/likewise/internal/nn/sgd"
)

// A trained is a network with its score. It never changes: further training makes a new one.
type trained struct {
	*candidate
	net network
	score
}

// A run is one training run of a candidate. It trains under a group lasso, drops
// the inputs that it can do without, sharpens its gates, trains again at a lower
// rate, and is scored.
type run struct {
	*selection
	*candidate
	clock // its own, so that it counts only its own steps

	from *trained // the network to train further, or nil to start from nothing
	only []int    // the features that a new network sees, or nil for all
	rng  *rand.Rand

	net    network
	perSet time.Duration // to train on one set, as last measured
}

// A phase is a stretch of training in which the learning rate rises, and falls to zero.
type phase struct {
	rate  float32 // at its peak, as a share of the network's highest learning rate
	lasso float32 // the weight of the group lasso
	batch int
}

// A run has two phases, which are gentler if the network is already trained.
var (
	newPhases       = [2]phase{{rate: 1, lasso: 0.05, batch: 32}, {rate: 0.3, lasso: 0.01, batch: 48}}
	continuedPhases = [2]phase{{rate: 0.5, lasso: 0.02, batch: 64}, {rate: 0.1, lasso: 0.003, batch: 96}}
)

var errLate = errors.New("no time is left")

const (
	// On small data a phase ends after maxEpochs, as more would only overfit,
	// but it may always take minSteps.
	maxEpochs = 150
	minSteps  = 500

	// maxRows bounds a step's work (see network.rows), so that the clock is read every few milliseconds.
	maxRows = 1 << 14

	// grace is how long an interrupted run has to score its network.
	grace = 500 * time.Millisecond

	// quickSets is how many held-back sets judge each try at pruning or
	// sharpening. More would be surer, but leave time for fewer tries.
	quickSets = 300

	// Pruning may multiply the mean error by pruneFactor, and add pruneShare of the
	// constant answer's error: at most pruneWhole, if answers are whole numbers.
	// Higher values give simpler models, at a risk to their accuracy.
	pruneFactor = 1.04
	pruneShare  = 0.01
	pruneWhole  = 0.05

	// sharpenFactor is the share of the mean error that sharper gates must get below to be kept.
	sharpenFactor = 0.98
)

// do trains until about end, and returns the scored network.
func (r *run) do(ctx context.Context, end time.Time) (_ *trained, err error) {
	start := r.now()
	length := end.Sub(start)
	phases := newPhases
	if r.from != nil {
		r.net, phases = r.from.net.without(func(input) bool { return false }), continuedPhases
	} else if r.net, err = r.build(r.candidate, r.only, r.rng); err != nil {
		return nil, err
	}
	// The first phase gets 60% of the time, pruning and sharpening at most 20%, and the second phase the rest.
	firstEnd, pruneEnd := start.Add(length*6/10), start.Add(length*8/10)
	if err := r.train(ctx, phases[0], firstEnd); err != nil {
		return nil, err
	}
	if ctx.Err() == nil {
		r.prune(ctx, pruneEnd)
		r.sharpen(ctx, pruneEnd)
		// Scoring a set takes less than half as long as training on it.
		timeToScore := r.perSet * time.Duration(len(r.held)) / 2
		if err := r.train(ctx, phases[1], end.Add(-timeToScore)); err != nil {
			return nil, err
		}
	}

	// Scoring may overrun, and even follow an interrupt, or the training would be lost.
	deadlines := []time.Time{end.Add(length/2 + r.Budget/100), r.cutoff}
	if soon := r.now().Add(grace); ctx.Err() != nil {
		deadlines = append(deadlines, soon)
	}
	s, err := r.evaluate(context.WithoutCancel(ctx), r.net, len(r.held), slices.MinFunc(deadlines, time.Time.Compare))
	return &trained{r.candidate, r.net, s}, err
}

// train does one phase. Unlike that of [sgd.Run], its learning rate follows the
// clock, so a slow machine takes fewer steps but still brings the rate to zero at end.
func (r *run) train(ctx context.Context, p phase, end time.Time) error {
	const warmUp = 0.04 // the share of the phase in which the rate rises
	if !r.now().Before(end) {
		return nil
	}
	var (
		affordable = max(maxRows/max(r.net.rows(int(r.meanSize)), 1), 2)
		sets       = make([]setfile.Set, min(p.batch, affordable, len(r.sets)))
		maxSteps   = max(maxEpochs*len(r.sets)/len(sets), minSteps)
		trainer    = nn.NewTrainer(r.net.weights())
		batch      setnet.Batch
	)
	start := r.now()
	for steps := 0; ctx.Err() == nil; steps++ {
		elapsed := r.now().Sub(start)
		if steps > 0 && !r.counts() {
			r.perSet = elapsed / time.Duration(steps*len(sets))
		}
		done := max(float64(elapsed)/float64(max(end.Sub(start), 1)), float64(steps)/float64(maxSteps))
		if done >= 1 {
			break
		}
		for i := range sets {
			sets[i] = r.sets[r.rng.IntN(len(r.sets))]
		}
		r.net.load(&batch, sets)
		for _, set := range sets {
			batch.Answers = append(batch.Answers, set.Answer)
		}
		rate := p.rate * float32(min(done/warmUp+0.01, 1)*(1+math.Cos(math.Pi*done))/2)
		if err := sgd.Check(r.net.step(trainer, &batch, rate, p.lasso, r.tolerance)); err != nil {
			return err
		}
		r.steps++
	}
	return nil
}

// evaluate scores net on the first count held-back sets, unless the time runs out.
func (r *run) evaluate(ctx context.Context, net network, count int, end time.Time) (score, error) {
	sets := r.held[:min(count, len(r.held))]
	answers := make([]prediction, len(sets))
	for from, to := range chunks(net, sets) {
		if ctx.Err() != nil || r.expired(end) {
			return score{}, errLate
		}
		if err := infer(net, r.coding, answers[from:to], sets[from:to]); err != nil {
			return score{}, err
		}
	}
	return r.score(mapped(answers, prediction.value), r.heldAnswers), nil
}

// prune drops whole features, and then single views of them, for as long as the
// held-back sets are answered about as well. The sizes of weights would be a
// poorer guide, since those behind a saturated gate can be large and do nothing.
func (r *run) prune(ctx context.Context, end time.Time) {
	before, err := r.evaluate(ctx, r.net, quickSets, end)
	if err != nil {
		return
	}
	allowance := pruneShare * r.baseline.meanError
	if r.whole {
		allowance = min(allowance, pruneWhole)
	}
	limit := pruneFactor*before.meanError + allowance
	for _, together := range []func(a, b input) bool{sameFeature, sameView} {
		for _, in := range slices.CompactFunc(sortedInputs(r.net), together) {
			net := r.net.without(func(other input) bool { return together(in, other) })
			after, err := r.evaluate(ctx, net, quickSets, end)
			if err != nil {
				return
			}
			if after.meanError <= limit {
				r.net = net
			}
		}
	}
}

// sharpen makes the gates steeper for as long as that helps. Training does so only
// slowly, since only the few objects near a gate's threshold give it a gradient.
func (r *run) sharpen(ctx context.Context, end time.Time) {
	g, ok := r.net.(*gated)
	if !ok {
		return
	}
	before, err := r.evaluate(ctx, g, quickSets, end)
	if err != nil {
		return
	}
	for {
		g = g.sharpened()
		after, err := r.evaluate(ctx, g, quickSets, end)
		if err != nil || after.meanError >= sharpenFactor*before.meanError {
			return
		}
		r.net, before = g, after
	}
}
