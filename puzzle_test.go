package likewise_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

var puzzleCount = flag.Int("puzzles", 24, "the number of generated puzzles to solve; half as many are drawn")

// puzzleSeed was not used to set or fit anything.
const puzzleSeed = 2000

func generatedPuzzle(tb testing.TB, s puzzle.Settings, i int) (puzzle.Puzzle, *rand.Rand) {
	tb.Helper()
	rng := generate.Rand(puzzleSeed, i)
	p, err := s.Puzzle(tb.Context(), rng)
	if err != nil {
		tb.Fatal(err)
	}
	return p, rng
}

// publicTask converts a task of pictures.
func publicTask(t task.Task) (public likewise.Task) {
	boards := task.Map(t, func(b task.Board) likewise.Board { return likewise.Board{Picture: b.Picture} })
	var cells []*likewise.Board
	for i := range boards.Cells {
		cells = append(cells, &boards.Cells[i])
	}
	cells = slices.Insert(cells, t.Missing, nil)
	switch choices := boards.ChoicesOf(0); t.Form {
	case task.Analogy:
		public = analogy(boards.Inputs[0], boards.Outputs[0], boards.Queries[0])
		public.Queries[0].Choices = choices
	case task.Matrix:
		public.Matrix, public.Choices = slices.Collect(slices.Chunk(cells, t.Columns)), choices
	case task.Series:
		public.Series, public.Choices = cells, choices
	case task.Odd:
		public.Odd = choices
	}
	return public
}

func likeliest(a likewise.Answer) int {
	if a.Choice != nil {
		return *a.Choice
	}
	return *a.Guess
}

func TestGeneratedPuzzles(t *testing.T) {
	t.Parallel()
	puzzles, right, sure, sureAndRight := *puzzleCount, 0, 0, 0
	for i := range puzzles {
		p, rng := generatedPuzzle(t, puzzle.Settings{}, i)
		given := publicTask(p.Task(puzzle.RandomStyle(rng), rng))
		result := solve(t, given)
		a := result.Answers[0]
		if likeliest(a) == p.Choice {
			right++
		}
		if a.Confidence >= 0.9 {
			if sure++; likeliest(a) == p.Choice {
				sureAndRight++
			}
		}
		if result.Status != likewise.Solved {
			continue
		}
		trial, err := likewise.Try(t.Context(), result.Program, given, nil)
		if err != nil || !slices.Equal(trial.Answers[0].Objects, a.Objects) {
			t.Errorf("puzzle %d: %v replays as %+v, %v; want %v", i, result.Program, trial.Answers, err, a.Objects)
		}
	}
	t.Logf("%d of %d are right, and %d of the %d with a confidence of 0.9 or more", right, puzzles, sureAndRight, sure)
	if 100*right < 85*puzzles || 2*sure < puzzles || 100*sureAndRight < 95*sure {
		t.Fail()
	}
}

func TestChoicesAloneGiveNoConfidence(t *testing.T) {
	t.Parallel()
	puzzles, right, confidence := *puzzleCount/2, 0, 0.0
	for i := range puzzles {
		s := puzzle.Settings{Forms: []task.Form{task.Form(i % 3)}, Choices: 5}
		p, rng := generatedPuzzle(t, s, 2*i)
		other, _ := generatedPuzzle(t, s, 2*i+1)
		p.Choices = other.Choices
		a := solve(t, publicTask(p.Task(puzzle.Clean, rng))).Answers[0]
		if confidence += a.Confidence / float64(puzzles); likeliest(a) == other.Choice {
			right++
		}
	}
	t.Logf("%d of %d match the key, with a mean confidence of %.2f", right, puzzles, confidence)
	if 2*right > puzzles || confidence > 0.4 {
		t.Fail()
	}
}

func TestDrawnAnswersToPuzzles(t *testing.T) {
	t.Parallel()
	puzzles, right := *puzzleCount/2, 0
	for i := range puzzles {
		p, rng := generatedPuzzle(t, puzzle.Settings{Forms: []task.Form{task.Form(i % 3)}}, i)
		drawn := p.Task(puzzle.Clean, rng)
		result := solve(t, publicTask(drawn.WithoutChoices()))
		if result.Status != likewise.Solved {
			continue
		}
		matches, err := result.Answers[0].Matches(t.Context(), likewise.Board{Picture: drawn.Choices[0][p.Choice].Picture})
		if err != nil {
			t.Fatal(err)
		}
		if matches {
			right++
		}
	}
	t.Logf("%d of %d drawings match the key", right, puzzles)
	if 2*right < puzzles {
		t.Fail()
	}
}

func BenchmarkPuzzle(b *testing.B) {
	for _, form := range []task.Form{task.Analogy, task.Matrix, task.Series, task.Odd} {
		var tasks []likewise.Task
		for i := range 10 {
			p, rng := generatedPuzzle(b, puzzle.Settings{Forms: []task.Form{form}}, i)
			tasks = append(tasks, publicTask(p.Task(puzzle.Clean, rng)))
		}
		b.Run(form.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				solve(b, tasks[i%len(tasks)])
			}
		})
	}
}
