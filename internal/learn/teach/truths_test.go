package teach

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// A truth is the exact form of a primitive to teach.
type truth struct {
	name    string
	network string // that should win
	run     func([]task.Object) []task.Object
}

// Examples have the shapes shown, and tests also have ones that are not.
var shown = []string{"circle", "square", "k", "pi", "star"}

var unshown = []string{"circle", "square", "delta", "psi", "moon", "sun"}

func (k truth) examples(n int) []Example {
	rng, examples := rand.New(rand.NewPCG(1, 1)), make([]Example, n)
	for i := range examples {
		input := board.Random(rng, shown, 5)
		examples[i] = Example{fmt.Sprintf("train[%d]", i), exact.Pair{Input: input, Output: k.run(input)}}
	}
	return examples
}

func each(change func(o *task.Object)) func([]task.Object) []task.Object {
	return func(input []task.Object) []task.Object {
		output := slices.Clone(input)
		for i := range output {
			change(&output[i])
		}
		return board.Set(output)
	}
}

// least keeps the objects whose measure is least or, with drop, the others if there are any.
func least(drop bool, measure func(o task.Object, all []task.Object) int) func([]task.Object) []task.Object {
	return func(input []task.Object) []task.Object {
		output := slices.DeleteFunc(slices.Clone(input), func(o task.Object) bool {
			return drop != slices.ContainsFunc(input, func(other task.Object) bool { return measure(other, input) < measure(o, input) })
		})
		if len(output) == 0 {
			return input
		}
		return output
	}
}

func tally(o task.Object, all []task.Object) (n int) {
	for _, other := range all {
		if other.Shape == o.Shape {
			n++
		}
	}
	return n
}

var (
	mirror       = truth{"mirror", "each attribute on its own", each(func(o *task.Object) { o.X = 2 - o.X })}
	keepLeftmost = truth{"keep-leftmost", "Deep Sets that keep by column", least(false, func(o task.Object, _ []task.Object) int { return o.X })}
	keepOdd      = truth{"keep-odd", "Deep Sets that keep by how often a shape occurs", least(false, tally)}
	crown        = truth{"crown", "shape set by position", each(func(o *task.Object) {
		if o.Y == 0 {
			o.Shape = "triangle"
		}
	})}
)

var truths = []truth{
	mirror, keepLeftmost, keepOdd, crown,
	{"transpose", "rows and columns exchanged", each(func(o *task.Object) { o.X, o.Y = o.Y, o.X })},
	{"rotate", "rows and columns exchanged", each(func(o *task.Object) { o.X, o.Y = 2-o.Y, o.X })},
	{"wrap", "each attribute on its own", each(func(o *task.Object) { o.X = (o.X + 1) % 3 })},
	{"to-floor", "each attribute on its own", each(func(o *task.Object) { o.Y = 2 })},
	{"to-psi", "each attribute on its own", each(func(o *task.Object) { o.Shape = "psi" })},
	{"next-cell", "a map of cells", each(func(o *task.Object) { *o = board.At(o.Shape, (board.Cell(*o)+1)%9) })},
	{"swap", "each attribute on its own", each(func(o *task.Object) {
		if other, ok := map[string]string{"circle": "square", "square": "circle"}[o.Shape]; ok {
			o.Shape = other
		}
	})},
	{"roll", "position set by shape and position", each(func(o *task.Object) {
		if o.Shape == "circle" {
			o.X = (o.X + 1) % 3
		}
	})},
	{"drop-odd", "Deep Sets that keep by how often a shape occurs", least(true, tally)},
	{"drop-lowest", "Deep Sets that drop by row", least(true, func(o task.Object, _ []task.Object) int { return -o.Y })},
	{"keep-first", "Deep Sets that keep by column and row", least(false, func(o task.Object, _ []task.Object) int { return board.Cell(o) })},
	{"keep-circles", "Deep Sets that keep by shape", least(false, func(o task.Object, _ []task.Object) int {
		if o.Shape == "circle" {
			return 0
		}
		return 1
	})},
}
