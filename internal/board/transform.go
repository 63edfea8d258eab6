package board

import (
	"slices"

	"github.com/likewise/likewise/internal/machine"
	"github.com/likewise/likewise/program"
)

// A Transform is the exact form of something that a network learns.
type Transform struct {
	Name  string
	Apply func(Object) Object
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
	return Transform{Name: "shift-" + direction, Apply: func(o Object) Object {
		return Object{o.Shape, min(max(o.X+dx, 0), Size-1), min(max(o.Y+dy, 0), Size-1)}
	}}
}

func flip(o Object) Object {
	switch o.Shape {
	case "triangle":
		o.Shape = "delta"
	case "delta":
		o.Shape = "triangle"
	}
	return o
}

func convert(shape string) Transform {
	return Transform{Name: "to-" + shape, Converts: true, Apply: func(o Object) Object {
		return Object{shape, o.X, o.Y}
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
func Run(p program.Program, input []Object) []Object {
	return Set(machine.New(input, func(name string, memory []Object) []Object {
		t := Transforms[slices.IndexFunc(Transforms, func(t Transform) bool { return t.Name == name })]
		next := make([]Object, len(memory))
		for i, o := range memory {
			next[i] = t.Apply(o)
		}
		return next
	}).Run(p...))
}
