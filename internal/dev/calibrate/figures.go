package main

import (
	"bytes"
	"context"
	"errors"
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
	// The drawn puzzles are matrices and series without their choices.
	chosenPuzzles, drawnPuzzles, puzzleSeed = 1200, 240, 100
	// foreignShare of them are given the choices of another puzzle, and shuffledShare have their figures
	// put in another order. Those stand for puzzles whose rule the solver does not know.
	foreignShare, shuffledShare = 0.1, 0.05
)

// writeFigures writes the weights of package puzzle.
func writeFigures(ctx context.Context, text *bytes.Buffer) error {
	samples := make([]sample, chosenPuzzles+drawnPuzzles)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range samples {
		group.Go(func() (err error) {
			take := chosenSample
			if i >= chosenPuzzles {
				take = drawnSample
			}
			samples[i], err = take(ctx, generate.Rand(puzzleSeed, i))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	text.WriteString("package puzzle\n")
	drawn := slices.DeleteFunc(samples[chosenPuzzles:], func(s sample) bool { return s.evidence == nil })
	return errors.Join(declare(text, "choiceWeights", puzzle.Measures[:], samples[:chosenPuzzles]), declare(text, "drawnWeights", puzzle.Measures[:], drawn))
}

var figureSolver = solve.Solver{Worlds: []world.Entry{puzzle.BuiltIn}}

// drawnSample has no evidence if nothing was drawn.
func drawnSample(ctx context.Context, rng *rand.Rand) (sample, error) {
	p, err := generator.Settings{Forms: []task.Form{task.Matrix, task.Series}}.Puzzle(ctx, rng)
	if err != nil {
		return sample{}, err
	}
	if rng.Float64() < foreignShare {
		shuffle(&p, rng)
	}
	t := p.Task(generator.RandomStyle(rng), rng)
	solution, err := figureSolver.Solve(ctx, t.WithoutChoices())
	if err != nil || solution.Answers[0].Output == nil {
		return sample{}, err
	}
	a := solution.Answers[0]
	right, err := a.Matches(ctx, t.Choices[0][p.Choice])
	return sample{evidence: a.Evidence, right: right, confidence: a.Confidence}, err
}

func chosenSample(ctx context.Context, rng *rand.Rand) (sample, error) {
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
	solution, err := figureSolver.Solve(ctx, p.Task(generator.RandomStyle(rng), rng))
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
