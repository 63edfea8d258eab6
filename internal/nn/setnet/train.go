package setnet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
)

// A Loss measures the error in a number. Classes always use cross-entropy.
type Loss string

// The losses.
const (
	Absolute Loss = "absolute"
	Squared  Loss = "squared"
)

// Options say how to train.
type Options struct {
	Steps int
	Loss  Loss    // default Absolute
	Rate  float64 // Adam's, at its peak; default 0.003
	Batch int     // default 32
	Clip  float64 // the greatest norm of a gradient, unless zero
	Decay float64 // AdamW's weight decay
	SOAP  bool    // train by [nn.SOAP] in place of plain Adam

	// Attempts, if more than 1, trains that many models from different weights, and keeps the one
	// that fits the samples best. It is for networks whose training can end in a local minimum.
	Attempts int

	// Lasso is the weight of a group lasso, which drives the weights of useless
	// features to zero. It grows from nothing over the first half of the steps: at
	// full weight from the start, it can remove a feature whose use is not yet found.
	Lasso float64

	// Drop, unless zero, selects features. Halfway through the steps, each feature
	// whose weights are less than this share of the strongest feature's is removed.
	// The lasso ends there, so that it does not bias the rest of the run.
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
	case min(o.Steps, o.Attempts) < 0 || !(min(o.Rate, o.Clip, o.Decay, o.Lasso, o.Drop) >= 0):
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

// Fit returns a new model, trained on samples. Its weights depend on the seed,
// but not on the number of cores.
func Fit(ctx context.Context, d Design, samples []Sample, o Options, seed uint64) (*Model, error) {
	if o.Attempts <= 1 {
		return fitOnce(ctx, d, samples, o, seed)
	}
	var best *Model
	var lowest float32
	for attempt := range uint64(o.Attempts) {
		m, err := fitOnce(ctx, d, samples, o, seed^attempt<<32) // no small seed is another's later attempt
		if err != nil {
			return nil, err
		}
		if loss := m.totalLoss(samples, o.Loss); best == nil || loss < lowest {
			best, lowest = m, loss
		}
	}
	return best, nil
}

// totalLoss returns the sum of the samples' losses.
func (m *Model) totalLoss(samples []Sample, how Loss) (total float32) {
	var b Batch
	for part := range slices.Chunk(samples, m.shardSize(samples)) {
		m.loadWithAnswers(&b, part)
		total += float32(len(part)) * nn.Infer(func(t *nn.Tape) *nn.Value { return m.Loss(t, &b, how) }).Data[0]
	}
	return total
}

func (m *Model) loadWithAnswers(b *Batch, samples []Sample) {
	m.load(b, samples)
	for _, s := range samples {
		b.Answers = s.Answers(b.Answers)
	}
}

func fitOnce(ctx context.Context, d Design, samples []Sample, o Options, seed uint64) (*Model, error) {
	m, err := New(d, samples, seed)
	if err := cmp.Or(err, o.Check()); err != nil {
		return nil, err
	}
	if err := m.training(samples, o.withDefaults(), seed).Do(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// training returns the run that fits m to samples, which it shuffles for each epoch.
func (m *Model) training(samples []Sample, o Options, seed uint64) sgd.Run {
	var (
		rng      = rand.New(rand.NewPCG(seed, orderStream))
		shuffled = slices.Clone(samples)
		next     int // index in shuffled
		batch    = make([]Sample, min(o.Batch, len(samples)))
		size     = m.shardSize(samples)
		shards   = make([]Batch, min((len(batch)+size-1)/size, maxShards))
		lasso    float64
	)
	prepare := func(step int) {
		if o.Drop > 0 && step == o.Steps/2 {
			m.drop(o.Drop)
			o.Lasso = 0
		}
		// One shard carries the whole penalty, and the shards' losses are averaged.
		lasso = o.Lasso * float64(len(shards)) * min(2*float64(step+1)/float64(o.Steps), 1)
		for i := range batch {
			if next == 0 {
				rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			}
			batch[i], next = shuffled[next], (next+1)%len(shuffled)
		}
	}
	loss := func(t *nn.Tape, shard int) *nn.Value {
		b, n := &shards[shard], len(shards)
		part := batch[shard*len(batch)/n : (shard+1)*len(batch)/n]
		m.loadWithAnswers(b, part)
		// Shards may differ in size, so each is weighted by its own.
		loss := t.Scale(m.Loss(t, b, o.Loss), float32(len(part)*n)/float32(len(batch)))
		if shard == 0 && lasso > 0 {
			return m.AddLasso(t, loss, float32(lasso))
		}
		return loss
	}
	return sgd.Run{
		Params:  []*nn.Params{m.Params},
		Steps:   o.Steps,
		Rate:    float32(o.Rate),
		Clip:    float32(o.Clip),
		Decay:   float32(o.Decay),
		SOAP:    o.SOAP,
		Prepare: prepare,
		Loss:    loss,
		Shards:  len(shards),
	}
}

// Loss runs the model on b, and returns its mean loss against b.Answers.
func (m *Model) Loss(t *nn.Tape, b *Batch, how Loss) *nn.Value {
	y := m.Forward(t, b)
	if m.Design.Classes > 0 {
		return b.ClassLoss(t, y)
	}
	target := t.Input(y.Rows, 1)
	for i, answer := range b.Answers {
		target.Data[i] = float32((answer - m.Scaling.AnswerCentre) / m.Scaling.AnswerUnit)
	}
	if how == Squared {
		return t.SquaredError(y, target.Matrix)
	}
	return t.AbsoluteError(y, target.Matrix)
}

// AddLasso adds to loss a group lasso, of the given weight, on the weights that read each feature.
func (m *Model) AddLasso(t *nn.Tape, loss *nn.Value, weight float32) *nn.Value {
	for _, l := range m.inputLayers {
		loss = t.Add(loss, t.Scale(t.GroupLasso(l), weight))
	}
	return loss
}
