// Package quiz makes sets of puzzles to hand to people.
package quiz

import (
	"context"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

// Settings describe a set of puzzles.
type Settings struct {
	puzzle.Settings
	Count int
	Seed  uint64
	// Style is that of the pictures. If it is nil, each puzzle has a random one.
	Style *puzzle.Style
}

// An Item is a puzzle and its pictures.
type Item struct {
	puzzle.Puzzle
	Pictures task.Task
}

// Each makes the puzzles, and calls keep with each in order.
func (s Settings) Each(ctx context.Context, keep func(i int, item Item) error) error {
	for i := range s.Count {
		rng := generate.Rand(s.Seed, i)
		p, err := s.Puzzle(ctx, rng)
		if err != nil {
			return err
		}
		style := s.Style
		if style == nil {
			style = new(puzzle.RandomStyle(rng))
		}
		if err := keep(i, Item{p, p.Task(*style, rng)}); err != nil {
			return err
		}
	}
	return nil
}
