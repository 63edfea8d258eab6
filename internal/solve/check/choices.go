package check

// This file looks at the choices alone.

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
)

// compare counts the differences between each two choices. It returns nil if they cannot be compared.
func compare(ctx context.Context, choices []task.Board) ([][]int, error) {
	pictures := len(slices.DeleteFunc(slices.Clone(choices), func(b task.Board) bool { return !b.IsPicture() }))
	if pictures == len(choices) {
		return puzzle.Differences(ctx, choices)
	}
	if pictures > 0 {
		return nil, nil
	}
	counts := make([][]int, len(choices))
	for i, a := range choices {
		for _, b := range choices {
			counts[i] = append(counts[i], max(lacking(a, b), lacking(b, a)))
		}
	}
	return counts, nil
}

// lacking counts the objects, or the rows of a grid, that a has and b does not.
func lacking(a, b task.Board) (n int) {
	for _, o := range a.Objects {
		if !slices.Contains(b.Objects, o) {
			n++
		}
	}
	for y, row := range a.Grid {
		if y >= len(b.Grid) || !slices.Equal(row, b.Grid[y]) {
			n++
		}
	}
	return n
}

// twins returns the sets of choices that do not differ from the first of them.
func twins(differences [][]int) (sets [][]int) {
	taken := make([]bool, len(differences))
	for i, row := range differences {
		set := []int{i}
		for j := i + 1; j < len(row) && !taken[i]; j++ {
			if row[j] == 0 && !taken[j] {
				set, taken[j] = append(set, j), true
			}
		}
		if len(set) > 1 {
			sets = append(sets, set)
		}
	}
	return sets
}

// A Standout is a choice that is plainly the most typical of the choices, or the least.
type Standout struct {
	Choice  int
	Typical bool
}

// clearRatio is the most that the lesser of two sums of differences can be of the greater, if a person is to notice.
// Where each wrong choice is the answer with one trait changed, the ratio is from 0.55 to 0.7. Among 5 to 7 of
// the 8 combinations of three traits, some choice is always the most typical, but the ratio is over 0.8.
const clearRatio = 0.75

// outlierRatio is the same for the least typical choice. It is lower, as a figure with more parts differs more from any.
const outlierRatio = 0.6

// standout returns nil if no choice stands out. Among three choices, one nearly always would.
func standout(differences [][]int) *Standout {
	n := len(differences)
	if n < 4 {
		return nil
	}
	sums := make([]float64, n)
	for i, row := range differences {
		for _, d := range row {
			sums[i] += float64(d)
		}
	}
	switch sorted := slices.Sorted(slices.Values(sums)); {
	case sorted[0] < clearRatio*sorted[1]:
		return &Standout{Choice: slices.Index(sums, sorted[0]), Typical: true}
	case sorted[n-2] < outlierRatio*sorted[n-1]:
		return &Standout{Choice: slices.Index(sums, sorted[n-1])}
	}
	return nil
}

// A Tally counts where the answers stand among their choices, in a set of puzzles.
type Tally struct {
	puzzles int
	// answers has the number of answers in each place, and expected that number if places were random.
	answers  []int
	expected []float64
}

// Add counts one puzzle.
func (t *Tally) Add(answer, choices int) {
	for len(t.answers) < choices {
		t.answers, t.expected = append(t.answers, 0), append(t.expected, 0)
	}
	t.puzzles++
	t.answers[answer]++
	for i := range choices {
		t.expected[i] += 1 / float64(choices)
	}
}

// Favourite returns a place that has the answer too often to be chance, and how often. Times is 0 if there is none.
func (t *Tally) Favourite() (place, times int) {
	const falseAlarms = 0.01 // the share of sets with random places in which one is reported, at most
	for i, n := range t.answers {
		chance := distuv.Binomial{N: float64(t.puzzles), P: t.expected[i] / float64(t.puzzles)}
		if n > times && chance.Survival(float64(n-1)) < falseAlarms/float64(len(t.answers)) {
			place, times = i, n
		}
	}
	return place, times
}
