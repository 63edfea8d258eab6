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
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

const (
	// maxFolds bounds the folds of cross-validation. With no more examples than this, each is held back alone.
	maxFolds = 20

	// passMark is the share of examples that a network must get right: of those that it
	// was trained on, to be cross-validated at all, and of those held back, to be
	// trusted. A higher mark would refuse more sets of few examples.
	passMark = 2.0 / 3

	// memorises is the capacity of a network with enough weights to learn a few examples by heart.
	memorises = 3

	trainingSteps = 200
	peakRate      = 0.4
	batchExamples = 32
)

// A candidate is a structure of network that model selection tries.
type candidate struct {
	name string
	// capacity ranks how much it can express, from 0 to memorises. Of candidates
	// that do equally well, the one of least capacity wins.
	capacity int
	train    func(ctx context.Context, m *latent.Model, examples []Example, rng *rand.Rand) (network, error)
}

var candidates = slices.Concat(mapperCandidates(), selectorCandidates())

// A network is a trained candidate.
type network interface {
	apply(input []task.Object) []task.Object
	// missing names the cases in which the network would have to guess, as no example shows them.
	missing(examples []Example) []string
	// extendModel returns a copy of the model, with the network as a new transform.
	extendModel(ctx context.Context, name string, seed uint64) (*latent.Model, error)
}

// train fits params to random batches of the items.
func train[T any](ctx context.Context, params *nn.Params, items []T, rng *rand.Rand, loss func(t *nn.Tape, batch []T) *nn.Value) error {
	items = slices.Clone(items)
	batch := items[:min(len(items), batchExamples)]
	half := sgd.Run{
		Params: []*nn.Params{params},
		Steps:  trainingSteps / 2,
		Rate:   peakRate,
		Prepare: func(int) {
			for i := range batch {
				j := i + rng.IntN(len(items)-i)
				items[i], items[j] = items[j], items[i]
			}
		},
		Loss: func(t *nn.Tape, _ int) *nn.Value { return loss(t, batch) },
	}
	// Adam starts afresh halfway: its memory of the first, large gradients would
	// leave the penalties too weak to move anything.
	if err := half.Do(ctx); err != nil {
		return err
	}
	return half.Do(ctx)
}

// A selection chooses among the candidates by cross-validation on some examples.
type selection struct {
	model    *latent.Model
	examples []Example
	seed     uint64
}

// A result is a candidate's score, and its network as trained on all the examples.
type result struct {
	Score
	capacity int
	net      network
}

func (s selection) passes(right int) bool { return float64(right) >= passMark*float64(len(s.examples)) }

// run returns the candidates' results, best first. It tries them in order of
// capacity, and goes no higher once one has a perfect score.
func (s selection) run(ctx context.Context) ([]result, error) {
	var results []result
	perfect := func(r result) bool { return min(r.Fitted, r.HeldBack) == len(s.examples) }
	for capacity := 0; capacity <= memorises && !slices.ContainsFunc(results, perfect); capacity++ {
		tier := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.capacity != capacity })
		first := len(results)
		results = append(results, make([]result, len(tier))...)
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, c := range tier {
			group.Go(func() (err error) {
				results[first+i], err = s.crossValidate(ctx, c, rand.New(rand.NewPCG(s.seed, uint64(first+i))))
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
	}
	s.rank(results)
	return results, nil
}

// rank sorts results, which start in order of capacity, by the held-back examples that they get right.
func (s selection) rank(results []result) {
	slices.SortStableFunc(results, func(a, b result) int {
		if s.passes(a.HeldBack) || s.passes(b.HeldBack) {
			return b.HeldBack - a.HeldBack
		}
		return b.Fitted - a.Fitted
	})
	// If the best gets some examples wrong, they would be reported as mistakes. So
	// prefer a network that fits them all, unless it could have learnt a mistake by heart.
	fitsAll := func(r result) bool {
		return r.Fitted == len(s.examples) && s.passes(r.HeldBack) && r.capacity < memorises
	}
	if i := slices.IndexFunc(results, fitsAll); i > 0 && results[0].Fitted < len(s.examples) {
		results[0], results[i] = results[i], results[0]
	}
}

// crossValidate trains a candidate on all the examples and, if it fits enough of them, again without each fold.
func (s selection) crossValidate(ctx context.Context, c candidate, rng *rand.Rand) (result, error) {
	net, err := c.train(ctx, s.model, s.examples, rng)
	if err != nil {
		return result{}, err
	}
	score := Score{Network: c.name, Fitted: len(s.examples) - len(mistakes(net, s.examples))}
	score.Tested = s.passes(score.Fitted)
	folds := min(len(s.examples), maxFolds)
	for fold := 0; fold < folds && score.Tested; fold++ {
		var shown, held []Example
		for i, e := range s.examples {
			if i%folds == fold {
				held = append(held, e)
			} else {
				shown = append(shown, e)
			}
		}
		partial, err := c.train(ctx, s.model, shown, rng)
		if err != nil {
			return result{}, err
		}
		score.HeldBack += len(held) - len(mistakes(partial, held))
	}
	return result{score, c.capacity, net}, nil
}

// mistakes returns the examples that net gets wrong.
func mistakes(net network, examples []Example) []Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return slices.Equal(net.apply(e.Input), e.Output) })
}

// checkWinner returns a [Refusal] if the first of the results cannot be trusted.
func (s selection) checkWinner(results []result) error {
	const mostNamed = 5
	best, n := results[0], len(s.examples)
	wrong, missing := mistakes(best.net, s.examples), best.net.missing(s.examples)
	switch {
	case len(wrong) > 0 && s.passes(best.HeldBack):
		lines := []string{fmt.Sprintf("the examples contradict each other: %d of %d follow one rule (%s), but not these; correct them, or add more like them",
			best.Fitted, n, best.Network)}
		for _, e := range wrong[:min(len(wrong), mostNamed)] {
			lines = append(lines, fmt.Sprintf("%s, where the rule gives %s", e.Place, list(best.net.apply(e.Input))))
		}
		if len(wrong) > mostNamed {
			lines = append(lines, fmt.Sprintf("and %d more", len(wrong)-mostNamed))
		}
		return Refusal(strings.Join(lines, "\n"))
	case len(wrong) > 0:
		return refuse("the examples fit no network: the nearest (%s) explains %d of %d; teach one simple step at a time", best.Network, best.Fitted, n)
	case !s.passes(best.HeldBack) && best.capacity == memorises:
		return refuse("the examples fit no network, or are too few: one (%s) can learn them by heart, but gets only %d of %d right when they are held back",
			best.Network, best.HeldBack, n)
	case len(missing) > 0:
		return refuse("too few examples: no input has %s", strings.Join(missing[:min(len(missing), board.Cells)], ", or "))
	case !s.passes(best.HeldBack):
		return refuse("too few examples: a network fits them (%s), but gets only %d of %d right when they are held back; show each case twice",
			best.Network, best.HeldBack, n)
	}
	// A rival that is as good and as simple must not disagree with the winner anywhere.
	boards := s.randomBoards()
	for _, rival := range results[1:] {
		if rival.Fitted < n || rival.HeldBack < best.HeldBack || rival.capacity > best.capacity {
			continue
		}
		for _, b := range boards {
			if !slices.Equal(best.net.apply(b), rival.net.apply(b)) {
				return refuse("too few examples: two networks fit them equally (%s; %s)\nto tell them apart, add one whose input is %s",
					best.Network, rival.Network, list(b))
			}
		}
	}
	return nil
}

// randomBoards returns boards on which to compare networks: smallest first, and no fuller than the examples'.
func (s selection) randomBoards() [][]task.Object {
	const count, shapes = 300, 4 // few shapes, so that they recur on a board
	most := 1
	for _, e := range s.examples {
		most = max(most, min(len(e.Input), board.Cells))
	}
	rng, boards := rand.New(rand.NewPCG(s.seed, count)), make([][]task.Object, count)
	for i := range boards {
		boards[i] = board.Random(rng, board.Shapes[:shapes], most)
	}
	slices.SortStableFunc(boards, func(a, b []task.Object) int { return len(a) - len(b) })
	return boards
}
