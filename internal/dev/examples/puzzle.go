package main

import (
	"context"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

// writePuzzle writes a 3×3 matrix of arrows, in which the shape goes by column and the shading by diagonal.
func writePuzzle(dir string) error {
	settings, rng := puzzle.Settings{Forms: []task.Form{task.Matrix}, Difficulty: 2, Choices: 6}, generate.Rand(1, 4)
	p, err := settings.Puzzle(context.Background(), rng)
	if err != nil {
		return err
	}
	return p.Save(dir, p.Task(puzzle.Clean, rng))
}
