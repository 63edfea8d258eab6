// Package sgd is the loop of stochastic gradient descent, for any network that
// trains for a fixed number of steps.
package sgd

import (
	"context"
	"errors"
	"math"

	"github.com/likewise/likewise/internal/nn"
)

// ErrDiverged means that the loss became infinite or NaN.
var ErrDiverged = errors.New("training diverged; lower the learning rate")

// A Run is one training run with Adam, whose learning rate follows [nn.Cosine].
type Run struct {
	Params      []*nn.Params // the weights to train; all others are frozen
	Steps       int
	Rate        float32 // the peak learning rate
	Clip, Decay float32 // as in [nn.Trainer]
	SOAP        bool    // train by [nn.SOAP] in place of plain Adam

	// Prepare, if set, is called before each step, usually to draw its batch.
	Prepare func(step int)

	// Loss returns the loss on one of the Shards parts of the batch, which run
	// in parallel. Zero shards means one.
	Loss   func(t *nn.Tape, shard int) *nn.Value
	Shards int
}

// Do trains the weights in place. It stops early if ctx ends or the loss diverges.
func (r Run) Do(ctx context.Context) error {
	trainer := nn.NewTrainer(r.Params...)
	trainer.Clip, trainer.Decay = r.Clip, r.Decay
	update := trainer.Step
	if r.SOAP {
		update = nn.NewSOAP(trainer, r.Params...).Step
	}
	for step := range r.Steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if r.Prepare != nil {
			r.Prepare(step)
		}
		if err := Check(update(nn.Cosine(r.Rate, step, r.Steps), max(r.Shards, 1), r.Loss)); err != nil {
			return err
		}
	}
	return nil
}

// Check returns [ErrDiverged] unless loss is finite.
func Check(loss float32) error {
	if math.IsNaN(float64(loss)) || math.IsInf(float64(loss), 0) {
		return ErrDiverged
	}
	return nil
}

// BestOf calls train the given number of times, each to initialise and train
// params anew, and leaves in params the weights whose loss was lowest.
func BestOf(params *nn.Params, attempts int, train func(attempt int) (loss float32, err error)) error {
	var best []float32
	var lowest float32
	for attempt := range attempts {
		loss, err := train(attempt)
		if err != nil {
			return err
		}
		if attempt == 0 || loss < lowest {
			best, lowest = params.Snapshot(best), loss
		}
	}
	params.Restore(best)
	return nil
}
