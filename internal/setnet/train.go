package setnet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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
	Loss  Loss    `json:"loss,omitempty"`  // default Absolute
	Rate  float64 `json:"rate,omitempty"`  // Adam's, at its peak; default 0.003
	Batch int     `json:"batch,omitempty"` // default 32

	// Steps is the length of the schedule, over which the rate warms up and then
	// falls to zero along a cosine. If it is zero, the rate is constant.
	Steps int `json:"steps,omitempty"`

	Clip  float64 `json:"clip,omitempty"`  // the greatest norm of a gradient, unless zero
	Decay float64 `json:"decay,omitempty"` // AdamW's weight decay

	// Lasso weighs a penalty that drives the weights of idle features to zero. It
	// grows from nothing over the first half of a schedule: at full weight from
	// the start, it can silence a feature before the network has found its use.
	Lasso float64 `json:"lasso,omitempty"`

	// Drop, unless zero, is passed to [Model.Drop] halfway through the schedule.
	// The penalty ends there, so that the rest of the run fits without its bias.
	Drop float64 `json:"drop,omitempty"`
}

const (
	maxBatch = 1 << 16

	// maxShards bounds the copies of the gradient that a step keeps and sums.
	maxShards = 32
)

// ErrDiverged says that the loss is no longer finite.
var ErrDiverged = errors.New("training diverged; lower the learning rate")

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

	validation []Sample
	survey     survey
	best       checkpoint
}

type checkpoint struct {
	loss    float64
	weights []float32
	scales  []float64
}

// NewTraining prepares to fit m to train. Validation samples, which may be none,
// serve [Training.Validate] alone.
func NewTraining(m *Model, train, validation []Sample, o Options, seed uint64) (*Training, error) {
	if len(train) == 0 {
		return nil, errors.New("there are no samples to learn from")
	}
	if err := m.Design.checkSamples(train); err != nil {
		return nil, fmt.Errorf("training %w", err)
	}
	if err := m.Design.checkSamples(validation); err != nil {
		return nil, fmt.Errorf("validation %w", err)
	}
	tr := &Training{
		model: m, trainer: nn.NewTrainer(m.Params), readers: m.net.readers(),
		rng: rand.New(rand.NewPCG(seed, orderStream)), deck: slices.Clone(train),
		validation: validation, best: checkpoint{loss: math.Inf(1)},
	}
	tr.loss = tr.shardLoss
	if err := tr.Reschedule(o); err != nil {
		return nil, err
	}
	return tr, nil
}

// Reschedule starts a new schedule under o, from the present weights and Adam's
// moments. If the loss changes, the best weights so far are forgotten.
func (tr *Training) Reschedule(o Options) error {
	o.Loss, o.Rate, o.Batch = cmp.Or(o.Loss, Absolute), cmp.Or(o.Rate, 0.003), cmp.Or(o.Batch, 32)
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
	if o.Loss != tr.options.Loss {
		tr.best = checkpoint{loss: math.Inf(1)}
	}
	tr.options, tr.start = o, tr.steps
	tr.trainer.Clip, tr.trainer.Decay = float32(o.Clip), float32(o.Decay)
	tr.hand = make([]Sample, min(o.Batch, len(tr.deck)))
	size := tr.model.shardSize(tr.deck)
	tr.shards = make([]batch, min((len(tr.hand)+size-1)/size, maxShards))
	return nil
}

// Model returns the model being trained.
func (tr *Training) Model() *Model { return tr.model }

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
			tr.model.Drop(o.Drop)
			o.Lasso = 0
		}
		tr.deal()
		tr.steps++
		if loss := tr.trainer.Step(rate, len(tr.shards), tr.loss); !finite(float64(loss)) {
			return ErrDiverged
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

// Validate returns the mean loss, without any penalty, on the validation samples,
// and remembers the weights if it is the least so far. For numbers it is in units
// of [Scaling.AnswerUnit], so models of the same samples can be compared.
func (tr *Training) Validate(ctx context.Context) (float64, error) {
	if len(tr.validation) == 0 {
		return 0, errors.New("there are no validation samples")
	}
	totals := make([]float64, len(tr.validation)) // by a shard's first sample, to be added in order
	err := tr.survey.run(ctx, tr.model, tr.validation, func(t *nn.Tape, b *batch, y *nn.Value, first int) {
		totals[first] = float64(tr.meanLoss(t, b, y).Data[0]) * float64(y.Rows)
	})
	if err != nil {
		return 0, err
	}
	var loss float64
	for _, total := range totals {
		loss += total / float64(len(totals))
	}
	if !finite(loss) {
		return 0, ErrDiverged
	}
	if best := &tr.best; loss < best.loss {
		*best = checkpoint{loss, tr.model.Params.Snapshot(best.weights), append(best.scales[:0], tr.model.Scaling.Scales...)}
	}
	return loss, nil
}

// Best returns the least loss that [Training.Validate] has seen, or +Inf.
func (tr *Training) Best() float64 { return tr.best.loss }

// KeepBest returns the model to the weights and features that had that loss, if there were any.
func (tr *Training) KeepBest() {
	if tr.best.weights != nil {
		tr.model.Params.Restore(tr.best.weights)
		copy(tr.model.Scaling.Scales, tr.best.scales)
	}
}
