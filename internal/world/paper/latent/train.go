package latent

// Training runs in stages, each with the earlier ones frozen: the latent space,
// the transforms, the reader, the painter. Every stage and shard draws from a
// random stream of its own, so threads cannot reorder anything.

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
)

// A Recipe says how to train a model. The zero Recipe gives the default design.
type Recipe struct {
	Design *Design
	Seed   uint64
	// Effort scales the long stages: those on pictures or whole boards. Zero means 1.
	Effort float64
	// Published uses the paper's losses as they stand: no normalising, no noise,
	// transforms judged through the decoder, and squared error alone for the reader.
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
	painterStream
)

func (s stream) rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(s))) }

// A run is a model in training.
type run struct {
	*Model
	Recipe
}

// A stage is one run of gradient descent.
type stage struct {
	name          string
	cost          float64 // in CPU-seconds, roughly
	steps, shards int
	rate          float32
	params        []*nn.Params
	loss          func(t *nn.Tape, shard int) *nn.Value
}

// Train makes a model. A recipe gives the same weights on any number of threads.
func Train(ctx context.Context, recipe Recipe) (*Model, error) {
	r, err := newRun(recipe)
	if err != nil {
		return nil, err
	}
	phases, err := r.phases()
	if err != nil {
		return nil, err
	}
	if err := r.descend(ctx, phases); err != nil {
		return nil, err
	}
	return r.Model, nil
}

// descend runs the phases in turn.
func (r *run) descend(ctx context.Context, phases [][]stage) error {
	var total float64
	for _, s := range slices.Concat(phases...) {
		total += s.cost
	}
	for _, stages := range phases {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, s := range stages {
			group.Go(func() error {
				trainer := nn.NewTrainer(s.params...)
				for step := 0; step < s.steps && ctx.Err() == nil; step++ {
					trainer.Step(nn.Cosine(s.rate, step, s.steps), max(s.shards, 1), s.loss)
					if r.Progress != nil {
						r.Progress(s.name, s.cost/total/float64(s.steps))
					}
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func newRun(recipe Recipe) (*run, error) {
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
	return &run{newModel(d), recipe}, nil
}

// phases returns the stages in order. Those of one phase run side by side.
func (r *run) phases() ([][]stage, error) {
	transforms, err := r.transformStages()
	if err != nil {
		return nil, err
	}
	if r.pictorial() {
		return [][]stage{{r.pictureStage()}, transforms}, nil
	}
	phases := [][]stage{{r.spaceStage()}, transforms}
	if r.Reader != NoReader {
		phases = append(phases, []stage{r.readerStage()})
	}
	if r.Painter != NoPainter {
		phases = append(phases, r.painterPhases()...)
	}
	return phases, nil
}

func (r *run) scaled(steps int) int { return max(1, int(r.Effort*float64(steps))) }

// spaceRate is the peak learning rate of the autoencoder of symbols.
func (r *run) spaceRate() float32 {
	if r.Space == Squared || r.Published {
		return 0.002 // any faster, the one loses hidden units and the other drifts sooner
	}
	return 0.01
}

// transformRate is that of the transforms.
func (r *run) transformRate() float32 {
	if r.Space == Whole {
		return 0.003
	}
	return 0.01
}

// batches returns a source of training boards over the given symbols: each of
// them alone or, for the whole space, fresh random sets.
func (r *run) batches(rng *rand.Rand, symbols []Symbol) func() [][]Symbol {
	const wholeBatch = 128
	boards := singly(symbols)
	if r.Space != Whole {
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

// frozen returns the encodings of boards, once the space is trained.
func (r *run) frozen(t *nn.Tape, boards [][]Symbol) *nn.Value {
	if r.Space == Whole {
		return r.encode(t, boards)
	}
	return rows(t, r.encodings(), boards)
}

// rows picks from a matrix with a row for each symbol those of boards of one symbol.
func rows(t *nn.Tape, m nn.Matrix, boards [][]Symbol) *nn.Value {
	picked := t.Input(len(boards), m.Cols)
	for i, symbols := range boards {
		copy(picked.Row(i), m.Row(int(symbols[0])))
	}
	return picked
}

// noisy adds Gaussian noise to latents, whose own deviation is 1, with a
// deviation drawn anew for each. A network that has learnt to undo that pulls
// each latent back toward an encoding, so errors never build up along a program.
func (r *run) noisy(t *nn.Tape, rng *rand.Rand, latents *nn.Value) *nn.Value {
	if r.Published {
		return latents
	}
	most := 1.1
	if r.pictorial() || r.Space == Whole || r.Space == Squared {
		most = 0.4 // these encodings lie closer together
	}
	return t.Noisy(latents, rng, most)
}
