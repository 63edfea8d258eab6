// Package likewise solves visual analogies. Shown boards before and after a
// change, it finds a short program of learned neural transforms that explains
// them, and draws the answer for a new board. It also solves ARC's grids of
// colours, whose operations are exact, not learned.
//
// [LoadTask] reads a task, [Solve] solves it, and [Apply] runs a program on a
// board. A trained model is embedded, so nothing needs setting up. All
// functions are safe for concurrent use.
package likewise

import (
	"cmp"
	"fmt"
	"image"
	"strconv"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
)

// An Object is a shape in column X and row Y, counted from 0 at the top left.
//
// The known shapes are circle, square, triangle, delta, b, d, e, g, k, m, r, s,
// u, w, x, z, theta, pi, tau and psi, in any letter case. Any other name is an
// unseen shape, which keeps its name. One found in a picture is called "unseen".
type Object struct {
	Shape string `json:"shape"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Traits
}

// Traits say how an object of a scene differs from its shape as given or as
// found. The zero value is not at all. The paper world ignores them.
type Traits struct {
	Colour string `json:"colour,omitempty"`
	// Count is the number of copies. Zero means 1.
	Count int `json:"count,omitempty"`
	// Turn is in degrees clockwise, and comes after any mirroring of left and right.
	Turn     int  `json:"turn,omitempty"`
	Mirrored bool `json:"mirrored,omitempty"`
	// Scale multiplies lengths. Stretch keeps the area, and multiplies lengths in
	// the direction of Axis, in degrees clockwise from the horizontal, against
	// those across it. For both, zero means 1.
	Scale   float64 `json:"scale,omitempty"`
	Stretch float64 `json:"stretch,omitempty"`
	Axis    int     `json:"axis,omitempty"`
}

func (o Object) String() string { return o.internal().String() }

// A Board is a grid if Grid is set, a picture if Picture is, and otherwise a set of objects.
type Board struct {
	Objects []Object
	Picture image.Image
	Grid    Grid
	// Name, if set, stands for the board in errors.
	Name string

	badTraits error
}

// An Example shows what the unknown program does to one board.
type Example struct {
	Input, Output Board
}

// A Query asks what the program does to another board.
type Query struct {
	Input Board
	// Choices, if there are any, are the boards that the answer is among.
	Choices []Board
}

// A Task is an analogy. It has no room for the true answers.
type Task struct {
	Name     string
	Examples []Example
	Queries  []Query
}

func (o Object) internal() analogy.Object {
	return analogy.Object{Object: board.Object{Shape: o.Shape, X: o.X, Y: o.Y}, Traits: analogy.Traits(o.Traits)}
}

// internal returns the board as the worlds take it, under the given name if it has none.
func (b Board) internal(name string) analogy.Board {
	objects := make([]analogy.Object, len(b.Objects))
	for i, o := range b.Objects {
		objects[i] = o.internal()
	}
	return analogy.Board{Place: cmp.Or(b.Name, name), Objects: objects, Picture: b.Picture, BadTraits: b.badTraits}
}

func (t Task) internal() analogy.Task {
	var task analogy.Task
	for i, e := range t.Examples {
		place := "Examples[" + strconv.Itoa(i)
		task.Inputs = append(task.Inputs, e.Input.internal(place+"].Input"))
		task.Outputs = append(task.Outputs, e.Output.internal(place+"].Output"))
	}
	task.Choices = make([][]analogy.Board, len(t.Queries))
	for i, q := range t.Queries {
		place := "Queries[" + strconv.Itoa(i)
		task.Queries = append(task.Queries, q.Input.internal(place+"].Input"))
		for j, choice := range q.Choices {
			task.Choices[i] = append(task.Choices[i], choice.internal(fmt.Sprintf("%s].Choices[%d]", place, j)))
		}
	}
	return task
}

func exportObject(o analogy.Object) Object { return Object{o.Shape, o.X, o.Y, Traits(o.Traits)} }

func exportObjects(objects []analogy.Object) []Object {
	exported := make([]Object, len(objects))
	for i, o := range objects {
		exported[i] = exportObject(o)
	}
	return exported
}
