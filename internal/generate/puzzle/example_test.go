package puzzle_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

func Example() {
	rng := rand.New(rand.NewPCG(1, 2))
	settings := puzzle.Settings{Forms: []task.Form{task.Matrix}, Rules: []puzzle.Rule{puzzle.Xor}, Choices: 6}
	p, err := settings.Puzzle(context.Background(), rng)
	if err != nil {
		log.Fatal(err)
	}
	question := p.Task(puzzle.RandomStyle(rng), rng) // all that a solver may see; p.Choice is the truth
	fmt.Println(question.Form, len(question.Cells), len(question.Choices[0]), p.Rules)
	// Output: matrix 8 6 [parts xor]
}
