// Package exact holds the paper world's transforms as ordinary functions, and the
// grammar of its programs. They label training data and generated tasks. No solver
// calls them: a solver runs the networks that were trained to imitate them.
package exact

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/program"
)

// A Transform is the exact form of something that a network learns.
type Transform struct {
	Name  string
	Apply func(task.Object) task.Object
	// Converts marks a transform that turns every shape into one.
	Converts bool
}

// Transforms lists the paper world's transforms, the four shifts first.
var Transforms = []Transform{
	shift("left", -1, 0), shift("right", 1, 0), shift("up", 0, -1), shift("down", 0, 1),
	{Name: "flip", Apply: flip},
	convert("circle"), convert("square"), convert("triangle"), convert("delta"),
}

// Shifts are the transforms that move an object.
var Shifts = Transforms[:4:4]

// shift moves an object by one cell, and stops it at the edge.
func shift(direction string, dx, dy int) Transform {
	return Transform{Name: "shift-" + direction, Apply: func(o task.Object) task.Object {
		return task.Object{Shape: o.Shape, X: min(max(o.X+dx, 0), board.Size-1), Y: min(max(o.Y+dy, 0), board.Size-1)}
	}}
}

func flip(o task.Object) task.Object {
	switch o.Shape {
	case "triangle":
		o.Shape = "delta"
	case "delta":
		o.Shape = "triangle"
	}
	return o
}

func convert(shape string) Transform {
	return Transform{Name: "to-" + shape, Converts: true, Apply: func(o task.Object) task.Object {
		return task.Object{Shape: shape, X: o.X, Y: o.Y}
	}}
}

// Names returns the names of transforms.
func Names(transforms []Transform) []string {
	names := make([]string, len(transforms))
	for i, t := range transforms {
		names[i] = t.Name
	}
	return names
}

// Run returns the exact output of p, whose transforms must be in Transforms.
func Run(p program.Program, input []task.Object) []task.Object {
	return board.Set(machine.New(input, func(name string, memory []task.Object) []task.Object {
		t := Transforms[slices.IndexFunc(Transforms, func(t Transform) bool { return t.Name == name })]
		next := make([]task.Object, len(memory))
		for i, o := range memory {
			next[i] = t.Apply(o)
		}
		return next
	}).Run(p...))
}

// A Pair is a board and what a program makes of it.
type Pair struct{ Input, Output []task.Object }

// RandomPair runs p on a random board.
func RandomPair(rng *rand.Rand, p program.Program, shapes []string, most int) Pair {
	input := board.Random(rng, shapes, most)
	return Pair{input, Run(p, input)}
}
