package setnet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
)

// A Loss measures the error in a number. Classes always use cross-entropy.
type Loss string

// The losses.
const (
	Absolute Loss = "absolute"
	Squared  Loss = "squared"
)

// Options say how to train. The zero value works.
type Options struct {
	Loss  Loss    // default Absolute
	Rate  float64 // Adam's, at its peak; default 0.003
	Batch int     // default 32

	// Steps is the length of the schedule, over which the rate warms up and then
	// falls to zero along a cosine. If it is zero, the rate is constant.
	Steps int

	Clip  float64 // the greatest norm of a gradient, unless zero
	Decay float64 // AdamW's weight decay

	// Lasso weighs a penalty that drives the weights of idle features to zero. It
	// grows from nothing over the first half of a schedule: at full weight from
	// the start, it can silence a feature before the network has found its use.
	Lasso float64

	// Halfway through the schedule, each feature whose weights are less than the
	// share Drop of the strongest's is hidden for good. Unless Drop is zero, the
	// penalty ends there, so that the rest of the run fits without its bias.
	Drop float64
}

func (o Options) withDefaults() Options {
	o.Loss, o.Rate, o.Batch = cmp.Or(o.Loss, Absolute), cmp.Or(o.Rate, 0.003), cmp.Or(o.Batch, 32)
	return o
}

// Check returns the reason why no training could follow o, if there is one.
func (o Options) Check() error {
	o = o.withDefaults()
	switch {
	case o.Loss != Absolute && o.Loss != Squared:
		return fmt.Errorf("unknown loss %q (choose from absolute, squared)", o.Loss)
	case o.Batch < 1 || o.Batch > maxBatch:
		return fmt.Errorf("a batch holds 1 to %d samples, not %d", maxBatch, o.Batch)
	case o.Steps < 0 || !(min(o.Rate, o.Clip, o.Decay, o.Lasso, o.Drop) >= 0):
		return fmt.Errorf("no training option may be negative: %+v", o)
	case o.Drop > 0 && o.Steps == 0:
		return errors.New("features are dropped halfway through the schedule, so give its steps")
	}
	return nil
}

const (
	maxBatch = 1 << 16

	// maxShards bounds the copies of the gradient that a step keeps and sums.
	maxShards = 32
)

var errDiverged = errors.New("training diverged; lower the learning rate")

// A Training fits a model a few steps at a time. The weights depend on the seed
// and the number of steps, but not on how the steps were split among calls, nor
// on the number of cores. Nothing else may use the model during a call.
type Training struct {
	model   *Model
	options Options
	trainer *nn.Trainer
	readers []nn.Dense
	loss    func(*nn.Tape, int) *nn.Value // shardLoss, bound once

	rng    *rand.Rand
	deck   []Sample // the training samples, shuffled for each epoch
	dealt  int
	hand   []Sample // this step's samples
	shards []batch

	steps, start int // steps taken in all, and before the current schedule
}

// Fit returns a new model, trained on samples through the whole schedule of o.
func Fit(ctx context.Context, d Design, samples []Sample, o Options, seed uint64) (*Model, error) {
	m, err := New(d, samples, seed)
	if err != nil {
		return nil, err
	}
	tr, err := NewTraining(m, samples, o, seed)
	if err != nil {
		return nil, err
	}
	if err := tr.Train(ctx, o.Steps); err != nil {
		return nil, err
	}
	return m, nil
}

// NewTraining prepares to fit m to samples.
func NewTraining(m *Model, samples []Sample, o Options, seed uint64) (*Training, error) {
	if err := m.Design.checkSamples(samples); err != nil {
		return nil, err
	}
	tr := &Training{
		model: m, trainer: nn.NewTrainer(m.Params), readers: m.net.readers(),
		rng: rand.New(rand.NewPCG(seed, orderStream)), deck: slices.Clone(samples),
	}
	tr.loss = tr.shardLoss
	if err := tr.Reschedule(o); err != nil {
		return nil, err
	}
	return tr, nil
}

// Reschedule starts a new schedule under o, from the present weights and Adam's moments.
func (tr *Training) Reschedule(o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	o = o.withDefaults()
	tr.options, tr.start = o, tr.steps
	tr.trainer.Clip, tr.trainer.Decay = float32(o.Clip), float32(o.Decay)
	tr.hand = make([]Sample, min(o.Batch, len(tr.deck)))
	size := tr.model.shardSize(tr.deck)
	tr.shards = make([]batch, min((len(tr.hand)+size-1)/size, maxShards))
	return nil
}

// Steps returns how many steps have been taken in all.
func (tr *Training) Steps() int { return tr.steps }

// Train takes the given number of steps, or as many as the schedule has left.
// If ctx ends, it stops between two steps, and may be called again.
func (tr *Training) Train(ctx context.Context, steps int) error {
	o := &tr.options
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		rate, step := float32(o.Rate), tr.steps-tr.start
		if o.Steps > 0 {
			if step >= o.Steps {
				break
			}
			rate = nn.Cosine(rate, step, o.Steps)
		}
		if o.Drop > 0 && step == o.Steps/2 {
			tr.model.drop(o.Drop)
			o.Lasso = 0
		}
		tr.deal()
		tr.steps++
		if loss := tr.trainer.Step(rate, len(tr.shards), tr.loss); !finite(float64(loss)) {
			return errDiverged
		}
	}
	return nil
}

func (tr *Training) deal() {
	for i := range tr.hand {
		if tr.dealt == 0 {
			tr.rng.Shuffle(len(tr.deck), func(i, j int) { tr.deck[i], tr.deck[j] = tr.deck[j], tr.deck[i] })
		}
		tr.hand[i], tr.dealt = tr.deck[tr.dealt], (tr.dealt+1)%len(tr.deck)
	}
}

func (tr *Training) shardLoss(t *nn.Tape, shard int) *nn.Value {
	b, all, shards := &tr.shards[shard], len(tr.hand), len(tr.shards)
	b.load(t, tr.hand[shard*all/shards:(shard+1)*all/shards], tr.model.Scaling)
	// Shards are averaged, but may differ in size.
	loss := t.Scale(tr.meanLoss(t, b, tr.model.net.forward(t, b)), float32(len(b.samples)*shards)/float32(all))
	if o := &tr.options; shard == 0 && o.Lasso > 0 {
		penalty := o.Lasso * float64(shards)
		if o.Steps > 0 {
			penalty *= min(2*float64(tr.steps-tr.start)/float64(o.Steps), 1)
		}
		for _, l := range tr.readers {
			loss = t.Add(loss, t.Scale(t.GroupLasso(l), float32(penalty)))
		}
	}
	return loss
}

func (tr *Training) meanLoss(t *nn.Tape, b *batch, y *nn.Value) *nn.Value {
	if tr.model.Design.Classes > 0 {
		b.rows = b.rows[:0]
		for _, s := range b.samples {
			b.rows = append(b.rows, int(s.Answer))
		}
		return t.CrossEntropy(y, b.rows)
	}
	target, scaling := t.Input(y.Rows, 1), tr.model.Scaling
	for i, s := range b.samples {
		target.Data[i] = float32((s.Answer - scaling.AnswerCentre) / scaling.AnswerUnit)
	}
	if tr.options.Loss == Squared {
		return t.SquaredError(y, target.Matrix)
	}
	return t.AbsoluteError(y, target.Matrix)
}
