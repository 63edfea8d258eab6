package latent

// Training has three stages, each with the earlier ones frozen: the
// autoencoder of symbols, the transforms, and the reader. Every stage draws
// from a random stream of its own, so threads cannot reorder anything.

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/nn"
)

const (
	autoencoderSteps = 1500
	transformSteps   = 3000
	symbolRate       = 0.01

	// maxNoise is the greatest deviation of the noise added to a latent, whose
	// own is 1. A network that has learnt to undo that much pulls each latent
	// back toward an encoding, and so errors never build up along a program.
	maxNoise = 1.1
)

// A Recipe says how to train a model. The zero Recipe gives the default design.
type Recipe struct {
	Design *Design
	Seed   uint64
	// Effort scales the reader's training, which takes most of the time. Zero means 1.
	Effort float64
	// Progress, if set, is told of each share of the work as it is done. The
	// shares add up to 1. It is called from several goroutines.
	Progress func(stage string, share float64)
}

// A stream names one of the random sequences that come from a seed.
type stream uint64

const (
	autoencoderStream stream = iota << 32
	transformStream          // plus the transform
	readerStream             // plus the shard
	checkStream
)

func (s stream) rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(s))) }

// A stage is one run of gradient descent.
type stage struct {
	name          string
	share         float64 // of all training time, roughly
	steps, shards int
	rate          float32
	params        *nn.Params
	loss          func(t *nn.Tape, shard int) *nn.Value
}

func (r *Recipe) run(ctx context.Context, s stage) error {
	trainer := nn.NewTrainer(s.params)
	for step := range s.steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		trainer.Step(nn.Cosine(s.rate, step, s.steps), s.shards, s.loss)
		if r.Progress != nil {
			r.Progress(s.name, s.share/float64(s.steps))
		}
	}
	return nil
}

// Train makes a model. A recipe gives the same weights on any number of threads.
func Train(ctx context.Context, r Recipe) (*Model, error) {
	m := newModel(*cmp.Or(r.Design, new(DefaultDesign())))
	if err := m.check(); err != nil {
		return nil, err
	}
	if err := r.run(ctx, m.autoencoderStage(r.Seed)); err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range m.transforms {
		group.Go(func() error {
			s, err := m.transformStage(r.Seed, i)
			if err != nil {
				return err
			}
			return r.run(ctx, s)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := r.run(ctx, m.readerStage(r.Seed, cmp.Or(r.Effort, 1))); err != nil {
		return nil, err
	}
	return m, nil
}

// autoencoderStage is the paper's equation 2. The noise pushes encodings apart.
func (m *Model) autoencoderStage(seed uint64) stage {
	rng, symbols := autoencoderStream.rand(seed), m.symbols()
	m.symbolic.Init(rng)
	return stage{
		name: "autoencoder", share: 0.01, steps: autoencoderSteps, shards: 1, rate: symbolRate, params: &m.symbolic,
		loss: func(t *nn.Tape, _ int) *nn.Value {
			return m.symbolLoss(t, t.MLP(noisy(t, rng, m.encode(t, symbols)), m.decoder), symbols)
		},
	}
}

// transformStage teaches transform i to reach the encoding of the exact result.
func (m *Model) transformStage(seed uint64, i int) (stage, error) {
	exact, err := exactTransform(m.Transforms[i])
	if err != nil {
		return stage{}, err
	}
	rng, tr := (transformStream + stream(i)).rand(seed), &m.transforms[i]
	tr.params.Init(rng)
	want := nn.NewMatrix(m.encodings().Rows, Width)
	for _, s := range m.symbols() {
		copy(want.Row(int(s)), m.Encoding(m.Symbol(exact.Apply(m.Object(s)))))
	}
	return stage{
		name: "transforms", share: 0.09 / float64(len(m.transforms)),
		steps: transformSteps, shards: 1, rate: symbolRate, params: &tr.params,
		loss: func(t *nn.Tape, _ int) *nn.Value {
			return t.SquaredError(tr.apply(t, noisy(t, rng, t.Const(m.encodings()))), want)
		},
	}, nil
}

func exactTransform(name string) (board.Transform, error) {
	i := slices.Index(board.Names(board.Transforms), name)
	if i < 0 {
		return board.Transform{}, fmt.Errorf("no transform %q to learn from", name)
	}
	return board.Transforms[i], nil
}

// noisy adds Gaussian noise to latents, with a deviation drawn anew for each.
func noisy(t *nn.Tape, rng *rand.Rand, latents *nn.Value) *nn.Value {
	noise := t.Input(latents.Rows, latents.Cols)
	for i := range noise.Rows {
		row, deviation := noise.Row(i), maxNoise*rng.Float64()
		for j := range row {
			row[j] = float32(deviation * rng.NormFloat64())
		}
	}
	return t.Add(latents, noise)
}
