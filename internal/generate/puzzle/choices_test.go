package puzzle

import (
	"flag"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

var PuzzleCount = flag.Int("puzzles", 200, "the number of puzzles whose choices are guessed at")

// A clue measures a choice without sight of the question.
type clue func(choices []figure.Figure, proofs []proof, i int) int

var blank = newProof(nil)

var clues = map[string]clue{
	"distance from the others": func(_ []figure.Figure, proofs []proof, i int) (sum int) {
		for _, other := range proofs {
			sum += proofs[i].distance(other)
		}
		return sum
	},
	"distance from the nearest other": func(_ []figure.Figure, proofs []proof, i int) int {
		least := math.MaxInt
		for j, other := range proofs {
			if j != i {
				least = min(least, proofs[i].distance(other))
			}
		}
		return least
	},
	"traits shared with the others": func(choices []figure.Figure, _ []proof, i int) (sum int) {
		for _, other := range choices {
			for k, a := range choices[i][:min(len(choices[i]), len(other))] {
				b := other[k]
				same := []bool{reflect.DeepEqual(a.Shape.Paths, b.Shape.Paths), a.Pose == b.Pose, a.Size == b.Size, a.Centre == b.Centre, a.Fill == b.Fill, a.Line == b.Line}
				sum += len(where(same, func(is bool) bool { return is }))
			}
		}
		return sum
	},
	"ink":      func(_ []figure.Figure, proofs []proof, i int) int { return proofs[i].distance(blank) },
	"parts":    func(choices []figure.Figure, _ []proof, i int) int { return len(choices[i]) },
	"position": func(_ []figure.Figure, _ []proof, i int) int { return i },
}

// A tally scores guesses that take the choice with the least, the median or the most of each clue.
type tally struct {
	right            map[string]float64
	chance, variance float64 // of the number right, for random guesses
}

func (s *tally) add(choices []figure.Figure, answer int) {
	var proofs []proof
	for _, f := range choices {
		proofs = append(proofs, newProof(f))
	}
	p := 1 / float64(len(choices))
	s.chance, s.variance = s.chance+p, s.variance+p*(1-p)
	for name, measure := range clues {
		var values []int
		for i := range choices {
			values = append(values, measure(choices, proofs, i))
		}
		sorted := slices.Sorted(slices.Values(values))
		for rank, guess := range map[string]int{"least ": sorted[0], "median ": sorted[len(sorted)/2], "most ": last(sorted)} {
			if values[answer] == guess { // ties share the credit
				s.right[rank+name] += 1 / float64(len(where(values, func(v int) bool { return v == guess })))
			}
		}
	}
}

// notChance is a number of standard deviations.
const notChance = 3

// deviations says how much more often than chance a guess is right.
func (s *tally) deviations(guess string) float64 {
	return (s.right[guess] - s.chance) / math.Sqrt(s.variance)
}

// WithQuestions leaves out the odd one out, since its choices are its question.
var WithQuestions = Settings{Forms: []task.Form{task.Analogy, task.Matrix, task.Series}}

// GuessBlind fails the test if some guess does better than chance, or worse, which would rule a choice out.
func GuessBlind(t *testing.T, puzzles []Puzzle) {
	t.Helper()
	s := tally{right: map[string]float64{}}
	for _, p := range puzzles {
		s.add(p.Choices[0], p.Choice)
	}
	percent := 100 / float64(len(puzzles))
	for _, guess := range slices.Sorted(maps.Keys(s.right)) {
		t.Logf("%s: %.1f%% right, where chance is %.1f%%", guess, s.right[guess]*percent, s.chance*percent)
		if math.Abs(s.deviations(guess)) > notChance {
			t.Errorf("the choice with the %s is right too often, or too seldom", guess)
		}
	}
}

func TestChoicesGiveNothingAway(t *testing.T) {
	var puzzles []Puzzle
	for seed := range *PuzzleCount {
		puzzles = append(puzzles, mustMake(t, WithQuestions, seed))
	}
	GuessBlind(t, puzzles)
}

// The same guesses do beat chance when each wrong choice is the answer with one trait changed, as in RAVEN.
func TestNaiveChoicesGiveTheAnswerAway(t *testing.T) {
	s := tally{right: map[string]float64{}}
	for seed := range 60 {
		d := newDesign(seeded(seed), Look{})
		states := []state{d.random()}
		for i := range 4 {
			changed := d.traits[i%len(d.traits)]
			wrong := where(changed.levels, func(level int) bool { return level != changed.in(states[0]) })
			states = append(states, states[0].with(changed, pick(d.rng, wrong)))
		}
		if choices, ok := d.figures(states...); ok {
			s.add(choices, 0)
		}
	}
	for _, guess := range []string{"least distance from the others", "most traits shared with the others"} {
		if s.deviations(guess) <= notChance {
			t.Errorf("the choice with the %s is right %.1f times, where chance is %.1f", guess, s.right[guess], s.chance)
		}
	}
}
