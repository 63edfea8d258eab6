package guide

// The network learns from random walks through generated tasks, on which cover
// search gives every branch's exact distance from a fitting program. The loss has two
// terms. The error in that distance makes branches comparable across a beam. A
// cross-entropy over sibling branches teaches which is best, as they differ by less than that error.

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/search"
)

const (
	defaultSteps = 4000
	rate         = 0.005
	shards       = 4
	// Each step, a shard walks through one new task, then draws shardSamples
	// from its last keptSamples, so that a batch mixes many tasks.
	shardSamples = 12
	keptSamples  = 2000
	// maxWalk keeps one long walk from crowding out the others.
	maxWalk = 30

	// sharpness turns distances into logits, and distanceWeight is the weight of the error in distance, where the cross-entropy has 1.
	sharpness      = 2
	distanceWeight = 0.5
)

// A Recipe says how to train a network.
type Recipe struct {
	Seed uint64
	// Steps is the number of updates. Zero means that of the embedded network.
	Steps int
	// Progress, if set, is told of each share of the work as it is done.
	Progress func(stage string, share float64)
}

// A Source draws a task that some program fits. All its tasks have the same
// transforms. It is called from several goroutines.
type Source func(*rand.Rand) (search.Domain, Targets)

// A sample is a search.Decision, with its branches summarised.
type sample struct {
	summaries []summary
	remaining []float32
	best      int
}

// A shard has its own random numbers and samples, so the result does not depend on scheduling.
type shard struct {
	rng     *rand.Rand
	samples []sample
}

// Train makes a network. A recipe gives the same weights on any number of threads.
func Train(ctx context.Context, r Recipe, source Source) (*Network, error) {
	n := newNetwork()
	n.params.Init(rand.New(rand.NewPCG(r.Seed, 1<<63)))
	var all [shards]shard
	for i := range all {
		all[i].rng = rand.New(rand.NewPCG(r.Seed, 1<<63+1+uint64(i)))
	}
	loss := func(t *nn.Tape, i int) *nn.Value {
		s := &all[i]
		s.walk(ctx, source)
		for len(s.samples) < shardSamples {
			s.walk(context.WithoutCancel(ctx), source)
		}
		return s.loss(t, n)
	}
	run := sgd.Run{Params: []*nn.Params{&n.params}, Steps: cmp.Or(r.Steps, defaultSteps), Rate: rate, Loss: loss, Shards: shards}
	if r.Progress != nil {
		run.Prepare = func(int) { r.Progress("guide", 1/float64(run.Steps)) }
	}
	if err := run.Do(ctx); err != nil {
		return nil, err
	}
	return n, nil
}

// walk adds the samples of a new task.
func (s *shard) walk(ctx context.Context, source Source) {
	w, task := source(s.rng)
	v, length := newSummariser(task), 0
	for l := range search.Decisions(ctx, w, s.rng) {
		seen := sample{make([]summary, len(l.Branches)), make([]float32, len(l.Branches)), l.Best(s.rng)}
		for i, b := range l.Branches {
			seen.summaries[i], seen.remaining[i] = v.summary(b), float32(l.Remaining[i])
		}
		s.samples = append(s.samples, seen)
		length++
		if length == maxWalk {
			break
		}
	}
	s.samples = s.samples[max(0, len(s.samples)-keptSamples):]
}

func (s *shard) loss(t *nn.Tape, n *Network) *nn.Value {
	choices := len(s.samples[0].summaries)
	x, want := t.Input(shardSamples*choices, variants*features), t.Input(shardSamples*choices, 1)
	best := make([]int, shardSamples)
	for i := range best {
		l := &s.samples[s.rng.IntN(len(s.samples))]
		for j := range l.summaries {
			l.summaries[j].write(x.Row(i*choices + j))
		}
		copy(want.Data[i*choices:], l.remaining)
		best[i] = l.best
	}
	remaining := n.remaining(t, x)
	logits := t.Scale(t.Reshape(remaining, shardSamples, choices), -sharpness)
	return t.Add(t.CrossEntropy(logits, best), t.Scale(t.SquaredError(remaining, want.Matrix), distanceWeight))
}
