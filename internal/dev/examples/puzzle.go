package main

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

// writePuzzles writes a 3×3 matrix of arrows, a series and an odd one out, each in a folder of dir.
func writePuzzles(dir string) error {
	return cmp.Or(
		writePuzzle(filepath.Join(dir, "puzzle"), puzzle.Settings{Forms: []task.Form{task.Matrix}, Difficulty: 2, Choices: 6}, 4),
		writePuzzle(filepath.Join(dir, "series"), puzzle.Settings{Forms: []task.Form{task.Series}, Difficulty: 2, Choices: 5}, 1),
		writePuzzle(filepath.Join(dir, "odd"), puzzle.Settings{Forms: []task.Form{task.Odd}, Difficulty: 1, Choices: 5}, 1),
	)
}

// writePuzzle writes the puzzle with an index among those of one seed.
func writePuzzle(dir string, settings puzzle.Settings, index int) error {
	rng := generate.Rand(1, index)
	p, err := settings.Puzzle(context.Background(), rng)
	if err != nil {
		return err
	}
	return p.Save(dir, p.Task(puzzle.Clean, rng))
}
