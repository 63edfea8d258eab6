package main

import (
	"bytes"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/generate"
	generator "github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
)

const (
	puzzles, puzzleSeed = 1200, 100
	// foreignShare of them are given the choices of another puzzle, and shuffledShare have their figures
	// put in another order. Those stand for puzzles whose rule the solver does not know.
	foreignShare, shuffledShare = 0.1, 0.05
)

// writeFigures writes the weights of package puzzle.
func writeFigures(ctx context.Context, text *bytes.Buffer) error {
	samples := make([]sample, puzzles)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range samples {
		group.Go(func() (err error) {
			samples[i], err = figureSample(ctx, generate.Rand(puzzleSeed, i))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	text.WriteString("package puzzle\n")
	return declare(text, "choiceWeights", puzzle.Measures[:], samples)
}

func figureSample(ctx context.Context, rng *rand.Rand) (sample, error) {
	p, err := generator.Settings{}.Puzzle(ctx, rng)
	if err != nil {
		return sample{}, err
	}
	switch spoil := rng.Float64(); {
	case spoil < foreignShare+shuffledShare && p.Form == task.Odd:
		p.Choices[0] = slices.Delete(p.Choices[0], p.Choice, p.Choice+1) // what is left has no odd one
		p.Choice = rng.IntN(len(p.Choices[0]))
	case spoil < foreignShare:
		var other generator.Puzzle
		other, err = generator.Settings{Forms: []task.Form{p.Form}}.Puzzle(ctx, rng)
		p.Choices, p.Choice = other.Choices, other.Choice
	case spoil < foreignShare+shuffledShare:
		shuffle(&p, rng)
	}
	if err != nil {
		return sample{}, err
	}
	solution, err := solve.Solver{Worlds: []world.Entry{puzzle.BuiltIn}}.Solve(ctx, p.Task(generator.RandomStyle(rng), rng))
	if err != nil {
		return sample{}, err
	}
	a := solution.Answers[0]
	return sample{evidence: a.Evidence, chosen: true, right: a.Choice == p.Choice, confidence: a.Confidence}, nil
}

// shuffle mixes a puzzle's given figures with its choices, so that the key says nothing.
func shuffle(p *generator.Puzzle, rng *rand.Rand) {
	all := p.All()
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	p.Parts = task.Split(p.Parts, all)
}
