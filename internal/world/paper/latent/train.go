package latent

// Training runs in stages, each with the earlier ones frozen: the latent space,
// the transforms, the reader, the image decoder. Every stage and shard draws from
// a random stream of its own, so the weights do not depend on how threads are scheduled.

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task/board"
)

// A Recipe says how to train a model. The zero Recipe gives the default design.
type Recipe struct {
	Design *Design
	Seed   uint64
	// Effort scales the long stages: those on pictures or whole boards. Zero means 1.
	Effort float64
	// Published uses the paper's losses as they stand: no normalising, no noise, a
	// transform's loss taken after the decoder, and squared error alone for the reader.
	Published bool

	// TransformShapes and TransformCells are all that the transforms are shown
	// (the paper's N), and ReaderShapes all that the reader is (its R). Nil means
	// everything, and for the reader invented characters too.
	TransformShapes []string
	TransformCells  []int
	ReaderShapes    []string

	// Progress, if set, is told of each share of the work as it is done. The
	// shares add up to 1. It is called from several goroutines.
	Progress func(stage string, share float64)
}

// A stream names one of the random sequences that come from a seed.
type stream uint64

const (
	spaceStream     stream = iota << 32
	transformStream        // plus the transform
	readerStream           // plus the shard
	checkStream
	imageDecoderStream
)

func (s stream) rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(s))) }

// A training is a model while it is being trained.
type training struct {
	*Model
	Recipe
}

// A stage is one training run. Its name and seconds are for [Recipe.Progress].
type stage struct {
	name    string
	seconds float64 // of CPU time, roughly
	sgd.Run
}

// Train makes a model. A recipe gives the same weights on any number of threads.
func Train(ctx context.Context, recipe Recipe) (*Model, error) {
	tr, err := newTraining(recipe)
	if err != nil {
		return nil, err
	}
	phases, err := tr.phases()
	if err != nil {
		return nil, err
	}
	if err := tr.runPhases(ctx, phases); err != nil {
		return nil, err
	}
	return tr.Model, nil
}

// runPhases runs the phases in turn.
func (tr *training) runPhases(ctx context.Context, phases [][]stage) error {
	var total float64
	for _, s := range slices.Concat(phases...) {
		total += s.seconds
	}
	for _, stages := range phases {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, s := range stages {
			if tr.Progress != nil {
				s.Prepare = func(int) { tr.Progress(s.name, s.seconds/total/float64(s.Steps)) }
			}
			group.Go(func() error { return s.Do(ctx) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func newTraining(recipe Recipe) (*training, error) {
	d := *cmp.Or(recipe.Design, new(DefaultDesign()))
	d.Unnormalised = d.Unnormalised || recipe.Published
	d.complete()
	if err := d.check(); err != nil {
		return nil, err
	}
	for _, shape := range slices.Concat(recipe.TransformShapes, recipe.ReaderShapes) {
		if !slices.Contains(board.Shapes, shape) && shape != board.Unseen {
			return nil, fmt.Errorf("unknown shape %.24q", shape)
		}
	}
	recipe.Effort = cmp.Or(recipe.Effort, 1)
	return &training{newModel(d), recipe}, nil
}

// phases returns the stages in order. Those of one phase run in parallel.
func (tr *training) phases() ([][]stage, error) {
	transforms, err := tr.transformStages()
	if err != nil {
		return nil, err
	}
	if tr.fromImages() {
		return [][]stage{{tr.pictureStage()}, transforms}, nil
	}
	phases := [][]stage{{tr.spaceStage()}, transforms}
	if tr.Reader != NoReader {
		phases = append(phases, []stage{tr.readerStage()})
	}
	if tr.ImageDecoder != NoImageDecoder {
		phases = append(phases, tr.imageDecoderPhases()...)
	}
	return phases, nil
}

func (tr *training) scaled(steps int) int { return max(1, int(tr.Effort*float64(steps))) }

// spaceRate is the peak learning rate of the autoencoder of symbols.
func (tr *training) spaceRate() float32 {
	if tr.Space == Squared || tr.Published {
		return 0.002 // at a higher rate, Squared loses hidden units and Published drifts sooner
	}
	return 0.01
}

// transformRate is the peak learning rate of the transforms.
func (tr *training) transformRate() float32 {
	if tr.Space == Whole {
		return 0.003
	}
	return 0.01
}

// batches returns a source of training boards over the given symbols: each of
// them alone or, for the whole space, fresh random sets.
func (tr *training) batches(rng *rand.Rand, symbols []Symbol) func() [][]Symbol {
	const wholeBatch = 128
	boards := oneEach(symbols)
	if tr.Space != Whole {
		return func() [][]Symbol { return boards }
	}
	boards = make([][]Symbol, wholeBatch)
	return func() [][]Symbol {
		for i := range boards {
			boards[i] = boards[i][:0]
			// Half the boards have one class, as all do after a conversion.
			class := symbols[rng.IntN(len(symbols))].Class()
			for range 1 + rng.IntN(1+rng.IntN(board.Cells)) {
				s := symbols[rng.IntN(len(symbols))]
				if i%2 == 0 {
					s = NewSymbol(class, s.Cell())
				}
				boards[i] = append(boards[i], s)
			}
		}
		return boards
	}
}

// encodingsOf returns the latents of boards. The space must already be trained.
func (tr *training) encodingsOf(t *nn.Tape, boards [][]Symbol) *nn.Value {
	if tr.Space == Whole {
		return tr.encode(t, boards)
	}
	return symbolRows(t, tr.encodings(), boards)
}

// symbolRows returns, for each board of one symbol, that symbol's row of m.
func symbolRows(t *nn.Tape, m nn.Matrix, boards [][]Symbol) *nn.Value {
	picked := t.Input(len(boards), m.Cols)
	for i, symbols := range boards {
		copy(picked.Row(i), m.Row(int(symbols[0])))
	}
	return picked
}

// noisy adds Gaussian noise to latents, whose own standard deviation is 1. That of
// the noise is drawn anew for each. A network that has learnt to undo it pulls each
// latent back toward an encoding, so errors do not build up along a program.
func (tr *training) noisy(t *nn.Tape, rng *rand.Rand, latents *nn.Value) *nn.Value {
	if tr.Published {
		return latents
	}
	most := 1.1
	if tr.fromImages() || tr.Space == Whole || tr.Space == Squared {
		most = 0.4 // these encodings lie closer together
	}
	return t.Noisy(latents, rng, most)
}
