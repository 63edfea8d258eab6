// Package generate makes random tasks with known answers from a seed: tasks of the paper world, as lists of
// objects or as pictures, and tasks of the scene world, as pictures.
//
// Answers come from exact definitions of the primitives, never from the networks that the tasks are used to test.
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

// Boards, tasks and programs are sampled until one is acceptable, at most this many times. Limits are needed since
// some programs put two objects in one cell of every board, and some settings make nearly every task ambiguous.
const (
	boardTries   = 30
	taskTries    = 100
	programTries = 300
)

// Settings describe the tasks wanted of the paper world.
type Settings struct {
	Grammar              *exact.Grammar
	MinLength, MaxLength int
	Examples             int
	// Objects is the most objects on an input board, and Shapes lists the shapes that they may have.
	Objects int
	Shapes  []string
	// Determined keeps only tasks in which every program that fits the examples gives the same answer.
	Determined bool
	// Drawable keeps only tasks in which no two objects share a cell.
	Drawable bool
}

// A GroundTruth is what a generated task of the paper world is made from: a program, and its output for each
// example and for the query. The input boards are all different.
type GroundTruth struct {
	Program  program.Program
	Examples []exact.Pair
	Query    exact.Pair
}

// Rand returns the random source for item i of a seed. Each item has its own, so it is the same however many are
// made.
func Rand(seed uint64, i int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(i))) }

// Task samples a program, and boards for it.
func (s *Settings) Task(rng *rand.Rand) (task GroundTruth, err error) {
	for range programTries {
		length := s.MinLength + rng.IntN(s.MaxLength-s.MinLength+1)
		if task, err = s.TaskFor(rng, s.Grammar.Program(rng, length)); err == nil {
			break
		}
	}
	return task, err
}

// TaskFor samples boards for the program p.
func (s *Settings) TaskFor(rng *rand.Rand, p program.Program) (GroundTruth, error) {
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
				return GroundTruth{}, fmt.Errorf("too few boards suit %q: each must be new and, in a picture, have one object a cell", p)
			}
		}
		if task := (GroundTruth{p, pairs[:s.Examples], pairs[s.Examples]}); !s.Determined || task.determined() {
			return task, nil
		}
	}
	return GroundTruth{}, fmt.Errorf("%d examples seldom determine the answer of %q: ask for more, or allow ambiguous tasks", s.Examples, p)
}

// determined reports whether every program that fits the examples gives the same answer to the query.
func (t GroundTruth) determined() bool {
	// With a cancelled context, cover search still decides this, but does not go on to look for the shortest
	// program.
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return search.Cover(ctx, newExactDomain(t)).Verdicts[0].Determined
}
