package teach

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

const (
	// Up to maxFolds examples, each is held back alone.
	maxFolds = 20

	// A network must get this share of examples right: of all to stay in the
	// race, and of those held back to be trusted.
	passMark = 2.0 / 3

	trainingSteps = 200
	peakRate      = 0.4
	batchExamples = 32
)

// A pupil is a structure of network.
type pupil struct {
	name string
	// Of pupils that do equally well, the one with the least freedom wins.
	freedom int
	learn   func(m *latent.Model, examples []Example, rng *rand.Rand) rule
}

// A rule is a trained network.
type rule interface {
	apply(input []task.Object) []task.Object
	// missing names what the network would have to guess, for want of an example.
	missing(examples []Example) []string
	// join returns the model with the rule as a new transform.
	join(ctx context.Context, name string, seed uint64) (*latent.Model, error)
}

var pupils = slices.Concat(changers(), selectors())

// train fits params to batches of the items.
func train[T any](params *nn.Params, items []T, rng *rand.Rand, loss func(t *nn.Tape, batch []T) *nn.Value) {
	items = slices.Clone(items)
	batch := items[:min(len(items), batchExamples)]
	onBatch := func(t *nn.Tape, _ int) *nn.Value { return loss(t, batch) }
	// Adam starts afresh halfway: its memory of the first, large gradients would
	// leave the penalties too weak to move anything.
	for range 2 {
		trainer := nn.NewTrainer(params)
		for step := range trainingSteps / 2 {
			for i := range batch {
				j := i + rng.IntN(len(items)-i)
				items[i], items[j] = items[j], items[i]
			}
			trainer.Step(nn.Cosine(peakRate, step, trainingSteps/2), 1, onBatch)
		}
	}
}

type race struct {
	model    *latent.Model
	examples []Example
	seed     uint64
}

// A runner is a pupil in a race. Its rule is trained on all the examples.
type runner struct {
	Score
	pupil pupil
	rule  rule
}

func (r race) passes(right int) bool { return float64(right) >= passMark*float64(len(r.examples)) }

// run returns the pupils' results, best first. They run in heats, by freedom,
// and after a perfect score the freer ones need not.
func (r race) run(ctx context.Context) ([]runner, error) {
	var runners []runner
	perfect := func(run runner) bool { return min(run.Fitted, run.HeldBack) == len(r.examples) }
	for freedom := 0; freedom <= memorises && !slices.ContainsFunc(runners, perfect); freedom++ {
		heat := slices.DeleteFunc(slices.Clone(pupils), func(p pupil) bool { return p.freedom != freedom })
		results := make([]runner, len(heat))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, p := range heat {
			group.Go(func() error {
				results[i] = r.enter(ctx, p, rand.New(rand.NewPCG(r.seed, uint64(len(runners)+i))))
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		runners = append(runners, results...)
	}
	r.rank(runners)
	return runners, nil
}

// rank sorts runners, which start in order of freedom, by the examples held back.
func (r race) rank(runners []runner) {
	slices.SortStableFunc(runners, func(a, b runner) int {
		if r.passes(a.HeldBack) || r.passes(b.HeldBack) {
			return b.HeldBack - a.HeldBack
		}
		return b.Fitted - a.Fitted
	})
	// Before any example is blamed, a network that explains them all gets its
	// chance, unless it could as well have learnt a faulty one by heart.
	explains := func(run runner) bool {
		return run.Fitted == len(r.examples) && r.passes(run.HeldBack) && run.pupil.freedom < memorises
	}
	if i := slices.IndexFunc(runners, explains); i > 0 && runners[0].Fitted < len(r.examples) {
		runners[0], runners[i] = runners[i], runners[0]
	}
}

func (r race) enter(ctx context.Context, p pupil, rng *rand.Rand) runner {
	run := runner{Score{Network: p.name}, p, p.learn(r.model, r.examples, rng)}
	run.Fitted = len(r.examples) - len(mistakes(run.rule, r.examples))
	if !r.passes(run.Fitted) {
		return run
	}
	run.Tested = true
	folds := min(len(r.examples), maxFolds)
	for fold := 0; fold < folds && ctx.Err() == nil; fold++ {
		var shown, held []Example
		for i, e := range r.examples {
			if i%folds == fold {
				held = append(held, e)
			} else {
				shown = append(shown, e)
			}
		}
		run.HeldBack += len(held) - len(mistakes(p.learn(r.model, shown, rng), held))
	}
	return run
}

func mistakes(r rule, examples []Example) []Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return slices.Equal(r.apply(e.Input), e.Output) })
}

// judge refuses a race whose winner cannot be trusted.
func (r race) judge(runners []runner) error {
	const mostNamed = 5
	best, n := runners[0], len(r.examples)
	wrong, missing := mistakes(best.rule, r.examples), best.rule.missing(r.examples)
	switch {
	case len(wrong) > 0 && r.passes(best.HeldBack):
		lines := []string{fmt.Sprintf("the examples contradict each other: %d of %d follow one rule (%s), but not these; correct them, or add more like them",
			best.Fitted, n, best.Network)}
		for _, e := range wrong[:min(len(wrong), mostNamed)] {
			lines = append(lines, fmt.Sprintf("%s, where the rule gives %s", e.Place, list(best.rule.apply(e.Input))))
		}
		if len(wrong) > mostNamed {
			lines = append(lines, fmt.Sprintf("and %d more", len(wrong)-mostNamed))
		}
		return Refusal(strings.Join(lines, "\n"))
	case len(wrong) > 0:
		return refuse("the examples fit no network: the nearest (%s) explains %d of %d; teach one simple step at a time", best.Network, best.Fitted, n)
	case !r.passes(best.HeldBack) && best.pupil.freedom == memorises:
		return refuse("the examples fit no network, or are too few: one (%s) can learn them by heart, but gets only %d of %d right when they are held back",
			best.Network, best.HeldBack, n)
	case len(missing) > 0:
		return refuse("too few examples: no input has %s", strings.Join(missing[:min(len(missing), board.Cells)], ", or "))
	case !r.passes(best.HeldBack):
		return refuse("too few examples: a network fits them (%s), but gets only %d of %d right when they are held back; show each case twice",
			best.Network, best.HeldBack, n)
	}
	probes := r.probes()
	for _, rival := range runners[1:] {
		if rival.Fitted < n || rival.HeldBack < best.HeldBack || rival.pupil.freedom > best.pupil.freedom {
			continue
		}
		for _, b := range probes {
			if !slices.Equal(best.rule.apply(b), rival.rule.apply(b)) {
				return refuse("too few examples: two networks fit them equally (%s; %s)\nto tell them apart, add one whose input is %s",
					best.Network, rival.Network, list(b))
			}
		}
	}
	return nil
}

// probes returns random boards, smallest first, and no fuller than the examples' are.
func (r race) probes() [][]task.Object {
	const count, recurring = 300, 4
	most := 1
	for _, e := range r.examples {
		most = max(most, min(len(e.Input), board.Cells))
	}
	rng, boards := rand.New(rand.NewPCG(r.seed, count)), make([][]task.Object, count)
	for i := range boards {
		boards[i] = board.Random(rng, board.Shapes[:recurring], most)
	}
	slices.SortStableFunc(boards, func(a, b []task.Object) int { return len(a) - len(b) })
	return boards
}
