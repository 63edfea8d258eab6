package race

import (
	"context"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
)

// A network is what the race needs of an architecture. Its answers are codes: see [coding].
type network interface {
	// predict answers a few sets. Many goroutines may call it at once.
	predict(ctx context.Context, dst []float64, sets []setfile.Set) error

	// trainer starts a phase of training, which changes the weights in place.
	trainer(l *lesson, p phase, rng *rand.Rand) (stepper, error)

	// without returns a copy that is blind to the dropped terms.
	without(dropped func(term) bool) network

	terms() []term
	weights() *nn.Params
	maxObjects() int

	// rows returns how many rows a set makes in the largest layer, as a measure of work.
	rows(objects int) int
}

// A stepper makes one update, at a share of the architecture's highest learning rate.
type stepper func(ctx context.Context, pace float32) error

// A lesson is sets to train on, with their answers in code.
type lesson struct {
	sets      []setfile.Set
	tolerance float32 // the error below which a number is as good as right
}

// A phase is one fall of the learning rate.
type phase struct {
	pace  float32 // at the peak
	lasso float32
	batch int
}
