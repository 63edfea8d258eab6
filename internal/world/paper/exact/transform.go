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
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A Transform is a primitive, and the function that its network is trained to imitate.
type Transform struct {
	world.Primitive
	Apply func(task.Object) task.Object
	// Converts marks a transform that turns every shape into one.
	Converts bool
}

// Transforms declares the paper world's transforms. Models number them in this
// order, so a new one goes at the end.
var Transforms = []Transform{
	shift("left", -1, 0),
	shift("right", 1, 0),
	shift("up", 0, -1),
	shift("down", 0, 1),
	declare("flip", "flip", "Swaps triangle and delta", "flips over if it is a triangle", flip),
	convert("circle"),
	convert("square"),
	convert("triangle"),
	convert("delta"),
}

// Shifts are the transforms that move an object.
var Shifts = Transforms[:4:4]

func declare(name, family, doc, phrase string, apply func(task.Object) task.Object) Transform {
	return Transform{Primitive: world.Primitive{Name: name, Family: family, Doc: doc, Phrase: phrase, Cost: world.StepCost}, Apply: apply}
}

func shift(direction string, dx, dy int) Transform {
	return declare("shift-"+direction, "shift", "Moves each object by one cell, stopping at the edge", "moves "+direction, func(o task.Object) task.Object {
		o.X, o.Y = min(max(o.X+dx, 0), board.Size-1), min(max(o.Y+dy, 0), board.Size-1)
		return o
	})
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
	t := declare("to-"+shape, "convert", "Turns each object into that shape", "turns into a "+shape, func(o task.Object) task.Object {
		o.Shape = shape
		return o
	})
	t.Converts = true
	return t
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
