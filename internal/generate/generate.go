// Package generate makes tasks from a seed: those of the paper world in symbols
// and in pictures, and those of the scene world in pictures.
package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

// Bounds on rejection sampling. Some programs crowd every board, and some
// settings leave nearly every task open.
const (
	boardTries   = 30
	taskTries    = 100
	programTries = 300
)

// Settings describe the tasks wanted.
type Settings struct {
	Grammar              *exact.Grammar
	MinLength, MaxLength int
	Examples             int
	// Objects is the most on an input board, and Shapes what they are drawn from.
	Objects int
	Shapes  []string
	// Determined keeps only tasks whose examples determine the answer.
	Determined bool
	// Drawable keeps only tasks in which no two objects share a cell.
	Drawable bool
}

// A Task is a program and what it makes of some boards, all different.
type Task struct {
	Program  program.Program
	Examples []exact.Pair
	Query    exact.Pair
}

// Rand returns the random source of item i, which so does not depend on how many are made.
func Rand(seed uint64, i int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(i))) }

// Task draws a program, and a task for it.
func (s *Settings) Task(rng *rand.Rand) (task Task, err error) {
	for range programTries {
		length := s.MinLength + rng.IntN(s.MaxLength-s.MinLength+1)
		if task, err = s.TaskFor(rng, s.Grammar.Program(rng, length)); err == nil {
			break
		}
	}
	return task, err
}

// TaskFor draws a task for p.
func (s *Settings) TaskFor(rng *rand.Rand, p program.Program) (Task, error) {
	for range taskTries {
		var pairs []exact.Pair
		for misses := 0; len(pairs) <= s.Examples; {
			pair := exact.RandomPair(rng, p, s.Shapes, s.Objects)
			repeated := slices.ContainsFunc(pairs, func(q exact.Pair) bool { return slices.Equal(q.Input, pair.Input) })
			if !repeated && (!s.Drawable || !board.Crowded(pair.Output)) {
				pairs, misses = append(pairs, pair), 0
				continue
			}
			misses++
			if misses == boardTries {
				return Task{}, fmt.Errorf("too few boards suit %q: each must be new and, in a picture, have one object a cell", p)
			}
		}
		if task := (Task{p, pairs[:s.Examples], pairs[s.Examples]}); !s.Determined || task.determined() {
			return task, nil
		}
	}
	return Task{}, fmt.Errorf("%d examples seldom determine the answer of %q: ask for more, or allow ambiguous tasks", s.Examples, p)
}

func (t Task) determined() bool {
	// With its deadline past, the search skips shortening the program, which does not matter here.
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return search.Cover(ctx, newExact(t)).Verdicts[0].Determined
}
