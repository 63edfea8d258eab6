package puzzle_test

import (
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/generate/quiz"
)

// If the solver were surer of some kind of choice, to keep only what it is sure of would favour that kind.
func TestCheckedChoicesGiveNothingAway(t *testing.T) {
	need.Time(t)
	var puzzles []puzzle.Puzzle
	s := quiz.Settings{Settings: puzzle.WithQuestions, Count: *puzzle.PuzzleCount / 2, Seed: 1, Style: &puzzle.Clean}
	s.Monochrome = true
	err := s.Each(t.Context(), func(_ int, item quiz.Item) error {
		puzzles = append(puzzles, item.Puzzle)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	puzzle.GuessBlind(t, puzzles)
}
